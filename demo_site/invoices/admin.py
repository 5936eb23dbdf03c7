from django.contrib import admin

from demo_site.invoices.forms import InvoiceForm
from demo_site.invoices.models import Invoice, LineItem
from formfill.admin import FormFillAdminMixin


class LineItemInline(admin.TabularInline):
    model = LineItem
    extra = 1
    max_num = 50


@admin.register(Invoice)
class InvoiceAdmin(FormFillAdminMixin, admin.ModelAdmin):
    inlines = [LineItemInline]
    list_display = ["number", "supplier", "issued", "total"]

    class FormFill:
        synonyms = InvoiceForm.FormFill.synonyms
