"""Findings in one list of things: the largest, its share, its lead, and the odd one out."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from showtable.tools.vector.story.claims import Claim, Compares, Counts, Is, Ranks
from showtable.tools.vector.story.english import numbers
from showtable.tools.vector.story.english.grammar import (
    Phrase,
    among,
    is_country,
    is_participle,
    is_plural,
    mentions,
    relations,
    stems,
    tokens,
)
from showtable.tools.vector.story.english.labels import bare, stands_apart
from showtable.tools.vector.story.english.topic import Noun, noun_of
from showtable.tools.vector.story.model import Callout, Story
from showtable.tools.vector.story.rules.bands import range_stories
from showtable.tools.vector.story.rules.facts import figure_stories, share_stories, stated
from showtable.tools.vector.story.rules.leaders import (
    Kind,
    change_sentences,
    kind_sentences,
    last_resort,
    measure_of,
    pair_sentences,
    topic_sentences,
    where,
)
from showtable.tools.vector.story.rules.run import Run
from showtable.tools.vector.story.rules.shares import (
    CLEAR_LEAD,
    is_close,
    part_stories,
    total_of,
    whole_of,
)


def ranking_stories(run: Run, own_name: bool = True) -> Iterator[Story]:
    heads = run.sheet.heads(run.axis)
    low = run.column.measure == "rank" or max(run.values.values()) <= 0 or _is_race(run)
    order = sorted(
        (at for at in run.values if heads[at].kind != "other"), key=run.values.__getitem__, reverse=not low
    )
    if len(order) < 2:
        return
    if mentions(run.setting.topic.title, "lowest") and not low:
        return
    top = next((at for at in order if run.ref(at) in run.setting.highlight), order[0])
    if (
        run.axis == "rows"
        and run.sheet.table.order == "rank"
        and order[0] != next(iter(run.values))
        and not run.setting.highlight
    ):
        return  # The table is ranked by something else.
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
    label, told = run.label(top), Story("leader", "", (run.ref(top),), (ranks,))
    told = replace(told, accent=label.text)
    if low:
        yield from _lowest(run, label.phrase, told) if place == 1 and label.phrase else ()
    elif run.setting.speaks:
        yield from _leading(run, order, top, told, own_name)


def first_place_stories(run: Run) -> Iterator[Story]:
    """A table that gives its own ranking, whatever its columns measure."""
    columns = [column.name for column in run.sheet.table.columns if column.role == "rank"]
    top = next(iter(run.values))
    if run.sheet.table.order == "rank" and len(columns) == 1 and run.cast.named and (who := run.phrase(top)):
        first = Is(claim="is", figure=run.figure(top).model_copy(update={"columns": columns}), value=1)
        alone = Ranks(claim="ranks", who=run.names(top), by=first.figure.model_copy(update={"rows": []}))
        yield Story("first_place", f"{who.does('rank')} first", (run.ref(top),), (first, alone), who.text)


def _leading(run: Run, order: list[int], top: int, told: Story, own_name: bool) -> Iterator[Story]:
    """From the sentence that says most about the subject to the one that needs to know least."""
    heads, label, place = run.sheet.heads(run.axis), run.label(top), order.index(top) + 1
    level = place == 1 and is_close(run, *order[:2]) and not run.setting.highlight
    ranked = (kind := Kind(run)).noun and among(kind.noun.head, "ranked") and kind.superlative
    if (
        place == 1
        and kind.noun
        and not among(kind.noun.head, "ranked", "replied")
        and stands_apart(run.quote(top))
    ):
        yield from _first_of_kind(run, order)
    if not ranked:
        yield from share_stories(run, [top])
        if said := stated(run, top):
            for sentence in topic_sentences(run, label, said[0]):
                yield Story("fact", sentence, told.focus, (said[1],), label.text)
    if label.phrase:
        if run.is_whole and (total := total_of(run, own_name)):
            yield from part_stories(run, order, top, total.whole)
        elif run.is_whole and run.unit == "%" and len(order) == 2 and (whole := whole_of(run)):
            yield from part_stories(run, order, top, whole)
        yield from _ratio(run, order, label.phrase, own_name) if place == 1 else ()
        yield from _times_as_high(run, order) if place == 1 and len(order) == 2 else ()
    if level:
        yield from _level(run, order, told, own_name)
    sentences: Iterable[str] = ()
    if label.phrase and place <= 10:
        sentences = _superlatives(run, label.phrase, place, own_name)
    if place == 1:
        sentences = chain(sentences, kind_sentences(run, top))
    for sentence in sentences:
        yield from [_with_lead(replace(told, headline=sentence), run, order)] * (place == 1)
        yield replace(told, headline=sentence)
    if place > 1:
        return
    yield from _times_as_high(run, order)
    # Rates, each of its own base, may add up to 100 by chance.
    shares = run.unit == "%" and (run.is_tally or mentions(run.name, "portion"))
    summed = shares or (run.counts and run.is_tally) or any(head.kind == "total" for head in heads)
    if run.is_whole and summed:
        for whole in dict.fromkeys([whole_of(run), ""]):
            yield from part_stories(run, order, top, whole)
    if run.lists_facts:
        yield from figure_stories(run)
    if not (said := stated(run, top)):
        return
    told = replace(told, claims=(*told.claims, said[1]), accent=label.as_thing.text)
    for rise in change_sentences(run, top, label.phrase) if label.phrase else ():
        yield replace(told, headline=rise)
    noun = run.subject(own_name)
    topical = noun and stems(noun.head) <= stems(run.setting.topic.text)
    if (
        label.phrase
        and noun
        and noun.is_count
        and not among(noun.head, "flow")
        and not _names_rows(run, noun)
        and (run.cast.named or topical)
    ):
        yield replace(
            told, headline=f"{label.phrase.does('account for' if noun.tail else 'have')} the most {noun.text}"
        )
    if (
        (place_said := where(run, top))
        and (subject := measure_of(run))
        and not (noun and (_names_rows(run, noun) or (noun.is_count and not (run.cast.named or topical))))
    ):
        owned = run.cast.sort("owner") and subject.text.startswith("the ") and " of " not in subject.text
        if label.phrase and owned:
            yield replace(told, headline=f"{label.phrase.does('have')} the highest {subject.text[4:]}")
        yield replace(told, headline=f"{subject.does('are')} highest {place_said}")
    told = replace(told, kind="highest")
    header = noun_of(bare(run.title)) if own_name else None
    if (
        label.phrase
        and header
        and header.is_plain
        and not run.is_size
        and run.cast.named
        and run.column.better != "lower"
        and not (is_plural(header.head) and run.column.measure == "rate" and " per " not in header.tail)
        and (len(run.sheet.item_columns) == 1 or stems(header.head) <= stems(run.setting.topic.text))
    ):
        most = "most" if is_plural(header.head) else "highest"
        yield replace(told, headline=f"{label.phrase.does('have')} the {most} {header.text}")
    if run.is_size and not run.lists_facts and len(order) > 2:
        yield from range_stories(run) if level else ()
        yield from (replace(told, headline=sentence) for sentence in last_resort(run, top, said[0]))


def _first_of_kind(run: Run, order: list[int]) -> Iterator[Story]:
    """The most popular platform is a platform, though more chose "None"."""
    top, *rest = [at for at in order if not stands_apart(run.quote(at))] or order[:1]
    if len(rest) > 1 and run.label(top).phrase and not run.setting.highlight:
        rivals = run.names(*rest)
        ranks = Ranks(claim="ranks", who=run.names(top), among=run.axis, by=run.figure(), rivals=rivals)
        for sentence in kind_sentences(run, top):
            yield Story("leader", sentence, (run.ref(top),), (ranks,), run.label(top).text)


def _level(run: Run, order: list[int], told: Story, own_name: bool) -> Iterator[Story]:
    """Two at the top that are too close to part are named together."""
    a, b = (run.label(at).as_thing.phrase for at in order[:2])
    if (
        not a
        or not b
        or (len(order) > 2 and run.values[order[0]] > run.values[order[1]] and is_close(run, *order[1:3]))
    ):
        return
    both = Phrase(f"{a.text}{',' * (' and ' in a.text + b.text)} and {b.text}", True)
    ranks = told.claims[0].model_copy(update={"who": run.names(*order[:2])})
    told = Story("top_two", "", tuple(map(run.ref, order[:2])), (ranks,), both.text)
    if len(order) > 2:
        noun = run.subject(own_name)
        sentences = [*(_superlatives(run, both, 1, own_name) if noun else ()), *pair_sentences(run, both)]
        yield from (replace(told, headline=sentence) for sentence in sentences)
    first, second = (run.figure(at) for at in order[:2])
    alike = Compares(claim="compares", figure=first, relation="similar", than=second)
    words = "level" if run.values[order[0]] == run.values[order[1]] else "almost level"
    if not run.lists_facts and " and " not in a.text + b.text and run.is_size and len(order) == 2:
        yield replace(told, headline=f"{both.text} are {words}", claims=(alike,))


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
    down = odd is below
    claim = Counts(claim="counts", among=run.axis, test=test, only=run.names(*odd))
    who, noun, said = run.phrase(odd[0]), run.subject(own_name), ""
    if not noun and "growth" in tokens(run.name):
        said = ("shrank" if down else "grew") * (
            not mentions(f"{run.setting.topic.text} {run.name}", "projected")
        )
    elif noun and noun.head == "profit":
        said = f"made a {'loss' if down else 'profit'}"
    elif noun and noun.head in ("growth", "return", "returns", "inflation"):
        said = f"had {'negative' if down else 'positive'} {noun.core}"
    if who and said:  # A list of countries is seldom the world.
        field = "of the countries shown, " * (run.cast.places == "country")
        yield Story("exception", f"{field}only {who.text} {said}", (run.ref(odd[0]),), (claim,), who.text)


def _names_rows(run: Run, noun: Noun) -> bool:
    """Under "Foods that people avoid", the values count people and not foods."""
    unsaid = run.is_generic and not (noun.counted or run.setting.topic.by or run.cast.named)
    return noun.is_count and (unsaid or noun.tail.startswith(" that "))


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


def _times_as_high(run: Run, order: list[int]) -> Iterator[Story]:
    noun, who, second = run.subject(run.own_name), run.phrase(order[0]), run.phrase(order[1])
    if (
        noun
        and noun.is_measure
        and who
        and second
        and not among(noun.head, "long", "portion")
        and (lead := _lead(run, order))
    ):
        size, to = "large" if among(noun.head, "large") else "high", "in" if run.cast.places else "for"
        sentence = f"{noun.phrase.does('are')} {lead[0]} as {size} {to} {who.text} as {to} {second.text}"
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
    elif (lead := _lead(run, order)) and len(order) > 2 and sorted(run.values.values())[-2] == values[1]:
        text, claim = f"{lead[0].capitalize()} the next highest", lead[1]
    else:
        return told
    return replace(told, callouts=(Callout(told.focus[0], text),), claims=(*told.claims, claim))


def _is_ranked_by(run: Run, listed: Noun) -> bool:
    """Is the column evidently what the topic's superlative is of? The longest river has not the most flow."""
    first, second, *_ = *listed.core.lower().split(), ""
    word, header = second if first == "most" else first, f"{run.name} {run.unit}"
    if not among(first, "superlative"):
        return False
    if run.is_generic or any(word[:4] == name[:4] for name in tokens(header)):
        return True
    if among(word, "gauged"):
        return mentions(header, word)
    if among(word, "dear"):
        return run.is_money
    if first == "most" and not (among(word, "liked") or is_participle(word)):
        return False
    other = run.is_duration or relations(run.name) or mentions(run.name, "extent", "long")
    return run.column.measure == "amount" and not other


