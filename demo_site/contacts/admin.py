from django.contrib import admin

from demo_site.contacts.models import Contact
from formfill.admin import FormFillAdminMixin


@admin.register(Contact)
class ContactAdmin(FormFillAdminMixin, admin.ModelAdmin):
    list_display = ["__str__", "company", "email", "city"]
    search_fields = ["first_name", "last_name", "company"]
    fieldsets = [
        ("Name", {"fields": ["honorific", "first_name", "middle_name", "last_name", "suffix", "nickname"]}),
        ("Work", {"fields": ["job_title", "department", "company"]}),
        ("Reach", {"fields": ["email", "website", "office_phone", "mobile_phone", "home_phone", "fax"]}),
        ("Address", {"fields": ["street", "suite", "city", "state", "postal_code", "country"]}),
        ("Personal", {"fields": ["birthday"], "classes": ["collapse"]}),
    ]
