import io
import json
import tomllib
from pathlib import Path

import pytest

from fudge_rules.core.characters import Roster
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS, items_held
from fudgetui.sheets.reading import read_sheets
from fudgetui.sheets.vocabulary import Vocabulary
from fudgetui.store.campaigns.catalog import locate
from fudgetui.table.rulebook import RULEBOOK
from fudgetui.table.table import Table

SAMPLES = sorted((Path(__file__).parent.parent / "sheets" / "samples").iterdir())
LADEN = [
    "pc Una: physical skill Lore, mental skill Go, social skill Wit, movement skill Hop, language skill Cant",
    "npc Thug: Club Fair, pawn, hurt 1",
    'npc Archer: Bow Good, ally, distance far, tactics "if hurt, flee; attack weakest"',
    "pc Odo: attribute Nerve Good, easy skill Riding, average skill Lore, hard skill Law, very hard skill Go",
    'pc "Zoë O’Hara": Willpower Great, Swordplay Superb+3, "Riding: Pony" Terrible-1, "Law, Village" Poor, '
    'gift Second Sight, fault "Owes 3, maybe 4", power Flight, note "Born at sea; age 31", totem Wolf, '
    "scale -2, weapon Sabre +3, weapon Knife +0, gun Flintlock +2, armor Leather +1, shield +1, "
    "item Rope x2, item Lantern, fudge points 3, ep 7, fatigue 1, wield Knife, scratch 2, hurt 1",
    "secret npc Ogre: Grit Good, role will Grit, very hurt 1, incapacitated 1, near death 1",
    "spirit Gale: Power Good, class elemental, kin Wolf, plane physical, power Gust, services 2",
    "pc Ivo: magic 2, resistance +1, talent 4, mana 3, magic skill Charm, psi skill Levitate",
    "pc Varg: Shape-shifting Good, fault Werewolf, form Wolf, strain 2",
    "pc Yuki: gift Kitsune, form human, aspects 1",
    "pc Pip: PSI Great, Hamster Focus Good, hamster focus points 1",
]
BITER = "pc Nib: PSI Great, Power Bite Good, power bite points 1"


def game_of(campaign):
    with Table.open(locate(campaign), write=False) as table:
        return table.game


def names(campaign):
    return [who.name for who in game_of(campaign)[Roster].characters]


def shown(shell, campaign, name):
    return json.loads(shell("run", campaign, "--json", typing=f'show "{name}"').stdout)


@pytest.fixture
def ann(shell):
    Path("ann.txt").write_text("Name: Ann\nSword: Great\n")
    return "ann.txt"


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_each_sample_arrives_whole_and_what_was_not_understood_is_listed(shell, sample):
    reading = read_sheets(sample, Vocabulary())
    output = shell("import", "Eve", sample).stdout
    assert names("Eve") == [sheet.name for sheet in reading.sheets]
    assert output.count("Not understood: ") <= len(reading.unread)
    for sheet in reading.sheets:
        assert sheet.name in output
        assert shown(shell, "Eve", sheet.name)["facts"]["traits"].keys() >= dict(sheet.traits).keys()


def test_what_was_not_understood_is_printed(shell):
    classic = next(path for path in SAMPLES if path.name == "classic.txt")
    assert "Not understood: Line 5" in shell("import", "Eve", classic).stdout


def test_several_files_are_one_undo_step(shell):
    shell("import", "Eve", *SAMPLES, "--as", "npc")
    assert game_of("Eve")[Roster].present("npc")
    shell.play("Eve", "undo")
    assert names("Eve") == []


def test_a_dry_run_shows_the_sheet_and_changes_nothing(shell, ann):
    assert "Sword Great" in shell("import", "Eve", ann, "--dry-run").stdout
    assert not locate("Eve").exists()
    shell.play("Eve", "pc Ann")
    before = game_of("Eve").state
    assert "needs --update or --add" in shell("import", "Eve", ann, "--dry-run").stdout
    assert game_of("Eve").state == before


@pytest.mark.parametrize("dry", [[], ["--dry-run"]])
@pytest.mark.parametrize("data", [b"", b"%PDF-1.4", b'name = "party"', b'{"name": '])
def test_a_refused_import_makes_no_campaign(shell, ann, data, dry):
    Path("bad").write_bytes(data)
    assert shell.refuses("import", "Eve", ann, "bad", *dry)
    assert not locate("Eve").exists()


def test_a_namesake_needs_a_flag_when_nobody_can_be_asked(shell, ann):
    shell.play("Eve", "pc Ann: Sword Poor")
    refusal = shell.refuses("import", "Eve", ann)
    assert "--update" in refusal and "--add" in refusal
    shell("import", "Eve", ann, "--update", "--add", status=2)
    shell("import", "Eve", ann, "--update")
    assert shown(shell, "Eve", "Ann")["facts"]["traits"] == {"Sword": 2}
    shell("import", "Eve", ann, "--add")
    assert names("Eve") == ["Ann", "Ann 2"]


class Keyboard(io.BytesIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(("answer", "status", "count"), [(b"what\nADD\n", 0, 2), (b"cancel\n", 1, 1)])
def test_a_namesake_is_asked_about_at_a_terminal(shell, ann, answer, status, count):
    shell.play("Eve", "pc Ann")
    shell("import", "Eve", ann, typing=Keyboard(answer), status=status)
    assert len(names("Eve")) == count


def test_a_sheet_is_found_by_its_name_as_the_language_reads_it(shell):
    shell.play("Eve", "pc Zoë Marsh", "npc Orc x2")
    for typed in (["zoe", "MARSH"], ["zo"], ['"Zoë Marsh"']):
        assert tomllib.loads(shell("sheet", "Eve", *typed).stdout)["name"] == "Zoë Marsh"
    assert "Orc 1 or Orc 2" in shell.refuses("sheet", "Eve", "orc")
    assert "Did you mean Zoë Marsh?" in shell.refuses("sheet", "Eve", "Zoe Mrash")
    assert "not anyone" in shell.refuses("sheet", "Eve", "")


def test_the_laden_sheets_hold_every_kind_of_item(gm):
    gm(*LADEN, BITER)
    held = {each.item.keyword for who in gm.game[Roster].characters for each in items_held(gm.game, who)}
    # These only set the side or the kind, which are written under keys of their own.
    shorthands = {"ally", "foe", "bystander", "kind"}
    assert {item.keyword for item in RULEBOOK.added(SHEET_ITEMS) if item.portable} - held == shorthands


@pytest.mark.parametrize(
    "line",
    [*LADEN, BITER],
    ids=lambda line: line.partition(":")[0],
)
def test_a_sheet_goes_out_and_in_without_loss(shell, line):
    shell.play("Eve", line)
    (name,) = names("Eve")
    shell("sheet", "Eve", name, "-o", "sheet.toml")
    assert "Not understood" not in shell("import", "Copy", "sheet.toml", "--shown").stdout
    assert shell("sheet", "Copy", name).stdout == Path("sheet.toml").read_text("utf-8")
    assert shown(shell, "Copy", name)["facts"] == shown(shell, "Eve", name)["facts"]


def test_a_players_sheet_is_written_without_its_secrets_unless_they_are_asked_for(shell):
    shell.play("Wolves", "pc Mira: Sword Good", "secret set Mira: fault Lycanthropy")
    written = shell("sheet", "Wolves", "Mira")
    assert "Sword" in written.stdout and "Lycanthropy" not in written.stdout and "--secrets" in written.stderr
    assert "Lycanthropy" in shell("sheet", "Wolves", "Mira", "--secrets").stdout
