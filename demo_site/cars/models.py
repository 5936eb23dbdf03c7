from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models


class Named(models.Model):
    name = models.CharField(max_length=60, unique=True)

    class Meta:
        abstract = True
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Make(Named):
    pass


class CarModel(Named):
    make = models.ForeignKey(Make, models.CASCADE, related_name="car_models")


class Feature(Named):
    pass


class CarAd(models.Model):
    class Fuel(models.TextChoices):
        PETROL = "petrol"
        DIESEL = "diesel"
        HYBRID = "hybrid"
        ELECTRIC = "electric"

    class Transmission(models.TextChoices):
        MANUAL = "manual"
        AUTOMATIC = "automatic"

    make = models.ForeignKey(Make, models.PROTECT)
    model = models.ForeignKey(CarModel, models.PROTECT)
    year = models.PositiveSmallIntegerField(validators=[MinValueValidator(1950), MaxValueValidator(2050)])
    price = models.DecimalField(max_digits=9, decimal_places=2, null=True, blank=True)
    mileage = models.PositiveIntegerField(null=True, blank=True)
    colour = models.CharField(max_length=30, blank=True)
    fuel = models.CharField(max_length=10, choices=Fuel, blank=True)
    transmission = models.CharField(max_length=10, choices=Transmission, blank=True)
    features = models.ManyToManyField(Feature, blank=True)
    negotiable = models.BooleanField("price is negotiable", default=False)
    city = models.CharField(max_length=60, blank=True)
    phone = models.CharField(max_length=30, blank=True)

    def __str__(self) -> str:
        return f"{self.year} {self.make} {self.model}"
