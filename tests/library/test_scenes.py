import pytest

from fudgetui.library.campaign import own_folder
from tests.playing import Sitting

NOTES = """---
tags: [marsh]
---
# Goblin
Spiteful.

```fudge
npc Goblin: Spear Good, weapon Spear +2, totem Raven
```

# Ambush
The hag is the mayor.

```fudge
# They come from the reeds.
npc Goblin x1d2+1
secret npc Hag: Claws Good
draw Weather
```

# Weather
- fog, "thick": gives=nothing
- rain

# Lore
```fudge
totem Raven: Raven Eye Fair
spell Frost: Control Energy power=Good damage
```
"""


def fenced(*lines):
    return "# S\n```fudge\n" + "\n".join(lines) + "\n```\n"


@pytest.mark.parametrize(
    "saved",
    [
        NOTES.encode(),
        NOTES.replace("\n", "\r\n").encode("utf-8-sig"),
        NOTES.replace("\n", "\r").encode("utf-16"),
        NOTES.replace("```fudge", "~~~ Fudge").replace("```", "~~~").encode(),
        NOTES.replace("# Ambush", "AMBUSH\n------").replace("npc Goblin x1d2", "NPC goblin X1D2").encode(),
        NOTES.replace("# Ambush", "#\N{NO-BREAK SPACE}Ambush").encode(),
    ],
    ids=["clean", "windows", "utf-16", "tildes", "setext", "no-break space"],
)
def test_a_scene_plays_as_one_undo_step_however_it_was_saved(gm, shelve, saved):
    shelve(saved)
    assert gm.facts("library")["problems"] == []
    assert "The hag is the mayor." in gm("scene ambush").text
    assert gm.show("Goblin 2")["traits"] == {"Spear": 1} and gm.show("Hag")["hidden"]
    assert "mayor" not in gm.players_see() and "Hag" not in gm.players_see()
    gm("undo")
    assert not gm.pane("party")


def test_nothing_reaches_the_journal_until_it_is_used(gm, shelve):
    shelve(NOTES)
    gm("library", "pc Mira")
    assert len(gm.journal) == 1 and "Raven" not in repr(gm.game.state)


def test_a_prepared_encounter_reaches_its_first_round_in_two_commands(gm):
    gm("pc Kara: Sword Good, weapon Sword +2", "library starter")
    assert gm.facts("scene Goblins in the reeds", "fight", "show clock")["round"] == 1


def test_with_the_library_gone_the_campaign_replays_amends_and_rebuilds(gm, shelve, tmp_path):
    path = shelve(NOTES)
    gm("pc Ansel: Control Energy Great, talent 4", "scene Ambush", "weave Ansel Frost on Goblin 1", "npc Rat")
    path.unlink()
    gm.reopen()
    before = gm.game.state
    gm("amend 1 pc Ansel: Control Energy Great, talent 4")
    assert gm.game.state == before
    gm(f'export script session=all to="{tmp_path / "script.fudge"}"')
    shelve(NOTES.replace("Spear Good", "Spear Poor") + "# Rat\n```fudge\nnpc Rat: Bite Good\n```\n")
    with Sitting(tmp_path / "rebuilt", seed=7) as again:
        script = (tmp_path / "script.fudge").read_text("utf-8").splitlines()
        again(*(line for line in script if line and not line.startswith("#")))
        assert again.game.state == before


def test_a_definition_is_played_when_first_named_and_the_campaign_s_own_wins(gm, shelve):
    shelve(NOTES)
    gm("pc Ansel: Control Energy Great, talent 9")
    assert "Frost" in gm.offers("weave Ansel Fro")
    gm("weave Ansel Frost dice=0")
    assert [step.line.split()[0] for step in gm.journal[2].steps] == ["spell", "weave"]
    gm("spell Frost: Control Energy power=Great", "weave Ansel Frost dice=0")
    assert len(gm.journal[4].steps) == 1


@pytest.mark.parametrize(
    "line",
    [
        "import party.csv",
        "export to=x.html",
        "alias x = roll",
        "undo",
        "library ..",
        "keep Orc",
        "recap",
        "show",
    ],
)
def test_a_scene_holds_only_lines_of_play(gm, shelve, line):
    shelve(fenced("npc Orc", line))
    reason = gm.refuses("scene S")
    assert "notes.md, line 4" in reason and "only lines of play" in reason
    assert "notes.md, line 4" in gm.facts("library")["problems"][0]


