from django.contrib.auth.models import User
from django.utils import timezone

from formfill.queries import conditions_of


def test_order_and_columns_are_no_conditions():
    assert conditions_of(User.objects.order_by("email").only("email")) == ""


def test_other_values_are_other_conditions():
    rows = [User.objects.filter(pk=1), User.objects.filter(pk=2), User.objects.none(), User.objects.all()]
    assert len(set(map(conditions_of, rows))) == 4


def test_the_moment_of_asking_makes_no_difference():
    assert len({conditions_of(User.objects.filter(date_joined__lt=timezone.now())) for _ in range(3)}) == 1
