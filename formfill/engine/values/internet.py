"""E-mail addresses and URLs."""

import re
from collections.abc import Iterator
from functools import cache

from formfill.engine.values.language import Language, get_language, per_language
from formfill.engine.values.patterns import any_of, ending_at
from formfill.engine.values.reading import Passage, Reading, Tags

# Letters, but not those of scripts written without spaces, which may touch an address.
_ALNUM = "0-9A-Za-zÀ-ÖØ-öø-\u052f"
_LABEL = rf"[{_ALNUM}][{_ALNUM}-]{{0,62}}+"
_TOP_LEVEL = rf"(?:xn--[a-z0-9-]{{2,30}}|[A-Za-zа-я]{{2,24}})(?![{_ALNUM}])"
_MAILBOX = rf"[{_ALNUM}_][{_ALNUM}_.+%'-]{{0,63}}+"
_MAIL_HOST = re.compile(rf"@(?:{_LABEL}\.){{1,8}}{_TOP_LEVEL}")
_MAILBOX_BEFORE = re.compile(rf"(?<![{_ALNUM}]){_MAILBOX}(?<!\.)\Z")

_IN_PATH = r"(?![,;]https?://)[^\s<>\"|\\^`\u3000-\u303f\uff00-\uffef]"
_PATH = rf"(?::[0-9]{{1,5}})?(?P<path>[/?#](?:{_IN_PATH}){{0,2000}})?"
# A scheme makes sure of a URL, so more may stand in its host: a user's name, or an underscore.
_AUTHORITY = rf"(?:[\w.%-]{{1,64}}+(?::[\w.%!$*-]{{0,64}}+)?@)?(?:{_LABEL}[._]){{0,8}}{_LABEL}"
_URL = re.compile(
    rf"(?<![{_ALNUM}@_-])(?:(?P<scheme>(?i:https?|ftps?)://){_AUTHORITY}"
    rf"|(?<![{_ALNUM}]\.)(?:{_LABEL}\.){{1,8}}(?P<top>{_TOP_LEVEL})(?![{_ALNUM}_.+-]{{0,64}}@)){_PATH}"
)
_URL_HINT = re.compile(r"[.:](?://|[^\W\d]{2})")
_MAIL_ADDRESS = re.compile(r"\s?[a-z0-9._+-]{1,64}@[a-z0-9.-]+")
_WORD_END = re.compile(r"\s|\Z")
_BRACKETS = {")": "(", "]": "[", "}": "{"}


def read_emails(passage: Passage) -> list[Reading]:
    text, readings = passage.text, []
    for host in _MAIL_HOST.finditer(text):
        word_start = text.rfind(" ", max(0, host.start() - 64), host.start()) + 1
        if mailbox := ending_at(_MAILBOX_BEFORE, text, host.start(), min(64, host.start() - word_start)):
            readings.append(Reading(mailbox.start(), host.end(), mailbox[0] + host[0], ()))
    disguises = _get_disguises(passage.language)
    if disguises.may_be_in(text):
        readings += disguises.read(text)
    return readings


class _Disguises:
    """Addresses written to get past robots: "ann [at] example dot com"."""

    def __init__(self, language: Language) -> None:
        dots = _cased(language.words("dot"))
        at, dot = any_of(_cased(language.words("at_sign"))), any_of(dots)
        self.signs = (" @", "@ ", *(f" {word} " for word in dots))
        self.bracketed = re.compile(rf"[(\[{{<](?:{at}|{dot}|[@.])[)\]}}>]")
        dot = rf"(?: ?[(\[{{<](?:{dot}|\.)[)\]}}>] ?| {dot} )"
        self.dot = re.compile(dot)
        self.host = re.compile(
            rf"[ (\[{{<@](?:(?<=@) ?|(?<= )(?P<word>{at}) |(?<=[(\[{{<])(?:{at}|@)[)\]}}>] ?)"
            rf"(?P<host>(?:{_LABEL}(?:\.|{dot})){{1,8}}{_TOP_LEVEL})"
        )
        self.mailbox_before = re.compile(rf"(?<![{_ALNUM}])(?:{_MAILBOX}{dot}){{0,3}}{_MAILBOX} ?\Z")

    def may_be_in(self, text: str) -> bool:
        return any(map(text.__contains__, self.signs)) or bool(self.bracketed.search(text))

    def read(self, text: str) -> Iterator[Reading]:
        for host in self.host.finditer(text):
            # Plain "at" with plain dots is prose: "find us at example.com".
            if host["word"] and not self.dot.search(host["host"]):
                continue
            if mailbox := ending_at(self.mailbox_before, text, host.start(), 80):
                address = self.dot.sub(".", f"{mailbox[0].rstrip()}@{host['host']}")
                if address != text[mailbox.start() : host.end()]:
                    yield Reading(mailbox.start(), host.end(), address, ("disguised",))


_get_disguises = per_language(_Disguises)


def _cased(words: frozenset[str]) -> list[str]:
    return [spelling for word in words for spelling in (word, word.upper(), word.title())]


def read_urls(passage: Passage) -> list[Reading]:
    text, readings = passage.text, []
    position = 0
    # The full pattern is slow, so it sees only the words that hold a dot before letters, or a scheme.
    while hint := _URL_HINT.search(text, position):
        start = max(position, text.rfind(" ", position, hint.start()))
        start = max(start, text.rfind("\n", start, hint.start()), text.rfind("\t", start, hint.start()))
        word_end = _WORD_END.search(text, hint.end())
        position = word_end.start() if word_end else len(text)
        if _MAIL_ADDRESS.fullmatch(text, start, position):
            continue
        for match in _URL.finditer(text, start, position):
            if tags := _url_tags(match):
                url = _without_punctuation(match[0])
                has_path = match["path"] and match.start() + len(url) > match.start("path") + 1
                readings.append(
                    Reading(
                        match.start(), match.start() + len(url), url, (*tags, "path") if has_path else tags
                    )
                )
    return readings


def _url_tags(match: re.Match[str]) -> Tags:
    if match["scheme"]:
        return ("scheme",)
    if match[0][:4].lower() == "www.":
        return ("www",)
    top = match["top"]
    # "Sold.It runs well" lacks a space.
    starts_sentence = top.istitle() and len(top) == 2
    return ("bare",) if top.lower() in _top_level_domains() and not starts_sentence else ()


@cache
def _top_level_domains() -> frozenset[str]:
    english = get_language("en")
    countries = {code.lower() for code in map(str, english.locale.territories) if len(code) == 2}
    return english.words("top_level_domains") | countries


def _without_punctuation(url: str) -> str:
    """Drop what belongs to the sentence, but keep a bracket that the URL itself opened."""
    url = url.partition("](")[0]
    while True:
        last = url[-1]
        if last not in ".,;:!?'*’”»…" and not (
            last in _BRACKETS and url.count(last) > url.count(_BRACKETS[last])
        ):
            return url
        url = url[:-1]
