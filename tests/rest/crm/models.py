from django.db import models


class Office(models.Model):
    name = models.CharField(max_length=40)


class Agent(models.Model):
    office = models.ForeignKey(Office, models.CASCADE)
    name = models.CharField(max_length=40)

    def __str__(self):
        return self.name


class Lead(models.Model):
    office = models.ForeignKey(Office, models.CASCADE)
    name = models.CharField(max_length=60)
    email = models.EmailField(blank=True)
    city = models.CharField(max_length=60, blank=True)
    budget = models.DecimalField(max_digits=9, decimal_places=2, null=True, blank=True)
    visit = models.DateField(null=True, blank=True)
    agent = models.ForeignKey(Agent, models.SET_NULL, null=True, blank=True)
