"""Words on secrecy that are no mark. On a sheet they keep things back, and in a scene the app asks."""

import pytest

from fudge_rules.core.characters import Roster
from tests.table.test_leaks import everything

SHEET = "Name: Cy\nType: PC\nSkills: Riding Good\n"
FAULTS = SHEET + "Faults: Vain, Cursed\n"
FENCE = "```fudge\nnpc Morcant\n```"


@pytest.fixture(autouse=True)
def table(gm):
    gm("pc Ann", "pc Bo")


@pytest.fixture
def take_in(gm, tmp_path):
    def take(text, ending="md"):
        (sheet := tmp_path / f"sheet.{ending}").write_text(text)
        return gm(f"import {sheet} shown").text

    return take


@pytest.fixture
def shelve(gm, tmp_path):
    def put(text):
        (tmp_path / "notes").mkdir()
        (tmp_path / "notes" / "marsh.md").write_text(text.format(FENCE))
        gm(f"library {tmp_path / 'notes'}")

    return put


@pytest.mark.parametrize(
    "text",
    [
        FAULTS + "Do not reveal Cursed",
        FAULTS + "Her faults are secret",
        FAULTS + "Secrets:\n- Cursed: -1 at night",
        FAULTS + "GM notes: The player does not know about the curse.",
        FAULTS + "Reveal Cursed in session 3",
        FAULTS + "Cy hasn't been told about Cursed",
        SHEET + "Faults: Cursed (ref only)",
        SHEET + "Faults: Cursed [Keeper]",
        SHEET + "Faults: Cursed - not on handout",
        SHEET + "Unknown faults: Cursed",
        SHEET + "## Faults - GM only\n- Cursed",
        SHEET + "Faults: not for players\n- Cursed",
        SHEET + "\nSECRET - DO NOT SHOW\nShe has a past that nobody has asked about.\nFaults: Cursed",
        SHEET + "GM notes:\nWeakness: cold iron\nBackground: Cursed by the cult",
        SHEET + "GM: she is the daughter of the duke.\n\nShe was Cursed at the ford and will betray them.",
        SHEET + "Not yet discovered: Cursed Blade Good, Dowsing Fair",
        SHEET + "Not for the player:\nFaults: Cursed",
        SHEET + "## The truth\nFaults: Cursed",
        SHEET + "Skills: Cursed Blade Good\n## GM only\nCursed Blade Good",
        SHEET + "Secret Cursed Lore: Good",
        SHEET + "Faults: Vain, Cursed (hide)",
        SHEET + "Faults: Vain, Cursed [spoiler]",
        SHEET + "Faults: Vain, Cursed <!-- hide -->",
        SHEET + "Faults: Vain, Cursed (omit from handout)",
        SHEET + "[quote=GM only]Faults: Cursed[/quote]",
        SHEET + '<div data-visibility="gm">Faults: Cursed</div>',
        SHEET + "Notes: She is Cursed.\n\nNobody knows this.",
        SHEET + "Gear: rope, concealed Cursed knife",
        SHEET + "Notes: Her secret is that she is Cursed",
    ],
)
def test_what_a_remark_names_is_secret_and_the_rest_is_open(gm, take_in, text):
    take_in(text)
    assert "Cursed" in repr(gm.game.state)
    assert "Riding" in everything(gm) and "Cursed" not in everything(gm)


@pytest.mark.parametrize(
    "remark", ["\nGM only", "The second one is secret.", "Player knows: no", "Only Vain is public."]
)
def test_a_remark_that_names_nothing_keeps_back_the_whole_sheet(gm, take_in, remark):
    take_in(FAULTS + remark)
    gm.table.run("reveal Cy")
    assert "Cy" in everything(gm) and "Cursed" not in everything(gm)


@pytest.mark.parametrize(
    ("ending", "text"),
    [
        ("md", "# Morcant\nType: NPC\nSecret NPC\nSkills: Sword Good"),
        ("md", "# Morcant\nType: NPC\nNot met yet\nSkills: Sword Good"),
        ("md", "# Morcant\nType: NPC\nSkills: Sword Good\nMorcant is secret."),
        ("md", "These NPCs are not to be shown yet.\n\n# Morcant\nType: NPC\nSkills: Sword Good"),
        ("csv", "Name,Type,Sword,Hidden from players\nMorcant,npc,Good,yes"),
        ("csv", "Name,Type,Sword,Player knows\nMorcant,npc,Good,no"),
        ("csv", "Name,Type,Sword,Hide\nMorcant,npc,Good,yes"),
        ("md", "---\nhide: true\n---\n# Morcant\nType: NPC\nSkills: Sword Good"),
        ("md", "Name: Morcant [spoiler]\nSkills: Sword Good"),
        ("toml", 'name = "Morcant"\nkind = "npc"\nvisibility = "referee"'),
    ],
)
def test_a_remark_on_the_character_hides_them(gm, take_in, ending, text):
    take_in(text, ending)
    assert gm.game[Roster].by_name["morcant"].hidden


