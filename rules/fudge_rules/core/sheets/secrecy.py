"""`force`, `secret`, hiding characters, and holding back the lines that name them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from fudge_rules.core.characters import Character, CharacterChanged, Roster
from fudge_rules.core.checks import Rolled
from fudge_rules.core.conditions import CONDITIONS
from fudge_rules.core.held_in_secret import KEPT_BACK, HeldInSecret
from fudge_rules.core.hidden_names import OPEN_NAMES, Mention, Names, typed_prose, typed_texts
from fudge_rules.core.levels import NAMES as LEVEL_NAMES
from fudge_rules.core.naming import WHO, Who, named_by_args
from fudge_rules.core.projection import Viewer
from fudge_rules.core.sheets.concealing import (
    conceal_all,
    conceal_telling_effects,
)
from fudge_rules.core.sheets.numbering import with_lowest_numbers
from fudge_rules.core.sheets.roster import in_sight, names_of, names_with_verb
from fudge_rules.core.sheets.telltale_names import check_may_appear
from fudge_rules.core.traits import TERMS
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, flag
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import COMMON_OPTIONS, SEAL, Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.rulebook import Hook
from fudge_rules.engine.text import fold, with_names
from fudge_rules.engine.wording import Line, Tone

rules = Rules("table")

rules.add(COMMON_OPTIONS, flag("force", "Overrule a refusal that comes from a game rule"))
rules.add(COMMON_OPTIONS, flag("secret", "Keep the entry, and whatever it starts, from the players"))

# Run once it is settled whether the command is secret.
SEALED: Hook[Callable[[Play], None]] = Hook()
# Each shows the players a change to a character that they had not noticed, and says whether there was one.
NOTICES: Hook[Callable[[Play, Character], bool]] = Hook()

# The kinds of line that are in the GM's own words.
_PROSE = ("note", "scene", "session", "thread", "about")


def say_of(play: Play, who: Sequence[Character], one: str, many: str, tone: Tone = "plain") -> None:
    """Say the names and then `one` or `many`. The players' wording leaves out whoever is hidden."""
    play.say(names_with_verb(who, one, many), tone, players=names_with_verb(in_sight(who), one, many))


def _set_hidden(play: Play, who: Who, *, hidden: bool) -> None:
    changing = [each for each in who if each.hidden != hidden]
    if not changing:
        raise NotAllowed(
            names_with_verb(who, "is", "are") + (" hidden already." if hidden else " not hidden.")
        )
    changing = changing if hidden else with_lowest_numbers(play, changing)
    shown = names_with_verb(changing, "is", "are") + (" hidden from the players" if hidden else " revealed")
    play.say(shown, players="" if hidden else names_with_verb(changing, "appears", "appear"))
    for each in changing:
        if not hidden:
            check_may_appear(play, each, [one.id for one in changing])
        if each.known_as and not hidden:
            play.say(f"The players know {each} as {each.known_as}", "detail", players="")
        play.emit(CharacterChanged(each.id, hidden=hidden))


@rules.verb("hide", Arg("who", WHO), examples=["hide Orc"])
def hide(play: Play, who: Who) -> None:
    """Hide characters from the players, along with every line of the log that names them."""
    _set_hidden(play, who, hidden=True)


@rules.verb("reveal", Arg("who", WHO), examples=["reveal Spy"])
def reveal(play: Play, who: Who) -> None:
    """Let the players see hidden characters from now on, or what a secret line healed or ended on others."""
    noticed = [each for each in who if sum(notice(play, each) for notice in play.added(NOTICES))]
    if noticed:
        play.say(f"The players now see the change to {names_of(noticed)}", players="")
    if not noticed or any(each.hidden for each in who):
        _set_hidden(play, who, hidden=False)


@rules.hook(OPEN_NAMES)
def _open_names(game: Game) -> Iterator[str]:
    yield from game.rule(LEVEL_NAMES)
    yield from (each.name for each in game.added(TERMS))
    yield from (each.name for each in game.added(CONDITIONS))
    for who in game[Roster].characters:
        if who.kind == "pc" and not who.hidden:
            yield from (trait.name for trait in who.as_known.traits)


def _in_known_names(play: Play, everyone: Iterable[Character]) -> list[Line]:
    """The players' wording, with the name that they use for whoever was renamed in secret.

    The GM's own texts stay as they are, and so are held back: “the tomb of Beggar” would tell who he is.
    """
    viewer, known = Viewer(play.before, "players"), {who.name: who.known_as or who.name for who in everyone}
    viewer.state()
    own = (*viewer.withheld.difference(known), *typed_texts(tuple(play.command.args.values())))
    known |= {text: text for text in own if text}
    texts = ((line, line.read_by("players")) for line in play.wording)
    return [
        line if (text := with_names(told, known)) == told else replace(line, players=text)
        for line, told in texts
    ]


def held_back(lines: Iterable[Line], secret: Iterable[bool]) -> Iterator[Line]:
    """The lines, with those that are marked made secret, along with their details."""
    under_secret = False
    for line, is_secret in zip(lines, secret, strict=True):
        under_secret = under_secret if line.is_detail else is_secret
        yield replace(line, players="", secret=True) if is_secret or under_secret else line


def _ids(mentions: Iterable[Mention]) -> tuple[int, ...]:
    """A word that several bear, such as "orcs", refers to none of them."""
    bearers = ({bearer.who for bearer in each.bearers} for each in mentions)
    return tuple(sorted({who for ids in bearers if len(ids) == 1 for who in ids if who}))


