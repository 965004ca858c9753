import pytest

from fudge_rules.core.display.panes import row_keys


def keys(gm, name):
    (row,) = (row for row in gm.view().rows["spirits"] if row.cells[0].text == name)
    return {move.key: move.line for move in row_keys(gm.game, row)}


def test_a_row_says_whom_a_spirit_serves_or_rides_and_when_it_leaves(gm):
    gm("bargain Bob Gale services=2 owes=honey", "summon Bob Gale for=2h", "set Imp: host Kara, orders 7")
    gm("rename Bob to Rob")
    assert gm.pane("spirits") == [
        "Gale Good elemental serves Rob ◆◆ leaves in 2 h is owed honey",
        "Imp Fair man rides Kara ◆×7",
    ]


def test_idle_spirits_stay_out_of_the_way(gm):
    gm("spirit Mote x9")
    rows = gm.pane("spirits")
    assert (rows[0], rows[-1], len(rows)) == ("Imp Fair man here", "and 7 more with nothing going on", 5)
    assert gm.pane("spirits", "players") == ["Imp here"]


@pytest.mark.parametrize(
    ("before", "key", "line"),
    [
        ("bargain Bob Gale", "s", "service Gale "),
        ("bargain Kara Gale", "m", "summon Kara Gale "),
        ("summon Bob Gale", "d", "dismiss Gale"),
        ("summon Bob Gale", "b", "banish Bob Gale "),
        ("set Gale: host Kara", "o", "order Gale "),
        ("note none", "t", "control Bob Gale "),
        ("control Kara Gale dice=0,0", "t", "control Gale"),
    ],
)
def test_a_key_starts_the_command_for_the_row(gm, before, key, line):
    gm(before)
    assert keys(gm, "Gale")[key] == line
