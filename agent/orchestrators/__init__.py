"""Who chooses the tool calls: an MLLM, or rules. Both answer the same three questions."""

from typing import Protocol

from showtable.agent.engines import engine_for
from showtable.agent.figure import Draft
from showtable.agent.stage import Stage
from showtable.tools.approve import Approve
from showtable.tools.edit import Edit
from showtable.tools.errors import ShowTableError
from showtable.tools.generate import Generate


class Unfit(ShowTableError):
    """This engine cannot make this table's picture, though another might."""


class Orchestrator(Protocol):
    def rewrite(self) -> Generate:
        """What to make first."""

    def reflect(self, draft: Draft) -> Approve | Edit | None:
        """What to do about a measured draft. None if it has faults and no repair is known."""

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
