from django import forms

from demo_site.invoices.models import Invoice, LineItem
from formfill.forms import FormFillMixin


class InvoiceForm(FormFillMixin, forms.ModelForm):
    class Meta:
        model = Invoice
        fields = "__all__"
        widgets = dict.fromkeys(["issued", "due"], forms.DateInput({"type": "date"}, format="%Y-%m-%d"))

    class FormFill:
        name = "invoice"
        synonyms = {
            "customer": ["bill to"],
            "currency": {"US dollar": ["$"], "Euro": ["€"], "Pound sterling": ["£"]},
        }


class LineItemForm(FormFillMixin, forms.ModelForm):
    class Meta:
        model = LineItem
        fields = ["description", "quantity", "unit_price", "amount"]

    class FormFill:
        name = "line-item"


LineItemFormSet = forms.inlineformset_factory(Invoice, LineItem, LineItemForm, extra=1, max_num=50)
