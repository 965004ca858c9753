"""What a sheet keeps for the GM never reaches the players."""

import json

import pytest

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
