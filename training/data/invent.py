"""Invented tables in the shapes that real ones take: shares, rankings, series, groups and key figures."""

from collections.abc import Callable, Sequence
from random import Random

from showtable.training.data import vocabulary as words

Lines = list[list[str]]
_PERCENT, _PLAIN = "{:.0f}%", "{:,.0f}"
_AMOUNTS = (
    (_PLAIN, 900), (_PLAIN, 90_000), ("{:.1f}", 60), ("{:.2f}", 9), ("${:,.0f}", 5000), ("${:.1f}B", 80),
    ("€{:.0f}M", 700), ("{:.1f} million", 40), ("{:.0f}K", 900), ("{:.0f} min", 90), ("~{:.0f}%", 90),
    ("{:.0f}", 12), ("{:.1f}x", 9), (">{:.0f}bn", 50), ("US$ {:.2f}", 30), ("{:,.0f}", 9_000_000),
)  # fmt: skip
_WORDY = (
    ("More than {:.0f}", 90),
    ("{:.0f}-99%", 90),
    ("{:.0f}% (up from 12% in 2019)", 95),
    ("{:.1f}%*", 60),
)


def invent(rng: Random, most_rows: int) -> tuple[str, str]:
    """A topic and a Markdown table. Small tables are the commonest, as they are in life."""
    rows = round(rng.triangular(2, most_rows, min(4, most_rows)))
    topic = rng.choice(
        ("{a} by {b}", "How people {v} {a}", "{a} and {b}, {y}", "Why we {v} {a}", "{a} in {y}")
    )
    topic = topic.format(a=_thing(rng), b=rng.choice(words.NOUNS), v=rng.choice(words.VERBS), y=_year(rng))
    if rows >= 6 and rng.random() < 0.2:
        count = rng.randint(2, min(4, rows // 3))
        table = "\n\n".join(f"## {_thing(rng).title()}\n\n{_table(rng, rows // count)}" for _ in range(count))
    else:
        table = _table(rng, rows)
    if rng.random() < 0.06:
        table += f"\n\n{rng.choice(('Note:', 'Source:', 'Base:'))} {_phrase(rng, 2).capitalize()}."
    return rng.choice((str.capitalize, str.title))(topic), table


def _table(rng: Random, rows: int) -> str:
    [shape] = rng.choices(list(_SHAPES), list(_SHAPES.values()))
    return _markdown(shape(rng, rows))


def _markdown(lines: Lines) -> str:
    header, *rows = (f"| {' | '.join(line)} |" for line in lines)
    return "\n".join([header, "|" + "---|" * len(lines[0]), *rows])


def _year(rng: Random) -> int:
    return rng.randint(2005, 2026)


def _thing(rng: Random) -> str:
    return f"{rng.choice(words.ADJECTIVES)} {rng.choice(words.NOUNS)}"


def _name(rng: Random) -> str:
    """A brand or a product that no model has met."""
    name = "".join(rng.choices(words.SYLLABLES, k=rng.randint(2, 3)))
    form = rng.choice(("{}", "{}", "{}", "{}", "{}.com", "{} {n}", "{}*", "{} (est.)", "{}+", "{}’s"))
    return form.format(name.upper() if rng.random() < 0.1 else name.title(), n=rng.randint(2, 40))


def _phrase(rng: Random, clauses: int) -> str:
    parts = [rng.choice(words.VERBS)] * rng.randint(0, 1) + [_thing(rng)]
    for _ in range(rng.randint(0, clauses)):
        parts += [rng.choice(words.LINKS), rng.choice((_thing(rng), rng.choice(words.NOUNS)))]
    aside = (
        f" ({rng.choice(words.NOUNS)}, {rng.choice(words.NOUNS)})" if clauses and rng.random() < 0.1 else ""
    )
    return " ".join(parts) + aside


def _labels(rng: Random, rows: int) -> tuple[str, list[str]]:
    """A heading and up to `rows` distinct labels."""
    pick = rng.random()
    if pick < 0.3:
        heading, members = rng.choice(list(words.CATEGORIES.items()))
        labels = rng.sample(members, min(rows, len(members)))
    elif pick < 0.42:
        heading, steps = rng.choice(words.SCALES)
        return heading, steps[:rows]
    elif pick < 0.55:
        heading = rng.choice(("Brand", "Company", "Platform"))
        labels = list(dict.fromkeys(_name(rng) for _ in range(rows)))
    else:
        heading = rng.choice(("Reason", "Category", "Priority", "Statement", "Challenge"))
        case, clauses = rng.choice((str.capitalize, str.capitalize, str.title)), rng.choice((0, 0, 1, 2))
        labels = list(dict.fromkeys(case(_phrase(rng, clauses)) for _ in range(rows)))
    return heading, [*labels[:-1], "Other"] if rows > 3 and rng.random() < 0.2 else labels


def _values(rng: Random, count: int, form: str, top: float, ranked: bool = False) -> list[str]:
    skew = rng.choice((1, 1, 3)) if count > 6 else 1  # a long table often has a tail of small, equal values
    values = [(0.04 + 0.96 * rng.random() ** skew) * top for _ in range(count)]
    return [form.format(value) for value in (sorted(values, reverse=True) if ranked else values)]


def _parts(rng: Random, count: int) -> list[int]:
    cuts = [0, *sorted(rng.sample(range(2, 100, 2), count - 1)), 100]
    cuts[1:-1] = [cut - rng.randint(0, 1) for cut in cuts[1:-1]]
    return [cuts[i + 1] - cuts[i] for i in range(count)]


def _unit(rng: Random) -> tuple[str, str, float]:
    """A heading, a format and the largest value."""
    pick = rng.random()
    if pick < 0.5:
        return rng.choice(words.SHARES), rng.choice((_PERCENT, _PERCENT, "{:.1f}%")), 95
    if pick < 0.65:
        return f"{rng.choice(words.SHARES[:3])} (%)", rng.choice((_PLAIN, "{:.1f}")), 95
    return rng.choice(words.MEASURES), *rng.choice(_AMOUNTS)


def _series(rng: Random, most: int) -> list[str]:
    count, pick, year = rng.randint(2, max(2, most)), rng.random(), _year(rng)
    if pick < 0.25:
        return [str(year - count + step) for step in range(count)]
    if pick < 0.5:
        return [f"{rng.choice(words.ADJECTIVES)} {noun}".title() for noun in rng.sample(words.NOUNS, count)]
    if pick < 0.75:
        return _labels(rng, count)[1]
    return rng.choice(words.SERIES)[:count]


def _lines(header: Sequence[str], *columns: Sequence[str]) -> Lines:
    return [list(header), *map(list, zip(*columns, strict=True))]


def _whole(rng: Random, rows: int) -> Lines:
    heading, labels = _labels(rng, min(rows, 9))
    parts = sorted(_parts(rng, len(labels)), reverse=True) if rng.random() < 0.6 else _parts(rng, len(labels))
    return _lines([heading, rng.choice(words.SHARES)], labels, [f"{part}%" for part in parts])


def _ranking(rng: Random, rows: int) -> Lines:
    (heading, labels), (name, form, top) = _labels(rng, rows), _unit(rng)
    lines = _lines([heading, name], labels, _values(rng, len(labels), form, top, rng.random() < 0.6))
    pick = rng.random()
    if pick < 0.1:
        return [line[::-1] for line in lines]
    return [[str(rank or "Rank"), *line] for rank, line in enumerate(lines)] if pick < 0.18 else lines


def _comparison(rng: Random, rows: int) -> Lines:
    (heading, labels), (_, form, top) = _labels(rng, rows), _unit(rng)
    series = _series(rng, min(rows, rng.choice((3, 5, 9))))
    if form == _PERCENT and rng.random() < 0.4:
        series, form = [f"{name} (%)" for name in series], _PLAIN
    columns = [_values(rng, len(labels), form, top) for _ in series]
    if len(labels) > 4 and rng.random() < 0.25:
        gap = rng.choice(("-", "N/A", ""))
        columns[1:] = [[gap if rng.random() < 0.15 else cell for cell in column] for column in columns[1:]]
    return _lines([heading, *series], labels, *columns)


def _stacks(rng: Random, rows: int) -> Lines:
    (heading, labels), series = _labels(rng, min(rows, 8)), rng.choice(words.SERIES)[:rows]
    return [[heading, *series], *([label, *(f"{p}%" for p in _parts(rng, len(series)))] for label in labels)]


def _trend(rng: Random, rows: int) -> Lines:
    (name, form, top), last = _unit(rng), _year(rng)
    series = rng.choice(([name], rng.choice(words.SERIES)[:4]))
    heading, forms = rng.choice(words.PERIODS)
    periods = [period.format(year) for year in range(last - 30, last) for period in forms][-max(rows, 3) :]
    return _lines([heading, *series], periods, *(_values(rng, len(periods), form, top) for _ in series))


def _mixed_units(rng: Random, rows: int) -> Lines:
    heading, labels = _labels(rng, rows)
    amounts = _values(rng, len(labels), *rng.choice(_AMOUNTS), ranked=True)
    change = rng.choice(("{:+.1f}%", "{:.0f}%"))
    others = {
        "Change": [change.format(rng.uniform(-20, 40)) for _ in labels],
        rng.choice(words.SHARES): _values(rng, len(labels), _PERCENT, 95),
        "Owner": [_name(rng) for _ in labels],
    }
    names = rng.sample(list(others), rng.randint(1, 2))
    return _lines(
        [heading, rng.choice(words.MEASURES), *names], labels, amounts, *map(others.__getitem__, names)
    )


def _key_figures(rng: Random, rows: int) -> Lines:
    forms = [
        rng.choice((*_AMOUNTS, (_PERCENT, 95), ("{:.0f} in 10", 9), ("{:.0f}+", 800), *_WORDY))
        for _ in range(min(rows, 12))
    ]
    columns = [[_phrase(rng, 1).capitalize() for _ in forms], [_values(rng, 1, *form)[0] for form in forms]]
    if rows < 6 and rng.random() < 0.4:
        columns.append([_phrase(rng, 2).capitalize() for _ in forms])
    return _lines(["Metric", "Value", "Description"][: len(columns)], *columns)


def _groups(rng: Random, rows: int) -> Lines:
    """A group is named on each of its rows, on its first alone, or on a row of its own."""
    series = [rng.choice(words.SHARES)] if rng.random() < 0.7 else _series(rng, 3)
    style, count = rng.choice(("each", "first", "section")), 2 + (rows > 8) + (rows > 12)
    headings = rng.choice((["Group", "Item"], ["Question", "Option"], ["Category", "Subcategory"]))
    lines = [[*headings[style == "section" :], *series]]
    for _ in range(count):
        heading, labels = _labels(rng, max(2, rows // count))
        group = rng.choice((heading, _phrase(rng, 1).capitalize()))
        if style == "section":
            lines.append([f"**{group}**", *[""] * len(series)])
        for index, label in enumerate(labels):
            lead = [] if style == "section" else [group if style == "each" or not index else ""]
            lines.append([*lead, label, *_values(rng, len(series), _PERCENT, 95)])
    return lines


_SHAPES: dict[Callable[[Random, int], Lines], int] = {
    _whole: 12, _ranking: 24, _comparison: 22, _stacks: 7, _trend: 10,
    _mixed_units: 8, _key_figures: 7, _groups: 10,
}  # fmt: skip
