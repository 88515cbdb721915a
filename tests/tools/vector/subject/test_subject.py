from typing import get_args

import pytest

from showtable.tools.vector.scene.icons import has_icon
from showtable.tools.vector.subject import match_icons, subject_of
from showtable.tools.vector.subject.lexicon import terms
from showtable.tools.vector.subject.model import Domain


def test_everything_in_the_lexicon_can_be_drawn():
    for concept in {sense.concept for senses in terms().values() for sense in senses}:
        assert concept.icon.endswith(":-") or has_icon(concept.icon), concept
        assert concept.domain in get_args(Domain)


@pytest.mark.parametrize(
    ("labels", "icon"),
    [
        (["Apple", "Banana", "Grapes"], "lucide:apple"),
        (["Apple", "Samsung", "Xiaomi"], "brand:apple"),
        (["Tablets", "Laptops", "Smartphones"], "lucide:tablet"),
        (["Tablets", "Injections", "Surgery"], "lucide:pill"),
        (["Turkey", "Chicken", "Beef", "Pork"], "lucide:drumstick"),
        (["Radio advertising", "TV advertising", "Print advertising"], "lucide:radio"),
        (["Coffee shops", "Libraries", "Parks"], "lucide:coffee"),
        (["Train new staff", "Email", "Radio", "Podcasts", "Television"], "lucide:users"),
    ],
)
def test_the_first_label_is_read_in_context(labels, icon):
    icons = match_icons(labels, "")
    assert icons[0] == icon
    assert all(icons[1:])


@pytest.mark.parametrize(
    "labels",
    [
        ["Turkey", "Greece", "Spain"],
        ["No car", "Bus", "Bicycle", "Train", "Taxi"],
        ["Technical debt", "Documentation", "Security", "Meetings", "Email"],
        ["Coffee", "Tea", "Milk", "Beer", "Zorbl"],
        ["Car sales", "Car hire", "Car parts"],
        ["18-24", "25-34"],
        ["", ""],
        [],
    ],
)
def test_a_set_gets_no_icons_unless_all_are_known_and_distinct(labels):
    assert match_icons(labels, "") == [None] * len(labels)


def test_the_topic_names_the_subject():
    subject = subject_of("House prices by industry", ["Retail", "Mining"])
    assert subject.domain == "home"
    assert subject.concepts[0] == subject_of("Housing", []).concepts[0]


def test_labels_name_the_subject_when_the_topic_does_not():
    assert subject_of("Results", ["Solar", "Wind", "Coal", "Nuclear"]).domain == "energy"


@pytest.mark.parametrize(
    ("topic", "labels", "grave"),
    [
        ("Deaths from alcohol", ["Men", "Women"], True),
        ("Tech lay-offs by firm", ["Acme", "Zorbl"], True),
        ("Admissions", ["Cancer", "Stroke", "Maternity"], True),
        ("Star Wars box office", ["IV", "V"], False),
        ("Films by genre", ["Comedy", "Crime", "Drama", "Romance", "Musical"], False),
    ],
)
def test_grave_subjects(topic, labels, grave):
    assert subject_of(topic, labels).grave == grave


def test_a_funnel_has_its_stages_in_order():
    stages = ["Visitors", "Sign-ups", "Trials", "Paying customers"]
    assert subject_of("March", stages).funnel
    assert not subject_of("March", stages[::-1]).funnel
    assert not subject_of("Funnel cake sales", ["Leeds", "York", "Hull"]).funnel