def _superlatives(run: Run, who: Phrase, place: int, own_name: bool) -> Iterator[str]:
    """Ways to say that it is the largest, or the third largest, the best first."""
    nth = f"{numbers.ordinal(place)}-" * (place > 1)
    listed, values = run.setting.topic.subject, list(run.values.values())
    first = place == 1 and (
        values == sorted(values, reverse=True) or len(run.sheet.table.groups) > 1 or run.column.key
    )
    if first and listed and is_plural(listed.head) and _is_ranked_by(run, listed):
        yield f"{who.does('are')} the {(listed if who.plural else listed.one).text}"
    noun, values = run.subject(own_name), sorted(run.values.values())
    if noun and mentions(noun.core, "superlative"):
        return
    if (
        noun
        and _has(run, noun)
        and not noun.tail.startswith(" that ")
        and not stems(noun.head) & stems(who.text)
    ):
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
    elif noun and noun.is_count and (end := run.setting.topic.by) in ("origin", "destination"):
        end = end.replace("origin", f"source of {noun.core}")
        yield f"{who.does('are')} the {f'{nth}largest' if nth else 'main'} {end}"
    elif (total := total_of(run, own_name)) and CLEAR_LEAD * values[-2] < values[-1]:
        yield f"{who.does('account for')} the {nth}largest share of {total.whole}"
    if noun and noun.is_count and " per " in noun.tail and run.cast.places:
        things = listed.text if listed and listed.head == noun.head else noun.text
        yield f"{who.does('have')} the {nth}highest rate of {things.partition(' per ')[0]}"
