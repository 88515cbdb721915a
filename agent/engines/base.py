"""What the graph needs of an engine."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

from showtable.agent.calls import Edit, Generate
from showtable.agent.figure import Draft
from showtable.agent.job import Job
from showtable.agent.settings import EngineName
from showtable.prompts import prompt
from showtable.tools.errors import ShowTableError
from showtable.tools.findings import Finding
from showtable.tools.services import SetupError
from showtable.tools.vector.scene import Scene
from showtable.tools.vector.scene.points import Point, points

T = TypeVar("T")


class Unfit(ShowTableError):
    """This engine cannot make this table's picture, though another might."""


class Engine(ABC):
    """Tool schemas and prompts, paired with a way to make and check a picture."""

    name: ClassVar[EngineName]
    generate_schema: ClassVar[type[Generate]]
    edit_schema: ClassVar[type[Edit]]
    measuring_suffices: ClassVar[bool]
    """Whether a draft counts as audited when no MLLM has seen it."""

    def __init__(self, job: Job) -> None:
        self.job = job

    @abstractmethod
    def prepare(self) -> None:
        """Refuse settings that would fail later."""

    # Making and checking pictures

    @abstractmethod
    def generate(self, call: Any) -> list[Draft]:
        """The first draft, or one for each candidate."""

    @abstractmethod
    def edit(self, draft: Draft, call: Any, round: int) -> Draft: ...

    @abstractmethod
    def measure(self, draft: Draft) -> list[Finding]:
        """The faults that code can find."""

    @abstractmethod
    def scenes(self, draft: Draft) -> list[Scene]: ...

    @abstractmethod
    def pages(self, draft: Draft) -> list[bytes]:
        """The draft as PNG files."""

    def points(self, draft: Draft) -> list[Point]:
        return points(self.job.document)

    # Deciding what to call

    @abstractmethod
    def first_call(self) -> Generate:
        """The rewrite stage's call, from the MLLM if there is one, or else by rule."""

    @abstractmethod
    def repair(self, draft: Draft) -> Edit | None:
        """The edit that rules would make for the draft's findings, if there is one."""

    @abstractmethod
    def change(self, draft: Draft, wish: str) -> Edit | str:
        """The edit that rules make of a person's words, or what to tell them."""

    @abstractmethod
    def fault(self, call: Any) -> str | None:
        """Why a model's call must not be carried out."""

    def consult(self, question: Callable[[], T]) -> T | None:
        """The MLLM's answer. If it fails, the result says so and it is not asked again.

        A wrong key or name is the user's to mend, and ends a run that has no draft yet.
        """
        from showtable.agent.chat import BadReply

        ledger = self.job.ledger
        try:
            return question()
        except ShowTableError as error:
            if isinstance(error, SetupError) and not ledger.drafts:
                raise
            ledger.rules_only = True
            ledger.outage |= not isinstance(error, BadReply)
            ledger.note(f"Rules stood in for the model: {error}" if self.measuring_suffices else error)
            return None

    # Prompts

    @abstractmethod
    def instructions(self, stage: str) -> str:
        """The system prompt for `rewrite` or `reflect`."""

    @abstractmethod
    def facts(self) -> str:
        """What code knows of the table that a model should not have to work out."""

    @abstractmethod
    def wishes(self) -> str:
        """The user's settings that bear on a model's choices."""

    def request(self) -> str:
        job = self.job
        topic = job.topic or job.document.title or "not given; take it from the table"
        return prompt("table_request", topic=topic, wishes=self.wishes(), table=job.table, facts=self.facts())
