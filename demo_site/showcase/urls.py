from django.urls import include, path

from demo_site.showcase import views
from demo_site.showcase.sections import SECTIONS

pages = [
    path("", views.listing, name="list"),
    path("add/", views.edit, name="add"),
    path("<int:pk>/", views.edit, name="edit"),
]

urlpatterns = [
    path("", views.home, name="home"),
    *(path(f"{slug}/", include((pages, slug)), {"section": section}) for slug, section in SECTIONS.items()),
]
