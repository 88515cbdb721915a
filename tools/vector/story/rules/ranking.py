"""Findings in one list of things: the largest, its share, its lead, and the odd one out."""

from collections.abc import Iterator
from dataclasses import replace

from showtable.tools.vector.story.claims import Claim, Compares, Counts, Is, Moves, Ranks
from showtable.tools.vector.story.claims.cells import Block
from showtable.tools.vector.story.english import numbers
from showtable.tools.vector.story.english.grammar import (
    Phrase,
    action_of,
    among,
    is_country,
    is_plural,
    lower_case,
    mentions,
    stems,
    tokens,
)
from showtable.tools.vector.story.english.topic import Noun
from showtable.tools.vector.story.model import Callout, Story
from showtable.tools.vector.story.rules.run import Run
from showtable.tools.vector.subject.topic import is_funnel

_CLEAR_LEAD = 1.03


def ranking_stories(run: Run, own_name: bool = True) -> Iterator[Story]:
    heads = run.sheet.heads(run.axis)
    low = run.column.measure == "rank" or max(run.values.values()) <= 0 or _is_race(run)
    order = sorted(
        (at for at in run.values if heads[at].kind != "other"), key=run.values.__getitem__, reverse=not low
    )
    if len(order) < 2:
        return
    if mentions(run.setting.topic.title, "lowest"):
        yield Story("figure", "", (run.ref(next(iter(run.values))),) if _is_sorted(run) else ())
        return
    top = next((at for at in order if run.ref(at) in run.setting.highlight), order[0])
    place = order.index(top) + 1
    ranks = Ranks(
        claim="ranks",
        who=run.names(top),
        among=run.axis,
        by=run.figure(),
        end="smallest" if low and run.column.measure != "rank" else "largest",
        place=place,
    )
    yield from _sign_exception(run, own_name)
    outdone = any(value >= run.values[top] for at, value in run.values.items() if heads[at].kind == "other")
    if who := run.phrase(top):
        told = Story("leader", "", (run.ref(top),), (ranks,), who.text)
        if low:
            yield from _lowest(run, who, told) if place == 1 else ()
        else:
            yield from _shares(run, order, top, own_name)
            yield from _ratio(run, order, who, own_name) if place == 1 else ()
            for sentence in _superlatives(run, who, place, own_name) if place <= 10 and not outdone else ():
                told = replace(told, headline=sentence)
                if place == 1:
                    yield _with_lead(told, run, order)
                yield told
    elif (
        place == 1
        and not low
        and run.setting.speaks
        and (action := action_of(run.setting.label(run.axis, top)))
    ):
        for words in (
            words for words in _ranked_things(run, own_name) if mentions(words, "aim") and not outdone
        ):
            yield Story("leader", f"the {words} is to {action}", (run.ref(top),), (ranks,), action)
    elif place == 1 and not low and (when := run.period(top)) and (noun := run.subject(own_name)):
        yield Story(
            "leader", f"{noun.phrase.does('are')} highest {when.when}", (run.ref(top),), (ranks,), when.name
        )
    leaders = [at for at in order if run.values[at] == run.values[order[0]]]
    if len(leaders) < min(len(order), 4):
        yield Story("figure", "", tuple(map(run.ref, leaders)))


def funnel_story(run: Run) -> Story | None:
    ats, values = list(run.values), list(run.values.values())
    if values != sorted(values, reverse=True) or not is_funnel(run.setting.topic.text, run.names(*ats)):
        return None
    told, first = Story("funnel", "", (run.ref(ats[-1]),)), run.phrase(ats[0])
    if not (first and first.plural and run.has_ratios) or run.unit == "%":
        return told
    said = numbers.percent(100 * values[-1] / values[0])
    claim = Is(claim="is", figure=run.figure(ats[-1], take="share", against=run.at(ats[0])), value=said.value)
    last = run.phrase(ats[-1])
    ending = f"become {last.text}" if last and last.plural else "reach the last stage"
    sentence = f"{said.words} of {first.text} {ending}"
    return replace(told, headline=sentence, claims=(claim,), accent=said.words)


def _is_sorted(run: Run) -> bool:
    values = list(run.values.values())
    return values in (sorted(values), sorted(values, reverse=True))


def _is_race(run: Run) -> bool:
    return run.column.better == "lower" and "time" in tokens(run.name)


def _lowest(run: Run, who: Phrase, told: Story) -> Iterator[Story]:
    if _is_race(run) and run.cast.named:
        yield replace(told, kind="first_place", headline=f"{who.text} had the fastest time")


