"""What comes from the GM's files is kept from the players unless it is plainly meant for them."""

import pytest

from fudge_rules.core.characters import Roster
from fudge_rules.core.projection import known_to
from fudgetui.library.campaign import own_folder
from tests.table.test_leaks import everything
from tests.table.test_leaks_from_files import SKILLS, imported

AMBUSH = "## Ambush\n```fudge\nnote wolves howl\nnpc Zorn: Axe Good\n```\n"


@pytest.fixture(autouse=True)
def table(gm):
    gm("pc Ann", "pc Bo")


def shelve(file, text):
    path = own_folder() / file
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def test_an_imported_npc_is_hidden_until_revealed(gm, tmp_path):
    reply = imported(gm, tmp_path / "cast.csv", "Name,Type,Sword\nHob,pc,Good\nZorn,npc,Good\n", "")
    assert reply.facts["hidden"] == ["Zorn"] and "until you “reveal” them: Zorn" in reply.text
    assert "Hob" in gm.players_see() and "Zorn" not in everything(gm)
    gm("reveal Zorn")
    assert "Zorn" in gm.players_see()


def test_imported_npcs_can_be_shown_at_once_unless_they_are_marked(gm, tmp_path):
    reply = imported(gm, tmp_path / "cast.csv", "Name,Sword\nHob,Good\nZorn (hidden),Good\n", "as=npc shown")
    assert reply.facts["hidden"] == ["Zorn"] and "Hob" in gm.players_see()


def test_an_update_does_not_hide_an_npc_or_make_the_change_secret(gm, tmp_path):
    gm("npc Zorn: Sword Fair")
    imported(gm, tmp_path / "cast.csv", "Name,Sword\nZorn,Great\n", "as=npc update")
    zorn = gm.game[Roster].by_name["zorn"]
    assert not zorn.hidden and zorn.as_known.trait("Sword").level == 2


@pytest.mark.parametrize("name", ["Hedda", "Ann"])
def test_an_imported_sheet_is_not_read_out(gm, tmp_path, name):
    imported(gm, tmp_path / "pc.md", f"# {name}\n{SKILLS}Faults: Debts\nShe spies for the queen.", "update")
    assert "Debts" not in gm.players_see() and "spies" not in gm.players_see()


@pytest.mark.parametrize(
    "mark",
    ["(shh)", "(not yet revealed)", "(really a dhampir)", "-- keep this quiet", "- hidden from Bo", "🤫"],
)
def test_an_aside_that_speaks_of_a_secret_keeps_an_entry_from_its_player(gm, tmp_path, mark):
    imported(gm, tmp_path / "pc.md", f"# Hedda\n{SKILLS}Faults: Debts; Vampire {mark}\n", "")
    assert known_to(gm.game, "players")[Roster].by_name["hedda"].features_of("fault") == ["Debts"]


@pytest.mark.parametrize(
    "sheet",
    [
        f"# Zorn\nVisible: no\n{SKILLS}",
        f"# Zorn\nKnown to players: false\n{SKILLS}",
        f"# Zorn -- hidden vampire\n{SKILLS}",
        f"---\npublish: false\n---\n# Zorn\n{SKILLS}",
        f"---\ngm_only: true\n---\n# Zorn\n{SKILLS}",
        "Name,Sword,Revealed\nZorn,Good,no\n",
        "Name,Sword,Notes\nZorn,Good,hidden\n",
    ],
)
def test_a_field_that_says_who_may_see_hides_the_character(gm, tmp_path, sheet):
    assert imported(gm, tmp_path / "pc.md", sheet, "").facts["hidden"] == ["Zorn"]


@pytest.mark.parametrize(
    "line", ["secret npc Zorn", "secret set Ann: side foes", "schedule 1h: secret note x", "hide Bo"]
)
def test_any_secret_in_a_scene_keeps_its_title_back(gm, line):
    shelve("prep.md", f"## A knife in the dark\n```fudge\nnote it rains\n{line}\n```\n")
    assert "the title of a scene" in gm("scene A knife in the dark").text
    assert "knife" not in everything(gm) and "it rains" in gm.players_see()


