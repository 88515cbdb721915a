"""Findings in ordered bands: a steady climb or fall, and the commonest band."""

import re
from collections.abc import Iterator
from dataclasses import replace

from showtable.tools.tables.parse.units import is_currency
from showtable.tools.vector.story.claims import Counts, Is, Moves, Ranks
from showtable.tools.vector.story.english.grammar import Phrase, among, is_plural, mentions, tokens
from showtable.tools.vector.story.english.labels import bare, is_people
from showtable.tools.vector.story.english.topic import noun_of
from showtable.tools.vector.story.model import Story
from showtable.tools.vector.story.rules.facts import share_stories, stated
from showtable.tools.vector.story.rules.leaders import Kind, measure_of, where
from showtable.tools.vector.story.rules.run import Run

_NARROW = 1.25


def band_stories(run: Run) -> Iterator[Story]:
    values = list(run.values.values())
    heads = run.sheet.heads(run.axis)
    peaks = [at for at in run.values if run.values[at] == max(values) and heads[at].kind != "other"]
    counts = (
        run.is_whole
        or run.counts
        or (run.counted and len(values) > 3 and sum(values) <= 101)
        or any(row.span for row in run.sheet.table.rows[:1])
    )
    if run.setting.speaks and not counts:
        yield from _gradient(run)
    if run.setting.speaks and len(peaks) == 1 and (said := stated(run, peaks[0])):
        ranks = Ranks(claim="ranks", who=run.names(*peaks), among=run.axis, by=run.figure())
        told = Story("mode", "", (run.ref(peaks[0]),), (ranks, said[1]), run.label(peaks[0]).text)
        yield from share_stories(run, peaks)
        for sentence in (_commonest if counts else _highest)(run, peaks[0], said[0]):
            yield replace(told, headline=sentence)
    yield from range_stories(run) if run.setting.speaks and not counts else ()


def range_stories(run: Run) -> Iterator[Story]:
    """Where the news is that the values hardly differ."""
    low, high = (pick(run.values, key=run.values.__getitem__) for pick in (min, max))
    if (
        len(run.values) > 2
        and (subject := measure_of(run))
        and run.has_ratios
        and run.values[high] <= _NARROW * run.values[low]
    ):
        tests = (
            Is(claim="is", figure=run.figure(), relation="at_least", value=run.values[low]),
            Is(claim="is", figure=run.figure(), relation="at_most", value=run.values[high]),
        )
        claims = tuple(Counts(claim="counts", among=run.axis, test=test, count="all") for test in tests)
        ends = f"{run.printed(low)} to {run.printed(high)}"
        if run.values[low] < run.values[high]:
            yield Story("level", f"{subject.does('range')} only from {ends}", (), claims)


def _gradient(run: Run) -> Iterator[Story]:
    ats, values = list(run.values), list(run.values.values())
    about = f"{run.setting.header if run.axis == 'rows' else ''} {run.setting.topic.by}"
    scale = next((word for word in tokens(about) if among(word, "graded")), "")
    starts = [float(found[0]) for at in ats[1:-1] if (found := re.search(r"\d+", run.names(at)[0]))]
    if scale and len(ats) > 2 and len(starts) == len(ats) - 2 and starts == sorted(starts):
        opening = re.search(r"\d+", run.names(ats[0])[0])
        rose = values[-1] > values[0]
        claim = Moves(claim="moves", series=run.at(), direction="rose" if rose else "fell", every_step=True)
        subject = measure_of(run)
        if opening and float(opening[0]) <= starts[0] and (subject or (run.unit == "%" and run.is_tally)):
            sentence = f"{(subject or Phrase('the share')).does('rise' if rose else 'fall')} with {scale}"
            top = run.ref(ats[-1 if rose else 0])
            yield Story("gradient", sentence, (top,), (claim,), needs_topic=not subject)


def _commonest(run: Run, at: int, figure: str) -> Iterator[str]:
    label = run.label(at)
    header = bare(run.setting.header) if run.axis == "rows" else ""
    noun, share = noun_of(header) if header else None, f", at {figure}" * (run.unit == "%")
    named = noun and not among(noun.head, "vacuous", "period")
    about, names = run.setting.topic.subject, [(noun if noun.counted else noun.one).text] if noun else []
    if (
        noun and about and not noun.counted and f"{about.core} ".startswith(f"{noun.core} ")
    ):  # "time spent online"
        names.insert(0, about.one.core if " of " in about.tail else about.one.text)
    if not label.text:
        return
    if label.form == "band" and "age" in tokens(header):
        yield f"the largest age group is {label.text}{share}"
    elif label.form == "band" and noun and among(noun.head, "duration") and noun.tail.startswith(" of "):
        band = label.text if tokens(label.text.replace("to", "")) else f"{label.text} {noun.core}"
        yield f"{band}{noun.tail} is most common{share}"
    elif label.form == "band" and noun and is_plural(noun.head) and not noun.counted:
        measured = (
            about and not is_plural(about.head) and among(about.head, "high", "large", "long", "extent")
        )
        unit = "" if tokens(label.text.replace("to", "")) else f" {noun.core}"
        verb = noun.tail.strip().removesuffix("ed")
        name = verb if among(verb, "long") else about.text if about and measured else ""  # "Minutes waited"
        yield (
            f"the most common {name} is {label.text}{unit}"
            if name
            else f"{label.text}{unit} is most common{share}"
        )
    elif label.form == "band" and noun and noun.counted and run.counted and share:
        things = noun.one.text if label.text == "1" else noun.text
        yield f"{figure} of {run.counted} have {'one' if label.text == '1' else label.text} {things}"
    elif label.form == "band" and noun and named:
        yield from (f"the most common {'number of ' * noun.counted}{name} is {label.text}" for name in names)
    title = run.setting.topic.title
    words = f"{run.setting.topic.text} {header} {run.name}"
    if share and title.endswith("?"):
        yield f"{title} {figure} say {run.quote(at)}"
    elif label.form in ("thing", "quality") and noun and named and share and Kind(run).counts_labels:
        yield from (f"the most common {name} is {label.text}{share}" for name in names)
    if any(map(is_currency, (run.unit or "").split())):
        return  # Sums of money are no answers.
    if mentions(words, "asked") or "?" in words or run.sheet.table.order == "rating":
        yield f"{figure} say “{run.quote(at)}”" if share else f"the most common answer: {run.quote(at)}"
    elif mentions(words, "people") and not run.cast.named and label.form in ("band", "thing", "quality"):
        yield f"the most common answer is {label.text}{share}"


def _highest(run: Run, at: int, figure: str) -> Iterator[str]:
    label = run.label(at)
    plain = label.form == "band" or run.is_size or is_people((tokens(label.text) or ("",))[-1])
    if plain and (subject := measure_of(run)) and (place := where(run, at)):
        yield f"{subject.does('are')} highest {place}, at {figure}"