@pytest.mark.parametrize("line", ["GM: she is the murderer", "Dark secret: she is the murderer"])
def test_a_secret_under_an_unknown_label_is_kept_as_a_secret_note(gm, take_in, line):
    take_in(SHEET + line)
    assert "murderer" in gm("show Cy").text
    assert "Riding" in everything(gm) and "murderer" not in everything(gm)


@pytest.mark.parametrize(
    "line",
    [
        "GM limits: 30 free skill levels.",
        "GM notes:",
        "## GM only",
        "Hidden from players: no",
        "Player: Sam",
        "Revealed: yes",
        "Faults: Dark Secret, Secret Identity, Unknown Parentage",
        "Skills: Hidden Weapons Good, Hide Fair, Disguise Good, Sense Truth Fair",
    ],
)
def test_a_sheet_that_keeps_nothing_back_is_all_open(gm, take_in, line):
    take_in(FAULTS + line)
    who = gm.game[Roster].by_name["cy"]
    assert who.known_sheet is None and not who.hidden


@pytest.mark.parametrize(
    "note",
    [
        "## Ford\nMorcant is secret.\n\n{}",
        "## Ford\n{}\n\nGM only",
        "## Ford\n> [!secret]\n> He lies.\n\n{}",
        "## Ford\n%% he stays off screen for an act %%\n{}",
        "## Ford\nThe players do not see him at the water.\n\nMist.\n\n{}",
        "## Ford\nHide the assassin until the bell has rung twice.\n\n{}",
        "## Ford\nGive no hint of Morcant to anyone there.\n\n{}",
        "# The truth\n## Ford\n{}",
        "---\naudience: referee\n---\n## Ford\n{}",
        "## Ford\n{}\n## Later\nDo not reveal Morcant until act 2",
    ],
)
def test_a_scene_asks_if_its_notes_may_mean_a_secret(gm, shelve, note):
    shelve(note)
    asked = gm.table.run("scene Ford")
    assert not asked.ok and "play=open" in asked.text and "morcant" not in gm.game[Roster].by_name
    gm("secret scene Ford")
    assert "Morcant" not in everything(gm)
    gm("undo", "scene Ford play=open")
    assert "Morcant" in everything(gm) and "Ford" not in everything(gm)


def test_a_scene_does_not_ask_about_what_it_keeps_secret_itself(gm, shelve):
    shelve("## Ford\nThe Hag is hidden.\n\n```fudge\nnpc Goblin\nsecret npc Hag\n```")
    gm("scene Ford")
    assert "Goblin" in everything(gm) and "Hag" not in everything(gm)


@pytest.mark.parametrize(
    "text",
    [
        "not for Ann: Pell poisoned it",
        "Pell poisoned it (withheld)",
        "Pell poisoned it (hide)",
        "Pell poisoned it (not for the recap)",
        "Pell poisoned it - not announced",
    ],
)
def test_a_typed_label_or_aside_on_secrecy_keeps_the_line_back(gm, text):
    gm(f"note {text}")
    assert "poisoned" not in everything(gm)


@pytest.mark.parametrize("label", ["secret:", "GM:"])
def test_a_command_after_a_label_is_not_taken_for_a_note(gm, label):
    asked = gm.table.run(f"{label} npc Zed")
    assert not asked.ok and asked.offers[0] == "secret npc Zed"


@pytest.mark.parametrize("line", ["give Ann Gyges (omit)", "effect Ann Gyges (not announced)"])
def test_such_an_aside_on_any_line_keeps_it_back(gm, line):
    gm(line)
    assert "Gyges" not in everything(gm)


LONE_MARKS = [
    "(GM only)",
    "[GM]",
    "(secret)",
    "*(The rest is secret)*",
    "- GM only -",
    "* * * GM only * * *",
    "HIDDEN",
    "Page 2 (GM only)",
    "Not for Cy",
]


@pytest.mark.parametrize("mark", LONE_MARKS)
@pytest.mark.parametrize("below", ["Faults: Cursed", "## Faults\n- Cursed"])
def test_a_lone_mark_in_brackets_or_a_frame_covers_what_follows(gm, take_in, mark, below):
    take_in(f"{SHEET}\n{mark}\n{below}")
    assert "Riding" in everything(gm) and "Cursed" not in everything(gm)


@pytest.mark.parametrize("mark", LONE_MARKS)
def test_straight_below_a_line_it_still_covers_the_label_below_it(gm, take_in, mark):
    take_in(f"{SHEET}{mark}\nFaults: Cursed")
    assert "Cy" in everything(gm) and "Cursed" not in everything(gm)


@pytest.mark.parametrize("mark", LONE_MARKS)
@pytest.mark.parametrize(
    "layout", ["npc Morcant: Knife Good\n\n{}", "npc Guard: Spear Good\n\n{}\nnpc Morcant: Knife Good"]
)
def test_it_hides_a_character_as_a_plain_one_does(gm, take_in, mark, layout):
    take_in(layout.format(mark))
    assert gm.game[Roster].by_name["morcant"].hidden
