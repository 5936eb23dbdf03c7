from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Contact",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "honorific",
                    models.CharField(
                        blank=True,
                        choices=[("mr", "Mr"), ("ms", "Ms"), ("mrs", "Mrs"), ("dr", "Dr"), ("prof", "Prof")],
                        max_length=4,
                    ),
                ),
                ("first_name", models.CharField(max_length=60)),
                ("middle_name", models.CharField(blank=True, max_length=60)),
                ("last_name", models.CharField(max_length=60)),
                ("suffix", models.CharField(blank=True, max_length=20)),
                ("nickname", models.CharField(blank=True, max_length=40)),
                ("job_title", models.CharField(blank=True, max_length=100)),
                ("department", models.CharField(blank=True, max_length=100)),
                ("company", models.CharField(blank=True, max_length=100)),
                ("email", models.EmailField(blank=True, max_length=254)),
                ("website", models.URLField(blank=True)),
                ("office_phone", models.CharField(blank=True, max_length=30)),
                ("mobile_phone", models.CharField(blank=True, max_length=30)),
                ("home_phone", models.CharField(blank=True, max_length=30)),
                ("fax", models.CharField(blank=True, max_length=30)),
                ("street", models.CharField(blank=True, max_length=100, verbose_name="street address")),
                ("suite", models.CharField(blank=True, max_length=40, verbose_name="suite or floor")),
                ("city", models.CharField(blank=True, max_length=60)),
                ("state", models.CharField(blank=True, max_length=60, verbose_name="state or region")),
                ("postal_code", models.CharField(blank=True, max_length=12)),
                ("country", models.CharField(blank=True, max_length=60)),
                ("birthday", models.DateField(blank=True, null=True)),
            ],
        ),
    ]
