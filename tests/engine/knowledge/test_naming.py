import pytest

from formfill.engine.knowledge import knowledge
from formfill.engine.schema import Field, Kind


def field(description):
    label, _, kind = description.partition(":")
    return Field("f", Kind(kind or "text"), label)


@pytest.mark.parametrize(
    ("language", "label", "concept"),
    [
        ("en", "Company phone", "phone"),
        ("en", "Billing city", "city"),
        ("en", "Contact email", "email"),
        ("en", "Company name", "company"),
        ("en", "Name of the company", "company"),
        ("en", "Product name", "product"),
        ("en", "Campaign name", "title"),
        ("en", "Emergency contact name", "person_name"),
        ("en", "Phone (work)", "phone"),
        ("en", "Billing address line 2", "unit"),
        ("en", "Number of guests:integer", "guests"),
        ("en", "Date of delivery:date", "delivery_date"),
        ("en", "Minimum annual salary:integer", "salary_min"),
        ("en", "Amount excl. VAT:decimal", "subtotal"),
        ("en", "Number of instalments:integer", "instalments"),
        ("en", "Insurance carrier", "insurer"),
        ("fr", "Salaire mensuel maximum:integer", "salary_max"),
        ("es", "Sueldo anual mínimo:integer", "salary_min"),
        ("de", "MwSt. (%):decimal", "tax_rate"),
        ("pt", "Prestações:integer", "instalments"),
        ("en", "Start:date", "start_date"),
        ("en", "Start:time", "start_time"),
        ("en", "Company motto", ""),
        ("en", "Phone:boolean", ""),
        ("en", "Notify:email", "email"),
        ("de", "Firmentelefon", "phone"),
        ("de", "Name des Unternehmens", "company"),
        ("de", "Anzahl der Zimmer:integer", "rooms"),
        ("de", "Passwort", ""),
        ("fr", "Téléphone société", "phone"),
        ("fr", "Nombre de personnes:integer", "guests"),
        ("fr", "Contact email", "email"),
        ("es", "Nombre de la empresa", "company"),
        ("es", "Teléfono de contacto", "phone"),
        ("pt-br", "Nome do cliente", "customer"),
        ("pt-br", "CEP", "postcode"),
        ("en", "IP address", ""),
        ("es", "Dirección IP", ""),
        ("en", "Heart rate:integer", ""),
        ("en", "Rate (USD):decimal", "price"),
        ("en", "Surname, first name", "person_name"),
        ("fr", "Quel est votre nom ?", "person_name"),
        ("ja", "Postcode", "postcode"),
    ],
)
def test_a_label_means_what_its_head_word_means(language, label, concept):
    assert knowledge(language).concepts([field(label)]) == (concept,)


@pytest.mark.parametrize(
    ("described", "concept"),
    [
        (Field("f", Kind.TEXT, "Name", autocomplete="shipping family-name"), "last_name"),
        (Field("f", Kind.TEXT, autocomplete="work fax tel"), "fax"),
        (Field("postalCode", Kind.TEXT), "postcode"),
        (Field("company_name", Kind.TEXT, "Name"), "company"),
        (Field("f", Kind.TEXT, synonyms=("surname",)), "last_name"),
        (Field("f", Kind.INTEGER, help_text="The odometer reading"), "mileage"),
    ],
)
def test_everything_a_field_says_of_itself_is_read(described, concept):
    assert knowledge("en").concepts([described]) == (concept,)


@pytest.mark.parametrize(
    ("language", "labels", "concept"),
    [
        ("en", "Title; First name; Last name", "honorific"),
        ("en", "Title; First name; Company", "job_title"),
        ("en", "Title; First name; Company; Position", "honorific"),
        ("en", "Title; Company; Salary:integer", "job_title"),
        ("en", "Title; Author", "title"),
        ("en", "Name; First name", "last_name"),
        ("en", "Name; Email:email; Start time:time", "person_name"),
        ("en", "Name; Date:date; Start time:time", "title"),
        ("en", "Name; Price:decimal; SKU", "product"),
        ("en", "Address; City", "street"),
        ("en", "Address; Phone", "address"),
        ("en", "Number; Street", "house_number"),
        ("en", "Size:integer; Bedrooms:integer", "area"),
        ("de", "Titel; Anrede; Vorname", "academic_title"),
        ("de", "Ort; PLZ", "city"),
        ("de", "Ort; Beginn:time", "venue"),
        ("fr", "Nom; Prénom", "last_name"),
        ("es", "Nombre; Apellidos", "first_name"),
        ("es", "Estado; Marca", "condition"),
        ("pt", "Estado; Cidade", "region"),
    ],
)
def test_the_other_fields_settle_an_ambiguous_label(language, labels, concept):
    fields = [field(label) for label in labels.split("; ")]
    assert knowledge(language).concepts(fields)[0] == concept


