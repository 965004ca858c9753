"""A mark of secrecy in each place where a file's layout may put it."""

import pytest

from fudge_rules.core.characters import Roster
from fudgetui.library.campaign import own_folder
from tests.table.test_leaks import everything

TOML = 'name = "Cy"\nskills = ["Riding Good"]\n'
YAML = "---\nname: Cy\nskills:\n  Riding: Good\n"
TEXT = "Name: Cy\nSkills: Riding Good\n"
LONG = "Name,Skill,Level,{}\nCy,Riding,Good,\nCy,Vampire,Great,{}\n"
SHEETS = [
    ("toml", TOML + 'weapons = [\n  {name = "Vampire", bonus = 2}, # secret\n]'),
    ("toml", TOML + "[traits]\nVampire = 2 # secret"),
    ("toml", TOML + '# GM only\nfaults = ["Vampire"]'),
    ("toml", TOML + 'faults = [ # hidden\n  "Vampire",\n]'),
    ("toml", TOML + '[[weapons]] # secret\nname = "Vampire"\nbonus = 1'),
    ("toml", TOML + '[gm_only]\nfaults = ["Vampire"]'),
    ("toml", TOML + '[traits]\nVampire = {level = "Good", secret = true}'),
    ("toml", TOML + '[traits.hidden]\nVampire = "Good"'),
    ("toml", 'name = "Cy"\nskills = [\n  "Riding Good",\n  "Vampire Good", # secret\n]'),
    ("md", YAML + "  Vampire: Great # secret\n---"),
    ("md", YAML + "secret:\n  faults: [Vampire]\n---"),
    ("md", YAML + "secret_faults: [Vampire]\n---"),
    ("md", YAML + "# GM only\nfaults:\n- Vampire\n---"),
    ("md", YAML + "faults: # not for players\n- Vampire\n---"),
    ("md", YAML + "faults:\n  - name: Vampire\n    secret: true\n---"),
    ("md", TEXT + "\n> GM only\n> Faults: Vampire"),
    ("md", TEXT + "\n**GM only**\n\nGifts: Rich\nFaults: Vampire"),
    ("md", TEXT + "\n---\nDo not show the players\nFaults:\n- Vampire"),
    ("md", TEXT + "Faults:\n- Vampire\n  - secret, nobody knows"),
    ("txt", TEXT + "Secrets:\nFaults: Vampire"),
    ("txt", TEXT + "=== GM ONLY ===\nFaults: Vampire"),
    ("txt", TEXT + "Faults: Vain, Vampire # secret"),
    ("txt", TEXT + "Faults: Vain, Vampire*\n\n* secret"),
    ("html", "<h1>Cy</h1><p>Skills: Riding Good<details><summary>GM only</summary><p>Faults: Vampire"),
    ("html", '<h1>Cy</h1><p>Skills: Riding Good</p><p style="display:none">Faults: Vampire</p>'),
    ("csv", "Name,Cy\nSword,Good\nRiding,Fair\nGM only,\nVampire,Great\nFaults,Vampire"),
    ("txt", TEXT + "Traits (GM only):\nFaults: Vampire"),
    ("txt", TEXT + "Hidden traits\nFaults: Vampire"),
    ("txt", TEXT + "Secret abilities:\nPowers: Vampire"),
    ("txt", TEXT + "Secret traits:\nPoison Great\nFaults: Vampire"),
    ("txt", TEXT + "Equipment (GM only):\nWeapons: Vampire Blade +2"),
    ("txt", TEXT + "Equipment (GM only):\nrope\nWeapons: Vampire Blade +2"),
    ("txt", TEXT + "Gifts and Faults (secret):\nGifts: Rich\nFaults: Vampire"),
    ("md", TEXT + "\n## Traits (secret)\n## Faults\n- Vampire"),
    ("txt", TEXT + "GM information\nFaults: Vampire"),
    ("txt", TEXT + "Faults: Vampire (kept from Sam)"),
    *(
        ("csv", f"Name,Cy\nRiding,Good\n{mark},\nFaults,Vampire")
        for mark in ("SECRET", "Secrets:", "(secret)", "--- SECRET ---", "Secret traits", "GM", "GM notes")
    ),
    ("txt", TEXT + "Night form (secret):\nScale: 1\nSkills: Vampire Good"),
    ("csv", "Name,Cy\nRiding,Good\nSECRET,-\nFaults,Vampire"),
    ("csv", "Section,Trait,Cy\nOpen,Riding,Good\nSecret,Faults,Vain\n,Vampire,Good"),
    ("csv", "Name,Section,Skill,Level\nCy,Open,Riding,Good\nCy,Secret,Poison,Good\nCy,,Vampire,Good"),
    ("csv", "Name,Riding\nCy,Good\n\nSecret\nName,Riding\nVampire,Fair"),
    ("md", "# Cy\n## Skills\n- Riding Good\n### (secret)\n- Vampire Good"),
    ("txt", TEXT + "--- [GM] ---\nVampire Good"),
    ("txt", TEXT + "--- Private ---\nVampire Good"),
    ("html", "<h1>Cy</h1><p>Skills: Riding Good<fieldset><legend>GM only</legend><p>Faults: Vampire"),
    ("csv", "Name,Cy\nSkill,Level,Secret\nRiding,Good,\nVampire,Good,x"),
    ("txt", TEXT + "Faults: Vain, Vampire*\n* Cy doesn't know this yet"),
    ("txt", TEXT + "Faults: Vain, Vampire*\n* secret: he got it in the tomb"),
    ("txt", TEXT + "Faults: Vain, Vampire†\n\n† not known to the other players"),
    ("md", "# Cy\nSkills: Riding Good\n\n## GM only\n### Vampire\nSkills: Bite Great"),
    ("md", "# Cy\nSkills: Riding Good\n\n## Secret Identity\nName: Vampire\nSkills: Bite Great"),
    ("txt", TEXT + "GM notes:\nName: Vampire\nSkills: Bite Great"),
    ("md", "# Cy\nSkills: Riding Good\n\n## Secret Abilities\nSkills: Bite Great\nPowers: Vampire"),
    ("md", "# Cy\nSkills: Riding Good\n\n## Cy's secrets\nSkills: Vampire Great"),
    ("md", TEXT + "\n> **GM only:** he was bitten.\n> **Faults:** Vampire"),
    ("md", TEXT + "\n> Secret: he was bitten.\n> Faults: Vampire"),
    ("csv", "Name,Riding,SECRET,Faults\nCy,Good,,Vampire"),
    ("csv", "Name,Skill,Level\nCy,Riding,Good\nSECRET,,\nCy,Vampire,Great"),
    ("csv", "Name,Skill,Level\nCy,Riding,Good\nSECRET,SECRET,SECRET\nCy,Vampire,Great"),
    ("csv", "Name,Riding,Faults\nCy,Good,Vampire\nSecret?,no,yes"),
    ("md", "| Name | Cy |\n|---|---|\n| Riding | Good |\n| **Secret** | |\n| Faults | Vampire |"),
    ("csv", "Name,Riding,Fault,Fault is secret\nCy,Good,Vampire,yes"),
    ("csv", "Name,Riding,Fault,Fault known?\nCy,Good,Vampire,no"),
    ("md", TEXT + "Faults:\n- Vampire <!-- GM only: from the bite -->"),
    ("md", TEXT + "Faults:\n- Vampire %%not revealed until act 2%%"),
    ("txt", TEXT + "Faults:\n- Cursed (secret)\n  - turns into a Vampire"),
    ("txt", TEXT + "Faults:\n- Secret: Cursed\n  - Vampire"),
    ("txt", TEXT + "Faults:\n- Cursed (secret)\nturns into a Vampire"),
    ("txt", TEXT + "Powers:\n- Dark Pact (secret)\n  - Vampire: Good"),
    ("txt", TEXT + "Faults: Cursed (secret) - hates silver, Vampire at night"),
    ("txt", TEXT + "Faults: Cursed (secret), turns into a Vampire"),
    ("txt", TEXT + "Notes: ||She has a past.\nShe is a Vampire.||"),
    ("txt", TEXT + "Faults: Vain, ||Vampire, Cursed||"),
    ("txt", TEXT + "Notes: Likes ale. Secret: she\nis a Vampire."),
    ("txt", TEXT + "Notes: She is a Vampire.\nKeep this secret."),
    ("txt", TEXT + "Gifts: Lucky, Vampire\nSecret: Vampire"),
    ("txt", TEXT + "Faults: Vampire (secret)\nNotes: became a Vampire in May"),
    ("txt", TEXT + "Gear: Vampire (secret)\nWeapons: Vampire +3\nWield: Vampire"),
    (
        "html",
        "<h1>Cy</h1><p>Skills: Riding Good<h2>Faults</h2><ul><li>Cursed (secret)<ul><li>Vampire</ul></ul>",
    ),
    ("csv", "Name,Skill,Level,Notes\nCy,Riding,Good,\nCy,Poison (secret),Good,from a Vampire"),
    ("txt", TEXT + "Faults: Vampire, Cursed (both secret)"),
    ("txt", TEXT + "Faults: (secret) Vain, Vampire"),
    ("txt", TEXT + "Faults: Vampire, Cursed -- GM only"),
    ("md", TEXT + "Faults: Vampire, Cursed <!-- secret -->"),
    ("txt", TEXT + "[spoiler]\nFaults: Vampire\n[/spoiler]"),
    ("md", TEXT + "::: gm\nFaults: Vampire\n:::"),
    ("txt", TEXT + "BEGIN SECRET\nFaults: Vampire\nEND SECRET"),
    ("txt", TEXT + "The rest of this sheet is secret.\nFaults: Vampire"),
    ("md", TEXT + "> [!danger]- Spoiler\n> Faults: Vampire"),
    ("txt", TEXT + "Notes: She is a Vampire but the party has not found out."),
    ("txt", TEXT + "Faults: Vampire*\n\n*The player does not know about this."),
    ("txt", TEXT + "Faults: Vampire (S)\n\n(S) = secret"),
    ("toml", TOML + 'faults = ["Vampire"]\nsecret = ["Vampire"]'),
    ("csv", LONG.format("Notes", "secret: learned from assassins")),
    ("csv", LONG.format("Category", "Secret skill")),
    ("txt", TEXT + "Faults: Vain, Vampire[1]\n[1] GM only"),
    ("txt", TEXT + "Faults: Vain, Vampire*\n* The player does not know about this."),
    ("txt", TEXT + "Faults: Vain, Vampire\nNotes: Don't tell the player about Vampire."),
    ("txt", TEXT + "Faults: Vain, Vampire\nNotes: Her faults are secret."),
    ("txt", TEXT + "Faults: Vain, Vampire\nThe last two faults are secret."),
    ("txt", TEXT + "Faults unknown to the player: Vampire"),
    ("md", TEXT + "## Faults the player does not know about\n- Vampire"),
    ("txt", TEXT + "Faults: Vampire, Cursed -- both GM only"),
    ("txt", TEXT + "Notes: Her father is a Vampire, but she must never learn this."),
    ("txt", TEXT + "Faults: Vampire\nSecret faults: Vampire"),
    ("toml", TOML + 'faults = ["Vampire"]\nsecret_faults = ["Vampire"]'),
    ("csv", 'Name,Riding,Faults,Secret Faults\nCy,Good,"Vain, Vampire",Vampire'),
    ("txt", TEXT + "Faults: Vampire\nVampire is secret"),
    ("txt", TEXT + "Faults: Vampire\nKeep Vampire secret"),
    ("txt", TEXT + "Faults: Vampire\nHidden from players: Vampire"),
    ("txt", TEXT + "Faults: Vampire\nVampire (secret): -1 to all rolls at night"),
    ("csv", "Name,Riding,GM only,Faults\nCy,Good,,Vampire"),
    ("csv", "Name,Riding\nCy,Good\nGM only,\nVampire,Good"),
    ("md", TEXT + "## What Cy doesn't know\nFaults: Vampire"),
    ("md", TEXT + "## Secrets\n## Faults\n- Vampire"),
    ("md", TEXT + "<!-- GM only below -->\n## Faults\n- Vampire"),
    ("md", TEXT + "```secret\nFaults: Vampire\n```"),
    ("md", TEXT + "## Faults\n### Known\n- Vain\n### Unknown\n- Vampire"),
    ("md", TEXT + "Faults:\n- Vampire <!-- do not tell Cy -->"),
    ("md", TEXT + "Faults:\n- Vampire\n  Hidden from the player until act 2"),
    ("md", TEXT + "Faults: Vampire\nNote: the player does not know about Vampire"),
    (
        "md",
        TEXT + "\n| Skill | Level | Known |\n|---|---|---|\n| Vampire | Good | no |\n| Hunt | Good | yes |",
    ),
    ("txt", TEXT + "Faults: Vampire secret, Vain"),
    ("txt", TEXT + "Secret weapon: Vampire +2"),
    ("toml", TOML + 'faults = [{name = "Vampire", visible = false}]'),
    ("toml", TOML + '# --- GM only ---\n\nfaults = ["Vain"]\n\ngifts = ["Vampire"]'),
    ("csv", "Trait,Cy,Secret\nRiding,Good,\nVampire,Good,yes"),
    ("csv", "Skill,Level,Secret\nRiding,Good,\nVampire,Good,x"),
    ("csv", LONG.format("Secret", "yes")),
    ("csv", LONG.format("Notes", "secret")),
    ("csv", LONG.format("Visible", "no")),
]


