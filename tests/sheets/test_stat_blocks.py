import pytest

from fudgetui.sheets.sheet import Sheet
from fudgetui.sheets.vocabulary import Vocabulary
from tests.sheets.typed import read_typed

WORDS = Vocabulary(keywords=("magic", "resistance", "class"))


def read(text):
    return read_typed(text, WORDS)


def only(text):
    reading = read(text)
    assert reading.unread == []
    (sheet,) = reading.sheets
    return sheet


@pytest.mark.parametrize(
    "text",
    [
        "Bob\nSword: Good\nAnimal Lore: Poor",
        "Bob: Sword Good, Animal Lore Poor",
        "Bob — Sword +1; Animal Lore −2",
        "Name: Bob\nSword = Good (+1)\nAnimal Lore (Poor)",
        "Bob\nSword.....Good\nAnimal Lore . . . . Poor",
        "Bob\nSword     Good     Animal Lore     Poor",
        "Bob\nSword: Good Animal Lore: Poor",
        "Bob\nSword\nGood\nAnimal Lore\nPoor",
        "Bob\nSkills: Sword Good, Animal\nLore Poor",
        "Bob\nSkills: Sword Good, Ani-\nmal Lore\nPoor",
        "Bob\nGood: Sword\nPoor: Animal Lore",
        "Bob\nGood:\n  Sword\nPoor:\n  Animal Lore",
        "Bob\n• Good Sword\n• Poor (-2) Animal Lore",
        "Bob\nTrait,Level\nSword,1\nAnimal Lore,Poor",
        "## Bob\n### Combat\n- **Sword**: Good\n### Other\n- *Animal Lore* - Poor",
        "# Bob\n| Skill | Level |\n|---|---|\n| Sword | Good |\n| Animal Lore | Poor |",
        "[b]Bob[/b]\n[list]\n[*]Sword: Good\n[*]Animal Lore: [i]Poor[/i]\n[/list]",
        "<h2>Bob</h2>\n<p>Sword&nbsp;Good<br>Animal Lore Poor</p>",
        "Bob\nSword\tAnimal Lore\nGood\tPoor",
        "Bob\nSword\nAnimal Lore\nGood\nPoor",
        "Bob\nGood\nSword\nPoor\nAnimal Lore",
        "Bob\nSkill\tLevel\tCost\nSword\tGood\t3\nAnimal Lore\tPoor\t0",
        "<h1>Bob</h1><table><tr><th>Skill<th>Level<tr><td>Sword<td>Good<tr><td>Animal Lore<td>Poor</table>",
        "> **Bob**\r\n> Sword Good, Animal Lore Poor",
    ],
)
def test_one_character_reads_the_same_in_every_layout(text):
    assert only(text) == Sheet("Bob", None, (("Sword", 1), ("Animal Lore", -2)))


@pytest.mark.parametrize(
    ("level", "number"),
    [("Superb+2", 5), ("Legendary+1", 5), ("Terrible−1", -4), ("Superb +3", 3), ("Good (2)", 1), ("0", 0)],
)
def test_levels_run_past_both_ends_of_the_ladder(level, number):
    assert only(f"Bob\nSword: {level}").traits == (("Sword", number),)


def test_the_tables_own_ladder_is_read_beside_the_standard_one():
    ladder = ("Awful", "Bad", "Meh", "So So", "Nice", "Very Nice", "Ace", "Godly")
    (sheet,) = read_typed("Bob: Axe Very Nice, Bow Great, Run Godly+1", Vocabulary(ladder)).sheets
    assert sheet.traits == (("Axe", 2), ("Bow", 2), ("Run", 5))


@pytest.mark.parametrize(
    "text",
    [
        "Orc: Axe Good\nGreat Bear: Claws Fair",
        "Orc\nAxe Good\n\nGreat Bear\nClaws Fair",
        "Orc\nSkills: Axe Good\nName: Great Bear, a beast\nSkills: Claws Fair",
        "Orc\nSkills: Axe Good\nGreat Bear\n\nSkills: Claws Fair",
        "2.1 - Orc\nAxe: Good\n\n2.2 - Great Bear\nClaws: Fair",
        "# Monsters\n\n## Orc\nAxe Good\n## Great Bear\nClaws Fair",
        "Here are two I made.\n\n**Orc** Axe Good\n\n**Great Bear** Claws Fair\n\nGood luck, all!",
    ],
)
def test_each_name_starts_a_character(text):
    sheets = read(text).sheets
    assert [(sheet.name, sheet.traits) for sheet in sheets] == [
        ("Orc", (("Axe", 1),)),
        ("Great Bear", (("Claws", 0),)),
    ]


