import uuid

from django.core.validators import MaxValueValidator
from django.db import models


class Named(models.Model):
    name = models.CharField(max_length=100)

    class Meta:
        abstract = True

    def __str__(self):
        return self.name


class Region(Named):
    pass


class Brand(Named):
    code = models.SlugField(blank=True)


class Extra(Named):
    pass


class Bike(models.Model):
    seller = models.CharField(max_length=60, blank=True)
    city = models.CharField(max_length=60, blank=True)
    brand = models.ForeignKey(Brand, models.CASCADE, null=True, blank=True)
    gears = models.PositiveIntegerField(null=True, blank=True, validators=[MaxValueValidator(33)])
    price = models.DecimalField(max_digits=7, decimal_places=2, null=True, blank=True)
    frame = models.CharField(max_length=8, blank=True, choices=[("f1", "Steel"), ("f2", "Carbon")])
    extras = models.ManyToManyField(Extra, blank=True)
    tags = models.CharField(max_length=30, blank=True)
    advert = models.TextField(blank=True)


class UsedBike(Bike):
    class Meta:
        proxy = True


class Tandem(Bike):
    seats = models.IntegerField(default=2)


class Agent(Named):
    region = models.ForeignKey(Region, models.CASCADE)


class Prospect(Named):
    region = models.ForeignKey(Region, models.CASCADE)
    town = models.CharField(max_length=60, blank=True)
    agent = models.ForeignKey(Agent, models.SET_NULL, null=True, blank=True)


class Depot(Named):
    agent = models.ForeignKey(Agent, models.CASCADE, null=True)
    parent = models.ForeignKey("self", models.CASCADE, null=True)


class Route(Named):
    origin = models.ForeignKey(Region, models.CASCADE, related_name="+")
    destination = models.ForeignKey(Region, models.CASCADE, related_name="+")


class Visit(models.Model):
    prospect = models.ForeignKey(Prospect, models.CASCADE)
    place = models.CharField(max_length=60)


class Parcel(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    recipient = models.CharField(max_length=60)


class Digits(models.CharField):
    def get_prep_value(self, value):
        return "".join(filter(str.isdigit, value))


class Booking(models.Model):
    phone = Digits(max_length=30, blank=True)
    day = models.DateField(null=True, blank=True)
    start = models.DateTimeField(null=True, blank=True)
    guests = models.BigIntegerField(null=True, blank=True)


class Seat(models.Model):
    pk = models.CompositePrimaryKey("hall", "number")
    hall = models.IntegerField()
    number = models.IntegerField()
    holder = models.CharField(max_length=60)
