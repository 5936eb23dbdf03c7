"""Made-up contacts, each with a text that it could have been typed from."""

from datetime import date
from typing import Any

from faker import Faker

from demo_site.showcase.writing import phone, written

LAYOUTS = [
    (
        "Best regards,\n\n{first_name} {last_name}\n{job_title}, {department}\n{company}\n"
        "{street}, {suite}\n{city}, {state} {postal_code}\nTel: {office_phone} | Fax: {fax}\n{email}"
    ),
    (
        "{honorific} {first_name} {middle_name} {last_name} | {job_title}\n{company}\n"
        "m: {mobile_phone}\no: {office_phone}\n{email} · {website}"
    ),
    (
        "Spoke to {first_name} {last_name} today, who is {job_title} at {company} in {city}. "
        "Cell {mobile_phone}, or write to {email}."
    ),
    (
        "{last_name}, {first_name}\n{street}\n{city}, {state} {postal_code}\n{country}\n"
        "Home {home_phone}\nBorn {birthday:%B %d, %Y}"
    ),
    (
        '--\n{first_name} "{nickname}" {last_name} {suffix}\n{department}\n{company}\n'
        "{street}\n{suite}\n{city} {state} {postal_code}\nPhone {office_phone}\n{website}"
    ),
    "{first_name} {last_name} <{email}>, {company}, mobile {mobile_phone}",
]
DEPARTMENTS = ["Sales", "Finance", "Human Resources", "Engineering", "Customer Care", "Legal", "Operations"]
LEADERS = ["Head of {}", "Director of {}", "VP {}", "{} Manager"]


def _job_title(fake: Faker) -> str:
    if fake.boolean(75):
        return fake.job().partition(",")[0]
    return fake.random_element(LEADERS).format(fake.random_element(DEPARTMENTS))


def submission(fake: Faker) -> dict[str, Any]:
    first, last, site = fake.first_name(), fake.last_name(), fake.domain_word()
    values = {
        "honorific": fake.random_element(["Dr", "Prof", "Mr", "Ms"]),
        "first_name": first,
        "middle_name": f"{fake.random_uppercase_letter()}.",
        "last_name": last,
        "suffix": fake.suffix(),
        "nickname": fake.random_element(["Sam", "Alex", "Jo", "Pat", "Kit", "Lou"]),
        "job_title": _job_title(fake),
        "department": fake.random_element(DEPARTMENTS),
        "company": fake.company(),
        "email": f"{first}.{last}@{fake.safe_domain_name()}".lower(),
        "website": f"https://{site}.example.com",
        "office_phone": phone(fake),
        "mobile_phone": phone(fake),
        "home_phone": phone(fake),
        "fax": phone(fake),
        "street": f"{fake.building_number()} {fake.street_name()}",
        "suite": fake.secondary_address(),
        "city": fake.city(),
        "state": fake.state_abbr(),
        "postal_code": fake.postcode(),
        "country": fake.random_element(["USA", "United States"]),
        "birthday": fake.date_between(date(1955, 1, 1), date(2000, 1, 1)),
    }
    data = written(fake.random_element(LAYOUTS), values)
    return {**data, "honorific": data.get("honorific", "").lower()}
