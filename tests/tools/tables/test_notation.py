"""Cells that do not mean what they would alone: the header, a mark or the layout says how to read them."""

from showtable.tools.tables.read import read_table


def table(text, topic=""):
    return read_table(text.replace(";", "\n"), topic=topic).tables[0]


def figures(text, topic="", column=-1):
    return [(q := row.cells[column].quantity) and q.value for row in table(text, topic).rows]


def test_a_column_of_one_answer_stays_among_columns_that_give_it_too():
    rows = "Wifi,Yes,Yes,Rome;Bath,No,Yes,Rome;Desk,Yes,Yes,Rome;View,No,Yes,Rome;Safe,No,Yes,Rome"
    assert [c.name for c in table(f"Extra,Single,Suite,City;{rows}").columns] == ["Extra", "Single", "Suite"]
