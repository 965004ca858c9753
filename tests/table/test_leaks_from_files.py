"""Secrets that are marked in a library or in a file that is imported."""

from unittest.mock import patch

import pytest

from fudge_rules.core.characters import Roster
from fudgetui.library.campaign import own_folder
from fudgetui.recap.script import write_script
from fudgetui.recap.selection import Selection
from fudgetui.sheets.grid import Cell
from tests.playing import Sitting
from tests.table.test_leaks import everything

SOULROT = "spell Soulrot: Diminish Body power=Good duration=1h trait=Strength"
WITCH = "npc Witch: Diminish Body Superb, talent 4"
SKILLS = "- Sword: Great\n- Charm: Good\n- Riding: Fair\n"


@pytest.fixture(autouse=True)
def table(gm):
    gm("pc Ann", "pc Bo")


def shelve(heading, lines):
    own_folder().mkdir(parents=True, exist_ok=True)
    fence = lines.replace("; ", "\n")
    (own_folder() / "prep.md").write_text(f"## {heading}\n```fudge\n{fence}\n```\n")


def imported(gm, path, text, how="as=npc shown"):
    path.write_text(text)
    return gm(f'import "{path}" {how}')


@pytest.mark.parametrize(
    ("heading", "line"), [("Magic", f"secret {SOULROT}"), ("Magic (GM only)", SOULROT), ("Magic", SOULROT)]
)
def test_a_hidden_caster_does_not_show_a_spell_from_the_library(gm, heading, line):
    shelve(heading, line)
    gm(f"secret {WITCH}", "weave Witch Soulrot vs Ann dice=+2,-2")
    for _ in ("as played", "as decided again"):
        assert "Soulrot" not in everything(gm)
        gm("amend 1 pc Ann: Axe Good")


@pytest.mark.parametrize("order", ["schedule 1m:", "tactics Witch:", "plan Witch:"])
def test_a_later_line_may_name_a_spell_that_is_only_in_the_library(gm, order):
    shelve("Magic", SOULROT)
    gm(WITCH, "fight", f"{order} weave Witch Soulrot vs Ann")
    assert "Soulrot" not in everything(gm)
    assert "Witch weaves Soulrot" in gm("force advance 1m" if "schedule" in order else "round").text


@pytest.mark.parametrize(
    ("fence", "lines"),
    [
        ("secret npc Mimic: Bite Good", "schedule 1m: npc Mimic|advance 1m"),
        ("secret npc Mimic: Bite Good", "schedule 1m: npc Mimic x2|advance 1m"),
        ("npc Mimic: Bite Good, secret", "npc Mimic"),
        ("npc Mimic (hidden): Bite Good", "npc Mimic"),
        ("secretly npc Mimic: Bite Good", "npc Mimic"),
        ("secret: npc Mimic: Bite Good", "npc Mimic"),
        ("npc Mimic: Bite Good; hide Mimic", "npc Mimic"),
    ],
)
def test_a_creature_that_the_library_hides_comes_in_hidden(gm, fence, lines):
    shelve("Mimic", fence)
    assert "Bite Good" in gm(*lines.split("|")).text
    assert "Mimic" not in everything(gm)


@pytest.mark.parametrize(
    ("title", "lines", "secret"),
    [
        ("Werewolf at the mill", "person Miller; secret set Miller: fault Werewolf", "Werewolf"),
        ("Vampire's ball", "person Count; secret set Count: gift Vampire", "Vampire"),
        ("The assassin strikes", "schedule 1h: secret npc Assassin: Knife Great", "ssassin"),
        (
            "Ann is possessed",
            "secret spirit Imp: Power Superb+9, plane loose; secret possess Imp Ann",
            "possess",
        ),
        ("Ned the traitor", "npc Ned: ally; secret set Ned: side foes", "traitor"),
        ("Tom's treachery", "person Tom; secret note on Tom: treachery planned", "treachery"),
        ("Zandor's ritual", "note drums for Zandor; secret counter Zandor Rises of=4", "Zandor"),
        ("The curse", "secret effect Ann Cursed -1", "curse"),
        ("The ball", "person Duke; counter Vampire thirst of=3; secret set Duke: gift Vampire", "ampire"),
        ("The ball", "person Duke; thread His necromancy; secret set Duke: Necromancy Good", "ecromancy"),
    ],
)
def test_a_scene_is_about_everyone_to_whom_it_gives_a_secret(gm, title, lines, secret):
    shelve(title, f"{lines}; note it rains")
    gm(f"scene {title}")
    assert secret not in everything(gm) and "it rains" in gm.players_see()


@pytest.mark.parametrize(
    "text",
    [
        f"---\nstatus: hidden\n---\n# Zorn\n## Skills\n{SKILLS}",
        f"---\ntags: [npc, secret]\n---\n# Zorn\n## Skills\n{SKILLS}",
        f"Name: Hob\n{SKILLS}\nHidden NPCs\n\nName: Zorn\n{SKILLS}",
        "Name,Sword,Hidden\nHob,Good,\nZorn,Good,✓\n",
        "Name,Sword,Hidden?\nHob,Good,0\nZorn,Good,1\n",
        "Name,Sword,Axe\nHob,Good,Fair\nGM ONLY,,\nZorn,Good,Fair\n",
        f"# GM only\n## Sorn\n{SKILLS}## Zorn\n{SKILLS}",
        f"# Villains (secret)\n## Sorn\n{SKILLS}## Zorn\n{SKILLS}",
        f"# Hob\n{SKILLS}\n# Hidden NPCs\n## Zorn\n{SKILLS}",
        f"Name: Hob\n{SKILLS}\n=== GM ONLY BELOW ===\n\nName: Zorn\n{SKILLS}",
    ],
)
def test_a_mark_above_a_character_hides_them(gm, tmp_path, text):
    imported(gm, tmp_path / "foes.md", text)
    roster = gm.game[Roster]
    assert roster.by_name["zorn"].hidden and "Zorn" not in everything(gm)
    assert {who.name for who in roster.characters if who.hidden} <= {"Zorn", "Sorn"}


