"""A traitor's blow that is corrected, and a death that was only feigned."""

import pytest

from fudge_rules.core.characters import Roster
from fudge_rules.core.conditions import DEAD
from fudge_rules.core.projection import known_to
from fudgetui.recap.formats import FORMATS
from fudgetui.recap.selection import Selection
from tests.playing import Sitting
from tests.table.test_leaks import everything


@pytest.fixture(autouse=True)
def table(gm):
    gm("pc Ann", "pc Bo: Sword Great", "pc Cy", "npc Orc", "npc Duke", "rule turn-order none")


@pytest.mark.parametrize("order", ["secret tactics Bo: attack Ann", "secret plan Bo: attack Ann"])
@pytest.mark.parametrize("weapon", ["Sword Great", "Bow Superb, weapon Bow +0"])
@pytest.mark.parametrize("correction", ["attack Bo +1 vs Ann dice=+1,-1", "round Bo vs Cy"])
def test_correcting_a_secret_blow_at_a_friend_keeps_it_secret(gm, order, weapon, correction):
    gm(f"set Bo: {weapon}", "remove Orc", "set Duke: Sword Terrible", "fight", order, "round")
    gm.table.run(f"amend {correction}")
    gm.table.run("round")
    lines = [line for line in gm.players_see().split("\n") if "Bo" in line and "Duke" not in line]
    assert not [line for line in lines if "Ann" in line or "Cy" in line]


@pytest.mark.parametrize("line", ["engage Ann +1", "engage Bo +1"])
def test_an_engagement_with_no_target_does_not_name_a_secret_opponent(gm, line):
    gm("fight", "secret engage Bo vs Ann", line)
    assert "engages" not in gm.players_see()


def test_a_feigned_death_outlasts_a_journey(gm):
    gm("go to Keep", "kill Duke", "secret revive Duke")
    for line in ("go to Town", "advance 1h", "go to Keep"):
        gm(line)
        known = known_to(gm.game, "players")
        duke = known[Roster].by_name["duke"]
        assert DEAD.on(known, duke) and duke.away == gm.game[Roster].by_id[duke.id].away


@pytest.mark.parametrize("secret", ["kill Duke; secret revive Duke", "away Duke; secret back Duke"])
@pytest.mark.parametrize("line", ["fight", "roll foes Perception"])
def test_a_group_that_would_take_in_someone_who_is_there_in_secret_is_asked_about(gm, secret, line):
    gm(*secret.split("; "))
    assert "force" in gm.refuses(line)


@pytest.mark.parametrize("line", ["effect Ann weak from the curse", "give Ann 1 curse mark"])
def test_an_effect_or_an_item_is_about_whoever_gets_it(gm, line):
    gm("secret effect Ann Cursed -1")
    assert "force" in gm.refuses(line) and "urse" not in everything(gm)


def test_a_secret_ally_stays_behind_like_any_bystander(gm):
    gm("go to Inn", "person Pell", "secret set Pell: side party", "go to Ford")
    assert gm.game[Roster].by_name["pell"].away


@pytest.mark.parametrize("later", ["advance 1h", "advance 1h; go to Keep; advance 1h; go to Ford"])
def test_a_secret_arrival_stays_secret_until_it_is_revealed(gm, later):
    gm("go to Inn", "go to Ford", "secret set Duke: at here", *later.split("; "))
    assert known_to(gm.game, "players")[Roster].by_name["duke"].away
    gm("reveal Duke")
    assert not known_to(gm.game, "players")[Roster].by_name["duke"].away


@pytest.mark.parametrize("secret", ["wound Bo incapacitated", "away Bo", "kill Orc"])
def test_a_bare_fight_that_would_leave_someone_out_is_asked_about(gm, secret):
    gm(f"secret {secret}")
    assert "left out" in gm.refuses("fight")


def test_a_power_that_was_used_in_secret_is_not_repeated_unasked(gm):
    gm("set Bo: PSI Great, Pain Lance Good", "set Orc: scale 9", "fight Bo, Orc")
    gm("secret plan Bo: psi Pain Lance vs Orc")
    assert "Pain Lance" in gm("round").text and "Pain Lance" not in gm("round").text


@pytest.mark.parametrize(
    ("sheet", "trait"), [("Sword Good, Axe Good", "Axe"), ("Bow Good, gun Bow +2", "Bow")]
)
def test_another_skill_leaves_a_secret_blow_its_target_and_its_secrecy(gm, sheet, trait):
    gm(f"set Orc: {sheet}", "fight Ann, Cy, Orc", "secret plan Orc: attack Cy", "round Orc rolls +4")
    assert "Orc hits Cy" in gm(f"amend round Orc {trait}").text
    assert "Orc hits" not in gm.players_see() and "Cy is wounded" in gm.players_see()


def test_another_target_replaces_that_of_a_plan(gm):
    gm("fight", "engage Ann vs Orc", "engage Cy vs Orc", "engage Duke vs Cy", "plan Bo: attack Ann", "round")
    gm("amend round Bo vs Duke")
    assert gm.show("Bo")["opponents"] == ["Duke"]


@pytest.mark.parametrize(
    ("lines", "secret"),
    [
        ("npc morcant hidden; npc hidden assassin; npc spy hidden: Knife Great", "hidden"),
        ("secret npc Jean-Luc; note jeanluc did it", "did it"),
        ("secret npc Vex; spirit Gale; summon Vex Gale for=2h; advance 3h", "goes back"),
        ("spirit Gale; secret summon Ann Gale task; service Gale", "task done"),
        ("secret npc Hag: form maiden; reveal Hag", "maiden"),
        ("hide Ann; set Ann: fault Thrall; reveal Ann", "Thrall"),
    ],
)
def test_what_was_done_in_hiding_does_not_show_later(gm, lines, secret):
    before = everything(gm).count(secret)
    gm(*lines.split("; "))
    assert everything(gm).count(secret) <= before


def test_the_panes_agree_with_the_log_when_someone_hidden_banishes(gm):
    gm("spirit Imp: plane physical", "possess Imp Ann dice=+4,-4", "secret npc Vex: Banish Spirit Good")
    gm("banish Vex Imp dice=+4,-3")
    assert "Ann is free of Imp" in gm.players_see() and "Imp" not in gm.pane("party", "players")[0]


@pytest.mark.parametrize("line", ["person Pell: in the pay of Vex", "note he is in the pay of Vex"])
def test_a_script_keeps_back_what_a_corrected_name_kept_back(gm, tmp_path, line):
    named = gm("secret npc Vex").entry
    gm(line, f"amend {named} secret npc Morcant")
    script = "".join(FORMATS["script"].write(Selection(gm.table.history))).split("\n")
    with Sitting(tmp_path / "rebuilt") as rebuilt:
        rebuilt(*(each for each in script if each and not each.startswith("#")))
        assert "in the pay" not in everything(rebuilt) and "in the pay" in rebuilt("find pay").text


@pytest.mark.parametrize("hiding", ["secret npc Lord Vex", "secret rename Duke to Prince Vex"])
def test_a_title_does_not_free_a_hidden_name_for_counted_copies(gm, hiding):
    gm(hiding)
    assert "force" in gm.refuses("npc Vex x2")


@pytest.mark.parametrize(
    "lines",
    [
        "schedule 3h: secret npc Assassin; note Assassin is coming",
        "secret schedule 3h: npc Thief; note the Thief is coming",
        "note a storm is coming, but the party must not find out",
    ],
)
def test_a_note_on_what_is_to_come_in_secret_is_kept_back(gm, lines):
    gm(*lines.split("; "))
    assert "is coming" not in everything(gm)
