from textwrap import indent

from tests.engine.text.helpers import read, source_of

CARD = r"""BEGIN:VCARD
VERSION:3.0
N:Lee;Ann;;Dr.;
ORG:Mills\, Sons;Sales
TEL;TYPE=work,cell:+1 202 555 0100
TEL;FAX:+1 202 555 0101
item1.EMAIL:ann@exam
 ple.com
ADR;TYPE=work:;;1 Mill Lane\nFlat 2;Leeds;;LS1 1AA;
PHOTO;ENCODING=b:AAAA
 AA==
UID:1
END:VCARD"""

CALENDAR = """BEGIN:VCALENDAR
PRODID:x
BEGIN:VTIMEZONE
BEGIN:STANDARD
DTSTART:19701025T030000
END:STANDARD
END:VTIMEZONE
BEGIN:VEVENT
DTSTAMP:20270101T000000Z
SUMMARY:Quiz
DTSTART;TZID=Europe/Paris:20270318T193000
DTEND:20270318T210000Z
ORGANIZER;CN="Ann Lee":mailto:ann@example.com
BEGIN:VALARM
DESCRIPTION:Reminder
END:VALARM
END:VEVENT
BEGIN:VEVENT
DTSTART;VALUE=DATE:20270401
DTEND;VALUE=DATE:20270403
END:VEVENT
END:VCALENDAR
"""


def test_a_card_becomes_labelled_lines():
    document = read(CARD.replace("\n", "\r\n"))
    assert document.structured
    assert document.text.split("\n") == [
        "Last name: Lee",
        "First name: Ann",
        "Name prefix: Dr.",
        "Company: Mills, Sons",
        "Department: Sales",
        "Mobile: +1 202 555 0100",
        "Fax: +1 202 555 0101",
        "Email: ann@example.com",
        "Street: 1 Mill Lane, Flat 2",
        "City: Leeds",
        "Postcode: LS1 1AA",
    ]


def test_an_indented_or_unfinished_card_reads_the_same():
    assert read(indent(CARD, "    ")).text.strip() == read(CARD).text
    assert read(CARD.removesuffix("END:VCARD")).text == read(CARD).text


def test_values_map_across_folds_and_escapes():
    assert source_of(CARD, "ann@example.com") == "ann@exam\n ple.com"
    assert source_of(CARD, "Mills, Sons") == r"Mills\, Sons"
    assert source_of(CALENDAR, "2027-03-18 19:30") == "20270318T193000"


def test_quoted_printable_is_decoded():
    raw = "BEGIN:VCARD\nFN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:Zo=C3=\n=AB Lee\nEND:VCARD"
    assert read(raw).text == "Full name: Zoë Lee"


def test_each_event_is_a_block_and_an_all_day_event_ends_on_its_last_day():
    document = read(CALENDAR)
    assert [document.text[start:end].split("\n") for start, end in document.tables] == [
        [
            "Title: Quiz",
            "Time zone: Europe/Paris",
            "Start: 2027-03-18 19:30",
            "End: 2027-03-18 21:00 UTC",
            "Organizer: Ann Lee",
            "Organizer email: ann@example.com",
        ],
        ["Start: 2027-04-01", "End: 2027-04-02"],
    ]
    assert document.text.startswith("Title")


def test_text_around_a_card_stays():
    assert read("See:\nBEGIN:VCARD\nFN:Ann\nEND:VCARD\nTel: 1").text == "See:\n\nFull name: Ann\n\nTel: 1"
