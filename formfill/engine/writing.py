"""From a span of words to the value that is suggested. Its format may change, never its content."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import NamedTuple

from formfill.engine.evidence import FEW_ROWS
from formfill.engine.items import items_of
from formfill.engine.knowledge import fold
from formfill.engine.lexicon import FREQUENCY, Lexicon, WordClass
from formfill.engine.page import Page
from formfill.engine.profile import identity
from formfill.engine.schema import Kind, Record, Schema
from formfill.engine.tokens import Break, Shape, folded_words

BRACKETS = (("(", ")"), ("[", "]"), ("“", "”"), ("«", "»"), ('"', '"'))
BRACKET = re.compile(f"[{re.escape(''.join(chain(*BRACKETS)))}]")
ABBREVIATED = int(WordClass.LEGAL_FORM | WordClass.HONORIFIC | WordClass.NAME_SUFFIX)
NAMES = int(
    WordClass.COMMON_FIRST_NAME | WordClass.COMMON_LAST_NAME | WordClass.STREET_WORD | WordClass.HONORIFIC
)
MINOR = int(WordClass.FUNCTION_WORD | WordClass.NAME_PARTICLE)
CAPITALISED_FAMILIES = ("person", "organisation", "role", "address", "place", "title")
LETTERS = re.compile(r"(?<![\w'’])[^\W\d_]+(?:['’][^\W\d_]+)?(?!\w)")
DIGITS, DIGIT = re.compile(r"[0-9]+"), re.compile(r"[0-9]")
# One or two decimals are never a group of thousands; a longer run of marks is a list or a code.
DECIMAL_MARK = re.compile(r"(?<![0-9.,])([0-9]++)([.,])(?=[0-9]{1,2}(?![0-9]|[.,][0-9]))")
# Spaces, full stops and hyphens in words do not change a value, unless they part a number.
INSIGNIFICANT = re.compile(r"[ .-](?:(?<=[ .])(?![0-9])|(?<= )(?<![0-9] )|(?<=[a-z]-)(?=[a-z]))")
IDENTIFIER = re.compile(r"[^\s._/@]*+(?>(?:[._/@]++[^\s._/@]++)+)")
NUMBER_LAYOUT = re.compile(r"[0-9 ()./+-]+")
CLOSING_MARKS = '.!?…)]"”»。'
FEWEST_LAID_OUT_DIGITS = 7
LEAST_VALUES, USUAL = 5, 0.8
MOST_SPELLINGS = 500


class Habit(NamedTuple):
    """How a site writes one field's values."""

    case: str = ""
    # For numbers such as phones, with 0 for each digit.
    layout: str = ""
    # The usual spelling of each frequent value, by its letters and digits.
    spellings: Mapping[str, str] = {}
    decimal_mark: str = ""


NO_HABIT = Habit()


def learn_habits(schema: Schema, records: Iterable[Record]) -> dict[str, Habit]:
    records = list(records)
    return {
        identity(field): _habit(
            [str(item) for record in records for item in items_of(record.get(field.name))]
        )
        for field in schema.fields
        if field.kind is Kind.TEXT
    }


def _habit(values: list[str]) -> Habit:
    cases = [_case(value) for value in values if value.lower() != value.upper()]
    layouts = [DIGIT.sub("0", value) for value in values if NUMBER_LAYOUT.fullmatch(value)]
    frequent = [value for value, times in Counter(values).most_common(MOST_SPELLINGS) if times >= FEW_ROWS]
    marks = [mark for value in values for mark in DECIMAL_MARK.findall(value)]
    spellings = {_letters(value): value for value in reversed(frequent)}
    return Habit(_usual(cases), _usual(layouts), spellings, _usual([mark for _, mark in marks]))


def _case(value: str) -> str:
    return "upper" if value.isupper() else "lower" if value.islower() else "mixed"


def _usual(choices: list[str]) -> str:
    if len(choices) < LEAST_VALUES:
        return ""
    ((commonest, times),) = Counter(choices).most_common(1)
    return commonest if times >= USUAL * len(choices) else ""


