"""Texts that are a record of no form."""

import tomllib
from pathlib import Path

TEXTS = Path(__file__).with_name("data") / "unrelated.toml"
HELD_OUT_EVERY = 3


def unrelated_texts(language: str, *, held_out: bool) -> list[str]:
    """Those for fitting, or those left for measuring. A language that has none gets the English ones."""
    listed = tomllib.loads(TEXTS.read_text(encoding="utf-8"))
    texts = listed.get(language[:2], listed["en"])
    return [text for place, text in enumerate(texts) if (place % HELD_OUT_EVERY == 1) == held_out]
