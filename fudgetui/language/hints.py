"""Words that may speak of secrecy. They are too loose to be marks in the middle of a typed sentence."""

import re

WHO_RUNS_THE_GAME = ("gm", "dm", "ref", "referee", "keeper", "narrator", "storyteller", "judge", "mc", "st")
_GM = rf"({'|'.join(WHO_RUNS_THE_GAME)}|(game|dungeon) ?master)"
_PLAYERS = r"(players?|pcs?|party|table|group|handouts?|owner|recaps?|phones?|log)"
_NOT = r"(not|no|never|cannot|nobody|no[ -]one|\w++['’]t|dont|doesnt|false)"
_TELL = (
    r"(know(s|n)?|aware|tell|told|show(n|s)?|shared?|mention(ed)?|announced?|public|publish(ed)?|visible"
    r"|disclosed?|discovered|identified|introduced|met|learn(s|ed|t)?|f(i|ou)nd out|print(ed)?|read"
    r"|copy|list(ed)?|hand out)"
)
# Before one of these, `secret` and `hidden` only describe something that the players may well know of.
_A_THING = r" (societ|identit|door|passage|language|police|agent|service|weapons)"
_KEPT = (
    rf"(secre(ts?|cy|tly)|hidden)(?!{_A_THING})|secert|secrte|scret|sercet|hiden|hiddne"
    r"|conceal(ed)?|privately|private(?! [a-z])|spoilers?|confidential|classified|covert(ly)?|redacted"
    r"|un(seen|noticed|disclosed|discovered|told|met|aware|beknownst)|(un)?reveal(s|ed)?|to be discovered"
    r"|unknown(?=\W*$|[:)]| (to|faults?|gifts?|skills?|powers?)\b)|hush|s+hh+|psst|under wraps|need to know"
    r"|backstage|off[ -]?screen|behind the (screen|scenes|curtain)"
)
_UNDER_A_PRETENCE = (
    r"twist|the truth|in truth|incognito|in disguise|disguised as|(true|real) (name|identity|nature)"
    r"|really (an?|happened)|(?<=[(\[])(actually|really)"
)
# Alone, Hide is a skill or armour.
_AN_ORDER = (
    r"hide (this|these|it|that|them|him|her|from|until)|hide\??: (yes|y|x|true)|(?<=#)hide"
    r"|(?<=[(\[])hide(?=[)\]])|withh[eo]ld|omit|leave (this |it )?(out|off)|cut here"
    r"|(?<=[(\[])(keep|kept|hide)( \w+)? from"
    rf"|(keep|kept)( \w+)? (quiet|back|dark)|(keep|kept|hide)( \w+){{0,3}} (from|off) (the )?{_PLAYERS}"
)
_FOR_THE_GM = (
    rf"{_GM}(['’]?s)?[- ](only|eyes|notes?|info(rmation)?|use|side|section|knows|knowledge|stuff|copy)"
    rf"|^{_GM}(?=[:.]|$)"
    rf"|((for|only|to) (the )?|(?<=\[)|(?<=: )){_GM}(?!\.? \w)|(?<=\()ref(?=\))"
    r"|eyes only|me only|for me(?=\W*$)|stop reading|for my use|between us"
)
_NOT_FOR_THE_PLAYERS = (
    rf"(not|never) (for|on|in|to) (the |their |his |her )?({_PLAYERS}|sheet)"
    rf"|{_NOT}( (yet|be|to|been|ever|let|them|the|players?|pcs)){{0,4}} {_TELL}"
    rf"|{_TELL}( \w+){{0,3}}\W+{_NOT}\W*$|{_PLAYERS}\W+(\w+\W+)?{_NOT}(\W*$|( \w+)? (see|notice|hear))"
)
_HINT = re.compile(
    rf"\b(?=\w)({_KEPT}|{_UNDER_A_PRETENCE}|{_AN_ORDER}|{_FOR_THE_GM}|{_NOT_FOR_THE_PLAYERS})\b|[🤫🔒🤐]"
)
_NOT_FOR_SOMEONE = re.compile(r"\b[Nn]ot for [A-Z]\w*")
# In letters.
_LONGEST = 2000


def _plain(text: str) -> str:
    return _NOT_FOR_SOMEONE.sub("secret", text[:_LONGEST]).lower().replace("_", " ")


def hints_at_secrecy(text: str) -> bool:
    return bool(_HINT.search(_plain(text)))


def without_hints(text: str) -> str:
    """In small letters."""
    return _HINT.sub(" ", _plain(text))
