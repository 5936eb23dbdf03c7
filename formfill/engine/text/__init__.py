"""Turns whatever was pasted into plain text, and keeps the way back to its offsets."""

from formfill.engine.text import markup
from formfill.engine.text.aligned import align_columns
from formfill.engine.text.cards import unfold_cards, unwrap_cards
from formfill.engine.text.characters import clean_characters, drop_debris
from formfill.engine.text.document import Document
from formfill.engine.text.headers import IsLabel
from formfill.engine.text.json_text import unwrap_json
from formfill.engine.text.offsets import OvergrownError, Rewrite, Row, Step
from formfill.engine.text.tables import unwrap_tables
from formfill.engine.text.xml_text import unwrap_xml
from formfill.engine.text.zones import Zone, ZoneKind

__all__ = ["Document", "Zone", "ZoneKind", "prepare"]


def prepare(raw: str, is_label: IsLabel) -> Document:
    """Clean and unwrap any string. `is_label` says whether a short string names one of the form's fields."""
    draft = _Draft(raw)
    draft.apply(drop_debris)
    draft.apply(clean_characters)
    cleaned = draft.text
    # These come before HTML, whose entities and line breaks would spoil their syntax.
    draft.apply(unfold_cards)
    structured = draft.apply(unwrap_cards) or draft.apply(unwrap_json) or draft.apply(unwrap_xml)
    draft.apply(markup.strip_html)
    if draft.text is not cleaned:
        # Escapes and entities can spell any character.
        draft.apply(drop_debris)
        draft.apply(clean_characters)
    if any(map(draft.text.__contains__, markup.MARKDOWN_SIGNS)):
        for step in markup.MARKDOWN_STEPS:
            draft.apply(step)
    if not structured:
        draft.apply(lambda text: align_columns(text, is_label))
        draft.apply(lambda text: unwrap_tables(text, is_label))
    return Document(draft.text, draft.rows, structured or bool(draft.rows), tuple(draft.rewrites))


class _Draft:
    def __init__(self, text: str) -> None:
        self.text = text
        self.rows: tuple[Row, ...] = ()
        self.rewrites: list[Rewrite] = []

    def apply(self, step: Step) -> bool:
        """Take a step, and say whether it changed the text. One that would blow it up is left out."""
        try:
            rewrite = step(self.text)
        except OvergrownError:
            return False
        if rewrite is None:
            return False
        moved = (Row(*rewrite.from_source(row.start, row.end), row.table) for row in self.rows)
        self.rows = tuple(rewrite.rows) or tuple(row for row in moved if row.start < row.end)
        self.text = rewrite.text
        self.rewrites.append(rewrite)
        return True
