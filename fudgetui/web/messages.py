"""All that a phone can send. None of it names the sender: that is the seat."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from fudge_rules.engine.text import clean, is_visible

MAX_NOTE = 500


class Rejected(Exception):
    """A request is turned down. The player reads the reason, so it must come from nothing secret."""

    def __init__(self, reason: str, status: int = 409) -> None:
        super().__init__(reason)
        self.reason = reason
        self.status = status


def _one_line(text: str) -> str:
    text = " ".join(clean(text).split())
    if not is_visible(text):
        raise ValueError("it is empty")
    return text


Words = Annotated[str, Field(max_length=MAX_NOTE), AfterValidator(_one_line)]


class _Message(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class Join(_Message):
    do: Literal["join"] = "join"
    name: str


class Answer(_Message):
    do: Literal["dice"] = "dice"
    question: str
    # None lets the app roll.
    faces: tuple[int, ...] | None = None


class Roll(_Message):
    do: Literal["roll"] = "roll"
    trait: str


class Act(_Message):
    do: Literal["act"] = "act"
    action: str
    target: str = ""


class Fudge(_Message):
    do: Literal["fudge"] = "fudge"
    push: Literal["+1", "max", "succeed"]


class Note(_Message):
    do: Literal["note"] = "note"
    text: Words


Wish = Roll | Act | Fudge | Note
Message = Join | Answer | Wish

_MESSAGES: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="do")])


def read_message(body: bytes) -> Message:
    try:
        return _MESSAGES.validate_json(body)
    except ValidationError as error:
        if error.errors()[0]["loc"] == ("note", "text"):
            raise Rejected(f"A note takes 1 to {MAX_NOTE} characters.", 400) from None
        raise Rejected("The table does not know that request. Reload the page.", 400) from None
