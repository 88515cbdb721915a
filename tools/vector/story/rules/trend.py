"""Findings in one series over time: the exception, the turn, and the change from end to end."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from itertools import pairwise
from statistics import median

from showtable.tools.vector.story.claims import Claim, Counts, Is, Moves, Ranks
from showtable.tools.vector.story.english import numbers
from showtable.tools.vector.story.english.grammar import Phrase, among, is_plural, mentions, stems, tokens
from showtable.tools.vector.story.english.labels import bare
from showtable.tools.vector.story.english.topic import noun_of
from showtable.tools.vector.story.model import Callout, Story
from showtable.tools.vector.story.rules.facts import stated
from showtable.tools.vector.story.rules.leaders import whose_share
from showtable.tools.vector.story.rules.run import Run

_MANY_TIMES = 25
"""Past this multiple, the two figures say more than their ratio does."""
_TURN = 0.35
"""A turn gives back at least this much of the series' range."""
_SMOOTH = 2.5
"""A series that travels more than so many times its range is too noisy for its ends to speak for it."""


def times_of(run: Run) -> list[float]:
    heads = run.sheet.heads(run.axis)
    return [heads[at].time or 0 for at in run.values]


def is_past(run: Run) -> bool:
    return max(times_of(run)) < date.today().year + 1


def is_yearly(run: Run) -> bool:
    return all(a > 1000 and abs(b - a - 1) < 0.01 for a, b in pairwise(times_of(run)))


def is_smooth(run: Run) -> bool:
    values = list(run.values.values())
    return sum(abs(b - a) for a, b in pairwise(values)) <= _SMOOTH * (max(values) - min(values))


def _fair_start(run: Run) -> int:
    """The first period or, if the values follow the seasons, the first in the last one's time of year."""
    ats, times = list(run.values), times_of(run)
    steps = [b - a for a, b in pairwise(run.values.values())]
    year = round(1 / (median(b - a for a, b in pairwise(times)) or 1))
    repeats = sum(a * b for a, b in zip(steps, steps[year:], strict=False))
    if year < 2 or len(ats) <= year or times[0] < 1000:
        return ats[0]
    alike = next(
        at for at, time in zip(ats, times, strict=True) if abs((times[-1] - time + 0.5) % 1 - 0.5) < 0.01
    )
    first, then, last = (run.values[at] for at in (ats[0], alike, ats[-1]))
    # A year or two is too short to look rough, so there it is enough that the two starts disagree.
    swings = not is_smooth(run) or (len(ats) <= 3 * year and (last - first) * (last - then) < 0)
    return alike if swings and 2 * repeats >= sum(step**2 for step in steps[year:]) else ats[0]


def is_seasonal(run: Run) -> bool:
    return _fair_start(run) != next(iter(run.values))


def span(run: Run, start: int | None = None) -> str:
    """From the first period to the last, in words. Empty if they cannot be said."""
    ats = list(run.values)
    first, last = run.period(ats[0] if start is None else start), run.period(ats[-1])
    if not first or not last or first == last or not is_past(run):
        return ""
    if len(ats) == 2 and is_yearly(run):
        part = re.match(r"[A-Z][a-z]|[QH]\d", run.names(ats[-1])[0]) or " " in last.name
        return "in a year" if part else last.when
    a, b = first.name.rpartition(" "), last.name.rpartition(" ")
    return f"between {a[0] if a[0] and b[0] and a[2] == b[2] else first.name} and {last.name}"


