"""What formfill asks of a field, whichever framework it belongs to."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from django.db.models import Field, Model, QuerySet
from django.forms.utils import pretty_name
from django.utils.functional import cached_property

Inputs = dict[str, str | list[str] | bool]


class Control(ABC):
    """One field of one form or serializer. An `Adapter` knows the kind of value; this knows the field."""

    multiline = False
    autocomplete = ""
    # Equal for fields that name and key a related row alike, whoever asks. None forbids caching.
    option_style: Hashable = None

    def __init__(self, name: str, field: Any, model_field: "Field[Any, Any] | None" = None) -> None:
        self.name = name
        self.field = field
        self.model_field = model_field

    @staticmethod
    def column_of(name: str, field: Any) -> str:
        """The name of the model field that the value is saved in, should there be one."""
        return name

    @cached_property
    def label(self) -> str:
        return str(self.field.label or pretty_name(self.name))

    @property
    @abstractmethod
    def writable(self) -> bool:
        """False for a hidden, disabled or password field, and for a box that must be ticked."""

    @abstractmethod
    def parse(self, data: Any) -> Any:
        """The typed value of submitted data, without its validators. Raises Django's ValidationError."""

    @abstractmethod
    def validate(self, value: Any) -> None:
        """Raise Django's ValidationError unless the field would take this typed value when submitted."""

    def input_names(self) -> list[str]:
        return [self.name]

    def inputs(self, value: Any) -> Inputs:
        """What to put in each of the browser's inputs, by unprefixed name."""
        return {}

    def data_of(self, inputs: Sequence[str]) -> Any:
        """The submitted data that the texts of the field's inputs amount to."""
        return inputs[0] if inputs else None

    def choices(self) -> Iterable[tuple[Any, Any]]:
        """For a field with fixed options: each one's value and label, without groups."""
        raise NotImplementedError

    def queryset(self) -> "QuerySet[Any] | None":
        """For a relation: the rows that this caller may choose from."""
        return None

    @property
    def option_field(self) -> str:
        """For a relation: the related model's field whose value stands for a row."""
        return "pk"

    def option_label(self, row: Model) -> str:
        return str(row)
