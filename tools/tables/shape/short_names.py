"""Names as a page should print them: codes spelt out, and what they all share said once."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import takewhile

from showtable.tools.tables.infer.columns.measures import measure_of
from showtable.tools.tables.model import Table
from showtable.tools.tables.parse.units import Unit, stated_unit
from showtable.tools.tables.shape.words import idle_words, listed, plural, senses
from showtable.tools.tables.typeset.names import in_words
from showtable.tools.tables.vocabulary import entry, terms
from showtable.tools.tables.vocabulary.cldr import country_name

_CITATION = re.compile(r" \(([^()]+) \(((?:19|20)\d\d)\)\)$")
_BRACKET = re.compile(r"(.+?):? \(([^()]+)\)")
_HUMPS = re.compile(r"(?:[A-Z][a-z]+){2,}")
_STARS = re.compile(r"(?<=[^\W\d]{3})\*+$")
_STATE, _COUNTRY = terms("columns.state"), terms("columns.country")
_DEGREES = set(re.split(", |/", entry("scales.ladders")["severity"]))
_BOUNDS = ("max", "min", "maximum", "minimum")
_CHOICE = re.compile(r"([^\W\d]{3,}) or ([^\W\d]{3,})")
_LETTERS = re.compile(r"[A-Z](?:[|+][A-Z])*")
_COUNT_OF = "Number of "
_MOST = 300


def with_short_names(table: Table, topic: str, notes: Sequence[str]) -> Table:
    """The typed names stay, since flags and designs go by them."""
    series = table.value_columns
    if len(series) > _MOST:
        return table
    said = f"{topic} {table.title}"
    cited = [_CITATION.search(text) for text in (table.title, *(table.columns[c].name for c in series))]
    sources = {f"Source: {found[1]} ({found[2]})" for found in cited if found}
    typed = [table.columns[c].name for c in series]
    headers = [
        _in_topics_words(_CITATION.sub("", name) if len(sources) == 1 else name, topic) for name in typed
    ]
    if any(_HUMPS.fullmatch(name) and " " in header for name, header in zip(typed, headers, strict=True)):
        # One that is run together shows that the others are too, and are not names.
        headers = [
            in_words(h[0].lower() + h[1:]) if _HUMPS.fullmatch(h) and len(series) > 5 else h for h in headers
        ]
    shared: list[str] = []
    if len(series) > 1:
        headers = (
            _places(headers, said, set())
            or _as_listed(headers, topic)
            or _without_shared(headers, said, shared, table.column_order)
        )
    labels = _labels(table, topic, said, shared, notes)
    if spelt := _initials_of(typed, topic):
        headers = [" and ".join(spelt.get(c, c) for c in re.split("[|+]", name)) for name in typed]
        headers = list(map(_capital, headers))
        guess = " and ".join(f"“{letter}” as {word}" for letter, word in spelt.items())
        table = table.model_copy(update={"assumptions": (*table.assumptions, f"Read {guess} (--rename).")})
    if headers == typed and not labels and len(sources) != 1:
        return table
    columns = list(table.columns)
    for c, name, header in zip(series, typed, headers, strict=True):
        columns[c] = columns[c].model_copy(update={"shown": header if header != name else ""})
    rows = [replace(row, shown=text) for row, text in zip(table.rows, labels, strict=False)]
    title = _CITATION.sub("", table.title) if len(sources) == 1 else table.title
    unsaid = [text for text in shared if not set(senses(text)) <= set(senses(said))]
    update = {
        "columns": tuple(columns),
        "rows": tuple(rows) or table.rows,
        "title": " · ".join(filter(None, [title, *unsaid])),
        "notes": tuple(dict.fromkeys([*table.notes, *(sources if len(sources) == 1 else ())])),
    }
    return table.model_copy(update=update)


def _labels(table: Table, topic: str, said: str, shared: list[str], notes: Sequence[str]) -> list[str]:
    """Nothing if they are best as typed."""
    if (column := table.label_column) is None or table.order == "time" or not 1 < len(table.rows) <= _MOST:
        return []
    typed = [row.cells[column].text for row in table.rows]
    apart = {text for text, row in zip(typed, table.rows, strict=True) if row.kind != "item"}
    if places := _places(typed, f"{said} {table.columns[column].name}", apart):
        return places
    # A star that leads to no footnote is left off, unless stars are all that tell two labels apart.
    labels = typed[:] if any("*" in note for note in notes) else [_STARS.sub("", text) for text in typed]
    labels = labels if len(set(labels)) == len(set(typed)) else typed[:]
    things = table.columns[column].name.lower().removeprefix(_COUNT_OF.lower())
    if things != table.columns[column].name.lower() and " " not in things and len(labels) < 16:
        labels = [
            f"{text} {_singular(things) if text == '1' else things}" if text.isdecimal() else text
            for text in labels
        ]
    if table.rows[-1].kind == "target":  # which may have been a header
        labels[-1] = _in_topics_words(labels[-1], topic)
    if len(table.value_columns) == 1 and all(text.startswith(_COUNT_OF) for text in labels):
        labels = [_capital(text.removeprefix(_COUNT_OF)) for text in labels]
    end = _shared_bracket([text for text in typed if text not in apart])
    if end and stated_unit(f"({end})") == Unit():
        shared.append(end)
        labels = [text.removesuffix(f" ({end})") for text in labels]
    return (
        ["" if new == old else new for new, old in zip(labels, typed, strict=True)] if labels != typed else []
    )


def _as_listed(names: Sequence[str], topic: str) -> list[str]:
    """A log's `word` and `death` are the "Swear words and deaths" that open its topic."""
    *parts, rest = re.split(",? and |, ", topic, maxsplit=len(names) - 1)
    phrases = {
        part.rpartition(" ")[2].lower(): part
        for part in (*parts, rest.partition(" ")[0])
        if part.count(" ") < 2
    }
    listed_as = [phrases.get(plural(name), "") for name in names if name.islower() and plural(name) != name]
    fuller = len(listed_as) == len(names) and all(listed_as) and " " in "".join(listed_as)
    return list(map(_capital, listed_as)) if fuller else []


