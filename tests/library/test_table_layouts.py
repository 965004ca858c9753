"""Random tables as people lay them out. Each is read rightly, named as a problem, or left alone."""

import pytest


def grid(*rows):
    header, *body = (f"| {row} |" for row in rows)
    return "\n".join([header, "|" + "-|" * (rows[0].count("|") + 1), *body]) + "\n"


D66 = [f"{tens}{units}" for tens in range(1, 7) for units in range(1, 7)]

# The note, then what each `draw` gives.
READ = {
    "no header": ("# T\n" + grid("1 | a", "2 | b", "3 | c"), {"T dice=1": "a"}),
    "no outer bars": ("# T\nd3 | X\n--|--\n1-2 | a\n3 | b", {"T dice=3": "b"}),
    "no rule": ("# T\n| d3 | X |\n| 1-2 | a |\n| 3 | b |", {"T dice=3": "b"}),
    "tabs": ("# T\nd3\tX\n1-2\ta\n3\tb", {"T dice=2": "a"}),
    "in a callout": (
        "> [!note] Finds\n> | d2 | X |\n> |-|-|\n> | 1 | a |\n> | 2 | b |",
        {"Finds dice=2": "b"},
    ),
    "in a fence": ("# T\n```\nd4   X\n1-3  a\n4    b\n```", {"T dice=4": "b"}),
    "html": (
        "# T\n<table><tr><th>d2</th><th>X</th></tr>\n"
        "<tr><td>1</td><td>a</td></tr><tr><td>2</td><td>b</td></tr></table>",
        {"T dice=2": "b"},
    ),
    "html list": ("<h2>d3 Cries</h2>\n<ol><li>a</li><li>b</li><li>c</li></ol>", {"Cries dice=3": "c"}),
    "html in a figure": (
        '<h2>d2 T</h2><ol><li>x</li><li>y</li></ol><p><b>Tolls</b></p><box class="wide"><figure><table>'
        "<tr><td>1</td><td>a</td></tr><tr><td>2</td><td>b</td></tr></table></figure></box>",
        {"Tolls dice=2": "b"},
    ),
    "dots between the ends": (
        "# T\n-4..-1  Slip\n0..+2  Miss\n+3/+4  Luck",
        {"T dice=0": "Miss", "T dice=4": "Luck"},
    ),
    "dot leaders, and a signature": (
        "# T (2d6)\n6 or less .... a\n7 to 9 ...... b\n10 and up ... c\n\n--\nRick",
        {"T dice=2": "a", "T dice=12": "c"},
    ),
    "in a chat": (
        "[9:04] wren: hello\n[9:05] bart: **slips, d3**\n1 - a\n2 -b\n3- c\n[9:07] wren: 2 is evil",
        {"slips dice=2": "b", "slips dice=3": "c"},
    ),
    "a wrapped line that begins with a number": (
        "# T\n1-3 A bog body, walking home after some\n900 years away\n\nPAGE 35\n\n4-5 b\n6 c",
        {"T dice=1": "A bog body, walking home after some 900 years away", "T dice=6": "c"},
    ),
    "halves parted by spaces, with a count": (
        "d4 T\n\n1  Comb       3  Key\n2  3 coins    4  Flask",
        {"T dice=2": "3 coins", "T dice=4": "Flask"},
    ),
    "a cell to a line, and a wrapped sentence": (
        "Doors\nd2\nSort\n1\na\n2\nb\n\nBelow\nRoll 1d4. 1. Rats. 2. Bats. 3. A rival\ndig. 4. The king.",
        {"Doors dice=2": "b", "Below dice=3": "A rival dig", "Below dice=4": "The king"},
    ),
    "a sentence with and without articles": (
        "If they knock, roll a d6: on a 1-2 it snaps, on 3-5 it opens, on a 6 it screams.",
        {'"If they knock" dice=4': "it opens"},
    ),
    "the whole ladder in a session's notes": (
        "# Session 7\n**Oracle**\nTerrible: a\nPoor: b\nMediocre: c\nFair: d\nGood: e\nGreat: f\nSuperb: g",
        {"Oracle dice=1": "e"},
    ),
    "a remark above two columns of dice": (
        "## T\nworse after dark\n\n" + grid("Day (d4) | Night (d4) | X", "1-3 | 1 | a", "4 | 2-4 | b"),
        {"T Day dice=2": "a", "T Night dice=2": "b"},
    ),
    "a count right after a colon": ("# T\n1:10 orcs\n2:30 rats\n3:a bear", {"T dice=2": "30 rats"}),
    "a trait added to the dice": ("# Moods (2d6+CHA)\n- 2-6: a\n- 7-12: b", {"Moods dice=7": "b"}),
    "a wrapped line among marked items": (
        "# T\n(1) a\n(2) rope that has been left in the sun for\n12 days\n(3) c",
        {"T dice=2": "rope that has been left in the sun for 12 days"},
    ),
    "ranges last": ("# T\n" + grid("X | d6", "a | 1-4", "b | 5-6"), {"T dice=5": "b"}),
    "ranges across": ("# T\n" + grid("d6 | 1-4 | 5 | 6", "X | a | b | c"), {"T dice=5": "b"}),
    "two dice by the rows": ("# T\n" + grid("Roll | X", "2-6 | a", "7 | b", "8-12 | c"), {"T dice=12": "c"}),
    "open ends": ("# T\nRoll 2d6.\n\n" + grid("Roll | X", "6- | a", "7-9 | b", "10+ | c"), {"T dice=2": "a"}),
    "fudge dice by the rows": (
        "# T\n" + grid("Roll | X", "-4 to -1 | a", "0 | b", "+1 to +4 | c"),
        {"T dice=0": "b"},
    ),
    "descending": ("# T\n" + grid("# | X", "3 | c", "2 | b", "1 | a"), {"T dice=1": "a"}),
    "d66 by the rows": ("# T\n" + grid("# | X", *(f"{n} | r{n}" for n in D66)), {"T dice=41": "r41"}),
    "d66 as pairs": (
        "# T\n" + grid("d66 | X", *(f"{n[0]}-{n[1]} | r{n}" for n in D66)),
        {"T dice=41": "r41"},
    ),
    "d6;d6": ("# T\n" + grid("dice: 1d6;1d6 | X", "1-3;1-6 | a", "4-6;1-6 | b"), {"T dice=41": "b"}),
    "d66 bullets": ("# T (d66)\n" + "".join(f"- r{n}\n" for n in D66), {"T dice=41": "r41"}),
    "sixty-six rows": ("# T\n" + "".join(f"{n}. r{n}\n" for n in range(1, 67)), {"T dice=17": "r17"}),
    "two columns of dice": (
        "# T\n" + grid("d4 | d2 | X", "1-2 | 1 | a", " | 2 | b", "3-4 | 1 | c", " | 2 | d"),
        {"T dice=3,2": "d"},
    ),
    "two-way grid": ("# T\n" + grid(" | 1 | 2-4", "1 | a | b", "2 | c | d"), {"T dice=2,3": "d"}),
    "labelled ranges": (
        "# T\n" + grid("Coast | Inland | X", "1-50 | 1-80 | a", "51-100 | 81-100 | b"),
        {"T Coast dice=60": "b", "T Inland dice=60": "a"},
    ),
    "ranges with a dash": (
        "# T\n" + grid("X | Day (d6) | Night (d6)", "a | 1-6 | 1", "b | — | 2-6"),
        {"T Day dice=6": "a", "T Night dice=6": "b"},
    ),
    "halves across": ("# T\n" + grid("d4 | X | d4 | X", "1 | a | 2 | b", "3 | c | 4 | d"), {"T dice=4": "d"}),
    "halves with no header": ("# T\n" + grid(" | | | ", "1 | a | 3 | c", "2 | b | 4 | d"), {"T dice=3": "c"}),
    "halves with one header": (
        "# T\n" + grid("d4 | X | | ", "1 | a | 3 | c", "2 | b | 4 | d"),
        {"T dice=3": "c"},
    ),
    "two side by side": (
        "# T\n" + grid("d2 | Boy | d2 | Girl", "1 | a | 1 | c", "2 | b | 2 | d"),
        {"T Boy dice=2": "b", "Girl dice=2": "d"},
    ),
    "header again": ("# T\n" + grid("d4 | X", "1-2 | a", "d4 | X", "3-4 | b"), {"T dice=4": "b"}),
    "another header": (
        "# T\n" + grid("d2 | Moor", "1 | a", "2 | b", "d2 | Shore", "1 | c", "2 | d"),
        {"T Moor dice=1": "a", "Shore dice=1": "c"},
    ),
    "dividers": (
        "# T\n" + grid("d2 | X", "**Moor** | ", "1 | a", "2 | b", " | **Shore**", "1 | c", "2 | d"),
        {"T Moor dice=2": "b", "T Shore dice=1": "c"},
    ),
    "a row over two lines": ("# T\n" + grid("d2 | X", "1 | a", " | b", "2 | c"), {"T dice=1": "a b"}),
    "parted by subheadings": (
        "# T (d6)\n## Common\n" + grid("d6 | X", "1-4 | a") + "## Rare\n" + grid("d6 | X", "5 | b", "6 | c"),
        {"T dice=6": "c"},
    ),
    "several results": (
        "# T\n" + grid("d2 | Name | Coins", "1 | a | 1", "2 | b | 2"),
        {"T dice=2": "Name: b; Coins: 2", "T Name dice=1": "a"},
    ),
    "numbers as results": ("# T\n" + grid("d4 | Coins", "1-2 | 10", "3-4 | 20"), {"T dice=3": "20"}),
    "weights": ("# T\n" + grid("X | Weight", "a | 3", "b | 1"), {"T dice=3": "a", "T dice=4": "b"}),
    "percentages": ("# T\n- a (87.5%)\n- b (12.5%)", {"T dice=175": "a", "T dice=176": "b"}),
    "numbered cells": ("# T\n" + grid(" | ", "1. a | 3. c", "2. b | 4. d"), {"T dice=4": "d"}),
    "one list in columns": ("# T (d4)\n" + grid(" | ", "a | b", "c | d"), {"T dice=4": "d"}),
    "every item says 1": ("# T\n1. a\n1. b\n1. c", {"T dice=3": "c"}),
    "ranges among items": ("# T\nSo:\n\n1. a\n2-3. b\n4. c", {"T dice=3": "b"}),
    "bold numbers": ("**d4 Cries**\n\n**1** a\n\n**2-3** b\n\n**4** c", {"Cries dice=4": "c"}),
    "a cell to a line": ("d3 Cries\n1\na\n2\nb\n3\nc\n", {"Cries dice=3": "c"}),
    "a wrapped item": (
        "# T\n1. a\nand b\n2. c\n\n   and d\n3. e",
        {"T dice=1": "a and b", "T dice=2": "c and d"},
    ),
    "a count after the number": ("# T\n1. 2 wolves\n2. 1-3 rats\n3. 2d6 bats", {"T dice=2": "1-3 rats"}),
    "items within items": (
        "# T\n1. a:\n    1. x\n    2. y\n2. b",
        {"T dice=1": "a: 1. x; 2. y", "T dice=2": "b"},
    ),
    "items that are lists": (
        "# T\n- Moor\n  1. a\n  2. b\n- Shore\n  1. c\n  2. d",
        {"Moor dice=2": "b", "Shore dice=1": "c"},
    ),
    "lists under captions": (
        "# T\n**Moor**\n1. a\n2. b\n**Shore**\n1. c\n2. d",
        {"Moor dice=2": "b", "T Shore dice=1": "c"},
    ),
    "a list above a rule": ("# T\n1 - a\n2 - b\n---\n", {"T dice=2": "b"}),
    "columns of spaces": ("# T\n1 a     3 c\n2 b     4 d", {"T dice=3": "c"}),
    "levels": ("# T (4dF)\n- Poor or worse: a\n- Mediocre to Good: b\n- Great+: c", {"T dice=2": "c"}),
    "in a sentence": (
        "Mood (d6): 1-2 calm, 3-5 wary of 2 things, 6 angry.",
        {"Mood dice=4": "wary of 2 things"},
    ),
    "in a sentence with marks": ("# T\nRoll: (1) a; (2) b; (3) c", {"T dice=3": "c"}),
    "in a sentence with no numbers": ("- **Sky (d3):** sun, rain, or fog", {"Sky dice=3": "fog"}),
    "plain lines under dice": ("# d3 Cries\na\nb\nc", {"Cries dice=2": "b"}),
    "paragraphs under dice": ("# d3 Cries\na\n\nb\n\nc", {"Cries dice=2": "b"}),
    "headings as rows": ("# d2 Foes\n## 1. Hag\nOld.\n## 2. Eel\nWet.", {"Foes dice=2": "Eel: Wet."}),
    "no heading": (grid("d2 | Omen", "1 | a", "2 | b"), {"Omen dice=1": "a", "bog notes dice=2": "b"}),
    "a title in front matter": ("---\ntitle: 'Signs'\n---\n1. a\n2. b", {"Signs dice=1": "a"}),
    "any heading above": (
        "# Mine\n## Deep\n### Sights\n1. a\n2. b\n# Mill\n### Sights\n1. c\n2. d",
        {"Mine Sights dice=1": "a", "Mine Deep Sights dice=2": "b", "Mill Sights dice=1": "c"},
    ),
    "struck out": ("# T\n1. ~~a~~ b\n2. c", {"T dice=1": "b"}),
    "forum tags": ("[b]Slips (d2)[/b]\n1 - a\n2 - b", {"Slips dice=2": "b"}),
    "dice in front matter": (
        "---\ndie: 3d6\n---\n# T\n" + grid("Roll | X", "≤9 | a", "10+ | b"),
        {"T dice=3": "a"},
    ),
    "up to Superb": ("# T (4dF)\n- Superb: a\n- Terrible to Great: b", {"T dice=4": "a"}),
    "on a": ("# T\nOn a d6: on a 1-5, rain; on a 6, two moons.", {"T dice=6": "two moons"}),
    "a page of a book": ("TABLE 4-2: SLIPS\n1d4 Slip\n1–3 a\nand b\n4 c\n\n37", {"Slips dice=3": "a and b"}),
    "each column": (
        "# T\nRoll once for each column.\n" + grid("d2 | The | Thing", "1 | a | b", "2 | c | d"),
        {"T dice=1,2": "a; d"},
    ),
    "two in a page of notes": (
        "# Prep\nChase, d2\n1 a\n2 b\n\nIf they are caught, **who pays**:\n- 50% c\n- 50% d",
        {"Chase dice=2": "b", "who pays dice=51": "d"},
    ),
    "ranges last in a list": ("# T\n- calm (1-3)\n- wary (4-5)\n- angry (6)", {"T dice=5": "wary"}),
    "a row for each table": (
        "# T\n" + grid("Odds | Yes | No", "Likely | 1-75 | 76-100", "Even | 1-50 | 51-100"),
        {"T Likely dice=60": "Yes", "T Even dice=60": "No"},
    ),
    "commas under a caption": (
        "# T\n**d3 Hair**\nBald, Curly, Wispy\n\nBuild: 1-2 thin, 3-4 stout, 5-6 huge",
        {"Hair dice=2": "Curly", "Build dice=5": "huge"},
    ),
    "a closing sentence": ("# T\n1. a\n2. b\nThanks for reading!", {"T dice=2": "b"}),
    "a last row that is wrapped": (
        "# T\n1. a\n2. one of the\nKing's men",
        {"T dice=2": "one of the King's men"},
    ),
    "a forum's list": ("[b]Slips (d2)[/b]\n[list=1]\n[*]a\n[*]b\n[/list]", {"Slips dice=2": "b"}),
    "two lists that say 1 throughout": (
        "**d2 Load**\n\n1. a\n1. b\n\n**d3 Driver**\n\n1. c\n1. d\n1. e",
        {"Load dice=2": "b", "Driver dice=3": "e"},
    ),
    "prices before the die": (
        "# T\n" + grid("Value | X | d4", "2 | a | 1-3", "40 | b | 4"),
        {"T dice=4": "Value: 40; X: b"},
    ),
    "six or less": ("# T (2d6)\n- **10+:** a\n- **7-9:** b\n- **6-:** c", {"T dice=3": "c"}),
    "cards": ("# T\nDraw a card.\n\n" + grid("Suit | X", "Red | a", "Black | b"), {"T X dice=2": "b"}),
    "a title above a header": ("Hi all\n\nMISJUMPS\n\n2D   Effect\n2-6  a\n7-12 b", {"Misjumps dice=7": "b"}),
    "on a ten": ("# T\nRoll 2d6:\n- On a **10+**, a\n- On a **7-9**, b\n- On a **6-**, c", {"T dice=3": "c"}),
    "a wrapped line that begins with dice": (
        "# T\n1 It blows up in\n1d6 rounds.\n2-3 b\n4 c",
        {"T dice=1": "It blows up in 1d6 rounds."},
    ),
    "rolled twice": (
        "# T\nRoll d2 twice.\n\n" + grid("d2 | A | B", "1 | a | b", "2 | c | d"),
        {"T dice=1,2": "a; d"},
    ),
    "a sign-off below the last heading": ("# d2 T\n## 1. A\na\n## 2. B\nb\n\nThanks!", {"T dice=2": "B: b"}),
    "dice under the heading above": (
        "# A\nRoll 1d8 and add 1.\n## T\n" + grid("Roll | X", "1 or less | a", "2-8 | b", "9+ | c"),
        {"T +1 dice=8": "c"},
    ),
    "a plain title": (
        "I wrote this.\n\nSights in the Desert\nd2 Sight\n1 a\n2 b\n",
        {"Sights in the Desert dice=2": "b"},
    ),
    "on its side": ("# T\n" + grid("1 | 2 | 3 | 4", "a | b | c | d"), {"T dice=3": "c"}),
    "by day and by night": (
        "# T\n" + grid("Who | Day | Night", "a | 1-4 | 1", "b | 5-6 | 2-3", "c | - | 4-6"),
        {"T Day dice=5": "b", "T Night dice=5": "c"},
    ),
    "levels with dot leaders": (
        "# T\nGood or better ... a\nFair ............. b\nMediocre or worse ... c",
        {"T dice=0": "b", "T dice=-4": "c"},
    ),
    "a title in the first line": (
        "The Wizard Is Late\n\nroll a d2\n1) a\n2) b",
        {"Wizard Is Late dice=2": "b"},
    ),
    "a modifier": ("# T\n" + grid("d4 + Luck | X", "1-4 | a", "5+ | b"), {"T +1 dice=4": "b"}),
}