@pytest.mark.parametrize(
    ("file", "above"),
    [
        ("prep.md", "# GM only\n"),
        ("prep.md", "# Act two (secret)\n"),
        ("prep.md", "---\ntags: [secret]\n---\n"),
        ("prep.md", "---\nhidden: true\n---\n"),
        ("Secrets/prep.md", ""),
        ("gm-only.md", ""),
    ],
)
@pytest.mark.parametrize("line", ["scene Ambush", "npc Zorn"])
def test_a_mark_above_a_scene_makes_all_of_it_secret(gm, file, above, line):
    shelve(file, above + AMBUSH)
    gm(line)
    assert not any(word in everything(gm) for word in ("Ambush", "wolves", "Zorn"))


@pytest.mark.parametrize("file", ["prep.md", "GM notes.md", "GM/The Secret Garden.md"])
def test_a_scene_with_no_secret_is_played_openly(gm, file):
    shelve(file, AMBUSH)
    gm("scene Ambush")
    assert all(word in gm.players_see() for word in ("Ambush", "wolves", "Zorn"))


@pytest.mark.parametrize("line", ["rule months Morcant 30, Thaw 30", "npc Morcant x2"])
def test_a_hidden_name_that_would_stay_in_sight_is_asked_about(gm, line):
    gm("secret npc Morcant")
    assert "force" in gm.refuses(line)


@pytest.mark.parametrize(
    ("name", "words"), [("Dagon", "dagonites"), ("Lord Vex", "LordVex"), ("Ghoul Queen", "the Queen")]
)
def test_a_hidden_name_counts_in_other_forms(gm, name, words):
    gm(f"secret npc {name}", f"note {words} will come")
    assert "will come" not in everything(gm)


def test_a_hidden_foe_keeps_an_effect_secret_but_not_a_condition(gm):
    gm("secret npc Spy", "effect Spy Hunger for=1h", "effect Spy asleep for=1h", "reveal Spy")
    assert "asleep" in everything(gm).lower()
    gm("advance 2h")
    assert "Hunger" not in everything(gm) and "no longer asleep" in gm.players_see()


def test_revealing_a_secret_advance_opens_no_note_that_was_played_in_it(gm):
    gm("schedule 1h: secret note the duke is dead", "secret advance 2h", "reveal 4")
    assert "duke" not in everything(gm) and "After 2 h" in gm.players_see()


def test_a_secret_note_after_a_colon_does_not_keep_the_verb(gm):
    assert gm("secret: note the duke lies").text == "the duke lies"
    assert "duke" not in everything(gm)


@pytest.mark.parametrize(
    ("lines", "secret"),
    [
        ("npc Servant of Lurg; person Gil: spies for Lurg; schedule 1h: secret npc Lurg", "Lurg"),
        ("effect Ann Marked by Lurg; schedule 1h: secret npc Lurg", "Lurg"),
        ("effect Ann Gyges Whispers -1; secret give Ann 1 Ring of Gyges", "Gyges"),
        ("npc Beggar; give Ann 1 Morcant Seal; secret rename Beggar to Morcant", "Morcant"),
        ("give Ann 1 Eelcult Token; schedule 1h: secret thread Eelcult: they sink boats", "Eelcult"),
        ("npc Servant of Vexor; give Ann 1 vexor idol; secret npc Vexor", "Vexor"),
    ],
)
def test_no_line_of_a_scene_uses_a_name_that_a_later_line_makes_secret(gm, lines, secret):
    shelve("prep.md", "## Alley\n```fudge\nnote it rains\n" + lines.replace("; ", "\n") + "\n```\n")
    gm("scene Alley", f"note {secret} is near")
    assert secret not in everything(gm) and "it rains" in gm.players_see()


