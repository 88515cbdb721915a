import pytest

from showtable.tools.tables.parse.quantity import parse_quantity
from showtable.tools.tables.read import load, read_table
from showtable.tools.vector.design import Design
from showtable.tools.vector.design.brief import Brief
from showtable.tools.vector.drawing import draw

SHOPS = "Shop,Sales ($);Ayr,900;Bute,500;Coll,600"
YEARS = "Year,Sales ($);2019,100;2020,120;2021,150;2022,210"


@pytest.mark.parametrize(
    ("plain", "old", "new"),
    [
        (SHOPS, "Ayr", "Ayr†"),
        (SHOPS, "Ayr", "Ayr (incl. online)"),
        (SHOPS, "Ayr", "Ayr + Troon"),
        (SHOPS, "900", "900 (two years)"),
        (SHOPS, "600", "600;;Bute opened in May"),
        (SHOPS, "600", "600;;Tills were counted by hand, and not all of them"),
        (SHOPS, "($);Ayr,900", "($),Remark;Ayr,900,with VAT"),
        (SHOPS, "($);Ayr,900;Bute,500;Coll,600", "($),Method;Ayr,900,Till;Bute,500,Survey;Coll,600,Till"),
        (SHOPS, "($);Ayr,900;Bute,500;Coll,600", "($),Weeks open;Ayr,900,50;Bute,500,9;Coll,600,31"),
        (YEARS, "2022", "2022 restated"),
        (SHOPS, "Ayr", "Ayr gross"),
        (SHOPS, "600", "600;Isles,470;Jura,300;Mull,170"),
        (SHOPS, "($);Ayr,900;Bute,500;Coll,600", "($),As of;Ayr,900,2011;Bute,500,2024;Coll,600,2024"),
        (YEARS, "210", "210 [b]"),
        (YEARS, "120", "shut in May: 40"),
        (YEARS, "Year", "Model year"),
        (SHOPS, "600", "600;Doon,310;Isles,1700"),
    ],
)
def test_text_that_is_not_accounted_for_withholds_the_story(say, plain, old, new):
    assert say("Sales", plain).claims
    words = say("Sales", plain.replace(old, new))
    assert (words.claims, words.focus, words.crowns) == ((), (), False)


@pytest.mark.parametrize(
    "text",
    [
        f"{SHOPS};;Source: Till rolls",
        f"{SHOPS};;Figures may not add up, due to rounding.",
        SHOPS.replace("Bute", "Bute Trading Post (BTP)"),
        "Shop,Sales ($),Town;Ayr,900,Leeds;Bute,500,York;Coll,600,Hull",
        f"{YEARS};2023*,90;;* Year to date",
    ],
)
def test_text_that_is_accounted_for_does_not(say, text):
    assert say("Sales", text).claims


def test_periods_that_build_up_are_not_shares_of_a_whole(say):
    assert not say("Sales", "Period,Sales ($);Q1 2024,120;H1 2024,250;9M 2024,385;FY 2024,530").crowns


@pytest.mark.parametrize(
    "text", [f"{SHOPS};;Bute opened in May", "|Shop|Sales|;|-|-|;|Ayr|9|;|Bute|5|;;Bute opened in May"]
)
def test_a_brief_caveat_is_read_before_the_chart(say, text):
    words = say("Sales", text)
    assert (words.subtitle_lead + words.subtitle_rest).endswith("Bute opened in May.")


@pytest.mark.parametrize(("typed", "unit"), [("nM", "nM"), ("mW", "mW"), ("Mb", "Mb"), ("KWH", "kWh")])
def test_letter_case_that_changes_a_unit_is_kept(typed, unit):
    assert parse_quantity(f"12 {typed}").unit == unit


def test_a_letter_that_opens_a_note_is_a_mark():
    table = read_table("Arm,Profit\nShops,42\nMills,118a\nInns,37\n\na Includes a sale of land").tables[0]
    assert [row.cells[1].quantity.value for row in table.rows] == [42, 118, 37]


@pytest.mark.parametrize(
    "text",
    ["Name,Age,FG\nAmes,30,7-12\nBell,24,3-15", "Name,Age,Base\nAmes,30,2010 prices\nBell,24,2020 prices"],
)
def test_pairs_and_dated_words_are_not_figures(text):
    assert read_table(text).tables[0].value_columns == [1]


def test_a_long_year_is_not_an_incomplete_one():
    table = read_table("Year,Income\n2020,41\n2021,44\n2022*,59\n\n* 15 months to 31 March").tables[0]
    assert {row.status for row in table.rows} == {"actual"}


