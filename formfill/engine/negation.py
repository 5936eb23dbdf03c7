"""Whether the words around an option or a check box deny it. The answer is a feature, not a verdict."""

import re
from collections.abc import Sequence, Set

from formfill.engine.lexicon import WordClass
from formfill.engine.tokens import Break, Tokens

REACH, REACH_AFTER, REACH_ANSWER = 5, 4, 3
EMPTY_BOXES = "[ ]", "[]", "( )"
LAST_BOX = re.compile(r"[^\n\0]{0,200}[\[(][ xX]?[\])] *+[\n\0]")
BEFORE, AFTER = int(WordClass.NEGATION_BEFORE), int(WordClass.NEGATION_AFTER | WordClass.NO)
ENDS_SCOPE = int(WordClass.CONTRAST | WordClass.AFFIRMATION)
YES, CONJUNCTION = int(WordClass.YES), int(WordClass.CONJUNCTION)
SMALL = int(WordClass.FUNCTION_WORD | WordClass.VERY_FREQUENT_WORD)
DENYING = ("denied", "denied-far", "answered-no", "followed-by-no")
ANSWERED = frozenset({"answered-yes", "answered-no"})
# The stance on "Chain-free", for each stance on "chain".
REVERSED = dict.fromkeys(DENYING, "stated") | {
    "stated": "denied",
    "answered-no": "answered-yes",
    "answered-yes": "answered-no",
}


def stance(tokens: Tokens, classes: Sequence[int], start: int, end: int) -> str:
    breaks, words = tokens.break_list, tokens.words
    # "Garage: no", also where the label goes on after the match.
    for after in range(end, end + REACH_ANSWER):
        if breaks[after] >= Break.LINE and not (tokens.colons[after] or "?" in tokens.gaps[after]):
            break
        if breaks[after] >= Break.COLON or "?" in tokens.gaps[after]:
            alone = breaks[after + 1] > Break.SPACE
            if (classes[after] & AFTER and (alone or breaks[after] != Break.CELL)) or (
                alone and words[after] in ("0", "n", "no")
            ):
                return "answered-no"
            if classes[after] & YES or (alone and words[after] in ("1", "x", "s", "j", "o", "y")):
                return "answered-yes"
            break
        if breaks[after] > Break.SPACE:
            break
    if _has_empty_box(tokens, start, end):
        return "denied"
    for before in range(start - 1, start - 1 - REACH, -1):
        level = breaks[before + 1]
        if level >= Break.COMMA or (level == Break.MARK and "." in tokens.gaps[before + 1]):
            break
        if (classes[before] & BEFORE and not _is_number_sign(tokens, before)) or (
            words[before] == "t" and breaks[before] == Break.JOINED and words[before - 1].endswith("n")
        ):
            return "denied" if start - before <= 2 else "denied-far"
        if classes[before] & ENDS_SCOPE and not classes[before - 1] & BEFORE:
            break
    # "Sunroof no" and "parking is not included", but not "heated seats no sunroof".
    for after in range(end, end + REACH_AFTER):
        if breaks[after] > (Break.MARK if after == end else Break.SPACE) or "." in tokens.gaps[after]:
            break
        ends_there = breaks[after + 1] > Break.SPACE or classes[after + 1] & AFTER
        if classes[after] & AFTER and ends_there and not _is_number_sign(tokens, after):
            return "followed-by-no"
        if not classes[after] & SMALL or classes[after] & (ENDS_SCOPE | CONJUNCTION):
            break
    return "stated"


def has_contrary(tokens: Tokens, contraries: Set[str], start: int, end: int) -> bool:
    """Whether one of these words is in the match or goes with it, as in "wheelchair inaccessible"."""
    breaks = tokens.break_list
    low, high = start - (breaks[start] <= Break.SPACE), end + (breaks[end] <= Break.SPACE)
    return not contraries.isdisjoint(tokens.words[low:high])


def _is_number_sign(tokens: Tokens, at: int) -> bool:
    """As in "parking at no. 5". Folding makes "no" of "nº" too."""
    return tokens.words[at] == "no" and (
        tokens.text[tokens.ends.item(at) - 1] not in "oO"
        or (tokens.gaps[at + 1] == ". " and tokens.words[at + 1].isdigit())
    )


def _has_empty_box(tokens: Tokens, start: int, end: int) -> bool:
    """Boxes stand before their labels, unless the line ends with one: "Lift [ ] Parking [x]"."""
    before = tokens.gaps[start].rpartition("\n")[2].rstrip().endswith(EMPTY_BOXES)
    after = tokens.gaps[end].lstrip(": ").startswith(EMPTY_BOXES)
    if not (before or after):
        return False
    return after if LAST_BOX.match(tokens.text, tokens.ends.item(end - 1)) else before
