from django import forms

from formfill.forms import FormFillMixin
from tests.testapp.models import Bike, Parcel, Prospect, Seat, Visit


class BikeForm(FormFillMixin, forms.ModelForm):
    class Meta:
        model = Bike
        fields = "__all__"

    class FormFill:
        name = "bike"
        lists = ["tags"]
        source = "advert"


class ProspectForm(FormFillMixin, forms.ModelForm):
    class Meta:
        model = Prospect
        fields = ["name", "town", "agent"]

    class FormFill:
        scope = "region"

    def __init__(self, *args, region, **kwargs):
        super().__init__(*args, **kwargs)
        self.instance.region = region
        self.fields["agent"].queryset = region.agent_set.all()


class VisitForm(FormFillMixin, forms.ModelForm):
    class Meta:
        model = Visit
        fields = ["place"]

    class FormFill:
        scope = "prospect__region"


class ParcelForm(FormFillMixin, forms.ModelForm):
    doorbell = forms.CharField(required=False)

    class Meta:
        model = Parcel
        fields = "__all__"


class SeatForm(FormFillMixin, forms.ModelForm):
    class Meta:
        model = Seat
        fields = ["hall", "number", "holder"]


class CallbackForm(FormFillMixin, forms.Form):
    caller = forms.CharField()
    day = forms.DateField(required=False)
    wait = forms.DurationField(required=False)
