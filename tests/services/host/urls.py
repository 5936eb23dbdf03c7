from dataclasses import asdict

from django.db import transaction
from django.http import JsonResponse
from django.urls import path

from formfill.learning.status import status
from tests.testapp.forms import BikeForm
from tests.testapp.helpers import BIKES, model_for, outcome
from tests.testapp.models import Bike


def save(request):
    # A read and then a write in one transaction, as in the admin.
    with transaction.atomic():
        Bike.objects.exists()
        bike = BikeForm(request.POST).save()
        transaction.set_rollback("roll_back" in request.POST)
    return JsonResponse({"pk": bike.pk})


async def save_async(request):
    bike = await Bike.objects.acreate(city=request.POST["city"])
    return JsonResponse({"pk": bike.pk, **(await BikeForm().afill(request.POST["text"])).initial})


def fill(request):
    form = BikeForm()
    before = model_for(form.formfill_source())
    result = form.fill(request.POST["text"])
    rows = before.evidence.rows if before is model_for(form.formfill_source()) else None
    return JsonResponse({"initial": result.initial, "fields": outcome(result), "rows": rows})


urlpatterns = [
    path("save", save),
    path("save-async", save_async),
    path("fill", fill),
    path("status", lambda request: JsonResponse(asdict(status(BIKES)))),
]
