"""Listing and changing house rules. A change is an event, so it never alters what already happened."""

from collections.abc import Iterable, Iterator
from typing import Any

from fudge_rules.core.hidden_names import Names
from fudge_rules.engine.game import Game, HouseRules, RuleValue
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.kinds import ON_OFF, Choice, Json, Kind, Named, Offer, Reading, Scope, offers
from fudge_rules.engine.manifest import HOUSE_RULES, HouseRule, Rules, System
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.state import Event, State
from fudge_rules.engine.text import shortened
from fudge_rules.engine.words import Phrase

rules = Rules("table")
rules.slice("house-rules")(HouseRules)


@rules.event("rule-changed")
@record
class RuleChanged(Event):
    name: str
    # None goes back to the default.
    value: RuleValue | None

    def evolve(self, state: State) -> State:
        changed = {name: value for name, value in state[HouseRules].changed if name != self.name}
        if self.value is not None:
            changed[self.name] = self.value
        return state.put(HouseRules(tuple(sorted(changed.items()))))


@record
class Setting:
    """A house rule as the GM reads it."""

    system: str
    name: str
    value: str
    default: str
    help: str
    choices: tuple[str, ...]


def _setting(game: Game, system: str, rule: HouseRule[Any]) -> Setting:
    scope = Scope(game)
    value, default = (rule.kind.write(value, scope) for value in (game.rule(rule), rule.default))
    choices = tuple(choice.name for choice in rule.kind.choices(scope))
    return Setting(system, rule.name, value, default, rule.help, choices)


def _in_use(game: Game) -> Iterator[tuple[System, HouseRule[Any]]]:
    """Each system's switch, and the rules of those in use."""
    for system in game.book.systems:
        if system.optional:
            yield system, HouseRule(system.name, ON_OFF, True, f"Whether the table uses {system.title}")
        if game.uses(system):
            yield from ((system, rule) for rule in system.added(HOUSE_RULES))


def settings(game: Game) -> Iterator[Setting]:
    return (_setting(game, system.title, rule) for system, rule in _in_use(game))


def _rules(scope: Scope) -> Iterator[Choice[HouseRule[Any]]]:
    return (Choice(rule.name, rule, rule.help) for _, rule in _in_use(scope.game))


class _Value(Kind[Any]):
    """Whatever the rule just named takes."""

    label = "VALUE"
    noun = "a value"
    reach = "rest"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[Any]:
        rule: HouseRule[Any] = scope.args["rule"]
        reading = Reading(rule.default) if phrase.words == ["default"] else rule.kind.read(phrase, scope)
        if reading is None:
            raise Malformed(f"“{shortened(phrase.text)}” is not {rule.kind.noun}.", span=phrase.span)
        return reading

    def write(self, value: Any, scope: Scope) -> str:
        rule: HouseRule[Any] = scope.args["rule"]
        return rule.kind.write(value, scope)

    def store(self, value: Any, scope: Scope) -> Json:
        return scope.args["rule"].kind.store(value, scope)

    def restore(self, stored: Json, scope: Scope) -> Any:
        return scope.args["rule"].kind.restore(stored, scope)

    def complete(self, start: int, line: str, scope: Scope) -> Iterable[Offer]:
        rule: HouseRule[Any] = scope.args["rule"]
        default = Choice("default", None, rule.kind.write(rule.default, scope))
        return [*rule.kind.complete(start, line, scope), *offers([default], start, line)]


RULE = Named("RULE", "a house rule", _rules)


@rules.verb(
    "rule", Arg("rule", RULE), Arg("value", _Value()), examples=["rule round 3s", "rule dice default"]
)
def change_rule(play: Play, rule: HouseRule[Any], value: RuleValue) -> None:
    """Change a house rule, or switch a system on or off.

    The value `default` puts it back. Deadlines already set, and all that already happened, stay as they are.
    """
    if play.secret:
        play.forbid("House rules are the same for everyone, so the players would see this one at work.")
    was, now = (rule.kind.write(each, Scope(play)) for each in (play.rule(rule), value))
    if not play.secret and Names(play).hidden_in(now, prose=False):
        play.forbid("House rules are the same for everyone, so this would show the players a hidden name.")
    play.say(f"House rule: {rule.name} is {now} (was {was})")
    play.emit(RuleChanged(rule.name, None if value == rule.default else value))
    play.report(rule=rule.name, value=now)


@rules.verb("rule", Arg("rule", RULE), examples=["rule round"], plain=True)
def show_rule(play: Play, rule: HouseRule[Any]) -> None:
    """Show one house rule."""
    setting = _setting(play, "", rule)
    _describe(play, setting)
    play.report(rule=rule.name, value=setting.value, default=setting.default)


@rules.verb("rule", aliases=["rules"], examples=["rule"], plain=True)
def list_rules(play: Play) -> None:
    """List the house rules, with their meanings and defaults."""
    system = ""
    for setting in settings(play):
        if setting.system != system:
            play.say(system := setting.system, "heading")
        _describe(play, setting)
    play.report(rules={setting.name: setting.value for setting in settings(play)})


def _describe(play: Play, setting: Setting) -> None:
    changed = setting.value != setting.default
    play.say(f"{setting.name} = {setting.value}", "warn" if changed else "plain")
    play.say(f"{setting.help}. Default: {setting.default}", "detail")
