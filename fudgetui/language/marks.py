"""The marks by which a GM says that some text is not for the players, typed or in a file."""

import re
from functools import lru_cache

from fudge_rules.engine.words import word_set
from fudgetui.language.hints import WHO_RUNS_THE_GAME, hints_at_secrecy, without_hints
from fudgetui.language.who_knows import WHO_DOES_NOT_KNOW

FOR_THE_GM = (
    r"\b([gd]m(['’]?s)?[- ](only|eyes|notes?|secrets?|info)|for (the )?[gd]m"
    r"|(not for|(don['’]?t|do not) (tell|show)) (the )?(players|pcs))\b"
    r"|\b(for )?my eyes only\b|\bnot to be (shared|told|revealed|shown)\b"
    r"|\b(hidden from|kept from|(keep|hide) (this|it|that)( \w+)? from|unknown to|not known to)"
    r" (the )?(players|pcs|party)\b|\bunbeknownst\b"
    r"|\b(players|pcs) (must|should|do|can|may)( not|n['’]?t|not) (know|see|learn|find out)\b"
    r"|\bparty (must|should|does|do)( not|n['’]?t) (know|find out|learn|see)"
    r"(?= (this|it|yet|him|her|them)\b|\W*$)"
)
# These have other uses, and are marks only where punctuation sets them apart.
LABEL = r"((top )?secrets?|hidden|private|spoilers?|[gd]m)"
DASH = r"( --? |\s?[–—]\s?)"
# An aside with one of these in it speaks of a secret: `(shh)`, `(really a vampire)`, `(not yet revealed)`
_HUSH = (
    r"\b(s+hh+|hush|(un)?reveal(ed)?|undisclosed|confidential|classified|spoilers?|redacted|referee"
    r"|(really|actually|in truth|in fact|in reality),? (an?|the|works?|working|serves?)|in disguise"
    r"|the truth is|truth(?=:)|true (name|identity|form|nature|allegiance)"
    r"|(nobody|no[ -]one)( else)? (knows|suspects)"
    r"|keep (it |this )?(quiet|hidden|secret|private|from)|unknown to|ha(s|ve) no idea|not on \w+ sheet)\b"
    r"|[🤫🔒🤐]"
)
# An aside about who knows: `(players don't know)`, `(keep hidden)`, `(for me only)`
ASIDE = (
    r"[(\[{][^()\[\]{}]{0,80}?((?<=[(\[{])hide[)\]}]|\b(private|for me|me only|my eyes)!?[)\]}]"
    rf"|\b(players?|pcs|secrets?|hidden|concealed|[gd]m|game ?master)\b(?! character| societ|: )|{_HUSH}"
    r"|\b((do not|don['’]?t|never) (reveal|tell|show|share)|(does|do)( not|n['’]?t) know|unaware"
    r"|others (do not|don['’]?t))\b"
    r"|(hidden|kept|known|not) (from|to|for) (the )?party|party (does|do)( not|n['’]?t) know)"
)
# As chat programs, forums and web pages mark one: `||a traitor||`, `>!a traitor!<`, `<span hidden>`
_SPOILER = (
    r"(?<![\w|])\|\|\w[^|]{0,200}\|\|(?![\w|])|>![^!]{1,200}!<"
    r"|<\w+ [^<>]{0,80}\b(secret|hidden|spoiler|display: ?none)\b"
)
# These make secret whatever they stand in, on an imported sheet too.
SAYS_WHO_KNOWS = (
    rf"{FOR_THE_GM}(?!( only)?:)|{ASIDE}|\bsecretly\b|{_SPOILER}|[🤫🔒🤐]|{WHO_DOES_NOT_KNOW}"
    rf"|({DASH}|// ?)((secret|hidden|[gd]m)\b|.{{0,40}}?({_HUSH}))"
)
_MARK = re.compile(
    rf"{WHO_DOES_NOT_KNOW}|{FOR_THE_GM}|\b[gd]m:|{ASIDE}|{_SPOILER}|[🤫🔒🤐]"
    r"|\b(secret|hidden|private|[gd]m)=(?!no\b|false\b|off\b)|\b(visible|public|known)=(no|false)\b"
    # A slip for `secretly`
    r"|\b(?!secretly)(s[cer]{3,5}t+|secrte|escret|secre)e?(l+y|yl)\b"
    r"|\b(known only to|only known to) (the )?[gd]m\b|\bonly the [gd]m knows\b"
    rf"|{DASH}((don['’]?t|do not) (tell|show|reveal|share)\b|s+hh+\b|keep (it |this )?(quiet|from))"
    # `(secret door)`, `[a traitor, secret]`
    r"|[(\[{] ?(secret|[gd]m)\b|\bsecret!?[)\]}]|[(\[{]se[cre]{2,4}t[)\]}]"
    # `// hidden: a spy`, `%%a spy%%`, `<!-- a spy -->`
    rf"|// ?{LABEL}\b|(#|// ?|{DASH})hide$|%%.{{1,400}}%%|<!--.{{1,400}}-->"
)
_IN_BRACKETS = re.compile(r"[(\[{][^()\[\]{}]{1,80}[)\]}]")
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”')

