import pytest

from showtable.tools.tables.read import read_table
from showtable.tools.vector.story import tell


def stories(rows, topic="Results"):
    """Rows are separated by " / " and cells by "|"."""
    head, *body = [f"|{row}|" for row in rows.split(" / ")]
    rule = "|" + "---|" * (head.count("|") - 1)
    return tell(read_table("\n".join([head, rule, *body])), topic)


def words(told):
    return " ".join(f"{s.headline} {s.caption} {' '.join(c.text for c in s.callouts)}" for s in told).lower()


@pytest.mark.parametrize(
    ("topic", "rows", "headline", "hero"),
    [
        ("Allocation of Funds", "Use|Share / Wages|68% / Rent|20% / Tools|12%",
         "Wages make up over two thirds of funds", "68%"),
        ("Why people move", "Reason|Share / Cheaper rent|61% / Schools|55% / Family|30%",
         "Cheaper rent is the top reason", "61%"),
        ("Why people move", "Reason|Share / It was too loud|61% / Schools|55% / Family|30%",
         "Top reason: It was too loud", "61%"),
        ("Do you cycle?", "Answer|Share / Yes|24% / No|76%", "Over 3 in 4 say no", "76%"),
        ("The park is safe",
         "Answer|Share / Strongly agree|25% / Agree|35% / Neutral|20% / Disagree|15% / Strongly disagree|5%",
         "6 in 10 agree", "60%"),
        ("Habits at home", "Habit|Share / Cook every day|75% / Own a freezer|60% / Watch the news|40%",
         "3 in 4 cook every day", "75%"),
        ("Rain", "Country|Rainfall (mm) / Netherlands|850 / Spain|630 / Egypt|50",
         "The Netherlands has the highest rainfall", "850"),
        ("Museum", "Year|Visitors / 2019|400 / 2020|500 / 2021|700 / 2022|900",
         "Visitors more than double in three years", "2.2×"),
        ("Museum", "Year|Visitors / 2022|300 / 2021|350 / 2020|400",
         "Visitors fall 25% in two years", "300"),
        ("Museum", "Year|Visitors / 2019|400 / 2020|900 / 2021|450", "Visitors peak in 2020", "900"),
        ("Museum", "Year|Visitors / 2024|400 / 2025|440 / 2026F|480",
         "Visitors are set to rise 20% in two years", "480"),
        ("Town", "Year|Recycling rate / 2020|20% / 2021|22% / 2022|25%",
         "Recycling rate rises 5 points in two years", "25%"),
        ("Sales", "Year|Books|Games / 2019|$50|$20 / 2020|$48|$40 / 2021|$45|$52 / 2022|$44|$60",
         "Games overtake books by 2021", "$60"),
        ("Shop", "Stage|Shoppers / Visits|5000 / Baskets|900 / Checkouts|400 / Orders|200",
         "1 in 25 get from “Visits” to “Orders”", "4%"),
        ("Phones", "Brand|Score / Apple|9 / Samsung|9 / Nokia|4", "Apple and Samsung tie at the top", "9"),
        ("Pets by age", "Age|Share / 18-29|61% / 30-44|52% / 45-59|40% / 60+|31%",
         "The older the group, the lower the share", "61%"),
    ],
)  # fmt: skip
def test_the_best_story(topic, rows, headline, hero):
    best = stories(rows, topic)[0]
    assert (best.headline, best.hero) == (headline, hero)
    assert best.accent and best.accent in best.headline


def test_callouts_add_a_computed_fact():
    best = stories("Fruit|Crates / Pears|70 / Plums|60 / Figs|40 / Limes|10")[0]
    assert [(note.cell.row, note.text) for note in best.callouts] == [(3, "A seventh as high as pears")]


def test_a_worded_share_gets_no_per_cent_sign():
    assert stories("Statistic|Percentage / Cycle to work|1 in 3")[0].hero == "1 in 3"


def test_an_initial_stays_part_of_a_name():
    assert stories("Country|Points / N. Macedonia|70 / Serbia|60 / Albania|55")[0].accent == "N. Macedonia"


def test_a_qualifier_in_brackets_is_kept():
    assert "(EU)" in stories("Unit|Points / Sales (EU)|70 / Sales (Asia)|60 / Repairs|55")[0].accent


def test_other_is_not_skipped_as_the_next_highest():
    told = stories("Sector|Share / Farming|45% / Mining|15% / Retail|5% / Other|35%")
    assert "next" not in words(told) and "the rest" not in words(told)


def test_a_name_of_unknown_number_is_quoted():
    best = stories("Town|Points / Athens|70 / Tromsø|60 / Ghent|55")[0]
    assert best.headline.startswith("“Athens” ")


def test_a_total_is_not_the_leader():
    told = stories("Fruit|Crates / Pears|30 / Plums|50 / Figs|20 / Total|100")
    assert {cell.row for cell in told[0].focus} == {1}


def test_no_outright_leader_when_other_is_larger():
    told = stories("Sector|Share / Farming|20% / Mining|15% / Retail|5% / Other|60%")
    assert all("aside" in s.headline for s in told if "largest" in s.headline or "top" in s.headline)
    assert all(cell.row != 3 for s in told for cell in s.focus)


