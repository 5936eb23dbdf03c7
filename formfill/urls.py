from django.urls import path

from formfill.rest import views

app_name = "formfill"
urlpatterns = [
    path("forms/", views.FormListView.as_view(), name="forms"),
    path("forms/<str:name>/", views.FormView.as_view(), name="form"),
    path("forms/<str:name>/fill/", views.FillView.as_view(), name="fill"),
    path("forms/<str:name>/fill-many/", views.FillManyView.as_view(), name="fill-many"),
    path("forms/<str:name>/batch/", views.BatchView.as_view(), name="batch"),
    path("route/", views.RouteView.as_view(), name="route"),
]
