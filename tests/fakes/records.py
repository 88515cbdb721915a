"""Invented files of the kinds that need shaping."""

import random
from datetime import date, timedelta

from showtable.tools.tables.read import interpret, load
from showtable.tools.vector.design.flags import patch_from

REGIONS = ["North", "South", "East", "West"]
COUNTRIES = ["Chile", "France", "Ghana", "India", "Japan", "Kenya", "Norway", "Peru"]
SCALE = ["Strongly agree", "Agree", "Neutral", "Disagree", "Strongly disagree"]


def csv(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"


def name(number):
    return "".join("bcdfghklmnprstvz"[int(digit, 16)] + "ai" for digit in f"{number:x}").title()


def sales(count=600, days=470):
    """From the first of January 2022. 470 days end in the middle of April 2023."""
    pick = random.Random(count)
    rows = (
        (
            f"A-{n}",
            date(2022, 1, 1) + timedelta(n * days // count),
            pick.choice(REGIONS),
            name(pick.randrange(90)),
            f"{pick.choice([0, 5, 10])}%",
            pick.randint(1, 9),
            f"${pick.uniform(1, 900):.2f}",
        )
        for n in range(count)
    )
    return csv("Order ID,Date,Region,Customer,Discount,Quantity,Revenue", rows)


def harvests(places=COUNTRIES, years=range(2000, 2020)):
    rows = ((p, y, 1000 + n * 37 + y % 7, 2 + n / 10) for n, p in enumerate(places) for y in years)
    return csv("Country,Year,Wheat (t),Yield per hectare", rows)


def survey(count=120):
    pick = random.Random(count)
    rows = (
        (
            f"2025-03-{n % 20 + 1:02} 9:{pick.randint(10, 59)}:{pick.randint(10, 59)}",
            pick.choice(["Post", "Print"]),
            pick.choice(SCALE),
            pick.choice(SCALE),
        )
        for n in range(count)
    )
    return csv("Timestamp,Team,Do you feel valued?,Are your tools good?", rows)


def shaped(source, topic="", form=None, **flags):
    return interpret(load(source), topic, None, patch_from(**flags).shape, form)


def table(source, topic="", form=None, **flags):
    (only,) = shaped(source, topic, form, **flags).tables
    return only
