from rest_framework import permissions, serializers, viewsets

from demo_site.cars.forms import CarAdForm
from demo_site.cars.models import CarAd
from formfill.rest import FormFillViewSetMixin


class CarAdSerializer(serializers.ModelSerializer[CarAd]):
    class Meta:
        model = CarAd
        fields = "__all__"


class CarAdViewSet(FormFillViewSetMixin, viewsets.ModelViewSet[CarAd]):
    queryset = CarAd.objects.prefetch_related("features").order_by("-pk")
    serializer_class = CarAdSerializer
    permission_classes = [permissions.DjangoModelPermissions]

    class FormFill:
        synonyms = CarAdForm.FormFill.synonyms
