"""Deciding a command of play and committing it, along with whatever it takes from the library."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass, replace

from fudge_rules.core.display.show import show
from fudge_rules.core.prep.scenes import PreparedScene, prepared_scene, scene
from fudge_rules.core.sheets.sheet_items import SheetItem
from fudge_rules.engine.dice import DiceSource
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.play import Play, decide
from fudge_rules.engine.refusals import NotAllowed, Refusal
from fudge_rules.engine.state import evolve
from fudge_rules.engine.text import fold, shortened
from fudgetui.language.parser import Language
from fudgetui.library.contents import Contents, Definition
from fudgetui.table.call import Call
from fudgetui.table.ledger import commit, marks_of, step_of
from fudgetui.table.reply import Reply
from fudgetui.table.requests import OpenSheet

MAX_SCENE_DEPTH = 5
MAX_STEPS = 500


def play_command(call: Call, command: Command) -> Reply:
    if command.verb.plain:
        play = decide(call.language.game, command, call.dice)
        request = OpenSheet(command.args["who"].id) if command.verb.run is show else None
        return Reply(
            lines=tuple(play.wording), facts=play.facts, offer=play.facts.get("offer"), request=request
        )
    entry = EntryInMaking(call.game, call.library.contents, call.dice)
    facts = entry.add(command).facts
    number = commit(
        call.history,
        "play",
        call.typed,
        entry.game,
        base=call.history.head,
        steps=[step_of(call.history, play, language=call.language) for play in entry.plays],
        marks=[mark for play in entry.plays for mark in marks_of(play)],
    )
    lines = tuple(line for play in entry.plays for line in play.wording)
    return Reply(lines=lines, entry=number, facts=facts, offer=facts.get("offer"))


class EntryInMaking:
    def __init__(self, game: Game, library: Contents, dice: DiceSource) -> None:
        self.game = game
        self.plays: list[Play] = []
        self._library = library
        self._dice = dice

    def add(self, command: Command, within: tuple[PreparedScene, ...] = ()) -> Play:
        """Before it go the library's definitions that it names, and after a scene go the scene's lines."""
        secrecy = {"secret": True} if command.common.get("secret") else {}
        for definition in _named_by(command, self._library, self.game):
            self._decide(replace(definition.command, common=secrecy))
        play = self._decide(command)
        if command.verb.run is scene and (prepared := prepared_scene(play, **command.args)):
            self._add_lines(prepared.sound(), command, within)
        return play

    def _decide(self, command: Command) -> Play:
        if len(self.plays) == MAX_STEPS:
            raise NotAllowed(f"That comes to over {MAX_STEPS} commands. Split it into several scenes.")
        play = decide(self._library.beside(self.game), command, self._dice)
        # The shelves must stay out of the state that is kept.
        self.game = Game(play.book, evolve(self.game.state, play.events) if self._library else play.state)
        self.plays.append(play)
        return play

    def _add_lines(
        self, prepared: PreparedScene, opening: Command, within: tuple[PreparedScene, ...]
    ) -> None:
        if prepared in within or len(within) == MAX_SCENE_DEPTH:
            raise NotAllowed(f"“{prepared.name}” plays itself, or is over {MAX_SCENE_DEPTH} scenes deep.")
        flags = {flag: True for flag in ("secret", "force") if opening.common.get(flag)}
        for number, line in prepared.commands:
            try:
                # This language has no aliases and none of the table's own verbs, such as import or undo.
                language = Language(self._library.to_read_against(self.game))
                command = _line_of_play(language, line)
                self.add(replace(command, common={**command.common, **flags}), (*within, prepared))
            except Refusal as refusal:
                place = f"{prepared.file}, line {number}, “{shortened(line)}”: {refusal.reason}"
                raise NotAllowed(place if within else f"Nothing was played. In {place}") from refusal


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


def _named_by(command: Command, library: Contents, game: Game) -> list[Definition]:
    undefined = library.undefined(game)
    if not undefined:
        return []
    newcomer = next(library.creatures.starting(str(command.args.get("name"))), None)
    names = set(map(fold, _texts((*command.args.values(), newcomer and newcomer.value.items))))
    return [each for each in undefined if fold(each.name) in names and each.command.verb is not command.verb]


def _texts(value: object) -> Iterator[str]:
    """All the text in an argument, however deep: a spell's name, or the totem on a sheet."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple):
        yield from (text for each in value for text in _texts(each))
    elif is_dataclass(value) and not isinstance(value, SheetItem):
        yield from _texts(tuple(getattr(value, each.name) for each in fields(value)))
