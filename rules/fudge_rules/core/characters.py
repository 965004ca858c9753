"""Characters and their sheets, as state."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import cached_property
from typing import Generic, Literal, TypeVar, cast

from fudge_rules.engine.commands import StoredCommand
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.state import Concealable, Event, State, without_record
from fudge_rules.engine.text import fold, mentions

rules = Rules("table")

CharacterKind = Literal["pc", "npc", "spirit"]
GearSort = Literal["weapon", "gun", "armor", "shield", "item"]
T = TypeVar("T", bound=int | str)

# How the keys of a gauge's two stats end: all that is spent, and the part of it that was spent in secret.
SPENT, SECRETLY = "-spent", "-secretly"
# The features that stand by themselves. Any other sort may mark a trait.
_OWN_SORTS = ("gift", "fault", "power", "note")


def is_gauge_stat(key: str) -> bool:
    return key.endswith((SPENT, SPENT + SECRETLY))


@record
class Trait:
    name: str
    level: int


@record
class Feature:
    """A gift, fault, power or note, or something of a system's own."""

    sort: str
    name: str


@record
class Gear:
    sort: GearSort
    name: str
    bonus: int = 0
    count: int = 1


@record
class Tactic:
    """One step of what a fighter does when `round` plays them."""

    does: StoredCommand | Literal["best", "attack", "hold", "advance"]
    # All of these must hold, as in ("once", "friend hurt").
    conditions: tuple[str, ...] = ()
    # The only round that it is for, if any.
    round: int = 0


@record
class Sheet:
    traits: tuple[Trait, ...] = ()
    features: tuple[Feature, ...] = ()
    gear: tuple[Gear, ...] = ()
    stats: tuple[tuple[str, int | str], ...] = ()

    @property
    def names(self) -> list[str]:
        items: tuple[Trait | Feature | Gear, ...] = (*self.traits, *self.features, *self.gear)
        return [each.name for each in items]


def _without_pointers(known: Sheet, real: Sheet) -> Sheet:
    """The rules note a trait or a weapon by name, as a magic skill or as last used. It may be secret."""
    unknown = {fold(each.name) for each in real.traits} | {fold(each.name) for each in real.gear}
    unknown -= {fold(each.name) for each in known.traits} | {fold(each.name) for each in known.gear}
    features = tuple(
        each for each in known.features if each.sort in _OWN_SORTS or fold(each.name) not in unknown
    )
    stats = tuple(each for each in known.stats if fold(str(each[1])) not in unknown)
    return Sheet(known.traits, features, known.gear, stats)


@record
class Character:
    id: int
    name: str
    kind: CharacterKind
    traits: tuple[Trait, ...] = ()
    features: tuple[Feature, ...] = ()
    gear: tuple[Gear, ...] = ()
    stats: tuple[tuple[str, int | str], ...] = ()
    away: bool = False
    hidden: bool = False
    # After a secret rename: the name that the players still use.
    known_as: str = ""
    # Hidden after the players had seen them.
    was_seen: bool = False
    # After a secret change: the sheet as the players still know it.
    known_sheet: Sheet | None = None
    tactics: tuple[Tactic, ...] = ()

    def __str__(self) -> str:
        return self.name

    @cached_property
    def _traits_by_name(self) -> dict[str, Trait]:
        return {fold(trait.name): trait for trait in self.traits}

    @cached_property
    def folded_features(self) -> frozenset[tuple[str, str]]:
        return frozenset((feature.sort, fold(feature.name)) for feature in self.features)

    def trait(self, name: str) -> Trait | None:
        return self._traits_by_name.get(fold(name))

    def features_of(self, sort: str) -> list[str]:
        return [feature.name for feature in self.features if feature.sort == sort]

    def has(self, feature: str) -> bool:
        """Whether a gift, fault or power of this name is on the sheet."""
        return any(
            held.sort in ("gift", "fault", "power") and fold(held.name) == fold(feature)
            for held in self.features
        )

    @property
    def set_aside(self) -> bool:
        """Away, and out of time as well. One who is merely in another place can still die of a wound."""
        return self.away and not LEFT_AT.of(self)

    @property
    def sheet(self) -> Sheet:
        return Sheet(self.traits, self.features, self.gear, self.stats)

    @cached_property
    def as_known(self) -> "Character":
        """With the name that the players use, and without what was changed or spent in secret."""
        sheet, own = self.sheet, dict(self.stats)
        sheet = _without_pointers(self.known_sheet, sheet) if self.known_sheet else sheet
        stats = {key: value for key, value in sheet.stats if not is_gauge_stat(key)}
        for key, spent in own.items():
            if key.endswith(SPENT) and (known := int(spent) - int(own.get(key + SECRETLY, 0))):
                stats[key] = known
        return replace(
            self,
            name=self.known_as or self.name,
            known_as="",
            known_sheet=None,
            tactics=(),
            traits=sheet.traits,
            features=sheet.features,
            gear=sheet.gear,
            stats=tuple(sorted(stats.items())),
        )


