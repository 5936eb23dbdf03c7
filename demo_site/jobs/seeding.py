"""Made-up job ads."""

from datetime import date
from typing import Any

from faker import Faker

from demo_site.jobs.models import JobAd
from demo_site.showcase.writing import written

LEVELS = ["", "", "Junior ", "Senior ", "Lead "]
TRADES = {
    "Backend Developer": ["Python", "Django", "PostgreSQL", "Go", "Docker", "Kubernetes"],
    "Web Engineer": ["JavaScript", "TypeScript", "React", "CSS", "Vue"],
    "Data Analyst": ["SQL", "Python", "Excel", "Tableau", "statistics"],
    "Product Designer": ["Figma", "prototyping", "user research", "illustration"],
    "Accountant": ["Excel", "payroll", "auditing", "QuickBooks"],
    "Project Manager": ["Scrum", "Jira", "budgeting", "negotiation"],
}
LAYOUTS = [
    (
        "{company} is looking for a {title} to join its team in {city}. The position is {employment} and "
        "{workplace}.\n\nYou bring {experience}+ years of experience with {skills}. We pay "
        "${salary_min:,} to ${salary_max:,} a year. {visa_sponsorship}\n\nSend your CV to {email} by "
        "{deadline:%B %d, %Y}."
    ),
    "{company} | {title} | {city} | {workplace} | {employment}\nStack: {skills}. Contact: {email}",
    (
        "{title}\n{company}, {city}\n\nSalary: {salary_min}-{salary_max}\nType: {employment}\n"
        "Requirements: {skills}\nAt least {experience} years in a similar role\nCloses {deadline}"
    ),
    (
        "We're hiring! {title} at {company} ({workplace}). Must know {skills}. Up to ${salary_max:,}. "
        "{visa_sponsorship} Apply before {deadline:%d %b %Y}."
    ),
]
SPONSORSHIP = {"We offer visa sponsorship.": True, "We cannot sponsor visas.": False}


def submission(fake: Faker) -> dict[str, Any]:
    trade = fake.random_element(list(TRADES))
    employment = fake.random_element(list(JobAd.Employment))
    workplace = fake.random_element(list(JobAd.Workplace))
    salary = fake.random_int(45_000, 150_000, step=5_000)
    values = {
        "title": fake.random_element(LEVELS) + trade,
        "company": fake.company(),
        "city": fake.city(),
        "employment": employment.label.lower(),
        "workplace": workplace.label.lower(),
        "salary_min": salary,
        "salary_max": salary + fake.random_int(10_000, 40_000, step=5_000),
        "experience": fake.random_int(2, 8),
        "skills": ", ".join(fake.random_sample(TRADES[trade], 3)),
        "visa_sponsorship": fake.random_element(list(SPONSORSHIP)),
        "deadline": fake.date_between(date(2026, 1, 1), date(2030, 12, 31)),
        "email": f"{fake.random_element(['jobs', 'careers', 'hr'])}@{fake.domain_word()}.example.com",
    }
    data = written(fake.random_element(LAYOUTS), values)
    keys = {"employment": employment.value, "workplace": workplace.value}
    return {
        **data,
        **{name: key for name, key in keys.items() if name in data},
        "visa_sponsorship": SPONSORSHIP.get(data.get("visa_sponsorship", "")),
    }
