"""A character sheet apart from any file format or campaign."""

from fudge_rules.engine.records import record


@record
class Sheet:
    name: str
    # "pc", "npc" or "spirit"; None where the file does not say.
    kind: str | None = None
    # Name and level, with Fair as 0.
    traits: tuple[tuple[str, int], ...] = ()
    # Everything else as items of a trait list: `gift "Second Sight"`, `scale -1`, `weapon Spear +4`.
    items: tuple[str, ...] = ()
    hidden: bool = False
