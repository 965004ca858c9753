"""Who is with whom: absent players, and the groups of a split party."""

from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.core.characters import Character, CharacterChanged, Group, Roster
from fudge_rules.core.naming import WHO, Several, Who
from fudge_rules.core.projection import known_to
from fudge_rules.core.sheets.roster import NEW_NAME, check_name_free, in_sight, names_of, names_with_verb
from fudge_rules.core.sheets.secrecy import say_of
from fudge_rules.core.sheets.secret_definitions import Defined
from fudge_rules.core.view import DETAILS, Detail
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.kinds import Choice, Named
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.state import State
from fudge_rules.engine.text import fold

rules = Rules("table")


def _set_presence(play: Play, who: Who, *, away: bool) -> None:
    moving = [each for each in who if each.away != away]
    if not moving:
        raise NotAllowed(names_with_verb(who, "is", "are") + (" away already." if away else " here already."))
    known = known_to(play, "players")[Roster].by_id
    # The players never saw them go, so they are not told of their return.
    play.secret |= all(each.id in known and known[each.id].away == away for each in moving)
    where = "away" if away else "back"
    say_of(play, moving, f"is {where}", f"are {where}")
    for each in moving:
        play.emit(CharacterChanged(each.id, away=away))


@rules.verb("away", Arg("who", WHO), examples=["away Kara"])
def away(play: Play, who: Who) -> None:
    """Set aside an absent player's character: out of the party, the panes and triggers, with nothing lost."""
    _set_presence(play, who, away=True)


@rules.verb("back", Arg("who", Several(with_away=True)), examples=["back party"])
def back(play: Play, who: Who) -> None:
    """Bring back characters who were away."""
    _set_presence(play, who, away=False)


@rules.event("group-set")
@record
class GroupSet(Defined):
    """A group with no members is disbanded."""

    group: Group
    secret: bool = False

    def evolve(self, state: State) -> State:
        roster = state[Roster]
        others = tuple(group for group in roster.groups if fold(group.name) != fold(self.group.name))
        if not self.group.members:
            return state.put(replace(roster, groups=others))
        state = self.coining(state, (), own=self.group.name, old=(group.name for group in roster.groups))
        return state.put(replace(roster, groups=(*others, self.group)))


@rules.verb("group", Arg("name", NEW_NAME), ":", Arg("who", WHO), examples=["group Scouts: Mira, Kara"])
def group(play: Play, name: str, who: Who) -> None:
    """Name a group, such as half of a split party. The name then works wherever WHO does."""
    if all(fold(name) != fold(group.name) for group in play[Roster].groups):
        check_name_free(play, name)
    # With only its visible members, a group of conspirators would still expose them.
    play.secret |= any(each.hidden for each in who.parts if isinstance(each, Character))
    play.say(f"The group {name} is {names_of(who)}", players=f"The group {name} is {names_of(in_sight(who))}")
    play.emit(GroupSet(Group(name, tuple(each.id for each in who))))


GROUP = Named("GROUP", "a group", lambda scope: (Choice(g.name, g.name) for g in scope.game[Roster].groups))


@rules.verb("ungroup", Arg("name", GROUP), examples=["ungroup Scouts"])
def ungroup(play: Play, name: str) -> None:
    """Forget a group. Its members stay."""
    play.say(f"{name} is no longer a group", players="")
    play.emit(GroupSet(Group(name, ())))


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    names = [group.name for group in game[Roster].groups if who.id in group.members]
    yield Detail("Groups", ", ".join(names), {"groups": names})
