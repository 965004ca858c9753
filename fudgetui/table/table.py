"""The table: it runs a line, commits what happened, and holds the present game."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Self, cast

from fudge_rules.core.characters import CharacterKind, character
from fudge_rules.core.display.show import show
from fudge_rules.core.fudge_dice import PLAYER_DICE
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.dice import DiceNeeded, Throw
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.kinds import Choice, offers
from fudge_rules.engine.odds import Odds, TooManyWays, odds_of
from fudge_rules.engine.progress import Abandoned, Progress, unheard, while_wanted
from fudge_rules.engine.refusals import NotAllowed, Refusal
from fudge_rules.engine.rulebook import Rulebook
from fudge_rules.engine.text import clean, fold, plural
from fudge_rules.engine.wording import Line
from fudgetui.language.completion import Completion, complete, likely_line, moved
from fudgetui.language.parser import Language
from fudgetui.language.reading import Paraphrase, paraphrase
from fudgetui.language.roles import Marked
from fudgetui.language.trial import try_out
from fudgetui.library.campaign import CampaignLibrary
from fudgetui.store.errors import StoreError
from fudgetui.store.journal.history import History
from fudgetui.store.journal.journal import Journal
from fudgetui.table.call import Call
from fudgetui.table.config import Config
from fudgetui.table.log import Log
from fudgetui.table.offering import turned_down
from fudgetui.table.pending import QUICK_FIGHTERS, Lengthy, PendingHistory, only_if_quick
from fudgetui.table.playing import play_command
from fudgetui.table.remembering import Remembering
from fudgetui.table.reply import DiceQuestion, Reply
from fudgetui.table.rulebook import RULEBOOK
from fudgetui.table.sources import TableDice, read_answer
from fudgetui.table.verbs.amend import amend, amendment_in_words
from fudgetui.table.verbs.arguments import within
from fudgetui.table.verbs.manifest import SLOW_VERBS, TABLE_VERBS
from fudgetui.table.verbs.sentences import TABLE_BOOK
from fudgetui.table.verbs.story import show_character
from fudgetui.table.verbs.undo import move_in_words

if TYPE_CHECKING:
    from fudgetui.table.imports import Import, Namesakes

_LIBRARY_VERBS = frozenset(("npc", "pc", "spirit", "scene", "draw", "keep", "library"))


class Table:
    """`game` is a frozen value that changes only once its entry is on disk."""

    def __init__(
        self, history: History, game: Game, config_file: Path | None, seed: int | None, *, in_app: bool
    ) -> None:
        """Use `Table.open`."""
        self.history = history
        self.log = Log(history)
        self.memory = Remembering(history)
        self.game = game
        self.library = CampaignLibrary(history.journal.folder)
        self.language = Language(game, TABLE_VERBS, [TABLE_BOOK])
        self.config = Config.load(config_file, self.language.reserved_words) if config_file else Config()
        self._random = Random(seed)
        self._in_app = in_app
        self._shelved = self.library.contents
        self._library_read = False

    @classmethod
    def open(
        cls,
        folder: Path,
        *,
        write: bool = True,
        create: bool = False,
        scratch: bool = False,
        in_app: bool = False,
        config_file: Path | None = None,
        seed: int | None = None,
        book: Rulebook = RULEBOOK,
        progress: Progress | None = None,
    ) -> Self:
        """Raises a StoreError, ready to show, for a campaign that cannot be opened."""
        journal = Journal.open(folder, write=write, create=create, scratch=scratch, progress=progress)
        try:
            history = History(journal, book)
            table = cls(history, history.game_at(len(journal), progress), config_file, seed, in_app=in_app)
            table.memory.begin(progress)
            return table
        except BaseException:
            journal.close()
            raise

    def close(self) -> None:
        self.history.save_place()
        self.memory.save()
        self.history.journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def name(self) -> str:
        return clean(self.history.journal.folder.name)

    def refresh(self) -> bool:
        """Take up what has changed on disk. Says whether anything did."""
        if changed := self.history.refresh():
            self._publish()
        return changed

    def catch_up(self) -> list[str]:
        """For the writer: take up what a sync has brought, and say what that was."""
        journal = self.history.journal
        last, digest = len(journal), journal.digest(len(journal))
        if not (journal.writable and self.refresh()):
            return []
        if journal.passes_through(last, digest):
            news = f"A sync has brought {plural(len(journal) - last, 'new entry', 'new entries')}."
        else:
            news = f"A sync has replaced part of the log, which now ends at entry {len(journal)}."
        return [news, *self.history.warnings()]

    def run(
        self, line: str, selected: str | None = None, *, quickly: bool = False, command: Command | None = None
    ) -> Reply:
        """Never raises. `selected` is the character that the line may leave out.

        To answer `quickly`, it leaves long play for the reply's `later`. Given the `command` that the line
        stands for, it only records the line.
        """
        return self._run(clean(line), self._subjects(selected), (), quickly, command)

    def answer(self, question: DiceQuestion, answer: Throw | str, *, quickly: bool = False) -> Reply:
        """Go on with a player's dice, or with no text roll for them. A bad answer is asked again."""
        try:
            if isinstance(answer, Throw):
                throw = answer
            elif answer.strip():
                throw = read_answer(question.call, clean(answer))
            else:
                throw = TableDice(self._random).throw(question.call)
        except Refusal as refusal:
            return replace(self._refused(refusal.reason), question=question)
        command = question.command if question.game is self.game else None
        return self._run(question.line, question.subjects, (*question.thrown, throw), quickly, command)

    def take_in(
        self,
        found: "Import",
        *,
        namesakes: "Namesakes | None",
        kind: CharacterKind = "pc",
        quickly: bool = False,
    ) -> Reply:
        """Commit an import that the GM has seen. `kind` is for sheets that do not say."""
        from fudgetui.table.imports import take_in

        game = self.game

        def aside(progress: Progress) -> Reply:
            history = PendingHistory(self.history)
            return self._held_back(
                take_in(history, game, found, namesakes, kind, progress), history, found.source
            )

        def carry_out() -> Reply:
            try:
                return take_in(
                    self.history, game, found, namesakes, kind, only_if_quick if quickly else unheard
                )
            except Lengthy:
                return Reply(
                    later=lambda progress: self._guarded(found.source, partial(aside, progress)), is_play=True
                )

        return self._guarded(found.source, carry_out)

    def complete(self, line: str, selected: str | None = None, history: Sequence[str] = ()) -> Completion:
        """`history` is the lines that were typed before, latest first."""
        expanded = line
        with suppress(Refusal):
            expanded = self._expand(line) if " " in line else line
        found = complete(self.language, expanded, self._subjects(selected), history)
        if " " in line:
            return found if expanded == line else moved(found, expanded, line)
        aliases = offers((Choice(name, name, text) for name, text in self.config.aliases.items()), 0, line)
        return replace(found, offers=(*aliases, *found.offers))

    def paraphrase(self, line: str, selected: str | None = None) -> Paraphrase | None:
        """What a line would do, in plain words, or None if it would be refused. Safe on a worker thread."""
        language = self.language
        try:
            command = language.parse(self._expand(clean(line)), self._subjects(selected))
            if play := try_out(language.game, command):
                return paraphrase(play, command)
            if command.verb.run is amend:
                # A history of its own, because the states that one keeps are for one thread.
                call = self._call(line, command, TableDice(Random()), ())
                call = replace(call, history=PendingHistory(self.history), language=language)
                return amendment_in_words(call, **command.args)
            return Paraphrase(said) if (said := move_in_words(self.history, command)) else None
        except (Refusal, StoreError):
            return None

    def foresee(self, line: str, selected: str | None = None) -> Game | None:
        """The game after a line that changes it without dice. Safe on a worker thread."""
        game = self.game
        with suppress(Refusal):
            play = try_out(game, self.language.parse(self._expand(clean(line)), self._subjects(selected)))
            if play and not play.throws and play.state is not game.state:
                return Game(play.book, play.state)
        return None

    def roles(self, line: str, selected: str | None = None) -> tuple[Marked, ...]:
        """The role of each word, unless the line has an alias. Safe on a worker thread."""
        with suppress(Refusal):
            if self._expand(line) == line:
                return self.language.roles(line, self._subjects(selected))
        return ()

    def offers(
        self, line: str, selected: str | None = None, wanted: Callable[[], bool] = lambda: True
    ) -> tuple[str, ...]:
        """What Enter would offer. Safe on a worker thread, where `wanted` stops it with `Abandoned`."""
        language, subjects = self.language, self._subjects(selected)
        try:
            line = self._expand(line)
            try_out(language.game, language.parse(line, subjects))
        except Refusal as refusal:
            return (*language.offers(line, subjects, refusal, wanted), *language.as_a_note(line, subjects))
        return ()

    def likely_line(self, line: str, selected: str | None = None, history: Sequence[str] = ()) -> str:
        """The whole line that this one is likeliest to become. Safe on a worker thread."""
        with suppress(Refusal):
            if self._expand(line) == line:
                return likely_line(self.language, line, self._subjects(selected), history)
        return ""

    def preview(
        self, line: str, selected: str | None = None, wanted: Callable[[], bool] = lambda: True
    ) -> Odds | NotAllowed | None:
        """A line's odds, or why the rules refuse it. Safe on a worker thread, which `wanted` stops."""
        language = self.language
        try:
            command = language.parse(self._expand(clean(line)), self._subjects(selected))
            return None if command.verb.plain else odds_of(language.game, command, while_wanted(wanted))
        except NotAllowed as refusal:
            return None if isinstance(refusal, TooManyWays) else refusal
        except (Refusal, Abandoned):
            return None

    def _subjects(self, selected: str | None) -> tuple[str, ...]:
        if selected:
            return (selected,)
        game = self.game
        return (character(game, game[Fight].turn).name,) if game[Fight].turn else ()

    def _expand(self, line: str) -> str:
        return self.config.expand(line, self.language.leading_flags)

    def _run(
        self,
        line: str,
        subjects: tuple[str, ...],
        thrown: Sequence[Throw],
        quickly: bool,
        given: Command | None,
    ) -> Reply:
        ask = self._in_app and self.game.rule(PLAYER_DICE) == "ask"
        progress: Progress = only_if_quick if quickly else unheard
        dice, typed = TableDice(self._random, ask=ask, thrown=thrown, progress=progress), line.rstrip()

        def carry_out() -> Reply:
            # A journal that is half synced refuses the write itself, and a line that only looks still runs.
            with suppress(StoreError):
                if news := self.catch_up():
                    # It was typed at an older game, in which “undo” or “next” meant something else.
                    held = "Your line was not run. Look over the log, then enter it again."
                    return replace(self._refused(" ".join([*news, held])), offer=typed)
            if (command := given) is None:
                expanded = self._expand(typed)
                with within(typed, expanded):
                    command = self._read(expanded, subjects)
            call = self._call(typed, command, dice, subjects, progress)
            if self._in_app and command.verb in SLOW_VERBS:
                return Reply(later=partial(self._work_aside, call))
            if not quickly or command.verb.plain or len(self.game[Fight].sequence) <= QUICK_FIGHTERS:
                with suppress(Lengthy):
                    return self._dispatch(call)
            return Reply(later=partial(self._work_aside, call), is_play=True)

        return self._guarded(typed, partial(self._with_offers, carry_out, typed, subjects))

    def _call(
        self,
        typed: str,
        command: Command,
        dice: TableDice,
        subjects: tuple[str, ...],
        progress: Progress = unheard,
    ) -> Call:
        table = self.history, self.game, self.language, self.library, self.config, self.memory
        return Call(*table, typed, command, dice, subjects, self._in_app, progress)

    def _with_offers(self, carry_out: Callable[[], Reply], typed: str, subjects: Sequence[str]) -> Reply:
        try:
            return carry_out()
        except Refusal as refusal:
            with suppress(Refusal):
                typed = self._expand(typed)
            return turned_down(self.language, typed, subjects, refusal, in_app=self._in_app)

    def _read(self, line: str, subjects: tuple[str, ...]) -> Command:
        """The app reads the library in the background. A line that may depend on it waits for the latest."""
        if not (self._in_app or self._library_read):
            self._read_library(line)
        elif self.library.contents is not self._shelved:
            self.take_up_library()
        command, words = None, fold(line).split()
        with suppress(Refusal):
            command = self.language.parse(line, subjects)
            words.append(command.verb.name)
        if _LIBRARY_VERBS.intersection(words) and self._read_library(line):
            command = None
        return command or self.language.parse(line, subjects)

    def _read_library(self, line: str) -> bool:
        """Says whether it has changed."""
        self._library_read = True
        if not self._in_app:
            self.library.refresh(self.game)
        elif not self.library.refresh_if_quick(self.game, line):
            raise NotAllowed("The library is still being read. A typed line runs when that is done.")
        # The same language is kept if it can be, because it remembers how it read this line.
        if changed := self.library.contents is not self._shelved:
            self.take_up_library()
        return changed

    def take_up_library(self) -> None:
        """Read lines against the library as it was last refreshed."""
        self._shelved = self.library.contents
        self.language = Language(self._shelved.to_read_against(self.game), TABLE_VERBS, [TABLE_BOOK])

    def _dispatch(self, call: Call) -> Reply:
        verb = call.command.verb
        try:
            if verb in TABLE_VERBS:
                return cast(Reply, verb.run(call, **call.command.args))
            if verb.run is show:
                return show_character(call, **call.command.args)
            return play_command(call, call.command)
        except DiceNeeded as needed:
            thrown, so_far = tuple(call.dice.thrown), tuple(needed.so_far)
            return Reply(
                question=DiceQuestion(
                    needed.call, call.typed, call.command, call.game, call.subjects, thrown, so_far
                )
            )

    def _work_aside(self, call: Call, progress: Progress) -> Reply:
        """With a history of its own, because the states that one keeps are for one thread."""
        history = PendingHistory(self.history)
        aside = replace(call, history=history, dice=call.dice.again(progress), progress=progress)

        def decide() -> Reply:
            return self._held_back(self._dispatch(aside), history, call.typed)

        return self._guarded(call.typed, partial(self._with_offers, decide, call.typed, call.subjects))

    def _held_back(self, reply: Reply, history: PendingHistory, doing: str) -> Reply:
        """A worker thread's reply, whose entry is left for the table's own thread to write."""

        def write() -> Reply:
            history.write_to(self.history)
            return reply

        if not reply.entry:
            return reply
        return Reply(write=partial(self._guarded, doing, write), game_after=history.game_after)

    def _guarded(self, doing: str, carry_out: Callable[[], Reply]) -> Reply:
        try:
            reply = carry_out()
            if reply.entry:
                self._publish()
        except Refusal as refusal:
            return replace(self._refused(refusal.reason), facts={"refusal": refusal.code, "offers": []})
        except StoreError as error:
            return self._refused(str(error))
        except Abandoned:
            return self._refused("That was abandoned.")
        except Exception as error:
            from fudgetui.table.crashes import record_crash

            return replace(self._refused(record_crash(doing, error)), crashed=True)
        return reply

    def _publish(self) -> None:
        self.game = self.history.game_at(len(self.history.journal))
        self.memory.keep_up()
        self.take_up_library()

    def _refused(self, reason: str) -> Reply:
        return Reply(ok=False, lines=(Line(clean(reason), self.game.now, "bad"),))
