"""A level is never given to a trait unless the text plainly gives it."""

import zipfile

import pytest

from fudgetui.sheets.vocabulary import Vocabulary
from tests.sheets.typed import read_typed


def read(source):
    return read_typed(source, Vocabulary())


@pytest.mark.parametrize(
    ("text", "traits", "named"),
    [
        ("Great Sailing, Good Knots, Soso Cooking", {"Sailing": 2, "Knots": 1}, "Soso Cooking"),
        ("Great Sailing, Average Cooking, Rowing", {"Sailing": 2}, "Average Cooking"),
        ("Good\nSailing\nAverage\nCooking\nPoor\nKnots", {"Sailing": 1, "Knots": -2}, "Cooking"),
        ("Great: Sailing; Soso: Cooking, Rowing", {"Sailing": 2}, "Rowing"),
        ("Average (0): Cooking, Rowing", {"Cooking": 0, "Rowing": 0}, "Average"),
        ("Sword: Good\nIn her belt: knife (+1)", {"Sword": 1}, "knife"),
        ("{{Sword}}: Good", {"{{Sword}}": 1}, "markup"),
        ("Good: Sailing and Knots", {"Sailing": 1, "Knots": 1}, "two traits"),
        ("Sword: Good\n## Relationships\n- Vane - poor", {"Sword": 1, "Vane": -2}, "under “Relationships”"),
    ],
)
def test_what_is_not_plain_is_named(text, traits, named):
    found = read(f"Orla\n{text}")
    assert dict(found.sheets[0].traits) == traits
    assert named in " ".join((*found.unread, *found.warnings))


@pytest.mark.parametrize(
    ("text", "traits"),
    [
        ("Sword and Board: Good", {"Sword and Board": 1}),
        ("| Skill | Level | Notes |\n|-|-|-|\n| Bow | Good | +1 with own arrows |", {"Bow": 1}),
        ("Brawn Good (+1) Wits Fair (0)", {"Brawn": 1, "Wits": 0}),
        ("Great\tSailing\tKnots\tGood\tRowing", {"Sailing": 2, "Knots": 2, "Rowing": 1}),
        ("[Sword:: Superb] [Bow:: Poor]", {"Sword": 3, "Bow": -2}),
        ("> [!info]\n> | Skill | Level |\n> |-|-|\n> | Bow | Good |", {"Bow": 1}),
        ("Bow: Good %%Lore: Superb\nMagic: Great%%\n<!-- Spying: Great -->", {"Bow": 1}),
    ],
)
def test_what_is_plain_raises_no_doubt(text, traits):
    found = read(f"Orla\n{text}")
    assert (dict(found.sheets[0].traits), found.unread, found.warnings) == (traits, [], [])


def test_a_hide_with_a_number_is_armour_and_the_skill_is_not(gm):
    (troll,) = read("Troll: Claws Good, tough hide +2, Hide +1").sheets
    assert (troll.traits, troll.items) == ((("Claws", 1), ("Hide", 1)), ('armor "tough hide" +2',))
    shown = gm("npc Troll: Claws Good, tough hide +2, Hide +1", "show Troll")
    assert shown.facts["traits"] == {"Claws": 1, "Hide": 1} and "tough hide +2" in shown.text.lower()


def test_front_matter_may_nest_its_stats():
    (edda,) = read(
        "---\ntags: [good]\nattributes:\n  Wits: 'Great' # sly\nskills:\n  - name: Bow\n    level: -1\n"
        '  - Riding: Poor\ngifts: [Lucky, "Night Vision"]\nsecret: true\n---\n# Edda\n'
    ).sheets
    assert (edda.name, dict(edda.traits), edda.hidden) == ("Edda", {"Wits": 2, "Bow": -1, "Riding": -2}, True)
    assert edda.items[-2:] == ('gift "Lucky"', 'gift "Night Vision"')


def test_under_gifts_and_faults_only_what_says_so_is_either():
    found = read("Bo\nBow: Good\nGifts & Faults\n- Gift: Lucky\n- Vain (fault)\n- Snores")
    assert found.sheets[0].items == ('gift "Lucky"', 'fault "Vain"', 'note "Gift or fault: Snores"')
    assert "“Snores” is kept as a note" in found.warnings[0]


def test_a_gift_that_was_wrapped_is_one_gift():
    (nix,) = read("Nix\nGifts\nFriend of the\nRiver Folk\nKeen Eyes\nSkills\nBow: Good").sheets
    assert nix.items == ('gift "Friend of the River Folk"', 'gift "Keen Eyes"')


