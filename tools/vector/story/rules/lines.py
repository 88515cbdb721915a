"""Findings in several series over time: the odd one out, the crossing, and the largest change."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from showtable.tools.vector.story.claims import Cells, Claim, Counts, Is, Moves, Passes, Ranks
from showtable.tools.vector.story.english import numbers
from showtable.tools.vector.story.english.grammar import Phrase, among, plural_of, stems, tokens
from showtable.tools.vector.story.english.lexicon import is_mostly
from showtable.tools.vector.story.english.numbers import Period
from showtable.tools.vector.story.model import Story
from showtable.tools.vector.story.rules.naming import Names, change_of, ends_of
from showtable.tools.vector.story.rules.run import Run
from showtable.tools.vector.story.rules.trend import (
    from_to,
    is_projected,
    is_seasonal,
    is_smooth,
    span,
    times_of,
    trend_stories,
)

_FAR_AHEAD = 1.3


class Lines(Names):
    def __init__(self, runs: list[Run]) -> None:
        super().__init__(runs)
        ends = [(next(iter(run.values)), next(reversed(run.values))) for run in runs]
        self.aligned = len(set(ends)) == 1
        self.start, self.end = Counter(ends).most_common(1)[0][0]
        self.complete = [run for run, own in zip(runs, ends, strict=True) if own == (self.start, self.end)]
        latest = max((run for run in runs), key=lambda run: len(run.values))
        self.current = [run for run in runs if next(reversed(latest.values)) in run.values]

    def stories(self) -> Iterator[Story]:
        if chosen := [run for run in self.runs if self.setting.highlight >= set(run.cells)]:
            yield from self._alone(chosen[0]) if len(chosen) == 1 else ()
            return
        by_size = sorted(self.current, key=lambda run: ends_of(run)[1], reverse=not self.ranks)
        mover = self._mover(ends_of(by_size[0])[1])
        steady = all(map(is_smooth, self.runs[:12])) or len(mover.values) <= 12
        steady = steady and not is_seasonal(mover)
        if self.aligned and steady and not self.ranks:
            yield from self._exception()
        if 2 * len(self.current) > len(self.runs) and (
            self.ranks or len(mover.values) > 2 or len(self.runs) < 4
        ):
            yield from self._crossing(by_size)
        if not self.ranks:
            yield from self._far_ahead()
            yield from self._sweep() if steady else ()
        spike = max(self.runs, key=lambda run: max(run.values.values()))
        if (
            not self.ranks
            and len(spike.values) > 8
            and max(ends_of(spike)) < 0.4 * max(spike.values.values())
        ):
            yield from self._peaks(spike)
            yield from self._alone(spike, "peak")
        yield from self._alone(mover)
        if len(self.runs) > 6:  # A tangle needs one line to follow, and the top one explains itself.
            yield Story("tangle", "", by_size[0].cells)

    def _mover(self, largest: float) -> Run:
        """The series that changed most, or one that multiplied far faster, or else the largest."""
        sizes = {run: 0 if self.ranks else round(abs(change_of(run)), 6) for run in self.current}
        mover = max(sizes, key=lambda run: (sizes[run], change_of(run)))
        if not self.ranks and abs(change_of(mover)) < abs(largest) / (20 if mover.unit == "%" else 5):
            return max(self.current, key=lambda run: ends_of(run)[1])
        sizeable = [run for run in self.current if run.has_ratios and ends_of(run)[1] > largest / 5]
        growth = {run: ends_of(run)[1] / ends_of(run)[0] for run in sizeable}
        # Prices start from levels that mean little, so there the multiple is the news.
        lead = 1.2 if self.noun and among(self.noun.head, "priced") else 3
        fastest = max(growth, key=growth.__getitem__, default=mover)
        return fastest if mover in growth and growth[fastest] > lead * max(growth[mover], 1) else mover

    def _alone(self, run: Run, kind: str = "") -> Iterator[Story]:
        who = self.who(run)
        for subject in self.subjects(run):
            accent = who.text if who and who.text in subject.text else subject.text
            for told in trend_stories(run, subject):
                if told.kind != "trough" and kind in ("", told.kind):
                    yield replace(told, focus=run.cells, accent=accent)

    def _moves(self, rose: bool) -> Moves:
        return Moves(
            claim="moves",
            series=Cells(table=self.setting.sheet.index, group=self.setting.group),
            direction="rose" if rose else "fell",
        )

    def _exception(self) -> Iterator[Story]:
        rose, fell = ([run for run in self.runs if change_of(run) * sign > 0] for sign in (1, -1))
        odd = min(rose, fell, key=len)
        mover = max(self.runs, key=lambda run: abs(change_of(run)))
        if len(odd) != 1 or len(self.runs) < (3 if mover in odd else 4):
            return
        run, verb = odd[0], "rose" if odd is rose else "fell"
        claim = Counts(claim="counts", among=run.other, test=self._moves(odd is rose), only=[run.name])
        told = Story("exception", "", run.cells, (claim,))
        if (who := self.who(run)) and span(run) and not is_projected(run):
            about = self.setting.topic.subject
            if self.cast.places and self.noun:
                name = self.noun.phrase.text
            else:  # "Forest cover in five valleys", over rows of valleys
                rows = about and run.axis == "columns" and stems(self.setting.header) & stems(about.tail)
                name = about.core if about and rows and about.tail.startswith(" in ") else ""
            sentences = [f"{name} {verb} only in {who.text}"] * bool(name)
            sentences += [f"only {subject.text} {verb}" for subject in self.subjects(run)]
            for sentence in sentences:
                yield replace(told, headline=f"{sentence} {span(run)}", accent=who.text)
        sort = self.cast.places or next(iter(self.cast.sorts), "") * (run.axis == "columns")
        sizeable = abs(change_of(run) / change_of(mover)) >= (0.25 if len(self.runs) > 4 else 1)
        if (
            (who := self.named(run))
            and span(run)
            and self._is_plain(run)
            and is_mostly(sort, "n")
            and sizeable
        ):
            sentence = f"{who.does('are')} the only {plural_of(sort) if who.plural else sort} that {verb}"
            yield replace(told, headline=f"{sentence} {span(run)}", accent=who.text)

    def _is_plain(self, run: Run) -> bool:
        """A rise in its figures is a rise in what the topic names."""
        return run.has_ratios and (self.setting.topic.given or run.is_size) and not is_projected(run)

    def _moved_most(self, run: Run) -> Ranks:
        by = run.figure(
            self.end, take="difference", against=run.at(self.start).model_copy(update={run.other: []})
        )
        return Ranks(
            claim="ranks", who=[run.name], among=run.other, by=by.model_copy(update={run.other: []}),
            end="largest" if change_of(run) > 0 else "smallest",
        )  # fmt: skip

    def _sweep(self) -> Iterator[Story]:
        """All or nearly all went one way. A series that went far the other way is named too."""
        runs, first = self.complete, self.complete[0]
        aged = "age" in tokens(self.setting.topic.by) and self.cast.label(first.title).form == "band"
        sort = self.cast.places or "age group" * aged
        subject = self.setting.topic.relative if first.unit == "%" and self.setting.speaks else None
        if self.noun and (aged or self.subject(first)):
            subject = self.noun.phrase
        rose = 2 * sum(change_of(run) > 0 for run in runs) > len(runs)
        along = [run for run in runs if change_of(run) * (1 if rose else -1) > 0]
        enough = len(runs) > 2 if along == self.runs else len(runs) > 5 and 4 * len(along) >= 3 * len(runs)
        broad = 2 * len(runs) > len(self.runs) and not self.setting.sheet.table.cut
        if not (subject and sort and enough and broad and span(first)) or is_projected(first):
            return
        verbs = ("narrowed", "widened") if subject.text.endswith(" gap") else ("fell", "rose")
        many = (
            f"all {numbers.count(len(runs))}" if along == self.runs else numbers.out_of(len(along), len(runs))
        )
        sentence = f"{subject.text} {verbs[rose]} in {many} {plural_of(sort)}"
        claims: tuple[Claim, ...] = tuple(
            self._moves(rose).model_copy(update={"series": run.at()}) for run in along
        )
        mover = max(runs, key=lambda run: abs(change_of(run)))
        if len(runs) > 6 and (who := self.who(mover)):
            ending = "most of all" if mover in along else f"but {verbs[not rose]} most"
            claim = self._moved_most(mover)
            yield Story(
                "sweep", f"{sentence}, {ending} in {who.text}", mover.cells, (*claims, claim), who.text
            )
        for ending in (f" {span(first)}", ""):
            yield Story("sweep", sentence + ending, (), claims)

    def _far_ahead(self) -> Iterator[Story]:
        """Among many long lines, one that ends far above the rest."""
        counts = Counter(at for run in self.runs for at in run.values)
        if len(self.runs) < 5 or len(counts) <= 12 or not self.cast.places:
            return
        longest = max(self.runs, key=lambda run: len(run.values))
        last = next((at for at in reversed(longest.values) if 2 * counts[at] > len(self.runs)), None)
        if last is None:
            return
        top, second = sorted(
            (run for run in self.runs if last in run.values), key=lambda run: -run.values[last]
        )[:2]
        subject, who, rival, when = self.subject(top), self.who(top), self.who(second), top.period(last)
        if not (subject and who and rival and when and second.has_ratios and span(top)) or top.unit == "%":
            return
        if (ratio := top.values[last] / second.values[last]) >= _FAR_AHEAD:
            said = numbers.percent(100 * ratio - 100)
            figure = top.figure(last, take="percent_change", against=second.at(last))
            than = rival.possessive if subject.text.startswith(who.possessive) else f"in {rival.text}"
            claim = Is(claim="is", figure=figure, value=said.value)
            for opening in (f"{when.when}, {subject.does('were')}", subject.does("are")):
                sentence = f"{opening} {said.words} higher than {than}"
                yield Story("ratio", sentence, top.cells, (claim,), who.text, second.cells)

    def _peaks(self, top: Run) -> Iterator[Story]:
        """One spike against the next highest."""
        second = max((run for run in self.runs if run is not top), key=lambda run: max(run.values.values()))
        a, b = (max(run.values, key=run.values.__getitem__) for run in (top, second))
        who, rival = self.who(top), self.who(second)
        said = numbers.multiple(top.values[a] / second.values[b]) if second.values[b] > 0 else None
        if not (who and rival and said):
            return
        for subject in self.subjects(top):
            link = subject.text.removesuffix(f" {who.text}").rpartition(" ")[2]
            if subject.text.endswith(f" {link} {who.text}") and among(link, "preposition"):
                ratio = top.figure(a, take="ratio", against=second.at(b))
                peaks = (
                    Ranks(claim="ranks", who=run.names(at), among=run.axis, by=run.figure())
                    for run, at in ((top, a), (second, b))
                )
                claims: tuple[Claim, ...] = (
                    Is(claim="is", figure=ratio, relation=said.relation, value=said.value),
                    *peaks,
                )
                than = f"{'those' if subject.plural else 'that'} {link} {rival.text}"
                sentence = f"{subject.text} peaked {said.words}{numbers.times(said.value)} as high as {than}"
                yield Story("ratio", sentence, top.cells, claims, who.text, second.cells)

    def biggest_change(self) -> Iterator[Story]:
        """Needs no name for what is measured, which the subtitle then gives."""
        rose, fell = ([run for run in self.runs if change_of(run) * sign > 0] for sign in (1, -1))
        field = [run for side in (rose, fell) if len(side) > 1 for run in side]
        if not field or not self.aligned or self.ranks:
            return
        run = max(field, key=lambda run: abs(change_of(run)))
        plain = self._is_plain(run)
        if plain and run.unit != "%":  # A far smaller series may have moved more for its size.
            small = (each for each in field if each.has_ratios and 2 * ends_of(each)[0] < ends_of(run)[0])
            growth = [ends_of(each)[1] / ends_of(each)[0] for each in (run, *small)]
            plain = growth[0] == (max if run in rose else min)(growth)
        steady = (len(run.values) <= 12 or is_smooth(run)) and not is_seasonal(run)
        if plain and steady and (who := self.named(run)):
            ends = (
                Is(claim="is", figure=run.figure(at), value=run.values[at]) for at in (self.start, self.end)
            )
            claims: tuple[Claim, ...] = (self._moved_most(run), *ends)
            told = Story("biggest_change", "", run.cells, claims, who.text)
            verb, figures = "rose" if run in rose else "fell", from_to(run, self.start, self.end)
            if self.noun and not self.noun.tail and not among(self.noun.head, "portion", "flow"):
                most = f"{verb} most {'in' if self.cast.places else 'for'} {who.text}"
                yield replace(told, headline=f"{self.noun.phrase.text} {most}, {figures}")
            answers = run.unit == "%" and self.setting.sheet.table.order == "rating"
            subject = f"the share saying {who.text}" if answers else who.text
            if len(self.runs) == 2 and span(run):  # One of two may be a part of the other.
                yield replace(told, headline=f"{subject} {verb} {figures} {span(run)}")
            yield replace(
                told, headline=f"{subject} {verb} {'most' if run in rose else 'furthest'}, {figures}"
            )

    def _crossing(self, by_size: list[Run]) -> Iterator[Story]:
        """A new series on top, in place of the one that began there."""
        sign, top = -1 if self.ranks else 1, by_size[0]
        old = max(self.current, key=lambda run: sign * ends_of(run)[0])
        shared = [at for at in top.values if at in old.values]
        across = [sign * (top.values[at] - old.values[at]) > 0 for at in shared]
        if old is top or len(shared) < 2 or across[0] or not across[-1]:
            return
        first = across.index(True)
        told = Story("crossover", "", top.cells, compared=old.cells)
        a, b, when = self.who(top), self.who(old), top.period(shared[first])
        if (
            a
            and b
            and when
            and all(across[first:])
            and not is_projected(top)
            and min(top.values.values()) >= 0
        ):
            contest = self.ranks or top.column.better == "higher"
            at = top.names(shared[first])[0]
            claim = Passes(
                claim="passes", series=top.at(), other=old.at(), to="ahead" if contest else "above", at=at
            )
            before, after = (
                times_of(top)[list(top.values).index(at)] for at in shared[first - 1 : first + 1]
            )
            if sentence := self._passed(top, a, b, when, contest, promptly=after - before < 1.01):
                yield replace(told, headline=sentence, claims=(claim,), accent=a.text)

    def _passed(self, top: Run, a: Phrase, b: Phrase, when: Period, contest: bool, promptly: bool) -> str:
        subject, rose = self.subject(top), change_of(top) > 0
        up, down = ("rose above", "fell below") if promptly else ("risen above", "fallen below")
        if contest:
            parts = a.text, "overtook" if promptly else "overtaken", b.text
        elif subject and rose and subject.text.startswith(a.possessive):
            parts = subject.text, up, b.possessive
        elif subject and self.cast.places and self.noun:
            return f"by {when.name}, {self.noun.phrase.does('were')} higher in {a.text} than in {b.text}"
        elif (self.setting.topic.given or top.is_size) and not self.cast.named:
            parts = (a.text, up, b.text) if rose else (b.text, down, a.text)
        else:
            return ""
        who, verb, whom = parts
        return f"{who} {verb} {whom} {when.when}" if promptly else f"by {when.name}, {who} had {verb} {whom}"
