"""`person`: a bystander who is described in words."""

from collections.abc import Iterable

from fudge_rules.core.characters import Character, Roster, openly
from fudge_rules.core.naming import NAME
from fudge_rules.core.sheets.roster import add_character
from fudge_rules.core.sides import NEUTRAL
from fudge_rules.core.story.naming import LIBRARY_NOTE
from fudge_rules.core.story.subjects import describe
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.kinds import REST_OF_LINE, Json, Kind, Offer, Reading, Scope, new_name
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import Malformed, NotAllowed
from fudge_rules.engine.text import fold
from fudge_rules.engine.words import Phrase, quoted

rules = Rules("story")

# A name of more words than this, with no colon after it, has probably run on into the description.
_LONGEST_NAME = 4


class _Person(Kind[Character | str]):
    """Someone at the table by their whole name, or a name for someone new."""

    label = "NAME"
    noun = "a name"
    small_words = frozenset()

    def read(self, phrase: Phrase, scope: Scope) -> Reading[Character | str] | None:
        if who := scope.game[Roster].by_name.get(fold(phrase.text)):
            return Reading(who)
        name = new_name(phrase)
        if name and len(phrase) > _LONGEST_NAME and not phrase.after:
            raise Malformed(
                "Put a colon between the name and the description, as in “Old Pell: a nervous innkeeper”. "
                f"If all of it is the name, put it in quotes: {quoted(phrase.text)}.",
                span=phrase.span,
            )
        return Reading(name.value, name.cost) if name else None

    def write(self, value: Character | str, scope: Scope) -> str:
        return scope.spell(str(value))

    def store(self, value: Character | str, scope: Scope) -> Json:
        return value if isinstance(value, str) else NAME.store(value, scope)

    def restore(self, stored: Json, scope: Scope) -> Character | str:
        return stored if isinstance(stored, str) else NAME.restore(stored, scope)

    def complete(self, start: int, line: str, scope: Scope) -> Iterable[Offer]:
        return LIBRARY_NOTE.complete(start, line, scope)


@rules.verb(
    "person",
    Arg("who", _Person()),
    Maybe(":", Arg("text", REST_OF_LINE)),
    examples=["person Old Pell: innkeeper, nervous, lost a son to the marsh"],
    new_name="who",
)
def person(play: Play, who: Character | str, text: str = "") -> None:
    """Add a bystander, here, described in your own words. With a known name, describe them afresh.

    The players can read the description. `set` gives them traits or a side later.
    """
    if isinstance(who, str):
        play.say(f"{who} is here, hidden from the players" if play.secret else f"The party meets {who}")
        describe(play, text)
        added = add_character(play, "npc", who)
        with openly(play):
            NEUTRAL.set(play, added, 1)
        play.report(added=[who])
    elif text:
        play.say(f"{who} is described")
        describe(play, text)
    else:
        raise NotAllowed(f"{who} is known already. Describe them after a colon, or say “set {who}: at here”.")
