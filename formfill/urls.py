from django.urls import URLPattern

app_name = "formfill"
urlpatterns: list[URLPattern] = []
