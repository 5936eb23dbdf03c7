"""The catalogue of makes and features, and made-up car ads."""

from typing import Any

from faker import Faker

from demo_site.cars.models import CarAd, CarModel, Feature, Make
from demo_site.showcase.writing import phone, written

MODELS = {
    "BMW": ["3 Series", "X3", "X5"],
    "Chevrolet": ["Equinox", "Malibu", "Silverado"],
    "Ford": ["F-150", "Fiesta", "Focus", "Mustang"],
    "Honda": ["Accord", "Civic", "CR-V"],
    "Hyundai": ["Elantra", "Santa Fe", "Tucson"],
    "Nissan": ["Altima", "Leaf", "Qashqai"],
    "Toyota": ["Camry", "Corolla", "Prius", "RAV4"],
    "Volkswagen": ["Golf", "Passat", "Tiguan"],
}
FEATURES = [
    "Air conditioning",
    "Alloy wheels",
    "Bluetooth",
    "Cruise control",
    "Heated seats",
    "Leather seats",
    "Navigation",
    "Parking sensors",
    "Rear camera",
    "Sunroof",
    "Tow bar",
]
COLOURS = ["black", "blue", "dark green", "grey", "red", "silver", "white"]
LAYOUTS = [
    (
        "{year} {make} {model}, {colour}, {transmission}. {mileage:,} miles. Comes with {features}. "
        "${price:,} {negotiable}. Call {phone}."
    ),
    (
        "For sale in {city}: {make} {model} ({year}), {fuel}, {mileage} mi, full service history. "
        "Has {features}. Asking {price}."
    ),
    (
        "{make} {model}\nYear: {year}\nMileage: {mileage:,}\nFuel: {fuel}\nTransmission: {transmission}\n"
        "Colour: {colour}\nExtras: {features}\nPrice: ${price:,}\n{city}, {phone}"
    ),
    "selling my {colour} {year} {model}, {transmission}, runs great. want ${price} for it. text {phone}",
    "${price:,} {negotiable} - {year} {make} {model} {fuel} - {mileage:,} miles - {features} - {city}",
]


def stock_catalogue() -> None:
    for make_name, model_names in MODELS.items():
        make, _ = Make.objects.get_or_create(name=make_name)
        for name in model_names:
            CarModel.objects.get_or_create(make=make, name=name)
    for name in FEATURES:
        Feature.objects.get_or_create(name=name)


def submission(fake: Faker) -> dict[str, Any]:
    model = fake.random_element(list(CarModel.objects.select_related("make")))
    features = fake.random_sample(list(Feature.objects.all()), fake.random_int(1, 4))
    values = {
        "make": model.make,
        "model": model,
        "year": fake.random_int(2005, 2025),
        "price": fake.random_int(2_500, 45_000, step=50),
        "mileage": fake.random_int(5_000, 180_000, step=100),
        "colour": fake.random_element(COLOURS),
        "fuel": fake.random_element(CarAd.Fuel.values),
        "transmission": fake.random_element(CarAd.Transmission.values),
        "features": ", ".join(feature.name.lower() for feature in features),
        "negotiable": fake.random_element(["negotiable", "or best offer", "firm"]),
        "city": fake.city(),
        "phone": phone(fake),
    }
    data = written(fake.random_element(LAYOUTS), values)
    return {
        **data,
        "make": model.make.pk,
        "model": model.pk,
        "features": [feature.pk for feature in features if "features" in data],
        "negotiable": data.get("negotiable", "firm") != "firm",
    }
