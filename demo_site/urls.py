from django.contrib import admin
from django.urls import include, path
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.routers import SimpleRouter

from demo_site.cars.api import CarAdViewSet

router = SimpleRouter()
router.register("cars", CarAdViewSet)

urlpatterns = [
    path("admin/", admin.site.urls),
    path("formfill/", include("formfill.urls")),
    path("api/", include(router.urls)),
    path("api/openapi.json", SpectacularJSONAPIView.as_view(), name="openapi"),
    path("", include("demo_site.showcase.urls")),
]