@pytest.mark.parametrize(("base", "crowns"), [(2, False), (90, True)])
def test_a_rate_of_next_to_no_cases_wins_nothing(say, base, crowns):
    text = f"School,Pass rate,Entrants;Ash,100%,{base};Elm,84%,210;Oak,79%,180"
    assert say("Pass rate by school", text).crowns == crowns


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("Room,Signal (dBm)\nHall,-48\nLoft,-72\nShed,-84", "lollipops"),
        ("Drug,Hazard ratio\nAxa,0.72\nBix,0.95\nCor,1.31", "lollipops"),
        ("Room,Lamps\nHall,48\nLoft,72\nShed,84", "columns"),
    ],
)
def test_a_scale_with_no_true_zero_has_no_bars(text, form):
    drawing = draw(load(text), Design(kit=None), Brief(topic=""))
    assert (drawing.design.panels[0].form, list(drawing.findings)) == (form, [])


@pytest.mark.parametrize(
    ("topic", "text"),
    [
        ("Labour productivity", "Plant,Hours per unit;Leeds,4.2;Hull,9.1;York,6.0"),
        ("Murder rate", "City,Murders;Ayr,617;Bute,158;Coll,391"),
        ("Net worth", "Name,Assets,Debts;Ames,900,850;Bell,300,20;Cole,500,400"),
        ("Book sales", "Week,Shop rank;1,52000;2,8100;3,950;4,120"),
        ("Pay", "Year,Pay (2023 prices),Pay (cash);2008,33,22;2015,32,25;2023,31,31"),
        ("Gifts", "Donor,Amount;Ames,£5000;Bell,£200 a month;Cole,£1500"),
        ("Data allowance", "Plan,Data;Lite,5 GB;Plus,20 GB;Max,Unlimited"),
        ("Tutor rates", "Tutor,Rate,Session;Ames,£30,45 min;Bell,£35,90 min;Cole,£28,60 min"),
        ("Yield", "Town,Yield;Ayr,6.8% gross;Bute,3.9% net;Coll,7.9% gross"),
        ("Fares", "Route,Fare;Ayr single,£14;Bute return,£31;Coll single,£27"),
        ("Arrears", "Month,Arrears (£),Written off (£);Jan,90,0;Feb,94,0;Mar,41,56;Apr,45,0"),
        ("Clinic no-shows", "Clinic,Attended (%);North,92;East,71;South,85"),
        ("Land prices", "Area,Price per acre,Price per ha;Ayr,1800,;Bute,,14000;Coll,,9000"),
        ("Gas use", "Month,kWh,Read;Jan,400,Actual;Feb,380,Estimated;Mar,900,Actual;Apr,300,Actual"),
    ],
)
def test_figures_that_do_not_measure_the_topic_alike_have_no_winner(say, topic, text):
    assert not say(topic, text).claims


@pytest.mark.parametrize(("header", "unit"), [("Deaths (m)", "mn"), ("Depths (m)", "m")])
def test_things_are_not_counted_in_metres(header, unit):
    assert read_table(f"Name,{header}\nAyr,9.7\nBute,24").tables[0].columns[1].unit == unit


@pytest.mark.parametrize(
    ("topic", "text"),
    [
        ("Planets", "Planet,Diameter;Ayr,12;Bute,6;Coll,139"),
        ("Line speed", "Town,Mbps;Ayr,260;Bute,110;Coll,60"),
    ],
)
def test_a_topic_that_names_the_rows_or_a_units_measure_stands(say, topic, text):
    assert say(topic, text).crowns


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("Land,Debt (bn)\nJapan,1270\nPeru,330\nChad,26\n\nIn national currency", "billions"),
        ("Food,Protein (g),Serving\nHam,31,100 g\nEgg,6,1 egg\nMilk,34,1 litre", "g"),
    ],
)
def test_a_qualified_table_keeps_its_unit_as_typed(text, unit):
    page = draw(load(text), Design(kit=None), Brief(topic="Debt and protein")).scenes[0]
    printed = " ".join(line for mark in page.marks for line in getattr(mark, "lines", ()))
    assert unit in printed.replace(".", " ").replace(",", " ").split()


def drawn(topic, text, **asked):
    return draw(load(text.replace(";", "\n")), Design(**asked), Brief(topic=topic))


@pytest.mark.parametrize(
    ("topic", "text"),
    [
        ("Sales", "Shop,Sales ($),Tax;Ayr,900,with;Bute,500,without;Coll,600,with"),
        ("Sales", "Shop,Sales ($);Ayr,900;Bute*,500;Coll,600;;* Shut all summer"),
        ("Sales", f"{SHOPS};Ayr,300"),
        ("Sales", f"{SHOPS};Call Jo on line,4410"),
        ("Ballot (60% needed to win)", "Side,Votes;Aye,55;Nay,45"),
        ("Finest sandpaper", "Sheet,Grade (FEPA);Red,80;Blue,240;Grey,120"),
        ("Which oven bakes cheapest?", "Oven,Power (kW),Minutes;Ayr,3,20;Bute,2,45"),
        ("Our fuel bill", "Van,Miles,Litres per mile;Ayr,900,0.2;Bute,500,0.5"),
        ("Income", "Inn,Beds ($k),Bar ($);Ayr,90,41000;Bute,50,62000"),
        ("Net worth", "Item,Amount ($);Flat,90000;Loan,41000;Car,6000"),
        ("Heading", "Buoy,Drift (°);Ayr,355;Bute,4;Coll,10"),
        (
            "How many sheep of each breed?",
            "Ear no.,Breed,Pen;1201,Soay,2;1202,Jacob,2;1203,Soay,5;1204,Soay,9",
        ),
    ],
)
def test_figures_that_may_be_unlike_are_printed_and_not_drawn(topic, text):
    drawing = drawn(topic, text)
    assert [panel.form for panel in drawing.design.panels] == ["table"]
    form = drawing.document.assumptions[-1].partition("so no lengths are drawn (--form ")[2][:-2]
    assert drawn(topic, text, panels=[{"form": form}]).design.panels[0].form == form != "table"
    assert (drawing.plan.page.words.focus, drawing.findings) == ((), [])
    again = draw(load(text.replace(";", "\n")), drawing.design, Brief(topic=topic))
    assert again.plan.page.words == drawing.plan.page.words


