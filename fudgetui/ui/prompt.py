"""The command line's state: what is typed, what could come next, and what was wrong with it."""

from typing import NamedTuple

from fudge_rules.engine.kinds import Offer
from fudge_rules.engine.text import clean, fold
from fudgetui.language.completion import Completion, accept
from fudgetui.language.parser import MAX_LINE
from fudgetui.table.reply import DiceQuestion, Reply
from fudgetui.table.table import Table
from fudgetui.ui.editor import EDITS, Editor
from fudgetui.ui.recall import Recall


class Meant(NamedTuple):
    """A whole line that is offered in place of one that was refused."""

    line: str
    seen_by: str


class Prompt:
    def __init__(self, table: Table, recall: Recall) -> None:
        self._table = table
        self.recall = recall
        self.editor = Editor()
        # Whether the app put the line there unasked, and it has not been touched since.
        self.suggested = False
        # While there is one, the line is a player's dice and not a command.
        self.question: DiceQuestion | None = None
        self.completion = Completion()
        # Whether the completion is still that of an earlier text.
        self.behind = False
        # The character that the line may leave out, and the whole line that it is likeliest to become.
        self.selected: str | None = None
        self.likely = ""
        self.offers: tuple[Offer, ...] = ()
        # The offer that the GM has moved to, if any.
        self.picked: int | None = None
        # The part of a refused line that is at fault, and the line that was likely meant.
        self.fault: tuple[int, int] | None = None
        self.fix: str | None = None
        # All that it may have meant. Until the line is edited, each is run by its number.
        self.meant: dict[str, Meant] = {}
        # While Up and Down go through earlier lines: the line as it was typed, then those lines.
        self._recalled: list[str] = []
        self._back = 0

    @property
    def text(self) -> str:
        return self.editor.text

    @property
    def offer(self) -> Offer | None:
        """The one that Tab takes."""
        return self.offers[self.picked or 0] if self.offers else None

    @property
    def ghost(self) -> str:
        """The rest of the word that Tab would finish."""
        if self.offer is None:
            return ""
        begun = self.text[self.offer.start :]
        if fold(self.offer.text[: len(begun)]) != fold(begun) or not (begun or self.picked is not None):
            return ""
        return self.offer.text[len(begun) :]

    @property
    def rest_of_line(self) -> str:
        """What Right would add: the rest of the likely line, unless an offer has been chosen."""
        text = self.text
        fits = text and self.editor.at_end and self.likely[: len(text)].lower() == text.lower()
        return self.likely[len(text) :] if fits and self.picked is None and not self.fault else ""

    @property
    def is_being_completed(self) -> bool:
        """Whether Tab has the rest of this word, or a next word that the line needs."""
        return bool(self.ghost or (self.offers and self.completion.prompt))

    def put(self, line: str) -> None:
        self._change(Editor.holding(clean(line)))
        self.catch_up()

    def suggest(self, line: str) -> None:
        """Enter runs it, and typing replaces it. A space or an editing key makes it the GM's own."""
        self.put(line)
        self.suggested, self.offers = True, ()

    def drop_suggestion(self) -> None:
        if self.suggested:
            self.put("")

    def insert(self, text: str) -> None:
        if text != " ":
            self.drop_suggestion()
        # One character too many is kept, so that the table refuses the line instead of running a part of it.
        room = MAX_LINE + 1 - len(self.text)
        self._change(self.editor.insert(clean(text)[: max(room, 0)]))

    def edit(self, key: str) -> None:
        if key == "right" and self.rest_of_line:
            self.put(self.likely)
        elif key == "right" and self.ghost:
            self.complete()
        elif key in EDITS:
            self._change(EDITS[key](self.editor))
        elif key == "space" or len(key) == 1:
            self.insert(" " if key == "space" else key)

    def place_cursor(self, at: int) -> None:
        self._change(self.editor.move(min(at, len(self.text))))

    def clear(self) -> None:
        """Up brings the line back."""
        if self.text.strip() and not self.question:
            self.recall.add(self.text, lasting=False)
        self.question = None
        self.put("")

    def complete(self) -> None:
        if self.fix:
            self.put(self.fix)
        elif self.offer:
            self.put(accept(self.text, self.offer))
        elif not self.question:
            self.editor = Editor.holding(self.text)
            self.offers = self._completed(self.text).offers
            if len(self.offers) == 1:
                self.put(accept(self.text, self.offers[0]))

    def pick(self, place: int) -> None:
        self.picked = place % len(self.offers)

    def earlier(self) -> None:
        self.drop_suggestion()
        if self.picked is not None:
            self.pick(self.picked - 1)
        elif not self.question:
            lines = self._recalled or [self.text, *self.recall.starting_with(self.text)]
            self._show_recalled(lines, min(self._back + 1, len(lines) - 1))

    def later(self) -> None:
        if self._back:
            self._show_recalled(self._recalled, self._back - 1)
        elif self.offers:
            self.pick((self.picked or 0) + 1)

    def refused(self, line: str, reply: Reply) -> None:
        """Keep the line, with the cursor after the word at fault."""
        self.put(line)
        self.offers, self.fault, self.fix = (), reply.span, reply.offer
        if reply.span and line[slice(*reply.span)]:
            self.editor = self.editor.move(min(reply.span[1], len(self.text)))
        # After “wound Orc ”, a digit is the damage.
        if not (line.endswith((" ", "=")) and self._table.paraphrase(f"{line}1", self.selected)):
            self.meant = {str(number): self._meant(offer) for number, offer in enumerate(reply.offers, 1)}

    def _meant(self, line: str) -> Meant:
        said = self._table.paraphrase(line, self.selected)
        return Meant(line, said.seen_by if said else "")

    def _completed(self, text: str) -> Completion:
        return self._table.complete(text, self.selected, self.recall.latest_first)

    def _show_recalled(self, lines: list[str], back: int) -> None:
        self.put(lines[back])
        if back:
            self.offers, self._recalled, self._back = (), lines, back

    def _change(self, editor: Editor) -> None:
        self.editor, self.behind, self.suggested = editor, True, False
        self.picked = self.fault = self.fix = None
        self.meant = {}
        self._recalled, self._back = [], 0

    def catch_up(self) -> None:
        """Completing takes longer than showing a letter, so it is done once the letter is on the screen."""
        if not self.behind:
            return
        editor, text, self.behind = self.editor, self.text, False
        self.completion = self._completed(text) if text.strip() and not self.question else Completion()
        offers = self.completion.offers if editor.at_end else ()
        finished = len(offers) == 1 and text[offers[0].start :] == offers[0].text
        self.offers = () if finished else offers
