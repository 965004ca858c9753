"""Slots for loot and weapons."""

from fudge_rules.core.characters import Roster
from fudge_rules.core.naming import WHO
from fudge_rules.core.prep.loot import LOOT, item_called
from fudge_rules.core.sheets.gear import WEAPONS, usable_gear
from fudge_rules.core.sheets.gear_words import MISSILES
from fudge_rules.engine.text import fold, mentions, stems
from fudge_rules.engine.words import Phrase, quoted
from fudgetui.language.sentences.filling import FLAG_WORDS, THEIR_TRAIT, Context, Filler, of_kind


def any_item(phrase: Phrase, context: Context) -> Filler | None:
    return Filler(phrase.typed) if not phrase.holds(FLAG_WORDS) and LOOT.read(phrase, context.scope) else None


def known_item(phrase: Phrase, context: Context) -> Filler | None:
    name = item_called(phrase, context.game[Roster].characters)
    return Filler(quoted(name)) if name else None


def own_item(phrase: Phrase, context: Context) -> Filler | None:
    name = item_called(phrase, context.actors)
    return Filler(quoted(name)) if name else None


def counted_item(phrase: Phrase, context: Context) -> Filler | None:
    """Beside a weapon or a trait, a signed number is no count."""
    name = item_called(phrase, context.game[Roster].characters)
    sorts = {gear.sort for who in context.game[Roster].characters for gear in who.gear if gear.name == name}
    return (
        Filler(quoted(name))
        if name and sorts == {"item"} and not of_kind(THEIR_TRAIT)(phrase, context)
        else None
    )


def held_by_another(phrase: Phrase, context: Context) -> Filler | None:
    """With its holder, if there is just one."""
    others = (who for who in context.game[Roster].characters if who not in context.actors)
    held = [f"{quoted(who.name)} {quoted(name)}" for who in others if (name := item_called(phrase, [who]))]
    return Filler(held[0]) if len(held) == 1 else None


def new_item(phrase: Phrase, context: Context) -> Filler | None:
    """With no number to say that it is loot, it may hold no name and no number."""
    names_someone = any(mentions(phrase.text, who.name) for who in context.game[Roster].characters)
    if (
        names_someone
        or any(word[:1].isdigit() for word in phrase.words)
        or known_item(phrase, context)
        or context.known(WHO, phrase)
    ):
        return None
    return any_item(phrase, context)


def shoots(phrase: Phrase, context: Context) -> Filler | None:
    """The verb, as the one thing that they have to shoot with."""
    if stems(fold(phrase.text)).isdisjoint(("shoot", "fire", "loose")):
        return None
    gear = (each for who in context.actors for each in usable_gear(context.game, who, *WEAPONS))
    names = {each.name for each in gear if each.sort == "gun" or fold(each.name).endswith(MISSILES)}
    return Filler(quoted(names.pop())) if len(names) == 1 else None
