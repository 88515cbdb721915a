import pytest

from showtable.tools.tables.read import read_table
from showtable.tools.vector.story.verify import headline_fault

SHARES = "Drink,Share\nGreen tea,52%\nCoffee,26%\nCocoa,14%\nOther,8%"
YEARS = "Year,Bikes,Cars\n2019,100,400\n2020,180,450\n2021,320,380\n2022,410,300"
RATES = "Year,Recycled\n2020,20%\n2021,24%\n2022,30%"
MONEY = "City,Rent\nOslo,$1.2M\nLima,$400K\nRiga,$400K\nTotal,$2M"
GRID = "Fruit,Spain,Italy\nPears,30%,45%\nPlums,60%,20%\nFigs,25%,22%"
ANSWERS = "Answer,Share\nYes,38%\nNo,62%"
CLIMATE = """Month,Jan,Feb,Mar,Apr,Year
Average high °C (°F),4 (39),6 (43),10 (50),21 (70),10 (50)
Precipitation mm (inches),60 (2.4),45 (1.8),50 (2.0),48 (1.9),203 (8.0)"""
RACE = "Runner,Time\nBo,2:06:48\nAda,2:06:12\nCy,2:11:05"

RAIN = "Town,Rainfall\nAlder,410 mm\nBirch,980 mm\nCedar,655 mm"
CASES = [
    (RAIN, "Birch is the wettest town", "Cedar is the wettest town"),
    (RAIN, "Alder is the driest town", "Birch is the driest town"),
    (SHARES, "Green tea leads with 52%", "Coffee leads with 26%"),
    (SHARES, "Coffee takes 26%", "Coffee takes 14%"),
    (SHARES, "Tea is the most popular drink", "Cocoa is the most popular drink"),
    (SHARES, "Cocoa is the least popular", "Coffee is the least popular"),
    (SHARES, "Coffee beats cocoa", "Cocoa beats coffee"),
    (SHARES, "More people drink coffee than cocoa", "Fewer people drink coffee than cocoa"),
    (SHARES, "Green tea is twice as popular as coffee", "Green tea is three times as popular as coffee"),
    (SHARES, "Green tea is twice as popular as coffee", "Coffee is twice as popular as green tea"),
    (SHARES, "A majority choose green tea", "A majority choose coffee"),
    (SHARES, "Over half pick green tea", "Nearly half pick green tea"),
    (SHARES, "Green tea makes up over half", "Cocoa makes up over half"),
    (SHARES, "Green tea stands clear of the rest", "Cocoa stands clear of the rest"),
    (SHARES, "1 in 4 pick coffee", "1 in 3 pick coffee"),
    (SHARES, "Green tea and coffee make up 78%", "Green tea and coffee make up 87%"),
    (SHARES, "Green tea leads coffee by 26 points", "Coffee leads cocoa by 12%"),
    (SHARES, "Green tea outsells the rest combined", "Coffee outsells the rest combined"),
    (SHARES, "Green tea leads, but coffee takes 26%", "Green tea leads, but cocoa takes 26%"),
    (SHARES, "Coffee does not lead", "Green tea does not lead"),
    (SHARES, "What the office drinks", "Lemonade leads the way"),
    (YEARS, "Bikes rose while cars fell", "Bikes fell while cars rose"),
    (YEARS, "Cars peaked in 2020", "Cars peaked in 2021"),
    (YEARS, "Bikes overtook cars in 2022", "Cars overtook bikes in 2022"),
    (YEARS, "Bikes overtook cars in 2022", "Bikes overtook cars in 2020"),
    (YEARS, "Bikes quadrupled", "Cars doubled"),
    (YEARS, "Cars are down 25% since 2019", "Cars are down 33% since 2019"),
    (YEARS, "Cars rose in 2020", "Cars rose in 2021"),
    (YEARS, "Bikes grew fastest", "Cars grew fastest"),
    (YEARS, "Bikes reach 410 in 2022", "Bikes reach 410 in 2023"),
    (RATES, "Recycling is up 10 points", "Recycling is up 10%"),
    (RATES, "Recycling is up 50%", "Recycling is down 50%"),
    (MONEY, "Oslo pays $1.2 million", "Oslo pays $1.2 billion"),
    (MONEY, "Oslo is 60% of the $2M total", "Oslo is 70% of the $2M total"),
    (MONEY, "Lima and Riga pay the least", "Lima pays the least"),
    (MONEY, "Oslo has the highest rent", "Oslo has the best rent"),
    (GRID, "Pears lead in Italy", "Pears lead in Spain"),
    (GRID, "Spain is higher than Italy for plums", "Spain is higher than Italy for every fruit"),
    (GRID, "Plums show the widest gap", "Figs show the widest gap"),
    (ANSWERS, "Most say no", "Most say yes"),
    (CLIMATE, "Average high rises from 4 to 21 by Apr", "Average high rises from 7 to 21 by Apr"),
    (CLIMATE, "Precipitation is lowest in February", "Precipitation is lowest in March"),
    (RACE, "Ada wins in 2:06:12", "Ada wins in 2:06:21"),
    (RACE, "Ada wins by 36 seconds", "Cy wins"),
    (RACE, "Ada is fastest", "Cy is fastest"),
    (RACE, "Cy is slowest", "Cy tops the list"),
]


@pytest.mark.parametrize(("table", "true", "false"), CASES)
def test_a_true_headline_passes_and_its_false_twin_does_not(table, true, false):
    document = read_table(table)
    assert headline_fault(true, document) is None
    assert headline_fault(false, document)


def test_the_fault_names_the_words():
    assert "41%" in headline_fault("Coffee takes 41%", read_table(SHARES))


def test_the_words_of_a_label_are_not_a_claim():
    document = read_table("Reason,Share\nMore than 10 years of service,20%\nLowest price,45%")
    assert headline_fault("Lowest price beats more than 10 years of service", document) is None


def test_a_figure_may_come_from_the_topic():
    document = read_table(SHARES)
    assert headline_fault("Green tea led in 2031", document)
    assert headline_fault("Green tea led in 2031", document, "Drinks, 2031") is None


def test_figures_are_checked_in_any_language():
    document = read_table("城市,比例\n北京,30%\n上海,70%")
    assert headline_fault("上海占70%", document) is None
    assert headline_fault("上海占75%", document)


@pytest.mark.parametrize(
    ("headline", "true"),
    [("Ada wins", True), ("Cy wins", False), ("Ada beats Bo", True), ("Cy beats Bo", False)],
)
def test_a_table_with_ranks_says_who_won(headline, true):
    race = read_table("Place,Runner,Time\n1,Ada,2:06:12\n2,Bo,2:06:48\n3,Cy,2:11:05")
    assert (headline_fault(headline, race) is None) is true
