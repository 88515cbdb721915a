import pytest
from pydantic import TypeAdapter

from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.story.claims import Claim
from showtable.tools.vector.story.claims.evaluate import claim_fault
from showtable.tools.vector.story.claims.slots import fill, slot_faults

CLAIM = TypeAdapter(Claim)
SHOPS = "Shop,Orders\nNorth,600\nSouth,300\nEast,60\nWest,40"
WHOLE = f"{SHOPS}\nTotal,1000"
YEARS = "Year,Tea,Coffee\n2019,50,20\n2020,55,40\n2021,45,60\n2022,40,80"
SCATTER = "Name,Width,Mass\n" + "\n".join(
    f"{n},{i * 7 + 20},{i * i + 30}" for i, n in enumerate("abcdefghij")
)
STRAY = SCATTER.replace("c,34,34", "c,34,100")
CLOSE = "Shop,Orders\nNorth,600\nSouth,300\nEast,62\nWest,54"
GROWTHS = "Year,Growth\n2016,2%\n2017,-1%\n2018,1%\n2019,3%\n2020,2%\n2022,4%"
ANSWERS = "Reason,Share\nPrice,70%\nSpeed,50%\nRange,20%"
SPLIT = "Town,Bus,Rail,Total\nAyr,11%,5%,16%\nHull,6%,3%,9%\nRye,2%,1%,3%"
CHANGES = "Measure,Result\nStock,-50%\nOutput,+100%\nFaults,-20%"


def cell(row, column=None, **more):
    return {"rows": [row], "columns": [column] if column else [], **more}


def size(figure, relation, value):
    return {"claim": "is", "figure": figure, "relation": relation, "value": value}


def compares(figure, relation, than, **more):
    return {"claim": "compares", "figure": figure, "relation": relation, "than": than, **more}


def ranks(*who, **more):
    return {"claim": "ranks", "who": who, **more}


def moves(column, direction, **more):
    return {"claim": "moves", "series": {"columns": [column]}, "direction": direction, **more}


def passes(other, **more):
    return {"claim": "passes", "series": {"columns": ["Coffee"]}, "other": other, **more}


def counts(test, **more):
    return {"claim": "counts", "test": test, **more}


def fault(claim, document):
    return claim_fault(CLAIM.validate_python(claim), document)


TEA = {"columns": ["Tea"]}
GROWTH = {"rows": ["2022"], "take": "percent_change", "against": {"rows": ["2019"]}}
RATIO = cell("North", take="ratio", against=cell("South"))
ROSE = {"claim": "moves", "direction": "rose"}
LINKED = {"claim": "correlates", "x": "Width", "y": "Mass"}
OFF = {"claim": "strays", "x": "Width", "y": "Mass"}
PER = {"columns": ["Cost ($)"], "take": "per", "against": {"columns": ["Load (kg)"]}}


