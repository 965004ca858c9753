import json

import pytest

from fudge_rules.engine.refusals import Malformed
from fudgetui.sheets.vocabulary import Vocabulary
from tests.sheets.typed import read_typed


def actor(name="Bob", *, items=(), game="fudge-rpg", **system):
    return {"name": name, "system": system, "items": items, "_stats": {"systemId": game}}


def read(value):
    return read_typed(json.dumps(value), Vocabulary())


def test_an_actor_of_another_game_is_refused_by_name():
    with pytest.raises(Malformed, match="fate-core-official"):
        read(actor(game="fate-core-official"))


def test_an_actor_that_names_no_game_must_look_like_fudge():
    with pytest.raises(Malformed, match="other game system"):
        read({"name": "Bob", "system": {"skills": {"Fight": 3}}, "items": []})


def test_several_actors_come_as_a_list_under_a_key_or_a_line_each():
    actors = [actor("Bob"), actor("Ann")]
    for text in (json.dumps(actors), json.dumps({"actors": actors}), "\n".join(map(json.dumps, actors))):
        assert [sheet.name for sheet in read_typed(text, Vocabulary()).sheets] == ["Bob", "Ann"]


def test_foundry_9_kept_its_fields_under_data():
    skill = {"name": "Axe", "type": "skill", "data": {"level": "2"}}
    (sheet,) = read({"name": "Bob", "data": {"fp": 1, "wounds": {"hurt": 1}}, "items": [skill]}).sheets
    assert (sheet.traits, sheet.items) == ((("Axe", 2),), ("fudge points 1", "hurt 1"))


def test_notes_lose_their_html_and_keep_their_quotes():
    (sheet,) = read(actor(notes='<p>Says "hi" &amp; <b>bows</b></p><p>1 < 2</p>')).sheets
    assert sheet.items == ('note "Says ""hi"" & bows"', 'note "1 < 2"')


def test_every_field_without_a_place_is_listed_by_its_path():
    items = [
        {"name": "Fireball", "type": "spell"},
        {"name": "Axe", "type": "skill", "system": {"level": None}},
    ]
    reading = read(actor(items=items, fp="many", mana=4, unspent={"gifts": 1, "faults": 0}))
    assert [line.partition(":")[0] for line in reading.unread] == [
        "items[0]", "items[1].system.level", "system.fp", "system.mana",
    ]  # fmt: skip


def test_broken_json_is_refused_with_its_line():
    with pytest.raises(Malformed, match=r"Line \d+, column \d+: this is not valid JSON"):
        read_typed('{\n"name": "Bob",\n}', Vocabulary())


def test_equipment_keeps_both_factors_and_its_count_and_loses_its_rulebook_text():
    system = {"odf": 1, "ddf": 2, "quantity": 3, "description": "<p>Spikes hurt.</p>"}
    reading = read(actor(items=[{"name": "Spiked shield", "type": "equipment", "system": system}]))
    assert reading.sheets[0].items == ('weapon "Spiked shield" +1 x3', 'armor "Spiked shield (2)" +2')
    assert reading.unread == []


@pytest.mark.parametrize(("boxes", "warnings"), [(0, 0), (2, 0), (4, 1)])
def test_only_unusual_wound_boxes_are_warned_of(boxes, warnings):
    ladder = {"name": "Ladder", "type": "traitladder", "system": {"traits": [{"name": "Meh", "value": 0}]}}
    reading = read(actor(items=[ladder], wounds={"hurt": {"value": 1, "max": boxes}}))
    assert (reading.sheets[0].items, reading.unread, len(reading.warnings)) == (("hurt 1",), [], warnings)