def test_the_apps_own_lines_are_read():
    text = (
        'secret npc Wolf x2: Bite Good, scale -2, gift "Very Good", item Rope x2, resistance +2, class beast'
    )
    items = ("scale -2", 'gift "Very Good"', 'item "Rope" x2', "resistance +2", 'class "beast"')
    assert read(text).sheets == tuple(Sheet(f"Wolf {n}", "npc", (("Bite", 1),), items, True) for n in (1, 2))


def test_whatever_ends_in_a_level_is_a_trait():
    sheet = only("Alfred the Great\nMagic: Good\nPower: Great\nSpirit Walk: Fair, Shield Poor\nHistory: Good")
    assert sheet.name == "Alfred the Great"
    assert dict(sheet.traits) == {"Magic": 1, "Power": 2, "Spirit Walk": 0, "Shield": -2, "History": 1}


@pytest.mark.parametrize(
    "text",
    [
        "Gifts: Good Looks, Night Vision. Faults: Poor",
        "Gifts:\n  Good Looks; Night\n  Vision;\nFaults:\n  Poor",
        "GIFTS\n\nGood Looks\n\nNight Vision (2 gifts)\n\nFAULTS\n\nPoor",
        "Gifts:            Faults:\nGood Looks        Poor\nNight Vision",
    ],
)
def test_gifts_and_faults_are_read_from_any_kind_of_list(text):
    assert only(f"Bob\nAxe Good\n{text}").items == (
        'gift "Good Looks"',
        'gift "Night Vision"',
        'fault "Poor"',
    )


@pytest.mark.parametrize(
    ("gear", "items"),
    [
        ("Weapons: Axe +3", ['weapon "Axe" +3']),
        ("Equipment: Axe (ODF +6), mail (+3 DDF)", ['weapon "Axe" +3', 'armor "mail" +2']),
        ("Equipment: pistol (ODF +4)", ['gun "pistol" +4']),
        ("Gear: buckler +1, rope (50 ft), torch x3", ["shield +1", 'item "rope (50 ft)"', 'item "torch" x3']),
        ("ODF: +5", ['weapon "Attack" +2']),
        ("Armor: scales +4\nDDF: +5", ['armor "scales" +4', 'note "DDF +5"']),
    ],
)
def test_a_printed_factor_loses_strength_and_scale_but_a_plain_bonus_does_not(gear, items):
    sheet = only(f"Ogre\n{gear}\nStrength: Great\nScale: +1")
    assert [item for item in sheet.items if item != "scale +1"] == items


@pytest.mark.parametrize("line", ["Sword: Gud", "Speed: 30", "Bow Good +2", "Axe: Fair", "His luck is good"])
def test_a_line_that_gives_nothing_is_listed_with_its_number(line):
    reading = read(f"Bob\nAxe: Good\n{line}")
    assert reading.sheets[0].traits == (("Axe", 1),)
    assert [message[:7] for message in reading.unread] == ["Line 3:"]


def test_prose_is_a_note_and_is_never_mined_for_traits():
    reading = read(
        "Bob\nAxe Good\n\nIt takes a Perception roll of Great, Stealth Good or so, to see him at night."
    )
    assert (reading.sheets[0].traits, reading.sheets[0].items[0][:14]) == ((("Axe", 1),), 'note "It takes')
    assert "it is prose" in reading.warnings[0]


def test_a_range_takes_its_middle_and_says_so():
    reading = read("Bob\nAxe: Good to Superb\nScale: -6 to -2")
    assert reading.sheets == (Sheet("Bob", None, (("Axe", 2),), ("scale -4",)),)
    assert all("is a range, read as its middle" in warning for warning in reading.warnings)
    assert len(reading.warnings) == 2


def test_a_weapon_that_is_also_in_the_pack_keeps_its_bonus_and_count():
    assert only("Bob\nWeapons: Dagger +1\nEquipment: Dagger x3").items == ('weapon "Dagger" +1 x3',)


def test_a_guess_comes_with_a_warning():
    assert "one trait" in read("Bob\nClimbing, Swimming: Good").warnings[0]
    assert "+2 stands beside it" in read("Bob\nAxe: Good (+2)").warnings[0]


