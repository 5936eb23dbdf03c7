"""One paste fills a parent form and a row for each item."""

import pytest
from django.contrib.auth.models import Permission
from playwright.sync_api import expect

from demo_site.invoices.models import Invoice
from formfill.models import Example
from tests.browser.driving import control, marks, paste, pick, press, settle, sign_in
from tests.browser.replies import fields, layout, stub

ITEMS = ["Oak shelf\t2\t40.00\t80.00", "Brass hook\t6\t3.50\t21.00", "Wall plug\t12\t0.25\t3.00"]
TEXT = "\n".join(
    [
        "Invoice number: A-1042",
        "Supplier: Fernhill Timber",
        "",
        "Description\tQuantity\tUnit price\tAmount",
        *ITEMS,
        "",
        "Total: 104.00",
    ]
)
NAMES = ["Oak shelf", "Brass hook", "Wall plug"]


def records(name="description"):
    return {
        "layout": layout(name),
        "records": [
            {
                "span": [TEXT.index(item), TEXT.index(item) + len(item)],
                "fields": fields(TEXT, **{name: (value, "check", 0.6, value.split()[0])}),
            }
            for item, value in zip(ITEMS, NAMES, strict=True)
        ],
    }


def descriptions(page):
    return page.locator("[name$=-description]:visible").evaluate_all("all => all.map(input => input.value)")


@pytest.fixture(params=["/invoices/add/", "/admin/invoices/invoice/add/"], ids=["formset", "inline"])
def invoice_page(request, page, client, admin_user):
    sign_in(page, client, admin_user)
    page.goto(request.param)
    return page


def save(page):
    page.get_by_role("button", name="Save", exact=True).click()


def test_an_invoice_is_saved_with_its_lines_and_each_keeps_its_own_text(invoice_page):
    page = invoice_page
    paste(page, TEXT)
    expect(page.locator("textarea:visible")).to_have_count(1)
    save(page)
    page.wait_for_url(lambda url: "add" not in url)

    lines = Invoice.objects.get(number="A-1042").lines.order_by("pk")
    assert [(line.description, line.quantity) for line in lines] == list(zip(NAMES, [2, 6, 12], strict=True))
    assert {example.text for example in Example.objects.all()} == {TEXT, *ITEMS}


def test_rows_that_repeat_saved_ones_are_pointed_out(invoice_page):
    page = invoice_page
    invoice = Invoice.objects.create(number="A-1042", supplier="Joinery")
    invoice.lines.create(description="Oak shelf", quantity=2, unit_price=40, amount=80)
    invoice.lines.create(description="Brass hook", quantity=1, unit_price=3.5, amount=3.5)
    page.goto(page.url.replace("add", f"{invoice.pk}/change" if "admin" in page.url else str(invoice.pk)))
    paste(page, TEXT)
    expect(page.get_by_text("New rows that repeat a saved one: 1.")).to_be_visible()


def test_rows_are_corrected_and_undone_like_the_parent(invoice_page):
    page = invoice_page
    asked = stub(page, records(), items=True)
    paste(page, TEXT)
    pick(page, "Description, row 2", "Use “Brass”")
    assert asked[-1]["partial"] is True
    assert asked[-1]["corrections"] == [{}, {"description": {"inputs": ["Brass"]}}]
    assert [marks(page, f"lines-{row}-")["unreviewed"] for row in (0, 1)] == [["description"], []]

    press(page, "Clear")
    assert descriptions(page) == [""]
    expect(control(page, "lines-TOTAL_FORMS")).to_have_value("1")
    press(page, "Undo")
    assert descriptions(page) == ["Oak shelf", "Brass", "Wall plug"]


def test_rows_outlast_a_validation_error_and_are_not_added_twice(invoice_page):
    page = invoice_page
    stub(page, records(), items=True)
    paste(page, TEXT)
    page.get_by_label("Keep this text").uncheck()
    control(page, "number").fill("")
    page.locator("form:has(formfill-paste)").evaluate("form => form.noValidate = true")
    save(page)
    expect(page.get_by_text("This field is required.")).to_be_visible()
    expect(control(page, "lines-2-description")).to_have_attribute("data-formfill-status", "check")

    press(page, "Clear")
    press(page, "Undo")
    paste(page, "Tax: 0.00")
    assert descriptions(page) == NAMES
    assert marks(page, "lines-2-")["keep"] is False


def test_a_typed_row_is_left_alone(page):
    page.goto("/invoices/add/")
    stub(page, records(), items=True)
    control(page, "lines-0-description").fill("Delivery")
    paste(page, TEXT)
    assert descriptions(page) == ["Delivery", *NAMES]


def test_a_row_that_was_typed_before_a_validation_error_is_left_alone(invoice_page):
    page = invoice_page
    stub(page, records(), items=True)
    control(page, "lines-0-description").fill("Delivery")
    page.locator("form:has(formfill-paste)").evaluate("form => form.noValidate = true")
    save(page)
    expect(page.get_by_text("This field is required.").first).to_be_visible()
    paste(page, TEXT)
    assert descriptions(page) == ["Delivery", *NAMES]


def test_a_removed_row_does_not_come_back(page, client, admin_user):
    sign_in(page, client, admin_user)
    page.goto("/admin/invoices/invoice/add/")
    asked = stub(page, records(), items=True)
    paste(page, TEXT)
    page.locator("#lines-1 .inline-deletelink").click()
    control(page, "lines-1-description").fill("Plug")
    settle(page)

    assert descriptions(page) == ["Oak shelf", "Plug"]
    assert asked[-1]["corrections"] == [{}, {}, {"description": {"inputs": ["Plug"]}}]
    expect(control(page, "lines-1-formfill_text")).to_have_value(ITEMS[2])


@pytest.mark.usefixtures("_layouts")
def test_no_more_rows_are_added_than_max_num(page):
    page.goto("/layouts/hidden-empty-form/")
    stub(page, records("name"), items=True)
    paste(page, TEXT)

    expect(control(page, "form-1-name")).to_have_value("Brass hook")
    expect(control(page, "form-TOTAL_FORMS")).to_have_value("2")
    expect(page.get_by_role("status")).to_contain_text("no more rows can be added: 1.")


def test_no_rows_are_added_without_the_permission(page, client, django_user_model):
    user = django_user_model.objects.create(username="clerk", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=["change_invoice", "change_lineitem"]))
    invoice = Invoice.objects.create(number="A-1042", supplier="Fernhill Timber")
    invoice.lines.create(description="Delivery")
    sign_in(page, client, user)
    page.goto(f"/admin/invoices/invoice/{invoice.pk}/change/")
    paste(page, TEXT)

    expect(control(page, "total")).to_have_value("104.00")
    expect(page.locator("formfill-paste").first).to_have_attribute("data-state", "filled")
    assert descriptions(page) == ["Delivery"]
