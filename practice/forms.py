"""Random forms over a domain's facts, and the values that a text gives them."""

import datetime
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from formfill.engine.schema import Field, Kind, Option, Value
from practice.domains import Domain
from practice.habits import UnfitError
from practice.sheet import Picked, Sheet, capitalised, slug

_KINDS = {"money": Kind.DECIMAL, "year": Kind.INTEGER, "many": Kind.CHOICE, "list": Kind.TEXT}
# Shares of the forms: with spare fields, such as "Other e-mail"; with dates and times that no word explains.
_WITH_SPARES, _VAGUE = 0.25, 0.15
# And with one or two boxes for free prose, which belong to no domain.
_WITH_BOXES = 0.2
_SPARE_TYPES = {"text", "long_text", "email", "url", "money", "integer", "decimal"}


class Question(NamedTuple):
    field: Field
    fact: str
    # For a check box that stands for one option of a list.
    option: str = ""


@dataclass(frozen=True)
class Form:
    domain: Domain
    questions: tuple[Question, ...]
    # The facts that have a second field, with its label. Only that label ever fills it.
    spares: Mapping[str, str]
    boxes: tuple[Field, ...]

    @property
    def fields(self) -> tuple[Field, ...]:
        return (*(question.field for question in self.questions), *self.boxes)

    @cached_property
    def asked(self) -> dict[str, str]:
        """The facts asked for, with their labels. A list that became check boxes has none."""
        return {
            fact: "" if option else field.label
            for field, fact, option in self.questions
            if field.label not in self.spares.values()
        }

    def values(self, stated: Mapping[str, Any]) -> dict[str, Value | None]:
        return {question.field.name: self._value(question, stated) for question in self.questions}

    def _value(self, question: Question, stated: Mapping[str, Any]) -> Value | None:
        field, name, option = question
        if field.label == self.spares.get(name):
            spare: Value | None = stated.get(field.label)
            return spare
        fact = self.domain.facts[name]
        parts = [stated[part] for part in fact.related("parts") if part in stated]
        if fact.type == "datetime" and len(parts) == 2:
            return datetime.datetime.combine(*parts)
        # An end is simply unstated without its time; a start with only a day has no right value.
        if name not in stated and parts and "optional" not in fact.settings:
            raise UnfitError
        # A form without a field for the flat takes it with the street; one without a mobile, as the phone.
        lacked, wider = fact.related("without") or (name, name)
        sources = [name] if lacked in self.asked else [wider, name]
        sources += [other for other in fact.related("or") if other not in self.asked]
        value = next((stated[source] for source in sources if source in stated), None)
        keys = {each.label: each.key for each in field.options}
        if isinstance(value, Picked):
            return keys.get(value.label) if keys else value.written or None
        if isinstance(value, dict):
            answers: dict[str, bool] = {pick.label: yes for pick, yes in value.items()}
            if option:
                return answers.get(option)
            return tuple(key for label, key in keys.items() if answers.get(label)) or None
        return value


def random_form(sheet: Sheet) -> Form:
    rng = sheet.rng
    names = list(dict.fromkeys(sheet.expand("form").split()))
    share = rng.uniform(0.55, 1.2)
    names = [name for name in names if rng.random() < share] or names
    if len(names) > 4 and rng.random() < 0.1:
        few = rng.sample(names, rng.randint(2, 4))
        names = [name for name in names if name in few]
    if rng.random() < 0.25:
        rng.shuffle(names)
    naming = rng.choices(("label", "english", "fact", "opaque"), (45, 30, 20, 5))[0]
    questions: dict[str, Question] = {}
    vague = rng.random() < _VAGUE
    for name in names:
        for question in _questions(sheet, name):
            key = _field_name(sheet, question, naming) or f"field_{len(questions) + 1}"
            if vague and question.field.kind in {Kind.DATE, Kind.TIME}:
                label = sheet.expand("pseudo")
                key, question = slug(label), question._replace(field=Field("", question.field.kind, label))
            if all(other.field.label != question.field.label for other in questions.values()):
                questions.setdefault(key, question._replace(field=question.field._replace(name=key)))
    spares = list(_spares(sheet, list(questions.values()))) if rng.random() < _WITH_SPARES else []
    labels = {spare.fact: spare.field.label for spare in spares}
    has_box = any(question.field.kind is Kind.LONG_TEXT for question in questions.values())
    rules = ("box_title", "second_box_title")[: rng.randint(1, 2)]
    boxes = () if has_box or rng.random() > _WITH_BOXES else rules
    return Form(
        sheet.domain,
        (*questions.values(), *spares),
        labels,
        tuple(
            Field(f"text_{number}", Kind.LONG_TEXT, sheet.expand(rule)) for number, rule in enumerate(boxes)
        ),
    )