def moved(run: Run, start: int, end: int) -> tuple[str, tuple[Claim, ...]]:
    """How far it went between two periods: "more than doubled", "fell 12%", "rose from 4% to 9%"."""
    a, b = run.values[start], run.values[end]
    first, last = run.names(start, end)
    if run.column.measure == "rank":
        claim = Moves(
            claim="moves", series=run.at(), direction="rose" if b < a else "fell", start=first, end=last
        )
        places = [numbers.ordinal(int(v), max(a, b) <= 10) if v.is_integer() else f"{v:g}" for v in (a, b)]
        return f"{'climbed' if b < a else 'slipped'} from {places[0]} to {places[1]}", (claim,)
    verb = "rose" if b > a else "fell"
    moves = Moves(
        claim="moves", series=run.at(), direction="rose" if b > a else "fell", start=first, end=last
    )
    if run.has_ratios:
        ratio = run.figure(end, take="ratio", against=run.at(start))
        long = a >= 1000 and not run.is_money
        if (b / a < _MANY_TIMES or long) and (said := numbers.multiple(b / a)):
            size = int(said.value)
            fold = f"{numbers.count(size)}{'-' * (size > 10)}fold"
            words = {2: f"{said.words}doubled", 3: f"{said.words}tripled"}.get(
                size, f"rose {said.words}{fold}"
            )
            return words, (Is(claim="is", figure=ratio, relation=said.relation, value=said.value),)
        if 0.4 < b / a <= 0.5:
            words = "halved" if b / a > 0.49 else "more than halved"
            return words, (Is(claim="is", figure=ratio, relation="at_most", value=0.5),)
        if run.unit != "%" and b / a < _MANY_TIMES:
            said = numbers.percent(abs(b / a - 1) * 100)
            figure = run.figure(end, take="percent_change", against=run.at(start))
            return f"{verb} {said.words}", (
                Is(claim="is", figure=figure, value=said.value * (1 if b > a else -1)),
            )
    ends = (Is(claim="is", figure=run.figure(at), value=run.values[at]) for at in (start, end))
    return f"{verb} {from_to(run, start, end)}", (moves, *ends)


def from_to(run: Run, start: int, end: int) -> str:
    before, after = (run.printed(at).partition(" per ")[0] for at in (start, end))
    unit = re.search(r"(?: \D+)?$", after)
    return f"from {before.removesuffix(unit[0] if unit else '')} to {after}"


def plain_subject(run: Run) -> Phrase | None:
    """What a lone series measures, where no stricter reading names it: its header, its topic, or its unit."""
    topic, header = run.setting.topic, bare(run.title)
    derived = any(column.kind == "change" for column in run.sheet.table.columns)
    about = f"{topic.text} {run.name}"
    if not run.setting.speaks or run.column.measure == "rank":
        return None
    if mentions(f"{run.name} {' '.join(topic.asides)}", "change") or (
        run.is_generic and mentions(topic.text, "change") and not derived
    ):
        if (own := noun_of(header)) and own.head == "growth":
            return Phrase(own.text)
        return next((Phrase(rate) for rate in ("inflation", "growth") if rate in tokens(about)), None)
    if min(run.values.values()) < 0:
        return topic.subject.phrase if topic.subject and among(topic.subject.head, "signed") else None
    alone = len(run.sheet.items(run.other)) == 1
    if not alone and run.cast_across.places:
        return None
    named = topic.subject if run.is_generic and alone else noun_of(header)
    if not alone and run.unit != "%" and (own := topic.naming(header)) and own.is_measure:
        return own.phrase
    text = " ".join(word for word in (named.text if named else "").split() if not among(word, "projected"))
    noun = noun_of(text) if text else None
    if noun and named and run.unit != "%" and not among(noun.head, "generic") and not run.cast_across.named:
        if (
            noun.is_count
            and "per" not in tokens(about)
            and not (run.unit or "").partition("{")[0].strip("kmnb ")
        ):
            return noun.phrase
        if (
            noun.is_measure
            or noun.is_plain
            or noun.core.split()[-1].isupper()
            or stems(noun.text) <= stems(topic.text)
        ):
            return noun.phrase if noun.is_measure else Phrase(noun.text, is_plural(noun.head))
    if (
        noun
        and noun.is_measure
        and not noun.is_summed
        and noun.head not in ("percentage", "share", "proportion")
    ):
        return noun.phrase
    if run.unit != "%" or not alone:
        return None
    if topic.subject and not is_plural(topic.subject.head) and stems(header) == stems(topic.subject.head):
        return Phrase(topic.subject.text)  # "Support for the bypass", over "Support %"
    return Phrase(f"the share of {things}") if (things := whose_share(run)) else None


def outlook_stories(run: Run, subject: Phrase | None) -> Iterator[Story]:
    """Where a series runs into forecasts, the last of them."""
    if not subject or not run.values:
        return
    last = next(reversed(run.refs))
    marked = run.sheet.status(*run.refs[last][1:]) == "forecast"
    if not (marked or is_projected(run)) or run.column.measure == "rank" or not (when := run.period(last)):
        return
    value = run.sheet.quantity(*run.refs[last][1:]).value
    start = next(reversed(run.values)) if marked else next(iter(run.values))
    rose = value > run.values[start]
    moves = Moves(
        claim="moves",
        series=run.at(),
        direction="rose" if rose else "fell",
        start=run.names(start)[0],
        end=run.names(last)[0],
        forecast=marked,
    )
    size = Is(claim="is", figure=run.figure(last), value=value, forecast=marked)
    figure = run.printed(last)
    sentence = f"{subject.does('are')} forecast to {'reach' if rose else 'fall to'} {figure} {when.when}"
    yield Story("forecast", sentence, (run.ref(last),), (moves, size), figure)


