import pytest


@pytest.fixture
def inn(gm):
    gm("pc Varg: item silver x20, item Rope", "pc Mira: item silver x20", "person Pell")
    return gm


def debts(gm, line="show debts"):
    return gm.facts(line)["debts"]


def test_debts_add_up_and_giving_pays_them_down(inn):
    inn("owe Varg 5 silver to Pell", "owe Varg 2 sp to Pell", "give Varg 3 silver to Pell")
    assert debts(inn) == ["Varg owes Pell 4 silver"]
    inn("give Varg silver x9 to Pell")
    assert debts(inn) == []
    inn("undo")
    assert debts(inn) == ["Varg owes Pell 4 silver"]


def test_another_s_gift_or_another_thing_pays_nothing(inn):
    inn("owe Varg 5 silver to Pell", "give Mira 2 silver to Pell", "give Varg Rope to Pell")
    inn("give Varg 2 silver to Mira")
    assert debts(inn) == ["Varg owes Pell 5 silver"]


def test_one_s_own_debt_is_paid_before_the_party_s(inn):
    inn("owe party 10 silver to Pell", "owe Varg 2 silver to Pell", "give Varg 5 silver to Pell")
    assert debts(inn) == ["The party owes Pell 7 silver"]


def test_a_favour_stays_until_it_is_settled(inn):
    inn("owe Varg a trip to town to Pell", "owe Varg 5 silver to Pell", "owe Pell a bed to party")
    inn("settle Varg silver to Pell")
    assert debts(inn) == ["Pell owes the party a bed", "Varg owes Pell a trip to town"]
    inn("settle Varg to Pell", "settle Pell to party")
    assert debts(inn) == [] and "no such debt" in inn.refuses("settle Varg to Pell")


def test_a_thing_that_is_owed_is_paid_by_giving_it(inn):
    inn("owe Varg a rope to Pell", "give Varg Rope to Pell")
    assert debts(inn) == []


def test_the_players_know_only_the_open_part(inn):
    inn("owe Varg 5 silver to Pell", "secret owe Varg 100 silver to Pell", "secret owe Mira a life to Pell")
    inn("give Varg 1 silver to Pell")
    assert debts(inn, "previously for party") == ["Varg owes Pell 4 silver"]
    assert debts(inn) == ["Mira owes Pell a life (secret)", "Varg owes Pell 104 silver (secret)"]
    assert "104" not in inn.players_see() and "a life" not in inn.players_see()


def test_debts_follow_a_rename_and_lapse_aloud_with_a_removal(inn):
    inn("owe Varg, Mira 5 silver to Pell", "rename Pell to Pellam", "remove Mira")
    assert debts(inn) == ["Varg owes Pellam 5 silver"]
    assert "no longer owes" in inn("remove Pellam").text and debts(inn) == []


def test_spirits_debts_are_listed_too(inn):
    inn("spirit Gale", 'bargain Mira Gale services=2 owes="a song"')
    assert debts(inn) == ["Gale owes Mira 2 services", "Gale is owed a song"]


@pytest.mark.parametrize(
    "line", ["owe Varg 5 silver to Varg", "owe Varg 0 silver to Pell", "owe Varg 5 to Pell"]
)
def test_what_is_no_debt_is_refused(inn, line):
    assert inn.refuses(line)
