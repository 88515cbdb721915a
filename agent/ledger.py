"""What a run has done so far. This is what a checkpoint holds, so it is small and plain."""

from pydantic import BaseModel, Field

from showtable.agent.figure import Draft, StopReason
from showtable.agent.settings import EngineName
from showtable.agent.usage import Usage
from showtable.tools.services import AccountError
from showtable.tools.vector.design import Design


class Ledger(BaseModel):
    engine: EngineName
    drafts: list[Draft] = Field(default_factory=list)
    wished: Design = Field(default_factory=Design)
    """What a reviewer has asked for. Like the settings, it outranks a model's choices."""
    current: int = 0
    """The draft under audit, which the next edit changes."""
    since: int = 0
    """Earlier drafts are out of the running: another engine made them, or a person asked for a change."""
    stop_reason: StopReason | None = None
    awaits_review: bool = False
    advice: str = ""
    """Why the reviewer's last change could not be made."""
    rules_only: bool = False
    """The MLLM has failed, and is not asked again."""
    outage: bool = False
    """A model gave no answer, so asking again may do better."""
    account_refused: bool = False
    """A key was rejected, or its credit is spent. Nothing more is bought."""
    refused_kit: str = ""
    """The model's own kit, if it was left out, so that a later round can mend it."""
    preferred: int | None = None
    """The draft that the art director would publish."""
    left_out: dict[str, str] = Field(default_factory=dict)
    """The parts of the art director's patches that could not be used, each with the reason."""
    notes: list[str] = Field(default_factory=list)
    usage: dict[str, Usage] = Field(default_factory=dict)

    @property
    def draft(self) -> Draft:
        return self.drafts[self.current]

    @property
    def rounds(self) -> int:
        """The edits that the present engine has made."""
        return max((draft.round for draft in self.drafts if draft.engine == self.engine), default=0)

    @property
    def outcome(self) -> StopReason:
        """Why the whole run ended as it did. Another engine's or the rules' success hides no outage."""
        if self.stop_reason in (None, "interrupted"):
            return "interrupted"
        return "failed" if self.outage else self.stop_reason

    def add(self, drafts: list[Draft]) -> None:
        self.current = len(self.drafts)
        self.drafts += drafts

    def best(self, *, latest: bool = False) -> int:
        """Fewest audited faults, then reward, then the art director's choice."""
        running = range(self.since, len(self.drafts))
        return self.current if latest else min(running, key=self._rank, default=self.current)

    def _rank(self, index: int) -> tuple[bool, bool, int, float, bool, int]:
        draft = self.drafts[index]
        score = float("-inf") if draft.score is None else draft.score
        # At a tie, an image editor has only done unseen harm, and an art director has had second thoughts.
        age = draft.round if draft.engine == "diffusion" else -draft.round
        return draft.passed_over, not draft.audited, len(draft.findings), -score, index != self.preferred, age

    def note(self, event: str | Exception, preface: str = "") -> None:
        if (note := f"{preface}{event}") not in self.notes:
            self.notes.append(note)
        if isinstance(event, AccountError):
            self.account_refused = self.rules_only = self.outage = True

    def hand_over(self, engine: EngineName, why: str) -> None:
        self.note(f"{why} The {engine} engine took over from {self.engine}.")
        self.current = self.best()  # to deliver, should the next engine make nothing
        self.engine, self.since, self.stop_reason = engine, len(self.drafts), None
