"""`phones`: the players' page. Only the app can serve it."""

from fudge_rules.core.characters import Character
from fudge_rules.core.naming import NAME
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.kinds import Kind, Reading, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.words import Phrase
from fudgetui.table.call import Call
from fudgetui.table.reply import Reply
from fudgetui.table.requests import FreeSeat, PhonesRequest, StartPhones, StopPhones

rules = Rules("app")


class _Address(Kind[str]):
    """Only its shape is read here. The server says what is wrong with one."""

    label = "ADDRESS[:PORT]"
    noun = "an address such as 192.168.1.20:3834, or a port such as :8080"
    reach = "text"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[str] | None:
        text = phrase.typed
        fits = " " not in text and (text.lower() == "localhost" or "." in text or ":" in text)
        return Reading(text) if fits else None

    def write(self, value: str, scope: Scope) -> str:
        return value


def _ask_the_app(call: Call, request: PhonesRequest) -> Reply:
    if not call.in_app:
        raise NotAllowed("“phones” serves a page while the app is open, so it works only in the app.")
    return Reply(request=request)


@rules.verb(
    "phones", Maybe(Arg("address", _Address())), examples=["phones", "phones localhost:8080"], plain=True
)
def phones(call: Call, address: str = "") -> Reply:
    """Put each player’s sheet and dice on their phone, and show the code to scan.

    It listens on one private address of this machine. A public address or 0.0.0.0 takes `force`.
    """
    return _ask_the_app(call, StartPhones(address, bool(call.command.common.get("force"))))


@rules.verb("phones", "off", examples=["phones off"], plain=True)
def phones_off(call: Call) -> Reply:
    """Stop the players’ page, and void every link and seat."""
    return _ask_the_app(call, StopPhones())


@rules.verb("phones", "remove", Arg("who", NAME), examples=["phones remove Mira"], plain=True)
def free_seat(call: Call, who: Character) -> Reply:
    """Take a character’s seat from the phone that has it."""
    return _ask_the_app(call, FreeSeat(who.id))
