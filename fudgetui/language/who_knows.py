"""Sentences that say who is not to know the rest of them, as in `…but the party has not found out`."""

import re

_NOT = r"(not|never|cannot|nobody|no[ -]one|none|neither|without|yet to|(do|does|has|have|must)nt|\w++['’]t)"
_KNOW = (
    r"(know(s|n|ing)?|learn(s|ed|t|ing)?|f(ind(s|ing)?|ound) out|(been|be|being) told|aware|caught on"
    r"|suspect(s|ed|ing)?|reali[sz](e|es|ed|ing)|discover(s|ed|ing)?|guess(ed)?|noticed|revealed"
    r"|get out|say so|(common|public) knowledge|read (aloud|out)|(meant|supposed|allowed) to see"
    r"|(work|figure)(s|d|ed|ing)? (it |this )?out)"
)
# Alone, `unaware` is an option of `attack`.
_UNAWARE = r"(unaware|oblivious|clueless|ignorant)"
_IGNORANT = (
    rf"((party|group|players|pcs|heroes|they|everyone) (is|are|remains?|stays?)( \w+)? {_UNAWARE}"
    rf"|{_UNAWARE}(?= of| that)|no (idea|clue|inkling|knowledge)|none the wiser"
    r"|(is|are|remains?|stays?|kept|still) in the dark(?= about| yet|$))"
)
# `he is a spy` or `Pell killed her`, but not `where the key is`.
_A_STATEMENT = (
    r"(?!(wh(o|at|ere|en|y|ich|ether)|how|if|and|but|so)\b)((he|she|it|they)['’ ]\w"
    r"|([\w'’]+ ){1,4}?(is|are|was|were|has|have|had|will|did|\w+ed|works|serves|stole|lies)\b)"
)
_WILL_LEARN = (
    r"little (do|does|did) (\w+ ){1,2}(know|suspect)|(will|['’]ll)( only| not)? (learn|find out|discover)"
    r"(?=( of| this| it| that)?( later| next| in session| eventually| at the end| when|\W*$))"
    r"|reveal (this |it |that )?(later|next|in session|at the end|when|after)"
)
# `does not know the way` is about the way, and keeps nothing back.
_OF_THE_REST = (
    r"(?=( (of|this|it|that|yet|so|anything|a thing)){0,3} ?([^\w\s'’]|$)"
    r"| (that|this|about|until|is|(who|what) (he|she|it|they) (really )?(is|are))\b"
    rf"| (yet )?{_A_STATEMENT})"
)
_FORBIDS = (
    r"(must|should)( not|n['’]?t| never) (know|learn|find out)|(don['’]?t|do not|never) (tell|mention|let on)"
    r"|keep (this|that) (quiet|under wraps|to (my|your)self)|(keeps?|hides?) (it|this)( \w+)? from"
    r"|(must|should|to) (stay|remain|be kept) (secret|hidden)"
)
_IDIOMS = (
    r"secret from|unknown to|not for the table|for my eyes|to be revealed|[gd]m knowledge|off the record"
    r"|(stays?|remains?|is|just|strictly|keep (it|this|that)) between us"
    r"|(it|this|that)( is|['’]s) (still )?(a )?secret(?= for now| info|\W*$)|in secret|whose secret is"
    r"|secret is that|only \w+ knows?(?=\W*$| this| that)|(note|reminder) to (my)?self|to self(?=\))"
    r"|behind (the (party|players|pcs)['’]?s?|their) backs?|without (the \w+['’]s?|their) knowledge"
    r"|(?<=[,.;] )(but )?(really|actually|in truth|in reality),? an?"
    r"|(suspects?|knows?) nothing(?= yet| of (this|it)|\W*$)|(not|\w++['’]t) suspect (him|her|them)"
    r"|un(seen|noticed) by (the )?(party|players|pcs|heroes|group|others)|top secret(?= [a-z]+ [a-z]+ )"
    r"|(nobody|no[ -]one|none) (in|of) the (party|players|pcs|group) (saw|sees|noticed|notices|heard)"
    r"|(party|players|pcs) unaware(?=\W*$)|(it is|it['’]s) (still )?a secret that"
    r"|hidden from (?!(view|sight|the|an?)\b)\w+"
)
# For text in small letters. It is tried only where a word starts, since every typed line is searched.
WHO_DOES_NOT_KNOW = (
    rf"\b(?=\w)(({_NOT}( [\w'’]+){{0,4}}? {_KNOW}|{_IGNORANT}){_OF_THE_REST}"
    rf"|({_FORBIDS}|{_IDIOMS}|{_WILL_LEARN})\b)"
)


def says_who_does_not_know(text: str) -> bool:
    return bool(re.search(WHO_DOES_NOT_KNOW, text.lower()))
