from io import StringIO

import pytest
from django.core.management import call_command

from demo_site.showcase.sections import SECTIONS


def seed():
    output = StringIO()
    call_command("seed_demo", rows=4, stdout=output)
    return output.getvalue()


@pytest.mark.django_db
def test_seeding_fills_each_table_once_and_names_the_admin_user(client):
    assert 'admin user "demo"' in seed()
    assert seed() == ""
    assert [section.model.objects.count() for section in SECTIONS.values()] == [4, 4, 4, 4]
    assert client.login(username="demo", password="demo")
