from formfill.learning.refreshing import refresh_now
from formfill.learning.subjects import Learner
from formfill.models import LearnedModel, Mark
from formfill.tenants import Tenants
from tests.admin.club.models import Member
from tests.admin.helpers import MEMBERS

STATUS = f"{MEMBERS}formfill/status/"


class NobodysTenants(Tenants):
    isolated = True


def test_before_any_refresh_it_says_so(admin_client):
    html = admin_client.get(STATUS).text
    assert "Never" in html
    assert "once enough pastes have been saved" in html


def test_it_shows_what_a_refresh_learned(admin_client):
    Member.objects.bulk_create(Member(name=f"Ann {n}", email=f"ann{n}@example.com") for n in range(3))
    refresh_now(Learner("club.member"))
    html = admin_client.get(STATUS).text
    assert "<dt>Rows learned</dt><dd>3</dd>" in html
    assert "Up to date" in html


def test_it_charts_accuracy_and_shows_the_last_error(admin_client):
    accuracy = {"city": {"precision": 0.914, "recall": 0.5, "examples": 40}}
    LearnedModel.objects.create(subject="club.member", accuracy=accuracy, error="MemoryError")
    html = admin_client.get(STATUS).text
    assert '<th scope="row">City</th>' in html
    assert html.index('<rect width="91%"') < html.index('<rect width="50%"')
    assert "The last refresh failed with MemoryError." in html


def test_an_inline_is_shown_to_those_who_may_view_it(staff):
    assert "<h2>Payments</h2>" in staff("view_member", "view_payment").get(STATUS).text
    assert "<h2>Payments</h2>" not in staff("view_member", "add_payment").get(STATUS).text


def test_an_inline_with_nothing_to_fill_is_not_shown(admin_client):
    assert "Portraits" not in admin_client.get(STATUS).text


def test_refresh_now_asks_for_the_model_and_its_inlines(admin_client):
    assert "Refresh due" in admin_client.post(STATUS, follow=True).text
    assert sorted(Mark.objects.values_list("subject", "reason")) == [
        ("club.member", "requested"),
        ("club.payment", "requested"),
    ]


def test_viewing_and_refreshing_need_the_admins_permissions(staff):
    viewer = staff("view_member")
    assert staff("add_member").get(STATUS).status_code == 403
    assert "Refresh now" not in viewer.get(STATUS).text
    assert viewer.post(STATUS).status_code == 403


def test_a_person_with_no_tenant_sees_no_figures(admin_client, settings):
    settings.FORMFILL = {"TENANTS": f"{__name__}.NobodysTenants"}
    html = admin_client.get(STATUS).text
    assert "you belong to none" in html
    assert "Rows learned" not in html


def test_a_person_from_whom_the_admin_hides_rows_sees_no_counts(staff):
    accuracy = {"city": {"precision": 0.9, "recall": 0.5, "examples": 40}}
    LearnedModel.objects.create(subject="club.member", accuracy=accuracy)
    html = staff("view_member", "view_payment").get(STATUS).text
    assert "Last refresh" in html
    assert not any(figure in html for figure in ("Rows learned", "Examples learned", "formfill-chart"))
