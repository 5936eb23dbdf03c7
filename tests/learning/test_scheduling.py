import threading

import pytest

from formfill.learning import scheduling
from formfill.learning.scheduling import Scheduler
from formfill.learning.status import status
from tests.testapp.forms import BikeForm
from tests.testapp.helpers import BIKES, save

pytestmark = pytest.mark.django_db(transaction=True)


def serve(scheduler):
    scheduler.request_started()
    scheduler.request_finished()
    if job := scheduler.background.job:
        job.join()


def test_a_hosts_tests_start_nothing(client):
    save(text="In Porto", city="Porto")
    BikeForm().fill("In Leeds")
    client.get("/")
    assert scheduling.scheduler.background.is_idle
    assert "formfill" not in {thread.name for thread in threading.enumerate()}


def test_the_thread_computes_and_the_end_of_a_later_request_stores(trainings):
    scheduler = Scheduler()
    save(text="In Porto", city="Porto")
    scheduler.background.want(BIKES)
    serve(scheduler)
    assert (len(trainings), status(BIKES).version) == (1, 0)
    serve(scheduler)
    assert status(BIKES).version == 1


def test_requests_find_what_a_script_saved(trainings):
    scheduler = Scheduler()
    save(city="Porto")
    for _ in range(3):
        serve(scheduler)
    assert status(BIKES).rows == 1


def test_nothing_is_written_to_sqlite_while_another_request_runs(django_assert_num_queries):
    scheduler = Scheduler()
    scheduler.background.want(BIKES)
    scheduler.request_started()
    with django_assert_num_queries(0):
        serve(scheduler)
