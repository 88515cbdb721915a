from dataclasses import replace

import pytest

from showtable.tools.tables.read import interpret, load
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.story.claims.evaluate import claim_fault
from showtable.tools.vector.story.words import words_for


@pytest.fixture
def table():
    """Reads CSV, and then overrules the reading: `rows` and `columns` map a name to its new fields."""

    def read(text, topic="", rows=None, columns=None, **fields):
        document = interpret(load(text), topic)
        first = document.tables[0]
        fields["rows"] = tuple(
            replace(row, **(rows or {}).get(first.label(r), {})) for r, row in enumerate(first.rows)
        )
        fields["columns"] = tuple(c.model_copy(update=(columns or {}).get(c.name, {})) for c in first.columns)
        return document.model_copy(update={"tables": (first.model_copy(update=fields), *document.tables[1:])})

    return read


@pytest.fixture
def say(table):
    def words(topic, text, reading=None, **asked):
        document = table(text.replace(";", "\n"), topic, **reading or {})
        found = words_for(document, Typesetter(document), topic, **asked)
        assert found.accent in found.headline
        assert not any(claim_fault(claim, document) for claim in found.claims)
        return found

    return words
