def test_a_bargain_records_what_is_owed_each_way(gm):
    gm('bargain Bob Gale services=2 owes="a song"', 'bargain Bob Gale owes="a feast"')
    assert (gm.show("Gale")["services"], gm.show("Gale")["owes"]) == (3, ["a song", "a feast"])
    gm("paid Gale a so")
    assert gm.show("Gale")["owes"] == ["a feast"]
    gm("paid Gale")
    assert "Nothing is owed" in gm.refuses("paid Gale")


def test_a_thing_promised_twice_is_paid_twice(gm):
    gm("bargain Bob Gale owes=honey", "bargain Bob Gale owes=honey", "paid Gale hon")
    assert gm.show("Gale")["owes"] == ["honey"]


def test_only_a_much_stronger_shaman_cows_a_spirit(gm):
    assert gm.facts("intimidate Bob Imp services=2")["services"] == 2
    assert "will of Superb" in gm.refuses("intimidate Bob Gale")
    assert gm.facts("rule intimidation 1", "intimidate Bob Gale")["services"] == 1


def test_penance_mends_a_broken_taboo(gm):
    gm("taboo Gale no iron in the grove", "taboo Gale no iron broken", "penance Gale fast for a day")
    sheet = gm.show("Gale")
    assert (sheet["broken"], sheet["penance"]) == (["no iron in the grove"], "fast for a day")
    gm("penance Gale done")
    sheet = gm.show("Gale")
    assert (sheet["taboos"], sheet["broken"], sheet["penance"]) == (["no iron in the grove"], [], None)
    assert "no penance" in gm.refuses("penance Gale done")


def test_a_broken_taboo_must_be_told_from_its_like(gm):
    gm("taboo Gale no iron", "taboo Gale no fire")
    assert "“no iron” or “no fire”" in gm.refuses("taboo Gale no broken")
    assert "which one" in gm.refuses("taboo Gale broken")


def test_a_taboo_is_the_same_in_any_case(gm):
    gm("taboo Gale no iron", "set Gale: taboo No Iron")
    assert gm.show("Gale")["taboos"] == ["No Iron"]
