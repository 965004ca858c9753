"""Deciding a command of play and committing it, along with whatever it takes from the library."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from fudge_rules.core.hidden_names import Names
from fudge_rules.core.naming import named_by_args
from fudge_rules.core.prep.scenes import PreparedScene, prepared_scene, scene
from fudge_rules.core.sheets.secrecy import hide
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.play import Play, decide
from fudge_rules.engine.progress import Progress, unheard
from fudge_rules.engine.refusals import NotAllowed, Refusal
from fudge_rules.engine.state import evolve
from fudge_rules.engine.text import shortened
from fudge_rules.engine.words import quoted
from fudgetui.language.marks import has_mark
from fudgetui.language.parser import Language
from fudgetui.language.trial import MiddlingDice
from fudgetui.library.contents import Contents
from fudgetui.table.call import Call
from fudgetui.table.foresight import Foresight
from fudgetui.table.from_library import copied_by, definitions_named_by, has_namesake, with_its_secrecy
from fudgetui.table.ledger import commit, marks_of, step_of
from fudgetui.table.reply import Reply

MAX_SCENE_DEPTH = 5
MAX_STEPS = 500
_SPEAKS_OF_A_SECRET = re.compile(r"\bsecret|^hide ", re.IGNORECASE)


def play_command(call: Call, command: Command) -> Reply:
    if command.verb.plain:
        play = decide(call.language.game, command, call.dice)
        return Reply(lines=tuple(play.wording), facts=play.facts, offer=play.facts.get("offer"))
    entry = EntryInMaking(call.game, call.library.contents, partial(decide, source=call.dice), call.progress)
    facts = entry.add(command).facts
    number = commit(
        call.history,
        "play",
        call.typed,
        entry.game,
        base=call.history.head,
        steps=[
            step_of(call.history, play, language=call.language if play is entry.plays[0] else None)
            for play in entry.plays
        ],
        marks=[mark for play in entry.plays for mark in marks_of(play)],
    )
    lines = tuple(line for play in entry.plays for line in play.wording)
    return Reply(lines=lines, entry=number, facts=facts, offer=facts.get("offer"))


class EntryInMaking:
    def __init__(
        self,
        game: Game,
        library: Contents,
        decide: Callable[[Game, Command], Play],
        progress: Progress = unheard,
    ) -> None:
        self.game = game
        self.plays: list[Play] = []
        self._library = library
        self._decider = decide
        self._progress = progress
        self._foresight: Foresight | None = None
        self._has_secrets = False
        self._is_meant_openly = False

    def add(self, command: Command, within: tuple[PreparedScene, ...] = ()) -> Play:
        """Before it go the library's definitions that it names. After it go a scene's lines, or tactics."""
        command = with_its_secrecy(command, self._library, self.game)
        creature = copied_by(command, self._library, self.game)
        unseen = command.common.get("secret") or any(who.hidden for who in named_by_args(command.args))
        for definition in definitions_named_by(command, creature, self._library, self.game):
            secret = unseen or definition.command.common.get("secret")
            defining = self._decide(replace(definition.command, common={"secret": True} if secret else {}))
            # The GM did not choose to read it out, and it may be for a foe's tactics.
            defining.wording = [replace(line, players="") for line in defining.wording]
        if command.verb.run is scene and (prepared := prepared_scene(self._beside(), command.args["name"])):
            if command.args.get("lines") != "none":
                return self._add_scene(command, prepared, within)
            if prepared.secret or _has_secrets(prepared, ()):
                command = command.with_common(secret=True)
        play = self._decide_with_foresight(command)
        if creature and creature.tactics and not has_namesake(play.before, creature.name):
            number, steps = creature.tactics
            lines = [(number, f"tactics {', '.join(map(quoted, play.facts['added']))}: {steps}")]
            # Neither coming in hidden nor a hidden name makes a lasting secret of how it fights.
            secret = creature.has_secret_tactics
            secrecy = {"secret": secret} if secret or Names(play).any_hidden else {}
            self._add_lines(
                creature.file, lines, _flags_of(command.without_common("secret")) | secrecy, within
            )
        return play

    def _beside(self) -> Game:
        return self._library.beside(self.game)

    def _add_scene(
        self, command: Command, prepared: PreparedScene, within: tuple[PreparedScene, ...]
    ) -> Play:
        if prepared in within or len(within) == MAX_SCENE_DEPTH:
            raise NotAllowed(f"“{prepared.name}” plays itself, or is over {MAX_SCENE_DEPTH} scenes deep.")
        was_open = not command.common.get("secret")
        command = command.with_common(secret=True) if prepared.secret else command
        self._is_meant_openly |= command.args.get("lines") == "open" or bool(command.common.get("force"))
        if prepared.doubt and not (command.common.get("secret") or self._is_meant_openly):
            raise _question(command, prepared)
        flags, inside = _flags_of(command), (*within, prepared)
        lines = prepared.sound().commands
        if not within:
            trial = EntryInMaking(
                self.game, self._library, partial(decide, source=MiddlingDice()), self._progress
            )
            with suppress(Refusal):
                trial._add_lines(prepared.file, lines, flags | {"force": True}, inside)
            self._foresight = Foresight(self.game, trial.game, [play.command for play in trial.plays])
            self._has_secrets = _has_secrets(prepared, trial.plays)
        # The GM wrote the title with the scene's secrets in mind, so no test of its words will do.
        play = self._decide(command.with_common(secret=True) if self._has_secrets else command)
        if was_open and prepared.secret:
            play.say("The scene is played in secret, because your notes mark it so", "warn")
        elif was_open and self._has_secrets:
            play.say("Kept from the players: the title of a scene that has a secret in it", "warn")
        self._add_lines(prepared.file, lines, flags, inside)
        return play

    def _decide_with_foresight(self, command: Command) -> Play:
        if not (self._foresight and self._foresight.would_tell(self.game, command)):
            return self._decide(command)
        play = self._decide(command.with_common(secret=True))
        play.say("Kept from the players: it names something that this scene makes secret", "warn")
        return play

    def _decide(self, command: Command) -> Play:
        if len(self.plays) == MAX_STEPS:
            raise NotAllowed(f"That comes to over {MAX_STEPS} commands. Split it into several scenes.")
        play = self._decider(self._beside(), command)
        # The shelves must stay out of the state that is kept.
        self.game = Game(play.book, evolve(self.game.state, play.events) if self._library else play.state)
        self.plays.append(play)
        return play

    def _add_lines(
        self,
        file: str,
        lines: Sequence[tuple[int, str]],
        flags: dict[str, bool],
        within: tuple[PreparedScene, ...],
    ) -> None:
        for done, (number, line) in enumerate(lines):
            self._progress(done, len(lines))
            try:
                # This language has no aliases and none of the table's own verbs, such as import or undo.
                language = Language(self._library.to_read_against(self.game))
                command = _line_of_play(language, line)
                # Whoever the scene goes on to hide has come in hidden already.
                if not (command.verb.run is hide and all(who.hidden for who in command.args["who"])):
                    self.add(replace(command, common={**flags, **command.common}), within)
            except Refusal as refusal:
                place = f"{file}, line {number}, “{shortened(line)}”: {refusal.reason}"
                raise NotAllowed(place if within[1:] else f"Nothing was played. In {place}") from refusal


def _question(command: Command, prepared: PreparedScene) -> Refusal:
    return NotAllowed(
        f"Your notes on “{prepared.name}” say “{shortened(prepared.doubt, 80)}”, but the players would see "
        "its lines. Put “secret” first to keep them all back, or add “play=open” to play them as written.",
        fix=f"secret scene {command.args['name']}",
    )


def _has_secrets(prepared: PreparedScene, plays: Iterable[Play]) -> bool:
    """Its words count too, for a line that is only scheduled, or that other dice would reach."""
    texts = (*(line for _, line in prepared.commands), *prepared.prose.split("\n"))
    return (
        bool(prepared.doubt)
        or any(map(_SPEAKS_OF_A_SECRET.search, texts))
        or any(map(has_mark, texts))
        or any(play.secret or any(line.secret for line in play.wording) for play in plays)
    )


def _flags_of(command: Command) -> dict[str, bool]:
    return {flag: True for flag in ("secret", "force") if command.common.get(flag)}


def _line_of_play(language: Language, line: str) -> Command:
    try:
        command = language.parse(line)
    except Refusal as refusal:
        if language.opening(line).forms:
            raise
        raise NotAllowed("A scene holds only lines of play, such as npc or remind.") from refusal
    if command.verb.plain:
        raise NotAllowed("It only looks, and a scene holds only lines of play.")
    return command
