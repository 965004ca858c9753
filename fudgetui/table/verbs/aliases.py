"""`alias` and `unalias`: the GM's own words for the start of a line."""

from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.kinds import Name
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.refusals import Malformed, NotAllowed
from fudge_rules.engine.text import fold
from fudgetui.table.call import Call
from fudgetui.table.config import alias_fault
from fudgetui.table.reply import Reply
from fudgetui.table.verbs.arguments import LINE

rules = Rules("app")

_WORD = Arg("name", Name())


@rules.verb(
    "alias",
    _WORD,
    "=",
    Arg("text", LINE, "TEXT"),
    examples=["alias spot = roll party Perception"],
    plain=True,
)
def define_alias(call: Call, name: str, text: str) -> Reply:
    """Make a word stand for the start of a line. It is kept in your config, for every campaign.

    After `secret alias`, the line that it starts is secret.
    """
    if fault := alias_fault(fold(name), call.language.reserved_words):
        raise Malformed(fault)
    if call.typed.lower().split()[0] in ("secret", "secretly") and not text.lower().startswith("secret"):
        text = f"secret {text}"
    call.config.set_alias(fold(name), text)
    return Reply(lines=(call.line(f"“{fold(name)}” now stands for “{text}”"),))


@rules.verb("alias", examples=["alias"], plain=True)
def list_aliases(call: Call) -> Reply:
    """List your aliases."""
    listing = [f"{name} = {text}" for name, text in call.config.aliases.items()]
    return Reply(
        lines=tuple(map(call.line, listing or ["No aliases yet. Try “alias spot = roll party Perception”."]))
    )


@rules.verb("unalias", _WORD, examples=["unalias spot"], plain=True)
def remove_alias(call: Call, name: str) -> Reply:
    """Forget an alias."""
    if fold(name) not in call.config.aliases:
        raise NotAllowed(f"There is no alias “{name}”. “alias” lists them.")
    call.config.set_alias(fold(name), None)
    return Reply(lines=(call.line(f"“{fold(name)}” is no longer an alias"),))
