from pathlib import Path

import pytest

from fudge_rules.engine.refusals import Malformed
from fudgetui.sheets.sheet import Sheet
from fudgetui.sheets.vocabulary import Vocabulary
from tests.sheets.typed import read_typed

WORKBOOKS = Path(__file__).parent / "workbooks"


@pytest.mark.parametrize("name", ["party.xlsx", "party.ods"])
def test_each_worksheet_is_a_table_of_characters_or_one_sheet(name):
    assert read_typed(WORKBOOKS / name, Vocabulary()).sheets == (
        Sheet(
            "Björn",
            "pc",
            (("Strength", 1), ("Sword", 2)),
            ("scale -1", 'gift "Lucky"', 'gift "Night Vision"'),
        ),
        Sheet("Ilse", "npc", (("Strength", 0), ("Sword", -1)), ("scale +0", 'gift "Rich"')),
        Sheet(
            "Old Meg", None, (("Cunning", 2), ("Herbs", 1)), ('attribute "Cunning"', 'gift "Second Sight"')
        ),
    )


def test_a_hidden_worksheet_is_left_out_and_named():
    (unread,) = read_typed(WORKBOOKS / "party.xlsx", Vocabulary()).unread
    assert "“Lists” is a hidden worksheet" in unread


@pytest.mark.parametrize("name", ["party.xlsx", "party.ods"])
def test_a_workbook_cut_short_is_refused(name, tmp_path):
    (file := tmp_path / name).write_bytes((WORKBOOKS / name).read_bytes()[:1000])
    with pytest.raises(Malformed, match="no workbook that can be opened"):
        read_typed(file, Vocabulary())
