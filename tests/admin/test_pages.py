import re

from django.urls import reverse


def test_breadcrumbs_are_marked_up_as_this_django_styles_them(admin_client):
    def element(page):
        markup = admin_client.get(reverse(f"admin:contacts_contact_{page}")).text
        return re.search(r'<(\w+) class="breadcrumbs">', markup)[1]

    assert element("formfill_paste") == element("add")