@record
class Group:
    name: str
    members: tuple[int, ...]


@record
class NameOf:
    who: int
    name: str
    # It was kept from the players when it went out of use, and stays so.
    hidden: bool = False


@rules.slice("roster")
@record
class Roster:
    characters: tuple[Character, ...] = ()
    groups: tuple[Group, ...] = ()
    last_id: int = 0
    # So that hiding still covers a character who is renamed or removed.
    former_names: tuple[NameOf, ...] = ()

    @cached_property
    def by_id(self) -> dict[int, Character]:
        return {who.id: who for who in self.characters}

    @cached_property
    def by_name(self) -> dict[str, Character]:
        return {fold(who.name): who for who in self.characters}

    @cached_property
    def hidden_names(self) -> tuple[NameOf, ...]:
        """Every name, past or present, that is kept from the players."""
        hidden = {who.id for who in self.characters if who.hidden}
        kept = (each for each in self.former_names if each.hidden or each.who in hidden)
        former = ((each.who, each.name) for each in kept if not self._is_still_shown(each))
        present = ((who.id, who.name) for who in self.characters if who.hidden or who.known_as)
        return tuple(NameOf(who, name, hidden=True) for who, name in (*former, *present))

    def _is_still_shown(self, former: NameOf) -> bool:
        """Prince is no secret once he is openly Prince Hal."""
        who = self.by_id.get(former.who)
        return who is not None and not who.hidden and mentions(who.known_as or who.name, former.name)

    @cached_property
    def hidden_ids(self) -> frozenset[int]:
        """Those who are hidden, or were when they were removed."""
        seen = {who.id for who in self.characters if not who.hidden}
        seen |= {each.who for each in self.former_names if not each.hidden and each.who not in self.by_id}
        return frozenset(each.who for each in self.hidden_names) - seen

    @cached_property
    def party_features(self) -> frozenset[tuple[str, str]]:
        """The sort and folded name of every feature on the party's sheets."""
        return frozenset().union(*(who.folded_features for who in self.characters if who.kind == "pc"))

    @cached_property
    def feature_sorts(self) -> frozenset[str]:
        return frozenset(feature.sort for who in self.characters for feature in who.features)

    def present(self, kind: CharacterKind) -> list[Character]:
        return [who for who in self.characters if who.kind == kind and not who.away]


@rules.slice("untold")
@record
class Untold:
    """Secrets that no sheet or effect marks: what a foe had while hidden, and secrets that have ended."""

    # Each is a character's id and the name of something that they have or had.
    names: tuple[tuple[int, str], ...] = ()
    # The id and the name of each who was removed with such secrets.
    gone: tuple[tuple[int, str], ...] = ()

    def of(self, who: int) -> list[str]:
        return [name for owner, name in self.names if owner == who]


def with_untold(state: State, who: int, names: Iterable[str]) -> State:
    old = state[Untold].names
    new = tuple((who, name) for name in dict.fromkeys(names) if (who, name) not in old)
    return state.put(replace(state[Untold], names=(*old, *new))) if new else state