@pytest.mark.parametrize("layout", READ)
def test_a_table_is_read_with_no_problem(gm, shelve, layout):
    note, draws = READ[layout]
    shelve(note, "bog_notes.md")
    found = gm.facts("library")
    assert found["tables"] and found["problems"] == []
    assert {line: gm.facts(f"draw {line}")["result"] for line in draws} == draws


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("T.csv", "Min,Max,X\n1,3,a\n4,4,b\n"),
        ("T.csv", "sep=;\n# Exported today\nFinds;;\n;;\nX;To;From\na;3.0;1.0\nb;4.0;4.0\n"),
        ("T.csv", "X,d4\na,1-3\nb,4\n"),
        ("T.csv", "No,X\n1,x\n2,y\n3,z\n4,b\n"),
        ("T.csv", "Finds;\nd4;X\n1-3;a\n4;b\n"),
        ("T.csv", "d4,X\n1-3,a\n4,b\nTotal,2\n"),
        ("T.csv", "Name,d4\nSword,1-3\nb,4\n"),
        ("T.tsv", "1-3\ta\n4\tb\n"),
        ("T.txt", "1-3 a\n4 b\n"),
    ],
)
def test_a_table_need_not_be_markdown(gm, shelve, name, text):
    shelve(text, name)
    assert gm.facts("draw T dice=4")["result"] == "b"


