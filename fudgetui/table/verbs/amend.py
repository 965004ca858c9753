"""`amend` and `fudge`: deciding earlier commands again, as one undo step."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.checks import Rolled
from fudge_rules.core.combat.corrections import as_correction, changes_blows, plays_blows
from fudge_rules.core.naming import NAME, TraitOf
from fudge_rules.core.prep.scenes import prepared_scene, scene
from fudge_rules.core.rolls.nudges import PUSH, Nudge, Push
from fudge_rules.core.sheets.experience import spend_fudge_point
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import VERBS, Arg, Command, Maybe
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play, decide
from fudge_rules.engine.refusals import NotAllowed, Refusal
from fudge_rules.engine.state import Event, evolve
from fudge_rules.engine.text import mentions, shortened, signed
from fudge_rules.engine.wording import Line
from fudgetui.language.parser import Language
from fudgetui.store.journal.entry import Mark, Step
from fudgetui.table.call import Call
from fudgetui.table.ledger import commit, marks_of, step_of
from fudgetui.table.reply import Reply
from fudgetui.table.sources import OldDice
from fudgetui.table.verbs.arguments import ENTRY, LINE, within

rules = Rules("log")

MAX_STEPS_BACK = 500
_BOUGHT = {"max": "dice of +4 for", "succeed": "success for"}


@dataclass
class _Retake:
    """The steps from some base up to now, to be played again with one of them changed."""

    call: Call
    base: int
    old: list[Step]
    place: int
    new: list[Step] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)

    @property
    def target(self) -> Step:
        return self.old[self.place]

    def game_before(self) -> Game:
        history = self.call.history
        events = (event for step in self.old[: self.place] for event in history.events(step))
        return Game(history.book, evolve(history.game_at(self.base).state, events))

    def run(self, corrected: Callable[[Language], Command]) -> tuple[Play, Game]:
        """The corrected command's play, and the game once all the rest has followed it."""
        game = self.game_before()
        self.new = [step.model_copy(update={"changed": False}) for step in self.old[: self.place]]
        # Only the correction may draw on the library. The stored lines stand without it.
        shelved = self.call.library.contents.beside(game)
        first = self._decide(shelved, corrected(Language(shelved)), self.target)
        game = Game(game.book, evolve(game.state, first.events))
        for step in self.old[self.place + 1 :]:
            try:
                play = self._decide(game, Language(game).parse(step.line), step)
            except Refusal as refusal:
                raise NotAllowed(
                    f"Nothing was changed, because #{step.origin}, “{shortened(step.line, 60)}”, "
                    f"would then be refused: {refusal.reason} Amend or undo that entry first."
                ) from refusal
            game = Game(play.book, play.state)
        return first, game

    def _decide(self, game: Game, command: Command, old: Step) -> Play:
        history = self.call.history
        throws = (throw for event in history.events(old) for throw in event.throws())
        # In a round, dice that one fighter does not need are still another's.
        anyones = old is self.target and not plays_blows(command)
        play = decide(game, command, OldDice(throws, self.call.dice, anyones=anyones))
        step = step_of(history, play, old.origin)
        same = [line.text for line in step.wording] == [line.text for line in old.wording]
        self.new.append(step.model_copy(update={"changed": old is self.target or not same}))
        self.marks += marks_of(play)
        return play

    def commit(self, headline: str, first: Play, after: Game) -> Reply:
        said = [Line(headline, after.now, "warn", players="")]
        for old, new in zip(self.old, self.new, strict=False):
            was = [line.text for line in old.wording if line.tone != "detail"]
            gone = [text for text in was if text not in (line.text for line in new.wording)]
            said += (Line(f"#{old.origin} was: {text}", after.now, "detail", players="") for text in gone)
        call = self.call
        entry = commit(
            call.history,
            "amend",
            call.typed,
            after,
            base=self.base,
            wording=said,
            steps=self.new,
            marks=self.marks,
        )
        changed = (line for step in self.new if step.changed for line in step.wording)
        return Reply(lines=(*said, *changed), entry=entry, facts=first.facts)


