import pytest

from fudge_rules.engine.refusals import Malformed
from fudgetui.table.imports import read_sources

THREE = "Orc: Axe Good, Bow Fair\nElf: Bow Great, Lore Good\nImp: Bite Poor, Lie Good"


def key_of(found, words):
    return next(finding.key for finding in found.read.findings if words in finding.text)


def sheets(found):
    return {each.sheet.name: dict(each.sheet.traits) for each in found.arrivals}


def test_merges_follow_one_another_and_a_clash_is_told(gm):
    found = read_sources(gm.game, [THREE])
    found = found.merged(gm.game, key_of(found, "Imp"), "elf").merged(gm.game, key_of(found, "Elf"), "Orc")
    assert sheets(found) == {"Orc": {"Axe": 1, "Bow": 0, "Lore": 1, "Bite": -2, "Lie": 1}}
    assert found.read.unread == ["Line 2: “Bow Great” is left out: Orc already has Bow Fair."]


def test_a_merge_into_nobody_or_too_long_a_name_is_refused(gm):
    found = read_sources(gm.game, [THREE])
    with pytest.raises(Malformed, match="Give Elf or Imp"):
        found.merged(gm.game, key_of(found, "Orc"), "Orc")
    with pytest.raises(Malformed, match="too long a name"):
        found.renamed(gm.game, key_of(found, "Orc"), "x" * 61)


def test_a_line_changed_to_a_name_splits_a_character(gm):
    found = read_sources(gm.game, ["Bob\nAxe Good\nAnn\nBow Fair"])
    assert "taken for a heading" in found.read.warnings[0]
    found = found.with_line(gm.game, key_of(found, "Ann"), "Name: Ann")
    assert sheets(found) == {"Bob": {"Axe": 1}, "Ann": {"Bow": 0}}


def test_a_changed_line_is_read_in_its_section(gm):
    found = read_sources(gm.game, ["Bob\nAxe Good\nGifts:\nLuky"])
    assert found.with_line(gm.game, key_of(found, "Luky"), "Lucky").arrivals[0].described[1] == "gift Lucky"


def test_a_cell_and_a_name_of_a_spreadsheet_can_be_changed(gm):
    found = read_sources(gm.game, ["Name,Axe,Bow\nBob,Gud,Fair\nAnn,Poor,Poor"])
    found = found.with_line(gm.game, key_of(found, "Gud"), "Axe: Good").renamed(
        gm.game, key_of(found, "Ann"), "Anna"
    )
    assert sheets(found) == {"Bob": {"Axe": 1, "Bow": 0}, "Anna": {"Axe": -2, "Bow": -2}}


def test_a_renamed_character_may_turn_out_to_be_at_the_table(gm):
    gm("pc Mira")
    found = read_sources(gm.game, ["Axe: Good"]).renamed(gm.game, 0, "Mira")
    assert (found.namesakes, found.read.warnings) == (("Mira",), [])
