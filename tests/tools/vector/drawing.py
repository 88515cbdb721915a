"""Shortcuts for the renderer's tests."""

from showtable.tools.tables.read import load
from showtable.tools.vector.design.brief import Brief
from showtable.tools.vector.design.flags import patch_from
from showtable.tools.vector.drawing import draw
from showtable.tools.vector.scene import Text

PARTS = "Expense,Share\nRent,38%\nFood,27%\nTransport,21%\nOther,14%"
RATES = "Way,Share\nWalk,58%\nBus,47%\nBicycle,41%"
COUNTS = "Branch,Shoppers\nHarbour,4800\nHillside,2100\nAirport,900"
PAIRS = "Valley,2005,2025\nAlder,31%,58%\nBirch,52%,49%\nCedar,22%,35%"
RATINGS = "Statement,Disagree,Neutral,Agree\nClean,10%,20%,70%\nQuick,45%,30%,25%\nKind,2%,8%,90%"
YEARS = "Year,Members\n2005,189\n2010,275\n2020,340\n2021,312\n2022,396"
MIX = "Year,Wind,Solar,Gas\n2021,20%,10%,70%\n2022,30%,20%,50%\n2023,40%,35%,25%"
FACTS = "Statistic,Value\nBooks borrowed,184000\nChildren with a card,72%\nDonations,$58000"
EVENTS = "Year,Event\n1990,The mill opens\n2004,A second wheel is added\n2019,It becomes a museum"


SAMPLES = {
    "bars": COUNTS,
    "columns": COUNTS,
    "grouped_bars": PAIRS,
    "grouped_columns": PAIRS,
    "multiples": PAIRS,
    "stacked_bars": MIX,
    "stacked_columns": MIX,
    "rating_bars": RATINGS,
    "lollipops": COUNTS,
    "dumbbell": PAIRS,
    "slope": PAIRS,
    "lines": MIX,
    "area": YEARS,
    "donut": PARTS,
    "rings": RATES,
    "waffle": PARTS,
    "treemap": PARTS,
    "heat": RATINGS,
    "figures": FACTS,
    "cards": EVENTS,
    "timeline": EVENTS,
    "table": FACTS,
    "map": "Country,Forest (%)\nFrance,31.5\nSpain,37.2\nGermany,32.7\nItaly,32.1\nMalta,1.4\nPoland,30.9",
    "stacked_area": MIX,
    "bump": "Season,Otters rank,Herons rank,Badgers rank\n2019,1,3,2\n2020,2,3,1\n2021,3,2,1\n2022,3,1,2",
    "bubble_timeline": "Year,Gales,Floods,Fires\n"
    + "\n".join(
        f"{1990 + n}," + ",".join(str(2 + n % 5 if (n + k) % 7 else 90 * k + n * 11) for k in (1, 3, 6))
        for n in range(30)
    ),
    "waterfall": "Step,£m\nBudget,17.0\nMore units,+10.4\nHigher prices,+6.3\nEnergy,-13.1\n"
    "Wages,-8.4\nActual,12.2",
    "bullet": "Team,Sales,Target\nNorth,82,90\nSouth,104,100\nEast,55,80",
    "pyramid": "Age,Men,Women\n0-14,410,395\n15-29,520,505\n30-44,610,625\n45-59,480,515\n60+,330,440",
    "histogram": "Minutes\n" + "\n".join(str(12 + (n * 37) % 23 + (n * 11) % 17) for n in range(120)),
    "scatter": "City,Density (per km²),Driving (km)\nAsh,900,15200\nBirch,2100,11800\n"
    "Cedar,3900,8100\nElm,6800,4300",
    "sankey": "From,To,GWh\nWind,Grid,50\nGas,Grid,70\nGas,Heat,25\nGrid,Homes,65\n"
    "Grid,Industry,45\nGrid,Losses,10",
    "gantt": "Task,Start,End\nSurvey,2025-01-06,2025-02-14\nDig,2025-02-03,2025-04-11\n"
    "Pave,2025-04-07,2025-06-20",
    "matrix": "Feature,Basic,Pro,Team\nExport,✓,✓,✓\nSharing,✗,✓,✓\nAudit log,✗,Partial,✓",
}
"""A table that each form can show."""


def drawn(table, topic="", *, size="auto", style="", seed=0, design=None, **flags):
    """The Drawing for some flags, with no kit unless one is named."""
    patch = patch_from(**{"kit": "none"} | flags)
    brief = Brief(topic=topic, size=size, style=style, seed=seed)
    return draw(load(table), design.patched(patch) if design else patch, brief)


def texts(scene, role=None):
    return [mark for mark in scene.marks if isinstance(mark, Text) and role in (None, mark.role)]


def words(scenes, role=None):
    return [" ".join(text.lines) for scene in scenes for text in texts(scene, role)]


def data_marks(scene):
    return [mark for mark in scene.marks if getattr(mark, "datum", None)]
