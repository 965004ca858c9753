"""The habits that a GM brings from other programs, where they would mean something else here."""

import re
from collections.abc import Iterator

from fudge_rules.core.loose_names import called
from fudge_rules.core.story.subjects import Subjects, bare
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.kinds import Number
from fudge_rules.engine.refusals import Ambiguous, Refusal
from fudge_rules.engine.words import Phrase, typable, word_set
from fudgetui.language.doubts import TOO_LITTLE, Fit

_LONGEST_LABEL = 3
# As in `/npc add Orc` and `!init add`.
_SUBCOMMANDS = word_set("add new create make start summon")
# As in `/npc remove Orc`, each with our verb for it.
_ABOUT_ONE_THAT_EXISTS = {
    **dict.fromkeys(("remove", "delete", "del", "rm"), "remove"),
    **dict.fromkeys(("list", "show", "info", "view"), "show"),
    **dict.fromkeys(("close", "done", "complete", "resolve"), "close"),
    **dict.fromkeys(("end", "clear", "none"), "end"),
    "edit": "set",
    "recap": "recap",
}
_TRACKERS = word_set("i init initiative combat tracker")
_OF_A_TRACKER = {
    **dict.fromkeys(("list", "status", "summary"), "show"),
    **dict.fromkeys(("start", "begin"), "fight"),
    **dict.fromkeys(("add", "join"), "fight add"),
    **dict.fromkeys(("end", "stop"), "fight end"),
    "remove": "fight leave",
}
_WITH_SUBCOMMANDS = word_set("npc pc enemy monster spirit person place thread quest counter session")
_REWRITES = (
    (r"^(?:de)?buff (.+) (\w+) ([-+][0-9])", r"\1 gets \3 to \2"),
    (r"^(?:effect|condition|status) (.+) (?:remove|clear|end) (.+)", r"end \1 \2"),
    (r"^(?:effect|condition|status) (.+) off$", r"end \1"),
    (r"^(?:w|whisper) gm ", "secret note "),
    (r" # ?(?=\S)", ": "),
    (r" --?dur(?:ation)? ([0-9]+)\b", r" for \1 rounds"),
    (r" -b \+?([0-9]+)\b", r" +\1"),
    (r" -b (-[0-9]+)\b", r" \1"),
    (r"(?<= )(?:character|char|who|name|target|amount|item|skill|trait|spell|text):(?=\S)", ""),
    (r"(?<=[a-z]):(?=[^\W\d])", " "),
)


def is_slash_command(phrase: Phrase) -> bool:
    return phrase.line.lstrip().startswith(("/", "!"))


def meant_elsewhere(fit: Fit) -> str:
    """The line for what this verb does in other programs, where that is something else just now."""
    game, verb = fit.game, fit.form.verb.name
    # Where there are no turns, `next` would skip the round's blows.
    if verb == "next" and game[Fight].round and not game[Fight].turn:
        return "round"
    texts = [fit.words_of(each).text for each in fit.path.taken if verb in ("scene", "note")]
    # A note of nothing but a name says nothing.
    if (
        verb == "note"
        and len(texts) == 1
        and (called(game, texts[0]) or bare(texts[0]) in game[Subjects].by_name)
    ):
        return f"show {typable(texts[0])}"
    place = next((game[Subjects].by_name.get(bare(text)) for text in texts if verb == "scene"), None)
    return f"go to {typable(place.name)}" if place and place.kind == "place" else ""


def habit_in(fit: Fit) -> Refusal | None:
    """Why a line is offered instead of being run."""
    slashed, words = is_slash_command(fit.phrase), fit.phrase.words
    borrowed = slashed or (fit.form.verb.name == "note" and "note" not in words)
    if borrowed and (other := meant_elsewhere(fit)):
        return Ambiguous(f"In other programs that is “{other}”. Say which you mean.", code="guess")
    if slashed and words[0] in _TRACKERS and not fit.path.verb_first:
        return Ambiguous(f"“{words[0]}” is too little to go by.", code=TOO_LITTLE)
    if word := _subcommand_in(fit):
        reason = f"“{word.text}” would be taken for a name or a text. If it is one, put it in quotes."
        return Ambiguous(reason, span=word.span, code=TOO_LITTLE)
    if keyword := next(_counts_with_a_plus(fit), None):
        return Ambiguous(
            f"“set” does not add to {keyword}. Give the new number, with no plus.", code=TOO_LITTLE
        )
    return None


def _subcommand_in(fit: Fit) -> Phrase | None:
    """A name with a capital may begin with any word. So may a thread or a text, if there is no slash."""
    verb = fit.form.verb.name
    first = next((each for each in fit.path.guesses if each.start == 1 or verb == "effect"), None)
    if first is None or not (is_slash_command(fit.phrase) or (first.made_up and verb != "thread")):
        return None
    new = fit.words_of(first)
    is_sentence = not first.made_up and len(new) > _LONGEST_LABEL and new.words[0] != "add"
    if new[:1].typed in _SUBCOMMANDS | _ABOUT_ONE_THAT_EXISTS.keys() and not is_sentence:
        return new[:1]
    return new[-1:] if verb == "effect" and new[-1:].typed == "off" else None


def _counts_with_a_plus(fit: Fit) -> Iterator[str]:
    for listed in fit.path.args.get("items", ()) if fit.form.verb.name == "set" else ():
        item = getattr(listed, "item", None)
        is_count = item and isinstance(item.kind, Number) and item.kind.highest > 30 and item.kind.lowest >= 0
        if item and is_count and re.search(rf"(?i)\b{item.keyword} \+[0-9]", fit.phrase.line):
            yield item.keyword


def without_habits(phrase: Phrase) -> str:
    """The line less its subcommand, its tracker and its flags. No text if it has none."""
    line = typed = phrase.line[phrase.span[0] :]
    first, second, *_ = *phrase.words, "", ""
    if is_slash_command(phrase) and first in _TRACKERS and second:
        line = f"{_OF_A_TRACKER.get(second, phrase[1:2].typed)} {phrase[2:].typed}".strip()
    elif (second in _SUBCOMMANDS or phrase[1:2].typed == "hidden") and phrase[2:]:
        line = f"{phrase[:1].typed} {phrase[2:].typed}"
    elif second in _ABOUT_ONE_THAT_EXISTS and first in _WITH_SUBCOMMANDS:
        line = f"{_ABOUT_ONE_THAT_EXISTS[second]} {phrase[2:].typed}".strip()
    for pattern, ours in _REWRITES if is_slash_command(phrase) else ():
        line = re.sub(pattern, ours, line)
    return line if line != typed else ""