def test_an_overlong_gift_is_kept_as_a_note_and_an_overlong_note_is_split():
    reading = read(f"Bob\nAxe Good\nGifts: {'x' * 61}\nNotes: {'word ' * 300}")
    gift, first, second = reading.sheets[0].items
    assert gift == f'note "Gift: {"x" * 61}"'
    assert (first.count("word"), second.count("word")) == (200, 100)
    assert "kept as a note" in reading.warnings[0]


def test_stats_without_a_name_take_the_files_and_say_so(tmp_path):
    (file := tmp_path / "Old_Meg.txt").write_text("Axe: Good")
    assert read(file).sheets[0].name == "Old Meg"
    assert read("Axe: Good").warnings == [
        "Line 1: no name stands above this, so the character is called “Unnamed”."
    ]


@pytest.mark.parametrize("line", ["- | Gifts: Lucky", "- • Gifts: Lucky", "•|\nGifts: Lucky"])
def test_a_divider_with_nothing_before_it_is_passed_over(line):
    assert only(f"Bob\nSword: Good\n{line}").items == ('gift "Lucky"',)


@pytest.mark.parametrize(
    "text",
    [
        'Bob,,\nSkills,,\nSword:,Good,(3)\n"Lore, Animal",Poor,\n,,\nScale,2,',
        'Bob;\nSword;Good\n"Lore, Animal";Poor\nScale;+2',
        "Bob, Thief, 792 A.D.\nLimits: four attributes; 35 free skill levels, with no more than one\n"
        "Superb, one Great; magic available.\nSword: Good\nLore, Animal: Poor\nScale 2",
        "Bob\nSkills: Fair to Superb (whatever it was trained to do, such\nas fetching, guarding and so\n"
        "on)\nSword: Good\nLore, Animal: Poor\nScale 2",
    ],
)
def test_a_sheet_saved_from_cells_or_wrapped_by_a_page_gives_only_its_own_stats(text):
    (sheet,) = read(text).sheets
    assert (sheet.name, sheet.traits) == ("Bob", (("Sword", 1), ("Lore, Animal", -2)))
    assert [item for item in sheet.items if not item.startswith("note")] == ["scale +2"]


@pytest.mark.parametrize(
    ("text", "traits", "items"),
    [
        ("Weapons: Axe (+4), Dagger +1", {}, ['weapon "Axe" +4', 'weapon "Dagger" +1']),
        ("## Weapons\n| Name | Damage |\n|---|---|\n| Axe | +3 |", {}, ['weapon "Axe" +3']),
        ("Offensive: +2 (bite) plus poison", {}, ['weapon "bite" +2']),
        ("Skills: Bow: 0, Guns: +2, History: -1", {"Bow": 0, "Guns": 2, "History": -1}, []),
        ("**Skills**\n\n**Bow:** Good\n\n**Language:** Elf Fair", {"Bow": 1, "Language: Elf": 0}, []),
        ("Powers:\n\nFear: Good\n\nFlight", {"Fear": 1}, ['power "Fear"', 'power "Flight"']),
        ("Powers\nFear:\tGood\t(6)", {"Fear": 1}, ['power "Fear"']),
        ("Gifts\nRich;\nTall\nPowers\nAir, Sea", {}, ['gift "Rich"', 'gift "Tall"', 'power "Air, Sea"']),
        ("Gifts: Health Good (+1 DDF)", {"Health": 1}, ['gift "Health Good (+1 DDF)"']),
        ("Faults: Bad Temper, Greedy, Afraid of Deep Water\nScale +2", {}, [
            'fault "Bad Temper"', 'fault "Greedy"', 'fault "Afraid of Deep Water"', "scale +2"
        ]),
    ],
)  # fmt: skip
def test_an_entry_is_read_as_what_its_section_holds(text, traits, items):
    (sheet,) = read(f"# Bob\n{text}").sheets
    assert dict(sheet.traits) == traits
    assert [item for item in sheet.items if not item.startswith("note")] == items


def test_a_narrow_column_parts_no_entry_and_a_remark_is_none():
    text = "Bob\nAxe Good\nFaults\n(Two free faults, five taken, paid for with\ngifts)\nVain;\n"
    items = only(f"{text}Wanted in every port between here and\nthe sea;\nRude").items
    faults = ["Vain", "Wanted in every port between here and the sea", "Rude"]
    assert [item for item in items if not item.startswith("note")] == [f'fault "{each}"' for each in faults]
