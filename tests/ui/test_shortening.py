import pytest

from fudgetui.ui.shortening import fit_name, fit_tag


@pytest.mark.parametrize(
    ("name", "fitted"),
    [
        ("Mira, Kara", "Mira, Kara "),
        ("Reed Goblin 12", "Reed Go… 12"),
        ("Reed Goblin 1, 5", "Reed … 1, 5"),
        ("Ysolde, Mira", "Ysolde, …  "),
        ("Al, Bo, Ysolde", "Al, Bo, …  "),
        ("Orc 1, 2, Ysolde", "Orc 1, 2, …"),
    ],
)
def test_a_name_is_cut_so_that_it_can_still_be_told_apart(name, fitted):
    assert fit_name(name, 11) == fitted


def test_a_tag_keeps_its_modifier():
    assert [fit_tag("paralysed −4", width) for width in (12, 11)] == ["paralysed −4", "paralys… −4"]