@pytest.mark.parametrize(
    ("note", "problem"),
    [
        ("# T\n1. a\n2. b\n5. c\n6. d", "line 2: “T” has no row for 3 to 4"),
        ("# [OC] d6 T\n1. a\n\n2. b\n\n3.\n\n4.\n\nEDIT: more soon", "“T” is said to take 1d6"),
        ("# Random T\n1. a\n2. b\n12. c", "has no row for 3 to 11"),
        ("# T\n- 60%: a\n- 30%: b", "has no row for 91 to 100"),
        ("# T\n- 60%: a\n- 70%: b", "come to 130"),
        ("# T (d20)\n1. a\n2. b\n3. c", "said to take 1d20, but its rows run from 1 to 3"),
        ("# d6 T\n- a\n- b", "said to take 1d6, but has 2 rows"),
        ("# T\n" + grid("d4 | X", "1-4 | a", "5-6 | b"), "1 row that 1d4 cannot give"),
        ("# T\n" + grid("d66 | X", "11-36 | a", "51-66 | b"), "no row for 41 to 46"),
        ("# T\n" + grid("2d6kh1 | X", "1-3 | a", "4-6 | b"), "cannot roll"),
        ("# T\n" + grid("Card | X", "Ace | a", "King | b"), "line 4: “Ace” is no range"),
        ("# T\n" + grid("Total | X", "≤6 | a", "7-9 | b", "10+ | c"), "does not say which dice"),
        ("# T\n**d6 Slips**\n\nSee the book.", "line 2: “d6 Slips” names dice, but no table"),
        ("# d6 T\n![[scan.png]]", "line 1: “d6 T” names dice, but no table"),
        ("# T\n" + "".join(f"{n}. a\n" for n in range(1, 1002)), "the limit is 1,000"),
        ("# T\n" + "- a\n" * 1001, "the limit is 1,000"),
        (
            "# T\n" + "".join(f"If you roll a {n}, it rains.\n\n" for n in range(1, 5)),
            "line 2: These lines look",
        ),
        ("# T\nRoll a d2 by day and a d3 by night.\n1. a\n2. b\n3. c", "also names 1d2"),
        ("# T\n1. [[Nowhere]]\n2. b", "[[Nowhere]] draws nothing"),
        ("# T\n1. `dice: [[notes#^lost]]`\n2. b", "notes.md has no table there"),
        ("# T\n1. `dice: [[#T]]|Size`\n2. b", "has no column “Size”"),
    ],
    ids=lambda value: value[:30],
)
def test_what_only_looks_like_a_table_is_named(gm, shelve, note, problem):
    shelve(note)
    (found,) = gm.facts("library")["problems"]
    assert problem in found


