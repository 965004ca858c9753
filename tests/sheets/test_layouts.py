"""One small invented file for each kind of misreading. The expected values are model-labelled."""

import json
from pathlib import Path

import pytest

from fudgetui.sheets.reading import read_sheets
from fudgetui.sheets.vocabulary import Vocabulary

LAYOUTS = Path(__file__).parent / "layouts"
EXPECTED = json.loads((LAYOUTS / "expected.json").read_text(encoding="utf-8"))
TEXTS = [name for name in EXPECTED if name.endswith(".txt")]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_layout_gives_its_one_character(gm, name):
    wanted = dict(EXPECTED[name])
    assert gm.facts(f'import "{LAYOUTS / name}"')["imported"] == [wanted["name"]]
    shown, traits = gm(f'show "{wanted["name"]}"'), wanted.pop("traits")
    assert shown.facts["traits"].keys() - wanted.pop("optional", []) == traits.keys()
    for trait, level in traits.items():
        low, high = level if isinstance(level, list) else (level, level)
        assert low <= shown.facts["traits"][trait] <= high
    assert all(text in shown.text for text in wanted.pop("text", []))
    assert not any(text in shown.text for text in wanted.pop("no_text", []))
    assert {key: shown.facts[key] for key in wanted} == wanted


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize(
    ("old", "new"), [("\n", "\r\n"), ("\n", " \n"), ("\n\n", "\n"), (" ", "\xa0"), (":\n\n", ":\t")]
)
def test_a_layout_reads_the_same_however_it_was_copied(name, old, new):
    text = (LAYOUTS / name).read_text(encoding="utf-8")
    assert read_sheets(text.replace(old, new), Vocabulary()).sheets == read_sheets(text, Vocabulary()).sheets
