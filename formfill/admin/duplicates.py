"""Finding the saved rows that pasted records probably repeat."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import EmailField, Model, Q, QuerySet
from django.db.models.functions import Lower

# Values by column, none of them empty.
Values = Mapping[str, Any]

# Of the columns that both have a value in, the share that must agree.
AGREEMENT = 0.75
EMAIL_WEIGHT = 4
MOST_CANDIDATES = 5000


def likely_duplicates(queryset: "QuerySet[Any]", records: Sequence[Values]) -> list[Model | None]:
    """For each record, the row of the queryset that is most like it, if that is like enough."""
    fields = {name: queryset.model._meta.get_field(name) for record in records for name in record}
    unique = {name for name, field in fields.items() if field.unique}
    emails = {name for name, field in fields.items() if isinstance(field, EmailField)}
    probes = [_probes(record, unique | emails) for record in records]
    saved = _saved_by_value(queryset, probes, list(fields))

    def likeness(record: Values, row: Values) -> float:
        compared = [name for name in record if row[name] not in (None, "")]
        agreed = [name for name in compared if _folded(record[name]) == _folded(row[name])]
        if unique.intersection(agreed):
            return 1
        agreeing, total = (
            sum(EMAIL_WEIGHT if name in emails else 1 for name in each) for each in (agreed, compared)
        )
        return agreeing / total if agreeing >= min(2, len(record)) else 0

    keys = []
    for record, probe in zip(records, probes, strict=True):
        candidates = (row for name, value in probe.items() for row in saved[name, _folded(value)])
        score, key = max(((likeness(record, row), row["pk"]) for row in candidates), default=(0, None))
        keys.append(key if score >= AGREEMENT else None)
    rows = {row.pk: row for row in queryset.filter(pk__in={key for key in keys if key is not None})}
    return [rows.get(key) for key in keys]


def _probes(record: Values, identifying: set[str]) -> Values:
    """The values to look up: those that identify a row, and the two longest others."""
    longest = sorted(record.keys() - identifying, key=lambda name: (-len(str(record[name])), name))[:2]
    return {name: value for name, value in record.items() if name in identifying or name in longest}


def _saved_by_value(
    queryset: "QuerySet[Any]", probes: Sequence[Values], columns: Sequence[str]
) -> Mapping[tuple[str, Any], list[Values]]:
    wanted = defaultdict(set)
    for probe in probes:
        for name, value in probe.items():
            wanted[name].add(value)
    condition = Q(pk__in=[])
    for name, values in wanted.items():
        condition |= Q(**{f"{name}__in": values})
        # Beside the exact lookup, because SQLite lowers only ASCII.
        if queryset.model._meta.get_field(name).get_internal_type() in (
            "CharField",
            "TextField",
            "SlugField",
        ):
            queryset = queryset.alias(**{f"formfill_{name}": Lower(name)})
            condition |= Q(**{f"formfill_{name}__in": {str(value).lower() for value in values}})
    saved = defaultdict(list)
    for row in queryset.filter(condition).order_by("-pk").values("pk", *columns)[:MOST_CANDIDATES]:
        for name in wanted:
            saved[name, _folded(row[name])].append(row)
    return saved


def _folded(value: Any) -> Any:
    return "".join(filter(str.isalnum, value.casefold())) if isinstance(value, str) else value
