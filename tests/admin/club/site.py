"""A host with an admin site of its own, which overrides what hosts commonly do. It is also the URLconf."""

from django import forms
from django.contrib import admin
from django.urls import path

from formfill.admin import FormFillAdminMixin
from tests.admin.club.models import Member, Payment, Portrait, Team, Trophy, Visitor

site = admin.AdminSite(name="club")


@admin.register(Team, site=site)
class TeamAdmin(admin.ModelAdmin):
    search_fields = ["name"]

    def get_queryset(self, request):
        return super().get_queryset(request).filter(secret=False)


class MemberForm(forms.ModelForm):
    def clean_city(self):
        if self.cleaned_data["city"] == "Atlantis":
            raise forms.ValidationError("Nobody lives there.")
        return self.cleaned_data["city"]


class PaymentInline(admin.StackedInline):
    model = Payment
    extra = 0
    max_num = 3


class PortraitInline(admin.TabularInline):
    model = Portrait
    extra = 0


@admin.register(Member, site=site)
class MemberAdmin(FormFillAdminMixin, admin.ModelAdmin):
    form = MemberForm
    inlines = [PaymentInline, PortraitInline]
    autocomplete_fields = ["team"]
    filter_horizontal = ["sports"]
    readonly_fields = ["rank"]
    list_filter = ["active"]
    change_list_template = "club/members.html"

    def get_fieldsets(self, request, obj=None):
        return [
            ("Who", {"fields": [("name", "email"), "city", "rank"]}),
            ("Club", {"fields": ["joined", "team", "sports", "active", "card"]}),
        ]

    def get_queryset(self, request):
        members = super().get_queryset(request)
        return members if request.user.is_superuser else members.filter(added_by=request.user)

    def save_model(self, request, obj, form, change):
        obj.added_by = request.user
        super().save_model(request, obj, form, change)


@admin.register(Trophy, site=site)
class TrophyAdmin(FormFillAdminMixin, admin.ModelAdmin):
    prepopulated_fields = {"slug": ["title"]}


class ThirdPartyAdmin(admin.ModelAdmin):
    """Changes the form and the page after Django has made them, as admin packages do."""

    def get_form(self, request, obj=None, **kwargs):
        form = super().get_form(request, obj, **kwargs)
        form.base_fields["name"].label = "Guest"
        return form

    def changelist_view(self, request, extra_context=None):
        response = super().changelist_view(request, extra_context)
        response.template_name = "club/members.html"
        return response


@admin.register(Visitor, site=site)
class VisitorAdmin(FormFillAdminMixin, ThirdPartyAdmin):
    exclude = ["locker"]
    actions = None

    class FormFill:
        exclude = ["remark"]

    def formfield_for_foreignkey(self, db_field, request, **kwargs):
        return super().formfield_for_foreignkey(db_field, request, queryset=Team.objects.filter(secret=False))


urlpatterns = [path("club/", site.urls)]
