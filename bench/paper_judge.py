"""The paper's judge: an MLLM lists the errors, one dimension a call, and code turns them into scores."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Self

from pydantic import BaseModel, Field, model_validator

from showtable.agent.chat import ask, chat_model
from showtable.agent.usage import Usage
from showtable.bench.measures import (
    Dimension,
    Measure,
    Verdict,
    additional_accuracy,
    share_right,
    text_rendering,
)
from showtable.prompts import prompt
from showtable.tools.findings import Finding
from showtable.tools.jobs import file_stem

Percent = Annotated[float, Field(ge=0, le=100)]


class PointErrors(BaseModel):
    """Report the data points that are at fault."""

    total_points: int = Field(description="How many data points the table has.")
    errors: list[str] = Field(description="One entry for each point at fault, naming it and the fault.")

    @model_validator(mode="after")
    def _possible(self) -> Self:
        self.score()
        return self

    def score(self) -> float:
        return share_right(self.total_points, len(self.faults()))

    def faults(self) -> list[str]:
        return self.errors


class Passage(BaseModel):
    text: str = Field(description="One string, exactly as it is drawn.")
    wrong: list[str] = Field(description="The parts of `text` that are misspelt, garbled or a wrong number.")

    @model_validator(mode="after")
    def _possible(self) -> Self:
        self.wrong_length()
        return self

    def wrong_length(self) -> int:
        rest = self.text
        for part in sorted(self.wrong, key=len, reverse=True):
            if part not in self.text:
                raise ValueError(f"{part!r} is not a part of {self.text!r}")
            rest = rest.replace(part, "", 1)  # a character counts once, however often it is listed
        return len(self.text) - len(rest)


class TextErrors(BaseModel):
    """Report all of the picture's text, and what is wrong in it."""

    passages: list[Passage]

    def score(self) -> float:
        length = sum(len(passage.text) for passage in self.passages)
        return text_rendering(length, sum(passage.wrong_length() for passage in self.passages))

    def faults(self) -> list[str]:
        return [f'"{part}" in "{p.text}" is wrong.' for p in self.passages for part in p.wrong if part]


class AdditionErrors(BaseModel):
    """Report on what the picture adds to the table."""

    wrong_ticks_percent: Percent | None = Field(description="Null if there are no tick labels.")
    alignment: PointErrors | None = Field(
        description="Points that miss their axis. Null if there is no axis."
    )
    unfit_marks_percent: Percent | None = Field(description="Null if there are no other marks.")

    def score(self) -> float | None:
        percents = (self.wrong_ticks_percent, self.unfit_marks_percent)
        parts = [None if percent is None else 100 - percent for percent in percents]
        return additional_accuracy([*parts, self.alignment.score() if self.alignment else None])

    def faults(self) -> list[str]:
        shares = {
            "tick labels are wrong": self.wrong_ticks_percent,
            "marks are out of place": self.unfit_marks_percent,
        }
        misaligned = self.alignment.errors if self.alignment else []
        return [f"{share:g}% of the {what}." for what, share in shares.items() if share] + misaligned


_REPLIES: dict[Dimension, type[PointErrors | TextErrors | AdditionErrors]] = {
    "DA": PointErrors,
    "TR": TextErrors,
    "RR": PointErrors,
    "AA": AdditionErrors,
}


def paper_measures(spec: str) -> list[Measure]:
    model = chat_model(spec)

    def judge(dimension: Dimension, pages: Sequence[bytes], table: str, topic: str) -> Verdict:
        usage, request = Usage(), prompt("judge_request", topic=topic, table=table, pages=len(pages))
        reply = ask(model, _REPLIES[dimension], request, pages, system=_brief(dimension), usage=usage)
        score = reply.score()
        return Verdict(
            scores={} if score is None else {dimension: score},
            findings=[Finding(kind=dimension, message=fault, auditor="model") for fault in reply.faults()],
            models=usage.models,
        )

    name = str(model.name)
    return [
        Measure(
            file_stem(f"{name.replace(':', '-')}-{dimension}"),
            (dimension,),
            partial(judge, dimension),
            config=[name, _brief(dimension), reply.model_json_schema()],
        )
        for dimension, reply in _REPLIES.items()
    ]


def _brief(dimension: Dimension) -> str:
    return prompt("judge_system", task=prompt(f"judge_{dimension.lower()}"))
