"""Which words of a hidden name would give it away."""

from fudge_rules.engine.data import data_file
from fudge_rules.engine.words import SMALL_WORDS, word_set

_WORDS = {name: word_set(words) for name, words in data_file(__name__, "common_words.toml").items()}

TITLES = _WORDS["titles"]
NO_PART_OF_A_NAME = SMALL_WORDS | TITLES | _WORDS["particles"]
KINDS_AND_TITLES = _WORDS["kinds"] | TITLES
COMMON_WORDS = _WORDS["common"]
WORDS_OF_THE_LOG = _WORDS["of-the-log"]