@pytest.fixture(autouse=True)
def table(gm):
    gm("pc Ann", "pc Bo")


@pytest.mark.parametrize(("ending", "text"), SHEETS, ids=[text[-45:] for _, text in SHEETS])
def test_what_it_marks_is_imported_in_secret(gm, tmp_path, ending, text):
    (sheet := tmp_path / f"cy.{ending}").write_text(text)
    reply = gm(f"import {sheet}")
    assert "Vampire" in repr(gm.game[Roster]) + reply.text
    assert "Riding" in everything(gm) and "Vampire" not in everything(gm)


@pytest.mark.parametrize(
    "body", ["Skills: Sword Great, Dodge Good, Riding Fair", "```fudge\nnpc Morcant: Sword Great\n```"]
)
@pytest.mark.parametrize(
    "layout",
    [
        "## Morcant\nA lich.\n\nGM only\n\n{}",
        "## Morcant\n**Status:** secret\n\n{}",
        "## Morcant\nA lich. The players must not know about him.\n\n{}",
        "## Morcant\n{}\n\nTags: #npc #secret",
        "## Morcant\nKeep hidden until act 3\n\n{}",
        "## Morcant #secret\n{}",
        "## Secret villain: Morcant\n{}",
        "# Not yet revealed\n## Morcant\n{}",
        "---\nspoiler: true\n---\n## Morcant\n{}",
    ],
)
def test_a_mark_anywhere_in_its_own_section_hides_a_creature(gm, layout, body):
    (folder := own_folder()).mkdir(parents=True)
    (folder / "foes.md").write_text(layout.format(body))
    gm("npc Morcant")
    assert gm.game[Roster].by_name["morcant"].traits and "Morcant" not in everything(gm)


