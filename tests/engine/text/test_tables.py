import pytest

from tests.engine.text.helpers import read, source_of

TWO_PEOPLE = "Name: Ann Lee\nCity: Leeds\nAge: 41\n\nName: Bo Ek\nAge: 7"


@pytest.mark.parametrize(
    "raw",
    [
        "Name\tCity\tAge\nAnn Lee\tLeeds\t41\nBo Ek\t\t7\n",
        "Name;City;Age\r\nAnn Lee;Leeds;41\r\n;;\r\nBo Ek;;7",
        '"Name","City","Age"\n"Ann Lee","Leeds",41\n\nBo Ek,"",7',
        "Name, City, Age\nAnn Lee, Leeds, 41\nBo Ek, , 7",
        "| **Name** | City | Age |\n|:--|---|--:|\n| Ann Lee | Leeds | 41 |\n| Bo Ek | | 7 |",
        "Name | City | Age\nAnn Lee | Leeds | 41\nBo Ek | | 7",
        "Name,City,Age\nAnn Lee,Leeds,41\nName,City,Age\nBo Ek,,7",
    ],
)
def test_each_row_becomes_a_block(raw):
    document = read(raw)
    assert (document.text, document.structured) == (TWO_PEOPLE, True)
    assert source_of(raw, "Bo Ek") == "Bo Ek"


def test_a_block_maps_to_its_whole_row_and_back():
    raw = 'Guests,,\n\nName,City,Notes\n"Lee, Ann",Leeds,"says ""hi""\ntwice"\nBo,York,'
    document = read(raw)
    assert document.text.endswith(
        'Name: Lee, Ann\nCity: Leeds\nNotes: says "hi" twice\n\nName: Bo\nCity: York'
    )
    spans = [document.to_source(*block) for block in document.tables]
    assert [raw[start:end] for start, end in spans] == ['"Lee, Ann",Leeds,"says ""hi""\ntwice"', "Bo,York,"]
    assert tuple(map(document.from_source, spans)) == document.tables


def test_line_items_are_found_by_their_looks_and_totals_are_not_items():
    document = read("Invoice 7\nItem\tQty\tPrice\nNails\t2\t1.50\nGlue\t1\t4.00\n\tTotal\t7.00\nPay by May")
    assert document.text == (
        "Invoice 7\n\nItem: Nails\nQty: 2\nPrice: 1.50\n\nItem: Glue\nQty: 1\nPrice: 4.00\n\n"
        "Total: 7.00\n\nPay by May"
    )
    assert len(document.tables) == 2


@pytest.mark.parametrize(
    "raw",
    [
        "Name\tAnn\nPhone\t\nCity\tLeeds\nShoe size\t5",
        "Name,Ann\nCity,Leeds\nShoe size,5",
        "| Field | Value |\n|---|---|\n| Name | Ann |\n| City | Leeds |\n| Shoe size | 5 |",
        "| | |\n|---|---|\n| Name | Ann |\n| City | Leeds |\n| Shoe size | 5 |",
        "| Name | Ann |\n|---|---|\n| City | Leeds |\n| Shoe size | 5 |",
    ],
)
def test_two_columns_of_keys_and_values_become_lines(raw):
    assert read(raw).text == "Name: Ann\nCity: Leeds\nShoe size: 5"


def test_two_columns_may_have_a_header():
    assert read("Name\tCity\nAnn\tLeeds").text == "Name: Ann\nCity: Leeds"


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        ("Ann;Lee;Leeds;4,5", "Ann\tLee\tLeeds\t4,5"),
        ("Ann,Lee,,41\nBo,Ek,York,7", "Ann\tLee\t\t41\nBo\tEk\tYork\t7"),
        ('Ann,"Mills, Sons",Leeds', "Ann\tMills, Sons\tLeeds"),
        ('"Ann", "Lee", "Leeds"', "Ann\tLee\tLeeds"),
        ('Ann\t"1 Mill Lane\nLeeds"', "Ann\t1 Mill Lane, Leeds"),
    ],
)
def test_clear_csv_without_a_header_becomes_tabs(raw, text):
    assert (read(raw).text, read(raw).structured) == (text, False)


@pytest.mark.parametrize(
    "raw",
    [
        "Ann Lee, Mills Ltd, Leeds\n1 Mill Lane, Flat 2, LS1 1AA",
        'Lee, A., "On nails", Hardware 3, 1999.\nEk, B., "On glue", Hardware 4, 2001.',
        "Ann Lee | Buyer | Mills\n202 555 0100 | 202 555 0101 | ann@example.com",
        "Mills Ltd\nNO.5,MILL LANE,UNIT 9,LEEDS\nTel 555 0100",
        "It cost 1,200,000,000",
        "Tags: a,b,c,d",
        "你好,我是安,住在北京,谢谢",
        "Ann\tLee\t41\nBo\tEk\t7",
        "Ann\tLee\tLeeds\nBo\tEk\tYork",
        '\t"On nails\n\tand glue"',
        "Name:\tAnn\tCity:\tLeeds\nPhone:\t555\tEmail:\ta@example.com",
    ],
)
def test_other_texts_are_not_taken_for_tables(raw):
    assert read(raw).text == raw


@pytest.mark.parametrize("signs", [",,$", ",,(%)", "---,---,---"])
def test_a_row_of_units_or_rules_is_no_record(signs):
    assert read(f"Name,City,Total\n{signs}\nAnn,Leeds,12").text == "Name: Ann\nCity: Leeds\nTotal: 12"


@pytest.mark.parametrize(
    "raw",
    [
        "│ Name │ City │\n├─────────┼──────┤\n│ Ann Lee │ Hull │",
        "Name      City\nAnn Lee   Hull",
        "Name      City\n-------   ----\nAnn Lee   Hull",
    ],
)
def test_a_table_from_a_terminal_is_unwrapped(raw):
    assert read(raw).text == "Name: Ann Lee\nCity: Hull"


def test_decimal_commas_in_prose_part_no_cells():
    raw = "Aceite 0,75 l antes 8,40 € ahora 6,95 €"
    assert read(raw).text == raw
