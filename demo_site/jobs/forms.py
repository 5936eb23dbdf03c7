from django import forms

from demo_site.jobs.models import JobAd
from formfill.forms import FormFillMixin


class JobAdForm(FormFillMixin, forms.ModelForm):
    class Meta:
        model = JobAd
        fields = "__all__"
        widgets = {
            "skills": forms.TextInput({"placeholder": "Separated by commas"}),
            "deadline": forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        }

    class FormFill:
        name = "job"
        lists = ["skills"]
