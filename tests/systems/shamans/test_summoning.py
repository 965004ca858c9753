import pytest

TO_NEW_MOON = 28 * 86400 - 8 * 3600


@pytest.mark.parametrize(("stay", "seconds"), [("", TO_NEW_MOON), ("for=2h", 7200), ("for=60d", TO_NEW_MOON)])
def test_a_stay_never_passes_the_new_moon_and_services_outlast_it(gm, stay, seconds):
    gm("bargain Bob Gale", f"summon Bob Gale {stay}", f"advance {seconds - 1}s")
    assert gm.show("Gale")["plane"] == "physical"
    gm("advance 1s")
    assert (gm.show("Gale")["plane"], gm.show("Gale")["services"]) == ("astral", 1)


@pytest.mark.parametrize("stay", ["task", "for=task", "for=1h task"])
def test_a_spirit_called_for_a_task_goes_back_after_one_service(gm, stay):
    assert "for one task" in gm("bargain Bob Gale services=2", f"summon Bob Gale {stay}").text
    assert gm.facts("service Gale fill the sails")["services"] == 1
    assert (gm.show("Gale")["plane"], gm.view().coming) == ("astral", ())


def test_one_shamans_task_is_not_charged_to_another(gm):
    gm("bargain Kara Gale", "summon Bob Gale task", "service Gale")
    assert (gm.show("Gale")["services"], gm.show("Gale")["master"]) == (1, "Kara")


def test_a_service_is_the_summoners_unless_another_is_named(gm):
    gm("bargain Bob Gale services=2", "bargain Kara Gale services=2", "summon Bob Gale")
    assert "for Bob" in gm("service Gale").text
    assert "for Kara" in gm("service Gale master=Kara").text


def test_a_spirit_serves_only_if_it_owes_and_can(gm):
    assert "owes no services" in gm.refuses("service Gale")
    gm("bargain Bob Gale", "effect Gale unconscious")
    assert "cannot act" in gm.refuses("service Gale")


def test_only_a_spirit_that_came_when_called_goes_when_dismissed(gm):
    assert gm.facts("summon Bob Gale", "dismiss Gale")["plane"] == "astral"
    assert "already" in gm.refuses("dismiss Gale")
    gm("set Imp: host Kara")
    assert "banish" in gm.refuses("dismiss Imp")
    assert "banish" in gm.refuses("summon Bob Imp")


def test_a_summoned_rider_leaves_its_host_when_its_time_is_up(gm):
    assert "Kara is free of Gale" in gm("summon Bob Gale for=1h", "set Gale: host Kara", "advance 1h").text
    assert gm.show("Kara")["conditions"] == []


def test_a_manifested_body_lasts_until_the_spirit_goes_back(gm):
    gm("manifest Gale: Strength Superb")
    sheet = gm.show("Gale")
    assert (sheet["plane"], sheet["conditions"], sheet["traits"]["Strength"]) == (
        "physical",
        ["manifested"],
        3,
    )
    gm("dismiss Gale")
    assert gm.show("Gale")["conditions"] == []
