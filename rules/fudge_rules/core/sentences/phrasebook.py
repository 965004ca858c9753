"""The core's phrasebook, which holds the kinds of slot and the tables of words that every other builds on."""

from fudge_rules.core.sentences.skills import skill_of
from fudge_rules.core.sentences.slots import SLOTS
from fudge_rules.engine.sentences import Phrasebook

CORE_BOOK = Phrasebook(__name__, None, skill=skill_of("roll"), **SLOTS)
