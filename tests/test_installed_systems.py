"""Systems are found by their entry points, in packages laid out as pip installs them."""

import os
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

from fudgetui.store.errors import MissingSystem
from fudgetui.store.layout import MANIFEST, Manifest
from fudgetui.table import rulebook
from fudgetui.table.rulebook import GROUP, RULEBOOK, SHIPPED, installed_rulebook
from fudgetui.table.table import Table
from fudgetui.ui.app import FudgeApp
from fudgetui.ui.opening import Campaign
from tests.playing import Sitting
from tests.ui.piloting import piloted, seated

ROOT = Path(__file__).parents[1]
SAMPLE = ROOT / "examples" / "omens"
OURS = ["core", *SHIPPED]
PREAMBLE = """
from fudge_rules.core.levels import GOOD, LEVEL
from fudge_rules.engine.manifest import Rules, System
rules = Rules("runes")
"""


def project(folder):
    return tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))["project"]


class Site:
    def __init__(self, folder):
        self.folder = folder

    def register(self, package, points):
        info = self.folder / f"{package.replace('-', '_')}-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text("\n".join([f"[{GROUP}]", *points]))

    def install_sample(self):
        shutil.copy(SAMPLE / "fudgetui_omens.py", self.folder)
        points = project(SAMPLE)["entry-points"][GROUP]
        self.register(project(SAMPLE)["name"], [f"{name} = {value}" for name, value in points.items()])

    def install_runes(self, source, name="runes"):
        ending = "" if "RUNES" in source else f"\nRUNES = System({name!r}, 'runes', [rules])"
        (self.folder / "fudge_runes.py").write_text(PREAMBLE + source + ending)
        self.register("fudge-runes", ["runes = fudge_runes:RUNES"])

    def fudgetui(self, *arguments, typing="", installed=True):
        paths = [str(ROOT), str(ROOT / "rules"), *[str(self.folder)] * installed]
        return subprocess.run(
            [sys.executable, "-m", "fudgetui", *map(str, arguments)],
            input=typing,
            capture_output=True,
            encoding="utf-8",
            env={**os.environ, "PYTHONPATH": os.pathsep.join(paths)},
        )


@pytest.fixture
def site(tmp_path, monkeypatch):
    (folder := tmp_path / "site").mkdir()
    monkeypatch.syspath_prepend(folder)
    yield Site(folder)
    sys.modules.pop("fudge_runes", None)


def names(book):
    return [system.name for system in book.systems]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_our_five_are_registered_and_come_in_their_order():
    declared = project(ROOT)["entry-points"][GROUP]
    loaded = [EntryPoint(name, declared[name], GROUP).load() for name in SHIPPED]
    assert declared.keys() == set(SHIPPED) and loaded == list(RULEBOOK.systems[1:6])
    assert names(RULEBOOK)[:6] == ["core", "shamans", "skill-magic", "four-by-five", "shape-shifting", "psi"]


def test_an_install_from_before_they_were_registered_still_has_them(monkeypatch):
    monkeypatch.setattr(rulebook, "entry_points", lambda group: [])
    book = installed_rulebook()
    assert book.systems == RULEBOOK.systems[:6] and not book.left_out


def test_an_installed_system_is_on_until_it_is_switched_off(site, tmp_path):
    site.install_sample()
    with Sitting(tmp_path / "campaign", book=installed_rulebook()) as gm:
        assert gm.facts("pc Seer: Augury Good", "augur Seer dice=0")["success"]
        gm("rule omens off")
        gm.reopen()
        assert "augur" not in gm.offers("aug") and gm.facts("rule omens")["value"] == "off"
        gm("rule omens on", "augur Seer")


