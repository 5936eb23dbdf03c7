"""Build the wheel, and check that it holds the whole package and nothing else."""

import subprocess
import sys
from fnmatch import filter as matching
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

REQUIRED = [
    "formfill/py.typed",
    "formfill/templates/*.html",
    "formfill/static/*.js",
    "formfill/static/*.css",
    "formfill/locale/*.mo",
    "*.dist-info/licenses/LICENSE",
]


def wheel_contents() -> set[str]:
    with TemporaryDirectory() as folder:
        subprocess.run([sys.executable, "-m", "build", "--outdir", folder], check=True, capture_output=True)
        with ZipFile(next(Path(folder).glob("*.whl"))) as wheel:
            return set(wheel.namelist())


def problems(names: set[str]) -> list[str]:
    tracked = subprocess.check_output(["git", "ls-files", "formfill"], text=True).splitlines()
    return [
        *(f"missing: {name}" for name in tracked if name not in names),
        *(f"missing: {pattern}" for pattern in REQUIRED if not matching(names, pattern)),
        *(f"stray: {name}" for name in names if not name.startswith(("formfill/", "django_formfill-"))),
    ]


if __name__ == "__main__":
    sys.exit("\n".join(problems(wheel_contents())) or None)
