from pathlib import Path

import pytest

from tests.scripts import play_script

SCENARIOS = sorted((Path(__file__).parent / "scenarios").glob("*/*.fudge"))


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_the_scenario_holds(gm, path, monkeypatch):
    monkeypatch.chdir(path.parent)
    play_script(gm, path.read_text(encoding="utf-8"))
    assert len(gm.journal) > 1


@pytest.mark.parametrize("check", ["rolled=Good", "refused", "text!~Situation", "success=false"])
def test_a_wrong_expectation_fails(gm, check):
    with pytest.raises(AssertionError):
        play_script(gm, f"roll dice=0\n# a remark\n#=> {check}")
