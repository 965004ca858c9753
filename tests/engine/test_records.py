from dataclasses import FrozenInstanceError, field, replace
from functools import cached_property

import pytest

from fudge_rules.engine.records import record


@record
class Blow:
    damage: int
    note: str = field(default="", compare=False, repr=False)

    @cached_property
    def doubled(self):
        return 2 * self.damage


@record
class Graze(Blow):
    pass


def test_records_are_equal_by_class_and_compared_fields():
    used = Blow(2, "from behind")
    assert used.doubled == 4
    assert len({used, Blow(2), replace(Blow(3), damage=2)}) == 1
    assert Blow(2) not in (Blow(3), Graze(2), 2)


def test_a_record_shows_its_fields_and_cannot_be_changed():
    assert repr(Graze(1, "unseen")) == "Graze(damage=1)"
    with pytest.raises(FrozenInstanceError):
        Blow(1).damage = 2


def test_a_record_takes_its_arguments_as_a_dataclass_does():
    @record
    class Hoard:
        cursed: bool = field(default=False, kw_only=True)
        owner: str
        coins: list[int] = field(default_factory=list)

        def __post_init__(self):
            assert self.owner

    assert vars(Hoard("Orc", cursed=True)) == {"cursed": True, "owner": "Orc", "coins": []}
    assert Hoard("Orc").coins is not Hoard("Orc").coins
    with pytest.raises(TypeError, match=r"Hoard.*owner"):
        Hoard()
    with pytest.raises(AssertionError):
        Hoard("")