# A clause is a mark if it has only the words below, and they say that something is kept back.
_KEEPS_BACK = word_set(
    """secret secrets sekrit secrecy hidden concealed private privately confidential classified spoiler
    spoilers covert covertly undisclosed unrevealed undiscovered unknown hush shh shhh psst redacted twist
    offscreen ooc gm dm gms dms gmonly dmonly"""
)
_WHO_RUNS_THE_GAME = word_set("master me myself self").union(WHO_RUNS_THE_GAME)
_DENIES = word_set("not no never dont doesnt nobody none until later")
_TELLS = word_set(
    """know knows known tell told show shown share shared reveal revealed public visible discovered peeking
    read"""
)
_GOES_BETWEEN = word_set(
    """a an the this it that these is are be to for from of in on only yet still now top very big keep kept
    do does must one but which and note notes info information eyes game player players pcs party them him
    her he she they please what below line section stuff next part following follows rest above everything all
    both sheet page further stop begin begins start starts here copy alert reading print"""
)
_IN_A_MARK = _KEEPS_BACK | _WHO_RUNS_THE_GAME | _DENIES | _TELLS | _GOES_BETWEEN
_FROM_WHOM = re.compile(r"\b(tell|show|from|What) [A-Z][a-z]+\b|\b[A-Z][a-z]+['’]s(?= player)")
_IDIOM = re.compile(
    r"behind the (screen|scenes)|off screen|between us|hide (this|it|me|from)|players unaware"
    r"|not for (the )?(players?|pcs)"
)
# Any punctuation ends a clause, but for that inside a word. A word in capitals is a clause too.
_CLAUSE = re.compile(r"[^\W_](?:[^\W_]|['’.-](?=\w)| (?=[^\W_]))*")
_SHOUTED = re.compile(r"\b(SECRET|HIDDEN|SPOILER)\b")
_LONGEST_CLAUSE = 60


def points_up(mark: str) -> bool:
    """Whether it may be about what stands above it."""
    return bool(re.search(r"(?i)\b(this|that|above)\b", mark)) and not re.search("(?i)below|rest", mark)


def says_only_secret(clause: str) -> bool:
    """True of `keep this secret`, `do not reveal` and `Keeper only`, but not of `a secret door`."""
    if len(clause) > _LONGEST_CLAUSE:
        return False
    plain = _IDIOM.sub("secret", re.sub("['’]", "", _FROM_WHOM.sub(r"\1", clause).lower()))
    words = set(re.findall(r"[^\W_]+", "".join(plain.partition(" until ")[:2])))
    if not words <= _IN_A_MARK:
        return False
    for_one = words & _WHO_RUNS_THE_GAME and words & {"only", "note", "notes"}
    return bool(words & _KEEPS_BACK or for_one or (words & _DENIES and words & _TELLS))


def is_a_switch_for_secrecy(label: str) -> bool:
    """For a comment, or a label that is answered yes or no. Anywhere else, Hide is a skill or armour."""
    return label.strip("? ").lower() == "hide" or says_only_secret(label)


def speaks_of_secrecy(remark: str) -> bool:
    """For words that can only be a remark on other text, such as a comment or a heading."""
    return has_mark(f"({remark[:200]})") or hints_at_secrecy(remark[:200])


def beside_secrecy(remark: str) -> list[str]:
    """Its words that say something else. With none, it can only be about some other text."""
    return [
        word
        for word in re.findall(r"[^\W\d_]{2,}", without_hints(_FROM_WHOM.sub(r"\1", remark)))
        if word not in _IN_A_MARK
    ]


def has_a_marking_clause(text: str) -> bool:
    """One word between two commas is only part of a list, as in `locked, hidden, and trapped`."""
    clauses = (
        found[0]
        for found in _CLAUSE.finditer(text)
        if found[0] != text.strip()
        if " " in found[0] or text[found.start() - 2 : found.start()] + text[found.end() :][:1] != ", ,"
    )
    return any(map(says_only_secret, clauses)) or bool(_SHOUTED.search(text) and not text.isupper())


def outside_quotes(text: str) -> str:
    return _QUOTED.sub('""', text)


def inside_quotes(text: str) -> list[str]:
    return [quoted[1:-1] for quoted in _QUOTED.findall(text)]


@lru_cache(maxsize=16)
def has_mark(line: str) -> bool:
    text = outside_quotes(line.rstrip())
    is_hinted = any(map(hints_at_secrecy, _IN_BRACKETS.findall(text)))
    return is_hinted or bool(_MARK.search(text.lower())) or has_a_marking_clause(text)
