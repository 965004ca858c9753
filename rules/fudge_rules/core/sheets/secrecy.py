"""`force`, `secret`, and hiding characters from the players."""

from collections.abc import Iterable

from fudge_rules.core.characters import Character, CharacterChanged, Roster
from fudge_rules.core.naming import WHO, Who
from fudge_rules.core.sheets.roster import names_with_verb
from fudge_rules.engine.grammar import Arg, flag
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import COMMON_OPTIONS, SEAL, Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.text import blank_out, fold, mentions

rules = Rules("table")

rules.add(COMMON_OPTIONS, flag("force", "Overrule a refusal that comes from a game rule"))
rules.add(COMMON_OPTIONS, flag("secret", "Keep the entry, and whatever it starts, from the players"))


def _set_hidden(play: Play, who: Who, *, hidden: bool) -> None:
    changing = [each for each in who if each.hidden != hidden]
    if not changing:
        raise NotAllowed(
            names_with_verb(who, "is", "are") + (" hidden already." if hidden else " not hidden.")
        )
    shown = names_with_verb(changing, "is", "are") + (" hidden from the players" if hidden else " revealed")
    play.say(shown, players="" if hidden else names_with_verb(changing, "appears", "appear"))
    for each in changing:
        play.emit(CharacterChanged(each.id, hidden=hidden))


@rules.verb("hide", Arg("who", WHO), examples=["hide Orc"])
def hide(play: Play, who: Who) -> None:
    """Hide characters from the players, along with every entry that names them."""
    _set_hidden(play, who, hidden=True)


@rules.verb("reveal", Arg("who", WHO), examples=["reveal Spy"])
def reveal(play: Play, who: Who) -> None:
    """Let the players see hidden characters from now on."""
    _set_hidden(play, who, hidden=False)


def named_by(text: str, characters: Iterable[Character]) -> list[Character]:
    """Longer names are taken out first, so that "Orc 2" does not name Orc as well."""
    text = fold(text)
    named = []
    for who in sorted((c for c in characters if fold(c.name) in text), key=lambda who: -len(who.name)):
        if mentions(text, who.name):
            named.append(who)
            text = blank_out(text, who.name)
    return named


@rules.hook(SEAL)
def _keep_hidden_characters_secret(play: Play) -> None:
    before, after = play.before[Roster].by_id, play[Roster].by_id
    everyone = [*(before | after).values()]
    everyone += (old for who, old in before.items() if who in after and old.name != after[who].name)
    involved = named_by(" | ".join(line.text for line in play.wording), everyone)
    play.involved = tuple(who.name for who in sorted(involved, key=lambda who: who.id))
    if any(who.hidden for who in everyone):
        seen = " | ".join(line.read_by("players") for line in play.wording)
        play.secret |= any(who.hidden for who in named_by(seen, everyone))
