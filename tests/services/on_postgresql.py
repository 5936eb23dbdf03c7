"""Run by test_postgresql.py, in a process whose database is PostgreSQL."""

import pytest
from django.db import connection, transaction

from formfill.learning import sessions
from formfill.learning.refreshing import refresh_now
from formfill.models import Example, Mark
from tests.testapp.forms import BikeForm
from tests.testapp.helpers import BIKES, model_for, save
from tests.testapp.models import Bike

pytestmark = pytest.mark.django_db(transaction=True)


def sql(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return cursor.fetchone()[0] if cursor.description else None


def rows_behind_a_fill():
    return model_for(BikeForm().formfill_source()).evidence.rows


@pytest.fixture
def learned():
    save(text="In Porto", city="Porto")
    refresh_now(BIKES)
    yield
    sql("RESET search_path; RESET ROLE; ALTER TABLE testapp_bike DISABLE ROW LEVEL SECURITY")
    sessions._settled.clear()


@pytest.mark.usefixtures("learned")
class TestTenantsThatTheHostDidNotDeclare:
    def test_another_search_path_gets_no_model(self):
        sql("CREATE SCHEMA north; CREATE TABLE north.testapp_bike (LIKE testapp_bike)")
        sessions._settled.clear()
        for path, rows in (("public", 1), ("north, public", 0), ("public, north", 1)):
            sql(f"SET search_path = {path}")
            assert rows_behind_a_fill() == rows
        sql("DROP SCHEMA north CASCADE")

    def test_a_role_under_row_security_gets_no_model_of_all_rows(self):
        sql("CREATE ROLE clerk IN ROLE pg_read_all_data; ALTER TABLE testapp_bike ENABLE ROW LEVEL SECURITY")
        sessions._settled.clear()
        assert rows_behind_a_fill() == 1
        sql("SET ROLE clerk")
        assert rows_behind_a_fill() == 0

    def test_a_site_with_neither_pays_no_query(self, django_assert_num_queries, monkeypatch):
        monkeypatch.setattr(sessions.time, "monotonic", lambda: 1)
        assert rows_behind_a_fill() == 1
        with django_assert_num_queries(0):
            assert rows_behind_a_fill() == 1


def test_only_a_mark_that_commits_alone_does_not_wait_for_the_disk(django_assert_num_queries):
    with django_assert_num_queries(2) as queries:
        Bike.objects.create()
    assert "synchronous_commit" in queries[1]["sql"]
    assert sql("SHOW synchronous_commit") == "on"

    sql("BEGIN")
    Bike.objects.create()
    assert sql("SHOW synchronous_commit") == "on"
    sql("COMMIT")
    with transaction.atomic():
        save(text="100% ☂", city="Porto")
        assert sql("SHOW synchronous_commit") == "on"
    assert (Mark.objects.filter(reason="added").count(), Example.objects.get().text) == (3, "100% ☂")