@pytest.mark.parametrize(
    "remark", ["Secret: it fears fire", "Its lair is hidden under leaves.", "GM notes:\nIt flees."]
)
def test_a_secret_about_a_creature_does_not_hide_it(gm, remark):
    (folder := own_folder()).mkdir(parents=True)
    (folder / "foes.md").write_text(f"## Troll\nSkills: Club Great, Dodge Good, Climbing Fair\n\n{remark}")
    gm("npc Troll")
    assert "Troll" in gm.players_see()


@pytest.mark.parametrize("mark", ["GM only", "(secret)", "**GM only**", "#secret", "> Not yet revealed"])
@pytest.mark.parametrize("layout", ["## Morcant\n{}\n\n{}", "# Foes\n{}\n## Morcant\n{}"])
def test_a_mark_on_a_line_of_its_own_hides_a_stat_block(gm, layout, mark):
    (folder := own_folder()).mkdir(parents=True)
    (folder / "foes.md").write_text(layout.format(mark, "Skills: Sword Great, Dodge Good, Riding Fair"))
    gm("npc Morcant")
    assert gm.game[Roster].by_name["morcant"].traits and "Morcant" not in everything(gm)


def test_the_entry_after_a_secret_and_its_details_is_open(gm, tmp_path):
    (tmp_path / "cy.txt").write_text(TEXT + "Faults:\n- Cursed (secret)\n  - by a witch\n- Vain")
    gm(f"import {tmp_path / 'cy.txt'}")
    assert "Vain" in everything(gm)