@pytest.mark.parametrize(
    "note",
    [
        "# T\n- The ferry was late again on Tuesday last.\n- Nobody has seen the miller since then.",
        "# T\n- [[Hag]]\n- [[Eel]]",
        "# T\n" + grid("Ground | Delay", "Road | none", "Moor | 1 hour"),
        "# T\n" + grid("Level | EP", "1 | 4", "2 | 8", "3 | 16"),
        "# T\n" + grid("Year | Event", "1204 | flood", "1210 | fire"),
        "# T\n" + grid("Weapon | Damage | Cost", "Knife | 1 | 2", "Sword | 2 | 10"),
        "# Wolf\nDamage: 1d6\n- Hunts in packs at night.\n- Fears fire.",
        "# T\n" + grid("Group | Verbs", "Dice | roll", "Time | advance"),
        "# T\nAsk yourself:\n\n1. Would they care?\n2. Can they find out?\n3. Will you remember?",
        "# T\n" + grid("Weapon | Min | Max", "Knife | 1 | 4", "Sword | 2 | 8"),
        '<body><div class="nav"><ul><li>Home</li><li>About</li></ul></div></body>',
        "# How to play\n1. Sit down.\n2. Roll.",
        "# T\n3 goblins came by.\n12 more followed.",
        "# T\nIt takes 2d6 damage, then 1 more, and 2 after that.",
    ],
)
def test_prose_and_tables_of_facts_are_left_alone(gm, shelve, note):
    shelve(note)
    found = gm.facts("library")
    assert (found["tables"], found["problems"]) == ([], [])


