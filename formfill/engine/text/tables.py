"""Tables as "Label: value" lines, and rows without a header as tab-separated cells."""

import re
from collections.abc import Iterator
from itertools import chain, islice, zip_longest

from formfill.engine.text.cells import (
    Cell,
    Line,
    end_with_rule,
    likely_delimiter,
    line_end,
    lines_after,
    read_line,
)
from formfill.engine.text.headers import (
    IsLabel,
    could_be_header,
    heads_header,
    is_caption,
    is_header,
    is_total,
    is_units,
    looks_like_label,
    names_field,
)
from formfill.engine.text.offsets import Rewrite, Writer
from formfill.engine.text.values import MAX_LABEL, label_words

_SAMPLE_ROWS = 6
_MIN_BARE_CELLS = 4
_MAX_BARE_WORDS = 12
_TIGHT = re.compile(r'[,;](?:\S| ")')
# Chinese and Japanese prose has no space after its commas.
_UNSPACED_SCRIPT = re.compile("[\u3000-\u9fff]")
_PLAIN_COMMA = re.compile(r"(?<!\d),|,(?!\d)")
_GROUPED_NUMBER = re.compile(r"(?<![\d,])\d{1,3}(?:,\d{3}){2,}(?!\d)")


def unwrap_tables(text: str, is_label: IsLabel) -> Rewrite | None:
    if not (_has_delimiter(text) and ("\n" in text or _TIGHT.search(text) or "\t" in text or "|" in text)):
        return None
    writer = Writer(text)
    run: list[Line] = []
    position = 0
    for start in _line_starts(text):
        if start < position or not (line := _delimited_line(text, start, is_label)):
            continue
        if run and (start > position or line.delimiter != run[-1].delimiter):
            _write_headless(writer, run, is_label)
            run = []
        if _heads_table(text, line, run, is_label):
            _write_headless(writer, run, is_label)
            run = []
            _write_table(writer, line)
            position = writer.position
        else:
            run.append(line)
            position = end_with_rule(text, line) + 1
    _write_headless(writer, run, is_label)
    return writer.finish()


def _has_delimiter(text: str) -> bool:
    return "," in text or "\t" in text or "|" in text or ";" in text


def _line_starts(text: str) -> Iterator[int]:
    start = 0
    for line in text.split("\n"):
        if _has_delimiter(line):
            yield start
        start += len(line) + 1


def _delimited_line(text: str, start: int, is_label: IsLabel) -> Line | None:
    end = line_end(text, start)
    content = text[start:end]
    if not (delimiter := likely_delimiter(content)):
        return None
    count = content.count(delimiter)
    if delimiter in ",;" and not content.startswith('"') and not _TIGHT.search(content):
        # Punctuated like prose: worth reading only if it may head the line below.
        if len(content) > MAX_LABEL * count or count != text.count(delimiter, end, line_end(text, end + 1)):
            return None
        cells = content.split(delimiter, 2)[:2]
        if not any(is_label(label_words(cell)) for cell in cells if 0 < len(cell.strip()) < MAX_LABEL):
            return None
    return read_line(text, start, delimiter)


def _heads_table(text: str, line: Line, above: list[Line], is_label: IsLabel) -> bool:
    if not could_be_header(line):
        return False
    below = list(islice(_data_rows(text, line), _SAMPLE_ROWS))
    if len(below) > 1 and heads_header(line, below[0], is_label):
        return False
    opens = not above or 2 * len(above[-1].filled) <= len(line.filled)
    return bool(below) and is_header(line, below, is_label, opens=opens)


def _data_rows(text: str, header: Line) -> Iterator[Line]:
    rows = _rows(text, header)
    first = list(islice(rows, _SAMPLE_ROWS))
    return chain(first[1:] if first and is_units(first[0], first[1:]) else first, rows)


def _rows(text: str, header: Line) -> Iterator[Line]:
    for line, after_blank in lines_after(text, header):
        if (line.ruled and after_blank) or is_total(line, header):
            return
        if len(line.cells) != len(header.cells):
            # Programs leave out empty cells at the end of a row; prose just has other commas.
            ragged = header.tight and line.tight and 2 * len(line.cells) >= len(header.cells)
            if after_blank or not ragged:
                return
        yield line