def test_overlapping_ranges_have_no_leader():
    assert [s.headline for s in stories("Crop|Yield / Oats|30-50 / Rye|35-40 / Barley|10-12")] == [""]


def test_mixed_units_are_not_compared():
    told = stories("Metric|Value / Staff|120 / Revenue|$4.5M / Margin|12%")
    assert [(s.headline, s.hero, s.caption) for s in told] == [("", "120", "Staff")]


def test_nobody_leads_in_deaths():
    told = stories("Region|Deaths / North|900 / South|300 / East|290", "Road deaths among car users")
    assert told[0].headline
    assert not {"lead", "leads", "beats", "best", "edges"} & set(words(told).split())


def test_temperatures_have_no_ratio():
    assert "ratio" not in [s.kind for s in stories("City|Temperature (°C) / Cairo|30 / Oslo|10 / Nuuk|2")]


def test_a_goal_is_not_reported_as_a_habit():
    told = stories(
        "Answer|Share / Read more books|60% / Cook at home|45% / Walk to work|30%", "What people wish for"
    )
    assert "statement" not in [s.kind for s in told]


def test_just_under_half_is_not_half():
    assert stories("Use|Share / Wages|49.8% / Rent|30.2% / Tools|20%")[0].headline.startswith(
        "Wages make up nearly half"
    )


def test_a_finding_names_its_group():
    best = stories("Site|Fruit|Share / Leeds|Pears|70% / Leeds|Plums|30% / York|Pears|10% / York|Plums|90%")[
        0
    ]
    assert best.headline.startswith("Leeds: ")


@pytest.mark.parametrize(
    ("topic", "rows", "caption"),
    [
        ("各城市销量", "城市|比例 / 北京|30% / 上海|70%", "上海"),
        ("Répartition des ventes par région", "Région|Part / Nord|30% / Sud|70%", "Sud"),
        ("Umsatz", "Land|Anteil / Bayern|30% / Hessen|70%", "Hessen"),
    ],
)
def test_other_languages_get_no_english(topic, rows, caption):
    (told,) = stories(rows, topic)
    assert (told.headline, told.hero, told.callouts) == ("", "70%", ())
    assert told.caption.startswith(caption) and set(told.caption.split(" · ")) <= set(
        rows.replace(" / ", "|").split("|")
    )


@pytest.mark.parametrize(
    ("topic", "rows", "headline", "figure"),
    [
        ("Race results", "Place|Runner|Time / 1|Ada Kiro|2:06:12 / 2|Bo Lund|2:06:48 / 3|Cy Marr|2:11:05",
         "Ada Kiro ranks first", "2:06:12 for Ada Kiro, against 2:06:48 for Bo Lund"),
        ("League results", "Pos|Team|W|L|Pts / 1|Redmoor|9|1|27 / 2|Stanwick|6|4|18 / 3|Millbrook|0|10|0",
         "Redmoor ranks first", "27 for Redmoor (Pts), against 18 for Stanwick"),
        ("Suicide by country", "Country|Per 100,000 / Spain|21.3 / Italy|19.2 / Chile|18.8",
         "Spain has the highest figure", "21.3 for Spain, against 19.2 for Italy"),
        ("Home games", "Week|Attendance / 1|610 / 2|700 / 3|590",
         "Attendance peaks in week 2", "700 in week 2, against 590 in week 3"),
        ("Time sheet",
         "Date|Break (min)|Hours / 2024-03-18|60|7 / 2024-03-19|30|9 / 2024-03-20|45|7 / Total||23",
         "Hours peak on 2024-03-19", "9 on 2024-03-19, against 7 on 2024-03-20"),
        ("Team hours", "Name|Mon|Tue|Total / Ada Kiro|4|8|12 / Bo Lund|9|8|17 / Cy Marr|8|7|15",
         "Bo Lund tops the list", "17 for Bo Lund, against 15 for Cy Marr"),
        ("Our users", "Kind|Users / Total users|14 / Men|8 / Women|6 / Phone users|9 / Desktop users|5",
         "", "14 Total users"),
        ("Invoice",
         "Item|Qty|Amount / Design|2|$80 / Hosting|12|$20 / Subtotal||$100 / Tax||$20 / Total||$120",
         "", "$120 Total · Amount"),
    ],
)  # fmt: skip
def test_everyday_tables_are_told_by_what_matters(topic, rows, headline, figure):
    best = stories(rows, topic)[0]
    assert (best.headline, f"{best.hero} {best.caption}") == (headline, figure)


@pytest.mark.parametrize(
    ("header", "top", "figure"),
    [
        ("Height m (ft)", "312 (1,024)", "312 m for Spain, against 268 for"),
        ("Call length (min)", "312", "312 minutes for Spain, against 268 for"),
        ("Downloads (M)", "312[2]", "312 million for Spain, against 268 for"),
        ("Revenue (USD billion)", "312", "$312bn for Spain, against $268bn for"),
        ("Revenue ($m)", "$312", "$312M for Spain, against $268M for"),
    ],
)
def test_a_hero_reads_on_in_its_own_unit(header, top, figure):
    best = stories(f"Country|{header} / Spain|{top} / Italy|268 / Chile|201")[0]
    assert f"{best.hero} {best.caption}".startswith(figure)


