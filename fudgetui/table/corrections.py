"""What the GM puts right in the preview of an import. The source is then read again, with the changes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field, replace

from fudge_rules.engine.records import record
from fudgetui.sheets.draft import Finding, SheetDraft
from fudgetui.sheets.interpreting import SheetsRead, drafts_of, finished
from fudgetui.sheets.outline import blocks_in
from fudgetui.sheets.sheet import SECRET_LABEL, Block, SheetEntry
from fudgetui.sheets.vocabulary import Vocabulary


@record
class Corrections:
    """A block goes by its position, and a character by that of its first block. No text drops either."""

    lines: Mapping[int, str] = field(default_factory=dict)
    names: Mapping[int, str] = field(default_factory=dict)
    # Each character with the one that it is part of.
    merges: Mapping[int, int] = field(default_factory=dict)


def read_corrected(blocks: Sequence[Block], vocabulary: Vocabulary, corrections: Corrections) -> SheetsRead:
    lines, names = corrections.lines, corrections.names
    findings = [Finding(key, block.place, lines.get(key, block.text)) for key, block in enumerate(blocks)]
    queue = [
        (part, finding)
        for block, finding in zip(blocks, findings, strict=True)
        for part in _retyped(block, finding.text, vocabulary)
    ]
    drafts = drafts_of(queue, vocabulary)
    by_key = {draft.title.key: draft for draft in drafts}
    for key, target in corrections.merges.items():
        if key in by_key and target in by_key:
            _merge(by_key[key], by_key[target], findings)
            drafts.remove(by_key.pop(key))
    for key in by_key.keys() & names.keys():
        by_key[key].name = names[key]
        by_key[key].title.doubts = [doubt for doubt in by_key[key].title.doubts if "no name" not in doubt]
    dropped = {key for key, name in names.items() if not name}
    kept = [finding for finding in findings if finding.owner not in dropped]
    return finished([draft for draft in drafts if draft.title.key not in dropped], kept)


def _retyped(block: Block, text: str, vocabulary: Vocabulary) -> Iterable[Block]:
    """New words are read in the old ones' place. A secret stays one, whatever it is changed to."""
    if text in ("", block.text):
        return [block] if text == block.text else []
    if block.text.startswith(SECRET_LABEL):
        return [replace(block, kind="given", given=(SheetEntry("secret", text.removeprefix(SECRET_LABEL)),))]
    lead = block.label if block.kind == "pair" and text.startswith(block.label) else ""
    line = replace(block, kind="item", text=text, label=lead, value="", given=(), remark="")
    return blocks_in(line, vocabulary)


def _merge(part: SheetDraft, whole: SheetDraft, findings: list[Finding]) -> None:
    whole.claims += part.claims
    part.title.doubts.clear()
    for finding in findings:
        if finding.owner == part.title.key:
            finding.owner = whole.title.key