def test_a_heading_hides_only_those_under_it(gm, tmp_path):
    imported(gm, tmp_path / "foes.md", f"# GM only\n## Zorn\n{SKILLS}# Town\n## Hob\n{SKILLS}")
    assert [who.name for who in gm.game[Roster].characters if who.hidden] == ["Zorn"]


def test_a_worksheet_for_the_gm_hides_its_characters(gm, tmp_path):
    def rows(name):
        table = (("Name", "Sword"), (name, "Great"))
        return [[Cell(row, text) for text in cells] for row, cells in enumerate(table, 1)]

    (path := tmp_path / "foes.xlsx").write_bytes(b"PK\x03\x04")
    with patch(
        "fudgetui.sheets.reading.worksheets", lambda data: [("GM only", rows("Zorn")), ("Town", rows("Hob"))]
    ):
        gm(f'import "{path}" as=npc shown')
    assert [who.name for who in gm.game[Roster].characters if who.hidden] == ["Zorn"]


@pytest.mark.parametrize(
    "markup", ["[spoiler=GM only]{}[/spoiler]", "[spoiler]{}[/spoiler]", "<p hidden>{}</p>"]
)
def test_markup_for_the_gm_is_a_secret_note(gm, tmp_path, markup):
    text = f"Name: Cy\n{SKILLS}{markup.format('She is a cultist.')}\n"
    assert "cultist" in imported(gm, tmp_path / "cy.txt", text, "").text
    assert "Riding" in everything(gm) and "cultist" not in everything(gm)


def test_an_update_from_a_file_opens_no_secret(gm, tmp_path):
    gm("secret set Ann: fault Cultist, Poisons Great, scale +2")
    text = "Name: Ann\nSkills: Sword Great, Poisons Great\nFaults: Cultist\nScale: 2\n"
    imported(gm, tmp_path / "ann.txt", text, "update")
    known = gm.game[Roster].by_name["ann"].as_known
    assert known.sheet.names == ["Sword"] and not known.stats
    assert "Cultist" not in everything(gm) and "Poisons" not in everything(gm)


def test_a_second_import_of_someone_hidden_is_hidden_too(gm, tmp_path):
    gm("secret npc Zorn")
    imported(gm, tmp_path / "zorn.txt", f"Name: Zorn\n{SKILLS}", "add")
    assert "Zorn" not in everything(gm)


def test_a_creature_brings_its_secret_tactics(gm):
    shelve("Hag", "npc Hag: Claws Good; secret tactics Hag: once, note she cackles")
    assert "she cackles" in gm("npc Hag", "fight", "round").text
    assert "Hag" in gm.players_see() and "cackles" not in everything(gm)


def test_a_spell_may_be_woven_straight_after_its_folder_is_added(gm, tmp_path):
    (folder := tmp_path / "notes").mkdir()
    (folder / "magic.md").write_text(f"## Magic\n```fudge\n{SOULROT}\n```\n")
    gm(WITCH, f'library "{folder}"')
    assert "Witch weaves Soulrot" in gm("weave Witch Soulrot vs Ann").text


@pytest.mark.parametrize("section", ["Secrets:\n- Fault: Bloodlust", "Secrets:\n  Faults: Bloodlust"])
def test_all_that_stands_under_secrets_is_secret(gm, tmp_path, section):
    text = f"Name: Bram\nSkills: Sword Good, Riding Fair\n{section}\n"
    assert "Bloodlust" in imported(gm, tmp_path / "bram.txt", text, "").text
    assert "Riding" in everything(gm) and "Bloodlust" not in everything(gm)


def test_an_imported_trait_with_a_hidden_name_is_secret(gm, tmp_path):
    gm("secret npc Lord Morcant")
    imported(gm, tmp_path / "cy.txt", "Name: Cy\nSkills: Riding Good, Morcant Lore Fair\n", "")
    assert "Riding" in everything(gm) and "Morcant" not in everything(gm)


def test_a_script_rebuilds_a_library_creature_and_its_secrets_without_the_library(gm, tmp_path):
    (tmp_path / "prep").mkdir()
    (tmp_path / "prep" / "priest.md").write_text("# Priest\n**Skills:** Sword Good, Poison Great (secret)\n")
    gm(f'library "{tmp_path / "prep"}"', "npc Priest x2")
    script = "".join(write_script(Selection(gm.table.history, None, "gm")))
    with Sitting(tmp_path / "rebuilt") as again:
        again(*(line for line in script.splitlines() if line and not line.startswith("#")))
        assert again.game[Roster] == gm.game[Roster]
        assert again.game[Roster].by_name["priest 2"].trait("Poison")


def test_a_scene_may_hide_someone_whom_it_has_just_added(gm):
    shelve("Pool", "npc Nessa: Bite Good; note Nessa coils in the pool; hide Nessa; note water drips")
    gm("scene Pool")
    assert "water drips" in gm.players_see()
    assert "Nessa" not in everything(gm)