@pytest.mark.parametrize(
    ("language", "label", "concept"),
    [
        ("en", "Bookable to:date", "end_date"),
        ("en", "Vacant from:date", "start_date"),
        ("en", "Complete by:date", "due_date"),
        ("en", "Date added to list:date", "date"),
        ("en", "Last seen:date", "date"),
        ("de", "Geöffnet von:time", "start_time"),
        ("fr", "Date et heure de fin:datetime", "end_date"),
        ("es", "Reservado desde:date", "start_date"),
        ("pt", "Aberto até:time", "end_time"),
        ("en", "Bill total (excl. tax):decimal", "subtotal"),
        ("en", "Deposit incl. VAT:decimal", "deposit"),
        ("en", "Price inc. VAT:decimal", "price"),
        ("en", "First line of your address", "street"),
        ("de", "Anschrift (Zeile 2)", "unit"),
        ("en", "Address line 3", ""),
        ("en", "Checked by", "person_name"),
        ("en", "SEO title", ""),
    ],
)
def test_a_qualifier_narrows_the_rest_of_the_label(language, label, concept):
    assert knowledge(language).concepts([field(label)]) == (concept,)


@pytest.mark.parametrize(
    ("language", "label", "concept"),
    [
        ("en", "Shipping amount:decimal", "shipping_cost"),
        ("pt", "Valor do desconto:decimal", "discount"),
        ("en", "SKU code", "sku"),
        ("en", "Cat's name", "nickname"),
        ("en", "Number in stock:integer", "quantity"),
        ("en", "Number reserved:integer", "quantity"),
        ("en", "Number of adults attending:integer", "guests"),
        ("es", "Número de palés:integer", "quantity"),
        ("es", "Número de taquilla:integer", "reference"),
        ("en", "Locker number:integer", "reference"),
        ("en", "Display order:integer", ""),
        ("en", "Last remedy", ""),
        ("en", "Post/Zip code", "postcode"),
    ],
)
def test_a_vague_word_does_not_decide(language, label, concept):
    assert knowledge(language).concepts([field(label)]) == (concept,)


@pytest.mark.parametrize(
    ("language", "labels", "concepts"),
    [
        ("en", "Date in:date; Date out:date", "start_date end_date"),
        ("en", "Description; Unit price:decimal", "product unit_price"),
        ("en", "Description; Price:decimal", "description price"),
        ("en", "Date out:date; Date in:date", "start_date end_date"),
        ("en", "Arrival:date; Departure:date", "start_date end_date"),
        ("en", "Departure:date; Return:date", "start_date end_date"),
        ("en", "Arrival time:time; Departure time:time", "start_time end_time"),
        ("en", "Leaves:date; Leaves:time; Back:date; Back:time", "start_date start_time end_date end_time"),
        ("en", "Last order:date; Last visit:date", "date date"),
        ("en", "Start:date; End:date; Last checked:date", "start_date end_date date"),
        ("de", "Hinfahrt:date; Rückfahrt:date", "start_date end_date"),
        ("fr", "Départ:date; Retour:date", "start_date end_date"),
        ("es", "Hora de ida:time; Hora de vuelta:time", "start_time end_time"),
        ("pt", "Retirada:date; Devolução:date", "start_date end_date"),
        ("en", "Cost before tax:decimal; Cost with tax:decimal", "subtotal total"),
        ("en", "Reg. no.; VAT number", "registration_number tax_id"),
        ("en", "Reg. no.; Make", "licence_plate brand"),
        ("en", "Issue; Volume", "issue volume"),
        ("en", "Issue; Priority", "reason priority"),
        ("en", "Unit; Tenant", "unit person_name"),
        ("en", "Unit; Quantity:integer", "unit_of_measure quantity"),
    ],
)
def test_fields_that_belong_together_are_read_together(language, labels, concepts):
    fields = [field(label) for label in labels.split("; ")]
    assert knowledge(language).concepts(fields) == tuple(concepts.split())


def test_a_word_in_the_middle_of_a_help_text_names_nothing():
    described = Field("f", Kind.INTEGER, "Interval", help_text="How often to check the post box")
    assert knowledge("en").concepts([described]) == ("",)


@pytest.mark.parametrize(
    ("language", "name", "kind", "concept"),
    [
        ("en", "phonenumber", "text", "phone"),
        ("en", "billing_postalcode", "text", "postcode"),
        ("en", "duedate", "date", "due_date"),
        ("en", "VATNumber", "text", "tax_id"),
        ("de", "wohnflaeche", "decimal", "area"),
    ],
)
def test_a_name_is_known_run_together_or_without_umlauts(language, name, kind, concept):
    assert knowledge(language).concepts([Field(name, Kind(kind))]) == (concept,)
