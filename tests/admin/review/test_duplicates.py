import pytest

from demo_site.contacts.models import Contact
from formfill.admin.review.duplicates import likely_duplicates

SAVED = {
    "first_name": "Zoë",
    "last_name": "Adler",
    "company": "Fernwood Ltd",
    "email": "zoe@example.com",
    "fax": "555-0100",
}


@pytest.mark.parametrize(
    ("record", "likely"),
    [
        ({"first_name": "ZOË", "last_name": "adler"}, True),
        ({"first_name": "Zoë", "last_name": "Adler", "city": "Leeds", "fax": "555 0100"}, True),
        ({"first_name": "Z.", "last_name": "Adler", "email": "Zoe@example.com"}, True),
        ({"first_name": "Max", "last_name": "Adler", "company": "Fernwood Ltd"}, False),
        ({"first_name": "Zoë", "last_name": "Adler", "email": "other@example.com"}, False),
        ({"company": "Fernwood Ltd", "city": "Leeds"}, False),
        ({}, False),
    ],
)
def test_a_duplicate_agrees_on_most_of_what_both_have(record, likely):
    saved = Contact.objects.create(**SAVED)
    assert likely_duplicates(Contact.objects.all(), [record]) == [saved if likely else None]


def test_the_number_of_queries_does_not_grow_with_the_records(django_assert_num_queries):
    records = [{"first_name": f"First{n}", "last_name": f"Last{n}"} for n in range(500)]
    saved = Contact.objects.bulk_create(Contact(**record) for record in records)
    with django_assert_num_queries(2):
        assert likely_duplicates(Contact.objects.all(), records) == saved
