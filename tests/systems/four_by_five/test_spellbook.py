DART = "spell Fire Dart: Control Energy power=Good range=10m damage aimed=Fair"


def test_the_gm_s_own_spell_is_kept_completed_and_cast(gm):
    gm(DART)
    gm.reopen()
    assert gm.offers("weave Ana Fire") == ["Fire Dart"]
    assert gm.facts("weave Ana Fire Dart on Bram dice=0,0")["damage"] == 3
    gm("unspell Fire Dart")
    gm.refuses("weave Ana Fire Dart")


def test_a_factor_on_the_line_replaces_the_page_s_for_one_casting(gm):
    assert gm.facts("weave Ana Might power=Superb dice=0")["ease"] == 3
    assert gm.facts("weave Ana Might dice=0")["ease"] == 1
    assert gm.facts("weave Ana Regrow Limb power=Fair range=Fair sustained dice=0")["ease"] == 1


def test_a_worked_spell_can_be_replaced_but_not_removed(gm):
    assert "stay" in gm.refuses("unspell Might")
    assert gm.facts("spell Might: Enhance Body power=Great", "weave Ana Might dice=0")["ease"] == 2
    assert gm.facts("unspell Might", "weave Ana Might dice=0")["ease"] == 1


def test_a_spell_cannot_take_the_name_of_a_skill(gm):
    assert "another name" in gm.refuses("spell Control Energy: Enhance Body")


def test_the_spellbook_is_searched_by_any_text(gm):
    assert gm.facts("spellbook legendary+2")["spells"] == ["Ultimate Fireball"]
