from typing import get_args

import pytest

from showtable.tools.vector.scene.icons import has_icon
from showtable.tools.vector.subject import match_icons, subject_of
from showtable.tools.vector.subject.lexicon import terms
from showtable.tools.vector.subject.model import Domain, Silhouette, Vessel


def test_everything_in_the_lexicon_can_be_drawn():
    concepts = {
        sense.concept for senses in terms().values() for sense in senses if sense.concept.emoji != ("-",)
    }
    for concept in concepts:
        names = [
            concept.icon,
            f"lucide:{concept.trait('unit') or 'car'}",
            *(f"emoji:{e}" for e in concept.emoji),
        ]
        assert all(map(has_icon, names)), concept
        assert len(set(concept.emoji)) == 3, concept
        assert concept.domain in get_args(Domain)
        assert concept.trait("vessel") in (None, *get_args(Vessel))
        assert concept.trait("silhouette") in (None, *get_args(Silhouette))


@pytest.mark.parametrize(
    ("labels", "icon"),
    [
        (["Apple", "Banana", "Grapes"], "lucide:apple"),
        (["Apple", "Samsung", "Xiaomi"], "brand:apple"),
        (["Tablets", "Laptops", "Smartphones"], "lucide:tablet"),
        (["Tablets", "Injections", "Surgery"], "lucide:pill"),
        (["Turkey", "Chicken", "Beef", "Pork"], "lucide:drumstick"),
        (["Turkey", "Greece", "Spain"], "emoji:🇹🇷"),
        (["N. Korea", "Japan", "China", "Peru"], None),
        (["Radio advertising", "TV advertising", "Print advertising"], "lucide:radio"),
        (["Coffee shops", "Libraries", "Parks"], "lucide:coffee"),
        (["No car", "Bus", "Bicycle", "Train", "Taxi"], None),
        (["Won't repay", "Savings", "Taxes", "Insurance", "Rent"], None),
        (["Technical debt", "Documentation", "Security", "Meetings", "Email"], None),
        (["Train new staff", "Email", "Radio", "Podcasts", "Television"], "lucide:users"),
    ],
)
def test_the_first_label_is_read_in_context(labels, icon):
    icons = match_icons(labels, "")
    assert icons[0] == icon
    assert all(icons[1:])


@pytest.mark.parametrize(
    "labels",
    [["Coffee", "Zorbl", "Quux"], ["Car sales", "Car hire", "Car parts"], ["18-24", "25-34"], ["", ""], []],
)
def test_a_set_gets_icons_only_if_most_are_distinct_and_known(labels):
    assert match_icons(labels, "") == [None] * len(labels)


def test_the_topic_names_the_subject():
    subject = subject_of("House prices by industry", ["Retail", "Mining"])
    assert (subject.domain, subject.motif, subject.silhouette) == ("home", "emoji:🏠", "house")


def test_labels_name_the_subject_when_the_topic_does_not():
    subject = subject_of("Results", ["Solar", "Wind", "Coal", "Nuclear"])
    assert (subject.domain, subject.vessel) == ("energy", None)


def test_a_grave_subject_gets_a_sober_picture():
    subject = subject_of("Deaths from alcohol", ["Men", "Women"])
    assert (subject.motif, subject.extras, subject.vessel) == ("emoji:🕯️", ("emoji:🕊️", "emoji:🌿"), None)


@pytest.mark.parametrize(
    ("topic", "unit", "people"),
    [
        ("Number of employees by site", "lucide:user-round", False),
        ("Cars sold in Peru", "lucide:car", False),
        ("Car prices in Peru", None, False),
        ("Share of adults who cycle", None, True),
        ("Consumer spending by month", None, False),
    ],
)
def test_what_the_values_count(topic, unit, people):
    subject = subject_of(topic, ["North", "South"])
    assert (subject.unit, subject.people) == (unit, people)


def test_a_funnel_has_its_stages_in_order():
    stages = ["Visitors", "Sign-ups", "Trials", "Paying customers"]
    assert subject_of("March", stages).funnel
    assert not subject_of("March", stages[::-1]).funnel
    assert not subject_of("Funnel cake sales", ["Leeds", "York", "Hull"]).funnel
