"""Made-up invoices, with their line items."""

from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from faker import Faker

from demo_site.showcase.writing import written

GOODS = [
    "Consulting hours",
    "Copy paper",
    "Courier delivery",
    "Ethernet cable",
    "Monitor stand",
    "Office chair",
    "Photo editing",
    "Software licence",
    "Toner cartridge",
    "Web hosting",
    "Window cleaning",
    "Wireless keyboard",
]
SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£"}
# An invoice's layout, and that of each of its lines.
LAYOUTS = [
    (
        "{supplier}\nINVOICE {number}\nIssued: {issued:%B %d, %Y}\nPayment due: {due:%B %d, %Y}\n"
        "Bill to: {customer}\n\nItem                  Qty      Price     Amount\n{lines}\n\n"
        "Subtotal {subtotal}\nSales tax {tax}\nTotal {symbol}{total}",
        "{description:<20} {quantity:>4} {unit_price:>10} {amount:>10}",
    ),
    (
        "Dear {customer},\n\nPlease find invoice no. {number} of {issued:%d %B %Y} below.\n\n{lines}\n\n"
        "The total of {symbol}{total} is payable by {due:%d %B %Y}.\n\nKind regards,\n{supplier}",
        "- {quantity} x {description} @ {unit_price} = {amount}",
    ),
    (
        "Invoice #{number} from {supplier}\nDate {issued}\n{lines}\nNet: {subtotal}\nVAT: {tax}\n"
        "Amount due: {symbol}{total}",
        "{description}\t{quantity}\t{unit_price}\t{amount}",
    ),
]


def submission(fake: Faker) -> dict[str, Any]:
    layout, line_layout = fake.random_element(LAYOUTS)
    lines = [line(fake, line_layout, goods) for goods in fake.random_sample(GOODS, fake.random_int(1, 4))]
    currency = fake.random_element(list(SYMBOLS))
    issued = fake.date_between(date(2024, 1, 1), date(2026, 12, 31))
    subtotal = sum(each["amount"] for each in lines)
    tax = round(subtotal * fake.random_element([8, 10, 20]) / 100, 2)
    values = {
        "number": fake.numerify(fake.random_element(["INV-%####", "202#-###", "A%###"])),
        "supplier": fake.company(),
        "customer": fake.company(),
        "issued": issued,
        "due": issued + timedelta(days=fake.random_element([14, 30])),
        "symbol": SYMBOLS[currency],
        "lines": "\n".join(each["formfill_text"] for each in lines),
        "subtotal": subtotal,
        "tax": tax,
        "total": subtotal + tax,
    }
    return {
        **written(layout, values),
        "currency": currency,
        "lines-TOTAL_FORMS": len(lines),
        "lines-INITIAL_FORMS": 0,
        **{f"lines-{row}-{name}": value for row, each in enumerate(lines) for name, value in each.items()},
    }


def line(fake: Faker, layout: str, description: str) -> dict[str, Any]:
    quantity = fake.random_int(1, 12)
    price = Decimal(fake.random_int(100, 20_000, step=25)).scaleb(-2)
    return written(
        layout,
        {"description": description, "quantity": quantity, "unit_price": price, "amount": quantity * price},
    )
