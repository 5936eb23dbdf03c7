"""The widget on the admin's add and change pages."""

import datetime
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from demo_site.cars.models import CarAd, CarModel
from demo_site.cars.seeding import stock_catalogue
from demo_site.contacts.models import Contact
from demo_site.invoices.admin import LineItemInline
from demo_site.invoices.models import Invoice
from formfill.models import Example
from tests.admin.club.models import Member
from tests.browser.driving import axe, box, control, paste, press, settle, sign_in

CONTACT = "First name: Ines\nLast name: Duarte\nCompany: Fernwood Supplies\nEmail: ines@example.com"
CAR = "Make: Toyota\nModel: Corolla\nYear: 2015\nTransmission: automatic\nFeatures: sunroof, heated seats"
INVOICE = (
    "Invoice number: F-2041\nSupplier: Fernwood Supplies\n\n"
    "Description\tQuantity\tUnit price\tAmount\n"
    "Printer paper\t10\t6.50\t65.00\nDesk lamp\t2\t34.00\t68.00\nStapler\t3\t4.00\t12.00"
)


@pytest.fixture
def page(page, client, admin_user):
    sign_in(page, client, admin_user)
    return page


def save(page):
    page.locator("[name=_save]").click()
    expect(page.locator(".messagelist .success")).to_be_visible()


def paste_text(page, text):
    page.get_by_role("textbox").fill(text)
    page.get_by_role("button", name="Fill in").click()


def descriptions(page):
    return page.locator(".dynamic-lines .field-description input")


def test_paste_text_on_an_empty_list_leads_to_the_filled_form(page):
    page.goto("/admin/contacts/contact/")
    page.get_by_role("link", name="Paste text").click()
    paste_text(page, CONTACT)
    expect(control(page, "last_name")).to_have_value("Duarte")
    assert page.url.endswith("/admin/contacts/contact/add/")
    save(page)
    assert (Contact.objects.get().email, Example.objects.get().text) == ("ines@example.com", CONTACT)


def test_the_action_fills_a_rows_gaps_and_only_offers_what_differs(page):
    Contact.objects.create(first_name="Ines", last_name="Duarte", company="Old Mill")
    page.goto("/admin/contacts/contact/")
    control(page, "_selected_action").check()
    control(page, "action").select_option(label="Paste text into the selected contact")
    page.locator("button[name=index]").click()
    paste_text(page, CONTACT)
    expect(control(page, "email")).to_have_value("ines@example.com")
    expect(control(page, "company")).to_have_value("Old Mill")
    press(page, "Use “Fernwood Supplies”")
    save(page)
    assert Contact.objects.values_list("company", "email").get() == ("Fernwood Supplies", "ines@example.com")


class TestTheAdminsWidgets:
    @pytest.fixture(autouse=True)
    def car(self, page):
        stock_catalogue()
        page.goto("/admin/cars/carad/add/")
        paste(page, CAR)

    def test_autocomplete_raw_id_radios_and_filter_horizontal_are_filled_and_saved(self, page):
        expect(page.locator("#select2-id_make-container")).to_contain_text("Toyota")
        expect(control(page, "model")).to_have_value(str(CarModel.objects.get(name="Corolla").pk))
        expect(page.locator("#id_features_to option")).to_have_text(["Heated seats", "Sunroof"])
        save(page)
        car = CarAd.objects.get()
        assert (str(car), car.transmission) == ("2015 Toyota Corolla", "automatic")
        assert [feature.name for feature in car.features.all()] == ["Heated seats", "Sunroof"]

    def test_undo_empties_them(self, page):
        press(page, "Undo")
        expect(control(page, "make")).to_have_value("")
        expect(control(page, "model")).to_have_value("")
        expect(page.locator("#id_features_to option")).to_have_count(0)

    def test_a_choice_in_the_autocomplete_is_a_correction(self, page):
        page.locator(".select2-selection").click()
        page.locator(".select2-results__option", has_text="Ford").click()
        expect(page.locator(".field-make [data-formfill-status=corrected]").first).to_be_attached()
        settle(page)
        expect(page.locator("#select2-id_make-container")).to_contain_text("Ford")

    def test_the_text_and_marks_are_still_there_after_a_validation_error(self, page):
        control(page, "year").fill("")
        page.locator("[name=_save]").click()
        expect(page.locator(".errornote")).to_be_visible()
        expect(box(page)).to_have_value(CAR)
        expect(page.locator(".field-make .formfill-mark")).to_be_visible()

    def test_axe_finds_nothing_of_ours(self, page):
        assert axe(page, "formfill-paste, .formfill-mark") == []