@pytest.mark.parametrize(
    "rows",
    [
        "Payee|Amount|Balance / Rent|-110|200 / Shop|-8|192 / Shop|-6|186",
        "年份|北京|上海 / 2020|41|35 / 2021|40|36 / 2022|26|49",
        "Children|Homes / 0|12 / 1|39 / 2|39 / 3|16",
        "Site|Metric|Value / Leeds|Staff|30 / |Rent|$9 / York|Margin|4% / |Staff|12",
    ],
)
def test_no_hero_is_better_than_an_arbitrary_one(rows):
    assert stories(rows) == []


def test_a_sweep_needs_every_column():
    told = stories("Pupil|Spring|Summer|Autumn / Ada|95|91|absent / Bo|88|79|85 / Cy|62|58|66")
    assert "row_sweep" not in [s.kind for s in told]


def test_a_figure_whose_row_goes_unnamed_is_not_passed_off_as_its_column():
    long = "the people who were asked about this said that they would do it again if they had the time " * 2
    told = stories(f"View|Young|Old / Most of {long}|50%|42% / Some of {long}|54%|35%")
    assert next(s for s in told if s.kind == "column_sweep").caption == "is the highest for “Young”"


def test_a_headline_about_one_of_several_measures_names_it():
    told = stories("Stop|Distance (km)|Passengers / Ashby|2|900 / Elmton|11|300 / Oakham|23|800")
    assert all("distance" in s.headline.lower() for s in told)


def test_a_year_in_a_header_is_no_unit():
    best = stories("Country|Population (2020) / Spain|47 / Chile|19 / Malta|1")[0]
    assert best.caption.startswith("for Spain")


def test_costs_in_brackets_are_not_said_to_fall():
    assert "fall" not in words(stories("Item|2022|2023 / Wages|(700)|(820) / Rent|(60)|(66)"))


@pytest.mark.parametrize(
    ("topic", "rows", "headline"),
    [
        ("Results", "Runner|Time / Bo|2:06:48 / Ada|2:06:12 / Cy|2:11:05", "Ada has the fastest time"),
        ("100 m final", "Name|Age|Time (s) / Ada|22|9.91 / Cy|31|10.15", "Ada has the fastest time"),
        ("Club golf day", "Player|R1|R2|Total / Ada|68|70|138 / Cy|72|73|145", "Ada has the lowest score"),
    ],
)
def test_the_lowest_figure_wins_a_race(topic, rows, headline):
    assert [told.headline for told in stories(rows, topic)] == [headline]


def test_a_race_with_no_clear_winner_puts_nobody_first():
    assert stories("Runner|Time / Ada|2:06:12 / Bo|2:06:12 / Cy|2:11:05") == []
    assert stories("Läufer|Time / Ada|2:06:12 / Cy|2:11:05", "Marathon für die Bürger der Städte") == []


def test_hours_of_training_are_no_race():
    assert "fastest" not in words(stories("Runner|Training time (h) / Ada|12 / Bo|9 / Cy|4"))


TOWNS = "Town|Population|Height (m)|Literacy (%)|Unemployment (%)"
TOWNS += " / Ash|900|5|99|4 / Elm|400|70|91|6 / Oak|200|9|85|11"


@pytest.mark.parametrize(
    ("topic", "rows", "hero"),
    [
        ("Three towns", TOWNS, "900"),
        ("Height of our towns", TOWNS, "70"),
        ("The tallest towns", TOWNS, "70"),
        ("Unemployment by town", TOWNS, "11%"),
        ("Staff numbers", "Year|Revenue ($)|Staff / 2020|100|10 / 2021|300|12 / 2022|900|15", "15"),
        ("Profit", "Year|Revenue ($)|Profit ($) / 2020|100|10 / 2021|300|12 / 2022|900|15", "$15"),
    ],
)
def test_the_story_is_of_the_column_that_the_topic_names(topic, rows, hero):
    assert stories(rows, topic)[0].hero == hero


def test_columns_that_the_topic_compares_stay_together():
    told = stories("Snack|US (%)|UK (%) / Nuts|31|18 / Figs|40|42 / Oats|9|12", "Snacks, US and UK")
    assert told[0].kind == "widest_gap"


def test_yes_or_no_in_one_of_several_tables_names_its_question():
    document = read_table("Bought online,Share\nNo,56%\nYes,44%\n\nGoods,Share\nHats,13%\nRugs,9%")
    assert tell(document, "Shopping habits")[0].headline == "Bought online: over half say no"


def test_a_tie_among_bands_is_not_called_the_top_bands():
    told = stories("Age|Share / 18-24|9% / 25-34|9% / 35-44|9% / 45-54|4% / 55-64|2%")
    assert "the three that tie" in words(told)
    assert "top three" not in words(told)
