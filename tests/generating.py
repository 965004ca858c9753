"""Generated play. It walks the declared grammar, so a new verb or system is covered with no edit here."""

from random import Random
from unittest.mock import patch

from fudge_rules.core.characters import Roster
from fudge_rules.core.outcomes.working import OUTCOME_KINDS
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS
from fudge_rules.core.traits import TERMS
from fudge_rules.engine.grammar import Arg, Each, Maybe
from fudge_rules.engine.kinds import Number, Scope
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.words import Phrase, quoted, typable

AWKWARD_NAMES = (
    "[/]",
    "Wolf [totem]",
    "狼の霊",
    "Zoë O’Mara",
    "Orc",
    "Orc 2",
    "Good",
    "vs",
    'Al "Axe"',
    "a, b",
)
TEXTS = ("fill the sails", "a secret", "<script>", "=1+1", "a|b *x*", 'say "no", then go')
# For kinds that offer no choices: whichever of these the kind can read.
SAMPLES = (
    "30s",
    "day 40 10:00",
    "10m",
    "2h",
    "1 day",
    "2 rounds",
    "19:00",
    "x2",
    "2d6+1",
    "4dF",
    "Sword +2",
    "Rope x2",
    "will Grit",
)
OUTCOME_AMOUNTS = {"±N": "+2", "N": "2", "LEVEL": "Great", "WOUND": "Hurt", "DURATION": "1h"}
LEVELS = ("Poor", "Fair", "Good", "Good", "Great", "Superb")
# How often a verb comes up, where that is not 1. Contests and fights need several lines to get anywhere.
WEIGHTS = {
    "next": 4,
    "control": 3,
    "shift": 4,
    "attack": 3,
    "cast": 4,
    "weave": 2,
    "psi": 4,
    "undo": 2,
    "roll": 0.5,
}
WEIGHTS |= {
    "remove": 0.3,
    "rule": 0.3,
    "away": 0.4,
    "unset": 0.4,
    "rewind": 0.1,
    "advance": 0.6,
    "fight": 0.5,
}
# A verb that is refused is tried again with other arguments, so that the fussier ones get played too.
MAX_TRIES = 4
NOT_PLAY = ("app", "files")


def opening_lines(game):
    """A table at which every verb has something to work on."""
    terms = game.offered(TERMS)
    skills = ", ".join(f"{term.name} Great" for term in terms if term.sort == "skill")
    powers = ", ".join(f"power {term.name}" for term in terms if term.sort == "power")
    able = f"{skills}, {powers}, PSI Good, Sword Good, talent 20, fudge points 9, ep 40, item Rope x9"
    return [
        f"pc Mira: {able}, totem Wolf, weapon Knife +1",
        f"pc Varg: {able}, fault Werewolf, shield +1",
        f"npc Yuki: {able}, gift Kitsune, totem Owl",
        "npc Orc x2: Sword Fair, weapon Axe +2, armor Hide +1",
        "spirit Gale: Power Good, class elemental",
        "spirit Imp: Power Fair, plane physical",
    ]


