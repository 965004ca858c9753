"""What is a creature, and what its copies bring with them."""

import pytest

FENCE = "```fudge\n{}\n```\n"


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("notes.md", "# Lich\n" + FENCE.format("secret npc Lich: Claws Superb")),
        ("Lich.toml", 'name = "Lich"\nhidden = true\n[traits]\nClaws = "Superb"\n'),
    ],
)
@pytest.mark.parametrize("line", ["npc Lich", "npc Lich x2", "npc Lich Queen like Lich"])
def test_a_secret_creature_comes_in_hidden(gm, shelve, file, text, line):
    shelve(text, file)
    assert "hidden from the players" in gm(line).text
    assert "Lich" not in gm.players_see()


def test_a_namesake_with_traits_of_its_own_comes_in_openly(gm, shelve):
    shelve("# Lich\n" + FENCE.format("secret npc Lich: Claws Superb"))
    gm("npc Lich: Staff Fair")
    assert "Lich" in gm.players_see()