def is_projected(run: Run) -> bool:
    return mentions(f"{run.setting.topic.text} {run.name}", "projected") or not is_past(run)


def trend_stories(run: Run, subject: Phrase | None) -> Iterator[Story]:
    ats, values = list(run.values), list(run.values.values())
    if len(ats) < 2 or not subject:
        return
    yield from outlook_stories(run, subject)
    vague = among(subject.text.removeprefix("the "), "portion", "filler")
    if vague or not is_past(run) or (is_projected(run) and len(run.refs) == len(ats)):
        return
    slots = {
        "subject": subject.text,
        "was": subject.does("were"),
        "its": "their" if subject.plural else "its",
    }
    for told in _findings(run, ats, values):
        if told.headline:
            yield replace(told, headline=told.headline.format(**slots))


def _findings(run: Run, ats: list[int], values: list[float]) -> Iterator[Story]:
    reach, last = max(values) - min(values), ats[-1]
    if run.column.measure != "rank":
        yield from _one_loss(run)
        yield from _last_step(run, ats, values)
        if run.has_ratios and reach <= 0.02 * max(values) and len(ats) > 2:
            claim = Moves(claim="moves", series=run.at(), direction="steady")
            yield Story(
                "level", span(run) and f"{{subject}} barely changed {span(run)}", (run.ref(last),), (claim,)
            )
            return
        yield from _turns(run, ats, values, reach)
    change = values[-1] - values[0]
    weekdays = (latest := run.period(last)) and latest.name.endswith("day")
    if change and abs(change) >= 0.4 * reach and not weekdays:
        start = _fair_start(run)
        words, claims = moved(run, start, last) if start != last else ("", ())
        fair = run.values[last] - run.values[start]
        rose = (fair > 0) != (run.column.measure == "rank")
        if words and (fair * change > 0 or (fair and len(ats) <= 12)):
            times = times_of(run)
            years = round(times[-1] - times[ats.index(start)], 2)
            whens = [span(run, start)]
            if times[0] > 1000 and years > 1 and years % 1 == 0:
                whens.append(f"in {numbers.count(int(years))} years")
            endings = [f" {when}" for when in whens if when] + [""] * (start == ats[0] and times[0] > 1000)
            for ending in endings:
                kind = "growth" if rose else "decline"
                yield Story(kind, f"{{subject}} {words}{ending}", (run.ref(last),), claims, words)
    if run.column.measure != "rank":
        yield _extreme(run, max(ats, key=run.values.__getitem__), high=True)


def _extreme(run: Run, at: int, high: bool) -> Story:
    claim = Ranks(
        claim="ranks",
        who=run.names(at),
        among=run.axis,
        by=run.figure(),
        end="largest" if high else "smallest",
    )
    when = run.period(at)
    inside = at not in (next(iter(run.values)), next(reversed(run.values)))
    words = "{subject} peaked" if high and inside else "{was} highest" if high else "{subject} hit a low"
    claims: tuple[Claim, ...] = (claim,)
    # A bare number would need its unit, which the subtitle gives.
    if high and inside and (run.unit == "%" or run.is_money) and (said := stated(run, at)):
        words, claims = f"{words} at {said[0]}", (claim, said[1])
    sentence = f"{words} {when.when}" if when and len(run.values) > 2 else ""
    return Story("peak" if high else "trough", sentence, (run.ref(at),), claims, when.name if when else "")