class Generator:
    secret_chance = 0.07

    def __init__(self, seed):
        self.random = Random(seed)

    def verb(self, language):
        verbs = [verb for verb in language.verbs if verb.area not in NOT_PLAY and verb.name != "odds"]
        (verb,) = self.random.choices(verbs, [WEIGHTS.get(verb.name, 1) for verb in verbs])
        return verb

    def line(self, language, verb=None, force=0.1):
        verb = verb or self.verb(language)
        self.language, args = language, {}
        chances = {"force": force, "secret": self.secret_chance}
        words = [flag for flag, chance in chances.items() if self._maybe(chance)]
        words += [verb.name, *self._parts(verb.parts, args)]
        for option in verb.options:
            if self._maybe(min(0.4, 1.5 / len(verb.options))):
                words += [option.word, *(["=", *self._parts([option.value], args)] if option.value else [])]
        if not verb.plain and self._maybe(0.03):
            words.append("time=5m")
        return " ".join(words)

    def name(self):
        return quoted(self.random.choice(AWKWARD_NAMES))

    def text(self):
        return self.random.choice((str, quoted))(self.random.choice(TEXTS))

    def _maybe(self, chance):
        return self.random.random() < chance

    def _parts(self, parts, args):
        for part in parts:
            if isinstance(part, Maybe):
                yield from self._parts(part.parts, args) if self._maybe(0.55) else ()
            elif isinstance(part, Each):
                repeats = range(self.random.choice((1, 1, 2)))
                yield ", ".join(" ".join(self._parts(part.parts, {})) for _ in repeats)
            elif isinstance(part, Arg):
                yield self._argument(part, args)
            else:
                yield part

    def _argument(self, arg, args):
        scope = Scope(self.language.game, args)
        try:
            text = self._text(arg.kind, scope)
            reading = arg.kind.read(Phrase.of(text), scope) if text else None
        except (Refusal, KeyError):
            # An earlier argument had nothing to choose from, so the line will be refused.
            return "nothing"
        if reading:
            args[arg.name] = reading.value
        return text

    def _text(self, kind, scope):
        pick = self.random.choice
        if kind.label == "LINE":
            return type(self)(self.random.random()).line(self.language)
        if kind.label == "ENTRY":
            return str(self.random.randint(1, 60))
        if kind.label == "OUTCOMES":
            return ", ".join(self._outcome(scope) for _ in range(self.random.randint(1, 2)))
        if kind.label == "TRAITS":
            return ", ".join(self._item(scope) for _ in range(self.random.randint(1, 3)))
        if isinstance(kind, Number):
            number = self.random.randint(max(kind.lowest, -2), min(kind.highest, 6))
            return kind.write(number, scope)
        offers = [offer.text for offer in kind.complete(0, "", scope)]
        if kind.label == "LEVEL" and offers:
            return pick(offers[1:6])
        if offers and (kind.noun != "a name" or self._maybe(0.6)):
            # The first characters are the able ones.
            return pick(offers[:3] if self._maybe(0.5) else offers)
        if kind.noun == "a name":
            return self.name()
        if kind.noun == "some text":
            return self.text()
        return pick([sample for sample in SAMPLES if self._reads(kind, sample, scope)] or ["nothing"])

    def _reads(self, kind, text, scope):
        try:
            return kind.read(Phrase.of(text), scope)
        except Refusal:
            return None

    def _outcome(self, scope):
        kind = self.random.choice(scope.game.offered(OUTCOME_KINDS))
        names = [choice.name for choice in kind.names(scope)] or ["Axe", "Knife"]
        blanks = {"NAME": self.random.choice(names), "KIND": "fire", **OUTCOME_AMOUNTS}
        return " ".join(blanks.get(word, word) for word in self.random.choice(kind.forms).split())

    def _item(self, scope):
        if self._maybe(0.3):
            known = [trait.name for who in scope.game[Roster].characters for trait in who.traits[-3:]]
            return (
                f"{typable(self.random.choice([*known, 'Health', 'Strength']))} {self.random.choice(LEVELS)}"
            )
        item = self.random.choice(scope.game.offered(SHEET_ITEMS))
        return f"{item.keyword} {self._text(item.kind, scope)}"


def run_quickly(table, line):
    """A rough forecast shows any fault as well as a sharp one, and nobody reads the offers of a refusal."""
    with (
        patch("fudge_rules.core.forecast.outlook._MAX_WORK", 5000),
        patch("fudgetui.language.parser.Language.offers", return_value=[]),
    ):
        return table.run(line)


def generated_play(table, seed, lines, make=Generator):
    """Run so many lines after the opening ones, and give each with its reply."""
    generator = make(seed)
    for line in opening_lines(table.game):
        assert table.run(line).ok, line
    verb, tries = None, 0
    for _ in range(lines):
        if verb is None or tries == MAX_TRIES:
            verb, tries = generator.verb(table.language), 0
        line = generator.line(table.language, verb, force=0.1 + tries / 4)
        reply = run_quickly(table, line)
        verb, tries = None if reply.ok else verb, tries + 1
        yield line, reply
