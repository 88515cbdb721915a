"""Findings where amounts pass from one place to another: funnels, flows, accounts and games."""

import math
from collections.abc import Iterator
from dataclasses import replace

from showtable.tools.vector.story.claims import Counts, Is, Ranks
from showtable.tools.vector.story.english import numbers
from showtable.tools.vector.story.english.grammar import among, mentions
from showtable.tools.vector.story.model import Story
from showtable.tools.vector.story.rules.facts import stated
from showtable.tools.vector.story.rules.run import Run
from showtable.tools.vector.story.rules.setting import Setting
from showtable.tools.vector.subject.topic import is_funnel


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


def flow_stories(setting: Setting) -> Iterator[Story]:
    """Rows that go from their group to their label."""
    table, columns = setting.sheet.table, setting.sheet.item_columns
    sources = [column.name for column in table.columns if column.role == "group"]
    if (
        len(columns) != 1
        or len(sources) != 1
        or not (mentions(sources[0], "start") and mentions(setting.header, "end"))
    ):
        return
    runs = [
        Run(replace(setting, group=group), "rows", columns[0], setting.sheet.items("rows", group))
        for group in table.groups
    ]
    flows = sorted(
        ((value, n, at) for n, run in enumerate(runs) for at, value in run.values.items()), reverse=True
    )
    if len(flows) < 2 or flows[0][0] == flows[1][0] or table.columns[columns[0]].unit is None:
        return
    run, at = runs[flows[0][1]], flows[0][2]
    a, b = run.cast.phrase(setting.typeset.name(table.rows[at].group)), run.phrase(at)
    if a and b and (said := stated(run, at)):
        route = f"from {a.text} to {b.text}"
        yield Story("leader", f"the largest flow is {route}", (run.ref(at),), (said[1],), route)


def game_stories(run: Run) -> Iterator[Story]:
    """A winning or losing margin against each opponent."""
    if (run.title, run.setting.header.lower()) == ("Margin", "opponent") and not run.has_gaps:
        wins = tuple(run.ref(at) for at, margin in run.values.items() if margin > 0)
        test = Is(claim="is", figure=run.figure(), relation="over", value=0)
        claim = Counts(claim="counts", test=test, count=len(wins), out_of=len(run.values))
        won = numbers.out_of(len(wins), len(run.values))
        if wins:
            yield Story(
                "balance", f"{won} games {'was' if len(wins) == 1 else 'were'} won", wins, (claim,), won
            )


def account_stories(run: Run) -> Iterator[Story]:
    """Gains and losses that end in a total: the largest deduction, and what is left."""
    if run.axis != "rows" or not min(run.values.values()) < 0 < max(run.values.values()):
        return
    rows = run.sheet.table.rows
    last = len(rows) - 1
    end = Run(run.setting, "rows", run.across, [last])
    steps = sum(value for at, value in run.values.items() if at != last)
    if not end.values or not (
        rows[last].kind == "total" or (len(rows) > 3 and math.isclose(steps, end.values[last]))
    ):
        return
    result = end.phrase(last)
    if not result or among(result.text, "generic") or not (said := stated(end, last)):
        return
    worst = min(run.values, key=run.values.__getitem__)
    told = Story("balance", f"{result.text} came to {said[0]}", end.cells, (said[1],), result.text)
    if who := run.phrase(worst):
        ranks = Ranks(claim="ranks", who=run.names(worst), by=run.figure(), end="smallest")
        sentence = f"{told.headline}, with {who.text} the biggest deduction"
        yield replace(told, headline=sentence, claims=(said[1], ranks), compared=(run.ref(worst),))
    yield told
