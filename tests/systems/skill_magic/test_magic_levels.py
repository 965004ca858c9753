import pytest


def test_the_table_is_the_supplement_s(gm):
    rows = ["".join(line.split()[1:]) for line in gm("help magic levels").text.splitlines()[-8:]]
    assert rows == ["5******", "35*****", "135****", "0135***", "00135**", "000135*", "0000135", "0000013"]


def test_a_sheet_over_its_limits_gets_a_warning_that_names_the_level(gm):
    reply = gm("pc Ivo: magic 3, Heal Wounds Good, See Future Good, Sword Superb")
    assert "2 magic skills at Good, where Magic 3 allows 1; that takes Magic 4" in reply.text
    assert "Warning" not in gm("set Ivo: Sword Great").text


@pytest.mark.parametrize("line", ["set Ivo: magic skill Hex", "cast Ivo Hex Fair dice=0"])
def test_the_gm_s_own_skill_counts_once_it_is_marked_or_cast_with(gm, line):
    assert "Warning" not in gm("pc Ivo: magic 1, Hex Good").text
    assert "allows none" in gm(line).text
    gm("unset Ivo: magic skill Hex")
    assert "allows" not in gm("show Ivo").text


def test_the_sample_skills_complete_and_have_help(gm):
    assert "Transform Body" in gm.offers("set Mira: Transf")
    assert "shadow" in gm("help Shape Darkness").text