def _sign_exception(run: Run, own_name: bool) -> Iterator[Story]:
    """The one gain among losses, or the one loss among gains."""
    below, above = ([at for at, value in run.values.items() if value * sign > 0] for sign in (-1, 1))
    odd = min(below, above, key=len)
    if len(odd) != 1 or len(run.values) < 4:
        return
    test = Is(claim="is", figure=run.figure(), relation="under" if odd is below else "over", value=0)
    claim = Counts(claim="counts", among=run.axis, test=test, only=run.names(*odd))
    told = Story("exception", "", (run.ref(odd[0]),), (claim,))
    if (who := run.phrase(odd[0])) and (noun := run.subject(own_name)):
        if noun.head == "profit":
            yield replace(
                told,
                headline=f"only {who.text} made a {'loss' if odd is below else 'profit'}",
                accent=who.text,
            )
        elif noun.head in ("growth", "return", "returns", "inflation"):
            sign = "negative" if odd is below else "positive"
            yield replace(told, headline=f"only {who.text} had {sign} {noun.core}", accent=who.text)
    yield told


def is_whole(run: Run) -> bool:
    ref = run.cells[0]
    whole = run.sheet.whole_of(Block([ref.row], [ref.column]))
    return whole is not None and set(whole.cells) == {cell[1:] for cell in run.cells}


def _total(run: Run, own_name: bool) -> Noun | None:
    """What the values add up to. A bare list of countries or firms is seldom all of them."""
    whole = is_whole(run)
    noun = run.subject(own_name, shares=whole)
    if not noun or not (noun.is_summed or (whole and among(noun.head, "use"))) or " per " in noun.tail:
        return None
    topic = run.setting.topic
    divided = noun == topic.subject and (topic.by or (noun.is_measure and not run.cast.named))
    return noun if whole or (divided and run.unit != "%") else None


def _shares(run: Run, order: list[int], top: int, own_name: bool) -> Iterator[Story]:
    if not is_whole(run) or not (noun := _total(run, own_name)):
        return
    scale = 1 if run.unit == "%" else 100 / (sum(run.values.values()) or 1)
    for kind, ats, least in (("majority", [top], 47), ("top_two", order[:2], 50), ("portion", [top], 20)):
        share = sum(run.values[at] for at in ats) * scale
        names = [name for at in ats if (name := run.phrase(at))]
        crowded = len(ats) > 1 and (len(order) < 5 or any(" and " in name.text for name in names))
        close = (
            top == order[0]
            and run.values[ats[-1]] < _CLEAR_LEAD * run.values[order[min(len(ats), len(order) - 1)]]
        )
        if share < least or len(names) < len(ats) or crowded or close:
            continue
        who = names[0] if len(ats) == 1 else Phrase(" and ".join(name.text for name in names), True)
        said = numbers.portion(share)
        claim = Is(
            claim="is", figure=run.figure(*ats, take="share"), relation=said.relation, value=said.value
        )
        sentence = f"{who.does('account for')} {said.words} of {noun.whole}"
        yield Story(kind, sentence, tuple(map(run.ref, ats)), (claim,), who.text)


def _has(run: Run, noun: Noun) -> bool:
    """Is "Spain has the most visitors" safe, or may they be visitors from Spain?"""
    flows = among(noun.head, "flow") or run.cast.sort("flow")
    if noun.tail.startswith((" in ", " to ", " at ")) or (flows and run.cast.places):
        return False
    if among(noun.head, "rated") and run.unit != "%" and "per" not in tokens(f"{run.name} {noun.tail}"):
        return False
    if among(noun.head, "use") or noun.head in ("percentage", "proportion", "share"):
        return bool(run.cast.places) or noun.core.endswith("market share")
    return run.cast.named or not noun.is_summed or noun.head == "capacity"


def _lead(run: Run, order: list[int]) -> tuple[str, Claim] | None:
    if not run.has_ratios or not (said := numbers.multiple(run.values[order[0]] / run.values[order[1]])):
        return None
    figure = run.figure(order[0], take="ratio", against=run.at(order[1]))
    return said.words + numbers.times(said.value), Is(
        claim="is", figure=figure, relation=said.relation, value=said.value
    )


def _ratio(run: Run, order: list[int], who: Phrase, own_name: bool) -> Iterator[Story]:
    noun, second, lead = run.subject(own_name), run.phrase(order[1]), _lead(run, order)
    if noun and second and lead and noun.is_count and _has(run, noun):
        sentence = f"{who.does('have')} {lead[0]} as many {noun.text} as {second.text}"
        yield Story("ratio", sentence, (run.ref(order[0]),), (lead[1],), who.text, (run.ref(order[1]),))


def _with_lead(told: Story, run: Run, order: list[int]) -> Story:
    """Adds the size of the lead, which the chart shows but does not state."""
    values = [run.values[at] for at in order]
    size = max((n for n in range(2, min(len(order), 11)) if sum(values[1 : n + 1]) < values[0]), default=0)
    claim: Claim
    noun = run.subject()
    if size and noun and noun.is_summed and " per " not in noun.tail and run.unit != "%" and run.has_ratios:
        which = "other" if size + 1 == len(run.values) else "next"
        text = f"More than the {which} {numbers.count(size)} combined"
        rest = run.figure(*order[1 : size + 1])
        claim = Compares(claim="compares", figure=run.figure(order[0]), relation="more", than=rest)
    elif (lead := _lead(run, order)) and len(order) > 2:
        text, claim = f"{lead[0].capitalize()} the next highest", lead[1]
    else:
        return told
    return replace(told, callouts=(Callout(told.focus[0], text),), claims=(*told.claims, claim))