@pytest.mark.parametrize(
    "layout",
    [
        "{}\n#hidden",
        "{}Status: not yet revealed",
        "{}Hidden from players: yes",
        "{}Do not reveal.",
        TEXT + "\n**GM only**\n{}",
    ],
)
def test_a_mark_that_opens_or_closes_a_sheet_hides_the_character(gm, tmp_path, layout):
    (tmp_path / "npcs.md").write_text(layout.format("# Morcant\nType: NPC\nSkills: Sword Good\n"))
    gm(f"import {tmp_path / 'npcs.md'} shown")
    assert gm.game[Roster].by_name["morcant"].hidden


def test_an_update_does_not_open_a_secret_note(gm, tmp_path):
    (tmp_path / "ann.txt").write_text("Name: Ann\nSkills: Sword Great\nNotes: is the lost heir")
    gm("secret note on Ann: is the lost heir", f"import {tmp_path / 'ann.txt'} update")
    assert "heir" not in everything(gm)


@pytest.mark.parametrize("legend", ["Italics are GM only.", "Items in brackets are secret."])
def test_a_legend_that_cannot_be_followed_makes_the_whole_sheet_secret(gm, tmp_path, legend):
    (tmp_path / "cy.md").write_text(f"{TEXT}Faults: *Vampire*\n\n{legend}")
    assert "all of Cy’s sheet is secret" in gm(f"import {tmp_path / 'cy.md'}").text
    assert "Cy" in everything(gm) and "Vampire" not in everything(gm)


