"""The rules in brief, for `help`."""

from collections.abc import Iterator

from fudge_rules.core.durations import spoken
from fudge_rules.core.view import TOPICS, Topic
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.text import listed
from fudge_rules.systems.shape_shifting.forms import forms
from fudge_rules.systems.shape_shifting.inducing import INDUCE_WAIT
from fudge_rules.systems.shape_shifting.kitsune import ASPECTS
from fudge_rules.systems.shape_shifting.strain import STRAIN_REST

rules = Rules("shifting")


def _changing(game: Game) -> Iterator[str]:
    yield f"Inducing takes a minute, against Fair. After a failure, wait {spoken(game.rule(INDUCE_WAIT))}."
    yield "Then each turn gains its margin over Poor, and five points finish. A totem’s form is +1 to all."
    yield "A failed turn is 1 strain. A natural +4 rolls again. A natural −4 aborts, for 5 strain."
    yield "Outside a fight, time that passes plays a turn every 10 seconds."
    yield "If reverting aborts, roll will against Fair: each level missed is a day of lost identity."
    yield f"For the forms, ask about {listed((f'“{f.name} shape”' for f in forms(game).values()), 'or')}."


def _strain(game: Game) -> Iterator[str]:
    yield "Strain has 5 + health + Scale boxes, and at least 3. It is −1 from the third-last, −2 on the last."
    yield "The last box calls for a health roll against Fair to stay conscious. Each point past it is a Hurt."
    yield "A point past Near Death stops the change, and the GM is asked whether they die."
    yield "Of the penalties for strain and wounds, only the worse counts."
    yield f"A box clears with every {spoken(game.rule(STRAIN_REST))} of rest."


def _werewolf(game: Game) -> Iterator[str]:
    yield "A werewolf must resist the change at the midnight of a full moon, and at a first lethal wound."
    yield "Under a full moon, resisting is −1 and turns are +1. Any turn may go towards wolf or man-beast."


def _kitsune(game: Game) -> Iterator[str]:
    yield "A kitsune takes no strain. Each failed turn towards human form keeps a fox aspect."
    yield "Each hour as a human it rolls against Fair, and a failure shows one more. The ninth ends the form."
    yield f"The aspects: {listed(ASPECTS)}."


rules.add(TOPICS, Topic("changing shape", "Inducing, the turns and reverting", _changing))
rules.add(TOPICS, Topic("strain", "The track, its penalties and its recovery", _strain))
rules.add(TOPICS, Topic("werewolf", "What forces the change", _werewolf))
rules.add(TOPICS, Topic("kitsune", "The nine fox aspects", _kitsune))
