"""Shortcuts for the renderer's tests."""

from showtable.tools.tables.read import read_table
from showtable.tools.vector.design.brief import Brief
from showtable.tools.vector.layout import lay_out
from showtable.tools.vector.plan import plan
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


def draw(table, form=None, columns=None, **asked):
    """The document, its design and its pages. `form` overrules the planner."""
    document, brief = read_table(table), Brief(**asked)
    design = plan(document, brief)
    if form:
        columns = document.tables[0].value_columns if columns is None else columns
        panel = design.panels[0].model_copy(update={"form": form, "columns": columns, "transpose": False})
        design = design.model_copy(update={"panels": [panel.model_copy(update={"sort": False})]})
    return document, design, lay_out(document, design, brief)


def texts(scene, role=None):
    return [mark for mark in scene.marks if isinstance(mark, Text) and role in (None, mark.role)]


def words(scenes, role=None):
    return [" ".join(text.lines) for scene in scenes for text in texts(scene, role)]


def data_marks(scene):
    return [mark for mark in scene.marks if getattr(mark, "datum", None)]
