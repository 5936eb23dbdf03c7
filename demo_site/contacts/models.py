from django.db import models


class Contact(models.Model):
    """The address-book record of Kristjansson and others (2004)."""

    class Honorific(models.TextChoices):
        MR = "mr", "Mr"
        MS = "ms", "Ms"
        MRS = "mrs", "Mrs"
        DR = "dr", "Dr"
        PROF = "prof", "Prof"

    honorific = models.CharField(max_length=4, choices=Honorific, blank=True)
    first_name = models.CharField(max_length=60)
    middle_name = models.CharField(max_length=60, blank=True)
    last_name = models.CharField(max_length=60)
    suffix = models.CharField(max_length=20, blank=True)
    nickname = models.CharField(max_length=40, blank=True)
    job_title = models.CharField(max_length=100, blank=True)
    department = models.CharField(max_length=100, blank=True)
    company = models.CharField(max_length=100, blank=True)
    email = models.EmailField(blank=True)
    website = models.URLField(blank=True)
    office_phone = models.CharField(max_length=30, blank=True)
    mobile_phone = models.CharField(max_length=30, blank=True)
    home_phone = models.CharField(max_length=30, blank=True)
    fax = models.CharField(max_length=30, blank=True)
    street = models.CharField("street address", max_length=100, blank=True)
    suite = models.CharField("suite or floor", max_length=40, blank=True)
    city = models.CharField(max_length=60, blank=True)
    state = models.CharField("state or region", max_length=60, blank=True)
    postal_code = models.CharField(max_length=12, blank=True)
    country = models.CharField(max_length=60, blank=True)
    birthday = models.DateField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.first_name} {self.last_name}"
