import pytest
from django import forms
from django.core.exceptions import ValidationError

from formfill.engine.schema import Option
from formfill.schema import relations
from tests.testapp.helpers import adapter_of
from tests.testapp.models import Brand

pytestmark = pytest.mark.django_db


def field(queryset=None, **kwargs):
    return forms.ModelChoiceField(Brand.objects.all() if queryset is None else queryset, **kwargs)


def labels(field, text=""):
    return {option.label for option in adapter_of(field).describe(text).options}


def test_options_follow_the_table_at_once_for_one_query(django_assert_num_queries):
    brand = Brand.objects.create(name="Kestrel")
    assert labels(field()) == {"Kestrel"}
    with django_assert_num_queries(1):
        assert labels(field()) == {"Kestrel"}
    Brand.objects.update(name="Heron")
    assert labels(field()) == {"Heron"}
    brand.delete()
    assert labels(field()) == set()


def test_a_narrowed_field_never_gets_another_fields_options():
    Brand.objects.bulk_create([Brand(name="Kestrel"), Brand(name="Heron")])
    assert labels(field()) == {"Kestrel", "Heron"}
    assert labels(field(Brand.objects.filter(name="Heron"))) == {"Heron"}
    assert labels(field(Brand.objects.none())) == set()
    listed = field()
    listed.choices = [("", "---"), ("Birds", [(Brand.objects.get(name="Heron").pk, "Heron")])]
    assert labels(listed) == {"Heron"}
    shouting = field()
    shouting.label_from_instance = lambda brand: brand.name.upper()
    assert labels(shouting) == {"KESTREL", "HERON"}


def test_the_engine_knows_a_row_by_its_key_whatever_the_form_submits():
    brand = Brand.objects.create(name="Kestrel Cycles", code="KC")
    adapter = adapter_of(field(to_field_name="code"))
    assert adapter.describe().options == (Option(str(brand.pk), "Kestrel Cycles", ("KC",)),)
    assert adapter.value_of(str(brand.pk)) == "KC"
    assert adapter.read("KC") == adapter.read(brand) == str(brand.pk)


def test_a_fields_own_validators_see_the_row():
    def refuse(brand):
        raise ValidationError(brand.name)

    brand = Brand.objects.create(name="Kestrel")
    assert not adapter_of(field(validators=[refuse])).accepts(str(brand.pk))


class TestALargeTable:
    @pytest.fixture(autouse=True)
    def _brands(self, monkeypatch):
        monkeypatch.setattr(relations, "MAX_OPTIONS", 20)
        names = [f"{a}{b} Cycles" for a in ("Marl", "Ost", "Quen", "Vald") for b in ("ow", "ington", "bury")]
        names += [f"Works {number}" for number in range(40)]
        Brand.objects.bulk_create(Brand(name=name) for name in [*names, "永久自行车"])

    @pytest.mark.parametrize(
        "written", ["Quenington", "QUENNINGTON", "Quenigton", "Qeunington", "Quenincton"]
    )
    def test_is_cut_down_to_what_the_text_may_mean(self, written):
        found = labels(field(), f"Selling my {written}, hardly used")
        assert found == {"Quenington Cycles"}

    def test_matches_unspaced_scripts(self):
        assert labels(field(), "出售永久自行车一辆") == {"永久自行车"}

    def test_is_not_read_again_for_the_next_text(self, django_assert_num_queries):
        labels(field(), "Ostbury")
        with django_assert_num_queries(2):
            assert labels(field(), "Marlow") == {"Marlow Cycles"}

    def test_offers_new_rows_and_not_deleted_ones(self):
        labels(field(), "Ostbury")
        Brand.objects.create(name="Zephyr")
        Brand.objects.filter(name="Ostbury Cycles").delete()
        assert labels(field(), "Ostbury or Zephyr") == {"Zephyr"}

    def test_takes_a_correction_only_from_its_own_queryset(self):
        adapter = adapter_of(field(Brand.objects.exclude(name="Works 1")))
        assert adapter.read(Brand.objects.get(name="Works 2").pk)
        assert [option.label for option in adapter.describe("nothing").options] == ["Works 2"]
        with pytest.raises(ValidationError):
            adapter.read(Brand.objects.get(name="Works 1").pk)
