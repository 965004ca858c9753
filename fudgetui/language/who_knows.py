"""Sentences that say who is not to know the rest of them, as in `…but the party has not found out`."""

import re

_KNOW = (
    r"(know(s|n|ing)?|learn(s|ed|t|ing)?|f(ind(s|ing)?|ound) out|(been|be|being) told|aware|caught on"
    r"|suspect(s|ed|ing)?|reali[sz](e|es|ed|ing)|discover(s|ed|ing)?|guess(ed)?|noticed|revealed"
    r"|get out|say so|(common|public) knowledge|read (aloud|out)|(meant|supposed|allowed) to see"
    r"|(work|figure)(s|d|ed|ing)? (it |this )?out)"
)
_NOT = r"(\b(not|never|cannot|nobody|no[ -]one|none|neither|without|yet to|(do|does|has|have|must)nt)|n['’]t)"
_IGNORANT = (
    r"\b(unaware|oblivious|clueless|ignorant|no (idea|clue|inkling|knowledge)|none the wiser"
    r"|(is|are|remains?|stays?|kept|still) in the dark(?= about| yet|$))"
)
# `does not know the way` is about the way, and keeps nothing back.
_OF_THE_REST = (
    r"(?=( (of|this|it|that|yet|so|anything|a thing))*\s*([^\w\s'’]|$)"
    r"| (that|this|about|until|(who|what) (he|she|it|they) (really )?(is|are))\b)"
)
_FORBIDS = (
    r"\b(must|should)( not|n['’]?t| never) (know|learn|find out)\b"
    r"|\b(don['’]?t|do not|never) (tell|mention|let on)\b|\bkeep (this|that) (quiet|under wraps|to myself)\b"
    r"|\b(keeps?|hides?) (it|this)( \w+)? from\b|\b(secret from|unknown to|not for the table|for my eyes)\b"
    r"|\b(must|should|to) (stay|remain|be kept) (secret|hidden)\b|\bto be revealed\b|\b[gd]m knowledge\b"
    r"|\b(it|this|that)( is|['’]s) (still )?(a )?secret(?= for now| info|\W*$)"
    r"|\bonly \w+ knows?(?=\W*$| this| that)"
)
_IDIOMS = (
    r"\b(note|reminder) to (my)?self\b|\(to self\)|\boff the record\b|\bin secret\b"
    r"|\bbehind (the (party|players|pcs)['’]?s?|their) backs?\b|\bwithout (the \w+['’]s?|their) knowledge\b"
    r"|\bwhose secret is\b|[,.;] (but )?(really|actually|in truth|in reality),? an?\b"
)
# For text in small letters.
WHO_DOES_NOT_KNOW = rf"({_NOT}( [\w'’]+){{0,4}}? {_KNOW}|{_IGNORANT}){_OF_THE_REST}|{_FORBIDS}|{_IDIOMS}"


def says_who_does_not_know(text: str) -> bool:
    return bool(re.search(WHO_DOES_NOT_KNOW, text.lower()))