def test_a_scene_shows_someone_whom_its_secrets_are_only_about(gm):
    lines = "npc Mayor Hob\nnote Hob smiles\nsecret thread Hob is the killer"
    shelve("prep.md", f"## Alley\n```fudge\n{lines}\n```\n")
    gm("scene Alley")
    assert "Hob smiles" in gm.players_see() and "killer" not in everything(gm)


FENCE = "```fudge\nnpc Crake: Staff Good\nnote the abbot did it\n```\n"


@pytest.mark.parametrize(
    "text",
    [
        "## Rite\n> [!secret] GM only\n> " + FENCE.replace("\n", "\n> "),
        "## Rite\n> [!gm]\n> " + FENCE.replace("\n", "\n> "),
        f"## Rite\n**GM only:**\n{FENCE}",
        f"## Rite\n#secret\n\n{FENCE}",
        f"## Rite\n%% secret %%\n{FENCE}",
        f"## Rite\nThe players must not see this:\n{FENCE}",
        f"## Rite\n<details><summary>GM only</summary>\n\n{FENCE}\n</details>",
        f"#secret\n\n## Rite\n{FENCE}",
        f"GM only\n\n## Rite\n{FENCE}",
        f"## Inn\nAle.\n\n=== GM ONLY BELOW ===\n\n## Rite\n{FENCE}",
        f"## Rite\n**Hidden from the players**\n{FENCE}",
        "## Rite\n> [!danger] Spoilers, GM only\n> " + FENCE.replace("\n", "\n> "),
        *(
            "## Rite\n" + FENCE.replace("fudge", f"fudge\n# {comment}")
            for comment in ("secret: the killer", "players don't know", "--- SECRET ---", "not yet revealed")
        ),
        f"## Rite (GM only)\n{FENCE}",
        "## Rite\n" + FENCE.replace("fudge", "fudge secret"),
        "## Rite\n" + FENCE.replace("fudge", "fudge\n# GM only"),
    ],
)
@pytest.mark.parametrize("line", ["scene Rite", "npc Crake"])
def test_a_mark_before_a_fence_makes_its_lines_secret(gm, text, line):
    shelve("prep.md", text)
    assert "Crake joins the scene, hidden" in gm(line).text
    assert not any(word in everything(gm) for word in ("Rite", "Crake", "abbot"))


@pytest.mark.parametrize(
    "text",
    [
        f"## Rite\nA hidden door creaks.\n\n{FENCE}",
        f"## Rite\nGM notes: he flees at the first wound.\n\n{FENCE}",
        f"## Inn\n**GM only:**\n\nHe lies.\n\n## Rite\n{FENCE}",
    ],
)
def test_a_mark_on_other_prose_leaves_a_fence_open(gm, text):
    shelve("prep.md", text)
    gm("scene Rite")
    assert "Crake" in gm.players_see()


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("pc.md", "Name: Hedda\nSkills: Sword Good\nFaults: Secret: Cultist"),
        ("pc.md", "Name: Hedda\nSkills: Sword Good\nFaults: Secret - Cultist"),
        ("pc.md", "Name: Hedda\nSkills: Sword Good, Hidden: Cultist Great, Riding Fair"),
        ("pc.md", "Name: Hedda\nSkills: Sword Good, Hidden: Cultist Great"),
        ("pc.md", "Name: Hedda\nSkills:\n- Sword: Good\n- Cultist: Good %%GM only%%"),
        ("pc.md", "Name: Hedda\nSkills: Sword Good\nGifts: Cultist <!-- secret -->"),
        ("pc.md", "# Hedda\n## Skills\n- Sword: Good\n## Faults\n- Cultist\n  - GM only"),
        ("pc.toml", 'name = "Hedda"\nsecret_faults = ["Cultist"]\n[traits]\nSword = "Good"'),
        ("pc.toml", 'name = "Hedda"\nfaults = [{name="Cultist", secret=true}]\n[traits]\nSword = "Good"'),
        ("pc.toml", 'name = "Hedda"\nfaults = [\n"Cultist", # secret\n]\n[traits]\nSword = "Good"'),
        ("pc.toml", 'name = "Hedda"\n[traits]\nSword = "Good"\nCultist = "Good" # GM only'),
        ("pc.csv", 'Name,Sword,Faults\nHedda,Good,"Greedy, Secret: Cultist"'),
        ("pc.toml", 'name = "Hedda"\nfaults = ["Secret: Cultist"]\n[traits]\nSword = "Good"'),
    ],
)
def test_a_labelled_entry_is_on_the_sheet_in_secret(gm, tmp_path, file, text):
    imported(gm, tmp_path / file, text, "")
    hedda = gm.game[Roster].by_name["hedda"]
    assert "Cultist" in hedda.sheet.names and "Cultist" not in str(hedda.as_known)
    assert hedda.as_known.trait("Sword")


