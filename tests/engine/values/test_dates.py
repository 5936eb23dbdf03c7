import pytest

from tests.engine.values.helpers import found, tagged, values


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en-us", "03/04/2026", [("03/04/2026", "2026-03-04")]),
        ("en-gb", "03/04/2026", [("03/04/2026", "2026-04-03")]),
        ("ja", "26/03/04", [("26/03/04", "2026-03-04")]),
        ("en", "2027-03-18", [("2027-03-18", "2027-03-18")]),
        ("en", "20270318", [("20270318", "2027-03-18")]),
        ("en", "21-Jul-94", [("21-Jul-94", "1994-07-21")]),
        ("en", "Thursday, July 21, 1994", [("July 21, 1994", "1994-07-21")]),
        ("en", "the 18th of Sept. 2027", [("18th of Sept. 2027", "2027-09-18")]),
        ("en", "5 March 10am", [("5 March", "2027-03-05")]),
        ("en", "3-5 March 2027", [("3", "2027-03-03"), ("5 March 2027", "2027-03-05")]),
        ("en", "March 3-5, 2028", [("March 3", "2028-03-03"), ("5, 2028", "2028-03-05")]),
        ("en", "28 Dec to 3 Jan 2028", [("28 Dec", "2027-12-28"), ("3 Jan 2028", "2028-01-03")]),
        ("en", "31/02/2027", []),
        ("en", "it may rain", []),
        ("de", "Mo., 3. Marz 2027", [("3. Marz 2027", "2027-03-03")]),
        ("de", "am 15.03. um", [("15.03.", "2027-03-15")]),
        ("fr", "1er août 2027", [("1er août 2027", "2027-08-01")]),
        ("es", "3 de marzo de 2027", [("3 de marzo de 2027", "2027-03-03")]),
        ("pt-br", "1º de março de 2027", [("1º de março de 2027", "2027-03-01")]),
        ("nl", "3 mei 2027", [("3 mei 2027", "2027-05-03")]),
        ("ko", "2027. 3. 18.", [("2027. 3. 18", "2027-03-18")]),
        ("zh-hans", "2027年3月18日", [("2027年3月18日", "2027-03-18")]),
    ],
)
def test_dates_are_read_as_they_are_written(language, text, expected):
    assert found("date", text, language) == expected


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "tomorrow", [("tomorrow", "2027-01-05")]),
        ("en", "Friday", [("Friday", "2027-01-08")]),
        ("en", "last Friday", [("last Friday", "2027-01-01")]),
        ("en", "next Monday", [("next Monday", "2027-01-11")]),
        ("en", "Friday next week", [("Friday next week", "2027-01-15")]),
        ("en", "in three weeks", [("in three weeks", "2027-01-25")]),
        ("en", "in a month", [("in a month", "2027-02-04")]),
        ("en", "2 days ago", [("2 days ago", "2027-01-02")]),
        ("en", "for 2 days", []),
        ("de", "Guten Morgen, bis übermorgen", [("übermorgen", "2027-01-06")]),
        ("de", "vor 3 Tagen", [("vor 3 Tagen", "2027-01-01")]),
        ("fr", "vendredi prochain", [("vendredi prochain", "2027-01-08")]),
        ("es", "mañana por la mañana", [("mañana", "2027-01-05")]),
        ("pt", "daqui a 2 dias", [("daqui a 2 dias", "2027-01-06")]),
    ],
)
def test_relative_dates_count_from_today(language, text, expected):
    assert found("date", text, language) == expected


def test_only_an_ambiguous_date_has_another_reading():
    assert values("date", "03/04/2026") == ["2026-03-04", "2026-04-03"]
    assert values("date", "25/12/2026") == ["2026-12-25"]
    assert values("date", "next Friday") == ["2027-01-08", "2027-01-15"]


def test_other_dates_or_a_weekday_settle_the_order():
    assert values("date", "03/04/2026 or 25/12/2026") == ["2026-04-03", "2026-12-25"]
    assert values("date", "Friday 03/04/2026") == ["2026-04-03"]