@pytest.mark.parametrize(
    ("text", "true", "false"),
    [
        (SHOPS, ranks("north"), ranks("South")),
        (SHOPS, ranks("West", end="smallest"), ranks("East", end="smallest")),
        (SHOPS, ranks("South", place=2), ranks("North", place=2)),
        (SHOPS, ranks("South", "North"), ranks("North", "East")),
        (SHOPS, ranks("South", rivals=["East"]), ranks("South", rivals=["North"])),
        ("Shop,Orders\nA,5\nB,5\nC,2", ranks("A", tied=True), ranks("A")),
        (SHOPS, size(RATIO, "equals", 2), size(RATIO, "over", 2)),
        (WHOLE, size(cell("North", take="share"), "over", 50), size(cell("South", take="share"), "over", 50)),
        (SHOPS, size(cell("South"), "nearly", 320), size(cell("South"), "nearly", 400)),
        (SHOPS, size({"take": "sum"}, "equals", 1000), size({}, "equals", 1000)),
        (SHOPS, size(cell("South"), "equals", "{South}"), size(cell("South"), "equals", "{North}")),
        (
            SHOPS,
            compares(cell("North"), "more", cell("North", others=True)),
            compares(cell("East"), "more", cell("East", others=True)),
        ),
        (
            SHOPS,
            compares(cell("North"), "more", cell("South"), degree="much"),
            compares(cell("North"), "more", cell("South"), degree="slightly"),
        ),
        (
            SHOPS,
            counts(size({}, "over", 100), count=2, out_of=4),
            counts(size({}, "over", 100), count="most"),
        ),
        (SHOPS, counts(size({}, "over", 50), but=["West"]), counts(size({}, "over", 100), but=["West"])),
        (YEARS, moves("Tea", "fell"), moves("Tea", "fell", every_step=True)),
        (YEARS, moves("Tea", "rose", end="2020"), moves("Tea", "steady")),
        (YEARS, ranks("2020", by=TEA), ranks("2022", by=TEA)),
        (YEARS, ranks("2021", by=TEA, since="2020"), ranks("2021", by=TEA, since="2019")),
        (YEARS, ranks("Coffee", among="columns", by=GROWTH), ranks("Tea", among="columns", by=GROWTH)),
        (YEARS, passes(TEA, at="2021"), passes(TEA, at="2020")),
        (YEARS, passes(70), passes(10)),
        (YEARS, counts(ROSE, among="columns", only=["Coffee"]), counts(ROSE, among="columns", count="all")),
        (CLOSE, ranks("North", degree="much"), ranks("North", degree="slightly")),
        (CLOSE, *(ranks("West", end="smallest", degree=degree) for degree in ("slightly", "much"))),
        (CHANGES, *(size(cell(row, take="ratio"), "about", 0.5) for row in ("Stock", "Faults"))),
        (CHANGES, *(size(cell(row, take="percent_change"), "over", 0) for row in ("Output", "Stock"))),
        (
            f"{SHOPS}\nIsles,",
            compares(cell("North"), "more", cell("North", others=True, take="sum")),
            compares(cell("South"), "more", cell("South", others=True, take="sum")),
        ),
        ("Van,Cost ($),Load (kg)\nA,90,30\nB,40,5\nC,20,10", ranks("B", by=PER), ranks("A", by=PER)),
        (STRAY, OFF | {"who": "c", "side": "above"}, OFF | {"who": "c", "side": "below"}),
        (SHOPS, *(compares(cell(row), "more", {"places": [2, 3]}) for row in ("North", "South"))),
        (SHOPS, size({"places": [3]}, "equals", 60), size({"places": [5]}, "under", 60)),
        (GROWTHS, *(counts(size({}, "over", 0), count=n, in_a_row=True) for n in (3, 4))),
        (GROWTHS, *(counts(size({}, "over", 0), count="all", start=y, end="2020") for y in ("2018", "2017"))),
        (YEARS, moves("Tea", "fell", steps=2), moves("Tea", "fell", steps=3)),
        (YEARS, moves("Coffee", "rose", steps=3), moves("Coffee", "rose", steps=4)),
        (ANSWERS, size({"take": "tally"}, "over", 100), size({"take": "sum"}, "over", 100)),
        (ANSWERS, size({"take": "tally"}, "equals", 140), size(cell("Price", take="tally"), "equals", 70)),
        (STRAY, OFF | {"who": "c"}, OFF | {"who": "j"}),
        (SCATTER, LINKED | {"direction": "together"}, LINKED | {"direction": "opposite"}),
    ],
)
def test_a_claim_holds_and_its_neighbour_does_not(table, text, true, false):
    assert fault(true, table(text)) is None
    assert fault(false, table(text))


