import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Feature",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, unique=True)),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Make",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, unique=True)),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="CarModel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, unique=True)),
                (
                    "make",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="car_models", to="cars.make"
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="CarAd",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "year",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1950),
                            django.core.validators.MaxValueValidator(2050),
                        ]
                    ),
                ),
                ("price", models.DecimalField(blank=True, decimal_places=2, max_digits=9, null=True)),
                ("mileage", models.PositiveIntegerField(blank=True, null=True)),
                ("colour", models.CharField(blank=True, max_length=30)),
                (
                    "fuel",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("petrol", "Petrol"),
                            ("diesel", "Diesel"),
                            ("hybrid", "Hybrid"),
                            ("electric", "Electric"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "transmission",
                    models.CharField(
                        blank=True, choices=[("manual", "Manual"), ("automatic", "Automatic")], max_length=10
                    ),
                ),
                ("negotiable", models.BooleanField(default=False, verbose_name="price is negotiable")),
                ("city", models.CharField(blank=True, max_length=60)),
                ("phone", models.CharField(blank=True, max_length=30)),
                ("model", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="cars.carmodel")),
                ("features", models.ManyToManyField(blank=True, to="cars.feature")),
                ("make", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="cars.make")),
            ],
        ),
    ]