def _letters(value: str) -> str:
    return INSIGNIFICANT.sub("", fold(value))


def stretch(page: Page, start: int, end: int, whole_sentences: bool) -> tuple[int, int]:
    """The characters of a span of words, with the punctuation that belongs to it."""
    tokens = page.tokens
    text, low, high = tokens.text, tokens.starts.item(start), tokens.ends.item(end - 1)
    if whole_sentences:
        return low, high + len(tokens.gaps[end]) - len(tokens.gaps[end].lstrip(CLOSING_MARKS))
    if text[high] == ".":
        abbreviated = page.classes.item(end - 1) & ABBREVIATED > 0 and len(tokens.words[end - 1]) <= 4
        high += abbreviated or tokens.shapes.item(end - 1) == Shape.INITIAL
    elif text[high] in "?!":
        # The mark is the sentence's, so a value has it only if it is that whole sentence.
        is_sentence = tokens.break_list[start] >= Break.MARK
        high += is_sentence and tokens.lengths.item(tokens.document.item(start)) > end - start > 2
    return _balanced(text, low, high) if BRACKET.search(text, low, high) else (low, high)


def _balanced(text: str, low: int, high: int) -> tuple[int, int]:
    """Take in a bracket just outside, if its partner is inside."""
    for opening, closing in BRACKETS:
        inside = text[low:high]
        opened = inside.count(opening)
        excess = opened % 2 if opening == closing else opened - inside.count(closing)
        if excess > 0 and closing in text[high : high + 2]:
            high = text.index(closing, high) + 1
        elif excess and text[low - 1] == opening:
            low -= 1
    return low, high


def written(page: Page, field: int, text: str, habit: Habit) -> str:
    profile = page.profile
    kind = profile.fields[field].kind
    if kind is Kind.LONG_TEXT:
        return text.strip()
    if kind is Kind.SLUG:
        return "-".join(word for word in folded_words(text) if word.isalnum())
    value = " ".join(text.split())
    if habit.spellings and (usual := habit.spellings.get(_letters(value))):
        return usual
    if habit.layout and NUMBER_LAYOUT.fullmatch(value) and ("+" in value) == ("+" in habit.layout):
        digits = DIGIT.findall(value)
        if len(digits) == habit.layout.count("0") >= FEWEST_LAID_OUT_DIGITS:
            return habit.layout.replace("0", "{}").format(*digits)
    if habit.decimal_mark:
        value = DECIMAL_MARK.sub(rf"\g<1>{habit.decimal_mark}", value)
    if habit.case in ("upper", "lower"):
        changed = value.upper() if habit.case == "upper" else value.lower()
        return changed if len(changed) == len(value) else value
    if _case(value) == "mixed":
        return value
    concept = profile.concepts[field]
    is_name = profile.lexicon.known.family(concept) in CAPITALISED_FAMILIES and concept != "postcode"
    if is_name and not IDENTIFIER.fullmatch(value):
        return LETTERS.sub(lambda word: _capitalised(word[0], word.start() == 0, profile.lexicon), value)
    return value


def _capitalised(word: str, is_first: bool, lexicon: Lexicon) -> str:
    """A word of a name typed in one case. Short unknown words in capitals are initials, as in "IBM"."""
    bits = lexicon.word_bits("".join(folded_words(word)))
    if bits & MINOR and not is_first and len(word) > 1 and not bits & WordClass.REGION_CODE:
        return word.lower()
    if word.isupper() and (len(word) <= 2 or (len(word) <= 4 and not bits & (FREQUENCY | NAMES))):
        return word
    # Some letters, such as the "µ" of "µm", have no capital of their own.
    if word[0].title().lower() != word[0].lower():
        return word
    head, mark, tail = word.lower().replace("’", "'").partition("'")
    return (
        head.capitalize()
        + word[len(head) : len(head) + len(mark)]
        + (tail.capitalize() if len(head) == 1 else tail)
    )