def with_told(state: State, who: int, name: str | None) -> State:
    """Without that name among the character's untold ones. None stands for all of them."""
    if not state.holds(Untold):
        return state
    old = state[Untold].names
    kept = tuple(each for each in old if each[0] != who or (name is not None and fold(each[1]) != fold(name)))
    return state if kept == old else state.put(replace(state[Untold], names=kept))


def _with_secrets_of_the_gone(state: State, who: Character) -> State:
    """What a foe merely came in with is dropped, or the list would grow with every fight."""
    secrets = {*state[Untold].of(who.id), *who.sheet.names}.difference(who.as_known.sheet.names)
    state = with_untold(with_told(state, who.id, None), who.id, sorted(secrets))
    gone = (*state[Untold].gone, (who.id, who.known_as or who.name))
    return state.put(replace(state[Untold], gone=gone)) if secrets else state


def has_in_secret(game: Game, who: Character, feature: str) -> bool:
    """Whether they have a gift, fault or power that the players have not been told of."""
    untold = fold(feature) in map(fold, game.state[Untold].of(who.id))
    return who.has(feature) and (untold or not who.as_known.has(feature))


def character(game: Game, who: int) -> Character:
    game.note_read(who)
    return game[Roster].by_id[who]


def remaining(play: Play, who: Iterable[Character]) -> Iterator[Character]:
    """Each one's current record, skipping any that was removed meanwhile, such as an illusion."""
    for each in who:
        if current := play[Roster].by_id.get(each.id):
            yield current


def players_text(who: Character, instead: str = "") -> str | None:
    """The players' wording of a line that would give away a foe's sheet."""
    return None if who.kind == "pc" else instead


@contextmanager
def openly(play: Play) -> Iterator[None]:
    """Effects and timers made inside are public, even in a secret command."""
    was, play.secret = play.secret, False
    try:
        yield
    finally:
        play.secret = was


def _put(state: State, who: Character) -> State:
    roster = state[Roster]
    old, by_id = roster.by_id.get(who.id), roster.by_id | {who.id: who}
    changed = replace(roster, characters=tuple(by_id.values()), last_id=max(roster.last_id, who.id))
    # Or a command on a crowd would build these again for each of them.
    vars(changed)["by_id"] = by_id
    if old and (old.kind, old.features) == (who.kind, who.features):
        vars(changed).update(party_features=roster.party_features, feature_sorts=roster.feature_sorts)
    return state.put(changed)


Item = TypeVar("Item", bound=Trait | Feature | Gear)


def _swapped(items: tuple[Item, ...], old: Item | None, new: Item | None) -> tuple[Item, ...]:
    if old is None:
        return (*items, new) if new else items
    swapped = (new if item is old else item for item in items)
    return tuple(item for item in swapped if item)


@rules.event("character-added")
@record
class CharacterAdded(Event):
    who: int
    name: str
    kind: CharacterKind
    hidden: bool = False

    def evolve(self, state: State) -> State:
        return _put(state, Character(self.who, self.name, self.kind, hidden=self.hidden))


@rules.event("character-changed")
@record
class CharacterChanged(Event):
    """None leaves a field as it is."""

    who: int
    name: str | None = None
    kind: CharacterKind | None = None
    away: bool | None = None
    hidden: bool | None = None
    known_as: str | None = None

    def evolve(self, state: State) -> State:
        was = state[Roster].by_id[self.who]
        away = was.away if self.away is None else self.away
        hidden = was.hidden if self.hidden is None else self.hidden
        name, kind = self.name or was.name, self.kind or was.kind
        known_as = was.known_as if self.known_as is None else self.known_as
        if name != was.name:
            kept = (each for each in state[Roster].former_names if (each.who, each.name) != (was.id, name))
            secret = bool(was.hidden or was.known_as) and was.name != known_as
            former = NameOf(was.id, was.name, hidden=secret)
            state = state.put(replace(state[Roster], former_names=(*kept, former)))
        if was.hidden and not was.was_seen and was.known_as not in ("", known_as, name):
            unheard = NameOf(was.id, was.known_as)
            names = (replace(n, hidden=True) if n == unheard else n for n in state[Roster].former_names)
            state = state.put(replace(state[Roster], former_names=tuple(names)))
        if was.hidden and not (hidden or was.was_seen) and kind != "pc":
            state = with_untold(state, was.id, was.sheet.names)
        was = replace(was, was_seen=hidden and (was.was_seen or not was.hidden))
        return _put(state, replace(was, name=name, kind=kind, away=away, hidden=hidden, known_as=known_as))


