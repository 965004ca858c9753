"""`tell`: a note for some players alone."""

from fudge_rules.core.naming import WHO, Who
from fudge_rules.core.sheets.roster import names_of
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.kinds import REST_OF_LINE
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed

rules = Rules("notes")


@rules.verb(
    "tell",
    Arg("who", WHO),
    ":",
    Arg("text", REST_OF_LINE),
    aliases=["whisper"],
    examples=["tell Mira: the bell is humming your name"],
)
def tell(play: Play, who: Who, text: str) -> None:
    """Write a note that only these players can read, on their phones and in their `previously`."""
    if strangers := [each for each in who if each.kind != "pc"]:
        raise NotAllowed(
            f"{strangers[0]} has no player to tell. To keep a note on them, say “note on {strangers[0]}: …”."
        )
    # Each reader sees who else was told, so one who is hidden is told apart.
    seen = [each.as_known for each in who if not each.hidden]
    for told in filter(None, (seen, *([each] for each in who if each.hidden))):
        readers = tuple(each.id for each in told)
        play.say(f"To {names_of(told)} alone: {text}", "note", kind="note", to=readers)
    play.marks.append(("note", f"To {names_of(who)}: {text}"))
