"""What may stand on the two sides of a number in a language."""

import re
from decimal import Decimal

from formfill.engine.values.language import Language, per_language
from formfill.engine.values.patterns import LETTER, WORD_END, any_of
from formfill.engine.values.reading import Tags
from formfill.engine.values.units import UNITS

CURRENCY_SIGN = "[$¢£¥\u20a0-\u20bf฿￥元円]"
# More digits, as in a date or a phone number.
JOINED = re.compile("[-/:][0-9]")
# A Korean word whose first letter only looks like a multiplier, as in "5000 만나요". "만원" is money.
_KOREAN_WORD = " [가-힣](?!원)[가-힣]"


class Sides:
    """`before` and `between` read the text backwards, since `re` cannot look behind by a varying length."""

    def __init__(self, language: Language) -> None:
        self.scales = {word: Decimal(size) for word, size in language.scales().items()}
        codes = language.words("currency_codes")
        units = language.meanings("units")
        # The tags and the unit that a word after the number gives it.
        self.marks: dict[str, tuple[Tags, str]] = {
            **{word: ((f"unit:{UNITS[unit].dimension}", "unit:any"), unit) for word, unit in units.items()},
            **dict.fromkeys(codes | language.words("currencies"), (("money",), "")),
            **dict.fromkeys(language.words("percent"), (("percent",), "")),
        }
        end = rf"(?:{WORD_END}|(?<![a-z])|(?=x[0-9]))"
        connector = rf"[-~]{{1,2}}|{language.pattern('until')}|(?P<both>{language.pattern('and')})"
        self.after = re.compile(
            rf"(?=(?P<joined>{JOINED.pattern})|(?P<glued>{LETTER})|)"
            rf"(?P<scale>(?!{_KOREAN_WORD}) ?{any_of(self.scales)}{end}(?![²³^]|[23]\b))?"
            rf"(?:(?P<ordinal>{language.pattern('ordinal_endings')}{WORD_END})"
            rf"|\+?[ -]?(?:(?P<sign>{CURRENCY_SIGN})(?![0-9])|(?P<mark>{any_of(self.marks)}){end}))?"
            rf"(?P<link> ?(?:{connector}) ?(?:(?:[a-z]{{0,2}}{CURRENCY_SIGN}|{any_of(codes)}) ?)?(?=[0-9]))?"
        )
        minus = r"-(?![^\s(:=$€£])"
        self.before = re.compile(
            rf"(?P<minus>{minus})?"
            rf"(?:(?P<money> ?{CURRENCY_SIGN}| ?\.?{_backwards(codes)}{WORD_END})(?P<owed>{minus})?"
            rf"|(?P<glued>{LETTER})|(?P<joined>{JOINED.pattern}))?"
        )
        self.between = re.compile(rf"[^0-9\n]{{0,5}}?\b{_backwards(language.words('between'))}\b")


get_sides = per_language(Sides)


def _backwards(words: frozenset[str]) -> str:
    return any_of(word[::-1] for word in words)