def test_a_broken_spreadsheet_of_ranges_is_named_and_one_of_numbered_characters_is_no_table(gm, shelve):
    shelve("Min,Max,X\nabout 1,3,a\n4,4,b\n5,6,c\n", "T.csv")
    shelve("No,Character,Strength\n1,Bo,2\n2,Al,1\n", "party.csv")
    found = gm.facts("library")
    assert (sorted(found["creatures"]), found["tables"]) == (["Al", "Bo"], [])
    assert any(each.startswith("T.csv") for each in found["problems"])


def test_a_list_of_prose_is_drawn_by_its_whole_name(gm, shelve):
    shelve("# Gossip\nThey say:\n- The ferry was late again on Tuesday last.\n- The miller is gone.")
    shelve("# T\n1. a\n2. b", "node_modules/x/README.md")
    assert gm.facts("library")["tables"] == []
    assert gm.facts("draw Gossip dice=1")["result"].startswith("The ferry")


GEMS = "# Gems\n## Cheap\n" + grid("d2 | Stone | Cut", "1 | jet | round", "2 | tin | flat") + "^cheap\n"


@pytest.mark.parametrize(
    ("link", "dice", "result"),
    [
        ("[[gems.md]]", "1", "Stone: jet; Cut: round"),
        ("[it](sub/gems.md#^cheap)", "2", "Stone: tin; Cut: flat"),
        ("[[gems#Gems#Cheap]]", "2", "Stone: tin; Cut: flat"),
        ("`dice: [[gems^cheap]]\\|Cut\\|nodice`", "2", "flat"),
        ("`dice: 2[[gems#^cheap]]|Stone`", "1,2", "jet, tin"),
        ("`dice: 1d4[[gems#^cheap]]|Stone`", "3,1,1,2", "jet, jet, tin"),
        ("`dice: [[gems#^cheap]]|xy`", "2,1", "round"),
        ("`dice: 2d6|avg` coins", "7", "7 coins"),
    ],
)
def test_a_link_draws_as_dice_roller_does(gm, shelve, link, dice, result):
    shelve(GEMS, "sub/gems.md")
    shelve("# Cheap\n1. wrong\n2. wrong\n# T\n" + grid("d2 | X", f"1-2 | {link}"))
    assert gm.facts("library")["problems"] == []
    assert gm.facts(f"draw T dice=1,{dice}")["result"] == result


