from django.urls import path

from formfill.lazy_views import LazyAPIView

app_name = "formfill"
urlpatterns = [
    path(route, LazyAPIView(f"formfill.rest.views.{view}"), name=name)
    for route, view, name in [
        ("forms/", "FormListView", "forms"),
        ("forms/<str:name>/", "FormView", "form"),
        ("forms/<str:name>/fill/", "FillView", "fill"),
        ("forms/<str:name>/fill-many/", "FillManyView", "fill-many"),
        ("forms/<str:name>/batch/", "BatchView", "batch"),
        ("route/", "RouteView", "route"),
    ]
]
