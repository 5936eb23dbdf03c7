"""One plain character for each of its many lookalikes."""

import re
import unicodedata
from functools import lru_cache

from formfill.engine.text.offsets import Rewrite, Writer, substitute

_PLAIN_BYTES = bytes([9, 10, *range(32, 127)])
_UNUSUAL = re.compile(r"[^\t\n -~]++")
_LINE_ENDS = "\r\v\f\x85\u2028\u2029"
_HYPHENS = "\u2010\u2011\u2212"
_BARS = "│┃║"
_ARABIC_NUMBER_MARKS = {"\u066b": ".", "\u066c": ","}
_JOINERS = "\u200c\u200d"
# Arabic to Sinhala, Myanmar, Khmer, Mongolian and emoji spell with joiners.
_JOINING_SCRIPT = re.compile(
    "[\u0600-\u0dff\u1000-\u109f\u1780-\u18af]{2}|[\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]{2}"
)
_SELECTOR = re.compile("[\u034f\u180b-\u180d\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Ligatures, full and half widths, mathematical letters. NFKC at large would also flatten ², ½ and ™.
_STYLED = re.compile("[\ufb00-\ufb06\ufe70-\ufefc\uff01-\uffee\u210e\U0001d400-\U0001d7ff]")
# Unicode's own bound (UAX 15); sorting a longer run of marks takes quadratic time.
_MAX_CLUSTER = 31
# A terminal's colour codes, and what a spreadsheet shows in place of a value.
_DEBRIS = re.compile(r"\x1b\[[0-9;]{0,40}[mK]|#(?:DIV/0!|N/A\b|NAME\?|(?:CALC|NULL|NUM|REF|SPILL|VALUE)!)")


def drop_debris(text: str) -> Rewrite | None:
    if "#" not in text and "\x1b" not in text:
        return None
    return substitute(text, _DEBRIS, lambda _: "")


def clean_characters(text: str) -> Rewrite | None:
    unusual = text.encode(errors="surrogatepass").translate(None, _PLAIN_BYTES)
    if not unusual or all(map(_stays, set(unusual.decode(errors="surrogatepass")))):
        return None
    writer = Writer(text)
    for match in _UNUSUAL.finditer(text):
        start, end = match.span()
        # An accent belongs to the letter before the run.
        start -= start > 0 and _attaches(text[start]) and text[start - 1] not in "\t\n"
        if not all(map(_stays, text[start:end])):
            _write_run(writer, start, end)
    return writer.finish()


@lru_cache(maxsize=8192)
def _stays(character: str) -> bool:
    return _plain(character) == character and not _attaches(character)


def _write_run(writer: Writer, start: int, end: int) -> None:
    text = writer.source
    while start < end:
        cluster, stop = _plain(text[start]), start + 1
        if text.startswith("\r\n", start):
            stop += 1
        elif text[start] in _JOINERS and _JOINING_SCRIPT.match(
            text[start - 1 : start] + text[stop : stop + 1]
        ):
            cluster = text[start]
        while cluster and stop < min(end, start + _MAX_CLUSTER) and _attaches(text[stop]):
            cluster += _plain(text[stop])
            stop += 1
        if (cluster := unicodedata.normalize("NFC", cluster)) != text[start:stop]:
            writer.keep_to(start)
            writer.replace_to(stop, cluster)
        start = stop


@lru_cache(maxsize=8192)
def _attaches(character: str) -> bool:
    """Whether it may compose with what comes before: a mark, or a Hangul vowel or final."""
    plain = _plain(character)[:1]
    return bool(plain) and (unicodedata.category(plain)[0] == "M" or "\u1160" <= plain <= "\u11ff")


@lru_cache(maxsize=8192)
def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if character in _LINE_ENDS:
        return "\n"
    if category in ("Cc", "Cs", "Zs"):
        return " "
    if category == "Cf" or _SELECTOR.match(character):
        return ""
    if category == "Nd":
        return str(unicodedata.digit(character))
    if character in _HYPHENS:
        return "-"
    if character in _BARS:
        return "|"
    if character in _ARABIC_NUMBER_MARKS:
        return _ARABIC_NUMBER_MARKS[character]
    if _STYLED.match(character):
        return unicodedata.normalize("NFKC", character)
    return character
