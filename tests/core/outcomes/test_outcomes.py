import pytest

from fudge_rules.core.outcomes.forms import AMOUNTS, KIND, NAME
from fudge_rules.core.outcomes.working import OUTCOME_KINDS
from fudge_rules.systems.four_by_five.worked_spells import worked_spells
from tests.generating import OUTCOME_AMOUNTS


@pytest.fixture
def gm(gm):
    gm(
        "pc Ana: Control Energy Superb, Control Body Superb, Charm Great, Rope Use Good, talent 99",
        "pc Kara: Sword Good, weapon Sword +2",
        "npc Orc: Axe Good, Running Good, weapon Axe +2, hurt 1",
        "npc Hex: Control Body Superb, talent 9",
        "spirit Imp: Power Good, plane physical",
    )
    return gm


def typed_forms(game):
    assert OUTCOME_AMOUNTS.keys() == AMOUNTS.keys()
    for kind in game.added(OUTCOME_KINDS):
        blanks = {**OUTCOME_AMOUNTS, KIND: "fire", NAME: "held" if kind.closed else "Axe"}
        for form in kind.forms:
            yield kind, " ".join(blanks.get(word, word) for word in form.split())


def test_every_form_is_read_as_its_own_kind_and_written_so_that_it_reads_back(gm):
    for kind, typed in typed_forms(gm.game):
        (told,) = gm.facts(f"outcomes Charm: {typed}")["outcomes"]
        (stored,) = gm.journal[len(gm.journal)].steps[0].events[0]["outcomes"]
        assert stored["kind"] == kind.name, typed
        assert gm.facts(f"outcomes Charm: {told}")["outcomes"] == [told]


@pytest.mark.parametrize("target", ["on Ana", "on Orc", "on Imp", ""])
def test_every_kind_works_on_any_target_and_undoes(gm, target):
    before = gm.game.state
    for typed in dict(typed_forms(gm.game)).values():
        gm(f"cast Ana Charm Fair {target} for=1m dice=0 does={typed}", "advance 2m", "undo", "undo")
        assert gm.game.state == before, typed


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("makes them sad", "is not an outcome"),
        ("-2 to Runnning", "Did you mean Running"),
        ("held once", "once"),
        ("heals 1 until ended", "happens once"),
        (", ".join(["held"] * 13), "too many"),
    ],
)
def test_a_bad_outcome_is_refused_with_its_cause(gm, typed, reason):
    assert reason in gm.refuses(f"outcomes Charm: {typed}")


def test_outcomes_complete(gm):
    assert "movement" in gm.offers("outcomes Charm: held, -2 to mov")
    assert "heals" in gm.offers("cast Ana Charm Fair does=hea")


def test_the_panes_say_what_a_spell_does_to_each_target(gm):
    gm("cast Ana Charm Fair on Kara, Orc maintain dice=0 does=-2 to movement, flying")
    assert gm.pane("spells") == ["Ana Charm −1 Kara −2 to movement, flying, Orc −2 to movement, flying"]
    assert gm.pane("spells", "players") == ["Ana Charm −1 Kara −2 to movement, flying, Orc flying"]


@pytest.mark.parametrize("does", ["-2 to Sword", "Sword at Poor", "is zorked", "natural weapon Zork +1"])
def test_a_secret_spell_s_outcomes_are_secret(gm, does):
    seen = gm.pane("party", "players")
    gm(f"secret cast Ana Charm Fair on Kara for=1m name=Zork dice=0 does={does}")
    assert gm.pane("party", "players") == seen
    gm("advance 2m")
    assert "zork" not in gm.players_see().lower()


def test_a_foe_s_spell_does_not_tell_its_name_or_what_it_learns(gm):
    does = "does=tells fighting skill, Sword at Poor"
    gm(f"weave Hex Control Body power=Fair duration=1m on Kara name=Zork dice=0 {does}")
    assert "Zork" not in gm.players_see() and "fighting skill" not in gm.players_see()


def test_the_same_spell_twice_does_not_add_up(gm):
    gm("weave Ana Stumble on Orc dice=0", "weave Hex Stumble on Orc dice=0")
    assert gm.facts("roll Orc Running dice=0")["rolled"] == 1 - 1 - 2  # Good, Hurt, and one Stumble


def test_a_quenched_blast_is_less_for_everyone_in_it_and_only_once(gm):
    gm("set Hex: Diminish Energy Superb", "weave Hex Quench Fireball on Ana dice=0", "advance 1d")
    assert gm("weave Ana Big Fireball on Hex, Kara dice=0").text.count("−4 Quench Fireball = 4") == 2
    assert gm.facts("weave Ana Big Fireball on Hex dice=0")["damage"] == 8


def test_each_worked_spell_has_help_of_its_own(gm):
    abouts = {name: about for name, _, about in worked_spells()}
    assert len(set(abouts.values())) == 77
    assert abouts["Quick Mending"] in gm("help Quick Mending").text
    assert "mends in 1 day" in gm("spellbook quick").text


def test_a_rest_that_heals_three_levels_says_three(gm):
    gm("wound Kara Incapacitated")
    assert "heals 3 levels with rest" in gm("rest Kara 3w").text


def test_with_the_house_rule_only_second_sight_shows_a_bodiless_spirit(gm):
    gm("rule second-sight on")
    assert not gm.pane("spirits", "players") and gm.pane("spirits")
    for showing in ("effect Imp visible", "manifest Imp", "set Kara: gift Second Sight"):
        gm(showing)
        assert gm.pane("spirits", "players")
        gm("undo")


def test_the_opposite_of_a_known_state_is_no_slip_for_it(gm):
    assert "is invisible" in gm("outcomes Veil: is invisible").text


def test_an_enchanted_weapon_is_listed_once(gm):
    gm("pc Ilse: Enhance Matter Superb, talent 5, weapon Bow +2")
    gm("weave Ilse Enhance Matter power=Fair duration=10m on Ilse does=gear Bow +1 dice=+2")
    sheet = gm("sheet Ilse").text
    assert "Bow +3" in sheet and "Bow +2" not in sheet
