import pytest

from tests.engine.values.helpers import found, tagged, values


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "$45k", [("45k", "45000")]),
        ("en", "1.2505e3", [("1.2505e3", "1250.5")]),
        ("en", "low of -5e-03", [("-5e-03", "-0.005")]),
        ("de", "8,00E+01", [("8,00E+01", "80")]),
        ("en", "4E2", [("4", "4"), ("2", "2")]),
        ("en", "1.5e999", [("1.5", "1.5"), ("999", "999")]),
        ("ru", "2,5 млн", [("2,5 млн", "2500000")]),
        ("ko", "35만", [("35만", "350000")]),
        ("ko", "35 만원", [("35 만", "350000")]),
        ("ko", "500 천안", [("500", "500")]),
        ("ja", "500京都", [("500", "500")]),
        ("ja", "2万4000円", [("2万4000", "24000")]),
        ("ko", "4만 2천", [("4만 2천", "42000")]),
        ("zh-hans", "80万 2019", [("80万", "800000"), ("2019", "2019")]),
        ("id", "45rb", [("45rb", "45000")]),
        ("ca", "12 km", [("12", "12")]),
        ("en", "1.2M", [("1.2M", "1200000")]),
        ("en", "£2m", [("2m", "2000000")]),
        ("en", "5m long", [("5", "5")]),
        ("en", "3.400,00", [("3.400,00", "3400.00")]),
        ("en", "12,34,567", [("12,34,567", "1234567")]),
        ("en", "1'200.50", [("1'200.50", "1200.50")]),
        ("en", ".64", [(".64", "0.64")]),
        ("en", "'13", [("'13", "2013")]),
        ("en", "1 1/2", [("1 1/2", "1.5")]),
        ("en", "1½", [("1½", "1.5")]),
        ("en", "3/4", [("3/4", "0.75")]),
        ("en", "RM12.50", [("12.50", "12.50")]),
        ("en", "141 m2", [("141", "141")]),
        ("en", "low of -5", [("-5", "-5")]),
        ("en", "-$3.50", [("-$3.50", "-3.50")]),
        ("en", "12.00 -0.02", [("12.00", "12.00"), ("-0.02", "-0.02")]),
        ("en", "10 -20", [("10", "10"), ("20", "20")]),
        ("en", "-2 bedrooms", [("2", "2")]),
        ("en", "F-150", [("150", "150")]),
        ("en", "45-52k", [("45", "45000"), ("52k", "52000")]),
        ("en", "twenty-five", [("twenty-five", "25")]),
        ("en", "half a dozen", [("half a dozen", "6")]),
        ("en", "two hundred and five", [("two hundred and five", "205")]),
        ("en", "one and a half", [("one and a half", "1.5")]),
        ("en", "two three", [("two", "2"), ("three", "3")]),
        ("en", "someone often", []),
        ("en", "1234567890123456789012", []),
        ("de", "1.200,-", [("1.200", "1200")]),
        ("de", "3 Mio.", [("3 Mio", "3000000")]),
        ("de", "einundzwanzig", [("einundzwanzig", "21")]),
        ("fr", "246€40", [("246€40", "246.40")]),
        ("fr", "1 250,50", [("1 250,50", "1250.50")]),
        ("fr", "quatre-vingt-douze", [("quatre-vingt-douze", "92")]),
        ("es", "2,2 mil", [("2,2 mil", "2200")]),
        ("es", "veintidós", [("veintidós", "22")]),
        ("pt", "duzentos e cinquenta", [("duzentos e cinquenta", "250")]),
        ("zh-hans", "3万", [("3万", "30000")]),
    ],
)
def test_numbers_are_read_as_they_are_written(language, text, expected):
    assert found("number", text, language) == expected


def test_an_ambiguous_mark_follows_the_locale_and_offers_the_other_reading():
    assert values("number", "1.234") == ["1.234", "1234"]
    assert values("number", "1.234", "de") == ["1234", "1.234"]
    assert tagged("other", "number", "1.234") == ["1.234"]


def test_other_numbers_settle_the_mark():
    assert values("number", "1.234 or 3.400,00") == ["1234", "3400.00"]
    assert values("number", "1,234 or 2.5") == ["1234", "2.5"]


def test_a_stray_point_does_not_overrule_the_locale():
    assert values("number", "2.0 TDI, 85.000 km", "de") == ["2.0", "85000", "85.000"]


def test_a_space_may_or_may_not_group():
    assert [value for _, value in found("number", "2 150", without=())] == ["2", "2150", "150"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Balance: -120", ["-120"]),
        ("longitude -8.42", ["-8.42"]),
        ("clean title -4500", ["-4500", "4500"]),
        ("Discount: -$5", ["-5", "5"]),
    ],
)
def test_a_number_is_also_read_unsigned_only_where_the_dash_may_be_no_sign(text, expected):
    assert [value for _, value in found("number", text, without=())] == expected


def test_a_run_that_is_no_number_gives_its_parts():
    assert tagged("part", "number", "1.5,2.5") == ["1.5", "2.5"]


@pytest.mark.parametrize(
    ("tag", "text", "expected"),
    [
        ("money", "$5, 6 EUR, 7 cats", ["5", "6"]),
        ("percent", "5% of 6", ["5"]),
        ("year", "1999 or 4999", ["1999"]),
        ("glued", "V8, 2BR, 3 doors", ["8", "2"]),
        ("ordinal", "3rd, second, 4", ["3", "second"]),
        ("unit:area", "58m² and 40 sq ft", ["58", "40"]),
        ("range-start", "68,000 - 82,000; between $5 and $9.50; 3 and 4", ["68,000", "5"]),
        ("range-end", "202-555-0143, 9-5, 2 to 3", ["3"]),
    ],
)
def test_numbers_are_tagged_by_what_stands_beside_them(tag, text, expected):
    assert tagged(tag, "number", text) == expected


@pytest.mark.parametrize(
    ("text", "numbers"),
    [("A54 256GB", ["54", "256"]), ("T3 120 000 €", ["3", "120000"]), ("EUR1 200", ["1200"])],
)
def test_the_digits_of_a_code_start_no_longer_number(text, numbers):
    assert values("number", text, "fr") == numbers


def test_german_counts_kilometres_in_thousands():
    assert values("number", "95 Tkm", "de") == ["95000"]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "Balance: (1,200.50)", ["-1200.50", "1200.50"]),
        ("en", "Refund\t($45)\tpaid", ["-45", "45"]),
        ("en", "Net result $ (310.00)", ["-310.00", "310.00"]),
        ("en", "(88.10)", ["-88.10", "88.10"]),
        ("fr", "Solde : (75,20 €)", ["-75.20", "75.20"]),
        ("de", "Saldo 1.200,50-", ["-1200.50", "1200.50"]),
        ("de", "Gutschrift 19,90- EUR\nDanke", ["-19.90", "19.90"]),
        ("en", "the deposit ($450.00) is due", ["450.00", "-450.00"]),
        ("en", "Lamp (24.99)", ["24.99", "-24.99"]),
        ("en", "only 24.99- call me", ["24.99", "-24.99"]),
        ("en", "Price: $45-", ["45", "-45"]),
        ("en", "Year: (2019)", ["2019"]),
        ("en", "(was 24.99)", ["24.99"]),
        ("en", "(-24.99)", ["-24.99"]),
        ("en", "9.50- $12.50", ["9.50", "12.50"]),
        ("de", "Preis: 45,-", ["45"]),
    ],
)
def test_a_ledgers_signs_give_both_readings_with_the_likelier_first(language, text, expected):
    assert values("number", text, language) == expected