def _retakes(call: Call) -> Iterator[_Retake]:
    """One for each step that stands, latest first."""
    journal = call.history.journal
    steps: list[Step] = []
    for number in call.history.chain(len(journal)):
        entry = journal[number]
        steps = [*entry.steps, *steps]
        if len(steps) - len(entry.steps) >= MAX_STEPS_BACK:
            raise NotAllowed(f"That is over {MAX_STEPS_BACK} commands back. Put it right with “set” instead.")
        for place in reversed(range(len(entry.steps))):
            yield _Retake(call, entry.base, steps, place)


def _retake_of(call: Call, number: int | None) -> _Retake:
    for retake in _retakes(call):
        # A Fudge Point's payment is the only step that an amendment adds. The roll is what is meant.
        if number is None and call.history.journal[retake.target.origin].action == "amend":
            continue
        if number in (None, retake.target.origin):
            if sum(step.origin == retake.target.origin for step in retake.old) > 1:
                raise NotAllowed(
                    f"#{retake.target.origin} is an import, a scene or another entry of several commands. "
                    "Put it right with “set”, or undo it."
                )
            return retake
        if number is not None and retake.target.origin < number:
            break
    if number is None:
        raise NotAllowed("There is nothing to amend.")
    raise NotAllowed(
        f"#{number} is not a command that stands. Give the number that the log shows beside one."
    )


def _is_round(language: Language, step: Step) -> bool:
    return any(form.name in ("round", "turn") for form in language.opening(step.line).forms)