class TestLineItems:
    def test_each_item_gets_a_row_and_is_saved_with_its_text(self, page):
        page.goto("/admin/invoices/invoice/add/")
        paste(page, INVOICE)
        save(page)
        assert list(
            Invoice.objects.get(number="F-2041").lines.values_list("description", "quantity", "amount")
        ) == [
            ("Printer paper", 10, Decimal(65)),
            ("Desk lamp", 2, Decimal(68)),
            ("Stapler", 3, Decimal(12)),
        ]
        assert Example.objects.filter(subject="invoices.lineitem", text="Stapler\t3\t4.00\t12.00").exists()

    def test_paste_text_takes_an_invoice_with_its_lines_for_one_record(self, page):
        page.goto("/admin/invoices/invoice/formfill/paste/")
        paste_text(page, INVOICE)
        expect(descriptions(page).nth(2)).to_have_value("Stapler")

    def test_undo_takes_the_added_rows_away(self, page):
        page.goto("/admin/invoices/invoice/add/")
        paste(page, INVOICE)
        expect(descriptions(page)).to_have_count(3)
        press(page, "Undo")
        expect(descriptions(page)).to_have_count(1)

    def test_max_num_is_respected(self, page, monkeypatch):
        monkeypatch.setattr(LineItemInline, "max_num", 2)
        page.goto("/admin/invoices/invoice/add/")
        paste(page, INVOICE)
        expect(descriptions(page)).to_have_count(2)
        expect(page.get_by_text("no more rows can be added: 1").first).to_be_visible()

    def test_without_the_inlines_add_permission_only_the_parent_is_filled(self, page, monkeypatch):
        monkeypatch.setattr(LineItemInline, "has_add_permission", lambda *args: False)
        page.goto("/admin/invoices/invoice/add/")
        paste(page, INVOICE)
        save(page)
        assert not Invoice.objects.get(number="F-2041").lines.exists()

    def test_stored_lines_stay_where_they_may_not_be_changed(self, page, monkeypatch):
        monkeypatch.setattr(LineItemInline, "has_change_permission", lambda *args: False)
        invoice = Invoice.objects.create(number="F-2041", supplier="Fernwood Supplies")
        invoice.lines.create(description="Delivery")
        page.goto(f"/admin/invoices/invoice/{invoice.pk}/change/")
        paste(page, INVOICE)
        expect(page.locator("#lines-group .field-formfill_text >> visible=true")).to_have_count(0)
        save(page)
        assert [line.description for line in invoice.lines.all()] == [
            "Delivery",
            "Printer paper",
            "Desk lamp",
            "Stapler",
        ]


def test_a_site_without_formfill_urls_fills_a_split_datetime_and_a_stacked_inline(page, settings):
    settings.ROOT_URLCONF = "tests.admin.club.site"
    page.goto("/club/club/member/add/")
    paste(
        page,
        "Name: Ines Duarte\nEmail: ines@example.com\nJoined: 2024-05-06 07:30\n\n"
        "Description\tAmount\nAnnual fee\t120.00\nLocker rent\t15.50",
    )
    save(page)
    member = Member.objects.get()
    assert member.joined == datetime.datetime(2024, 5, 6, 7, 30, tzinfo=datetime.UTC)
    assert [payment.description for payment in member.payment_set.all()] == ["Annual fee", "Locker rent"]


def test_a_prepopulated_slug_follows_the_filled_title(page, settings):
    settings.ROOT_URLCONF = "tests.admin.club.site"
    page.goto("/club/club/trophy/add/")
    paste(page, "Title: Spring Cup\nCity: Porto")
    expect(control(page, "slug")).to_have_value("spring-cup")
    control(page, "title").fill("Autumn Cup")
    control(page, "title").blur()
    expect(control(page, "slug")).to_have_value("autumn-cup")