def _superlatives(run: Run, who: Phrase, place: int, own_name: bool) -> Iterator[str]:
    """Ways to say that it is the largest, or the third largest, the best first."""
    nth = f"{numbers.ordinal(place)}-" * (place > 1)
    if place == 1:
        yield from (f"{who.does('are')} the {words}" for words in _ranked_things(run, own_name))
    noun, values = run.subject(own_name), sorted(run.values.values())
    if noun and mentions(noun.core, "superlative"):
        return
    if noun and _has(run, noun) and not stems(noun.head) & stems(who.text):
        one = noun if noun.is_count or among(noun.head, "money") else noun.one
        size = (
            "largest" if among(noun.head, "large") else "longest" if among(noun.head, "long") else "highest"
        )
        word = "most" if noun.is_count else size
        if is_country(noun.tail.removeprefix(" of ")):
            one = replace(one, tail=noun.tail.replace(" of ", " in "))
        if not one.tail.startswith(" of ") or noun.head in ("percentage", "rate", "share"):
            yield f"{who.does('have')} the {nth}{word} {one.text.removeprefix('global ')}"
        elif run.cast.places and word == "highest":
            yield f"{noun.phrase.does('are')} {nth}highest in {who.text}"
    elif (total := _total(run, own_name)) and _CLEAR_LEAD * values[-2] < values[-1]:
        yield f"{who.does('account for')} the {nth}largest share of {total.whole}"


def _ranked_things(run: Run, own_name: bool) -> Iterator[str]:
    """Where values only count the rows: "top reason", "most used app", "largest sector"."""
    topic, header = run.setting.topic, run.title if own_name else ""
    about, listed = f"{topic.title} {header}", topic.subject
    if listed and is_plural(listed.head) and among(listed.core.split()[0], "superlative"):
        values = list(run.values.values())
        if values == sorted(values, reverse=True):
            yield listed.one.text
    rest = {word for word in stems(header) if not among(word, "generic", "use", "liked", "asked", "people")}
    if rest or mentions(f"{topic.text} {header}", "change", "projected") or run.column.better == "lower":
        return
    if run.unit != "%" and run.column.measure != "amount":
        return
    heading = (
        lower_case(run.setting.header) if run.axis == "rows" and len(tokens(run.setting.header)) < 3 else None
    )
    nouns = [topic.subject.one] if topic.subject and is_plural(topic.subject.head) else []
    nouns += [Noun(heading).one] if heading and heading.replace(" ", "").isalpha() else []
    for noun in nouns:
        core = " ".join(
            word for word in noun.core.split() if not among(word, "liked", "use") and "most" not in word
        )
        tail = noun.tail.removeprefix(" used")
        tails = [""] if " by " in tail else [tail, ""]
        if among(noun.head, "ranked") and run.unit == "%":
            yield from (f"top {core}{tail}" for tail in tails if tail or " " in core or noun.head != "factor")
        elif among(noun.head, "used") and run.unit == "%" and mentions(about, "use", "liked"):
            yield from (
                f"most {'popular' if mentions(about, 'liked') else 'used'} {core}{tail}" for tail in tails
            )
        elif among(noun.head, "slice") and core not in ("category", "group", "source") and is_whole(run):
            yield f"largest {core}"


def gradient_stories(run: Run, own_name: bool = True) -> Iterator[Story]:
    """Values that climb or fall band by band."""
    ats, values = list(run.values), list(run.values.values())
    scale = next(
        (word for word in tokens(f"{run.setting.header} {run.setting.topic.by}") if among(word, "graded")), ""
    )
    firsts = [label[0] for at in ats if (label := run.setting.label(run.axis, at))]
    ascending = all(map(str.isdigit, firsts[1:-1])) and firsts[1:-1] == sorted(firsts[1:-1])
    if scale and ascending and len(ats) > 3 and not is_whole(run) and (noun := run.subject(own_name)):
        rose = values[-1] > values[0]
        claim = Moves(claim="moves", series=run.at(), direction="rose" if rose else "fell", every_step=True)
        sentence = f"{noun.phrase.does('rise' if rose else 'fall')} with {scale}"
        if not noun.is_count:
            yield Story("gradient", sentence, (run.ref(ats[-1]),), (claim,))
    peaks = [at for at in ats if run.values[at] == max(values)]
    if len(peaks) < 3:
        yield Story("mode", "", tuple(map(run.ref, peaks)))
