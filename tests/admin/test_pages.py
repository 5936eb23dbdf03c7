import re

from tests.admin.helpers import MEMBERS


def test_breadcrumbs_are_marked_up_as_this_django_styles_them(admin_client):
    def element(page):
        return re.search(r'<(\w+) class="breadcrumbs">', admin_client.get(MEMBERS + page).text)[1]

    assert element("formfill/status/") == element("add/")
