import pytest

from fudge_rules.engine.refusals import Ambiguous, Malformed


@pytest.fixture
def gm(gm):
    gm(
        "pc Mira: Willpower Good, Climbing Good, Cooking Fair, Create Image Great, Brute Force Fair",
        "pc Dan Smith: Climbing Poor",
        "npc Orc: Axe Fair",
        "npc Orc x2: Axe Good",
        "spirit Grey Pack",
        "spirit Grim",
    )
    return gm


def resolved(gm, line, selected=None):
    reply = gm.table.run(line, selected)
    assert reply.ok, reply.text
    return gm.journal[reply.entry].steps[0].line


@pytest.mark.parametrize(
    ("typed", "full"),
    [
        ("R mí CLIM −1 vs goo", "roll Mira Climbing -1 vs Good"),
        ("roll dan smith climbing dice=++0-", "roll Dan Smith Climbing"),
        ("roll “Dan Smith” will", "roll Dan Smith Willpower"),
        ("roll Orc 2 Axe +2 -1 +2", "roll Orc 2 Axe +3"),
        ("roll Orc 2 Axe +1", "roll Orc 2 Axe +1"),
        ("roll Mira Brute Force", "roll Mira Brute Force"),
        ("roll Mira Juggling secret", "secret roll Mira Juggling"),
        ('roll Mira "Climbnig"', 'roll "Mira" "Climbnig"'),
        ("roll party,Orc* Perception", "roll party, Orc* Perception"),
        ("roll Mira Climbing vs Superb+2", "roll Mira Climbing vs Legendary+1"),
        ("roll 2D6 – 1", "roll 2d6−1"),
        ('wound "Orc" 2', 'wound "Orc" 2'),
        ("wound Orc 2 2", "wound Orc 2 2"),
        ("effect Mira Blessed +1 for=1 hour 30 minutes secret", "secret effect Mira Blessed +1 for=1h30m"),
        ("effect Mira Life Force +1", "effect Mira Life Force +1"),
        ("effect Mira unconscious secret", "secret effect Mira unconscious"),
        (
            "cast Mira create Fair name=Red Dragon maintain",
            "cast Mira Create Image Fair maintain name=Red Dragon",
        ),
        ("cast Mira create Fair now vs Orc", "cast Mira Create Image Fair vs Orc now"),
        ("note use the force", "note use the force"),
        ("note dice=3 are loaded, time=up", "note dice=3 are loaded, time=up"),
        ('note "hush" secret', "secret note hush"),
        ("npc Strike Force", "npc Strike Force like nobody"),
        (
            "pc Al: Sword=+1, Riding: Pony: Great, fault Dark Secret",
            'pc Al: Sword Good, "Riding: Pony" Great, fault Dark Secret',
        ),
        (
            "pc Al: Power Bite Good, power Flight, Magic Shield Fair",
            "pc Al: Power Bite Good, power Flight, Magic Shield Fair",
        ),
        ("set Mira: clim Superb", "set Mira: Climbing Superb"),
        ("set Mira: Create Good", "set Mira: Create Good"),
    ],
)
def test_the_journal_keeps_the_line_in_full(gm, typed, full):
    assert resolved(gm, typed) == full


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("wound Orc 2", ['wound "Orc" 2', 'wound "Orc 2" POINTS']),
        ("roll Mira C", ["Climbing", "Cooking", "Create Image"]),
        ("roll Mira Climbing vs Gre", ["Great", "Grey Pack"]),
        ("roll Mira Climbing vs Gr", ["Grey Pack", "Grim"]),
    ],
)
def test_a_line_with_two_readings_is_refused_with_both(gm, line, said):
    with pytest.raises(Ambiguous) as refusal:
        gm.table.language.parse(line)
    assert all(part in refusal.value.reason for part in said)


def test_a_number_is_never_cut_to_a_prefix(gm):
    gm("npc Rat x12", "remove Rat 1")
    gm("remove Rat 11, Rat 12")
    assert gm.refuses("remove Rat 1")