@pytest.mark.parametrize(
    ("text", "reading", "claim", "reason"),
    [
        (YEARS, {"rows": {"2022": {"status": "partial"}}}, moves("Tea", "fell", end="2022"), "part period"),
        (YEARS, {"rows": {"2022": {"status": "forecast"}}}, moves("Tea", "fell", end="2022"), "forecast"),
        (SHOPS, {"columns": {"Orders": {"unit": None}}}, ranks("North"), "unrelated"),
        (SHOPS, {"rows": {"North": {"kind": "total"}}}, ranks("North"), "whole"),
        (SHOPS, {"cut": ("rows",)}, ranks("West", end="smallest"), "left out"),
        (SHOPS, {"cut": ("rows",)}, size(cell("North", take="share"), "over", 50), "left out"),
        (SHOPS, {"columns": {"Orders": {"measure": "level"}}}, size(RATIO, "equals", 2), "no ratios"),
        (SHOPS, {"columns": {"Orders": {"measure": "rate"}}}, size({"take": "sum"}, "over", 0), "add up"),
        (SHOPS, {"columns": {"Orders": {"better": None}}}, ranks("North", end="best"), "no contest"),
        ("City,Price\nA,$12\nB,€9\nC,£3", {}, compares(cell("A"), "more", cell("B")), "units"),
        ("Shop,Orders\nA,40-60\nB,45\nC,2", {}, ranks("A"), "'B' is level"),
        (SHOPS, {}, size(cell("North", take="share"), "over", 50), "one whole"),
        (YEARS, {}, moves("Tea", "fell", forecast=True), "forecast"),
        ("Shop,Share\nA,50%\nB,20%", {}, size(cell("A", take="ratio"), "about", 1.5), "set against"),
        (SHOPS, {"cut": ("rows",)}, compares(cell("North"), "more", cell("North", others=True)), "left out"),
        (SHOPS, {}, ranks("Nowhere"), "named"),
        (SHOPS, {}, moves("Orders", "fell"), "no periods"),
        (SHOPS, {}, {"claim": "unsupported", "what": "because of the rain"}, "cannot show"),
    ],
)
def test_the_reading_forbids_a_claim_that_the_numbers_allow(table, text, reading, claim, reason):
    assert reason in fault(claim, table(text, **reading))


@pytest.mark.parametrize(
    ("text", "cells", "total"),
    [
        (SPLIT, {"rows": ["Ayr"], "columns": ["Bus", "Rail"]}, "9%"),
        ("Mode,Share\nBus,11%\nRail,5%\nTram,4%\nTotal,20%", {"rows": ["Bus", "Rail"]}, "20%"),
    ],
)
def test_percentages_add_up_if_the_tables_own_total_shows_it(table, text, cells, total):
    claim = size(cells | {"take": "sum"}, "equals", 16)
    assert fault(claim, table(text)) is None
    assert "add up" in fault(claim, table(text.replace(total, "14%")))


def test_a_forecast_may_be_told_as_one(table):
    document = table(YEARS, rows={"2022": {"status": "forecast"}})
    assert fault(moves("Tea", "fell", end="2022", forecast=True), document) is None


def test_ranks_and_lower_is_better_run_the_other_way(table):
    assert fault(moves("Coffee", "fell"), table(YEARS, columns={"Coffee": {"measure": "rank"}})) is None
    assert fault(ranks("West", end="best"), table(SHOPS, columns={"Orders": {"better": "lower"}})) is None


@pytest.mark.parametrize(
    ("text", "written", "printed"),
    [
        (SHOPS, "{North} and {orders|south}", "600 and 300"),
        (SHOPS, "{sum: East; West}, {difference: South; North}", "100, 300"),
        (WHOLE, "{share: North}, {ratio: East; West} times", "60%, 1.5 times"),
        (YEARS, "{change: 2019; 2022|Tea} and {mean: Coffee}", "20% and 50"),
        (YEARS, "{2019} {0.__class__} {} {{x}} {ratio: 2019}", "{2019} {0.__class__} {} {{x}} {ratio: 2019}"),
    ],
)
def test_slots_are_filled_and_other_braces_stay_text(table, text, written, printed):
    document = table(text)
    assert fill(written, document, Typesetter(document)) == printed
    assert bool(slot_faults(written, document)) == (written == printed)
