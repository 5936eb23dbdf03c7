"""From a form's fields to the engine's plain schema, and from its values back again."""

from formfill.schema.adapters import (
    Adapter,
    BooleanAdapter,
    DateAdapter,
    DateTimeAdapter,
    DecimalAdapter,
    DurationAdapter,
    EmailAdapter,
    FloatAdapter,
    IntegerAdapter,
    ListAdapter,
    SlugAdapter,
    TextAdapter,
    TimeAdapter,
    URLAdapter,
)
from formfill.schema.choices import ChoiceAdapter, MultipleChoiceAdapter
from formfill.schema.controls import Control
from formfill.schema.form_controls import FormControl
from formfill.schema.options import FillOptions
from formfill.schema.relations import MultipleRelationAdapter, RelationAdapter
from formfill.schema.source import Source
from formfill.schema.table import ADAPTERS

__all__ = [
    "ADAPTERS",
    "Adapter",
    "BooleanAdapter",
    "ChoiceAdapter",
    "Control",
    "DateAdapter",
    "DateTimeAdapter",
    "DecimalAdapter",
    "DurationAdapter",
    "EmailAdapter",
    "FillOptions",
    "FloatAdapter",
    "FormControl",
    "IntegerAdapter",
    "ListAdapter",
    "MultipleChoiceAdapter",
    "MultipleRelationAdapter",
    "RelationAdapter",
    "SlugAdapter",
    "Source",
    "TextAdapter",
    "TimeAdapter",
    "URLAdapter",
]
