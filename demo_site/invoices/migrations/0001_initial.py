import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Invoice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.CharField(max_length=30, verbose_name="invoice number")),
                ("supplier", models.CharField(max_length=100)),
                ("customer", models.CharField(blank=True, max_length=100)),
                ("issued", models.DateField(blank=True, null=True, verbose_name="invoice date")),
                ("due", models.DateField(blank=True, null=True, verbose_name="due date")),
                (
                    "currency",
                    models.CharField(
                        blank=True,
                        choices=[("USD", "US dollar"), ("EUR", "Euro"), ("GBP", "Pound sterling")],
                        max_length=3,
                    ),
                ),
                ("subtotal", models.DecimalField(blank=True, decimal_places=2, max_digits=10, null=True)),
                ("tax", models.DecimalField(blank=True, decimal_places=2, max_digits=10, null=True)),
                ("total", models.DecimalField(blank=True, decimal_places=2, max_digits=10, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="LineItem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("description", models.CharField(max_length=120)),
                ("quantity", models.PositiveIntegerField(blank=True, null=True)),
                ("unit_price", models.DecimalField(blank=True, decimal_places=2, max_digits=10, null=True)),
                ("amount", models.DecimalField(blank=True, decimal_places=2, max_digits=10, null=True)),
                (
                    "invoice",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lines",
                        to="invoices.invoice",
                    ),
                ),
            ],
        ),
    ]
