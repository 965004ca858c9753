import getpass
import json
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from tinydb import Query, TinyDB
from tinydb.table import Table

from fudge_rules.engine.wording import Line
from fudgetui.store.errors import InUse, NoSuchCampaign, WriteFailed
from fudgetui.store.journal.journal import Journal
from tests.store.support import contents, entries, entry, lasting_contents, make, read_all, segment


def test_a_new_campaign_is_empty(folder):
    Journal.open(folder, write=True, create=True).close()
    with Journal.open(folder, write=False) as journal:
        assert (len(journal), journal.head(0), list(journal), journal.marks()) == (0, 0, [], [])


def test_appended_entries_are_there_after_reopening(folder):
    with Journal.open(folder, write=True, create=True) as journal:
        for each in entries(7):
            journal.append(each)
            assert journal[len(journal)] == each
    with Journal.open(folder, write=True) as journal:
        journal.extend(entries(18, first=8))
        assert [journal[number] for number in range(1, 19)] == entries(18)
    assert read_all(folder) == entries(18)
    assert len(list((folder / "journal").iterdir())) == 4


@pytest.mark.parametrize("number", [0, -1, 14])
def test_there_is_no_entry_outside_the_journal(campaign, number):
    with pytest.raises(IndexError):
        Journal.open(campaign, write=False)[number]


def test_a_range_of_entries_leaves_out_its_stop(campaign):
    journal = Journal.open(campaign, write=False)
    assert list(journal.entries(4, 12)) == entries(11, first=4)
    assert list(journal.entries(12, 99)) == entries(13, first=12)
    assert list(journal.entries(7, 7)) == list(journal.entries(20)) == []


def test_links_times_and_marks_need_no_segment(folder):
    played = entries(13)
    played[2] = entry(3, action="undo", base=1, previous=0, tip=2, steps=())
    played[3] = entry(4, action="amend", base=0, previous=1, at=10**15)
    journal = Journal.open(make(folder, played), write=False)
    segment(folder, 1).unlink()
    questions = (journal.base, journal.previous, journal.head, journal.at, journal.session)
    for each in played:
        answers = [ask(each.number) for ask in questions]
        assert answers == [each.base, each.previous, each.head, each.at, each.session]
    assert journal.marks() == [(each.number, mark) for each in played for mark in each.marks]


def test_marks_follow_appends(campaign):
    with Journal.open(campaign, write=True) as journal:
        assert len(journal.marks()) == 3
        journal.extend(entries(16, first=14))
        assert [number for number, _ in journal.marks()] == [4, 8, 12, 16]


def test_a_segment_also_closes_by_size(folder):
    make(folder, [entry(number, typed="x" * 150_000) for number in (1, 2, 3)])
    assert list(json.loads(segment(folder, 2).read_bytes())["_default"]) == ["3"]


def test_stock_tinydb_opens_a_segment(campaign):
    with TinyDB(segment(campaign, 2), access_mode="r", encoding="utf-8") as database:
        assert [found.doc_id for found in database.all()] == [6, 7, 8, 9, 10]
        [found] = database.search(Query().typed == "roll wolf 7")
    assert found["steps"][0]["line"] == "roll 狼の霊 7"


@pytest.mark.parametrize(
    ("method", "job"),
    [
        ("get", lambda journal: journal[2]),
        ("get", lambda journal: list(journal.entries(12))),
        ("search", lambda journal: Journal.open(journal.folder, write=False).marks()),
        ("insert_multiple", lambda journal: journal.append(entry(14))),
    ],
    ids=["one entry", "a range", "marks", "append"],
)
def test_the_journal_is_read_queried_and_written_through_tinydb(campaign, monkeypatch, method, job):
    def taken_out(*arguments, **options):
        raise NotImplementedError

    with Journal.open(campaign, write=True) as journal:
        monkeypatch.setattr(Table, method, taken_out)
        with pytest.raises(NotImplementedError):
            job(journal)


def test_defaults_are_left_out_and_text_is_plain_utf8(campaign):
    text = segment(campaign, 1).read_text("utf-8")
    assert "狼の霊" in text
    assert not any(f'"{default}"' in text for default in ("tip", "secret", "tone", "players"))


