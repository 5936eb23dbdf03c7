"""Each kind of control is filled, corrected and put back."""

import pytest
from playwright.sync_api import expect

from demo_site.cars.models import CarAd, CarModel, Feature, Make
from tests.browser.driving import axe, chip, control, paste, press, settle, sign_in
from tests.browser.replies import FILL

pytestmark = pytest.mark.usefixtures("_layouts")

EVENT = """Room: Garden
Format: Workshop
Languages: Dutch, Polish
Equipment: Projector, Whiteboard
Catering: yes
Recorded: no
Starts: 2031-03-14 09:30
Seats: 40"""

CAR = "Make: Skoda\nModel: Octavia\nYear: 2019\nTransmission: manual\nFeatures: Sunroof, Tow bar"


def submitted(page):
    entries = page.locator("form").evaluate("form => [...new FormData(form)]")
    return [tuple(entry) for entry in entries if not entry[0].startswith(("formfill", "csrf"))]


def corrections_after(page, action):
    with page.expect_request(FILL) as request:
        action()
    settle(page)
    return request.value.post_data_json["corrections"]


def test_every_control_is_filled_with_its_events_and_undone(page):
    page.goto("/layouts/event/")
    blank = submitted(page)
    page.evaluate(
        """() => {
            window.heard = {input: new Set(), change: new Set()};
            for (const type in heard) document.addEventListener(type, e => heard[type].add(e.target.name));
        }"""
    )
    paste(page, EVENT)

    assert submitted(page) == [
        ("room", "garden"),
        ("format", "workshop"),
        ("languages", "dutch"),
        ("languages", "polish"),
        ("equipment", "projector"),
        ("equipment", "whiteboard"),
        ("catering", "on"),
        ("recorded", "false"),
        ("starts_0", "2031-03-14"),
        ("starts_1", "09:30:00"),
        ("seats", "40"),
    ]
    names = sorted({name for name, _ in submitted(page)})
    assert page.evaluate("Object.values(heard).map(names => [...names].sort())") == [names, names]
    press(page, "Undo")
    assert submitted(page) == blank


def test_every_control_can_be_corrected(page):
    page.goto("/layouts/event/")
    paste(page, EVENT)
    page.get_by_label("Lecture").check()
    page.get_by_label("Microphone").check()
    control(page, "catering").uncheck()
    control(page, "recorded").select_option("unknown")
    settle(page)

    assert corrections_after(page, lambda: control(page, "starts_1").fill("10:00")) == {
        "format": {"inputs": ["lecture"]},
        "equipment": ["microphone", "projector", "whiteboard"],
        "catering": False,
        "recorded": None,
        "starts": {"inputs": ["2031-03-14", "10:00"]},
    }
    expect(page.locator("formfill-paste")).to_have_attribute("data-state", "filled")


def test_select2_shows_the_fill_and_its_changes_are_corrections(page):
    page.goto("/layouts/select2/")
    page.evaluate("() => { $('#id_room, #id_languages').select2({width: '12em'}) }")
    paste(page, EVENT)
    expect(page.locator(".select2-selection--single")).to_have_text("Garden")
    expect(page.locator(".select2-selection__choice")).to_contain_text(["Dutch", "Polish"])

    page.locator(".select2-selection--single").click()
    library = page.locator(".select2-results__option", has_text="Library")
    assert corrections_after(page, library.click) == {"room": {"inputs": ["library"]}}


@pytest.fixture
def car_page(page, client, admin_user):
    CarModel.objects.create(name="Octavia", make=Make.objects.create(name="Skoda"))
    Feature.objects.bulk_create(Feature(name=name) for name in ("Navigation", "Sunroof", "Tow bar"))
    sign_in(page, client, admin_user)
    page.goto("/admin/cars/carad/add/")
    return page


def test_the_admins_own_widgets_are_filled_and_saved(car_page):
    page = car_page
    paste(page, CAR)
    expect(page.locator(".field-make .select2-selection")).to_contain_text("Skoda")
    expect(page.locator(".field-model .formfill-mark")).to_contain_text("Octavia")
    assert axe(page, "formfill-paste, .formfill-mark") == []
    page.locator("[name=_save]").click()
    page.wait_for_url("**/carad/")

    car = CarAd.objects.get()
    assert (str(car), car.transmission) == ("2019 Skoda Octavia", "manual")
    assert [feature.name for feature in car.features.all()] == ["Sunroof", "Tow bar"]


def test_filter_horizontal_is_corrected_and_undone(car_page):
    page = car_page
    paste(page, CAR)
    # Chromium scrolls a list into view as it takes the focus, which would spoil the double click.
    page.locator("#id_features_from").evaluate("list => list.scrollIntoView()")
    page.locator("#id_features_from option", has_text="Navigation").dblclick()
    expect(chip(page, "Features")).to_contain_text("Corrected")

    press(page, "Undo")
    expect(page.locator("#id_features_to option")).to_have_text(["Sunroof", "Tow bar"])
    press(page, "Undo")
    expect(page.locator("#id_features_from option")).to_have_count(3)
    expect(control(page, "make")).to_have_value("")
