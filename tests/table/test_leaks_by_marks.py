"""Ways to mark part of a line as the GM's own."""

import pytest

from tests.table.test_leaks import everything


@pytest.fixture(autouse=True)
def table(gm):
    gm("pc Ann", "pc Bo", "person Pell")


MARKS = [
    "(secret: a traitor)",
    "(GM only: a traitor)",
    "[secret: a traitor]",
    "(secret traitor)",
    "(a traitor, hidden)",
    "and a traitor - GM only",
    "and a traitor — DM",
    "and old; secret - a traitor",
    "and old, secret traitor",
    "and a traitor (GM)",
    "and a traitor (hidden)",
    "(don't tell the players) and a traitor",
    "and a traitor (hidden from the party)",
    "and a traitor (keep hidden)",
    "and a traitor (players don't know)",
    "and a traitor (not known to players)",
    "and a traitor (for me only)",
    "but has a secret: a traitor",
    "and ||a traitor||",
    "and %%a traitor%%",
    "and >!a traitor!<",
    "and a traitor (unknown to him)",
    "and a traitor, hidden",
    "and a traitor. Do not reveal.",
    "and a traitor (not yet known)",
    "and a traitor --hidden",
    "and a traitor <GM>",
    "and a traitor (Keeper only)",
    "and a traitor, but the party doesn't know",
    "and old. Twist: a traitor",
    "and, unknown to the party, a traitor",
    "// hidden: a traitor",
    "and a traitor (do not reveal)",
    "and a traitor (Ann doesn't know)",
    "and secretely a traitor",
    "and secertly a traitor",
]


@pytest.mark.parametrize("mark", MARKS)
def test_a_mark_keeps_a_note_back(gm, mark):
    gm(f"note he is kind {mark}")
    assert "traitor" not in everything(gm)


@pytest.mark.parametrize(
    "line",
    [
        "person Hob: kind {}",
        "thread Ring: find it {}",
        "close Bell: found {}",
        "scene The mill {}",
        "session Two {}",
        "owe Ann a favour {} to Pell",
        "roll Ann Sword: climbing {}",
        "note on Pell: kind {}",
        'set Ann: note "kind {}"',
        'set Ann: note "secret: a traitor"',
        "set Ann: note secret: a traitor",
        "set Ann: note hidden: a traitor",
        "pc Di: Sword Good, note secret - a traitor",
        'set Ann: fault "traitor (secret)"',
        'set Ann: note "[GM] traitor"',
        "person Gil: ferryman secret: a traitor",
    ],
)
def test_it_counts_in_any_text(gm, line):
    gm("thread Bell", line.format(MARKS[0]))
    assert "traitor" not in everything(gm)


@pytest.mark.parametrize(
    "line",
    [
        "note a key, hidden under the mat, is found",
        "note the secret door is found",
        "note a chest, hidden, locked and trapped, is found",
        "note the party does not know the way, but a guide is found",
        "note Hob (keeper) is found",
        "note a key (the party lost it) is found",
        'roll Ann "Spot Hidden": a key is found',
        "note a well-hidden, private room is found",
        'note the label "secret: keep out" is found',
        'set Ann: note "a secret door is found"',
    ],
)
def test_the_same_words_in_ordinary_use_are_open(gm, line):
    gm(line)
    assert "is found" in gm.players_see()


@pytest.mark.parametrize("line", ["/w gm a traitor", "whisper gm: a traitor"])
def test_a_whisper_to_the_gm_is_offered_as_a_secret_note(gm, line):
    assert gm.offered(line) == ["secret note a traitor"]


def test_hidden_before_a_name_keeps_a_note_back(gm):
    gm("note hidden Tom is a liar")
    assert "liar" not in gm.players_see()


@pytest.mark.parametrize("item", ["secret weapon Dagger +1", "hidden armor Mail +2"])
def test_a_mark_on_one_item_never_makes_a_trait_of_it(gm, item):
    assert "Only a whole line can be secret" in gm.refuses(f"pc Cy: Sword Good, {item}")


@pytest.mark.parametrize(
    "mark",
    [" *secret*", " _hidden_", " | secret", ", kept secret", ". Nobody knows.", " [not public]", " SECRET"],
)
def test_a_clause_that_says_only_secret_marks_an_entry_of_a_sheet(gm, tmp_path, mark):
    (sheet := tmp_path / "cy.md").write_text(f"# Cy\n\nSword Good\n\n## Faults\n- Greedy\n- Traitor{mark}\n")
    gm(f"import {sheet}")
    assert "Traitor" in gm("show Cy").text
    assert "Greedy" in everything(gm) and "Traitor" not in everything(gm)
