import re

from fudge_rules.engine.grammar import VERBS
from fudgetui.table.demo import SUGGESTIONS, stage_demo
from fudgetui.table.rulebook import RULEBOOK
from tests.playing import Sitting


def test_the_demo_fills_every_pane_uses_every_system_and_its_suggestions_work(tmp_path):
    stage_demo(tmp_path / "demo")
    with Sitting(tmp_path / "demo", in_app=True) as gm:
        shown = gm.view()
        assert all(shown.rows.values()) and shown.panels[0].choices and shown.coming
        lines = [step.line for step in gm.table.history.steps(len(gm.journal))]
        verbs = {re.sub("^plan .*?: ", "", line).split()[0] for line in lines}
        for system in RULEBOOK.systems:
            assert verbs & {verb.name for verb in system.added(VERBS)}, system.name
        gm(*(line for line, _ in SUGGESTIONS))
