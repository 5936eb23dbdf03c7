from django.contrib import admin

from demo_site.cars.forms import CarAdForm
from demo_site.cars.models import CarAd, CarModel, Feature, Make
from formfill.admin import FormFillAdminMixin


@admin.register(CarAd)
class CarAdAdmin(FormFillAdminMixin, admin.ModelAdmin):
    list_display = ["__str__", "price", "mileage", "city"]
    list_filter = ["fuel", "transmission"]
    list_select_related = ["make", "model"]
    autocomplete_fields = ["make"]
    raw_id_fields = ["model"]
    filter_horizontal = ["features"]
    radio_fields = {"transmission": admin.HORIZONTAL}

    class FormFill:
        synonyms = CarAdForm.FormFill.synonyms


@admin.register(Make, CarModel, Feature)
class CatalogueAdmin(admin.ModelAdmin):
    search_fields = ["name"]
