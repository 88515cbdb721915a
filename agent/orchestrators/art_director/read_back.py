"""A model's words, restated as claims by a request that sees no values, and then tested by code."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from langchain_core.messages import SystemMessage
from pydantic import BaseModel, Field

from showtable.agent.chat import BadReply, call_tool, chat_model, user_message
from showtable.agent.chat.replies import saving_replies
from showtable.agent.orchestrators.art_director.tables import MOST_COLUMNS, beyond, outline, remarks
from showtable.agent.stage import Stage
from showtable.prompts import prompt
from showtable.tools.errors import ShowTableError
from showtable.tools.tables.model import Document
from showtable.tools.tables.reading import Reading
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.design import Proof
from showtable.tools.vector.plan.disclosures import SPEAKERS, credited, disclosures, notes_of
from showtable.tools.vector.plan.sentences import Sentence, proof_fault
from showtable.tools.vector.plan.steering import names_in
from showtable.tools.vector.plan.undrawn import Source, leaves
from showtable.tools.vector.story.claims import Claim, Includes, Unsupported
from showtable.tools.vector.story.claims.cells import UNCLEAR, key
from showtable.tools.vector.story.claims.slots import SLOT, slot_faults

TOOL = "restate"
MOST_CLAIMS, MOST_SMALL_PRINT, LONGEST_SMALL_PRINT = 12, 12, 400
_NUMBER = re.compile(r"\d+(?:[.,]\d+|[ \u00a0\u202f]\d{3}\b)*")
_ROLES = {
    "total": "the total of the others",
    "average": "an overall figure, and no rival of the others",
    "parent": "a whole that contains some of the others",
    "aside": "not comparable with the others",
    "partial": "an incomplete period",
    "other": "the remainder",
    "item": "an ordinary member, comparable with the others",
    "id": "codes that name things, and no quantity",
    "base": "sample sizes",
    "spread": "margins of error",
    "note": "remarks, and nothing to draw",
    "value": "measured quantities",
}


class Restated(BaseModel):
    number: int
    asserts: str = Field(description="All that a reader would take it to assert, in plain English.")
    claims: list[Claim] = Field(max_length=MOST_CLAIMS, description="Empty only if it asserts nothing.")
    conveys: list[int] = Field([], description="The numbers of the small print that it makes needless.")


class Judged(BaseModel):
    number: int
    believable: bool


class Restatement(BaseModel):
    """Restate each sentence as claims, and judge each proposed reading."""

    sentences: list[Restated] = []
    readings: list[Judged] = []


class ReadBack:
    """Nothing is asked twice of one table in a run, so a refused sentence gets no second throw."""

    def __init__(self, stage: Stage) -> None:
        self.stage, self.job = stage, stage.job
        self._answers: dict[Sentence | str, Any] = {}

    def ask(self, sentences: Sequence[Sentence], readings: Sequence[str], document: Document) -> None:
        self._answers = self.job.keep(("read back", outline(document), *small_print(document)), dict)
        sentences = [s for s in sentences if s not in self._answers and not slot_faults(s.text, document)]
        readings = [each for each in readings if each not in self._answers]
        if not (sentences or readings) or self.stage.ledger.account_refused:
            return
        try:
            reply = self._request(sentences, readings, document)
        except ShowTableError as error:
            self.stage.ledger.note(error, "The read-back failed: ")
            self.stage.ledger.outage |= not isinstance(error, BadReply)
            self._answers |= dict.fromkeys([*sentences, *readings])
            return
        self._answers |= {sentences[each.number - 1]: each for each in reply.sentences}
        self._answers |= {readings[each.number - 1]: each.believable for each in reply.readings}

    def _request(
        self, sentences: Sequence[Sentence], readings: Sequence[str], document: Document
    ) -> Restatement:
        source, usable = Source(self.job.table, self.job.topic, document), list[Restatement]()

        def unclear(each: Restated) -> str:
            faults = filter(None, map(source.fault, each.claims))
            return " ".join(why.removeprefix(UNCLEAR).strip() for why in faults if why.startswith(UNCLEAR))

        def fault(reply: Restatement) -> str | None:
            for name, asked, given in (
                ("sentence", sentences, reply.sentences),
                ("reading", readings, reply.readings),
            ):
                if sorted(each.number for each in given) != list(range(1, len(asked) + 1)):
                    return f"Give one entry for each of the {len(asked)} {name}s, numbered from 1."
            usable.append(reply)
            mend = [
                f"In a claim for sentence {s.number}, {why}" for s in reply.sentences if (why := unclear(s))
            ]
            return " ".join([*mend, "Call again with every entry."]) if mend and len(usable) == 1 else None

        quoted = (f"The {s.part}: {json.dumps(s.text, ensure_ascii=False)}" for s in sentences)
        text = prompt(
            "vector_sentences",
            context="\n".join(filter(None, dict.fromkeys(self._context(document)))),
            outline=outline(document, mentioned=" ".join([*(s.part + s.text for s in sentences), *readings])),
            remarks=beyond(source),
            small_print="\n".join(f"{n}. {each}" for n, each in enumerate(small_print(document), 1))
            or "none",
            sentences="\n".join(f"{n}. {each}" for n, each in enumerate(quoted, 1)) or "none",
            readings="\n".join(f"{n}. {each}" for n, each in enumerate(readings, 1)) or "none",
        )
        settings, messages = (
            self.job.settings,
            [SystemMessage(prompt("vector_read_back")), user_message(text)],
        )
        with saving_replies(chat_model(str(settings.model), settings.timeout), self.job.replies) as chat:
            try:
                call_tool(chat, {TOOL: Restatement}, messages, self.stage.usage, fault)
            except BadReply:
                if not usable:
                    raise
        again = {each.number: each for each in usable[-1].sentences}  # only what was unclear is taken anew
        restated = [again[each.number] if unclear(each) else each for each in usable[0].sentences]
        return Restatement(sentences=restated, readings=usable[0].readings)

    def _context(self, document: Document) -> Iterator[str]:
        """What the user's own words say of the table."""
        blocks = self.job.table.blocks
        yield from (self.job.topic, document.title, *(table.title for table in document.tables))
        yield from (
            note[:400]
            for notes in (document.notes, *(t.notes for t in document.tables))
            for note in notes[:10]
        )
        yield "Headers in the file: " + " | ".join(
            name for b in blocks[:3] for name in b.names[:MOST_COLUMNS]
        )

    def doubts(self, readings: Sequence[str]) -> str:
        doubted = " ".join(each for each in readings if not self._answers.get(each))
        return doubted and f"A second reader, who saw only the names, could not confirm this: {doubted}"

    def claims(self, sentence: Sentence) -> list[Claim]:
        answer: Restated | None = self._answers.get(sentence)
        return answer.claims if answer else [Unsupported(claim="unsupported", what="it was not read back.")]

    def says(self, sentence: Sentence, document: Document) -> list[str]:
        """The small print that the reader finds in the sentence, if its figures and credits are there."""
        answer: Restated | None = self._answers.get(sentence)
        if not answer or sentence.field not in SPEAKERS:
            return []
        numbered = enumerate(small_print(document), 1)
        found = (text for n, text in numbered if n in answer.conveys or key(text) in key(sentence.text))
        return [text for text in found if _carries(sentence.text, answer.claims, text, document)]

    def fault(self, sentence: Sentence, document: Document) -> str | None:
        """Why the sentence may not be printed."""
        if faults := slot_faults(sentence.text, document):
            return " ".join(faults)
        if self._answers.get(sentence) is None:
            return "It could not be read back."
        claims = self.claims(sentence)
        proof = Proof(part=sentence.part, text=sentence.text[:400], claims=claims)
        if fault := proof_fault(proof, Source(self.job.table, self.job.topic, document)):
            return fault + " That is no fault of yours: put it more simply." * (UNCLEAR in fault)
        # No slot is filled in a name, and a kit's key has no proof to be tested again.
        if (sentence.field == "kit" and claims) or (
            sentence.field in ("kit", "rename") and SLOT.search(sentence.text)
        ):
            return "It asserts more than a name does."
        context = " ".join(self._context(document))
        own = (
            text
            for label, text in remarks(self.job.table, document)
            if key(f"“{label}”") in key(sentence.part)
        )
        return _uncovered(sentence, claims, document, context, " ".join(own))