def test_the_last_of_a_numbered_band_is_not_wounded_by_its_number(gm):
    gm("npc Rat x2", "remove Rat 1")
    assert 'wound "Rat 2" POINTS' in gm.refuses("wound Rat 2")


@pytest.mark.parametrize(
    ("line", "word", "offer"),
    [
        ("rol Mira Climbing", "rol", "roll Mira Climbing"),
        ("roll Mria Climbing", "Mria", "roll Mira Climbing"),
        ("roll Mira Climbnig +1", "Climbnig", "roll Mira Climbing +1"),
        ("roll Mira Climbing vs Supreb", "Supreb", "roll Mira Climbing vs Superb"),
        ("roll Mira Climbing dise=0", "dise", "roll Mira Climbing dice=0"),
        ("cast Mira Create Image Fair maintian", "maintian", "cast Mira Create Image Fair maintain"),
        ("odds roll Mria Climbing", "Mria", "odds roll Mira Climbing"),
        ("pc Al: Sword Good, Shield, Axe Fair", "Shield", "note pc Al: Sword Good, Shield, Axe Fair"),
        ("effect Mira Blessed +1 for=soon", "soon", "effect Mira Blessed +1"),
    ],
)
def test_an_error_points_at_the_word_and_offers_the_fix(gm, line, word, offer):
    reply = gm.table.run(line)
    assert (reply.ok, line[slice(*reply.span)], reply.offer) == (False, word, offer)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("roll Mira", "needs TRAIT"),
        ("wound Mira", "POINTS or WOUND"),
        ("roll Mira Climbing vs Nobody", "“Nobody” is not a level or anyone at the table"),
        ("roll Mira, Nobody Climbing", "“Nobody"),
        ("roll Mira Climbing dice=0 dice=1", "twice"),
        ("roll Mira Climbing dice=+-0", "3 Fudge dice"),
        ("pc Alfred the Great", "colon"),
        ("pc Al: Sword Good force", "start of the line"),
        ("pc " + "A" * 61, "60 characters"),
        ("npc Rat x101", "x1 to x100"),
        ("note " + "a" * 4001, "4000 characters"),
        ("note " + "a" * 10_000, "10,000 characters"),
        ("advance 101 years", "100 years"),
        ("secret", "Give a command"),
    ],
)
def test_a_refusal_names_the_cause(gm, line, said):
    assert said in gm.refuses(line)


def test_the_selected_character_may_be_left_out(gm):
    assert resolved(gm, "roll clim vs Good", "Mira") == "roll Mira Climbing vs Good"
    assert resolved(gm, "wound 3", "Orc 2") == "wound Orc 2 3"


def test_whoever_has_the_turn_may_be_left_out(gm):
    gm("fight Orc 1, Mira dice=+4,0")
    assert resolved(gm, "attack Axe vs Mira Dodge") == "attack Orc 1 Axe vs Mira Dodge"


def test_a_mistyped_name_is_not_taken_for_a_trait_of_the_selected_character(gm):
    with pytest.raises(Malformed):
        gm.table.language.parse("roll Dna Smith Climbing", ["Mira"])


def test_control_characters_are_dropped_on_the_way_in(gm):
    assert gm("pc A\x1b[31m\u202eB\ud800\tC").facts["added"] == ["A[31mB C"]


def test_a_long_list_of_names_is_read(gm):
    gm("npc Rat x100")
    assert (
        len(gm.facts(f"roll {', '.join(f'Rat {n}' for n in range(1, 101))} Bite vs Good")["results"]) == 100
    )


def test_a_number_after_a_name_is_part_of_a_name_before_it_is_an_option(gm):
    gm("pc Fenn: Create Fire Great", "npc Giant Eel x2", "npc Eel Priest")
    assert "on Giant Eel 1" in gm("cast fenn create fire good on eel 1 dice=+1").text


def test_a_new_name_that_starts_with_of_is_only_offered(gm):
    gm.refuses("Place of Wolves", "made-up")
    gm("place Place of Wolves", 'place "of Wolves"')