def _initials_of(codes: Sequence[str], topic: str) -> dict[str, str]:
    """The F and D of "film or digital". Where there is an A and a B, the letters are grades."""
    found = _CHOICE.search(topic)
    spelt = {word[0].upper(): word for word in found.groups()} if found else {}
    coded = len(codes) < 8 and all(map(_LETTERS.fullmatch, codes)) and not {"A", "B"} <= set(codes)
    return spelt if coded and len(spelt) == 2 and spelt.keys() <= set(codes) else {}


def _singular(things: str) -> str:
    irregular = {"people": "person", "children": "child", "men": "man", "women": "woman"}
    return irregular.get(things) or re.sub(
        "(?<=ch|sh|ss)es$|(?<=x)es$|s$", "", re.sub("(?<=...[^v])ies$", "y", things)
    )


def _shared_bracket(names: list[str]) -> str:
    ends = {found[2] if (found := _BRACKET.fullmatch(name)) else "" for name in names}
    return ends.pop() if len(ends) == 1 < len(names) else ""


def _in_topics_words(header: str, topic: str) -> str:
    """The topic tells `SalePrice` from `PayPal`, and knows that `mep` is MEP and `Liv` is living."""
    words = re.findall(r"\w+", topic)
    header = _capital(header.replace(": (", " (")) if ": (" in header else header
    if _HUMPS.fullmatch(header) and header not in words:
        *parts, last = re.findall("[A-Z][a-z]+", header)
        if set(senses(measure_of(last))) & listed("plain_measures") or set(senses(last)) & set(senses(topic)):
            spelt = (next((w for w in words if len(p) > 2 and w.startswith(p.lower())), p) for p in parts)
            return _capital(" ".join([*spelt, last]).lower())
    capitals = {
        word.removesuffix("s") for word in words if len(word) > 2 and word.removesuffix("s").isupper()
    }
    return (
        header.upper() if header.islower() and header.upper() in capitals and not topic.isupper() else header
    )


def _without_shared(typed: list[str], said: str, shared: list[str], order: str) -> list[str]:
    """Adds to `shared` what it takes off. Plain words go only if the topic has them, or they say nothing."""
    names, unit = [in_words(name) for name in typed], ""
    start = names
    if end := _shared_bracket(names):
        names = [name.removesuffix(f" ({end})").removesuffix(":") for name in names]
        if stated_unit(f"({end})") != Unit():
            unit = f" ({end})"
        else:
            shared.append(end)
    if all(name[:1] + name[-1:] == "“”" for name in names):
        names = [name[1:-1] for name in names]
    if len({name.rpartition(" · ")[0] for name in names}) == 1 and " · " in names[0]:
        shared.append(names[0].rpartition(" · ")[0])
        names = [name.rpartition(" · ")[2] for name in names]
    if all(name.startswith(_COUNT_OF) for name in names):
        names = [name.removeprefix(_COUNT_OF) for name in names]
    known = set(senses(said)) | (listed("machine_words") if not any(" " in name for name in typed) else set())
    names = _without_common(names, known) if order in ("none", "time") else names
    names = [name + unit for name in names]
    return typed if names == start or len(set(names)) < len(set(start)) else list(map(_capital, names))


