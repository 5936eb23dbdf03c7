"""Finding the saved rows that pasted records probably repeat."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from django.db.models import CharField, EmailField, Model, Q, QuerySet, TextField
from django.db.models.functions import Lower

from formfill.learning.encoding import folded

# Values by column, none of them empty.
Values = Mapping[str, Any]

# Of the columns that both have a value in, the share that must agree.
AGREEMENT = 0.75
EMAIL_WEIGHT = 4
PROBES = 3
MOST_ROWS_READ = 10_000
MOST_ROWS_A_VALUE = 100


def likely_duplicates(queryset: "QuerySet[Any]", records: Sequence[Values]) -> list[Model | None]:
    """For each record, the row of the queryset that is most like it, if that is like enough."""
    fields = {name: queryset.model._meta.get_field(name) for record in records for name in record}
    unique = {name for name, field in fields.items() if field.unique}
    emails = {name for name, field in fields.items() if isinstance(field, EmailField)}
    counts = Counter(pair for record in records for pair in record.items())

    def probes_of(record: Values) -> list[tuple[str, Any]]:
        """The values to look up: those that identify a row, then the rarest in the paste."""
        return sorted(record.items(), key=lambda pair: (pair[0] not in unique | emails, counts[pair]))[
            :PROBES
        ]

    def weight(names: Iterable[str]) -> int:
        return sum(EMAIL_WEIGHT if name in emails else 1 for name in names)

    def likeness(record: Values, row: Values) -> float:
        compared = [name for name in record if row[name] not in (None, "")]
        agreed = [name for name in compared if _folded(record[name]) == row[name]]
        if unique.intersection(agreed):
            return 1
        return weight(agreed) / weight(compared) if weight(agreed) >= 2 or len(agreed) == len(record) else 0

    saved = _saved_by_value(queryset, {probe for record in records for probe in probes_of(record)}, fields)
    keys = []
    for record in records:
        rows = (row for name, value in probes_of(record) for row in saved[name, _folded(value)])
        score, key = max(((likeness(record, row), row["pk"]) for row in rows), default=(0, None))
        keys.append(key if score >= AGREEMENT else None)
    found = {row.pk: row for row in queryset.filter(pk__in=set(keys) - {None})}
    return [found.get(key) for key in keys]


def _saved_by_value(
    queryset: "QuerySet[Any]", probes: Iterable[tuple[str, Any]], columns: Collection[str]
) -> Mapping[tuple[str, Any], list[Values]]:
    """The newest rows that hold each probed value, with their values folded."""
    wanted = defaultdict(set)
    for name, value in probes:
        wanted[name].add(value)
    condition = Q(pk__in=[])
    for name, values in wanted.items():
        condition |= Q(**{f"{name}__in": values})
        # Beside the exact lookup, because SQLite lowers only ASCII.
        if isinstance(queryset.model._meta.get_field(name), CharField | TextField):
            queryset = queryset.alias(**{f"formfill_{name}": Lower(name)})
            condition |= Q(**{f"formfill_{name}__in": {str(value).lower() for value in values}})
    saved: dict[tuple[str, Any], list[Values]] = defaultdict(list)
    for stored in queryset.filter(condition).order_by("-pk").values("pk", *columns)[:MOST_ROWS_READ]:
        row = stored | {name: _folded(stored[name]) for name in columns}
        for name in wanted:
            if len(alike := saved[name, row[name]]) < MOST_ROWS_A_VALUE:
                alike.append(row)
    return saved


def _folded(value: Any) -> Any:
    return folded(value) if isinstance(value, str) else value
