"""Dropping the marks of HTML, Markdown and mail programs."""

import html
import re
from functools import partial
from html.entities import html5

from formfill.engine.text.offsets import Rewrite, Step, Writer, substitute

_BLOCKS = (
    "p|div|li|ul|ol|dl|dd|tr|table|thead|tbody|tfoot|caption|h[1-6]|hr|address|blockquote|section|pre|title"
    "|article|aside|nav|main|header|footer|figure|figcaption|form|fieldset|legend"
)
_INLINE = (
    "a|b|i|u|s|em|strong|span|font|small|big|sub|sup|code|img|center|html|head|body|meta|dt|td|th|o:p"
    "|label|button|abbr|cite|mark|colgroup|col"
)
_VALUED = r"""\s++[\w:-]++=(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++)"""
# The first attribute must have a value, so that "<a few more>" and "<b@example.com>" stay.
_ATTRIBUTES = rf"(?:{_VALUED}(?>(?:{_VALUED}|\s++[\w:-]++)*))?\s*+/?>"
_BLOCK = rf"/?(?:{_BLOCKS}){_ATTRIBUTES}\s*+"
_CELL = rf"t[dh]{_ATTRIBUTES}\s*+"
COMMENT = r"!--(?>(?:[^<-]++|-(?!->)|<(?!!--))*)-->"
_HTML = re.compile(
    r"&(?P<entity>(?:#[0-9]{1,7}|#x[0-9a-f]{1,6}|[a-z][a-z0-9]{1,31});)"
    r"|\n\s{0,80}+(?=</t[dh]>)"
    rf"|<(?:(?P<cell>/t[dh]>\s*+<{_CELL}|/dt>\s*+<dd{_ATTRIBUTES})|{_CELL}"
    rf"|(?P<line>br{_ATTRIBUTES}\n?|{_BLOCK}(?>(?:<{_BLOCK})*))"
    rf"|(?:style|script){_ATTRIBUTES}(?>(?:[^<]++|<(?!/?(?:style|script)))*)</(?:style|script)>"
    rf"|{COMMENT}|!(?:--|doctype)[^<>]*+>"
    rf"|/?(?:{_INLINE}){_ATTRIBUTES})",
    re.IGNORECASE,
)
_LINE_MARKS = re.compile(r"^(?: *+```[\w-]*+ *+(?:\n|\Z)|#{2,6} ++|# ++(?=[^\W\d]|\*)(?!of ))", re.MULTILINE)
_QUOTE_MARKS = re.compile(r"^(?>(?:> ?)+)", re.MULTILINE)
_UNQUOTED_LINE = re.compile(r"^[^>\n]", re.MULTILINE)
# Each pattern opens with its mark, and only then looks behind: that is many times faster to search for.
_EMPHASES = {
    "`": re.compile(r"`(?<![\w`]`)(?P<inner>[^\s`][^\n`]*+)(?<!\s)`(?![\w`])"),
    "*": re.compile(
        r"\*(?<![\w*/]\*)(?P<more>\*{0,2}+)(?P<inner>[^\s*][^\n*]*+)(?<!\s)\*(?P=more)(?!\*)(?!(?<!:\*\*)\w)"
    ),
    "_": re.compile(r"_(?<![^\s(|]_)(?P<more>_?+)(?P<inner>[^\s_][^\n_]*+)(?<!\s)_(?P=more)(?![\w@]|\.\w)"),
}
_LINK = re.compile(
    r"""!?\[([^\[\]\n]*+)\]\(((?:https?://|mailto:|tel:|www\.)[^\s()\[]++)(?: "[^"\n]*+")?\)"""
)
_TARGET = re.compile(r" ?<((?:https?://|mailto:|tel:)[^\s<>]++)>")
_SCHEME = re.compile(r"https?://|mailto:|tel:")
_PHONE_MARKS = re.compile(r"%20|[ ().-]")
# Some of HTML's tags are also what data is called.
_ALSO_DATA = "address|article|body|caption|code|form|header|label|mark|meta|section|title"
ONLY_HTML = re.compile(rf"<(?!{_ALSO_DATA})(?:{_BLOCKS}|{_INLINE}|br)[\s/>]", re.IGNORECASE)


def strip_html(text: str) -> Rewrite | None:
    if ("<" in text and ">" in text) or ("&" in text and ";" in text):
        return substitute(text, _HTML, _html_replacement)
    return None


def _html_replacement(match: re.Match[str]) -> str:
    if entity := match["entity"]:
        # html.unescape would read the start of "&region;" as ®.
        return html.unescape(match[0]) if entity[0] == "#" else html5.get(entity, match[0])
    return "\t" if match["cell"] else "\n" if match["line"] else ""


def strip_line_marks(text: str) -> Rewrite | None:
    """Drop code fences and heading marks."""
    if "`" in text or text.startswith("#") or "\n#" in text:
        return substitute(text, _LINE_MARKS, lambda _: "")
    return None


def strip_quote_marks(text: str) -> Rewrite | None:
    """Drop the ">" of a text that is quoted from end to end."""
    if text.startswith(">") and not _UNQUOTED_LINE.search(text):
        return substitute(text, _QUOTE_MARKS, lambda _: "")
    return None


def strip_emphasis(text: str, mark: str) -> Rewrite | None:
    if mark not in text:
        return None
    writer = Writer(text)
    for match in _EMPHASES[mark].finditer(text):
        start, end = match.span("inner")
        writer.keep_to(match.start())
        writer.skip_to(start)
        writer.keep_to(end)
        writer.skip_to(match.end())
    return writer.finish()


def unwrap_links(text: str) -> Rewrite | None:
    """Write [text](url) as "text <url>", or once where both say the same."""
    if "]" not in text:
        return None
    writer = Writer(text)
    for match in _LINK.finditer(text):
        words, url = match[1], match[2]
        repeats = _bare(words) == _bare(url)
        writer.keep_to(match.start())
        if not words or (repeats and url.startswith("http")):
            writer.skip_to(match.start(2))
            writer.keep_to(match.end(2))
        else:
            writer.skip_to(match.start(1))
            writer.keep_to(match.end(1))
            if not repeats:
                writer.replace_to(match.start(2), " <")
                writer.keep_to(match.end(2))
                writer.replace_to(match.end(), ">")
        writer.skip_to(match.end())
    return writer.finish()


def drop_doubled_links(text: str) -> Rewrite | None:
    """Outlook repeats each link after its text: a@example.com<mailto:a@example.com>."""
    return substitute(text, _TARGET, _unless_doubled) if "<" in text else None


def _unless_doubled(match: re.Match[str]) -> str:
    target = _bare(match[1])
    before = match.string[max(0, match.start() - 2 * len(match[1])) : match.start()]
    return "" if _bare(before).endswith(target) else match[0]


def _bare(link: str) -> str:
    return _PHONE_MARKS.sub("", _SCHEME.sub("", link.lower())).rstrip("/")


# A text with none of these needs none of the steps.
MARKDOWN_SIGNS = ">#`]*_"
MARKDOWN_STEPS: tuple[Step, ...] = (
    strip_quote_marks,
    strip_line_marks,
    unwrap_links,
    drop_doubled_links,
    *(partial(strip_emphasis, mark=mark) for mark in _EMPHASES),
)
