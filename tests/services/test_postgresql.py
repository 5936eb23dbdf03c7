import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.services

TESTS = {
    "review table": [
        "tests/admin/review/test_saving.py",
        "tests/admin/review/test_duplicates.py",
        "tests/services/confirming_at_once.py",
    ],
    "learning": [
        "tests/learning/test_erasing.py::TestABooking",
        "tests/learning/test_reading.py",
        "tests/services/on_postgresql.py",
    ],
}


@pytest.mark.parametrize("topic", TESTS)
def test_what_depends_on_the_database_holds_on_postgresql(topic, postgres, pytestconfig):
    # The test apps have no migrations, and PostgreSQL wants the tables that their keys point to first.
    command = [sys.executable, "-m", "pytest", "-xq", "--nomigrations", "-p", "no:cacheprovider"]
    env = {**os.environ, **postgres, "DEMO_POSTGRES": "postgres"}
    assert subprocess.call([*command, *TESTS[topic]], env=env, cwd=pytestconfig.rootpath) == 0
