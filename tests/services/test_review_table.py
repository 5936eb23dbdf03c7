import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.services

TESTS = [
    "tests/admin/review/test_saving.py",
    "tests/admin/review/test_duplicates.py",
    "tests/services/confirming_at_once.py",
]


def test_the_review_table_saves_all_or_none_and_once_on_postgresql(postgres, pytestconfig):
    # The test apps have no migrations, and PostgreSQL wants the tables that their keys point to first.
    command = [sys.executable, "-m", "pytest", "-xq", "--nomigrations", "-p", "no:cacheprovider", *TESTS]
    env = {**os.environ, **postgres, "DEMO_POSTGRES": "postgres"}
    assert subprocess.run(command, env=env, cwd=pytestconfig.rootpath, check=False).returncode == 0
