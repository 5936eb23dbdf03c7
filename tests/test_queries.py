import pytest
from django.contrib.auth.models import Group, User
from django.db.models import Count
from django.utils import timezone

from formfill.queries import conditions_of, rows_of
from tests.testapp.models import Bike, Tandem


def test_order_and_columns_are_no_conditions():
    assert conditions_of(User.objects.order_by("email").only("email")) == ""


def test_other_values_are_other_conditions():
    rows = [User.objects.filter(pk=1), User.objects.filter(pk=2), User.objects.none(), User.objects.all()]
    assert len(set(map(conditions_of, rows))) == 4


def test_the_moment_of_asking_makes_no_difference():
    assert len({conditions_of(User.objects.filter(date_joined__lt=timezone.now())) for _ in range(3)}) == 1


def test_querysets_of_other_rows_are_told_apart():
    users = User.objects.order_by("pk")
    rows = [
        users,
        users[:3],
        users.reverse()[:3],
        users.filter(pk=1),
        users.filter(pk=2),
        users.filter(groups=1),
        users.none(),
        users.alias(rank=Count("groups")).filter(rank=1),
        User.objects.difference(User.objects.filter(pk=1)),
        Group.objects.all(),
    ]
    assert len(set(map(rows_of, rows))) == len(rows)


def test_the_order_of_a_table_leaves_its_rows_the_same():
    assert rows_of(User.objects.order_by("email")) == rows_of(User.objects.all())


@pytest.mark.django_db
@pytest.mark.parametrize("rows", [Tandem.objects.all, lambda: Bike.objects.order_by("brand__name")])
def test_reading_a_queryset_leaves_its_rows_the_same(rows):
    shown = rows()
    list(shown.iterator())  # As a select does, which may be rendered before the paste box.
    assert rows_of(shown) == rows_of(rows())
