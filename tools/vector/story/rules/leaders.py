"""Ways to say which of a list is the largest, whatever the grammar of its labels."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import takewhile

from showtable.tools.tables.shape.words import is_said
from showtable.tools.vector.story.english.grammar import (
    Phrase,
    among,
    is_plural,
    mentions,
    plural_of,
    stems,
    tokens,
)
from showtable.tools.vector.story.english.labels import Label, bare, is_people, mid_sentence, stands_apart
from showtable.tools.vector.story.english.lexicon import bare_verb, can_be, gerund, is_mostly
from showtable.tools.vector.story.english.topic import Noun, noun_of
from showtable.tools.vector.story.rules.run import Run
from showtable.tools.vector.subject.lexicon import singular

_MOST = re.compile(r"\bmost[ -](?:\w+ly )?(\w+)", re.IGNORECASE)
_SHARE_OF = re.compile(r"(?:%|share|percent(?:age)?|proportion) of ")
_NO_MODIFIER = ("preposition", "function", "vague", "frame", "generic", "numeral", "liked", "use")
_THOSE_WHO = re.compile(r"(?:%|share|percent(?:age)?|proportion) ((?:of (?:\w+ ){1,2}|still )?(\w+)\b.*)")


class Kind:
    """What the labels are examples of, where the values only count them or say how many chose each."""

    def __init__(self, run: Run) -> None:
        self.run, self.topic = run, run.setting.topic
        self.about = f"{self.topic.title} {run.title if run.own_name else ''}"

    @cached_property
    def noun(self) -> Noun | None:
        """In the singular: "reason for leaving", "injury type"."""
        subject, run = self.topic.subject, self.run
        header = bare(run.setting.header).partition("/")[0] if run.axis == "rows" else ""
        headed = noun_of(header) if header else None
        if (
            headed
            and " " in header
            and " " not in run.sheet.table.columns[run.sheet.table.label_column or 0].name
        ):
            headed = Noun(headed.head)  # The rest of `cleanMethod` is a programmer's note.
        how = re.fullmatch(r"how (\w+s|people) ((\w+).*)", self.topic.about)
        if (
            how
            and headed
            and among(headed.head, "means")
            and can_be(how[3], "v")
            and not mentions(how[2], "spent", "function", "auxiliary", "high", "standing", "stance")
        ):
            return Noun("way", f" to {how[2]}")
        if subject and among(subject.head, "ranked") and is_plural(subject.head):
            return _plain(subject)
        if subject and subject.head == "types" and subject.tail.startswith(" of "):
            inner = noun_of(subject.tail[4:])
            return Noun("type", f" of {inner.one.text}") if inner else None
        if (
            headed
            and headed.head.isalpha()
            and len(headed.one.head) > 2
            and not among(headed.head, "vacuous", "period", "high")
        ):
            if subject and singular(subject.head) == singular(headed.head):
                return _plain(subject)
            if not among(headed.head, "sort") or " " in headed.core or headed.tail.startswith(" of "):
                return self._in_topic(_plain(headed))
        if subject and is_plural(subject.head) and among(subject.head, "used", "listed"):
            return _plain(subject)
        if subject and " " in subject.core and not subject.tail and among(subject.head, "slice"):
            return _plain(subject)
        named = [word for word in tokens(self.topic.title) if is_plural(word) and among(word, "ranked")]
        if len(named) == 1:
            return self._in_topic(Noun(singular(named[0])))
        return Noun("answer") if self.is_asked else None

    def _in_topic(self, noun: Noun) -> Noun:
        """A lone noun with what the topic says of it: "birth control method", "factor in hiring"."""
        either = "|".join(map(re.escape, (plural_of(noun.text), noun.text)))
        found = re.search(rf"((?:[\w/-]+ )*)(?:{either})\b(.*)", self.topic.about)
        if not found or " " in noun.text:
            return noun
        words = reversed(found[1].split())
        front = list(takewhile(lambda w: is_mostly(w, "n", "a", "p") and not among(w, *_NO_MODIFIER), words))
        rest = noun_of(noun.text + found[2]) if among(noun.head, "ranked") else None
        tail = rest.tail if rest and rest.core == noun.core else ""
        return _plain(Noun(" ".join([*reversed(front[:3] * (len(front) < 4)), noun.core]), tail))

    @property
    def is_asked(self) -> bool:
        setting = self.run.setting
        answers = among(setting.header.partition(" ")[0], "replied")
        return answers or "?" in self.topic.title + setting.header

    @cached_property
    def superlative(self) -> str:
        """Empty unless the values say how often each was named or counted."""
        run, noun = self.run, self.noun
        head = noun.head if noun else ""
        if noun and run.own_name and tokens(run.name)[-1:] == ("sold",) and not run.cast.named:
            return "best-selling" * (stems(head) <= stems(self.topic.title) and not among(head, "slice"))
        if not run.is_tally or not (run.in_hundreds or run.counts) or run.column.better == "lower":
            return ""
        if (most := _MOST.search(self.about)) and is_mostly(most[1], "a", "d"):
            return f"most {most[1].lower()}"
        if self.topic.subject and self.topic.subject.head == "importance":
            return "most important"
        if among(head, "ranked"):
            return "main" if head in ("reason", "cause", "factor") else "top"
        if mentions(self.about, "liked"):
            return "most popular"
        if mentions(self.about, "use") and among(head, "used"):
            return "most used"
        if among(head, "slice", "place", "owner") or is_people(plural_of(head)):
            return "largest" if run.is_whole and among(head, "slice") else ""
        return ("top" if self.topic.title.startswith("Top ") else "most common") * self.counts_labels

    @property
    def counts_labels(self) -> bool:
        """Does anything show that the values are how often each label occurs, and not a score for it?"""
        run, head = self.run, singular(self.noun.head) if self.noun else ""
        if self.noun and self.noun.tail.startswith(" to ") and head == "way":
            return True
        if run.counted or self.is_asked or mentions(self.about, "use", "asked"):
            return True
        if mentions(self.topic.title, "high", "mass", "money", "judged", "spent"):
            return False
        subject = self.topic.subject
        listed = subject is not None and singular(subject.head) in (head, "type")
        return listed or mentions(self.about, "tallied") or (run.is_whole and run.in_hundreds)

    def names(self) -> Iterator[Noun]:
        """Such as "main reason for leaving", and then shorter."""
        if (noun := self.noun) and (word := self.superlative):
            if noun.tail and " by " not in noun.tail:
                yield Noun(f"{word} {noun.core}", noun.tail)
            yield Noun(f"{word} {noun.core}")


def _plain(noun: Noun) -> Noun:
    words = [
        word
        for word in noun.one.core.split()
        if (
            not among(word, "liked", "use", "framing", "superlative", "vague")
            and not word.startswith("most-")
        )
        or word == noun.one.head
    ]
    if "most" in noun.core.split() and len(words) > 1:
        words = words[1:]
    tail = re.split(r" (?:among|according to|by) ", noun.tail)[0]
    trails = bool(tail) and not tail.startswith((" for ", " to ", " of ", " in ", " with ", " when ", " on "))
    clause = noun.one.head in ("reason", "factor") and not is_mostly((tail.split() or [""])[0], "d")
    return Noun(" ".join(words), "" if trails and not clause else tail)


def kind_sentences(run: Run, at: int) -> Iterator[str]:
    """Such as "Cost is the top barrier to trade" and "The main reason is to save time"."""
    label = run.label(at)
    for name in Kind(run).names() if label.text and not run.lists_facts else ():
        repeats = singular(name.head) in stems(label.text)
        if name.head == "way" and (verb := bare_verb(name.tail.removeprefix(" of "))):
            name = Noun(name.core, f" to {verb}")
        if label.is_action and (label.form == "aim" or among(name.head, "aim") or name.head == "reason"):
            yield f"the {name.text} is to {label.text}"
        elif doing := _doing(label, name):
            yield f"{doing} is the {name.text}"
        elif name.head == "way" and " " not in label.text and can_be(label.text, "v"):
            yield f"the {name.text}: {label.text}"  # "Walk" is walking, but "Train" is not training.
        elif who := label.phrase or (None if among(name.head, "ranked") else label.as_thing.phrase):
            # "The largest region" alone would be taken for its area.
            sized = name.core.startswith("largest") and run.unit == "%" and len(run.sheet.item_columns) == 1
            size = f", at {run.printed(at)}" * (sized and not name.tail)
            yield f"{who.does('are')} the {name.core.rpartition(' ')[0] if repeats else name.text}{size}"
        elif label.form == "band":
            yield f"the {name.text} is {label.text}"
        elif among(name.head, "ranked", "replied") or not (
            label.form == "deed" or stands_apart(run.quote(at))
        ):
            yield f"the {name.text}: {run.quote(at)}"


def _doing(label: Label, kind: Noun) -> str:
    """Among activities, "Walk" and "Check email" are "walking" and "checking email"."""
    verb, space, rest = label.text.partition(" ")
    acts = kind.head == "activity" and not rest.endswith("ing") if rest else is_mostly(verb, "v")
    doing = gerund(verb) if acts and kind.head in ("way", "mode", "activity") else None
    return f"{doing}{space}{rest}" if doing else ""


def pair_sentences(run: Run, both: Phrase) -> Iterator[str]:
    for name in Kind(run).names():
        yield f"{both.text} are the {plural_of(name.core)}{name.tail}"


def measure_of(run: Run) -> Phrase | None:
    """What the values measure, as the subject of "is highest"."""
    if run.is_duration and mentions(run.name, "speed"):
        return None
    if run.unit == "%" and run.setting.speaks and (relative := run.setting.topic.relative):
        return relative if sum(column.unit == "%" for column in run.sheet.table.columns) == 1 else None
    if noun := run.subject(run.own_name):
        if noun.head == "percentage" and not noun.tail:
            return None
        # The subtitle has the rest of a long tail.
        tail = re.split(r"(?<=\w) (?:for|among|across) ", noun.tail)[0] * (not mentions(noun.tail, "vague"))
        return replace(noun, tail=tail).phrase
    noun = noun_of(bare(run.title)) if run.own_name and not run.is_tally else None
    topic = run.setting.topic
    if mentions(f"{topic.text} {run.name}", "change", "projected") or min(run.values.values()) < 0:
        return None
    if noun and noun.is_measure and not among(noun.head, "generic", "frame"):
        return None if run.unit == "%" and noun.is_summed else noun.phrase
    if share := _share_who(run):
        return share
    # Any other quality that the topic names: "Trust in institutions", "Battery health by model".
    about = topic.subject
    if (
        about
        and (topic.by or among(about.head, "judged"))
        and (run.is_generic or (noun and noun.head == about.head))
    ):
        noun = Noun(about.core)
    elif not (noun and stems(noun.text) <= stems(topic.text) and noun.head in tokens(topic.text)):
        return None
    quality = noun.is_plain and not (is_plural(noun.head) or noun.is_summed or run.is_whole or run.counts)
    return (
        Phrase(noun.text)
        if quality and (among(noun.head, "judged") or topic.by or not run.is_generic)
        else None
    )


def _share_who(run: Run) -> Phrase | None:
    """From "% still open after a year" or "Percentage of people working"."""
    header, topic = mid_sentence(bare(run.title)), run.setting.topic
    alone = len(run.sheet.items(run.other)) == 1 and is_said(header, topic.text)
    for text in (*[header] * run.own_name, *[topic.about] * alone):
        found = _THOSE_WHO.fullmatch(text)
        if found and run.unit == "%" and found[2].endswith(("ed", "ing")) and can_be(found[2], "d", "g"):
            whole = " " in found[1] and not among(found[1].rpartition(" ")[2], "preposition")
            return Phrase(f"the share {found[1]}") if whole else None
    return None


def change_sentences(run: Run, at: int, who: Phrase) -> Iterator[str]:
    """Where the values are rises: "Site visits rose most, by 151%"."""
    topic = run.setting.topic
    said = run.title if run.own_name and mentions(run.title, "change") else topic.text
    rises = {"increase", "growth"} & set(tokens(said)) and (not run.is_tally or "%" in topic.text)
    if not rises or run.unit != "%" or run.values[at] <= 0:
        return
    if mentions(said, "people") or mentions(topic.text, "projected"):
        return
    size, what = run.printed(at), re.search(r"(?:increase|growth) in (.+?)(?: for .+)?$", topic.about)
    if what and noun_of(what[1]) and (place := where(run, at)):
        yield f"{what[1]} rose fastest {place}, by {size}"
    yield (
        f"growth was fastest in {who.text}, at {size}"
        if run.cast.places
        else f"{who.text} rose fastest, by {size}"
    )


def last_resort(run: Run, top: int, figure: str) -> Iterator[str]:
    """Sentences for values that only count their labels, or that the topic alone describes."""
    topic, label, kind = run.setting.topic, run.label(top).as_thing, Kind(run).noun
    if not (who := label.phrase):
        return
    if run.unit == "%" and (run.cast.named or topic.by) and not run.is_whole and (things := whose_share(run)):
        yield f"{who.does('have')} the highest share of {things}"
    elif kind and run.is_tally and not run.setting.is_grave and among(kind.head, "used", "listed"):
        doing = _doing(label, kind)
        yield f"{(Phrase(doing) if doing else who).does('are')} the top {kind.core}, at {figure}"


def whose_share(run: Run) -> str:
    """What percentages count, where the header or the topic says: "homes without broadband"."""
    header = mid_sentence(bare(run.title)) if run.own_name else ""
    title = mid_sentence(run.setting.topic.title)
    for text in (header, *[title] * (run.is_generic or stems(header) <= stems(title))):
        found = _SHARE_OF.match(text)
        noun = noun_of(text[found.end() :].partition(" by ")[0] if found else text)
        if noun and is_plural(noun.head) and noun.tail and (found or noun.tail.startswith(" with")):
            return noun.text
    return ""


def where(run: Run, at: int, sort: str = "", quoted: bool = False) -> str | None:
    """A label as it follows "highest": "in Spain", "among women", "at ages 18–24", "for email"."""
    label = run.label(at).as_thing
    header = run.setting.header if run.axis == "rows" else ""
    if (when := run.period(at)) and run.sheet.heads(run.axis)[at].time is not None:
        return when.when
    if label.form == "band":
        if "age" in tokens(f"{sort} {header}") and not tokens(label.text.replace("to", "")):
            return f"at age{'s' * (not label.text.isdecimal())} {label.text}"
        return f"for {label.text}" if tokens(label.text) else None
    sized = plural_of(header.lower().partition(" ")[0])
    grades = not is_mostly(label.text, "n", "p", "g") and label.text.isalpha() and not run.cast.named
    describes = can_be(label.text, "a") or (grades and is_people(sized))
    if describes and not among(sized, "vacuous") and header.lower().partition(" ")[2] in ("size", "type"):
        return f"{'among' if is_people(sized) else 'for'} {label.text.lower()} {sized}"
    if not label.phrase:
        return f"for {who.text}" if quoted and (who := run.who(at)) else None
    inside = run.cast.places or run.cast.sort("slice") not in ("", "category", "source", "group")
    people = is_people(label.text.lower().rpartition(" ")[2])
    return f"{'among' if people else 'in' if inside else 'for'} {label.text}"


def topic_sentences(run: Run, label: Label, figure: str) -> Iterator[str]:
    """Where the topic holds the verb: "Features customers want", "How marketers use data"."""
    question = next(
        (text for text in (run.setting.topic.title, run.setting.header) if text.endswith("?")), ""
    )
    answers = (
        among((tokens(question) or ("",))[0], "asking")
        and not run.cast.sort("owner")
        and label.text.count(" ") < 5
    )
    if answers and label.phrase and run.unit == "%" and run.is_tally:
        yield f"{question} {figure} say {label.text}"
    words = mid_sentence(run.setting.topic.title).split()
    if label.phrase and words[:3] == ["what", "makes", "up"] and run.unit == "%":
        yield f"{label.phrase.does('make up')} {figure} of {' '.join(words[3:])}"
    takes = re.fullmatch(r"how long .* takes? (to .+)", " ".join(words))
    if label.phrase and takes and run.is_duration:
        unit = run.setting.typeset.unit(run.sheet.index, run.cells[0].column) * (not tokens(figure))
        yield " ".join(f"{label.phrase.does('take')} {figure} {unit} {takes[1]}".split())
    at = next((at for at, word in enumerate(words[:5]) if at and is_people(word)), None)
    if at is None or run.unit != "%":
        return
    rest = words[at + 1 :]
    circumstance = label.form == "aim" or among(label.text.partition(" ")[0], "preposition")
    if among(words[0], "asking") and circumstance and rest and can_be(rest[0], "v") and run.is_tally:
        ending = f"to {label.text}" if label.form == "aim" else label.text
        if not mentions(" ".join(rest), "spent") and (words[0] != "how" or rest[0] == "use"):
            yield f"{figure} of {' '.join(words[1:])} {ending}"
            yield f"{figure} {' '.join(rest)} {ending}"
    before = words[at - 1 - (words[at - 1] == "that")]
    if label.phrase and (words[0] == "what" or (is_plural(before) and not is_people(before))):
        verb = _verb_of(rest)
        if verb and (run.is_tally or stems(run.name) & stems(verb)) and not mentions(verb, "spent"):
            yield f"{figure} of {words[at]} {verb} {label.text}"


def _verb_of(words: list[str]) -> str:
    """The opening verb, if it lacks its object: "want", "would pay for", "are willing to give up"."""
    at = 0
    while at < len(words) - 1 and (
        among(words[at], "auxiliary", "feeling")
        or words[at] == "to"
        or (words[at + 1] == "to" and among(words[at], "unreal"))
    ):
        at += 1
    if at == len(words) or not can_be(words[at], "v") or among(words[at], "auxiliary", "reporting"):
        return ""
    at += 1 + (words[at + 1 : at + 2] == ["up"])
    left = words[at:]
    if len(left) == 1 and among(left[0], "preposition"):
        return " ".join(words)
    closed = not left or (among(left[0], "preposition") and not among(left[-1], "preposition"))
    return " ".join(words[:at]) * closed