def test_a_missing_year_comes_from_the_text_the_weekday_or_today():
    assert values("date", "Sent 2 May 2019. Due 9 June.") == ["2019-05-02", "2019-06-09"]
    assert values("date", "Saturday 18 September") == ["2027-09-18"]
    assert values("date", "28 December") == ["2026-12-28"]


def test_a_missing_year_may_lie_across_new_year():
    assert values("date", "Sent 22 December 2019. Due 21 January.") == ["2019-12-22", "2020-01-21"]
    assert values("date", "For work on 17 December, sent 8 January 2020.") == ["2019-12-17", "2020-01-08"]
    assert values("date", "Start: 10 January 2027. End: 30 November") == ["2027-01-10", "2027-11-30"]
    assert values("date", "Start: 1 February. End: 30 November 2027") == ["2027-02-01", "2027-11-30"]
    assert values("date", "Sent 8 January 2020. Due 30 August.") == ["2020-01-08", "2020-08-30"]


def test_a_day_without_a_year_lies_ahead_rather_than_long_ago():
    assert values("date", "9 August") == ["2027-08-09"]
    assert values("date", "Sent 28 December 2026, for 26 May") == ["2026-12-28", "2027-05-26"]
    assert values("date", "9 October") == ["2026-10-09"]


def test_a_birthday_lends_no_year():
    assert values("date", "DOB: 3 March 1985. Seen on 12 January.") == ["1985-03-03", "2027-01-12"]
    assert values("date", "geboren am 3. März 1985, Termin 12. Januar", "de") == ["1985-03-03", "2027-01-12"]


def test_dates_are_tagged_as_past_or_future():
    assert tagged("past", "date", "yesterday, today, tomorrow") == ["yesterday"]
    assert tagged("future", "date", "yesterday, today, tomorrow") == ["tomorrow"]


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("7,18/03/2027,19/03/2027,40.50", ["2027-03-18", "2027-03-19"]),
        ("2027-03-18/2027-03-20", ["2027-03-18", "2027-03-20"]),
        ("18  March  2027", ["2027-03-18"]),
        ("March  5 , 2029", ["2029-03-05"]),
        ("1.18.03.2027, 1/18/03/2027 and 4,5/6", []),
    ],
)
def test_a_date_may_be_padded_or_touch_the_next_cell(text, days):
    assert values("date", text) == days


@pytest.mark.parametrize(
    ("text", "language", "days"),
    [
        ("Wednesday 5 to Saturday 8 May", "en-gb", ["2027-05-05", "2027-05-08"]),
        ("May 3-7, 15 places", "en-us", ["2027-05-03", "2027-05-07"]),
        ("May 3, 29 at noon", "en-us", ["2029-05-03"]),
        ("the 21st day of March, 2028", "en-us", ["2028-03-21"]),
        ("reçu ce jour", "fr", ["2027-01-04"]),
        ("rien à ce jour", "fr", []),
    ],
)
def test_the_words_around_a_day_are_understood(text, language, days):
    assert values("date", text, language) == days


@pytest.mark.parametrize(("language", "text"), [("fr", "Mon voisin déménage"), ("de", "das tue ich gern")])
def test_an_ordinary_word_is_no_english_weekday(language, text):
    assert found("date", text, language) == []


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en-gb", "19-26 August"),
        ("en-gb", "in on 19 August, out on 2 September"),
        ("de", "20. bis 30. August"),
    ],
)
def test_both_ends_of_a_stay_fall_in_one_year(language, text):
    assert [day[:4] for day in values("date", text, language)] == ["2027", "2027"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ivy (b. 5 December 2017), check-up 9 February", "2027-02-09"),
        ("Member since 5 June 2011. Renewal on 9 February", "2027-02-09"),
        ("Invoice of 5 December 2017, due 9 February", "2018-02-09"),
        ("Invoice of 5 June 2011, delivered 30 May", "2011-05-30"),
    ],
)
def test_a_remote_date_lends_its_year_only_to_days_near_it(text, expected):
    assert values("date", text, "en-gb")[-1] == expected


def test_a_capitalised_day_after_a_capitalised_word_may_be_part_of_a_name():
    assert tagged("part", "date", "Editor at Farming Today. Ring Tom tomorrow. Due: Yesterday") == ["Today"]
