from django.contrib import admin

from demo_site.jobs.forms import JobAdForm
from demo_site.jobs.models import JobAd
from formfill.admin import FormFillAdminMixin


@admin.register(JobAd)
class JobAdAdmin(FormFillAdminMixin, admin.ModelAdmin):
    form = JobAdForm
    list_display = ["title", "company", "city", "deadline"]
