from decimal import Decimal

import pytest
from django.utils.html import escape

from demo_site.contacts.models import Contact
from demo_site.invoices.models import Invoice
from demo_site.showcase.sections import SECTIONS

pytestmark = pytest.mark.django_db

SAMPLES = {
    f"/{slug}/add/?sample={sample.slug}": sample.text
    for slug, section in SECTIONS.items()
    for sample in section.samples
}


@pytest.mark.parametrize("url", ["/", *(f"/{slug}/{page}" for slug in SECTIONS for page in ["", "add/"])])
def test_pages_are_served_under_a_strict_policy(client, url):
    response = client.get(url)
    assert response.status_code == 200
    assert response["Content-Security-Policy"].startswith("default-src 'self';")


@pytest.mark.parametrize("url", SAMPLES)
def test_a_sample_is_one_click_from_the_paste_box(client, url):
    assert url in client.get("/").text
    assert escape(SAMPLES[url]) in client.get(url).text


def test_a_record_is_saved_listed_and_edited(client):
    assert "Ada Quill" in client.post("/contacts/add/", name("Ada", "Quill"), follow=True).text
    client.post(f"/contacts/{Contact.objects.get().pk}/", name("Ada", "Reed"))
    assert Contact.objects.get().last_name == "Reed"


def test_an_invoice_is_saved_with_its_lines(client):
    client.post("/invoices/add/", invoice(amount="12.50"))
    assert list(Invoice.objects.get().lines.values_list("description", "amount")) == [
        ("Ink", Decimal("12.5"))
    ]


def test_an_invoice_with_a_bad_line_is_not_saved(client):
    assert "Enter a number." in client.post("/invoices/add/", invoice(amount="many")).text
    assert not Invoice.objects.exists()


def name(first, last):
    return {"first_name": first, "last_name": last}


def invoice(amount):
    return {
        "number": "A1",
        "supplier": "Inkwell",
        "lines-TOTAL_FORMS": 1,
        "lines-INITIAL_FORMS": 0,
        "lines-0-description": "Ink",
        "lines-0-amount": amount,
    }
