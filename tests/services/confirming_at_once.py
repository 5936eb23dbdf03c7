"""Needs PostgreSQL as Django's own database, so `test_postgresql` runs it in another process."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client

from formfill.admin.review import saving
from formfill.models import Example
from tests.admin.club.models import Visitor
from tests.admin.helpers import THREE, VISITORS, messages, paste


@pytest.mark.urls("tests.admin.club.site")
@pytest.mark.django_db(transaction=True)
def test_two_confirmations_at_the_same_moment_save_once(admin_client, monkeypatch):
    assert connection.vendor == "postgresql"
    table = paste(admin_client, THREE, VISITORS)
    both_checked, save_all = Barrier(2, timeout=30), saving.save_all

    def save_together(*args):
        both_checked.wait()
        save_all(*args)

    def confirm(_):
        client = Client()
        client.cookies.update(admin_client.cookies)
        try:
            return messages(client.post(table.action, {**table.data, "do": "save"}))[-1]
        finally:
            connection.close()

    monkeypatch.setattr(saving, "save_all", save_together)
    with ThreadPoolExecutor(2) as pool:
        replies = sorted(pool.map(confirm, range(2)))
    assert replies == ["3 visitors were added.", "These rows have been saved already."]
    assert (Visitor.objects.count(), Example.objects.count()) == (3, 3)
