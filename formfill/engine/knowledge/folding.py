"""The one spelling under which words are listed and looked up."""

import unicodedata

import regex

# Accents, the trade mark sign and emoji presentation selectors. The vowel signs of other scripts stay.
_DROPPED = [*range(0x300, 0x370), 0xAD, 0x2122, 0xFE0E, 0xFE0F]
# What Unicode does not decompose.
_PLAIN = dict(zip("‘’‚‛´“”„‟øłđðı", "'''''\"\"\"\"olddi", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"}
_SIMPLIFY = str.maketrans(_PLAIN | dict.fromkeys(map(chr, _DROPPED), ""))

_CJK = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}"
_WORD = regex.compile(
    rf"[{_CJK}\p{{Extended_Pictographic}}✓✗✘☐☒$€£¥%#@+&]|[[\p{{L}}\p{{M}}]--[{_CJK}]]+|\d+", regex.VERSION1
)
_CAMEL_HUMP = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu}{2})(?=\p{Lu}\p{Ll}{2})")
_ASIDE = regex.compile(r"\([^()]*\)|\[[^\[\]]*\]")


def fold(text: str) -> str:
    """The text in lower case, without accents, with straight quotes. Its length may change."""
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", text.translate(_SIMPLIFY)).casefold()
    return unicodedata.normalize("NFC", decomposed.translate(_SIMPLIFY))


def words(text: str) -> tuple[str, ...]:
    """Folded runs of letters or of digits. A CJK character, an emoji or a sign like $ is a word by itself."""
    folded = fold(text)
    if folded.isascii() and folded.isalpha():
        return (folded,)
    return tuple(_WORD.findall(folded))


def without_humps(name: str) -> str:
    """With spaces between the words of "unitPrice" or "VATNumber"."""
    return _CAMEL_HUMP.sub(" ", name)


def without_asides(label: str) -> str:
    return _ASIDE.sub(" ", label)
