import pytest

from tests.recap.support import exported, rows


@pytest.fixture
def gm(gm):
    gm("pc Bob: Willpower Great", "spirit Gale: Power Good, class elemental")
    return gm


def scenes(gm, **options):
    """The heading and the text of each contest or fight."""
    story = exported(gm, **options).partition("## Where things stand")[0]
    return [part.partition("\n---\n")[0].split("\n", 1) for part in story.split("\n### ")[1:]]


def test_a_contest_holds_its_rounds_and_the_notes_between_them_but_none_after(gm):
    gm("control Bob Gale dice=0,0", "note The mast groans.", "control dice=+2,0", "claim", "note Calm falls.")
    ((heading, text),) = scenes(gm)
    assert heading == "Contest: Bob against Gale"
    assert "The mast groans." in text and "masters Gale" in text and "Calm falls." not in text
    assert "Calm falls." in exported(gm)


def test_a_second_contest_between_the_same_two_is_a_section_of_its_own(gm):
    gm(*["control Bob Gale dice=+2,0", "claim"] * 2)
    assert len(scenes(gm)) == 2


def test_an_amended_contest_is_still_one_section(gm):
    gm("control Bob Gale dice=0,0", "control dice=0,0", "amend 3 control Bob Gale dice=-1,0")
    assert len(scenes(gm)) == 1


def test_a_contest_in_a_fight_is_part_of_the_fight(gm):
    gm("fight Bob", "control Bob Gale dice=0,0", "fight end")
    ((heading, text),) = scenes(gm)
    assert heading == "Fight: Bob" and "Bob beats Gale" in text


def test_a_secret_contest_leaves_the_players_no_empty_section(gm):
    gm("secret control Bob Gale dice=0,0", "control dice=0,0")
    assert scenes(gm) and not scenes(gm, audience="players")
    assert not rows(gm, audience="players")


def test_each_round_has_the_time_at_which_its_dice_fell(gm):
    gm("control Bob Gale auto dice=0,0,+2,0")
    assert [row["time"] for row in rows(gm)] == ["08:00:00", "08:00:00", "08:00:05", "08:00:05"]
    assert "`08:00:05` Bob beats Gale by 4" in exported(gm)


def test_a_change_of_shape_is_a_section(gm):
    gm("pc Ulf: Shape-shifting Great", "shift Ulf wolf auto dice=+2,+2")
    ((heading, text),) = scenes(gm)
    assert heading == "Change of shape: Ulf" and "wolf form" in text
