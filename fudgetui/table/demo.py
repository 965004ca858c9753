"""The demo campaign, played afresh from its script so that it always fits the rules."""

from importlib.resources import files
from pathlib import Path

from fudge_rules.engine.refusals import NotAllowed
from fudgetui.table.table import Table

SUGGESTIONS = (
    ("press", "Tove has won a round by 3: claim one service, or press on for more"),
    ("odds cast Mira Telekinesis Good", "see the exact chances before anyone rolls"),
    ("previously", "where the story stands; Ctrl+T has each person, place and thread"),
    ("wound Mira 3", "a wound calls for concentration; then try undo"),
    ("wound Varg 1", "a first wound stirs a werewolf"),
    ("scene The bell under the water", "the next scene, from the starter library; F6 shows the rest"),
    ("reveal Bell Warden", "let the players see a foe who was hidden"),
    ("fight", "each Enter then plays a whole round; F3 chooses a spell or a target"),
    ("build", "design a spell for Ansel"),
    ("replay", "step back through the fight at the chapel"),
)


def stage_demo(folder: Path) -> None:
    script = files(__package__).joinpath("demo.fudge").read_text(encoding="utf-8")
    with Table.open(folder, create=True, scratch=True, seed=0) as table:
        for line in (*script.splitlines(), "library starter"):
            if not line.startswith("#") and not (reply := table.run(line)).ok:
                raise NotAllowed(f"The demo could not be set up. {reply.text}")
