from django.contrib import admin

from demo_site.jobs.models import JobAd
from formfill.admin import FormFillAdminMixin


@admin.register(JobAd)
class JobAdAdmin(FormFillAdminMixin, admin.ModelAdmin):
    list_display = ["title", "company", "city", "deadline"]

    class FormFill:
        lists = ["skills"]
