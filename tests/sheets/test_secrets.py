"""What a sheet keeps for the GM never reaches the players."""

import json

import pytest

from fudge_rules.core.characters import Roster
from fudgetui.table.imports import read_sources


def actor(notes):
    return json.dumps({"name": "Ana", "system": {"fp": 1, "wounds": {}, "notes": notes}, "items": []})


@pytest.mark.parametrize(
    "text",
    [
        actor('<p>A pilot.</p><section class="secret" id="a"><p>Is the traitor.</p></section><p>Tall.</p>'),
        actor("A pilot.<SECTION CLASS='revealed secret'>Is the <b>traitor</b>.</SECTION>Tall."),
        actor('<p>A pilot.<section class="secret"><section>x</section>Is the traitor.</section>Tall.'),
        actor('<p>A pilot.</p><p>Tall.</p><section class="secret"><ul><li>Is the traitor.'),
        actor('<p>A pilot.</p><p class="secret">Is the traitor.</p><p>Tall.</p>'),
        '<h1>Ana</h1>Axe Good<p>Note: A pilot.<section class="secret">Is the traitor.</section>Note: Tall.',
        "Ana\nAxe Good\nNote: A pilot.\nGM notes: Is the traitor.\nNote: Tall.",
        "# Ana\nAxe Good\n## Notes\nA pilot.\n## GM Notes\n### Background\nIs the traitor.\n## Notes\nTall.",
        "# Ana\nAxe Good\nNote: A pilot.\n> [!secret]- Hush\n> Is the traitor.\n\nNote: Tall.",
        "Ana\nAxe Good\nNotes: A pilot. Secret: Is the traitor.\nNote: Tall.",
        "Name,Axe,Notes,Notes,Notes\nAna,Good,A pilot.,secret: Is the traitor.,Tall.",
        "Name,Axe,Notes,GM Notes,Notes\nAna,Good,A pilot.,Is the traitor.,Tall.",
        'name = "Ana"\nnotes = ["A pilot.", "Tall."]\ngm_notes = ["Is the traitor."]',
    ],
)
def test_a_secret_becomes_a_secret_note_and_the_rest_stays_open(gm, text):
    found = read_sources(gm.game, [text])
    open_notes = [each.name for each in found.arrivals[0].sheet.items if each.keyword == "note"]
    assert open_notes == ["A pilot.", "Tall."]
    assert gm.table.take_in(found, namesakes=None).ok
    gm.reopen()
    assert "traitor" not in gm.players_see()
    shown = gm("show Ana")
    assert shown.facts["notes"][:2] == open_notes
    assert "Secret note: Is the traitor." in shown.text
    gm("undo")
    assert gm.refuses("show Ana")


def test_a_secret_that_is_reworded_in_the_preview_stays_secret(gm):
    found = read_sources(gm.game, [actor('<section class="secret">Is the traitor.</section>')])
    key = next(finding.key for finding in found.read.findings if "traitor" in finding.text)
    (arrival,) = found.with_line(gm.game, key, "Note: a spy").arrivals
    assert (arrival.sheet.secrets, arrival.described) == (("Note: a spy",), ("fudge points 1",))


def imported(gm, text):
    assert gm.table.take_in(read_sources(gm.game, [text]), namesakes=None).ok
    return gm.game[Roster].by_name["ulla"]


ULLA = "Name: Ulla\nSkills: Boating Good\n"


@pytest.mark.parametrize(
    "text",
    [
        f"{ULLA}GM notes: A spy.\n\nThe Zed is her master.\n\nFaults: Greedy",
        f"{ULLA}GM notes: A spy.\n\nAge: as old as Zed\nFaults: Greedy",
        f"{ULLA}GM notes: A spy.\nZed Lore Great\nFaults: Greedy",
        f"{ULLA}**DM's notes:** A spy.\n\n- The Zed is her master.\n\nFaults: Greedy",
        f"{ULLA}Secret: She is a spy.\n\nThe Zed is her master.\n\nFaults: Greedy",
        f"{ULLA}Faults: Greedy, Zed (secret)",
        f"{ULLA}Faults: Zed [GM only], Greedy",
        f"{ULLA}Faults: Zed - secret, Greedy",
        f"{ULLA}Faults: Zed, GM only; Greedy",
        f"{ULLA}Faults: Zed (secret: since May), Greedy",
        f"{ULLA}Faults:\n- Zed (hidden from the players)\n- Greedy",
        f"{ULLA}Gifts (GM only): Lucky, Zed\nFaults: Greedy",
        f"{ULLA}Secret gifts:\n- Zed\nFaults: Greedy",
        f"{ULLA}Secret fault: Zed\nFaults: Greedy",
        f"{ULLA}Weapons: Zed +2 (secret)\nFaults: Greedy",
        f"{ULLA}Notes: She is tall. She serves Zed (secret).\nFaults: Greedy",
        "Name: Ulla\nSkills: Zed Great (secret), Boating Good\nFaults: Greedy",
        "# Ulla\nBoating Good\n## Skills (secret)\nZed Great\n## Faults\nGreedy",
        "Name,Boating,Faults,Gifts (secret)\nUlla,Good,Greedy,Zed",
        "Name,Boating,Faults,Zed (GM only)\nUlla,Good,Greedy,Great",
        'name = "Ulla"\nfaults = ["Greedy", "Zed (secret)"]\n[traits]\nBoating = "Good"',
        'name = "Ulla"\nfaults = ["Greedy"]\n[traits]\nBoating = "Good"\n[secret.traits]\nZed = "Good"',
    ],
)
def test_what_is_marked_secret_is_kept_for_the_gm_and_the_rest_stays_open(gm, text):
    ulla = imported(gm, text)
    assert "Zed" in gm("show Ulla").text
    assert "Zed" not in gm.players_see() + repr(ulla.as_known)
    assert ulla.as_known.has("Greedy") and ulla.as_known.trait("Boating")


def test_a_marked_fault_is_still_that_fault_and_a_name_with_the_word_is_no_mark(gm):
    ulla = imported(gm, f"{ULLA}Faults: Cursed (secret), Secret Identity, Lore (secret societies)")
    assert ulla.has("Cursed")
    assert ulla.as_known.features_of("fault") == ["Secret Identity", "Lore (secret societies)"]


def test_gm_notes_end_with_their_character_and_a_marked_name_comes_in_hidden(gm):
    ulla = imported(gm, f"Name: Spy (secret)\nAxe Good\nGM notes: A spy.\n\n{ULLA}Note: Tall.")
    assert ulla.known_sheet is None and not ulla.hidden and gm.game[Roster].by_name["spy"].hidden
