"""Whatever is typed gives a result or a refusal, and completing it never fails."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fudge_rules.engine.grammar import VERBS, leaves
from fudge_rules.engine.text import clean
from fudge_rules.engine.words import Phrase, quoted
from fudgetui.table.rulebook import RULEBOOK
from tests.generating import opening_lines
from tests.playing import Sitting

EVERY_VERB = RULEBOOK.added(VERBS)
WORDS = sorted(
    {part for verb in EVERY_VERB for part in leaves(verb.parts) if isinstance(part, str)}
    | {option.word + "=" * bool(option.value) for verb in EVERY_VERB for option in verb.options}
    | {word for verb in EVERY_VERB for example in verb.examples for word in example.split()}
    | {
        "dice=",
        "time=",
        "nudge=",
        "force",
        "secret",
        '"',
        '""',
        "*",
        "Orc*",
        "?",
        "-",
        "+",
        "x0",
        "²",
        "٣",
        "9" * 5000,
    }
)
JUNK = st.text(st.characters(exclude_categories=()), max_size=8)
FIRST = st.sampled_from(
    sorted({verb.name for verb in EVERY_VERB} | {"undo", "amend", "fudge", "odds", "help", "find"})
)
LINES = st.one_of(
    JUNK,
    st.builds(
        lambda verb, rest: " ".join([verb, *rest]), FIRST, st.lists(st.sampled_from(WORDS) | JUNK, max_size=7)
    ),
)


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    with Sitting(tmp_path_factory.mktemp("any") / "campaign") as gm:
        gm(*opening_lines(gm.game))
        yield gm.table


@settings(max_examples=500)
@given(line=LINES)
def test_any_line_gives_a_result_or_a_refusal(table, line):
    entries = len(table.history.journal)
    offers = table.complete(clean(line)).offers
    reply = table.run(line)
    assert not reply.crashed, reply.text
    assert len(table.history.journal) == entries + bool(reply.entry)
    assert all(each.text == clean(each.text) for each in reply.lines)
    assert all(0 <= offer.start <= len(clean(line)) for offer in offers)


@given(text=st.text(st.sampled_from('"“”„ ,:=ab\\'), max_size=12))
def test_any_text_in_quotes_reads_back_as_itself(text):
    phrase = Phrase.of(f"a {quoted(text)}, b")
    assert [token.text for token in phrase.tokens] == ["a", text, ",", "b"]
