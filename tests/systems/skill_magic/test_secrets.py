def test_the_players_never_learn_a_foe_s_skill(gm):
    gm(
        "cast Hexe Shape Darkness Good vs Kara maintain dice=0,0",
        "cast Hexe Shape Darkness Good dice=-3",
        "fight Hexe, Kara dice=+4,0",
        "cast Hexe Shape Darkness Great",
        "wound Hexe 1 dice=-4",
    )
    assert "Hexe casts a spell on Kara" in gm.players_see()
    assert "Darkness" not in gm.players_see()


def test_a_foe_s_running_spell_shows_on_its_target_to_the_gm_alone(gm):
    gm("cast Hexe Shape Darkness Good vs Kara maintain dice=0,0")
    assert "Shape Darkness" in gm.pane("party")[1]
    assert "Darkness" not in gm.players_see()


def test_a_secret_spell_leaves_no_trace_even_when_it_is_dispelled(gm):
    gm("secret cast Kara Create Image Poor name=Veil maintain force dice=+4", "roll Kara Sword dice=0")
    assert "Veil" not in gm.players_see()
    gm("wound Kara 1 dice=+4", "dispel Mira Veil dice=0")
    assert "Veil" not in gm.players_see()
    assert "concentration" not in gm.players_see()


def test_a_hidden_mage_s_trap_goes_off_unsigned(gm):
    gm(
        "cast Mira Charm Fair name=Snare trigger=Fair maintain dice=0,0",
        "hide Mira",
        "fire Snare vs Kara dice=0",
    )
    seen = gm.players_see()
    assert "A spell goes off" in seen
    assert "Mira" not in seen
    assert "Snare" not in seen