@pytest.mark.parametrize(
    ("source", "why"),
    [
        ("import no_such_module", "failed to load (ModuleNotFoundError: No module named 'no_such_module')"),
        ("def (", "failed to load (SyntaxError"),
        ("raise SystemExit('no licence')", "failed to load (SystemExit: no licence)"),
        ("RUNES_MISSPELT = 1", "failed to load (AttributeError"),
        ("RUNES = rules", "fudge_runes:RUNES is not a System"),
        ("RUNES = System('runes', 'runes', rules)", "failed to load (TypeError"),
        ("rules.verb('cast', examples=[])(print)", "“cast” is taken by skill magic"),
        ("rules.verb('carve', aliases=['roll'], examples=[])(print)", "“roll” is taken by core Fudge"),
        ("rules.verb('undo', examples=[])(print)", "“undo” is taken by fudgetui itself"),
        ("rules.verb('secret', examples=[])(print)", "“secret” is taken by fudgetui itself"),
        ("rules.verb('augur', examples=[])(print)", "“augur” is taken by omens"),
        ("rules.house_rule('psi', LEVEL, GOOD, '')", "“psi” is taken by psi"),
        ("rules.event('rule-changed')(int)", "“rule-changed” is taken by core Fudge"),
        ("rules.slice('omens')(type('A', (), {}))", "“omens” is taken by omens"),
        ("for name in 'AB': rules.slice('runes')(type(name, (), {}))", "taken by another part of itself"),
        ("RUNES = System('psi', 'more psi', [rules])", "“psi” is taken by psi"),
    ],
)
def test_one_that_cannot_be_used_is_named_and_the_others_stay(site, source, why):
    site.install_sample()
    site.install_runes(source)
    book = installed_rulebook()
    (message,) = book.left_out
    assert "“runes” is left out" in message and why in message and "fudge-runes" in message
    assert names(book) == [*OURS, "omens"]


def test_a_package_with_unreadable_entry_points_does_not_stop_the_start(site):
    site.register("garbled", ["no equals sign"])
    book = installed_rulebook()
    assert names(book) == OURS and "entry points that cannot be read" in book.left_out[0]


def test_a_script_is_told_of_a_broken_system_and_runs_without_it(site, tmp_path):
    site.install_runes("1 / 0")
    done = site.fudgetui("run", tmp_path / "campaign", typing="pc Bob: Sword Good")
    assert done.returncode == 0 and "Bob" in done.stdout
    assert done.stderr.count("“runes” is left out") == 1 and "Traceback" not in done.stderr


@piloted
async def test_the_app_names_a_broken_system_and_opens_without_it(site, tmp_path):
    site.install_runes("raise ValueError('[/] is no rune')")
    table = Table.open(tmp_path / "campaign", create=True, in_app=True, book=installed_rulebook())
    async with seated(FudgeApp(Campaign(table))) as seat:
        assert "“runes” is left out" in seat.text() and "[/] is no rune" in seat.text()
        await seat.run("pc Bob: Sword Good")
        assert len(seat.journal) == 1


@pytest.mark.parametrize("dice", ["0", "-4"], ids=["its event", "its verb alone"])
def test_a_campaign_that_used_a_missing_one_says_which_to_install(site, tmp_path, dice):
    site.install_sample()
    with Sitting(tmp_path / "campaign", book=installed_rulebook()) as gm:
        # Enough later entries for a checkpoint, so that opening reads none of the system's.
        gm("pc Seer: Augury Good", f"augur Seer dice={dice}", *["roll Seer Augury"] * 25)
    before = contents(gm.folder)
    for write in (True, False):
        with pytest.raises(MissingSystem, match=r"“omens”.*Install the package fudgetui-omens"):
            Table.open(gm.folder, write=write)
    assert contents(gm.folder) == before
    Table.open(gm.folder, book=installed_rulebook()).close()


def test_no_subcommand_takes_a_missing_system_for_damage(site, tmp_path):
    site.install_sample()
    folder = tmp_path / "campaign"
    assert site.fudgetui("run", folder, typing="pc Seer: Augury Good\naugur Seer dice=0").returncode == 0
    before = contents(folder)
    for arguments in (["run"], ["export", "--format=md"], ["check"], ["check", "--repair"]):
        done = site.fudgetui(*arguments, folder, installed=False)
        assert done.returncode == 1 and "Install the package fudgetui-omens" in done.stderr, arguments
    assert contents(folder) == before


def test_the_entries_still_say_which_if_the_manifest_does_not(site, tmp_path):
    site.install_sample()
    with Sitting(tmp_path / "campaign", book=installed_rulebook()) as gm:
        gm("pc Seer: Augury Good", "augur Seer dice=-4")
    (gm.folder / MANIFEST).write_bytes(Manifest(gm.journal.manifest.campaign, 1).data)
    with pytest.raises(MissingSystem, match="fudgetui-omens"):
        Table.open(gm.folder)


def test_a_campaign_that_never_used_it_opens_without_it(site, tmp_path):
    site.install_sample()
    with Sitting(tmp_path / "campaign", book=installed_rulebook()) as gm:
        gm("pc Seer: Augury Good", "rule omen Great", "rule omens off", "roll Seer Augury")
    with Sitting(gm.folder) as later:
        assert "omen" not in later("roll Seer Augury", "rule").text.replace("moment", "")
