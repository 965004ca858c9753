"""A campaign that the app has open: one of the GM's own, or the demo."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from textual.message import Message

from fudge_rules.engine.progress import Progress
from fudgetui.store.campaigns.catalog import remember_opened
from fudgetui.store.places import config_file, state_folder
from fudgetui.table.table import Table
from fudgetui.ui.recall import Recall

if TYPE_CHECKING:
    from fudgetui.ui.hosting import Hosting

# After this long without an entry, the GM is reminded where things stand.
BREAK = timedelta(hours=4)


class OpenCampaign(Message):
    """Asks the app to change to a campaign. With no folder, to the demo."""

    def __init__(self, folder: Path | None) -> None:
        super().__init__()
        self.folder = folder

    @classmethod
    def of(cls, choice: Path | str) -> "OpenCampaign":
        """From the campaigns dialog, which gives a folder or "demo"."""
        return cls(choice if isinstance(choice, Path) else None)


class OfferRepair(Message):
    """Asks the app to offer a repair of the open campaign."""


@dataclass(eq=False, repr=False)
class Campaign:
    table: Table
    recall: Recall = field(default_factory=Recall)
    # Lines to try, each with its reason.
    suggestions: tuple[tuple[str, str], ...] = ()
    # What the repair that came just before this opening did.
    repaired: Sequence[str] = ()
    # Whether this opening created it.
    new: bool = False
    # The players' page, once the GM has asked for it.
    hosting: "Hosting | None" = None
    _leftovers: ExitStack = field(default_factory=ExitStack)

    @classmethod
    def open(cls, folder: Path, *, create: bool = True, progress: Progress | None = None) -> "Campaign":
        new = not folder.exists()
        table = Table.open(folder, create=create, in_app=True, config_file=config_file(), progress=progress)
        remember_opened(folder)
        # By the campaign's id, which outlasts a change of name. The id comes from a file, so it is no path.
        name = table.log.campaign_id.encode().hex()[:64]
        return cls(table, Recall(state_folder() / "history" / name), new=new)

    @classmethod
    def repair(cls, folder: Path, progress: Progress | None = None) -> "Campaign":
        # Imported here because it is rarely needed, and would slow every start.
        from fudgetui.store.repair.check import repair
        from fudgetui.table.referee import TableReferee

        report = repair(folder, TableReferee(), progress).outcome
        return replace(cls.open(folder, create=False, progress=progress), repaired=report)

    @classmethod
    def read(cls, folder: Path, progress: Progress | None = None) -> "Campaign":
        return cls(Table.open(folder, write=False, in_app=True, config_file=config_file(), progress=progress))

    @classmethod
    def demo(cls) -> "Campaign":
        """In a folder that goes when it is closed."""
        from tempfile import TemporaryDirectory

        from fudgetui.table.demo import SUGGESTIONS, stage_demo

        with ExitStack() as stack:
            scratch = stack.enter_context(TemporaryDirectory(prefix="fudgetui-", ignore_cleanup_errors=True))
            stage_demo(folder := Path(scratch) / "Demo")
            table = Table.open(folder, scratch=True, in_app=True, config_file=config_file())
            return cls(table, Recall(), SUGGESTIONS, _leftovers=stack.pop_all())

    @property
    def after_a_break(self) -> bool:
        log = self.table.log
        try:
            written = datetime.fromisoformat(log[len(log)].written)
        except (IndexError, ValueError):
            return False
        return datetime.now(UTC) - written.astimezone() > BREAK

    def close(self) -> None:
        with self._leftovers:
            if self.hosting:
                self.hosting.stop()
            self.table.close()