def _refuse_for_the_last_round(call: Call, last: Step, line: str) -> None:
    """Otherwise a blow corrected a line too late would replace that line with a whole new round."""
    steps = (retake.target for retake in islice(_retakes(call), MAX_STEPS_BACK // 2))
    if found := next((step for step in steps if _is_round(call.language, step)), None):
        fix = f"amend {found.origin} {line}"
        raise NotAllowed(
            f"The last entry, “{shortened(last.line, 60)}”, is no round. Give the number: “{fix}”.", fix=fix
        )


def _with_points_kept(language: Language, old: Step, new: Command) -> Command:
    """A Fudge Point stays spent, so it stays on the roll of one whom the corrected line still names."""
    if "nudge=" not in old.line or "nudge" in new.common:
        return new
    was, line = language.parse(old.line), language.write(new)
    kept = tuple(
        nudge
        for nudge in was.common.get("nudge", ())
        if was.verb is new.verb
        and all(mentions(line, name) for name in (nudge.roller.name, nudge.trait) if name)
    )
    return replace(new, common={**new.common, "nudge": kept}) if kept else new


@rules.verb(
    "amend",
    Maybe(Arg("number", ENTRY)),
    Maybe(Arg("line", LINE)),
    examples=["amend 3 wound Orc Hurt", "amend"],
    plain=True,
)
def amend(call: Call, number: int | None = None, line: str = "") -> Reply:
    """Correct a mistake in the last entry, or an earlier one. Without a line, offers the old one.

    Later commands are decided again with their own dice, as one undo step. If one of them would now be
    refused, nothing changes.
    """
    retake = _retake_of(call, number)
    old = retake.target
    if not line:
        offer = f"amend {old.origin} {old.line}"
        return Reply(lines=(call.line(offer),), offer=offer, facts={"line": old.line})

    def corrected(language: Language) -> Command:
        text = call.expanded(line)
        forms = call.language.opening(text).forms
        if forms and all(form.plain for form in forms):
            raise NotAllowed(
                f"“{forms[0].name}” is not play, so it cannot stand in for an entry. Give another line."
            )
        with within(call.typed, text):
            command = language.parse(text)
        if command.verb.plain:
            raise NotAllowed("That line only looks, so it cannot stand in for an entry. Give another.")
        if command.verb.run is scene and prepared_scene(language.game, **command.args):
            raise NotAllowed("A prepared scene cannot stand in for an entry. Undo, and then play it.")
        if _is_round(language, old):
            return as_correction(language.game, language.parse(old.line), command)
        if number is None and changes_blows(command):
            _refuse_for_the_last_round(call, old, line)
        return _with_points_kept(language, old, command)

    first, after = retake.run(corrected)
    return retake.commit(
        f"Amended #{old.origin}: “{old.line}” is now “{retake.new[retake.place].line}”", first, after
    )


def _check_it_helps(play: Play, moved: Rolled, push: Push, events_before: Iterable[Event]) -> None:
    """No point is spent for nothing."""
    rolls = (
        e for e in events_before if isinstance(e, Rolled) and (e.who, e.trait) == (moved.who, moved.trait)
    )
    was, name = next(rolls, None), moved.throw.who
    if was and was.result == moved.result and not was.fumbled:
        already = "is a success" if push == "succeed" else "counts as +4"
        raise NotAllowed(f"{name}’s roll {already} already. Use +1 to make it better.")
    decides = moved is next(event for event in play.events if isinstance(event, Rolled))
    if push == "succeed" and decides and play.facts.get("success") is False:
        raise NotAllowed(f"{name} must beat more than a difficulty there. Use +1 or max.")


@rules.verb(
    "fudge",
    Arg("spender", NAME),
    Arg("amount", PUSH),
    Maybe(Arg("roller", NAME, "OTHER")),
    Maybe(Arg("trait", TraitOf("roller", "spender"))),
    examples=["fudge Kara +1", "fudge Kara -1 Orc", "fudge Kara max", "fudge Kara succeed"],
    plain=True,
)
def fudge(
    call: Call, spender: Character, amount: Push, roller: Character | None = None, trait: str = ""
) -> Reply:
    """Spend a Fudge Point on a roll of the latest command that rolled.

    It moves the roll one level, counts the dice as +4 (`max`), or makes an unopposed roll succeed. It goes on
    the spender's first roll unless another character or trait is named. The command is decided again with the
    same dice, consequences and all, as one undo step.
    """
    history, roller = call.history, roller or spender
    rolled = (
        r for r in _retakes(call) if any(isinstance(e, Rolled) and e.who for e in history.events(r.target))
    )
    retake = next(rolled, None)
    if retake is None:
        raise NotAllowed(
            f"Nobody has rolled yet. To spend a point on something else: “fudge {spender} for=…”."
        )

    def nudged(language: Language) -> Command:
        command, then = (
            language.parse(retake.target.line),
            language.game[Roster].by_id.get(roller.id),
        )
        if then is None:
            raise NotAllowed(f"{roller} was not there for the latest roll. Name someone who made one.")
        nudges = (*command.common.get("nudge", ()), Nudge(then, amount, trait))
        return replace(command, common={**command.common, "nudge": nudges})

    first, game = retake.run(nudged)
    moved = first.command.common["nudge"][-1].roll_in(first)
    if not isinstance(amount, int):
        _check_it_helps(first, moved, amount, history.events(retake.target))
    bought = signed(amount) + " to" if isinstance(amount, int) else _BOUGHT[amount]
    purpose = f"{bought} {roller}’s " + (moved.trait if roller.kind == "pc" else "roll")
    verb = next(verb for verb in game.offered(VERBS) if verb.run is spend_fudge_point)
    common = {**call.command.common, **({"secret": True} if first.secret else {})}
    payment = decide(
        game, Command(verb, {"who": game[Roster].by_id[spender.id], "purpose": purpose}, common), call.dice
    )
    step = step_of(history, payment)
    retake.new.append(step.model_copy(update={"changed": True}))
    return retake.commit(f"A Fudge Point decides #{retake.target.origin} again", first, payment)