def _explain(play: Play, line: Line, mentions: Iterable[Mention], *, held: bool) -> None:
    """The GM knows why a hidden character's own doings are secret, but may not see why their words are."""
    rest = ". They see the rest" if line.is_detail else ""
    for each in mentions:
        if (
            each.hidden
            and line.read_by("players")
            and (line.kind in _PROSE or not (each.whole and each.bearers[0].who))
        ):
            name = each.bearers[0].name
            why = f"it names {name}" if each.whole else f"“{each.words}” may mean {name}"
            play.say(f"Kept from the players: {why} (hidden){rest}", "warn")
            return
    if held:
        play.say(KEPT_BACK + rest, "warn")


def _mentions(names: Names, line: Line, text: str, typed: Iterable[str]) -> list[Mention]:
    if line.kind in _PROSE:
        return names.mentions(text, prose=True)
    own = (each for words in typed if words in text for each in names.mentions(words, prose=True))
    return [*names.mentions(text, prose=False), *(each for each in own if each.hidden)]


def _names_a_held_secret(play: Play, held: HeldInSecret, line: Line, typed: Iterable[str]) -> bool:
    told = line.read_by("players")
    if not (told and held.everything):
        return False
    about = {*line.about, *_roller(play, line)}
    if line.kind in _PROSE:
        # `reveal` writes a note again with `secret` set to False.
        return play.command.common.get("secret") is not False and held.named_by_the_gm(told, about)
    own = (words for words in typed if words in told)
    if held.named_by_a_rule(told, about) or any(held.named_by_the_gm(words, about) for words in own):
        return True
    # A secret skill that has been lost is rolled as an untrained one.
    untrained = (each for each in play.events if isinstance(each, Rolled) and each.untrained)
    if any(each.trait in held.all_of(each.who) and each.trait in told for each in untrained):
        return True
    # A spell may pass its caster's secret skill to someone else.
    others = (who.id for who in named_by_args(play.command.args) if who.kind == "pc")
    return bool(line.about) and held.named_beside_another(told, line.about, others)


def _with_echoes(held: HeldInSecret, lines: list[Line], telling: list[bool], typed: list[str]) -> list[bool]:
    """The words that held back one character's line hold back the other lines of the command too."""
    holders = {who for line, tells in zip(lines, telling, strict=True) if tells for who in line.about}
    words = [text for text in typed if held.named_by_the_gm(text, holders)]

    def echoes(line: Line) -> bool:
        told = line.read_by("players")
        return any(text in told for text in words) or held.named_beside_another(told, line.about, holders)

    return [tells or echoes(line) for line, tells in zip(lines, telling, strict=True)]


def _with_subjects(lines: Iterable[Line]) -> Iterator[Line]:
    """A detail is about whomever the line above it names."""
    above: tuple[int, ...] = ()
    for line in lines:
        yield replace(line, about=(*above, *line.about)) if line.is_detail else line
        above = above if line.is_detail else line.about


def _with_counts(lines: Sequence[Line], secret: Sequence[bool]) -> list[bool]:
    """A line that counts characters is kept back with the line of any of them."""
    unseen = {who for line, held in zip(lines, secret, strict=True) if held for who in line.about}
    return [
        held or (line.kind == "headline" and not unseen.isdisjoint(line.who))
        for line, held in zip(lines, secret, strict=True)
    ]


def _roller(play: Play, line: Line) -> tuple[int, ...]:
    """A roll's line need not name who made it."""
    if line.kind != "arithmetic":
        return ()
    who = play[Roster].by_name.get(fold(play.throws[line.number].who))
    return (who.id,) if who else ()


@rules.hook(SEAL)
def _keep_hidden_names_secret(play: Play) -> None:
    everyone = play.before[Roster].by_id | play[Roster].by_id
    names = Names(play.before, play)
    held, typed = HeldInSecret(play.before, play), typed_prose(play.command)
    named = [_mentions(names, line, line.text, typed) for line in play.wording]
    involved = {each.bearers[0] for mentions in named for each in mentions if each.whole}
    play.involved = tuple(dict.fromkeys(each.name for each in sorted(involved) if each.who in everyone))
    lines = play.wording
    if any(who.known_as for who in everyone.values()):
        lines = _in_known_names(play, everyone.values())
    told = [
        _mentions(names, line, line.players, typed) if line.players else mentions
        for line, mentions in zip(lines, named, strict=True)
    ]
    lines = [
        replace(line, about=_ids(mentions)) if mentions else line
        for line, mentions in zip(lines, told, strict=True)
    ]
    described = list(_with_subjects(lines))
    telling = [_names_a_held_secret(play, held, line, typed) for line in described]
    telling = _with_echoes(held, described, telling, typed) if any(telling) else telling
    secret = [
        any(each.hidden for each in mentions)
        or tells
        or any(everyone[who].hidden for who in line.who if who in everyone)
        for line, mentions, tells in zip(described, told, telling, strict=True)
    ]
    play.wording = list(held_back(lines, _with_counts(lines, secret) if any(secret) else secret))
    if any(secret):
        first = secret.index(True)
        _explain(play, described[first], told[first], held=telling[first])
    if not play.secret and any(line.secret for line in play.wording):
        play.secret = not any(line.read_by("players") for line in play.wording)
        # Bookkeeping on all the foes is no more secret for a hidden one among them.
        if play.secret and any(line.read_by("players") for line in lines):
            conceal_all(play)
    if not play.secret and held.everything:
        conceal_telling_effects(play, held)
    for sealed in play.added(SEALED):
        sealed(play)
