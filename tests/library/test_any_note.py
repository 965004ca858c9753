"""No note makes the library fail, and every table that it gives can be drawn or says why not."""

from random import Random

from tests.library.test_table_layouts import READ

PIECES = [
    "|",
    "\n",
    "\n\n",
    "-",
    "0",
    "00",
    "1",
    "d6",
    "d66",
    "d0",
    ";",
    "%",
    "#",
    "^a",
    "[[",
    "]]",
    "`",
    "**",
    "\t",
    "> ",
]


def test_damaged_notes_are_read_or_named(gm, shelve):
    random = Random(1)
    notes = [note for note, _ in READ.values()]
    for number in range(120):
        text = random.choice(notes) + "\n" + random.choice(notes)
        for _ in range(random.randrange(6)):
            at = random.randrange(len(text))
            text = text[:at] + random.choice(["", *PIECES]) + text[at + random.randrange(4) :]
        shelve(text, f"{number}.md")
    tables = gm.facts("library")["tables"]
    assert len(tables) > 120
    for name in random.sample(tables, 25):
        reply = gm.table.run(f'draw "{name}"') if '"' not in name else None
        assert reply is None or reply.ok or "cannot be used" in reply.text
