"""Help on commands and rules, made from the declarations."""

import re
from collections.abc import Iterator, Sequence

from fudge_rules.core.conditions import CONDITIONS
from fudge_rules.core.house_rules import settings
from fudge_rules.core.traits import TERMS
from fudge_rules.core.view import TOPICS, topics_of
from fudge_rules.engine.grammar import Option, Verb
from fudge_rules.engine.play import COMMON_OPTIONS
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import closest, fold, shortened
from fudge_rules.engine.wording import Tone
from fudgetui.language.evening import EVENING
from fudgetui.language.parser import Language
from fudgetui.language.writing import option_usage, usage

GRAMMAR = (
    "Case and accents never matter. Names of several words need no quotes; quotes settle any doubt.",
    "Traits, powers and levels may be cut to a unique prefix, and a "
    "name to the start of any of its words: g5.",
    "WHO is a name, names with commas, party, foes, fallen, a group, "
    "or numbered copies: Orcs, Orc 1-3, Orc*.",
    "A DURATION is 30s, 10m, 1h30m, 2 days or 3 rounds. +1 or -2 after a side modifies that side’s roll.",
    "The first name may be left out where the selected row or the turn makes it plain.",
    "The actor may come first, as in “Mira attacks Orc”. A colon, vs "
    "or name= may go where the line is clear.",
)


@record
class Page:
    title: str
    summary: str
    lines: tuple[tuple[str, Tone], ...]


def by_area(verbs: Sequence[Verb]) -> dict[str, dict[str, list[Verb]]]:
    """The forms of each verb, under the area of its first form."""
    forms: dict[str, list[Verb]] = {}
    for verb in verbs:
        forms.setdefault(verb.name, []).append(verb)
    areas: dict[str, dict[str, list[Verb]]] = {}
    for name, its_forms in forms.items():
        areas.setdefault(its_forms[0].area, {})[name] = its_forms
    return areas


def area_title(area: str) -> str:
    return area.replace("-", " ").capitalize()


def _option_line(option: Option) -> str:
    return f"{option_usage(option)}: {option.help}"


def _verb_lines(language: Language, forms: Sequence[Verb]) -> Iterator[tuple[str, Tone]]:
    for verb in forms:
        yield usage(verb, options=False), "heading"
        yield from ((paragraph, "plain") for paragraph in verb.help)
        yield from ((_option_line(option), "detail") for option in verb.options)
        yield from ((f"> {example}", "note") for example in verb.examples)
    if aliases := [alias for verb in forms for alias in verb.aliases]:
        yield f"Also typed as: {', '.join(aliases)}", "muted"
    if shorthands := shorthands_of(language, forms[0].name):
        said = (f"{', '.join(words)} for “{line}”" for line, words in shorthands.items())
        yield f"Shorthands: {'; '.join(said)}", "muted"


def shorthands_of(language: Language, verb: str) -> dict[str, list[str]]:
    """The words that stand for each line that starts with this verb."""
    found: dict[str, list[str]] = {}
    for word, meanings in language.grammar.shorthands.items():
        for means in (means for means in meanings if means.split()[0] == verb):
            found.setdefault(re.sub(r"\bname=", "WHO ", re.sub(r"\b(?!name=)\w+=", "", means)), []).append(
                word
            )
    return found


def _plain(title: str, summary: str, *lines: str) -> Page:
    return Page(title, summary, tuple((line, "plain") for line in lines))


def _evening() -> Page:
    column = max(len(line) for line, _ in EVENING)
    rows = (f"{line:{column}}  {does}" for line, does in EVENING)
    more = "`undo` takes any line back, `force` overrules a refusal, and `show` gives a sheet."
    return _plain("An evening", "The dozen verbs that run a game", *rows, "", more)


EVENING_PAGE = _evening()


def pages(language: Language) -> Iterator[Page]:
    """Where two share a title, such as a verb and a house rule, they are read together."""
    game = language.game
    yield EVENING_PAGE
    for verbs in by_area(language.verbs).values():
        yield from (
            Page(name, forms[0].summary, tuple(_verb_lines(language, forms))) for name, forms in verbs.items()
        )
    options = map(_option_line, game.added(COMMON_OPTIONS))
    yield _plain("grammar", "Names, durations, and the options that any command takes", *GRAMMAR, *options)
    yield from (_plain(topic.name, topic.summary, *topic.lines(game)) for topic in topics_of(game))
    for option in game.added(COMMON_OPTIONS):
        yield _plain(option.word, option.help, _option_line(option))
    yield from (
        _plain(term.name, term.help, f"{term.name} ({term.sort}): {term.help}")
        for term in game.offered(TERMS)
    )
    yield from (_plain(c.name, c.help, f"{c.name} (condition): {c.help}") for c in game.offered(CONDITIONS))
    for rule in settings(game):
        yield _plain(
            rule.name,
            rule.help,
            f"House rule {rule.name} = {rule.value}. {rule.help}. Default: {rule.default}",
        )


def index(language: Language) -> Page:
    lines: list[tuple[str, Tone]] = [
        *EVENING_PAGE.lines,
        ("“help WORD” explains any command or rule below.", "muted"),
    ]
    lines += (
        (f"{area_title(a)}: {', '.join(verbs)}", "plain") for a, verbs in by_area(language.verbs).items()
    )
    topics = ["grammar", *(topic.name for topic in language.game.offered(TOPICS))]
    lines.append((f"Rules: {', '.join(topics)}", "plain"))
    return Page("Help", "Every command and rule", tuple(lines))


def look_up(language: Language, topic: str) -> Page:
    """By title, alias or prefix; failing that, every page that speaks of it."""
    wanted = fold(topic)
    if not wanted:
        return index(language)
    everything = list(pages(language))
    forms = language.forms(wanted)
    titles = {forms[0].name} if forms else {wanted, wanted.replace(" ", "-"), wanted.replace("-", " ")}
    meanings = language.grammar.shorthands.get(wanted)
    if meanings and not any(fold(page.title) in titles for page in everything):
        titles = {meanings[0].split()[0]}
    if not any(fold(page.title) in titles for page in everything):
        begun = {fold(page.title) for page in everything if fold(page.title).startswith(wanted)}
        titles = begun or {
            t for page in everything if (t := fold(page.title)).startswith(wanted.removesuffix("s") or "s")
        }
    if found := [page for page in everything if fold(page.title) in titles]:
        return Page(
            found[0].title if len({fold(page.title) for page in found}) == 1 else topic,
            found[0].summary,
            tuple(line for page in found for line in page.lines),
        )
    if found := [page for page in everything if any(wanted in fold(text) for text, _ in page.lines)]:
        lines = (f"{page.title}: {next(t for t, _ in page.lines if wanted in fold(t))}" for page in found)
        return _plain(f"Help that mentions “{topic}”", "", *lines)
    near = closest(topic, (page.title for page in everything), 0.6)
    raise Malformed(
        f"There is no help on “{shortened(topic)}”. "
        + (f"Did you mean {near}?" if near else "“help” lists the topics.")
    )