def test_a_scene_that_plays_itself_is_refused(gm, shelve):
    shelve(fenced("scene S"))
    assert "plays itself" in gm.refuses("scene S")


def test_a_name_that_is_not_in_the_library_only_heads_the_log(gm, shelve):
    shelve(NOTES)
    reply = gm("scene Amb")
    assert not reply.facts["prepared"] and "“Ambush”" in reply.text and not gm.pane("party")


def test_an_edited_file_is_read_again(gm, shelve):
    shelve(NOTES)
    gm("npc Boss like Goblin")
    shelve(NOTES.replace("Spear Good", "Spear Superb"))
    gm("npc King like Goblin")
    assert [gm.show(name)["traits"]["Spear"] for name in ("Boss", "King")] == [1, 3]


def test_a_broken_file_is_named_and_the_rest_works(gm, shelve):
    shelve(NOTES)
    shelve('{"name": ', "Ogre.json")
    shelve(b"\x89PNG\0\0\xff\xfe\0", "picture.md")
    shelve(fenced("npc Troll: Club Enormous"), "troll.md")
    assert [each.split(":")[0] for each in gm.facts("library")["problems"]] == [
        "Ogre.json",
        "picture.md",
        "troll.md, line 3",
    ]
    assert "troll.md, line 3" in gm.refuses("npc Troll x2") and "Ogre.json" in gm.refuses("npc Ogre")
    assert gm.facts("npc Goblin x2")["added"] == ["Goblin 1", "Goblin 2"]


def test_namesakes_that_differ_are_asked_about(gm, shelve):
    shelve(fenced("npc Guard: Spear Good"), "town.md")
    shelve(fenced("npc Guard x2: Spear Good"), "gate.md")
    assert gm.facts("npc Guard", "show Guard")["traits"] == {"Spear": 1}
    shelve(fenced("npc Guard: Spear Poor"), "gate.md")
    gm("remove Guard")
    assert "“Guard (gate)” or “Guard (town)”" in gm.refuses("npc Guard x2")
    assert "“Guard (gate)” or “Guard (town)”" in gm.refuses("npc Chief like Guard: Spear Great")


def test_a_sheet_file_is_a_creature(gm, shelve):
    shelve("Name,Axe,Dodge\nOgre,Great,Poor\n", "ogres.csv")
    assert gm.facts("npc Ogre x2", "show Ogre 2")["traits"] == {"Axe": 2, "Dodge": -2}


def test_keep_saves_a_fresh_sheet_for_other_campaigns_and_never_writes_over_one(gm, tmp_path):
    gm("npc Orc x2: Axe Good, weapon Axe +2", "wound Orc 2 Hurt", "fatigue Orc 2 1", "keep Orc 2")
    assert "already" in gm.refuses("keep Orc 1")
    assert len(list(own_folder().rglob("*.toml"))) == 1
    with Sitting(tmp_path / "other") as other:
        orc = other.facts("npc Orc", "show Orc")
        assert (orc["traits"], orc["weapon"], orc["wounds"]["hurt"], orc["fatigue"]) == (
            {"Axe": 1},
            "Axe",
            0,
            0,
        )


def test_the_starter_library_is_sound_and_applies_only_when_asked_for(gm):
    assert gm.facts("library")["creatures"] == []
    found = gm.facts("library starter")
    assert not found["problems"] and len(found["creatures"]) >= 12
    for name in found["scenes"]:
        gm(f"scene {name}", "undo")
    for name in found["tables"]:
        gm(f"draw {name}")
    assert gm.facts("unlibrary starter")["creatures"] == []


def test_a_heading_that_only_defines_something_is_not_counted_as_a_scene(gm, shelve):
    shelve(NOTES + "# Bridge\n```fudge\nnpc Troll: Club Good\n```\n")
    shelve("## Stats\n```fudge\nnpc Wolf: Bite Good\n```\n", "Wolf.md")
    assert gm.facts("library")["scenes"] == ["Ambush", "Bridge"]
    assert gm.facts("scene Goblin")["prepared"]
