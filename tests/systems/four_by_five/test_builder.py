import random

import pytest

from fudge_rules.core.characters import Roster
from fudge_rules.systems.four_by_five.builder import draft

DIALS = "Caster Spell Target Action Realm Power Range Area Duration Nature Timing Effect Outcomes Aim"


def turned(gm, **positions):
    moved = {}
    for name, label in positions.items():
        moved[name] = dial(draft(gm.game, None, moved), name).positions.index(label)
    return draft(gm.game, None, moved)


def dial(drafted, name):
    return next(each for each in drafted.dials if each.name == name)


def summary(drafted):
    return [span.text for span in drafted.summary]


def parsed(gm, line):
    return gm.table.language.parse(line)


def test_the_dials_open_on_the_selected_wizard_s_first_skill(gm):
    drafted = draft(gm.game, gm.game[Roster].by_name["hexe"], {})
    assert [each.name for each in drafted.dials] == DIALS.split()
    assert drafted.line == "weave Hexe Diminish Body power=Fair"


def test_each_factor_shows_its_meaning_and_the_summary_what_set_the_ease(gm):
    drafted = turned(gm, Power="Good", Range="Great")
    assert (dial(drafted, "Range").meaning, dial(drafted, "Range").decisive) == ("120 m", True)
    assert (dial(drafted, "Power").meaning, dial(drafted, "Power").decisive) == (
        "damage +2, trait ±2, Scale ±1",
        False,
    )
    assert summary(drafted) == ["Ease Great, set by Range", "3 mana", "Enhance Body Superb: 81%"]
    assert dial(turned(gm, Range="Great", Nature="subtle"), "Range").meaning == "960 m"


@pytest.mark.parametrize(
    ("positions", "objection"),
    [
        ({"Effect": "Strength"}, "Duration"),
        ({"Power": "Legendary"}, "needs the gift Legendary Magic"),
        ({"Power": "Superb", "Duration": "Superb", "Timing": "sustained"}, "no spell goes past"),
        ({"Action": "Sense"}, "Ana has no Sense Body"),
    ],
)
def test_the_summary_says_why_a_line_would_be_refused(gm, positions, objection):
    assert objection in summary(turned(gm, **positions))[-1]


def test_a_draft_casts_and_saves_as_shown(gm):
    drafted = turned(gm, Target="on Bram", Power="Good", Duration="Fair", Effect="Sword")
    assert gm.facts(f"{drafted.line} dice=0")["mana"] == 2
    assert gm.show("Bram")["traits"]["Sword"] == 3
    assert gm.facts(drafted.save("Keen: Edge"), 'weave Ana "Keen: Edge" dice=0')["mana"] == 2


def test_choosing_a_spell_resets_the_factors_but_not_the_target(gm):
    assert turned(gm, Target="vs Orc", Power="Superb", Spell="Might").line == "weave Ana Might vs Orc"
    assert "power=Superb" in turned(gm, Spell="Might", Power="Superb").line


def test_every_page_of_the_spellbook_is_cast_by_its_name(gm):
    gm("spell Long Shot: Control Energy damage aimed=Legendary pierce")
    for position, name in list(enumerate(dial(turned(gm), "Spell").positions))[1:]:
        line = draft(gm.game, None, {"Spell": position}).line
        assert parsed(gm, line).args["page"].name == name


def test_with_no_wizard_the_line_only_works_out_the_ease(gm):
    gm("remove Ana, Hexe")
    assert gm.facts(turned(gm, Spell="Big Fireball", Aim="Fair, piercing").line)["mana"] == 6


def test_every_position_of_every_dial_gives_lines_that_parse(gm):
    for each in turned(gm).dials:
        for position in range(len(each.positions)):
            drafted = draft(gm.game, None, {each.name: position})
            assert parsed(gm, drafted.line).verb.name == "weave"
            assert parsed(gm, drafted.save("Mine")).verb.name == "spell"


def test_lines_parse_whatever_the_names_and_however_the_dials_stand(gm):
    gm(
        'npc "Orc 2": "Hold on Tight" Good, "Riding: Pony" Fair, "Subtle Hint" Good, talent 1',
        'npc "Ana Might": talent 1',
        'npc "Fear on Legs": "Damage Dealing" Good, talent 1',
        'npc "Orc Axe"',
        'npc "Odd, the Secret": talent 1',
        'spell "Pierce on Sight": Control Energy damage',
        "rule ladder Dire, Weak, So So, Fine, Able, Very Able, Grand, Mythic",
    )
    dice = random.Random(1)
    for _ in range(150):
        moved = {}
        for name in DIALS.split()[: dice.choice((3, 13))]:
            moved[name] = dice.randrange(len(dial(draft(gm.game, None, moved), name).positions))
        drafted = draft(gm.game, None, moved)
        caster, target = (
            each.positions[each.position] for each in map(dial, [drafted] * 2, ("Caster", "Target"))
        )
        args = parsed(gm, drafted.line).args
        named = [who.name for who in args.get("targets") or args.get("resisting") or ()]
        assert args["caster"].name == caster, drafted.line
        assert named == ([] if target == "none" else [target[3:]]), drafted.line
        assert parsed(gm, drafted.save("Mine")).verb.name == "spell"
