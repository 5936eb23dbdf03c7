from django import forms

from demo_site.contacts.models import Contact
from formfill.forms import FormFillMixin


class ContactForm(FormFillMixin, forms.ModelForm):
    class Meta:
        model = Contact
        fields = "__all__"
        widgets = {"birthday": forms.DateInput({"type": "date"}, format="%Y-%m-%d")}

    class FormFill:
        name = "contact"