def _turns(run: Run, ats: list[int], values: list[float], reach: float) -> Iterator[Story]:
    turns = []
    for high, at in (
        (True, max(ats, key=run.values.__getitem__)),
        (False, min(ats, key=run.values.__getitem__)),
    ):
        there, back = abs(run.values[at] - values[0]), abs(run.values[at] - values[-1])
        times = times_of(run)
        seasonal = times[-1] - times[ats.index(at)] < 1 and times[-1] - times[0] > 3 and not is_smooth(run)
        if min(there, back) >= _TURN * reach > 0 and not seasonal:
            turns.append((abs(run.values[at] - sorted(values)[len(values) // 2]), high, at))
    if turns and max(times_of(run)) < 1000:  # Round a week or a year, the high point is the news.
        yield _extreme(run, max(ats, key=run.values.__getitem__), high=True)
        return
    for _, high, at in sorted(turns, reverse=True)[:1]:
        told = _extreme(run, at, high)
        yield from _since_peak(run, ats, told) if high and told.headline else ()
        # A climb from the low is the news only if it has gone well past where the series began.
        if not high and values[-1] == max(values) and values[-1] - values[0] >= _TURN * reach:
            words, claims = moved(run, at, ats[-1])
            if (when := run.period(at)) and (since := span(run, at)):
                since = since if " from " in words else f"from {{its}} low {when.when}"
                low, claims = (run.ref(at),), (*claims, *told.claims)
                yield Story("turn", f"{{subject}} {words} {since}", (run.ref(ats[-1]),), claims, words, low)
        if told.headline and run.has_ratios and run.unit != "%" and is_smooth(run):
            change = (values[-1] / run.values[at] - 1) * 100
            said = numbers.percent(abs(change))
            figure = run.figure(ats[-1], take="percent_change", against=run.at(at))
            size = Is(claim="is", figure=figure, value=-said.value if high else said.value)
            note = Callout(run.ref(ats[-1]), f"{said.words} {'below the peak' if high else 'above the low'}")
            if abs(change) >= 15:
                yield replace(told, callouts=(note,), claims=(*told.claims, size))
        yield told


def _since_peak(run: Run, ats: list[int], peak: Story) -> Iterator[Story]:
    """An early peak is old news once the series has stayed far below it."""
    top, last, late = max(ats, key=run.values.__getitem__), ats[-1], ats[-len(ats) // 4 :]
    if len(ats) < 12 or not is_yearly(run) or 3 * ats.index(top) > len(ats) or min(run.values.values()) < 0:
        return
    (a, then), (b, now) = ((stated(run, at), run.period(at)) for at in (top, last))
    if a and b and then and now and 3 * max(run.values[at] for at in late) < run.values[top]:
        sentence = f"{{subject}} fell from {a[0]} {then.when} to {b[0]} {now.when}"
        yield Story("decline", sentence, (run.ref(last),), (*peak.claims, a[1], b[1]), "fell", peak.focus)


def _one_loss(run: Run) -> Iterator[Story]:
    below = [at for at, value in run.values.items() if value < 0]
    if len(below) == 1 and len(run.values) > 3:
        test = Is(claim="is", figure=run.figure(), relation="under", value=0)
        claim = Counts(claim="counts", among=run.axis, test=test, only=run.names(*below))
        when, unit = run.period(below[0]), run.setting.header.lower()
        sentence = f"{{was}} negative only {when.when}" if when else ""
        if when and among(unit, "period") and (noun := run.subject()) and noun.head in ("profit", "profits"):
            sentence = f"{when.name} was the only {unit} with a loss"
        yield Story("exception", sentence, (run.ref(below[0]),), (claim,), when.name if when else "")


def _last_step(run: Run, ats: list[int], values: list[float]) -> Iterator[Story]:
    """A run of years in one direction, broken by the latest."""
    steps = [b - a for a, b in pairwise(values)]
    length = next((n for n, step in enumerate(reversed(steps[:-1])) if step * steps[-1] >= 0), len(steps) - 1)
    if length < 3 or not is_yearly(run) or abs(steps[-1]) < 0.1 * (max(values) - min(values)):
        return
    words, claims = moved(run, ats[-2], ats[-1])
    start, end = run.names(ats[-2 - length], ats[-2])
    fell = steps[-1] < 0
    before = Moves(
        claim="moves",
        series=run.at(),
        direction="rose" if fell else "fell",
        start=start,
        end=end,
        every_step=True,
    )
    when = run.period(ats[-1])
    words = words.partition(" from ")[0]
    # The run may be older than the table.
    years = f"{numbers.count(length)} years" if length < len(steps) - 1 else "years"
    sentence = (
        f"{{subject}} {words} {when.when} after {years} of {'rises' if fell else 'falls'}" if when else ""
    )
    yield Story("turn", sentence, (run.ref(ats[-1]),), (*claims, before), words)
