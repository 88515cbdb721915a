"""One step of a run, as the code that works in it sees it."""

from dataclasses import dataclass

from showtable.agent.job import Job, Progress
from showtable.agent.ledger import Ledger
from showtable.agent.usage import Usage


@dataclass(frozen=True)
class Stage:
    name: str
    job: Job
    ledger: Ledger
    """This step's own copy. What the step hands back to the graph is all that lasts."""
    on_progress: Progress = lambda stage, round, detail: None

    @property
    def usage(self) -> Usage:
        return self.ledger.usage.setdefault(self.name, Usage())

    def report(self, detail: str) -> None:
        self.on_progress(self.name, self.ledger.rounds + (self.name == "refine"), detail)
