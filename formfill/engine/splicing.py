"""Replacing stretches of a text."""

from collections.abc import Iterable


def spliced(text: str, edits: Iterable[tuple[tuple[int, int], str]]) -> str:
    """Each edit is a span and what goes in its place. Where spans overlap, all that they cover goes."""
    parts, reached = list[str](), 0
    for (start, end), replacement in sorted(edits):
        parts += text[reached:start], replacement
        reached = max(reached, end)
    return "".join(parts) + text[reached:]
