"""`showtable data synth`: all three data sets from invented tables, with faults that we plant."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

from showtable.tools.errors import InputError
from showtable.tools.jobs import Job
from showtable.tools.rewriter import Rewriting, instructions
from showtable.tools.tables.model import Document
from showtable.tools.tables.read import load
from showtable.tools.tables.write import to_markdown
from showtable.tools.vector.design.brief import Brief, page_size
from showtable.tools.vector.drawing import alternatives, draw
from showtable.tools.vector.export import encode
from showtable.tools.vector.faults import Kind, plant
from showtable.tools.vector.scene import Scene
from showtable.training.data.describe import describe
from showtable.training.data.invent import invent
from showtable.training.data.steps import Drop, Tally, run_step, save_picture
from showtable.training.recipes import Recipe
from showtable.training.rows import PicturedRewriteRow, R, RefineRow, RewardRow, RewriteRow, Row, read_rows

FAULTS: tuple[Kind, ...] = ("wrong_length", "wrong_digit", "missing_mark", "garbled_text", "swapped_legend")
_VARIANTS = 3


@dataclass
class _Drawing:
    """One table, drawn correctly."""

    row: Row
    document: Document
    scene: Scene
    words: Rewriting
    rng: Random
    out: Path

    def save(self, scene: Scene) -> Path:
        return save_picture(self.out, encode([scene], "png")[0])

    def faults(self) -> Iterator[tuple[dict[str, str], Path, str]]:
        """For each fault that shows: the fields of its row, the faulty picture and the edit that mends it."""
        correct = self.save(self.scene)
        for kind in FAULTS:
            planted = plant(self.scene, self.document, kind, self.rng)
            if planted and (picture := self.save(planted.scene)) != correct:
                fields = {"id": f"{self.row.id}-{kind}", "table": self.row.table, "topic": self.row.topic}
                yield {**fields, "kind": kind}, picture, planted.instruction


def _rewrite_rows(drawing: _Drawing) -> Iterator[Row]:
    yield PicturedRewriteRow(
        **drawing.row.model_dump(),
        **drawing.words._asdict(),
        instruction=drawing.rng.choice(instructions()),
        image=drawing.save(drawing.scene),
    )


def _refine_rows(drawing: _Drawing) -> Iterator[Row]:
    for fields, picture, instruction in drawing.faults():
        yield RefineRow(
            **fields, image=picture, instruction=instruction, description=drawing.words.description
        )


def _reward_rows(drawing: _Drawing) -> Iterator[Row]:
    correct = drawing.save(drawing.scene)
    for fields, picture, _ in drawing.faults():
        yield RewardRow(**fields, winner=correct, loser=picture)


def _stacked_rows(kinds: Sequence[Kind], drawing: _Drawing) -> Iterator[Row | Drop]:
    """One pair, whose loser has every one of these faults that it can."""
    scene = drawing.scene
    for kind in kinds:
        if planted := plant(scene, drawing.document, kind, drawing.rng):
            scene = planted.scene
    winner, loser = drawing.save(drawing.scene), drawing.save(scene)
    if winner == loser:
        yield Drop(drawing.row.id, "shows none of the faults")
    else:
        yield RewardRow(**drawing.row.model_dump(), kind="several", winner=winner, loser=loser)


_SETS: dict[type[Row], tuple[str, Callable[[_Drawing], Iterator[Row]]]] = {
    RewriteRow: ("rewrite", _rewrite_rows),
    RefineRow: ("refine", _refine_rows),
    RewardRow: ("reward", _reward_rows),
}


def synth(
    out: Path, *, tables: int, most_rows: int = 14, size: str = "auto", seed: int = 0, workers: int = 8
) -> dict[Path, Tally]:
    """Write `out/rewrite`, `out/refine` and `out/reward`, all from the same drawings."""
    return {
        out / name: _make(row_type, out / name, range(tables), most_rows, size, seed, workers)
        for row_type, (name, _) in _SETS.items()
    }


def synth_rows(
    recipe: Recipe, out: Path, row_type: type[R], numbers: range, stacked: Sequence[Kind] = ()
) -> list[R]:
    """One data set for a recipe with `synth`, from the invented tables of these numbers."""
    _make(row_type, out, numbers, recipe.synth_most_rows, recipe.synth_size, recipe.seed, 1, stacked)
    return read_rows(out, row_type)


def _make(
    row_type: type[Row],
    out: Path,
    numbers: range,
    most_rows: int,
    size: str,
    seed: int,
    workers: int,
    stacked: Sequence[Kind] = (),
) -> Tally:
    page_size(size)
    rows = partial(_stacked_rows, stacked) if stacked else _SETS[row_type][1]
    if most_rows < 3:
        raise InputError(f"Invented tables need room for 3 rows or more, not {most_rows}.")

    def work(job: Job) -> Iterator[Row | Drop]:
        rng = Random(job.id)
        topic, table = invent(rng, most_rows)
        loaded, brief = load(table), Brief(topic=topic, size=size, seed=rng.randrange(1000))
        designs = alternatives(loaded, None, brief, _VARIANTS)
        charts = [design for design in designs if any(panel.form != "table" for panel in design.panels)]
        drawn = draw(loaded, rng.choice(charts or designs), brief)
        document, scenes = drawn.document, drawn.scenes
        if len(scenes) > 1:
            yield Drop(job.id, "needs a second page")
        elif drawn.findings:
            yield Drop(job.id, "not drawn cleanly", drawn.findings[0].message)
        else:
            row = Row(id=job.id, table=to_markdown(document), topic=topic)
            yield from rows(_Drawing(row, document, scenes[0], describe(drawn, topic), rng, out))

    jobs = (Job(f"synth-{seed}-{number}") for number in numbers)
    config = row_type.__name__, most_rows, size, *stacked
    return run_step("synth", jobs, work, out, config=config, workers=workers, total=len(numbers))
