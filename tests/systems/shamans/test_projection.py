import pytest


def test_a_shaman_who_merely_fails_may_return(gm):
    gm("project Bob", "locate Bob Gale dice=-3", "return Bob")
    assert gm.show("Bob")["conditions"] == []


def test_nobody_is_lost_in_the_body(gm):
    gm("locate Bob Gale dice=-4", "end Bob projecting")
    assert gm.show("Bob")["conditions"] == []


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("project Kara", "power Astral Projection"),
        ("project Bob physical", "power Physical Projection"),
        ("return Bob", "in the body already"),
        ("locate Bob body", "in the body already"),
        ("locate Kara Gale", "no Spirit Walk"),
    ],
)
def test_a_journey_needs_its_power_and_skill(gm, line, reason):
    assert reason in gm.refuses(line)


def test_a_physical_projection_shows_as_such(gm):
    gm("set Bob: power Physical Projection", "project Bob physical")
    assert "as a ghost" in gm.pane("party")[0]
    assert "Projecting: in the physical world" in gm("show Bob").text