@rules.event("renumbered")
@record
class Renumbered(Event):
    """A hidden copy gives up its number. Unlike its other old names, that one is no secret from then on."""

    who: int
    name: str

    def evolve(self, state: State) -> State:
        return _put(state, replace(state[Roster].by_id[self.who], name=self.name))


@rules.event("character-leaving")
@record
class CharacterLeaving(Event):
    """Comes just before removal, so that whatever hung on the character can end while they have a name."""

    who: int

    def evolve(self, state: State) -> State:
        roster = state[Roster]
        groups = (Group(g.name, tuple(m for m in g.members if m != self.who)) for g in roster.groups)
        return state.put(replace(roster, groups=tuple(group for group in groups if group.members)))


@rules.event("character-removed")
@record
class CharacterRemoved(Event):
    who: int

    def evolve(self, state: State) -> State:
        roster = state[Roster]
        kept = [each for each in roster.former_names if each.who != self.who]
        kept += (secret := [each for each in roster.hidden_names if each.who == self.who])
        if secret and not (who := roster.by_id[self.who]).hidden:
            # The open name records that they left in sight of the players.
            kept.append(NameOf(who.id, who.known_as or who.name))
        characters = without_record(roster.characters, self.who)
        state = _with_secrets_of_the_gone(state, roster.by_id[self.who])
        return state.put(replace(roster, characters=characters, former_names=tuple(kept)))


class SheetEvent(Concealable):
    """A change to one sheet. A secret one leaves the sheet that the players know as it was."""

    who: int

    @abstractmethod
    def changed(self, sheet: Sheet) -> Sheet: ...

    @property
    def put_on(self) -> str:
        """The name of what it puts on the sheet, if anything."""
        return ""

    def as_told(self, known: Sheet, real: Sheet) -> Sheet:
        """What an open change makes of the players' sheet, where that differs from the real one."""
        return self.changed(known)

    def evolve(self, state: State) -> State:
        who = state[Roster].by_id[self.who]
        real, known = who.sheet, who.known_sheet
        new = self.changed(real)
        if self.secret:
            known = known or real
        elif known:
            known = self.as_told(known, real)
        if who.known_sheet:
            ended = set(real.names).difference(new.names, who.known_sheet.names)
            state = with_untold(state, who.id, sorted(ended))
        if who.hidden and who.was_seen and who.kind != "pc":
            state = with_untold(state, who.id, sorted(set(new.names).difference(real.names)))
        elif not self.secret:
            state = with_told(state, who.id, self.put_on)
        changed = replace(
            who,
            traits=new.traits,
            features=new.features,
            gear=new.gear,
            stats=new.stats,
            known_sheet=None if known == new else known,
        )
        return _put(state, changed)


def _named(items: tuple[Item, ...], name: str) -> Item | None:
    name = fold(name)
    return next((item for item in items if fold(item.name) == name), None)


@rules.event("trait-set")
@record
class TraitSet(SheetEvent):
    who: int
    name: str
    level: int | None
    secret: bool = False

    @property
    def put_on(self) -> str:
        return "" if self.level is None else self.name

    def changed(self, sheet: Sheet) -> Sheet:
        new = None if self.level is None else Trait(self.name, self.level)
        traits = _swapped(sheet.traits, _named(sheet.traits, self.name), new)
        return Sheet(traits, sheet.features, sheet.gear, sheet.stats)


@rules.event("feature-set")
@record
class FeatureSet(SheetEvent):
    who: int
    feature: Feature
    held: bool = True
    secret: bool = False

    @property
    def put_on(self) -> str:
        return self.feature.name if self.held else ""

    def changed(self, sheet: Sheet) -> Sheet:
        new = self.feature
        old = _named(tuple(each for each in sheet.features if each.sort == new.sort), new.name)
        features = _swapped(sheet.features, old, new if self.held else None)
        return Sheet(sheet.traits, features, sheet.gear, sheet.stats)