def small_print(document: Document) -> list[str]:
    return [text for text in disclosures(document) if len(text) <= LONGEST_SMALL_PRINT][:MOST_SMALL_PRINT]


def _carries(words: str, claims: Sequence[Claim], text: str, document: Document) -> bool:
    if names := credited(text):
        return key(names.rstrip(".")) in key(words)
    counted = text not in (document.title, *notes_of(document))
    if counted and any(isinstance(claim, Includes) for claim in claims):  # names may stand for counts
        text = re.sub(r"(?:top|bottom|first) [\d,]+ of [\d,]+|ased on [\d,]+", "", text)
    if text not in document.remarks:  # a header may have a new name
        for column in (column for table in document.tables for column in table.columns):
            text = text.replace(f"by {column.name}.", "")
    stated = [abs(leaf) for leaf in leaves([c.model_dump() for c in claims]) if type(leaf) in (int, float)]
    return not _unproven_figure(text, stated, words)


def _uncovered(
    sentence: Sentence, claims: Sequence[Claim], document: Document, context: str, remarked: str
) -> str | None:
    """What code can see in the sentence that its claims pass over. It guards against a careless read-back."""
    said = list(leaves([claim.model_dump() for claim in claims]))
    named = {key(leaf) for leaf in said if isinstance(leaf, str)}
    for slot in SLOT.findall(sentence.text):
        if key(f"{{{slot}}}") not in named:
            return f"No claim says what {{{slot}}} stands for."
    tables, words = document.tables, SLOT.sub(" ", sentence.text)
    labels = [(table, r) for table in tables for r in range(len(table.rows))]
    names = [context, *(table.computed for table in tables), *(t.label(r) for t, r in labels)]
    names += [
        *(c.name for table in tables for c in table.columns),
        *(g for table in tables for g in table.groups),
        *names_in(Typesetter(document)),  # as printed: Q420 is Q4 2020
    ]
    names += {"rename": [remarked], "lines": [sentence.part]}.get(sentence.field, [])
    stated = [abs(leaf) for leaf in said if type(leaf) in (int, float)]
    if figure := _unproven_figure(words, stated, " ".join(names)):
        return f"No claim accounts for {figure}. Write it as a slot."
    if sentence.field == "rename":
        old, new = key(sentence.part.partition("“")[2][:-1]), key(sentence.text)
        kin = (each for t in tables for each in (t.labels, t.groups, [c.name for c in t.columns]))
        taken = new != old and any({old, new} <= set(map(key, each)) for each in kin)
        return "Another row or column has that name." if taken else None
    if sentence.field not in ("headline", "hero"):
        return None
    if not claims:
        drawn = any(table.value_columns for table in tables)
        if drawn and not set(re.findall(r"\w{4,}", key(words))) <= set(re.findall(r"\w+", key(context))):
            return "It makes no point that the cells can prove. Make one, or keep to the topic's words."
    items = {key(t.label(r)) for t, r in labels if t.order != "time" and t.rows[r].kind == "item"}
    subjects = {name for name in items if len(name) > 3 and name not in key(context) and name in key(words)}
    subjects = {name for name in subjects if re.search(rf"\b{re.escape(name)}\b", key(words))}
    if subjects and not subjects & named:
        return f"It names {min(subjects)!r}, and no claim is about that."
    return None


