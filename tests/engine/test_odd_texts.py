import pytest

from formfill.engine.results import MAX_CHARACTERS, TextTooLongError
from formfill.engine.schema import Kind
from tests.engine.helpers import BIKE, CONTACT, bikes, field, form, shop, sources, suggest, values

UNRELATED = [
    "",
    " \n\t\r\n",
    "?!… --- ***",
    "\0\ud800",
    "thanks, see you later",
    "Whisk the eggs with the sugar, fold in the flour and bake for 25 minutes at 180 degrees.",
    "The committee was unable to agree. It will meet again when the report has been revised.",
    "def area(radius):\n    return 3.14 * radius ** 2",
    "Lorem ipsum dolor sit amet, consectetur adipiscing elit.",
]
SIGNATURE = (
    "Maria Novak\nProject Manager\nBluefield Logistics\nTel: 503 555 0110\nmaria@example.com\nCity: Portland"
)
VARIANTS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "zero-width": lambda text: "\ufeff" + text.replace("a", "a\u200b"),
    "padded": lambda text: "\n\n  " + text.replace("\n", "  \n  ") + "\n",
    "upper case": str.upper,
}


@pytest.mark.parametrize("text", UNRELATED, ids=range(len(UNRELATED)))
@pytest.mark.parametrize("stage", ["blank", "rows", "pastes"])
def test_an_empty_or_unrelated_text_fills_nothing(stage, text):
    assert values(BIKE, text, model=shop(stage)) == {}
    assert values(CONTACT, text, model=shop(stage)) == {}


def test_a_text_at_the_limit_is_read_to_its_end_and_a_longer_one_is_refused():
    schema, tail = form(field("email", Kind.EMAIL)), "\nEmail: ada@example.com"
    text = ("and so on " * 10_000)[: MAX_CHARACTERS - len(tail)] + tail
    assert suggest(schema, text)["email"].spans == ((MAX_CHARACTERS - 15, MAX_CHARACTERS),)
    with pytest.raises(TextTooLongError, match="100,001 characters; the limit is 100,000"):
        suggest(schema, f"{text} ")


@pytest.mark.parametrize(
    "before",
    ["\0\0", "\ud83d", "\udc00x", "a\r\n\r\nb", "👩‍👩‍👧 🎉", "\u202bשלום\u202c", "你好", "e\u0301 ﬁ İ ß"],
    ids=ascii,
)
def test_offsets_are_code_points_of_the_text_as_given(before):
    text = f"{before}\nCity: Denver\n{before}\nEmail: ada@example.com"
    found = suggest(CONTACT, text)
    assert [(found[name].value, *sources(text, found[name])) for name in ("city", "email")] == [
        ("Denver", "Denver"),
        ("ada@example.com", "ada@example.com"),
    ]


@pytest.mark.parametrize(
    ("language", "text", "labels", "parts"),
    [
        ("he", "שם: דנה לוי\nעיר: חיפה\nגיל: 34", ("שם", "עיר", "גיל"), ["דנה לוי", "חיפה", "34"]),
        (
            "ar",
            "الاسم: ليلى حسن\nالمدينة: عمان\nالعمر: ٣٤",
            ("الاسم", "المدينة", "العمر"),
            ["ليلى حسن", "عمان", "٣٤"],
        ),
        ("zh-hans", "姓名：王小明\n城市：杭州\n年龄：34", ("姓名", "城市", "年龄"), ["王小明", "杭州", "34"]),
        ("th", "ชื่อ: สมชาย\nเมือง: ลำปาง\nอายุ: 34", ("ชื่อ", "เมือง", "อายุ"), ["สมชาย", "ลำปาง", "34"]),
    ],
    ids=["hebrew", "arabic", "chinese", "thai"],
)
def test_right_to_left_and_unspaced_scripts_are_filled(language, text, labels, parts):
    name, city, age = labels
    schema = form(
        field("name", label=name),
        field("city", label=city),
        field("age", Kind.INTEGER, label=age),
        language=language,
    )
    assert list(values(schema, text).values()) == [*parts[:2], 34]
    assert [part for found in suggest(schema, text).values() for part in sources(text, found)] == parts


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_way_a_text_was_copied_does_not_change_its_values(variant):
    cases = [(CONTACT, SIGNATURE, "blank"), *((BIKE, example.text, "pastes") for example in bikes(3, seed=4))]
    for schema, text, stage in cases:
        plain, varied = (values(schema, one, model=shop(stage)) for one in (text, VARIANTS[variant](text)))
        assert len(plain) >= 6
        if "email" in varied:
            varied["email"] = varied["email"].lower()
        assert varied == plain


def test_a_label_that_unwrapping_wrote_is_never_offered_as_a_value():
    text = 'no{"a": [\r\n12 '
    found = suggest(form(field("date", label="", many=True)), text)["date"]
    assert all(start < end for offer in (found, *found.alternatives) for start, end in offer.spans)
