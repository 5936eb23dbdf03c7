"""The template language of the data files.

a|b, or a line each   alternatives; "3×a" is three times as likely
(a|b)  [a]            a choice, an optional part; parentheses without a bar are just text
¶ → ¦ ⟦ ⟧             a line break, a tab, and a literal | [ ]
{name}                states a fact, or expands a rule
{name:style}          the same, written in a certain way
{name<rule}           states a text fact with what the rule gives
{name=2} {name=no}    silently states an option, by position, or a box
{~name}               about something else: states nothing
{rule*2-5*joiner}     several different alternatives of a rule, joined by another rule
{1-99} {=??-###}      a number; random capitals and digits (% is a digit other than zero)
{@city} {!labelled}   a Faker method; a layout
    {!label_x} {!line_x}  a label of the fact x; the label and the fact
"""

import re
from functools import cache
from typing import NamedTuple

_TOKEN = re.compile(r"\{[^{}]*\}|[()\[\]|\n]|[^(){}\[\]|\n]+")
_WEIGHT = re.compile(r"(\d+)×")
_LITERALS = str.maketrans("¶→¦⟦⟧", "\n\t|[]")
_SLOT = re.compile(
    r"(?P<sigil>[~@!]?)(?P<name>[a-z_0-9]+)(?:<(?P<rule>\w+))?(?:=(?P<forced>\w+))?"
    r"(?:\*(?P<least>\d+)-(?P<most>\d+)\*(?P<joiner>\w+))?(?::(?P<style>\w+))?"
)


class Slot(NamedTuple):
    sigil: str
    name: str
    rule: str = ""
    forced: str = ""
    least: str = ""
    most: str = ""
    joiner: str = ""
    style: str = ""


class Choice(NamedTuple):
    alternatives: tuple["Template", ...]


Template = tuple[str | Slot | Choice, ...]


@cache
def parse(source: str) -> Choice:
    tokens = _TOKEN.findall(source.strip("\n"))
    if "".join(tokens) != source.strip("\n"):
        raise ValueError(f"Unbalanced braces in {source!r}")
    try:
        return _choice(tokens[::-1], closer="")
    except IndexError:
        raise ValueError(f"Unbalanced brackets in {source!r}") from None


def _choice(tokens: list[str], closer: str) -> Choice:
    alternatives: list[list[str | Slot | Choice]] = [[]]
    while (tokens or closer) and (token := tokens.pop()) != closer:
        parts = alternatives[-1]
        if token in "|\n":
            alternatives.append([])
        elif token == "(":
            inner = _choice(tokens, ")")
            parts += [inner] if len(inner.alternatives) > 1 else ["(", inner, ")"]
        elif token == "[":
            parts.append(Choice(((), (_choice(tokens, "]"),))))
        elif token.startswith("{"):
            parts.append(_slot(token[1:-1]))
        else:
            parts.append(token.translate(_LITERALS))
    return Choice(tuple(copy for parts in alternatives for copy in _weighted(tuple(parts))))


def _weighted(template: Template) -> list[Template]:
    if template and isinstance(first := template[0], str) and (weight := _WEIGHT.match(first)):
        return [(first[weight.end() :], *template[1:])] * int(weight[1])
    return [template]


def _slot(source: str) -> Slot:
    if source.startswith("="):
        return Slot("=", source[1:])
    if bounds := re.fullmatch(r"(\d+)-(\d+)", source):
        return Slot("-", "", least=bounds[1], most=bounds[2])
    if match := _SLOT.fullmatch(source):
        return Slot(**match.groupdict(""))
    raise ValueError(f"Unknown slot {source!r}")