@pytest.mark.parametrize(
    "text",
    [
        "Bo\nWits Good, Bow Poor\nGIFTS          FAULTS\n* Lucky        * Vain\n",
        "#npc\n> [!info] Bo\n> | Wits | Bow |\n> |:-:|:-:|\n> | Good | Poor |\n>\n"
        "> Gift: Lucky\n> Fault: Vain",
        "Name;Bo;;Type;npc\n;;;;\nAttribute;Level;;Skill;Level\nWits;Good;;Bow;Poor\n;;;;\n"
        "Gifts;;;Faults;\nLucky;;;Vain;",
        "== Bo ==\n* '''Wits:''' Good\n* '''Bow:''' Poor\n=== Gifts ===\n* Lucky\n=== Faults ===\n* Vain",
        "**Pregen #3 — Bo**\nWits Good, Bow Poor\n## Gifts\n- [x] Lucky\n## Faults\n- [ ] Vain",
        "Name: Bo______\nWits Good, Bow Poor\nGift: ____Lucky____\nFault: Vain____",
        "name - Bo\nskills: Wits good, Bow poor\ngift - Lucky\nfaults - Vain",
        '"Name","Bo","","Type","npc"\n"Wits","Good","","Bow","Poor"\n'
        '"Gift","Lucky","","",""\n"Fault","Vain","","",""',
        "Name\tBo\t\tType\tnpc\n\t\t\t\t\nAttribute\tLevel\t\tSkill\tLevel\nWits\tGood\t\tBow\tPoor\n\t\t\t\t\n"
        "Gifts\t\t\tFaults\t\nLucky\t\t\tVain\t",
        "## Monster Monday: Bo\nWits ~~Fair~~ Good, Bow Poor\nGift: Lucky\nFault: Vain",
    ],
)
def test_one_sheet_in_several_layouts(text):
    found = read(text)
    (bo,) = found.sheets
    assert (bo.name, dict(bo.traits), found.unread) == ("Bo", {"Wits": 1, "Bow": -2}, [])
    assert bo.items[-2:] == ('gift "Lucky"', 'fault "Vain"')


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("Gear\tQty\nAxe +3\t1\nNails\t40", ('weapon "Axe" +3', 'item "Nails" x40')),
        ("You are carrying: sabre (+3), papers", ('weapon "sabre" +3', 'item "papers"')),
        ("<p>Gear: rope, net<hr><a href='/'>Back</a>", ('item "rope"', 'item "net"')),
        ("Wits Good; Scale\n+4. Gift: Lucky", ("scale +4", 'gift "Lucky"')),
    ],
)
def test_a_number_beside_gear_or_scale_is_no_level(text, items):
    (bo,) = read(f"Bo\nBow Good\n{text}").sheets
    assert bo.items[-2:] == items and dict(bo.traits).keys() <= {"Bow", "Wits"}


def test_a_list_ends_with_its_sentence_and_gear_in_prose_is_a_doubt():
    found = read("Bo\nBow Good\nFaults: Greedy, Vain. Carries a cutlass (+2) that he won at cards in port.")
    items = found.sheets[0].items
    assert (*items[:2], items[-1]) == ('fault "Greedy"', 'fault "Vain"', 'weapon "cutlass" +2')
    assert "taken from a sentence" in found.warnings[0]


def workbook(path, cells, calculation=""):
    """One character, under the headings Name, Notes, Sword and Bow."""
    main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    links = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

    def words(row, *texts):
        return "".join(
            f'<c r="{c}{row}" t="inlineStr"><is><t>{t}</t></is></c>'
            for c, t in zip("ABCD", texts, strict=False)
        )

    rows = f'<row r="1">{words(1, "Name", "Notes", "Sword", "Bow")}</row>'
    rows += f'<row r="2">{words(2, "Bo", "Version 2.0")}<c r="C2"><v>2</v></c>{cells}</row>'
    with zipfile.ZipFile(path, "w") as archive:
        sheets = '<sheets><sheet name="Party" sheetId="1" r:id="a"/></sheets>'
        archive.writestr(
            "xl/workbook.xml", f'<workbook {main} xmlns:r="{links}">{sheets}{calculation}</workbook>'
        )
        link = f'<Relationship Id="a" Type="{links}/worksheet" Target="worksheets/sheet1.xml"/>'
        archive.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{link}</Relationships>")
        link = f'<Relationship Id="a" Type="{links}/officeDocument" Target="xl/workbook.xml"/>'
        archive.writestr("_rels/.rels", f"<Relationships>{link}</Relationships>")
        archive.writestr(
            "xl/worksheets/sheet1.xml", f"<worksheet {main}><sheetData>{rows}</sheetData></worksheet>"
        )
    return path


@pytest.mark.parametrize(
    ("cell", "calculation", "named"),
    [
        ('<c r="D2" t="e"><f>X1</f><v>#REF!</v></c>', "", "#REF!"),
        ('<c r="D2"><f>C2-1</f><v></v></c>', "", "=C2-1"),
        ('<c r="D2"><f>C2-1</f><v>0</v></c>', '<calcPr fullCalcOnLoad="1"/>', "=C2-1"),
    ],
)
def test_an_error_or_an_uncomputed_formula_is_named_and_text_stays(tmp_path, cell, calculation, named):
    found = read(workbook(tmp_path / "party.xlsx", cell, calculation))
    assert (found.sheets[0].traits, found.sheets[0].items) == ((("Sword", 2),), ('note "Version 2.0"',))
    assert found.unread[0].startswith(f"Party, row 2: “{named}” is an error or a formula")


def test_a_computed_formula_is_its_value(tmp_path):
    found = read(workbook(tmp_path / "party.xlsx", '<c r="D2"><f>C2-2</f><v>0</v></c>'))
    assert (found.sheets[0].traits, found.unread) == ((("Sword", 2), ("Bow", 0)), [])


def test_an_error_in_an_ods_workbook_is_named(tmp_path):
    def words(*texts):
        return "".join(
            f'<table:table-cell office:value-type="string"><text:p>{t}</text:p></table:table-cell>'
            for t in texts
        )

    rows = (
        words("Name", "Sword", "Bow"),
        words("Bo", "Good") + '<table:table-cell table:formula="of:=[.B2]"/>',
    )
    spaces = " ".join(f'xmlns:{each}="urn:{each}"' for each in ("office", "table", "text"))
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with zipfile.ZipFile(tmp_path / "party.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        body = f'<table:table table:name="Party">{table}</table:table>'
        archive.writestr("content.xml", f"<office:document-content {spaces}>{body}</office:document-content>")
    assert "“=[.B2]” is an error or a formula" in read(tmp_path / "party.ods").unread[0]


def test_an_error_in_a_csv_file_is_named():
    found = read("Name,Sword,Bow\nBo,Good,#N/A\n")
    assert found.sheets[0].traits == (("Sword", 1),) and "#N/A" in found.unread[0]
