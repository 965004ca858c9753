from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fudge_rules.engine.refusals import Ambiguous, Malformed
from fudge_rules.engine.text import clean
from fudgetui.decoding import decode
from fudgetui.sheets.reading import read_sheets
from fudgetui.sheets.vocabulary import Vocabulary

SAMPLES = [path.read_bytes() for path in sorted((Path(__file__).parent / "samples").iterdir())]
PIECES = [
    *'\n\n\n\t ,;:|"()[]{}=-#*', "Name", "Bob", " Good", "+1", "2", "Gifts:", "Skills", "Scale", "Weapon",
    "ODF ", "pc ", "x3", "Magic", 'name = "', "null", "<b>", "\x1b", "é",
]  # fmt: skip

soup = st.lists(st.sampled_from(PIECES), max_size=40).map(lambda pieces: "".join(pieces).encode())


@st.composite
def damaged_samples(draw):
    sample = draw(st.sampled_from(SAMPLES))
    start = draw(st.integers(0, len(sample)))
    return sample[:start] + draw(soup | st.binary(max_size=4)) + sample[start + draw(st.integers(0, 30)) :]


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.binary() | soup | damaged_samples())
def test_any_bytes_give_sound_sheets_or_a_clear_refusal(data):
    try:
        reading = read_sheets(decode(data).text, Vocabulary(keywords=("magic",)))
    except (Malformed, Ambiguous) as refusal:
        assert refusal.reason == clean(refusal.reason)
        assert 20 < len(refusal.reason) < 600
        return
    assert reading.sheets
    assert all(line == clean(line) for line in reading.unread + reading.warnings)
    for sheet in reading.sheets:
        assert all(0 < len(name) <= 60 for name in (sheet.name, *dict(sheet.traits)))
        assert all(str(item) == clean(str(item)) for item in sheet.items)


@pytest.mark.parametrize(
    "text",
    ["[" * 100_000, '{"a":' * 100_000, 'name = "x"\na = ' + "[" * 100_000, 'name = "x"\n' + "a." * 2_000],
    ids=["json lists", "json objects", "toml arrays", "toml keys"],
)
def test_absurd_nesting_is_refused(text):
    with pytest.raises(Malformed, match=r"nested more deeply|not valid TOML"):
        read_sheets(text, Vocabulary())


@pytest.mark.parametrize(
    "text",
    [
        "npc Rat x501: Bite Poor",
        "Name,Strength\n" + "Rat,Poor\n" * 501,
        '[[npc]]\nname = "Rat"\n' * 501,
        '{"name": "Rat", "items": [], "_stats": {"systemId": "fudge-rpg"}}\n' * 501,
    ],
    ids=["text", "csv", "toml", "foundry"],
)
def test_more_than_500_characters_are_refused(text):
    with pytest.raises(Malformed, match="more than 500 characters"):
        read_sheets(text, Vocabulary())
