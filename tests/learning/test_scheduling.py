import threading

import pytest

from formfill.learning import computing, scheduling, sweeping
from formfill.learning.background import LONG, SHORT
from formfill.learning.refreshing import refresh
from formfill.learning.scheduling import Scheduler
from formfill.learning.status import status
from formfill.learning.subjects import Learner
from tests.testapp.forms import BikeForm, ProspectForm
from tests.testapp.helpers import BIKES, save
from tests.testapp.models import Region

pytestmark = pytest.mark.django_db(transaction=True)


def serve(scheduler):
    scheduler.request_started()
    scheduler.request_finished()
    if job := scheduler.background.jobs.get(SHORT):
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


def test_only_a_large_tenant_waits_for_another(trainings, monkeypatch, settings):
    settings.FORMFILL = {**settings.FORMFILL, "AUTO_REFRESH": False}
    scheduler, count = Scheduler(), computing._Computation._count_all
    waiting, read = threading.Event(), threading.Event()
    large, other, small = learners = [tenant_with(rows) for rows in (3, 3, 2)]

    def count_slowly(self):
        if self.learner == large:
            waiting.set()
            read.wait(10)
        return count(self)

    monkeypatch.setattr(sweeping, "SMALL_ROWS", 2)
    monkeypatch.setattr(computing._Computation, "_count_all", count_slowly)
    # The tests' database locks whole tables, so the large tenant's first queries must be over.
    scheduler.background.want(large)
    serve(scheduler)
    assert waiting.wait(10)
    scheduler.background.want(other)
    scheduler.background.want(small)
    for _ in range(3):
        serve(scheduler)
    assert [status(one).version for one in learners] == [0, 0, 1]
    read.set()
    scheduler.background.jobs[LONG].join()
    scheduler.background.want(other, now=True)
    serve(scheduler)
    scheduler.background.jobs[LONG].join()
    serve(scheduler)
    assert [status(one).rows for one in learners] == [3, 3, 2]


def test_a_refresh_that_waits_for_another_training_keeps_reporting(trainings):
    save(city="Porto")
    seen = []

    def progress(step, share):
        if step == "waiting":
            seen.append(len(trainings))
            computing._training.release()

    computing._training.acquire()
    refresh(BIKES, progress)
    assert (seen, len(trainings)) == ([0], 1)


def tenant_with(rows):
    region = Region.objects.create(name="North")
    for _ in range(rows):
        save(ProspectForm, form_kwargs={"region": region}, name="Ines")
    return Learner("testapp.prospect", str(region.pk))