def _unproven_figure(words: str, stated: Sequence[float], names: str) -> str | None:
    """Figures are matched by their digits, so that 4.8 million is 4,800,000 and 4,8 Mio."""

    def digits(text: str) -> str:
        return "".join(str(int(c)) for c in text if c.isdecimal()).strip("0")

    typed = {*_NUMBER.findall(names), *re.findall(r"\d+", names)}
    known = {digits(text) for text in typed} | {digits(text[2:]) for text in typed if len(text) == 4}
    known |= {
        digits(f"{shown:.10g}".partition("e")[0]) for v in stated for shown in (v, v + 1, v * 100 + 100)
    }
    figures = _NUMBER.findall(words)
    for top, bottom in pairwise(figures):  # "3 in 10" is a share of 30
        if (
            top.isdecimal()
            and bottom.isdecimal()
            and any(abs(v * int(bottom) - 100 * int(top)) < int(bottom) for v in stated)
        ):
            known |= {digits(top), digits(bottom)}
    return next((figure for figure in figures if digits(figure) not in known), None)


def reading_changes(old: Reading, new: Reading | None) -> list[str]:
    """What a patch changes in the reading, in sentences that can be judged from names alone."""
    if new is None:
        return []
    columns, rows = {key(c.name): c for c in old.columns}, {key(r.label): r.role for r in old.rows}
    said = []
    for column in new.columns:
        was, name = columns.get(key(column.name)), f"the column “{column.name}”"
        if column.role and column.role != (was and was.role):
            said.append(f"In {name} are {_ROLES.get(column.role, f'{column.role}s')}.")
        if column.unit and column.unit != (was and was.unit):
            said.append(f"The unit of {name} is “{column.unit}”.")
        if column.better and column.better != (was and was.better):
            said.append(f"In {name}, {column.better} is better.")
    for row in new.rows:
        if row.role != rows.get(key(row.label)):
            said.append(f"“{row.label}” is {_ROLES.get(row.role, f'a {row.role}')}.")
    if new.better and new.better != old.better:
        said.append(f"For this subject, {new.better} values are better.")
    said += [
        f"A cell of “{code}” is a code for no value."
        for code in new.missing or ()
        if code not in (old.missing or ())
    ]
    if new.whole and not old.whole:
        said.append("The values are parts of one whole, and none of its parts is missing.")
    return said
