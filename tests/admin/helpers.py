"""Reading and submitting the admin's pages as a browser without scripts would."""

import json
from dataclasses import replace
from html.parser import HTMLParser

from formfill.engine import filling as engine
from formfill.engine.results import Status

MEMBERS = "/club/club/member/"
VISITORS = "/club/club/visitor/"

ONE = "Name: Ines Duarte\nEmail: ines@example.com\nCity: Porto"
THREE = (
    "Name\tEmail\tCity\n"
    "Ines Duarte\tines@example.com\tPorto\n"
    "Tom Becker\ttom@example.com\tBremen\n"
    "Mary Walsh\tmary@example.com\tDublin"
)


class Page(HTMLParser):
    def __init__(self, response):
        super().__init__()
        assert response.status_code == 200
        self.client = response.client
        self.html = response.text
        self.data, self.widgets, self.commands, self.picks = {}, {}, [], []
        self.action = self._open = self._config = self._tag = None
        self.feed(self.html)

    def handle_starttag(self, tag, attributes):
        attrs = dict(attributes)
        name, self._tag = attrs.get("name"), tag
        if tag == "form":
            self.action = attrs.get("action")
        elif tag == "formfill-paste":
            self._config = json.loads(attrs["data-config"])
        elif tag in ("select", "textarea"):
            self._open = name
            self.data[name] = [""] if tag == "textarea" else []
            if self._config:
                self.widgets[name], self._config = self._config, None
        elif tag == "option" and "selected" in attrs:
            self.data[self._open].append(attrs["value"])
        elif tag == "button" and name == "do":
            self.commands.append(attrs["value"])
        elif tag == "button" and name == "pick":
            self.picks.append(attrs["value"])
        elif tag == "input" and name and attrs.get("type") != "submit":
            if attrs.get("type") not in ("checkbox", "radio"):
                self.data[name] = [attrs.get("value", "")]
            elif "checked" in attrs:
                self.data.setdefault(name, []).append(attrs.get("value", "on"))

    def handle_endtag(self, tag):
        self._tag = None

    def handle_data(self, data):
        if self._tag == "textarea":
            self.data[self._open] = [data.removeprefix("\n")]

    def column(self, name):
        """The values that the review table shows in a column."""
        return [
            "".join(texts)
            for key, texts in self.data.items()
            if key.startswith("row-") and key.endswith(f"-{name}")
        ]

    def post(self, command, edits=None):
        return self.client.post(self.action, {**self.data, **(edits or {}), "do": command})

    def press(self, command, edits=None):
        assert command in self.commands
        return Page(self.post(command, edits))

    def pick(self, offer):
        assert offer in self.picks
        return Page(self.client.post(self.action, {**self.data, "pick": offer}))


def paste(client, text, admin=MEMBERS, **data):
    return Page(client.post(f"{admin}formfill/paste/", {"_formfill_paste": text, **data}, follow=True))


def fill(client, url, text, **body):
    return client.post(url, {"text": text, **body}, content_type="application/json")


def filled(response):
    assert response.status_code == 200, response.text
    fields = response.json()["fields"].items()
    return {name: field["display"] for name, field in fields if field["status"] not in ("empty", "candidate")}


def messages(response):
    return [str(message) for message in response.wsgi_request._messages]


def suggest(monkeypatch, name, choose):
    """Has the engine answer for a field with `choose(corrections)`, in each record where it is not pinned."""
    real = engine.fill_many

    def fill_many(schema, model, text, corrections=(), **options):
        return [
            record
            if record.fields[name].status is Status.CORRECTED
            else replace(record, fields={**record.fields, name: choose(corrections)})
            for record in real(schema, model, text, corrections, **options)
        ]

    monkeypatch.setattr(engine, "fill_many", fill_many)
