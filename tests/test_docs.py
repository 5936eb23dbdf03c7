"""The manual's examples run, and its links lead somewhere.

Examples register forms, admins and adapters for good, so each page gets a process of its own.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
README = ROOT / "README.md"
PAGES = sorted(ROOT.glob("docs/*.md"))
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)

RUN_EXAMPLES = """
import sys
import django
from django.core.management import call_command

django.setup()
call_command("migrate", verbosity=0)
for number, example in enumerate(sys.argv[1:], 1):
    exec(compile(example, f"example {number}", "exec"), {"__name__": f"example_{number}"})
call_command("check", fail_level="WARNING")
"""

# What a reader's site has before the README's lines are added.
APP = {
    "models.py": """
from django.db import models

class Contact(models.Model):
    name = models.CharField(max_length=100)
    email = models.EmailField()
""",
    "forms.py": "from django import forms\nfrom people.models import Contact\n",
    "admin.py": "from django.contrib import admin\nfrom people.models import Contact\n",
}
USE_SITE = """
from django.contrib.auth.models import User
from django.test import Client
from people.forms import ContactForm

assert "<formfill-paste" in str(ContactForm())
client = Client(SERVER_NAME="localhost")
client.force_login(User.objects.create_superuser("ines"))
assert "<formfill-paste" in client.get("/admin/people/contact/add/").text
text = {"text": "Ines Marlow, ines@example.com"}
reply = client.post("/formfill/forms/people.ContactForm/fill/", text, "application/json").json()
assert reply["fields"]["email"]["value"] == "ines@example.com"
"""


def examples(page):
    return [code for language, code in FENCED.findall(page.read_text("utf-8")) if language == "python"]


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def links(page):
    return re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def python(*arguments, folder, **environment):
    done = subprocess.run(
        [sys.executable, *arguments], cwd=folder, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_a_pages_examples_run_on_the_demo(page):
    environment = {"DJANGO_SETTINGS_MODULE": "demo_site.settings", "DEMO_SQLITE": ":memory:"}
    python("-c", RUN_EXAMPLES, *examples(page), folder=ROOT, DEMO_POSTGRES="", **environment)


def test_the_readmes_lines_are_enough_for_a_new_project(tmp_path, monkeypatch):
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE", raising=False)
    python("-m", "django", "startproject", "mysite", ".", folder=tmp_path)
    (tmp_path / "people").mkdir()
    for name, code in {"__init__.py": "", **APP}.items():
        (tmp_path / "people" / name).write_text(code)
    for example in ['# settings.py\nINSTALLED_APPS += ["people"]\n', *examples(README)]:
        (path,) = tmp_path.glob(f"*/{example.splitlines()[0].removeprefix('# ')}")
        path.write_text(path.read_text() + example)

    python("manage.py", "migrate", "--run-syncdb", folder=tmp_path)
    python("manage.py", "shell", "--command", USE_SITE, folder=tmp_path)


@pytest.mark.parametrize("page", [README, ROOT / "CHANGELOG.md", *PAGES], ids=lambda page: page.name)
def test_relative_links_resolve(page):
    for link in links(page):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    assert {f"docs/{page.name}" for page in PAGES} <= set(links(README))
