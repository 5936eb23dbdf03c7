from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("admin/", admin.site.urls),
    path("formfill/", include("formfill.urls")),
    path("", include("demo_site.showcase.urls")),
]
