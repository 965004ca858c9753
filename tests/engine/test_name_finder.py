from hypothesis import given
from hypothesis import strategies as st

from fudge_rules.engine.text import NameFinder, blank_out, fold, mentions, with_names

TEXTS = st.text("ab1 -花’", max_size=16).map(fold)


@given(TEXTS, st.lists(st.text("ab1 -花", max_size=4).map(fold).filter(bool), max_size=6, unique=True))
def test_it_finds_what_taking_out_each_name_in_turn_would(text, names):
    left, found = text, []
    for name in sorted(names, key=len, reverse=True):
        if mentions(left, name):
            found.append(name)
            left = blank_out(left, name)
    assert NameFinder(names).find(text) == found


def test_a_numbered_copy_does_not_name_the_original():
    assert NameFinder(["orc", "orc 2", "orc 21", "kara"]).find("Karam hits Orc 21; Orc 2 flees") == [
        "orc 21",
        "orc 2",
    ]


def test_only_whole_names_are_replaced():
    names = {"Orc": "Grub", "Orc Chief": "Orc Chief", "Ren": "Bob", "花子": "太郎"}
    assert with_names("Orc, Orc Chief and Orcs", names) == "Grub, Orc Chief and Orcs"
    assert with_names("Ren’s cousin Renée", names) == "Bob’s cousin Renée"
    assert with_names("花子が来た", names) == "太郎が来た"
    assert with_names("Orc", {}) == "Orc"
