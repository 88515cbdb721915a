import pytest

from showtable.tools.errors import InputError
from showtable.tools.tables.parse.quantity import parse_quantity
from showtable.tools.tables.read import read_table
from tests.fakes.tables import table_of, values


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("41%", 41, "%"), ("12,5 %", 12.5, "%"), ("%45", 45, "%"), ("3 percent", 3, "%"),
        ("+2.1pp", 2.1, "pp"), ("1.5 % points", 1.5, "pp"), (".5", 0.5, ""), ("1.1M", 1_100_000, ""),
        ("56K", 56_000, ""), ("US$18bn", 18e9, "$"), ("$92B USD", 92e9, "$"), ("USD 40", 40, "$"),
        ("40 EUR", 40, "€"), ("1.234,50 €", 1234.5, "€"), ("£2.4 trillion", 2.4e12, "£"),
        ("$5 CAD", 5, "CAD"), ("₹12,34,567", 1234567, "₹"), ("3 crore", 3e7, ""), ("4.3亿", 4.3e8, ""),
        ("1 234 567", 1234567, ""), ("1\u202f234,5", 1234.5, ""), ("1'234.5", 1234.5, ""),
        ("１２３", 123, ""), ("٤٨٫٥٪", 48.5, "%"), ("1.5e3", 1500, ""), ("5.97×10²⁴ kg", 5.97e24, "kg"),
        ("2×10⁻³", 0.002, ""), ("−7", -7, ""), ("–7", -7, ""), ("-$450", -450, "$"), ("$-450", -450, "$"),
        ("(1,200)", -1200, ""), ("$(35)", -35, "$"), ("(4.5%)", -4.5, "%"), ("(4.5)%", -4.5, "%"),
        ("120-", -120, ""), ("▼ 3%", -3, "%"), ("3% ↓", -3, "%"), ("↗ 7.4%", 7.4, "%"),
        ("34.9%*", 34.9, "%"), ("3,920¹", 3920, ""), ("1,204[3][a]", 1204, ""), ("60% (3)", 60, "%"),
        ("5.2 ± 0.3", 5.2, ""), ("324 m (1,063 ft)", 324e6, ""), ("12 km²", 12, "km²"),
        ("90 km/h", 90, "km/h"), ("−4 °C", -4, "°C"), ("$9/month", 9, "$/month"), ("4X", 4, "x"),
        ("4 times more", 4, "x"), ("90 mins", 90, "min"), ("3 heures 30", 3.5, "h"),
        ("2h 15m", 2.25, "h"), ("4:30", 4.5, "min"), ("1:15:00", 1.25, "h"), ("5 ft 6 in", 5.5, "ft"),
        ("7 in 10", 70, "%"), ("Three-quarters", 75, "%"), ("4.5/5", 4.5, "/5"), ("3.2 p", 3.2, ""),
        ("2½", 2.5, ""), ("75 countries", 75, "countries"), ("1280箱", 1280, "箱"), ("5 m/s", 5, "m/s"),
    ],
)  # fmt: skip
def test_value_and_unit(text, value, unit):
    quantity = parse_quantity(text)
    assert (quantity.value, quantity.unit) == (value, unit)


@pytest.mark.parametrize(
    ("text", "value", "hedge", "span"),
    [
        ("~72%", 72, "about", None), ("c. $100", 100, "about", None), (">1.5bn", 1.5e9, "over", None),
        ("700+", 700, "over", None), ("Up to $4", 4, "under", None), ("<1%", 1, "under", None),
        ("30–35", 32.5, None, (30, 35)), ("$140 - $180", 160, None, (140, 180)),
        ("10% to 20%", 15, None, (10, 20)), ("1-2 million", 1.5e6, None, (1e6, 2e6)),
        ("500-2k", 1250, None, (500, 2000)), ("-5 to -1", -3, None, (-5, -1)),
    ],
)  # fmt: skip
def test_hedges_and_ranges(text, value, hedge, span):
    quantity = parse_quantity(text)
    assert (quantity.value, quantity.hedge, quantity.span) == (value, hedge, span)


@pytest.mark.parametrize(
    "text",
    [
        "", "N/A", "nan", "1e999", "5G", "3D", "9th", "4 March", "31.01.2024", "2024-01-31", "1/2", "3–1",
        "9 am", "51.5°N", "40°26′N 79°58′W", "45% → 47%", "53% Male, 47% Female", "1,2,3", "12 34",
        "Top 10", "44 BC", "72% of teams want to learn more about it",
        "10 billion videos are watched daily", "Third", "1.2.3",
    ],
)  # fmt: skip
def test_not_a_quantity(text):
    assert parse_quantity(text) is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('Site,Count\nA,"1,234"\nB,"5,678"', [1234, 5678]),
        ("Site,Ratio\nA,1.234\nB,5.678", [1.234, 5.678]),
        ("Site,Ratio\nA,1.234\nB,2", [1.234, 2]),
        ("Site;Count\nA;1.234\nB;5,5", [1234, 5.5]),
        ("Site;Count\nA;1,234\nB;5,5", [1.234, 5.5]),
        ("Site;Count\nA;1.200\nB;987", [1200, 987]),
        ("Site;Count;Rain\nA;1.234;0,5\nB;5.678;2,25", [1234, 0.5, 5678, 2.25]),
        ("Site;Cost\nA;$1,234\nB;$5,678", [1234, 5678]),
        ("Site\tRain\nA\t12,5\nB\t0,125", [12.5, 0.125]),
    ],
)
def test_the_column_decides_the_decimal_mark(text, expected):
    assert values(read_table(text).tables[0]) == expected


