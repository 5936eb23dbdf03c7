"""Required fields of which the pasted list says nothing."""

import pytest

from tests.admin.club.models import Team, Trophy
from tests.admin.helpers import paste

TEXT = "Title\tCity\nSpring Cup\tPorto\nGroßer Preis von Bremen\tBremen\nHarbour Shield\tDublin"


@pytest.fixture
def teams():
    return [Team.objects.create(name=name).pk for name in ("Kestrels", "Otters")]


@pytest.fixture
def table(admin_client, teams):
    return paste(admin_client, TEXT, "/club/club/trophy/")


def test_a_clean_method_that_counts_on_the_missing_field_does_not_lose_the_table(table):
    assert (
        "This field is required."
        in table.html.partition('id="row-1-holder-remarks"')[2].partition("</td>")[0]
    )


def test_a_clean_method_that_fails_on_a_whole_row_is_not_hidden(table, teams, monkeypatch):
    monkeypatch.setattr(Trophy, "clean", lambda self: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        table.press("check", {"row-1-holder": teams[0]})


def test_one_rows_value_can_be_used_in_all_that_have_none(table, teams):
    page = table.press("check", {"row-1-holder": teams[0], "row-2-holder": teams[1]})
    assert "Use in 1 more row" in page.html
    page = page.press("spread 1 holder")
    assert not [command for command in page.commands if command.startswith("spread")]
    page.post("save")
    assert list(Trophy.objects.order_by("pk").values_list("holder__name", "slug")) == [
        ("Kestrels", "spring-cup"),
        ("Otters", "grosser-preis-vo"),
        ("Kestrels", "harbour-shield"),
    ]


def test_a_value_that_the_text_gave_is_not_spread_over(table):
    assert "spread 1 city" not in table.press("check", {"row-1-city": "Faro"}).commands


def test_a_prepopulated_slug_follows_its_title_until_it_is_typed(table):
    page = table.press("check", {"row-1-slug": "cup"})
    page = page.press("check", {"row-1-title": "Autumn Cup", "row-3-title": "Harbour Trophies 2"})
    assert page.column("slug") == ["cup", "grosser-preis-vo", "harbour-trophies"]
