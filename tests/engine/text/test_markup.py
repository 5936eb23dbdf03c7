import pytest

from tests.engine.text.helpers import read, source_of


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        ("Mills &amp; Co&nbsp;Ltd &#233;&#x20AC;", "Mills & Co Ltd é€"),
        ('<p class="x"><b>Ann</b> Lee<br/>Leeds</p>', "\nAnn Lee\nLeeds\n"),
        ("<tr><td>Ann</td> <td>Leeds</td></tr>", "\nAnn\tLeeds\n"),
        ("<style>p {margin: 0}</style>Ann<!-- x -->", "Ann"),
        ("## Ann Lee\n**Role:** _head_ of `QA`, *acting*", "Ann Lee\nRole: head of QA, acting"),
        ("**Role:**chef", "Role:chef"),
        ("[Our shop](https://example.com/a_b)", "Our shop <https://example.com/a_b>"),
        ("[example.com](https://example.com/)", "https://example.com/"),
        ("[ann@example.com](mailto:ann@example.com)", "ann@example.com"),
        ("ann@example.com<mailto:ann@example.com>", "ann@example.com"),
        ("www.example.com<https://www.example.com/>", "www.example.com"),
        ("+1 202 555 0100<tel:+1%20202%20555%200100>", "+1 202 555 0100"),
        ("> Ann Lee\n>\n> Leeds", "Ann Lee\n\nLeeds"),
    ],
)
def test_marks_are_dropped(raw, text):
    assert read(raw).text == text


@pytest.mark.parametrize(
    "raw",
    [
        "Ann <a@example.com>, Bo <b.lee@example.com>",
        "https://example.com/?a=1&region=2&copy=3;",
        "2*3*4 and first_name_here, _ann_@example.com",
        "* one\n* two",
        "# 12 Mill Lane\n# of rooms: 3",
        "if a < b and c > d",
        "Our shop<https://example.com>",
    ],
)
def test_what_only_resembles_markup_stays(raw):
    assert read(raw).text == raw


def test_values_map_past_the_marks():
    assert source_of("Firm: **Mills &amp; Co**", "Mills & Co") == "Mills &amp; Co"


def test_xml_becomes_labelled_lines():
    raw = """<?xml version="1.0"?>
    <firms xmlns:x="urn:x">
      <firm><x:tradeName>Mills &amp; Co</x:tradeName><fax/><address kind="post">1 Mill
        Lane</address></firm>
      <firm><x:tradeName>Lee</x:tradeName><fax></fax></firm>
    </firms>"""
    lines = ["trade Name: Mills & Co", "address kind: post", "address: 1 Mill Lane", "", "trade Name: Lee"]
    assert read(raw).text.strip().splitlines() == lines
    assert source_of(raw, "Mills & Co") == "Mills &amp; Co"


def test_html_is_not_taken_for_xml():
    assert read("<title>Ann</title><p><small>Lee</small></p>").text.split() == ["Ann", "Lee"]


@pytest.mark.parametrize(
    "raw",
    [
        "<header class=top hidden>Ann</header><nav><label>Lee</label></nav>",
        "Ann <!-- a > b --><script>if (a < b) {}</script>Lee",
    ],
)
def test_a_pages_source_leaves_only_its_words(raw):
    assert read(raw).text.split() == ["Ann", "Lee"]


def test_an_indented_html_table_keeps_its_rows():
    rows = [("Name", "City"), ("Ann", "Hull")]
    cells = ["".join(f"\n  <td>\n    {cell}\n  </td>" for cell in row) for row in rows]
    raw = "".join(f"<tr>{row}\n</tr>" for row in cells)
    assert read(raw).text.strip() == "Name: Ann\nCity: Hull"


@pytest.mark.parametrize(
    ("xml", "lines"),
    [
        ("<firm><![CDATA[Ann & Co]]></firm>", ["firm: Ann & Co"]),
        ("<firm>\n  <![CDATA[Ann]]>\n</firm >", ["firm: Ann"]),
        ("<note><![CDATA[1 < 2, <b>so</b> [sic]]]></note>", ["note: 1 < 2, so [sic]"]),
        ("<!-- <price>5</price> --><price>7</price>", ["price: 7"]),
        ("""<item sku="A1" note="" qty='2'/>""", ["item sku: A1", "item qty: 2"]),
        ('<price currency="EUR">7</price>', ["price currency: EUR", "price: 7"]),
        ('<field name="zip_code">HU1</field>', ["zip code: HU1"]),
        (
            "<billing><zip>1</zip></billing><shipping><zip>2</zip></shipping>",
            ["billing zip: 1", "shipping zip: 2"],
        ),
    ],
)
def test_xml_loses_none_of_its_data(xml, lines):
    text = read(f"<order><name>Lee</name>{xml}<city>Hull</city></order>").text
    assert list(filter(None, text.splitlines())) == ["name: Lee", *lines, "city: Hull"]
