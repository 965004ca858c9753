import json
from pathlib import Path

import pytest

from fudgetui.store.campaigns.catalog import locate
from fudgetui.table.table import Table

SCRIPT = "# Zoë’s climb\npc Zoë: Climbing Good\n\nroll Zoë Climbing vs Great dice=++00\nnote a “café”\n"


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_each_command_gets_one_line_of_json(shell):
    _, rolled, _, shown = answers(shell("run", "Eve", "--json", typing=SCRIPT + "show Zoë"))
    assert list(rolled) == ["ok", "entry", "day", "time", "text", "facts"]
    assert (rolled["ok"], rolled["entry"], rolled["day"], rolled["time"]) == (True, 2, 1, "08:00:00")
    assert rolled["facts"] == {"rolled": 3, "against": 2, "margin": 1, "success": True, "critical": None}
    assert shown["entry"] is None and shown["facts"]["traits"] == {"Climbing": 1}


def test_a_refused_line_stops_the_script_and_is_named(shell):
    result = shell("run", "Eve", typing="note one\n\nfly away\nnote two", status=1)
    assert result.stdout == "one\n" and result.stderr.startswith("Line 3: ")


def test_keep_going_runs_the_rest_and_still_exits_1(shell):
    result = shell("run", "Eve", "--json", "--keep-going", typing="fly away\nnote two", status=1)
    assert [(each["ok"], each["entry"]) for each in answers(result)] == [(False, None), (True, 1)]


def test_a_seed_makes_the_dice_repeatable(shell):
    first, again, other = (
        shell("run", name, "--seed", seed, typing="roll\n" * 8).stdout
        for name, seed in (("A", 7), ("B", 7), ("C", 8))
    )
    assert first == again != other


@pytest.mark.parametrize("piped", [False, True])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_script_reads_the_same_however_it_was_saved(shell, encoding, ending, piped):
    data = SCRIPT.replace("\n", ending).encode(encoding)
    Path("script.txt").write_bytes(data)
    result = shell("run", "Saved", typing=data) if piped else shell("run", "Saved", "script.txt")
    assert result.stdout == shell.play("Clean", SCRIPT)


@pytest.mark.parametrize("piped", [False, True])
def test_a_script_in_another_code_page_is_warned_of_until_it_is_named(shell, piped):
    data = "note Борис\n".encode("cp1251")
    Path("script.txt").write_bytes(data)
    source = () if piped else ("script.txt",)
    assert "--encoding" in shell("run", "Eve", *source, typing=data).stderr
    named = shell("run", "Eve", *source, "--encoding", "cp1251", typing=data)
    assert (named.stdout, named.stderr) == ("Борис\n", "")
    assert "no encoding" in shell.refuses("run", "Eve", "--encoding", "klingon")


def test_a_sheet_in_another_code_page_is_warned_of_until_it_is_named(shell):
    Path("party.csv").write_bytes("Name,Sword\nБорис,Good\n".encode("cp1251"))
    assert "Windows-1251" in shell("import", "A", "party.csv").stdout
    assert "encoding=" in shell.play("B", "import party.csv")
    assert "Imported Борис" in shell("import", "C", "party.csv", "--encoding", "cp1251").stdout
    assert "Sword Good" in shell.play("D", "import party.csv encoding=windows-1251\nshow Борис")


def test_a_script_that_cannot_be_read_makes_no_campaign(shell):
    Path("picture").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    assert "no file" in shell.refuses("run", "Eve", "missing")
    assert "If it is text" in shell.refuses("run", "Eve", "picture")
    assert not locate("Eve").exists()


def test_state_gives_the_game_as_it_stood_after_any_entry(shell):
    live = []
    for line in ("pc Ann", "wound Ann Hurt", "undo", "advance 1h"):
        shell.play("Eve", line)
        live.append(json.loads(shell("state", "Eve").stdout))
    assert [json.loads(shell("state", "Eve", "--at", at).stdout) for at in range(5)] == [{}, *live]
    assert live[0] == live[2] != live[1]
    assert "The last is 4" in shell.refuses("state", "Eve", "--at", 5)


READERS = [("state",), ("export", "--format", "md"), ("sheet", "Ann"), ("backup",)]


def test_a_second_writer_is_refused_while_readers_work(shell):
    shell.play("Eve", "pc Ann")
    Path("ben.txt").write_text("Name: Ben\nSword: Good")
    with Table.open(locate("Eve")):
        for command, *rest in [("run",), ("import", "ben.txt"), ("rename", "Dawn"), ("check", "--repair")]:
            assert "Eve" in shell.refuses(command, "Eve", *rest)
        for command, *rest in [*READERS, ("check",), ("import", "ben.txt", "--dry-run")]:
            shell(command, "Eve", *rest)


@pytest.mark.parametrize("command", [*READERS, ("run",), ("import", "ben.txt")], ids=lambda words: words[0])
def test_a_damaged_or_newer_campaign_is_refused_and_left_alone(shell, command):
    shell.play("Eve", "pc Ann")
    Path("ben.txt").write_text("Name: Ben\nSword: Good")
    segment, manifest = locate("Eve") / "journal" / "000001.json", locate("Eve") / "fudgetui.json"
    segment.write_bytes(b"")
    assert "fudgetui check Eve --repair" in shell.refuses(command[0], "Eve", *command[1:])
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format": 99}))
    assert "upgrade" in shell.refuses(command[0], "Eve", *command[1:]).lower()
    assert segment.read_bytes() == b""


@pytest.mark.parametrize("command", [*READERS, ("check",), ("rename", "Dawn")], ids=lambda words: words[0])
def test_a_campaign_that_is_not_there_is_refused_and_not_made(shell, command):
    assert "Eve" in shell.refuses(command[0], "Eve", *command[1:])
    assert not locate("Eve").exists()
