"""Findings in one series of categories: a leader, a majority, a gap, a tie."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from showtable.tools.vector.story import figures
from showtable.tools.vector.story.grammar import Phrase, quoted
from showtable.tools.vector.story.model import Callout, Story
from showtable.tools.vector.story.series import Point
from showtable.tools.vector.story.setting import Measure
from showtable.tools.vector.story.wording import HEADLINE_LIMITS, Options, callout, mark, says, story

# A row that takes in the others wins by definition, and a bare number makes no subject.
_NO_CONTENDER = re.compile(r"(?:any|net|all|total|overall) |\(|[\d.,]+$", re.IGNORECASE)


class Ranking:
    def __init__(self, measure: Measure, average: Point | None) -> None:
        series = measure.series
        self.series, self.measure, self.average = series, measure, average
        self.top, self.second = self.pair = series.ranked[0], series.ranked[1]
        self.first, self.runner = series.phrase(self.top), series.phrase(self.second)
        self.both = Phrase(f"{self.first.text} and {self.runner.text}", plural=True)
        self.several = len(series.ranked) > 2
        self.larger_other = next((p for p in series.points if p.other and not self.top.exceeds(p)), None)
        self.clear_second = all(self.second.exceeds(p) for p in series.points if p not in self.pair)
        self.second_is_next = not any(p.other and p.value > self.second.value for p in series.points)
        self.comparable = not self.larger_other and measure.has_ratios(*self.pair)
        self.share = self.top.value if series.percent and (measure.whole or measure.of_people) else None

    def stories(self) -> Iterator[Story]:
        leaders = self.series.leaders
        if _NO_CONTENDER.match(self.top.name):
            return
        if len(leaders) > 1:
            yield self._tie(leaders)
        elif leaders:
            yield from filter(None, self._outright())

    def _outright(self) -> list[Story | None]:
        named, ratio = self._named_leader(), self._ratio()
        plain = None if named else self.about_top("leader", self._plain_headlines())
        if not self.measure.whole:
            return [named, ratio, self._gap(), plain]
        portion, top_two = self._portion(), self._top_two()
        if self.series.share([self.top]) >= (64 if self.measure.setting.ranked_noun else 47):
            return [portion, named, ratio, plain, top_two]
        shares = [portion, top_two] if self.top.value > 1.25 * self.second.value else [top_two, portion]
        return [named, ratio, *shares, plain, self._gap()]

    def _portion(self) -> Story | None:
        share, noun = self.series.share([self.top]), self.measure.whole_noun
        part = figures.fraction(share, about=self.top.about)
        if part is None and share <= 50:
            return None
        part = part or ("all" if share >= 100 else "nearly all" if share > 94 else "most")
        verb = "hold" if noun == "the market" else "account for" if self.first.quoted else "make up"
        headlines = [says(self.first, f"{verb} {part} of {whole}") for whole in (noun, "the total") if whole]
        if self.first.quoted and self.measure.setting.is_survey:
            people = figures.fraction(share, people=True, about=self.top.about) or part
            headlines = [f"{people} answer {mark(self.first.text)}"]
        elif share >= 75 and not noun and not self.measure.setting.ranked_noun:
            headlines = [says(self.first, "dominate")]
        elif part not in ("all", "nearly all", "most"):
            headlines.append(says(self.first, f"account for {part}"))
        kind = "majority" if share > 50 else "portion"
        if self.series.percent:
            return self.about_top(kind, headlines)
        captions = [
            f"of the total for {self.first.text}{self._column}, at {self.top.text}",
            "of the total in the largest part",
        ]
        return self._story(
            kind, headlines, figures.share(self.series, [self.top]), captions, [self.top], share
        )

    def _named_leader(self) -> Story | None:
        if self.larger_other or self.top.value <= 0:
            return None
        if title := self.measure.superlative:
            options = [says(self.first, f"are {title}"), f"{title.removeprefix('the ')}: {self._after_colon}"]
            return self.about_top("leader", options[::-1] if self.first.quoted else options)
        if change := self.measure.change_noun:
            size = "biggest" if self.several else "bigger"
            return self.about_top("leader", [says(self.first, f"see the {size} {change}")])
        if noun := self.measure.noun:
            most = ("the most", "more") if self.measure.counts else ("the highest", "the higher")
            most = ("the greatest", "the greater") if noun.endswith(("height", "length", "weight")) else most
            return self.about_top("leader", [says(self.first, f"have {most[not self.several]} {noun}")])
        return None

    @property
    def _after_colon(self) -> str:
        """There a label needs no quotation marks."""
        return mark(self.top.name if self.first.quoted and ":" not in self.top.name else self.first.text)

    def _plain_headlines(self) -> Options:
        if self.top.value <= 0:
            return []
        if self.measure.column:
            verb = "are highest" if self.measure.unwanted else "come top"
            ending = f"{verb} for {quoted(self.measure.column).text}"
        elif not self.several:
            ending = f"come in above {self.runner.text}"
        elif self.measure.whole:
            ending = "take the largest share"
        elif self.measure.unwanted:
            ending = "have the highest figure"
        else:
            ending = "lead the field" if self.measure.contest and not self.series.common else "top the list"
        if self.larger_other:
            return [f"{quoted(self.larger_other.name).text} aside, {says(self.first, ending)}"]
        lead_in = (
            "largest share"
            if self.measure.whole
            else "highest"
            if self.measure.unwanted
            else "top of the list"
        )
        return [says(self.first, ending), None if self.measure.column else f"{lead_in}: {self._after_colon}"]

    def _ratio(self) -> Story | None:
        if self.measure.column:  # its wordings leave no room to say in what
            return None
        about = bool(figures.rough(self.pair))
        if not (self.comparable and (found := figures.multiple(self.top.value / self.second.value, about))):
            return None
        hedge, whole = found
        verb = (
            "beat"
            if self.measure.contest
            else "outweigh"
            if self.measure.whole or self.series.common
            else "top"
        )
        odds = says(self.first, f"{verb} {self.runner.text} by {hedge}{whole} to 1")
        if whole <= 20 and len(odds) <= HEADLINE_LIMITS[0]:
            return self.about_top("ratio", [odds])
        if not self.second_is_next:
            return None
        headlines = [says(self.first, f"stand far above {'the rest' if self.several else self.runner.text}")]
        values = f"{self.top.text} against {self.second.text}"
        captions = [f"the figure for {self.runner.text}: {values}", f"the next highest: {values}"]
        return self._story("ratio", headlines, figures.times(*self.pair), captions, [self.top])

    def _top_two(self) -> Story | None:
        share = self.series.share(self.pair)
        part = figures.fraction(share, about=bool(figures.rough(self.pair)))
        if part is None or share < 38 or not self.clear_second or len(self.series.points) < 4:
            return None
        endings = [f"make up {part} of {self.measure.whole_noun or 'the total'}", f"make up {part}"]
        headlines = [says(self.both, ending) for ending in endings if self._can_pair]
        sums = f"together: {self.top.text} plus {self.second.text}"
        captions = [f"for {self.both.text} {sums}", f"for the top two {sums}"]
        return self._story(
            "top_two", headlines, figures.share(self.series, self.pair), captions, self.pair, share
        )

    @property
    def _can_pair(self) -> bool:
        tangled = any(re.search(r" and |[,&]", p.text) for p in (self.first, self.runner) if not p.quoted)
        return not tangled and len(self.both.text) <= 44

    def _gap(self) -> Story | None:
        if not (self.comparable and self.second_is_next) or self.measure.column:
            return None
        lead, spread = self.top.value - self.second.value, self.top.value - self.series.ranked[-1].value
        if lead < 0.06 * self.second.value and lead <= spread / 8 and self.clear_second:
            verb = "edge out" if self.measure.contest else "come just above"
            fits = len(self.both.text) <= 44
            return self.about_top("close", [says(self.first, f"{verb} {self.runner.text}")]) if fits else None
        if not (self.series.percent and self.several) or lead < max(10, 0.2 * self.second.value):
            return None
        gap = figures.points_apart(*self.pair).replace("~", "about ")
        ending = f"lead by {gap}" if self.measure.contest else f"are {gap} above the next highest"
        return self.about_top(
            "gap", [says(self.first, "stand well clear of the rest" if "." in gap else ending)]
        )

    def _tie(self, tied: list[Point]) -> Story:
        number, pair = figures.count(len(tied)), len(tied) == 2 and self._can_pair
        where = f" for {quoted(self.measure.column).text}" if self.measure.column else ""
        if len(tied) == len(self.series.ranked):
            headline = says(self.both, "are level") if pair else mark("level across the board")
        elif pair:
            headline = says(self.both, "tie at the top")
        else:
            headline = (
                mark("a tie" if len(tied) == 2 or len(tied) > 7 else f"a {number}-way tie") + " at the top"
            )
        headline += where
        # Among deciles or age bands, "the top three" would be taken for the last three.
        some = " that tie" if len(tied) < len(self.series.points) else ""
        note = self.measure.unit_note(self.top)
        captions = [
            f"{note}each for {self.both.text}" if pair else None,
            f"{note}for each of the {number}{some}",
        ]
        return self._story("tie", [] if self.larger_other else [headline], self.top.text, captions, tied)

    def about_top(self, kind: str, headlines: Options) -> Story:
        """A story whose hero is the top cell."""
        return self._story(kind, headlines, self.top.text, self._captions, [self.top], self.share)

    @property
    def _column(self) -> str:
        return f" ({self.measure.column})" if self.measure.column else ""

    @cached_property
    def _captions(self) -> Options:
        note = self.measure.unit_note(self.top)
        whose = f"{note}for {self.first.text}{'' if note else self._column}"
        rank = (
            f"the highest of {figures.count(len(self.series.ranked))}"
            if self.several
            else "the higher of two"
        )
        return [
            f"{whose}, against {self.second.text} for {self.runner.text}",
            f"{whose}; the next is {self.second.text}" if self.second_is_next else None,
            whose,
            f"{note}is {rank}{' named' if self.larger_other else ''}{self._column}",
        ]

    def _story(
        self, kind: str, headlines: Options, hero: str, captions: Options, focus: Sequence[Point],
        share: float | None = None,
    ) -> Story:  # fmt: skip
        return story(
            kind, headlines, hero, captions, focus, self.measure.setting, callouts=self._callouts, share=share
        )

    @cached_property
    def _callouts(self) -> list[Callout | None]:
        if self.average:
            spread = self._above(self.average.high, quoted(self.average.name).text)
        elif self.measure.whole:
            spread = self._top_three()
        else:
            spread = self._above(50, "50%") if self.series.percent and self.top.value <= 100 else None
        return [spread, self._lowest()]

    def _top_three(self) -> Callout | None:
        top = self.series.ranked[:3]
        rest = [point for point in self.series.points if point not in top]
        if (
            len(top) < 3
            or len(rest) < 2
            or self.series.share(top) >= 100
            or not all(map(top[-1].exceeds, rest))
        ):
            return None
        return callout(top[-1], f"the top three add up to {figures.share(self.series, top)}")

    def _above(self, line: float, name: str) -> Callout | None:
        points = self.series.points
        above = [point for point in points if point.low > line]
        if len(above) < 2 or len(points) < 4 or any(point.low <= line < point.high for point in points):
            return None
        some = "all" if len(above) == len(points) else f"{len(above)} of the"
        return callout(min(above, key=lambda point: point.value), f"{some} {len(points)} are above {name}")

    def _lowest(self) -> Callout | None:
        *rest, last = self.series.ranked
        if len(rest) < 3 or not rest[-1].exceeds(last):
            return None
        names = (self.first.text, "the top figure") if not self.larger_other else (self.first.text,)
        return callout(last, *(figures.below(last, self.top, name, self.measure) for name in names))