def test_a_link_to_a_note_of_prose_draws_on_none_of_its_lists(gm, shelve):
    shelve("# Hag\nShe is old.\n## Loot\n1. a comb\n2. a tooth", "Hag.md")
    shelve("# Hag\n1. wrong\n2. wrong", "other.md")
    shelve("# T\n1. [[Hag]]\n2. b")
    assert gm.facts("draw T dice=1")["result"] == "Hag"


def test_x3_draws_three_times_and_is_one_step(gm, shelve):
    shelve("# T\n1. a\n2. b")
    assert gm.facts("draw T x3 dice=1,2,1")["results"] == ["a", "b", "a"]
    assert "x1 to x20" in gm.refuses("draw T x21")


def test_namesakes_in_two_folders_can_both_be_drawn_and_a_bare_list_hides_no_dice(gm, shelve, tmp_path):
    shelve("# Loot\n1. own\n2. own\n# Sky\n1. own\n2. own")
    (later := tmp_path / "later").mkdir()
    (later / "notes.md").write_text("# Loot\n1. later\n2. later\n# Sky\n- later\n- later")
    assert gm.facts(f'library "{later}"')["tables"] == [
        "Loot",
        "Loot (library/notes)",
        "Sky",
        "Sky (later/notes)",
    ]
    drawn = [gm.facts(f"draw {name}")["result"] for name in ("Loot", "Loot (library/notes)", "Sky")]
    assert drawn == ["later", "own", "own"]


def test_an_instruction_to_roll_is_no_name(gm, shelve):
    shelve("# Quirks\nPick one or roll a d2.\n1. a\n2. b")
    assert gm.facts("library")["tables"] == ["Quirks"]


def test_namesakes_on_one_line_can_be_told_apart(gm, shelve):
    shelve("# T\n" + grid("d2 | X | d2 | X", "1 | a | 1 | c", "2 | b | 2 | d"))
    assert "Say “T (1)” or “T (2)”" in gm.refuses('draw "T"')
    assert gm.facts("draw T (2) dice=2")["result"] == "d"


def test_d66_is_tens_and_units_and_d00_is_percentile(gm):
    assert "cannot give 18" in gm.refuses("roll d66 dice=18")
    assert {digit for _ in range(40) for digit in str(gm.facts("roll d66")["total"])} == set("123456")
    assert gm.facts("roll d00 dice=00")["total"] == 100