def _write_table(writer: Writer, header: Line) -> None:
    text = writer.source
    labels = [label_words(cell.text) for cell in header.cells]
    titles = [cell.text for cell in header.cells]
    writer.keep_to(header.start)
    for line in _data_rows(text, header):
        # A row of signs alone gives the columns' units, or rules them off.
        if [cell.text for cell in line.cells] != titles and not all(map(_is_sign, line.filled)):
            with writer.row(line.start, line.end, table=header.start):
                for label, cell in zip_longest(labels[: len(line.cells)], line.cells):
                    if cell.text:
                        writer.start_line(label)
                        cell.write(writer)
        writer.skip_to(end_with_rule(text, line))
        last = line
    totals = False
    for line, _ in lines_after(text, last):
        if not is_total(line, header):
            break
        writer.break_lines(1 if totals else 2)
        totals = True
        _write_pair(writer, line)
    writer.resume(2)


def _is_sign(cell: Cell) -> bool:
    return not cell.text.strip("$€£¥%°()[]-=_ ")


def _write_headless(writer: Writer, run: list[Line], is_label: IsLabel) -> None:
    if not run:
        return
    if _are_pairs(run, is_label):
        for line in run:
            if _says_nothing(line, is_label):
                writer.keep_to(line.start)
                writer.skip_to(min(end_with_rule(writer.source, line) + 1, len(writer.source)))
            elif len(line.filled) == 2 and looks_like_label(line.filled[0]):
                writer.keep_to(line.start)
                _write_pair(writer, line)
    elif run[0].delimiter != "|":
        in_table = _is_bare_table(writer.source, run)
        for line in run:
            if in_table or _is_quoted_row(line):
                _write_cells(writer, line)


def _says_nothing(line: Line, is_label: IsLabel) -> bool:
    """Whether a row among pairs is their caption, or a key without a value."""
    if line.filled == line.cells[:1]:
        return names_field(line.cells[0], is_label)
    return line.ruled and (not line.filled or is_caption(line))


def _are_pairs(run: list[Line], is_label: IsLabel) -> bool:
    first = run[0]
    if any(len(line.filled) > 2 or not line.tight for line in run):
        return False
    if first.delimiter in ",;" and len(run) < 2:
        return False
    if first.ruled and (not first.filled or is_caption(first)):
        return True
    keys = [line.filled[0] for line in run if len(line.filled) == 2][: 4 * _SAMPLE_ROWS]
    if first.delimiter == "\t" and all(key.text.endswith(":") for key in keys):
        return False
    named = sum(names_field(key, is_label) for key in keys)
    return named >= (2 if first.delimiter in ",;" else 1) and 3 * named >= len(keys)


def _write_pair(writer: Writer, line: Line) -> None:
    key, *values = line.filled
    key.write(writer)
    writer.add("" if key.text.endswith(":") else ":")
    for cell in values:
        writer.add(" ")
        cell.write(writer)
    writer.skip_to(end_with_rule(writer.source, line))


def _is_quoted_row(line: Line) -> bool:
    quoted = sum(cell.quoted for cell in line.filled)
    if line.delimiter == "\t":
        return quoted > 0 and len(line.filled) > 1
    # A reference has its quoted title between commas too, but with spaces after them.
    if not line.tight:
        return quoted == len(line.filled) >= 3
    return quoted >= 2 or (quoted == 1 and len(line.filled) >= 3)


def _is_bare_table(text: str, run: list[Line]) -> bool:
    """Whether lines with no quotes to show it are clearly CSV: several alike, or one on its own."""
    first, last = run[0], run[-1]
    if first.delimiter == "\t" or not all(_is_bare_row(text, line) for line in run):
        return False
    if len(run) > 1 and len({len(line.cells) for line in run}) == 1:
        return True
    stands_alone = text[max(0, first.start - 2) : first.start] in ("", "\n", "\n\n", ":\n")
    return stands_alone and not text[last.end : last.end + 2].strip()


def _is_bare_row(text: str, line: Line) -> bool:
    return (
        line.tight
        and len(line.cells) >= _MIN_BARE_CELLS
        and len(line.filled) >= 2
        and ": " not in line.cells[0].text
        and all(_is_bare_cell(cell) for cell in line.filled)
        and not (line.delimiter == "," and _has_commas_of_numbers(text[line.start : line.end]))
    )


def _has_commas_of_numbers(line: str) -> bool:
    """As in "1,250,000", or in words whose every comma may be a decimal mark."""
    return bool(_GROUPED_NUMBER.search(line)) or (" " in line and not _PLAIN_COMMA.search(line))


def _is_bare_cell(cell: Cell) -> bool:
    return cell.quoted or (cell.text.count(" ") < _MAX_BARE_WORDS and not _UNSPACED_SCRIPT.search(cell.text))


def _write_cells(writer: Writer, line: Line) -> None:
    writer.keep_to(line.start)
    for index, cell in enumerate(line.cells):
        writer.add("\t" if index else "")
        cell.write(writer)
    writer.skip_to(line.end)
