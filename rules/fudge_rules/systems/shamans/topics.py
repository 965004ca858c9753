"""The rules in brief, for `help`."""

from collections.abc import Iterator

from fudge_rules.core.durations import spoken
from fudge_rules.core.view import TOPICS, Topic
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.text import listed
from fudge_rules.systems.shamans.banishing import BANISH_WAIT
from fudge_rules.systems.shamans.locating import FAILED_SEARCH, SEARCH_TIMES
from fudge_rules.systems.shamans.spirit_items import CLASSES
from fudge_rules.systems.shamans.totemic.totems import totems

rules = Rules("shamans")


def _spirits(game: Game) -> Iterator[str]:
    yield "A spirit’s Power is its will, and the default for its other attributes and its powers."
    yield f"Its class is {listed(CLASSES, 'or')}. It starts on the astral plane."
    yield "“locate” finds it; “control”, “bargain” or “intimidate” wins services; “summon” brings it here."
    yield "Only magic of spirits crosses between the planes, and only a manifested spirit can be struck."
    yield "“service” uses what it owes; “dismiss” or “banish” sends it back."


def _contest(game: Game) -> Iterator[str]:
    yield "Each round is will against will. Only one side holds a bonus, and loses it by losing a round."
    yield "Tie        nothing changes"
    yield "By 1 or 2  the winner gains +1, unless the loser had a bonus to lose"
    yield "By 3+      the winner claims the margin less 2, or presses on for +2"
    yield "A shaman claims services. A spirit claims the shaman’s body, and free orders."


def _locating(game: Game) -> Iterator[str]:
    yield "Spirit Walk against Fair for a familiar spirit, or Good for another. By the margin, it takes:"
    yield from (f"{margin:<9}{spoken(seconds)}" for margin, seconds in enumerate(SEARCH_TIMES))
    yield f"{f'{len(SEARCH_TIMES)}+':<9}no time"
    yield f"{'Failure':<9}{spoken(FAILED_SEARCH)}"
    yield "“here” is one step easier and takes no time. A natural −4 is lost until “locate NAME body”."


def _possession(game: Game) -> Iterator[str]:
    yield "“possess”: a spirit in this world must beat its target and any helper, with Good or better."
    yield "After a failure it waits a day. After three it may never try that target again."
    yield "“order”: a free order needs no roll, nor does an empty body. Otherwise it is will against will."
    yield f"“banish”: a win ends a possession or a disease. One try in {spoken(game.rule(BANISH_WAIT))}."


def _channeling(game: Game) -> Iterator[str]:
    yield "“channel”: Totemic Channeling against the power’s difficulty. It tires unless it succeeds by 2."
    yield "A failure marks for an hour and stuns for a round. A second while marked may mark for good."
    yield "A natural −4, or a failure by 4, offends the totem. “atone” is one roll a day, from sunrise."
    yield f"For the powers, ask about {listed((f'“{t.name} totem”' for t in totems(game).values()), 'or')}."


rules.add(TOPICS, Topic("spirit world", "What a spirit is, and how a shaman deals with one", _spirits))
rules.add(TOPICS, Topic("control contest", "What each margin does", _contest))
rules.add(TOPICS, Topic("locating", "Difficulties and times in the spirit world", _locating))
rules.add(TOPICS, Topic("possession", "Possessing, ordering and banishing", _possession))
rules.add(TOPICS, Topic("channeling", "Fatigue, marks and offence", _channeling))
