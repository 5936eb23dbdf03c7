from typing import Any

from django.contrib.auth.models import User
from django.core.management import BaseCommand, CommandParser, call_command
from django.db import transaction
from faker import Faker

from demo_site.cars import seeding as cars
from demo_site.contacts import seeding as contacts
from demo_site.invoices import seeding as invoices
from demo_site.jobs import seeding as jobs
from demo_site.showcase.sections import SECTIONS, Section

SUBMISSIONS = {
    "contacts": contacts.submission,
    "cars": cars.submission,
    "jobs": jobs.submission,
    "invoices": invoices.submission,
}
# As on a real site, most rows were typed in, and have no text.
PASTE_EVERY = 4


class Command(BaseCommand):
    help = "Fill the demo's empty tables with made-up rows, learn from them, and make an admin user."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--rows", type=int, default=160, help="Rows for each table.")

    def handle(self, *args: Any, rows: int, **options: Any) -> None:
        empty = [section for section in SECTIONS.values() if not section.model._default_manager.exists()]
        with transaction.atomic():
            cars.stock_catalogue()
            for section in empty:
                self.seed(section, rows)
        if empty:
            call_command("formfill_refresh", stdout=self.stdout, verbosity=options["verbosity"])
        if not User.objects.filter(username="demo").exists():
            User.objects.create_superuser("demo", password="demo")
            self.stdout.write('Made the admin user "demo", with the password "demo".')

    def seed(self, section: Section, rows: int) -> None:
        fake = Faker("en_US")
        fake.seed_instance(section.slug)
        for row in range(rows):
            data = SUBMISSIONS[section.slug](fake)
            if row % PASTE_EVERY:
                data = {name: value for name, value in data.items() if not name.endswith("formfill_text")}
            record = section.form(data).save()
            if section.formset:
                formset = section.formset(data, instance=record)
                formset.full_clean()
                formset.save()
        self.stdout.write(f"{section.title}: saved {rows} rows.")
