"""The palette: any command, found by its name or by what it does."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from rich.text import Text

from fudge_rules.engine.grammar import Verb
from fudge_rules.engine.records import record
from fudgetui.language.help import area_title, by_area
from fudgetui.language.writing import option_usage, usage
from fudgetui.table.table import Table
from fudgetui.ui.dialogs.frame import Hint
from fudgetui.ui.dialogs.help.pages import prose
from fudgetui.ui.dialogs.picker import Picker
from fudgetui.ui.dialogs.typeset import GAP, wrapped
from fudgetui.ui.ink import fit

USAGE_WIDTH = 42


@record
class Offering:
    """One form of a verb, or an alias."""

    section: str
    # The words that begin every line of this form.
    start: str
    usage: str
    summary: str
    options: str = ""
    example: str = ""
    aliases: str = ""
    more: str = ""


def _of_verb(area: str, verb: Verb) -> Offering:
    keywords = map(str, takewhile(lambda part: isinstance(part, str), verb.parts))
    options = (f"{option.word} {option.help}" for option in verb.options)
    return Offering(
        section=area_title(area),
        start=" ".join((verb.name, *keywords)),
        usage=usage(verb, options=False),
        summary=verb.summary,
        options="".join(f" [{option_usage(option)}]" for option in verb.options),
        example=next(iter(verb.examples), ""),
        aliases=" ".join(verb.aliases),
        more=" ".join((*verb.help[1:], *options, *verb.examples, area)),
    )


def _offerings(table: Table) -> Iterator[Offering]:
    for name, text in table.config.aliases.items():
        yield Offering("Your aliases", name, name, f"Stands for “{text}”")
    for area, verbs in by_area(table.language.verbs).items():
        yield from (_of_verb(area, verb) for forms in verbs.values() for verb in forms)


class PaletteScreen(Picker[str, Offering]):
    DEFAULT_CSS = "PaletteScreen #caption { height: 5; }"

    def __init__(self, table: Table) -> None:
        super().__init__("Commands", "A command’s name, or what you want to do")
        self._offerings = list(_offerings(table))

    def everything(self) -> Sequence[Offering]:
        return self._offerings

    def section(self, item: Offering) -> str:
        return item.section

    def texts(self, item: Offering) -> Sequence[str]:
        return item.start, item.aliases, item.summary, item.usage, item.more

    def row(self, item: Offering, width: int) -> Iterator[Text]:
        yield Text.assemble(
            fit(self._usage(item), min(width * 2 // 5, USAGE_WIDTH)), GAP, self._summary(item)
        )

    def caption(self, width: int) -> Iterator[Text]:
        if item := self.listing.selected:
            yield fit(Text.assemble(self._usage(item), self.ink(item.options, "muted")), width)
            yield from wrapped(self._summary(item), width)
            if item.example:
                yield from wrapped(self.ink(item.example, "note"), width, self.ink("e.g. ", "muted"))

    def hints(self) -> Iterator[Hint]:
        if item := self.listing.selected:
            yield "Enter", f"start “{item.start}”"
            yield "↑↓", "choose"

    def action_choose(self) -> None:
        if item := self.listing.selected:
            self.dismiss(f"{item.start} ")

    def _summary(self, item: Offering) -> Text:
        return prose(item.summary, "plain", self.ink)

    def _usage(self, item: Offering) -> Text:
        return Text.assemble(
            self.ink(item.start, "heading"), self.ink(item.usage[len(item.start) :], "muted")
        )
