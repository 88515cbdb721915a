"""Who chooses the tool calls: an MLLM, or rules. Both answer the same three questions."""

from abc import ABC, abstractmethod

from showtable.agent.engines import Engine, engine_for
from showtable.agent.figure import Draft
from showtable.agent.stage import Stage
from showtable.tools.approve import Approve
from showtable.tools.edit import Edit
from showtable.tools.errors import ShowTableError
from showtable.tools.generate import Generate


class Unfit(ShowTableError):
    """This engine cannot make this table's picture, though another might."""


class Orchestrator(ABC):
    def __init__(self, engine: Engine) -> None:
        self.engine, self.stage, self.job, self.settings = engine, engine.stage, engine.job, engine.settings

    @abstractmethod
    def rewrite(self) -> Generate:
        """What to make first."""

    @abstractmethod
    def reflect(self, draft: Draft) -> Approve | Edit | None:
        """What to do about a measured draft. None if it has faults and no repair is known."""

    @abstractmethod
    def revise(self, draft: Draft, wish: str) -> Edit | str:
        """The edit that a person's words ask for, or what to tell them."""


def rules(stage: Stage) -> Orchestrator:
    if stage.ledger.engine == "diffusion":
        from showtable.agent.orchestrators.painting import PaintingRules

        return PaintingRules(engine_for(stage))
    from showtable.agent.orchestrators.drawing_rules import ArtRules, DrawingRules

    return (ArtRules if stage.ledger.engine == "hybrid" else DrawingRules)(engine_for(stage))


def mllm(stage: Stage) -> Orchestrator:
    from showtable.agent.orchestrators.art_director import ArtDirector
    from showtable.agent.orchestrators.painting import Describer

    return (Describer if stage.ledger.engine == "diffusion" else ArtDirector)(engine_for(stage))
