import pytest

from tests.engine.values.helpers import found


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "mailto:a.b+c@example.com.", [("a.b+c@example.com", "a.b+c@example.com")]),
        ("en", "ann dot lee at example dot com", [("ann dot lee at example dot com", "ann.lee@example.com")]),
        ("en", "ann [at] example.com", [("ann [at] example.com", "ann@example.com")]),
        ("en", "find us at example.com, or @example", []),
        ("es", "ana arroba example punto com", [("ana arroba example punto com", "ana@example.com")]),
    ],
)
def test_email_addresses_are_found_even_in_disguise(language, text, expected):
    assert found("email", text, language) == expected


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "(https://example.com/a_(b)).", [("https://example.com/a_(b)", "https://example.com/a_(b)")]),
        ("en", "See www.example.org, please", [("www.example.org", "www.example.org")]),
        ("en", "example.com/a?b=1", [("example.com/a?b=1", "example.com/a?b=1")]),
        ("en", "[site](http://example.com)", [("http://example.com", "http://example.com")]),
        ("en", "ann.co@mail.example.com", []),
        ("en", "Sold.It is in notes.txt", []),
    ],
)
def test_urls_leave_out_the_punctuation_around_them(language, text, expected):
    assert found("url", text, language) == expected


@pytest.mark.parametrize(
    "urls",
    [
        ["ftp://ann@example.com/a"],
        ["https://my_shop.example.com/a"],
        ["https://example.com/a,b", "https://example.org/c"],
    ],
)
def test_a_url_is_neither_cut_short_nor_run_into_the_next(urls):
    assert [url for _, url in found("url", ",".join(urls))] == urls
