import pytest

from tests.engine.text.helpers import read

BODY = "Please add me to the list for the spring fair, and send me the forms."


def zones(raw):
    document = read(raw)
    return [(zone.kind, document.text[zone.start : zone.end]) for zone in document.zones]


def quoted(raw):
    return [text for kind, text in zones(raw) if kind == "quoted"]


def test_the_parts_of_a_mail_are_found():
    legal = "This message is private and is meant for the intended\nrecipient alone. Delete it otherwise."
    raw = (
        f"From: Ann <ann@example.com>\nSubject: Fair\n\nHi Tom,\n\n{BODY}\n\n"
        f"Best regards,\nAnn Lee\nMills Ltd\n{legal}\n\nSent from my phone"
    )
    assert zones(raw) == [
        ("header", "From: Ann <ann@example.com>\nSubject: Fair"),
        ("greeting", "Hi Tom,"),
        ("closing", "Best regards,"),
        ("signature", "Ann Lee\nMills Ltd"),
        ("disclaimer", legal),
        ("disclaimer", "Sent from my phone"),
    ]


@pytest.mark.parametrize(
    "quote",
    [
        "On 3 May 2027, Tom <tom@example.com> wrote:\n> Will you come?\n> Tom",
        "On 3 May 2027, Tom Ek\n<tom@example.com> wrote:\nWill you come?",
        "Am 03.05.2027 um 10:00 schrieb Tom Ek:\nKommst du?",
        "Le 3 mai 2027, Tom a écrit :\nTu viens ?",
        "-----Mensaje original-----\n¿Vienes?",
        "From: Tom Ek\nSent: Monday\nTo: Ann\n\nWill you come?",
    ],
)
def test_a_quote_ends_the_signature(quote):
    raw = f"{BODY}\n-- \nAnn Lee\n\n{quote}"
    assert quoted(raw) == [quote]
    assert ("signature", "Ann Lee") in zones(raw)


def test_a_reply_below_a_marked_quote_is_not_quoted():
    assert quoted(f"> Will you come?\n\n{BODY}") == ["> Will you come?"]


def test_a_short_signed_reply_still_has_a_quote():
    quote = "On 3 May 2027, Tom wrote:\n> Who are you?"
    assert quoted(f"Thanks,\nAnn Lee\nMills Ltd\n\n{quote}") == [quote]


def test_a_forward_is_the_content_but_its_own_quote_is_not():
    older = "On 3 May 2027, Tom wrote:\nWill you come?"
    raw = f"FYI\n\n---- Forwarded message ----\nFrom: ann@example.com\nSubject: Fair\n\n{BODY}\n\n{older}"
    assert quoted(raw) == [older]


def test_a_name_may_follow_the_closing_on_its_line():
    assert zones("Olá Rui, tudo bem?\nObrigada, Ana Reis") == [
        ("greeting", "Olá Rui,"),
        ("closing", "Obrigada,"),
        ("signature", "Ana Reis"),
    ]


@pytest.mark.parametrize(
    "raw",
    ["From: Leeds\nTo: York\nDate: 3 May", "Cara Lee\nBest Nails Ltd", "Yes\nThanks, that helps", "Rio\nBR"],
)
def test_other_texts_have_no_zones(raw):
    assert zones(raw) == []
