import json
import re
from pathlib import Path

from fudgetui.recap.spreadsheet import COLUMNS

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "command-line.md").read_text("utf-8")


def block(language):
    return re.search(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


def test_the_manuals_script_gives_the_manuals_json(shell):
    answer = shell("run", "Eve", "--json", typing=block("fudge")).stdout.splitlines()[-1]
    assert json.loads(answer) == json.loads(block("json"))


def test_the_manual_explains_every_column_of_the_spreadsheet():
    page = (DOCS / "recaps.md").read_text("utf-8")
    assert [column for column in COLUMNS if f"`{column}`" not in page] == []