@pytest.mark.parametrize("asked", [{"panels": [{"form": "bars"}]}, {"lines": [{"value": 100}]}])
def test_marks_that_are_asked_for_are_drawn_under_the_header(asked):
    drawing = drawn("Finest sandpaper", "Sheet,Grade (FEPA);Red,80;Blue,240;Grey,120", **asked)
    assert drawing.design.panels[0].form != "table"
    assert "Finest" not in " ".join(drawing.sentences())


def test_a_remark_on_a_lesser_row_or_of_examples_costs_nothing(say):
    shops = f"{SHOPS};Doon,410;Esk,330;Fyne,270;Gigha,190"
    assert say("Sales", f"{shops};Hoy (summer only),70").claims
    assert not say("Sales", f"{shops};Hoy (two years),1300").claims
    assert say("Sales", f"{SHOPS.replace('Bute', 'Bute*')};;* Kiosks, vans, etc.").claims


def test_no_line_fills_in_missing_months():
    text = "Month,Hires;May 2022,40;Jun 2022,52;Jul 2022,61;May 2023,44;Jun 2023,58;Jul 2023,66"
    assert drawn("Boat hires", text, kit=None).design.panels[0].form == "columns"


@pytest.mark.parametrize(("topic", "value"), [("Profit", -4), ("Scores, with discards in brackets", 4)])
def test_brackets_are_a_minus_unless_they_are_explained(table, topic, value):
    assert table("Name,Total\nAyr,2\nBute,(4)", topic).tables[0].rows[1].cells[1].quantity.value == value


@pytest.mark.parametrize(("size", "crowns"), [(2000, False), (90000, True)])
def test_a_count_leads_only_if_it_does_so_for_its_base_too(say, size, crowns):
    assert say("Thefts", f"Town,Thefts,Homes;Ayr,900,50000;Bute,300,{size};Coll,100,9000").crowns == crowns


def test_a_table_of_words_under_a_topic_that_divides_it_is_drawn():
    assert drawn("Guests by town", "Name,Town;Ames,Ayr;Bell,Bute;Cole,Coll").findings == []


@pytest.mark.parametrize(
    ("topic", "text"),
    [
        ("Hours by project", "Project,Status,Hours;Site,In progress,186;Move,Done,74;Audit,On hold,31"),
        ("Harvest", "Crop,Harvest (kg),Notes;Leeks,62,good year;Beans,28,;Peas,14,slugs early on"),
        ("Best selling teas", "Tea,Served,Cups sold;Mint,Hot,912;Peach,Cold,348;Chai,Hot,655"),
        (
            "Which inn has the best rating?",
            "Inn,Area,Rating (out of 5);Oak,East,4.3;Elm,West,4.7;Ash,East,3.9",
        ),
        ("Faults", "Fault,Count,Cumulative %;Dent,50,50.0;Leak,28,78.0;Rust,13,91.0;Crack,9,100.0"),
        ("Units made per shift", "Day,Early,Late,Night;Mon,520,495,410;Tue,534,502,422;Wed,541,488,418"),
        (
            "Price of flour",
            "Year,Price (£);2022,13.6;2023,14.1;2024,14.4;;Prices include delivery.",
        ),
    ],
)
def test_an_ordinary_table_keeps_its_chart(topic, text):
    assert drawn(topic, text).design.panels[0].form != "table"


def test_small_figures_that_add_up_by_chance_are_all_items(say):
    words = say("Harvest", "Crop,Harvest (kg);Leeks,62;Kale,28;Beets,34;Onions,19;Beans,15;Peas,11")
    assert [ref.row for ref in words.focus][:1] == [0]


def test_a_sum_of_money_is_no_answer(say):
    rows = "Hub,2025-02-12,7500;Steps,2025-02-12,3200;Lunch,2025-04-09,4800;Arts,2025-06-11,2500;Total,,18000"
    assert "answer" not in say("Grants awarded", f"Organisation,Awarded on,Grant (£);{rows}").headline
