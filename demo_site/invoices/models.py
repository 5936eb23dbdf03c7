from django.db import models


class Invoice(models.Model):
    class Currency(models.TextChoices):
        USD = "USD", "US dollar"
        EUR = "EUR", "Euro"
        GBP = "GBP", "Pound sterling"

    number = models.CharField("invoice number", max_length=30)
    supplier = models.CharField(max_length=100)
    customer = models.CharField(max_length=100, blank=True)
    issued = models.DateField("invoice date", null=True, blank=True)
    due = models.DateField("due date", null=True, blank=True)
    currency = models.CharField(max_length=3, choices=Currency, blank=True)
    subtotal = models.DecimalField(max_digits=10, decimal_places=2, null=True, blank=True)
    tax = models.DecimalField(max_digits=10, decimal_places=2, null=True, blank=True)
    total = models.DecimalField(max_digits=10, decimal_places=2, null=True, blank=True)

    def __str__(self) -> str:
        return self.number


class LineItem(models.Model):
    invoice = models.ForeignKey(Invoice, models.CASCADE, related_name="lines")
    description = models.CharField(max_length=120)
    quantity = models.PositiveIntegerField(null=True, blank=True)
    unit_price = models.DecimalField(max_digits=10, decimal_places=2, null=True, blank=True)
    amount = models.DecimalField(max_digits=10, decimal_places=2, null=True, blank=True)

    def __str__(self) -> str:
        return self.description