@pytest.mark.parametrize(
    "text",
    [
        'Site,Count\nA,"1,234"\nB,1.234',
        "Site;Count\nA;1.234\nB;5.678",
        "Site,Count\nA,1.234\nB,2.500\nC,987",
        'Site,Count\nA,1.234\nB,"2,5"\nC,3.75',
        "Site,Count\nA,1,234\nB,987",
    ],
)
def test_an_ambiguous_number_is_refused_by_name(text):
    with pytest.raises(InputError, match=r"1[.,]234 .*is ambiguous"):
        read_table(text)


@pytest.mark.parametrize(
    ("header", "cells", "unit", "expected"),
    [
        ("Share (%)", "41 12%", "%", [41, 12]),
        ("Change (pp)", "+2 -1%", "pp", [2, -1]),
        ("Users (mn)", "485 513.1", "mn", [485, 513.1]),
        ("Robots ('000 units)", "389 406", "k", [389, 406]),
        ("Sales ($ in Millions)", "9,750 12", "$ mn", [9750, 12]),
        ("Claims (£m)", "20 40", "£ mn", [20, 40]),
        ("Staff (in millions)", "3 4", "mn", [3, 4]),
        ("Raised (USD, billions)", "$100B $120B", "$", [100e9, 120e9]),
        ("Raised ($m)", "450 1.2bn", "$ mn", [450, 1200]),
        ("Height (m)", "324 93", "m", [324, 93]),
        ("Height", "324m 93m", "m", [324, 93]),
        ("Viewers", "3m 500k", "", [3e6, 5e5]),
        ("weight_kg", "3 4", "kg", [3, 4]),
        ("Rain mm (inches)", "58.8 45", "mm", [58.8, 45]),
        ("Length", "3:45 4:30", "{clock}", [3.75, 4.5]),
        ("Item(s)", "3 4", "", [3, 4]),
        ("Wait", "30min 2h 45min", "min", [30, 120, 45]),
        ("Wait", "30m 2h 3h", "h", [0.5, 2, 3]),
        ("Finish", "59:30 1:02:00 58:00", "min", [59.5, 62, 58]),
        ("Sleep (hh:mm)", "7:30 8:15", "h", [7.5, 8.25]),
        ("File", "512B 2KB 3KB", "KB", [0.512, 2, 3]),
        ("Amount", "$1,200 450 300", "$", [1200, 450, 300]),
        ("Turnout", "41% 0 38 44%", "%", [41, 0, 38, 44]),
        ("Price", "$0 $12/mo $30/mo", "$/month", [0, 12, 30]),
    ],
)
def test_a_column_is_in_one_unit(header, cells, unit, expected):
    table = table_of(
        f"Name|{header}; " + "; ".join(f"{n}x|{c}" for n, c in zip("ABCD", cells.split(), strict=False))
    )
    assert (table.columns[1].unit, values(table)) == (unit, expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Goal|Change (%)|Direction; Waits|72|Decrease; Sales|40|Increase", [-72, 40]),
        ("Stock|Price|Trend; Acme|72|Down; Zenith|40|Up", [72, 40]),
        ("Town|Growth; Ash|▼ 3.5; Elm|▲ 2", [-3.5, 2]),
        ("Town|Population; Ash|▼ 3,500; Elm|▲ 2,000", [3500, 2000]),
        ("Town|Jobless rate; Ash|▼ 4.2%; Elm|▲ 5%", [4.2, 5]),
        ("Build|Against last; One|20% slower; Two|35% faster", [-20, 35]),
    ],
)
def test_a_fall_goes_into_the_value_but_a_level_keeps_its_sign(text, expected):
    assert values(table_of(text)) == expected


def test_missing_is_not_zero_and_words_are_not_missing():
    table = table_of("Region|Sales; NA|0; None|N/A; East|—; West|; South|closed; North|4; Isles|5")
    assert [row.cells[1].missing for row in table.rows] == [False, True, True, True, False, False, False]
    assert values(table) == [0, None, None, None, None, 4, 5]
    assert not any(row.cells[0].missing for row in table.rows)