def _spares(sheet: Sheet, questions: list[Question]) -> Iterator[Question]:
    plain = [question for question in questions if sheet.domain.facts[question.fact].type in _SPARE_TYPES]
    for field, fact, _ in sheet.rng.sample(plain, min(len(plain), sheet.rng.randint(1, 3))):
        label = capitalised(sheet.expand("spare_label").replace("%", sheet.running(field.label)))
        yield Question(field._replace(name=f"{field.name}_2", label=label), fact)


def _field_name(sheet: Sheet, question: Question, naming: str) -> str:
    if naming == "opaque":
        return ""
    if naming == "label" or question.option or question.fact.startswith("odd_"):
        return slug(question.field.label, "_")
    if naming == "english":
        return slug(sheet.rng.choice(sheet.domain.facts[question.fact].form_labels("en")), "_")
    return question.fact


def _questions(sheet: Sheet, name: str) -> Iterator[Question]:
    fact, rng = sheet.domain.facts[name], sheet.rng
    labels = fact.form_labels(sheet.locale)
    label = labels[min(rng.randrange(len(labels)), rng.randrange(len(labels) + 2))]
    field = Field(name, _KINDS.get(fact.type) or Kind(fact.type), label, many=fact.type == "list")
    if rng.random() < 0.1 and fact.type not in {"boolean", "many", "long_text"}:
        hint = sheet.expand("help_text").replace("%", sheet.running(sheet.label(name)))
        field = field._replace(help_text=hint.replace("§", sheet.another().state(name)))
    if fact.type == "many" and rng.random() < 0.5:
        options = sheet.domain.options(name, sheet.locale)
        for option, *_ in rng.sample(options, rng.randint(1, min(4, len(options)))):
            yield Question(Field(name, Kind.BOOLEAN, capitalised(option)), name, option)
        return
    if fact.type == "choice" and rng.random() < float(fact.settings.get("free", 0.15)):
        field = field._replace(kind=Kind.TEXT)
    elif field.kind is Kind.CHOICE:
        field = field._replace(options=_options(sheet, name), many=fact.type == "many")
    elif fact.type == "money":
        whole = fact.bounds and fact.bounds[0] >= 300 and "exact" not in fact.settings and rng.random() < 0.4
        field = field._replace(kind=Kind.INTEGER) if whole else field._replace(decimal_places=2)
    elif fact.type in {"email", "url"} and rng.random() < 0.12:
        field = field._replace(kind=Kind.TEXT)
    elif "kind" in fact.settings and rng.random() < 0.5:
        field = field._replace(kind=Kind(fact.settings["kind"]))
    if rng.random() < 0.1:
        field = field._replace(autocomplete=fact.settings.get("auto", ""))
    yield Question(field, name)


def _options(sheet: Sheet, name: str) -> tuple[Option, ...]:
    rng = sheet.rng
    spellings = sheet.domain.options(name, sheet.locale)
    if len(spellings) > 4 and rng.random() < 0.15:
        spellings = tuple(rng.sample(spellings, len(spellings) - 1))
    alike = len({slug(label) for label, *_ in spellings}) < len(spellings)  # As "A+" and "A-" are.
    numbered, explained = rng.random() < 0.3 or alike, rng.random() < 0.1
    options = []
    for number, (label, *others) in enumerate(spellings, 1):
        code = next((other for other in others if other.isupper() and len(other) <= 3), "")
        synonyms = tuple(others) if explained else (code,) if code and not numbered else ()
        options.append(Option(str(number) if numbered else code or slug(label, "_"), label, synonyms))
    return tuple(options)