def _without_common(names: list[str], known: set[str]) -> list[str]:
    """Less the words that all begin or end with, if those are `known` from elsewhere on the page."""
    for step in (1, -1):
        words = [name.split()[::step] for name in names]
        common = [each[0] for each in takewhile(lambda each: len(set(each)) == 1, zip(*words, strict=False))]
        rests = [own[len(common) :] for own in words]
        meaning = set(senses(" ".join(common)))
        # What is left must stand as a name: not "of Leeds", nor the "A" of "Product A".
        whole = all(rest and len("".join(rest)) > 2 and rest[0].lower() not in idle_words() for rest in rests)
        whole = (
            whole and all(rest[::step][0][0].isalnum() for rest in rests) and not {"not", "no"} & {*common}
        )
        # Alone, "Low" and "High" would seem to grade the figures, and not the groups that they name.
        whole = whole and not {" ".join(rest[::step]).lower() for rest in rests} <= _DEGREES
        # Nor does "Max" say of what.
        whole = whole and not any(len(rest) == 1 and rest[0].lower() in _BOUNDS for rest in rests)
        if whole and meaning and meaning <= known and stated_unit(" ".join(common)) == Unit():
            names = [" ".join(rest[::step]) for rest in rests]
    return names


def with_refrains_once(table: Table, topic: str) -> Table:
    """Words that recur in every label, or after every figure of a column, are printed once."""
    if not 2 < len(table.rows) <= _MOST or len(table.columns) > _MOST:
        return table
    for c in table.value_columns:
        table = _with_remark_in_header(table, c)
    labels = [row.shown or text for row, text in zip(table.rows, table.labels, strict=True)]
    items = [text for text, row in zip(labels, table.rows, strict=True) if row.kind == "item"]
    if len(set(items)) < 4 or table.order == "time" or any(row.span for row in table.rows):
        return table
    known = set(senses(" ".join([topic, table.title, *(table.columns[c].name for c in table.value_columns)])))
    if all(len(words := text.split()) > 2 and words[-1].isdecimal() for text in items):
        fronts = {text.rpartition(" ")[0] for text in items}  # "Income quintile 1" keeps its noun
        alike = len(fronts) == 1 and set(senses(fronts.pop())) <= known
        short = [" ".join(text.split()[-2:]) for text in items] if alike else items
    else:
        short = _without_common(items, known) if table.order == "none" else items
    if short == items:
        return table
    brief = dict(zip(items, map(_capital, short), strict=True))
    rows = (replace(r, brief=brief.get(text, "")) for r, text in zip(table.rows, labels, strict=True))
    return table.model_copy(update={"rows": tuple(rows)})


def _with_remark_in_header(table: Table, c: int) -> Table:
    column, cells = table.columns[c], [row.cells[c] for row in table.rows]
    remark = _shared_bracket([cell.text for cell in cells if not cell.missing])
    if not re.search(r"[^\W\d]{2}", remark) or stated_unit(f"({remark})") != Unit():
        return table
    bare = (replace(cell, text=cell.text.removesuffix(f" ({remark})")) for cell in cells)
    rows = (
        replace(row, cells=(*row.cells[:c], cell, *row.cells[c + 1 :]))
        for row, cell in zip(table.rows, bare, strict=True)
    )
    header = column.model_copy(update={"shown": f"{column.shown or column.name} ({remark})".strip()})
    columns = (*table.columns[:c], header, *table.columns[c + 1 :])
    return table.model_copy(update={"rows": tuple(rows), "columns": columns})


def _capital(name: str) -> str:
    return name[0].upper() + name[1:] if name.partition(" ")[0].islower() else name


def _places(codes: Sequence[str], said: str, apart: set[str]) -> list[str]:
    """Nothing unless nearly all are codes of one kind. A few may be so by chance, unless it is said."""
    own = set(codes) - apart
    if len(own) < 3 or sum(len(code) in (2, 3) and code.isupper() for code in own) < len(own) * 0.9:
        return []
    states, countries = _names()
    fits = [
        (hint.within(said), names)
        for hint, names in ((_STATE, states), (_COUNTRY, countries))
        if len(own - names.keys()) <= len(own) // 12
    ]
    likely = [names for hinted, names in fits if hinted] or [names for _, names in fits if len(own) > 11]
    return [likely[0].get(code, code) for code in codes] if len(likely) == 1 else []


@cache
def _names() -> tuple[dict[str, str], dict[str, str]]:
    states = {state[:2]: state[3:] for state in terms("codes.states").phrases}
    pairs = [pair.split("=") for pair in entry("codes.countries").split()]
    return states, {code: name for pair in pairs for code in pair if (name := country_name(pair[1]))}
