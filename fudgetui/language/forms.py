"""Every form that a line may take: each verb's own, its sentences, and the word orders of every verb."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import field, replace
from functools import cached_property, lru_cache
from typing import Literal

from fudge_rules.core.naming import WHO, Several, Someone
from fudge_rules.engine.grammar import Arg, Each, Maybe, Option, Part, Verb, arguments, leaves
from fudge_rules.engine.records import unique_record
from fudge_rules.engine.sentences import Objection, Phrasebook, Sentence, Words, parameters

# The keywords that a line may be clear without, and the prepositions that English has in their place.
DISPENSABLE = {":": (), "=": (), "vs": ("at", "on"), "on": ("at",), "to": (), "at": ()}
_TRYING = Maybe(Words(("try to", "attempt to", "try and", "start to", "begin to")))


@unique_record
class Syntax:
    """What all the forms of one declared verb share."""

    verb: Verb
    common: tuple[Option, ...]
    # Its name, and the aliases of every form of that name.
    names: tuple[str, ...]

    @cached_property
    def options(self) -> dict[str, Option]:
        return {option.word: option for option in (*self.verb.options, *self.common)}

    @cached_property
    def keywords(self) -> frozenset[str]:
        return frozenset(part for part in leaves(self.verb.parts) if isinstance(part, str))

    @cached_property
    def flags(self) -> frozenset[str]:
        return frozenset(word for word, option in self.options.items() if not option.value)

    @cached_property
    def reserved(self) -> frozenset[str]:
        """The words that no made-up name may hold."""
        return self.keywords | (self.flags & {option.word for option in self.verb.options})

    @cached_property
    def arguments(self) -> dict[str, Arg | Each]:
        values = (option.value for option in self.options.values() if option.value)
        return {part.name: part for part in (*arguments(self.verb.parts), *values)}

    @cached_property
    def actor(self) -> str:
        """The name of the first argument, if that names someone."""
        first = next(arguments(self.verb.parts), None)
        return first.name if first and names_someone(first) else ""


@unique_record
class Form:
    syntax: Syntax
    # The verb's word or the sentence's shape, and then the verb's parts that this leaves to come.
    said: tuple[Part, ...]
    rest: tuple[Part, ...]
    sentence: Sentence | None = None
    # Where the actor is named: where the parts say, at any later place, or not at all.
    order: Literal["as said", "actor first", "actor later", "no actor"] = "as said"
    actor: Arg | None = None
    # The arguments that go unsaid, as they would be typed, and the flags.
    implied: Mapping[str, str] = field(default_factory=dict)
    flags: tuple[str, ...] = ()
    # The slots in which no name may be made up, unless a verb comes first.
    known_only: frozenset[str] = frozenset()
    # Whether the actor is the one to whom it is done, and whether it is only ever offered.
    undergone: bool = False
    offered: bool = False

    @property
    def verb(self) -> Verb:
        return self.syntax.verb

    @cached_property
    def cues(self) -> list[Set[str]]:
        """A line needs a word from each of these to have this form."""
        return [part.runs.keys() for part in self.said if isinstance(part, Words)]

    @cached_property
    def slots(self) -> list[Arg | Each]:
        return list(arguments(self.said)) if self.sentence and self.sentence.slots else []

    @property
    def verb_first(self) -> bool:
        return bool(self.said) and isinstance(self.said[0], Words)

    @cached_property
    def looks_ahead(self) -> bool:
        """Whether arguments come before the actor, on whom their meaning depends."""
        named = list(arguments(self.said))
        return self.order == "actor later" or (self.actor in named and named[0] is not self.actor)


def names_someone(part: Part) -> bool:
    return isinstance(part, Arg) and (
        isinstance(part.kind, Someone | Several) or part.kind.label == WHO.label
    )


def _first_words(parts: Sequence[Part]) -> Iterator[str]:
    """The words of its own that a form may start with."""
    first = parts[0] if parts else None
    if isinstance(first, Maybe):
        yield from (*_first_words(first.parts), *_first_words(parts[1:]))
    elif isinstance(first, Words):
        yield from first.runs


def _without(parts: Sequence[Part], names: Set[str], keywords: Sequence[str] = ()) -> tuple[Part, ...]:
    """A keyword goes with the argument that it announces. The rest of an optional group stays."""
    kept: list[Part] = []
    for part in parts:
        if isinstance(part, Maybe) and (
            any(each.name in names for each in arguments(part.parts)) or part.parts[0] in keywords
        ):
            inside = _without(part.parts, names, keywords)
            kept += inside if any(arguments(inside)) else ()
        elif isinstance(part, Arg | Each) and part.name in names:
            while kept and isinstance(kept[-1], str):
                kept.pop()
        elif part not in keywords:
            kept.append(part)
    return tuple(kept)


def _declared(syntax: Syntax) -> Iterator[Form]:
    """The full form, and then `end fight` for `fight end`."""
    verb = syntax.verb
    yield Form(syntax, (Words(syntax.names),), verb.parts)
    first = verb.parts[0] if verb.parts else None
    if isinstance(first, str) and len(first) > 2:
        yield Form(syntax, (Words((first,)), Words((verb.name,))), verb.parts[1:])


def _form_of(sentence: Sentence, syntax: Syntax) -> Form | None:
    """None if the sentence is for another form of the verb. Raises ValueError if it would drop words."""
    slots, implied, known = sentence.slots, sentence.implied, syntax.arguments
    rules = (*sentence.derived.values(), *filter(None, [sentence.only]))
    consulted = {name for rule in rules for name in parameters(rule)}
    extra = {name for name, kind in slots.items() if kind and (sentence.offered or name in consulted)}
    given = {*implied, *sentence.derived}
    if not (
        {*slots} - extra | given <= known.keys() and {*sentence.keywords} <= syntax.keywords | syntax.flags
    ):
        return None
    required = {part.name for part in syntax.verb.parts if isinstance(part, Arg | Each)}
    said = sentence.parts(known)
    rest = _without(syntax.verb.parts, {*slots} | (given & required), sentence.keywords)
    # A sentence means the form whose keywords it names. A shorthand is only another word for the verb.
    if slots and any(isinstance(part, str) for part in rest[-1:]):
        return None
    return Form(
        syntax,
        said,
        rest,
        sentence,
        implied=implied,
        flags=tuple(word for word in sentence.keywords if word in syntax.flags),
        known_only=frozenset(name for name, kind in slots.items() if not kind),
        offered=sentence.offered,
    )


class Grammar:
    """The forms of a set of verbs. Raises ValueError for a sentence that no form of its verb can take."""

    def __init__(self, verbs: Sequence[Verb], common: Sequence[Option], books: Sequence[Phrasebook]) -> None:
        self.verbs = verbs
        self.books = books
        self.leading_flags = [option.word for option in common if not option.value]
        self._syntaxes: dict[str, list[Syntax]] = {}
        aliases: dict[str, list[str]] = {}
        for verb in verbs:
            aliases.setdefault(verb.name, []).extend(verb.aliases)
        for verb in verbs:
            options = tuple(option for option in common if not (verb.plain and option.value))
            self._syntaxes.setdefault(verb.name, []).append(
                Syntax(verb, options, (verb.name, *aliases[verb.name]))
            )
        self.names = {word: verb.name for verb in reversed(verbs) for word in (verb.name, *verb.aliases)}
        self._full: dict[str, list[Form]] = {}
        self._begun: dict[str, list[Form]] = {}

    def full_forms(self, word: str) -> list[Form]:
        name = self.names.get(word, "")
        if name not in self._full:
            self._full[name] = [next(_declared(syntax)) for syntax in self._syntaxes.get(name, ())]
        return self._full[name]

    def words(self, table: str, entry: str) -> frozenset[str]:
        return frozenset(word for book in self.books for word in book.table(table).get(entry, ()))

    @cached_property
    def synonyms(self) -> dict[str, list[tuple[tuple[str, ...], str]]]:
        """Under its first word, each other way to say a keyword or an option, and what it stands for."""
        found: dict[str, list[tuple[tuple[str, ...], str]]] = {}
        for book in self.books:
            for meant, spellings in book.table("synonyms").items():
                for run in map(tuple, map(str.split, spellings)):
                    found.setdefault(run[0], []).append((run, meant))
        return found

    @cached_property
    def fillers(self) -> dict[str, Words]:
        sorts = {sort for book in self.books for sort in book.table("fillers")}
        return {sort: Words(sorted(self.words("fillers", sort))) for sort in sorts}

    @cached_property
    def objections(self) -> list[Objection]:
        return [objection for book in self.books for objection in book.objections]

    @cached_property
    def shorthands(self) -> dict[str, list[str]]:
        """What each stands for."""
        found: dict[str, list[str]] = {}
        for book in self.books:
            for means, words in book.table("shorthands").items():
                for word in words:
                    found.setdefault(word, []).append(means)
        return found

    @cached_property
    def forms(self) -> list[Form]:
        declared = (form for each in self._syntaxes.values() for syntax in each for form in _declared(syntax))
        told = (form for book in self.books for each in book.sentences() for form in self._forms_of(each))
        done_to, either_way = (self.words("verbs", sort) for sort in ("done-to", "either-way"))
        return [
            each
            for form in (*declared, *told)
            for each in _word_orders(
                replace(form, undergone=form.verb.name in done_to | either_way),
                doubtful=form.verb.name in either_way,
            )
        ]

    @cached_property
    def _by_cue(self) -> dict[str, list[int]]:
        """The places of the forms, under each word of their smallest cue. Those with none are under ""."""
        places: dict[str, list[int]] = {}
        for place, form in enumerate(self.forms):
            for word in min(form.cues, key=len, default=[""]):
                places.setdefault(word, []).append(place)
        return places

    @cached_property
    def cue_words(self) -> frozenset[str]:
        return frozenset(word for form in self.forms for cue in form.cues for word in cue)

    def cued(self, words: Set[str]) -> list[Form]:
        """The forms that a line with these words could have."""
        places = sorted({place for word in ("", *words) for place in self._by_cue.get(word, ())})
        forms = (self.forms[place] for place in places)
        return [form for form in forms if not any(words.isdisjoint(cue) for cue in form.cues)]

    def begun_by(self, word: str) -> list[Form]:
        if word not in self._begun:
            self._begun[word] = [form for form in self.forms if word in _first_words(form.said)]
        return self._begun[word]

    def _forms_of(self, sentence: Sentence) -> list[Form]:
        forms = [form for each in self._syntaxes.get(sentence.verb, ()) if (form := _form_of(sentence, each))]
        if not forms:
            raise ValueError(f"no form of “{sentence.means}” takes every slot of “{sentence.shape}”")
        # `fight {who}` does not also mean `fight leave`, nor `raise {name}` `raise gift`.
        extra = [
            len(form.syntax.keywords - {*sentence.keywords, *DISPENSABLE, *leaves(form.rest)})
            for form in forms
        ]
        return [form for form, more in zip(forms, extra, strict=True) if more == min(extra)]


def _word_orders(form: Form, *, doubtful: bool) -> Iterator[Form]:
    """The form as it is, and with its actor first, later or left out."""
    name, said, rest = form.syntax.actor, form.said, form.rest
    actor = next((a for a in arguments((*said, *rest)) if a.name == name and isinstance(a, Arg)), None)
    form = replace(form, actor=actor)
    yield form
    if actor is None:
        return
    if said[0] is actor and not form.cues and said[1:]:
        yield replace(form, order="no actor", said=said[1:])
    # A verb's word, and then the actor.
    size = next((at for at, part in enumerate(said) if not isinstance(part, Words)), len(said))
    following = (*said[size:], *rest)
    if not size or next(leaves(following)) is not actor:
        return
    word, more = said[:size], _without(said[size:], {name})
    form = replace(form, rest=_without(rest, {name}))
    first = (actor, *word) if form.undergone else (actor, _TRYING, *word)
    yield replace(form, order="actor first", said=(*first, *more), offered=form.offered or doubtful)
    yield replace(form, order="no actor", said=(*word, *more))
    others = [part for part in leaves((*more, *form.rest)) if isinstance(part, Arg)]
    # With nobody else to name, a later name cannot be taken for a target.
    if others and not any(map(names_someone, others)):
        yield replace(form, order="actor later", said=(*word, *more))


def grammar_of(verbs: Iterable[Verb], common: Iterable[Option], books: Iterable[Phrasebook]) -> Grammar:
    return _grammar(tuple(verbs), tuple(common), tuple(books))


_grammar = lru_cache(maxsize=16)(Grammar)
