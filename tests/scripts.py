"""Scripts whose comments carry what is expected of them.

#=> rolled=Great margin=2     facts of the command above; a level's name stands for its number
#=> conditions~stunned        a list holds it, or a text contains it; !~ is the opposite
#=> refused                   the command must be refused; all others must be accepted
#reopen                       close the campaign and open it again
"""

import json
import re
import shlex
from fractions import Fraction

import pytest

from fudge_rules.core.levels import STANDARD_NAMES
from fudgetui.cli.headless import as_json_line

LEVELS = {name: level for level, name in enumerate((*STANDARD_NAMES, "Legendary+1", "Legendary+2"), -3)}
CONSTANTS = {"true": True, "false": False, "null": None}


def play_script(gm, script):
    for line, comments in re.findall(
        r"^([^#\s].*|#reopen)\n?((?:(?:#(?!reopen).*)?\n)*)", script + "\n", re.M
    ):
        checks = [word for found in re.findall(r"^#=>(.*)", comments, re.M) for word in shlex.split(found)]
        if line == "#reopen":
            gm.reopen()
            continue
        reply = gm.table.run(line)
        assert not reply.crashed and reply.ok == ("refused" not in checks), f"{line}: {reply.text}"
        answer = json.loads(as_json_line(reply, gm.game.now))
        for check in checks:
            if check != "refused":
                _check(answer["facts"] | answer, check, line)


def _check(got, check, line):
    path, operator, wanted = re.split(r"(!~|~|=)", check, maxsplit=1)
    for key in path.split("."):
        got = got[key]
    failure = f"{line}: wanted {check}, got {got!r}"
    if operator != "=":
        assert (wanted in got) == (operator == "~"), failure
    elif wanted in CONSTANTS:
        assert got is CONSTANTS[wanted], failure
    elif type(got) in (int, float):
        assert got == pytest.approx(LEVELS.get(wanted) if wanted in LEVELS else float(Fraction(wanted))), (
            failure
        )
    else:
        assert got == wanted and wanted not in LEVELS, failure