@pytest.mark.parametrize("line", ["npc Morcant", "person Morcant", "rename Bo to Morcant"])
def test_one_word_of_a_secret_thread_is_asked_about_as_a_name(gm, line):
    gm("secret thread The Return of Morcant")
    assert "force" in gm.refuses(line)


def test_a_hidden_caster_does_not_open_a_secret_form(gm):
    gm("secret form Gloomhound: scale +1", "secret npc Hag: Transform Body Superb")
    gm("cast Hag Transform Body Superb on Ann for=1h does=form Gloomhound dice=+2")
    assert "Gloomhound" not in everything(gm)


def test_a_service_that_is_owed_in_secret_is_done_in_secret(gm):
    gm("spirit Imp", "secret npc Vex", "secret bargain Vex Imp", "service Imp poison the well")
    assert "poison" not in everything(gm)


def test_to_pay_with_gold_that_they_know_nothing_of_is_asked_about(gm):
    gm("secret give Ann 10 gold")
    assert "force" in gm.refuses("buy Ann 1 Rope for 5 gold")


@pytest.mark.parametrize(
    "aside",
    ["-- keep this from the players", "- don't tell them", "(not to be shared)", "(for my eyes only)"],
)
def test_an_aside_in_plain_words_makes_a_note_secret(gm, aside):
    gm(f"note the abbot did it {aside}")
    assert "abbot" not in everything(gm)


@pytest.mark.parametrize(
    "mark",
    [
        "(known only to the GM)",
        "(hidden until act 3)",
        "(secret until dawn)",
        "(this is a secret)",
        "#secret",
    ],
)
def test_a_mark_means_the_same_on_the_line_and_in_a_file(gm, tmp_path, mark):
    gm(f"note Tom is a Vampire {mark}")
    imported(gm, tmp_path / "pc.md", f"Name: Hedda\nSkills: Sword Good\nFaults: Debts, Vampire {mark}", "")
    known = known_to(gm.game, "players")[Roster].by_name["hedda"]
    assert "Vampire" not in everything(gm) and known.features_of("fault") == ["Debts"]


@pytest.mark.parametrize("mark", ["SECRET", "FOR THE GM"])
def test_a_mark_on_a_line_of_its_own_covers_the_prose_below_it(gm, tmp_path, mark):
    imported(gm, tmp_path / "pc.txt", f"Name: Bel\nSkills: Sword Good\n\n{mark}\nThe lich is her father.", "")
    assert "lich" not in str(known_to(gm.game, "players")[Roster]) and "lich" in gm("show Bel").text


def test_the_title_of_a_secret_scene_is_kept_back_even_if_nothing_is_played(gm):
    shelve("prep.md", f"## Vampire ambush (secret)\n{FENCE}")
    gm("scene Vampire ambush play=none")
    assert "Vampire" not in everything(gm)