@rules.event("gear-set")
@record
class GearSet(SheetEvent):
    """A count of 0 takes it off the sheet."""

    who: int
    gear: Gear
    secret: bool = False
    # The players are told the new count. Otherwise they learn only by how much it changed.
    outright: bool = False

    @property
    def put_on(self) -> str:
        return self.gear.name if self.gear.count else ""

    def changed(self, sheet: Sheet) -> Sheet:
        gear = _swapped(
            sheet.gear, _named(sheet.gear, self.gear.name), self.gear if self.gear.count else None
        )
        return Sheet(sheet.traits, sheet.features, gear, sheet.stats)

    def as_told(self, known: Sheet, real: Sheet) -> Sheet:
        believed, held = (_named(sheet.gear, self.gear.name) for sheet in (known, real))
        if self.outright or believed == held:
            return self.changed(known)
        count = (believed.count if believed else 0) + self.gear.count - (held.count if held else 0)
        return replace(self, gear=replace(believed or self.gear, count=max(count, 0))).changed(known)


@rules.event("stat-set")
@record
class StatSet(SheetEvent):
    who: int
    key: str
    value: int | str | None
    secret: bool = False
    # The players are told the new number. Otherwise they learn only by how much it changed.
    outright: bool = False

    def changed(self, sheet: Sheet) -> Sheet:
        stats = {key: value for key, value in sheet.stats if key != self.key}
        if self.value is not None:
            stats[self.key] = self.value
        return Sheet(sheet.traits, sheet.features, sheet.gear, tuple(sorted(stats.items())))

    def as_told(self, known: Sheet, real: Sheet) -> Sheet:
        believed, was = (dict(sheet.stats).get(self.key, 0) for sheet in (known, real))
        now = self.value or 0
        if self.outright or believed == was or isinstance(now, str):
            return self.changed(known)
        if isinstance(believed, str) or isinstance(was, str):
            return self.changed(known)
        return replace(self, value=max(believed + now - was, 0) or None).changed(known)


@rules.event("tactics-set")
@record
class TacticsSet(Event):
    who: int
    tactics: tuple[Tactic, ...] = ()

    def evolve(self, state: State) -> State:
        return _put(state, replace(state[Roster].by_id[self.who], tactics=self.tactics))


# It is told the character's id and the key of each stat that a rule reads. Only a forecast listens.
STAT_LISTENER: ContextVar[Callable[[int, str], None] | None] = ContextVar("stat listener", default=None)


@record
class Stat(Generic[T]):
    """A single value on a sheet, such as Scale or Magical Talent. Its key is part of the campaign format."""

    key: str
    default: T

    def of(self, who: Character) -> T:
        if listener := STAT_LISTENER.get():
            listener(who.id, self.key)
        for key, value in who.stats:
            if key == self.key:
                return cast(T, value)
        return self.default

    def set(self, play: Play, who: Character, value: T, *, outright: bool = False) -> None:
        """`outright` is for a line that gives the value itself, and so ends any secret about it."""
        who = character(play, who.id)
        tells = outright and not play.secret and self.is_secret(who)
        if tells or value != self.of(who):
            stored = None if value == self.default else value
            play.emit(StatSet(who.id, self.key, stored, outright=tells))

    def is_secret(self, who: Character) -> bool:
        return self.of(who) != self.of(who.as_known)


class _Totem(Stat[str]):
    def set(self, play: Play, who: Character, value: str, *, outright: bool = False) -> None:
        super().set(play, who, value, outright=True)
        is_secret = play.secret or (who.hidden and who.was_seen)
        SECRET_TOTEM.set(play, who, int(is_secret and bool(value)))


SCALE = Stat("scale", 0)
# For one who is away only because the party is somewhere else: the id of their place.
LEFT_AT = Stat("left-at", 0)
TOTEM = _Totem("totem", "")
# 1 while the totem was last set in secret. A command that would name it is then secret too.
SECRET_TOTEM = Stat("totem-is-secret", 0)
