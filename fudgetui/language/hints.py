"""Words that may speak of secrecy. They are too loose to be marks in the middle of a typed sentence."""

import re

_WHO_RUNS_THE_GAME = r"([gd]m|ref|referee|keeper|narrator|storyteller|judge|mc|st|(game|dungeon) ?master)"
_PLAYERS = r"(players?|pcs?|party|table|group|handouts?|owner|recaps?|phones?|log)"
_NOT = r"(not|no|never|cannot|nobody|no[ -]one|\w++['’]t|dont|doesnt|false)"
_TELL = (
    r"(know(s|n)?|aware|tell|told|show(n|s)?|shared?|mention(ed)?|announced?|public|publish(ed)?|visible"
    r"|disclosed?|discovered|identified|introduced|met|learn(s|ed|t)?|f(i|ou)nd out|print(ed)?|read"
    r"|copy|list(ed)?|hand out)"
)
# In each of these the word only describes something that the players may well know of.
_A_NAME = r" (societ|identit|door|passage|language|police|agent|service|weapons)"
_HINT = re.compile(
    rf"\b((secre(ts?|cy|tly)|hidden)(?!{_A_NAME})"
    r"|unseen|unnoticed|conceal(ed)?|privately|private(?! [a-z])|spoilers?|confidential|classified|backstage"
    r"|(keep|kept)( \w+)? (quiet|back|dark)|between us|to be discovered|really (an?|happened)|for my use"
    r"|(true|real) (name|identity|nature)|unknown(?=\W*$|[:)]| (to|faults?|gifts?|skills?|powers?)\b)"
    r"|(un)?reveal(s|ed)?|un(disclosed|discovered|told|met|aware|beknownst)|covert(ly)?|redacted"
    r"|withh[eo]ld|hush|s+hh+|psst|twist|the truth|in truth|incognito|in disguise|disguised as|off[ -]?screen"
    r"|behind the (screen|scenes|curtain)|eyes only|under wraps|need to know|for me only|me only"
    r"|hide (this|these|it|that|them|him|her|from|until)|cut here|omit|leave (this |it )?(out|off)"
    r"|secert|secrte|scret|sercet|hiden|hiddne"
    r"|hide\??: (yes|y|x|true)|(?<=#)hide|(?<=[(\[])(hide(?=[)\]])|ref(?=\))|actually|really)"
    rf"|{_WHO_RUNS_THE_GAME}(['’]?s)?[- ](only|eyes|notes?|info|use|side|section|knows|knowledge|stuff)"
    rf"|^{_WHO_RUNS_THE_GAME}(?=[:.]|$)"
    rf"|((for|only|to) (the )?|(?<=\[)|(?<=: )){_WHO_RUNS_THE_GAME}(?!\.? \w)"
    rf"|(not|never) (for|on|in|to) (the |their |his |her )?({_PLAYERS}|sheet)"
    rf"|(keep|kept|hide)( \w+){{0,3}} (from|off) (the )?{_PLAYERS}"
    rf"|{_NOT}( (yet|be|to|been|ever|let|them|the|players?|pcs)){{0,4}} {_TELL}"
    rf"|{_TELL}( \w+){{0,3}}\W+{_NOT}\W*$"
    rf"|{_PLAYERS}\W+(\w+\W+)?({_NOT}\W*$|{_NOT}( \w+)? (see|notice|hear)))\b"
    r"|[🤫🔒🤐]"
)
# In letters.
_LONGEST = 2000


def hints_at_secrecy(text: str) -> bool:
    return bool(_HINT.search(text[:_LONGEST].lower().replace("_", " ")))


def without_hints(text: str) -> str:
    """In small letters."""
    return _HINT.sub(" ", text[:_LONGEST].lower().replace("_", " "))
