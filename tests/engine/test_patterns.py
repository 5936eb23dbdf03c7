"""Regular expressions mean the same on every supported Python."""

import re
from pathlib import Path

import formfill

POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[0-9,]+\}+)\+")


def test_no_group_is_repeated_possessively():
    """Before 3.11.5, as on Debian 12, `(?:ab)*+` can match wrongly. `(?>(?:ab)*)` is its equal."""
    sources = Path(formfill.__file__).parent.rglob("*.py")
    assert [path.name for path in sources if POSSESSIVE_GROUP.search(path.read_text("utf-8"))] == []
