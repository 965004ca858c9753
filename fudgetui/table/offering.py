"""What the table says of a line that it will not run: why not, and the lines that it would run instead."""

from collections.abc import Sequence

from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.text import clean
from fudge_rules.engine.wording import Line
from fudgetui.language.parser import Language
from fudgetui.table.reply import Reply


def turned_down(
    language: Language, line: str, subjects: Sequence[str], refusal: Refusal, *, in_app: bool
) -> Reply:
    """The app lists the offers. A script is told the likeliest."""
    meant = language.offers(line, subjects, refusal)
    offers = tuple(dict.fromkeys((*meant, *language.as_a_note(line, subjects))))
    asks = meant and not in_app and refusal.code != "against-the-rules"
    reason = language.reason_beside(line, refusal, meant[0]) if meant else refusal.reason
    cause, _, near = reason.partition(" Did you mean ")
    # The cause may put forward a word that the offer has already.
    cause = cause if asks and near.strip("“”?") in meant[0] else reason
    reason = f"{cause} Did you mean “{meant[0]}”?" if asks else reason
    return Reply(
        ok=False,
        lines=(Line(clean(reason), language.game.now, "bad"),),
        facts={"refusal": refusal.code, "offers": list(offers)},
        span=refusal.span,
        offers=offers,
        offer=next(iter(offers), None),
    )
