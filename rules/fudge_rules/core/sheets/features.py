"""The core's plain sheet items: gifts, faults, powers, notes, Scale, totem and roles."""

from collections.abc import Callable, Iterable, Iterator

from fudge_rules.core.characters import SCALE, TOTEM, Character, CharacterChanged, CharacterKind, FeatureSet
from fudge_rules.core.modifiers import current_scale
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS, SheetItem, feature_item, stat_item
from fudge_rules.core.sides import (
    OTHER_SIDE,
    Side,
    has_side_set,
    set_side,
    side_of,
    side_on_sheet,
    unset_side,
    usual_side,
)
from fudge_rules.core.traits import OWN_ROLES, TERMS, Role
from fudge_rules.core.view import DETAILS, Detail
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import (
    ON_OFF,
    SIGNED,
    TEXT,
    Choice,
    Kind,
    Name,
    Named,
    Reading,
    Scope,
    new_name,
)
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.rulebook import Hook
from fudge_rules.engine.text import signed
from fudge_rules.engine.words import Phrase

rules = Rules("table")

BOOK_GIFTS = rules.house_rule(
    "book-gifts", ON_OFF, False, "Whether the rulebook’s gifts and faults count, such as Tough Hide"
)
KNOWN_TOTEMS: Hook[Callable[[Game], Iterable[Choice[str]]]] = Hook()


def feature_name(sort: str) -> Name:
    def terms(scope: Scope) -> Iterator[Choice[str]]:
        return (Choice(t.name, t.name, t.help) for t in scope.game.offered(TERMS) if t.sort == sort)

    return Name(known=terms, anything=True)


class _OwnRole(Kind[tuple[Role, str]]):
    label = "ROLE TRAIT"
    noun = "one of " + ", ".join(role.value for role in Role) + " and then a trait"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[tuple[Role, str]] | None:
        role = next((role for role in Role if role.value == phrase.words[0]), None)
        name = new_name(phrase[1:]) if len(phrase) > 1 else None
        return Reading((role, name.value)) if role and name else None

    def write(self, value: tuple[Role, str], scope: Scope) -> str:
        return f"{value[0].value} {scope.spell(value[1])}"

    def choices(self, scope: Scope) -> Iterable[Choice[Role]]:
        return [Choice(role.value, role) for role in Role]


_SIDE = Named[Side](
    "party|foes|neutral", "party, foes or neutral", lambda _: (Choice(s, s) for s in OTHER_SIDE)
)
_KIND = Named[CharacterKind]("pc|npc", "pc or npc", lambda _: (Choice("pc", "pc"), Choice("npc", "npc")))


def _change_kind(play: Play, who: Character, kind: CharacterKind) -> None:
    """A new player character is in the party. One who stops being one stays on their side."""
    if who.kind == "spirit":
        raise NotAllowed(f"{who} is a spirit, and stays one. To change its side, say “set {who}: ally”.")
    if kind != who.kind:
        if play.secret and not who.hidden:
            play.forbid(
                f"The players would soon see that {who} has changed kind. For a traitor, set only “side”."
            )
        play.emit(CharacterChanged(who.id, kind=kind))
        set_side(play, who, "party" if kind == "pc" else side_on_sheet(who))
        if kind == "pc":
            _keep_faults_secret(play, who)


def _keep_faults_secret(play: Play, who: Character) -> None:
    """An NPC's faults and notes were the GM's own, and their player is about to get the sheet."""
    if kept := [each for each in who.as_known.features if each.sort in ("fault", "note")]:
        gone = [FeatureSet(who.id, each, held=False) for each in kept]
        back = [FeatureSet(who.id, each, secret=True) for each in kept if each in who.features]
        play.rewrite([*play.events, *gone, *back])
        play.say(f"{who}’s faults and notes stay secret until you “set” them again", "warn")


def _side_word(word: str, side: Side) -> SheetItem[bool]:
    def put(play: Play, who: Character, on: bool) -> None:
        if on:
            set_side(play, who, side)
        elif side_on_sheet(who) == side:
            unset_side(play, who)

    return SheetItem(
        word,
        ON_OFF,
        f"The same as “side {side}”",
        held=lambda game, who: (),
        put=put,
        clear=lambda play, who, _: put(play, who, on=False),
        late=True,
        alone=True,
    )


TOTEM_NAME = Name(
    known=lambda s: (totem for known in s.game.offered(KNOWN_TOTEMS) for totem in known(s.game))
)

for _item in (
    feature_item("gift", feature_name("gift"), "A gift"),
    feature_item("fault", feature_name("fault"), "A fault"),
    feature_item("power", feature_name("power"), "A supernormal power"),
    feature_item("note", TEXT, "Anything else worth keeping; in quotes if it holds a comma"),
    stat_item("scale", SCALE, SIGNED, "Size and mass; 0 is human"),
    stat_item("totem", TOTEM, TOTEM_NAME, "The character's totem"),
    SheetItem(
        "role",
        _OwnRole(),
        "The character's own trait for a role, as in “role capacity Toughness”",
        held=lambda game, who: [(role, stat.of(who)) for role, stat in OWN_ROLES.items() if stat.of(who)],
        put=lambda play, who, own: OWN_ROLES[own[0]].set(play, who, own[1], outright=True),
        clear=lambda play, who, own: OWN_ROLES[own[0]].set(play, who, "", outright=True),
        name_of=lambda own: own[0].value,
    ),
    SheetItem(
        "side",
        _SIDE,
        "Whom they fight for. An NPC on the party’s side is an ally, and one who is neutral a bystander",
        held=lambda game, who: [side_on_sheet(who)] if has_side_set(who) else [],
        put=set_side,
        clear=lambda play, who, _: unset_side(play, who),
        late=True,
    ),
    _side_word("ally", "party"),
    _side_word("foe", "foes"),
    _side_word("bystander", "neutral"),
    SheetItem(
        "kind",
        _KIND,
        "Make them a player character, or stop them being one",
        held=lambda game, who: (),
        put=_change_kind,
        clear=lambda play, who, _: None,
    ),
):
    rules.add(SHEET_ITEMS, _item)


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    scale = current_scale(game, who)
    yield Detail("Scale", signed(scale) if scale else "", {"scale": scale})
    for sort in ("gift", "power", "fault", "note"):
        names = who.features_of(sort)
        yield Detail(f"{sort.title()}s", ("; " if sort == "note" else ", ").join(names), {f"{sort}s": names})
    side = side_of(game, who)
    yield Detail("Side", "" if side == usual_side(who) else side, {"side": side})
    yield Detail("Totem", TOTEM.of(who), {"totem": TOTEM.of(who) or None})
    yield Detail("Roles", ", ".join(f"{r.value}: {s.of(who)}" for r, s in OWN_ROLES.items() if s.of(who)))