@pytest.mark.parametrize(
    "layout",
    [
        "{}\nThe above is GM only.",
        "||\n{}\n||",
        "The next part is secret.\n{}",
        "Secret: he is watching.\n{}",
        "Keep the assassin secret.\n{}",
        "{}\n*Secret*",
    ],
)
def test_a_mark_beside_a_fence_makes_its_lines_secret(gm, tmp_path, layout):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes" / "a.md").write_text("## Ford\n" + layout.format("```fudge\nnpc Morcant\n```"))
    gm(f"library {tmp_path / 'notes'}", "scene Ford")
    assert gm.game[Roster].by_name["morcant"].hidden


@pytest.mark.parametrize(("mark", "hidden"), [("", False), (" (secret)", True)])
def test_a_stat_block_in_a_note_of_scenes_is_read_with_its_mark(gm, tmp_path, mark, hidden):
    scene = "## Ford\n```fudge\nnote reeds\n```\n"
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes" / "a.md").write_text(
        f"{scene}## Bandit{mark}\nSkills: Sword Good, Riding Fair, Bow Fair"
    )
    gm(f"library {tmp_path / 'notes'}", "npc Bandit")
    bandit = gm.game[Roster].by_name["bandit"]
    assert len(bandit.traits) == 3 and bandit.hidden == hidden


@pytest.mark.parametrize(
    "text",
    [
        ",,GM only\nName,Riding,Faults\nCy,Good,Vampire",
        ",Public,Secret,\nName,Riding,Gifts,Faults\nCy,Good,Rich,Vampire",
        "Name,Riding,Faults\n,,secret\nCy,Good,Vampire",
    ],
)
def test_a_mark_by_a_heading_keeps_its_column_after_a_reveal(gm, tmp_path, text):
    (sheet := tmp_path / "cy.csv").write_text(text)
    gm(f"import {sheet}", "reveal Cy")
    assert gm.game[Roster].by_name["cy"].has("Vampire")
    assert "Cy" in everything(gm) and "Vampire" not in everything(gm)


@pytest.mark.parametrize("line", ["npc Morcant", "npc Morcant: Claws Great"])
def test_a_creature_that_was_kept_while_hidden_comes_in_hidden(gm, line):
    gm("secret npc Morcant: Sword Great", "keep Morcant", "undo", line)
    assert "Morcant" not in everything(gm)


def test_a_library_table_under_a_mark_is_read_and_hidden(gm):
    own_folder().mkdir(parents=True, exist_ok=True)
    (own_folder() / "cast.csv").write_text("SECRET\nName,Type,Claws\nMorcant,npc,Good")
    gm("npc Morcant")
    assert gm.game[Roster].by_name["morcant"].trait("Claws")
    assert "Morcant" not in everything(gm)


@pytest.mark.parametrize(
    ("ending", "dog", "mark"),
    [
        ("md", "## {}\nSkills: Bite Good\n", "## Secret\n"),
        ("toml", '[[characters]]\nname = "{}"\nskills = ["Bite Good"]\n', "\n# GM only\n\n"),
    ],
)
def test_a_mark_between_characters_hides_all_who_follow(gm, tmp_path, ending, dog, mark):
    text = dog.format("Rex") + mark + dog.format("Vex") + dog.format("Morcant")
    (sheet := tmp_path / f"cast.{ending}").write_text(text)
    gm(f"import {sheet} as=npc shown")
    assert {who.name for who in gm.game[Roster].characters if who.hidden} == {"Vex", "Morcant"}
    assert gm.game[Roster].by_name["rex"].as_known.trait("Bite")
