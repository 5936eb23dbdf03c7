import pytest

from tests.engine.records.helpers import LINE, column, fill_many, texts

HEAD = "Harbour Supplies Ltd\n12 Mill Lane\nLeeds LS1 4AB\nTel 0113 496 0123\n\nInvoice 2041\n\n"
FOOT = "\nSubtotal 57.00\nVAT 20% 11.40\nTotal due: £68.40\n\nPayment within 30 days, please."


@pytest.mark.parametrize(
    "items",
    [
        "Description\tQty\tUnit price\tAmount\nCopy paper\t10\t4.50\t45.00\nStapler\t1\t12.00\t12.00",
        "Copy paper\t10\t4.50\t45.00\nStapler\t1\t12.00\t12.00",
        "10 x Copy paper @ 4.50 = 45.00\n1 x Stapler @ 12.00 = 12.00",
        "Items:\n- Copy paper, 10 at 4.50, 45.00\n- Stapler, 1 at 12.00, 12.00",
        "Item: Copy paper\nQty: 10\nPrice: 4.50\n\nItem: Stapler\nQty: 1\nPrice: 12.00\n",
    ],
)
def test_the_items_are_found_without_the_address_and_the_totals(items):
    records = fill_many(HEAD + items + FOOT, schema=LINE, partial=True)
    assert column(records, "description") == ["Copy paper", "Stapler"]
    assert column(records, "quantity") == [10, 1]


def test_one_item_is_enough():
    text = f"{HEAD}10 x Copy paper @ 4.50 = 45.00{FOOT}"
    assert texts(text, fill_many(text, schema=LINE, partial=True)) == ["10 x Copy paper @ 4.50 = 45.00"]


@pytest.mark.parametrize("text", [HEAD + FOOT, "The invoice comes to $450.00, due in 14 days.", ""])
def test_a_document_without_items_gives_none(text):
    assert fill_many(text, schema=LINE, partial=True) == []
