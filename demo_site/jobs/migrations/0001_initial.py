from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="JobAd",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=100, verbose_name="job title")),
                ("company", models.CharField(max_length=100)),
                ("city", models.CharField(blank=True, max_length=60)),
                (
                    "employment",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("full_time", "Full-time"),
                            ("part_time", "Part-time"),
                            ("contract", "Contract"),
                            ("internship", "Internship"),
                        ],
                        max_length=12,
                        verbose_name="employment type",
                    ),
                ),
                (
                    "workplace",
                    models.CharField(
                        blank=True,
                        choices=[("on_site", "On-site"), ("hybrid", "Hybrid"), ("remote", "Remote")],
                        max_length=10,
                    ),
                ),
                (
                    "salary_min",
                    models.PositiveIntegerField(blank=True, null=True, verbose_name="salary from"),
                ),
                (
                    "salary_max",
                    models.PositiveIntegerField(blank=True, null=True, verbose_name="salary up to"),
                ),
                (
                    "experience",
                    models.PositiveSmallIntegerField(
                        blank=True, null=True, verbose_name="years of experience"
                    ),
                ),
                ("skills", models.CharField(blank=True, max_length=200)),
                ("visa_sponsorship", models.BooleanField(default=False)),
                ("deadline", models.DateField(blank=True, null=True, verbose_name="application deadline")),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="contact email")),
            ],
        ),
    ]
