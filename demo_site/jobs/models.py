from django.db import models


class JobAd(models.Model):
    class Employment(models.TextChoices):
        FULL_TIME = "full_time", "Full-time"
        PART_TIME = "part_time", "Part-time"
        CONTRACT = "contract"
        INTERNSHIP = "internship"

    class Workplace(models.TextChoices):
        ON_SITE = "on_site", "On-site"
        HYBRID = "hybrid"
        REMOTE = "remote"

    title = models.CharField("job title", max_length=100)
    company = models.CharField(max_length=100)
    city = models.CharField(max_length=60, blank=True)
    employment = models.CharField("employment type", max_length=12, choices=Employment, blank=True)
    workplace = models.CharField(max_length=10, choices=Workplace, blank=True)
    salary_min = models.PositiveIntegerField("salary from", null=True, blank=True)
    salary_max = models.PositiveIntegerField("salary up to", null=True, blank=True)
    experience = models.PositiveSmallIntegerField("years of experience", null=True, blank=True)
    skills = models.CharField(max_length=200, blank=True)
    visa_sponsorship = models.BooleanField(default=False)
    deadline = models.DateField("application deadline", null=True, blank=True)
    email = models.EmailField("contact email", blank=True)

    def __str__(self) -> str:
        return self.title
