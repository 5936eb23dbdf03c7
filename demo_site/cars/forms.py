from django import forms

from demo_site.cars.models import CarAd
from formfill.forms import FormFillMixin


class CarAdForm(FormFillMixin, forms.ModelForm):
    class Meta:
        model = CarAd
        fields = "__all__"
        widgets = {"features": forms.CheckboxSelectMultiple}

    class FormFill:
        name = "car"
        public_links = ["model"]
        synonyms = {
            "mileage": ["odometer"],
            "make": {"Volkswagen": ["VW"], "Chevrolet": ["Chevy"]},
            "fuel": {"Petrol": ["gas", "gasoline"]},
            "features": {"Air conditioning": ["A/C"], "Navigation": ["GPS", "sat nav"]},
        }
