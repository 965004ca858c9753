"""`forecast`: how a whole fight will go. The work is imported when asked for, to keep it out of start-up."""

from typing import TYPE_CHECKING

from fudge_rules.core.naming import WHO, Who
from fudge_rules.core.prep.scenes import PreparedScene, Scenes
from fudge_rules.core.sheets.shelves import FromShelf
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.manifest import Rules
from fudgetui.table.call import Call
from fudgetui.table.reply import Reply
from fudgetui.table.verbs.odds import bars

if TYPE_CHECKING:
    from fudge_rules.core.forecast.staging import Staged

rules = Rules("fight")

_SCENE = FromShelf(Scenes, "NAME", "a scene of the library")


@rules.verb(
    "forecast",
    Maybe(Arg("ours", WHO), "vs", Arg("theirs", WHO)),
    examples=["forecast", "forecast Kara vs Orc"],
    plain=True,
)
def forecast(call: Call, ours: Who | None = None, theirs: Who | None = None) -> Reply:
    """Who would win the whole fight, as `round` would play it from here. It rolls and writes nothing.

    With no names it is the fight that is on, or else the party against all foes. Wounds, orders, tactics,
    distance, running spells and house rules count. A duel is counted; a larger fight is sampled, and shows
    its margin. Where player characters have powers that they would not use unasked, it gives both chances.
    """
    from fudge_rules.core.forecast.staging import a_fight_between, the_fight

    return _answer(
        call, a_fight_between(call.game, ours, theirs) if ours and theirs else the_fight(call.game)
    )


@rules.verb(
    "forecast",
    "scene",
    Arg("prepared", _SCENE),
    examples=["forecast scene Ambush"],
    plain=True,
)
def forecast_scene(call: Call, prepared: PreparedScene) -> Reply:
    """The same for the fight that a scene of the library would bring, without playing the scene."""
    from fudgetui.table.forecasting import the_fight_of_scene

    label = _SCENE.label_of(call.language.game, prepared)
    return _answer(call, the_fight_of_scene(call.game, call.library.contents, label))


def _answer(call: Call, staged: "Staged") -> Reply:
    from fudge_rules.core.forecast.outlook import FIGHTS, Forecast
    from fudge_rules.core.forecast.wording import as_shown, headline, left_out, method, other_endings
    from fudgetui.table.forecasting import sharpening

    so_far: list[Forecast] = []
    so_far += sharpening(staged, lambda: call.progress(so_far[-1].fights if so_far else 0, FIGHTS))
    found = so_far[-1]
    falls = {name: as_shown(found, chance) for name, chance in found.falls.items()}
    notes = (*other_endings(found), method(staged, found), *left_out(staged))
    lines = (
        call.line(" · ".join(headline(staged, found)), "heading"),
        call.line("Who falls"),
        *(call.line(bar, "detail") for bar in bars(falls, 1)),
        *(call.line(note, "muted") for note in notes),
    )
    facts = {"chance": found.chance, "error": found.error, "rounds": found.rounds, "falls": dict(found.falls)}
    return Reply(lines=lines, facts=facts | {"chance_best": found.chance_best})