@pytest.mark.parametrize(
    "reformat",
    [lambda data: data.replace(b"\n", b"\r\n"), lambda data: json.dumps(json.loads(data), indent=4).encode()],
)
def test_a_change_of_spacing_or_line_ends_is_no_damage(campaign, reformat):
    for path in (campaign / "journal").iterdir():
        path.write_bytes(reformat(path.read_bytes()))
    assert read_all(make(campaign, [entry(14)])) == entries(14)


def test_text_that_looks_like_the_format_survives(folder):
    played = [entry(1, typed='",\n"2":{"crc":"00000000"}\n}}\n\u2028\x1b\x00'), entry(2)]
    assert read_all(make(folder, played)) == played


@pytest.mark.parametrize(
    "bad",
    [
        entry(15),
        entry(14, base=14),
        entry(14, previous=-1),
        entry(14, tip=20),
        entry(14, at=2**70),
        replace(entry(14), typed="\ud800"),
        replace(entry(14), action="dance"),
        replace(entry(14), wording=(Line("text", 0, "loud"),)),
    ],
)
def test_an_entry_that_could_not_be_read_back_is_not_written(campaign, bad):
    before = lasting_contents(campaign)
    with Journal.open(campaign, write=True) as journal:
        with pytest.raises(WriteFailed, match="Nothing was saved"):
            journal.append(bad)
        assert lasting_contents(campaign) == before
        journal.append(entry(14))


def test_a_second_writer_is_told_who_has_the_campaign(campaign):
    with Journal.open(campaign, write=True), pytest.raises(InUse) as refusal:
        Journal.open(campaign, write=True)
    assert f"{getpass.getuser()} on {socket.gethostname()} (process {os.getpid()}) since 2" in str(
        refusal.value
    )
    Journal.open(campaign, write=True).close()


def test_a_reader_or_a_closed_writer_writes_nothing(campaign):
    closed = Journal.open(campaign, write=True)
    closed.close()
    (campaign / "cache" / "index").unlink()
    before = contents(campaign)
    for journal in (closed, Journal.open(campaign, write=False)):
        journal.save_checkpoint(3, b"state")
        with pytest.raises(WriteFailed):
            journal.append(entry(14))
    assert contents(campaign) == before


def test_a_reader_follows_a_live_writer(folder):
    with Journal.open(folder, write=True, create=True) as writer:
        reader = Journal.open(folder, write=False)
        for each in entries(12):
            assert not reader.refresh()
            writer.append(each)
            assert reader.refresh()
            assert (len(reader), reader[each.number]) == (each.number, each)
        writer.extend(entries(30, first=13))
        assert reader.refresh()
        assert list(reader) == entries(30)


def test_threads_read_while_the_writer_appends(campaign):
    def read(journal):
        while len(journal) < 60 and writer.writable:
            if journal is not writer:
                journal.refresh()
            seen = list(journal.entries())
            assert seen == entries(len(seen))

    with ThreadPoolExecutor() as pool, Journal.open(campaign, write=True) as writer:
        readers = [pool.submit(read, each) for each in (writer, Journal.open(campaign, write=False))]
        for each in entries(60, first=14):
            writer.append(each)
        for reader in readers:
            reader.result()


@pytest.mark.parametrize(("write", "create"), [(False, False), (True, False), (False, True)])
def test_a_campaign_is_created_only_on_request(folder, write, create):
    with pytest.raises(NoSuchCampaign, match="There is no campaign"):
        Journal.open(folder, write=write, create=create)
    assert not folder.exists()


@pytest.mark.parametrize("name", ["", "notes.txt", "journal/monday.txt"])
def test_a_file_or_a_folder_of_other_things_is_left_alone(folder, tmp_path, name):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(NoSuchCampaign, match="not a fudgetui campaign"):
        Journal.open(folder, write=True, create=True)
    assert contents(tmp_path) == before


def test_reading_does_not_import_the_lock(campaign):
    script = (
        "import pathlib, sys; from fudgetui.store.journal.journal import Journal\n"
        "Journal.open(pathlib.Path(sys.argv[1]), write=False)[1]\n"
        "assert not {'filelock', 'platformdirs'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, campaign], check=True)
