"""Findings in answers on a scale: how many agree, say yes, or report a fall."""

import re
from collections.abc import Iterator
from dataclasses import replace

from showtable.tools.vector.story.claims import Claim, Is, Ranks
from showtable.tools.vector.story.english import numbers
from showtable.tools.vector.story.english.grammar import among, capital, lower_case, mentions, stems, tokens
from showtable.tools.vector.story.english.labels import bare, fact_of, label_of, mid_sentence
from showtable.tools.vector.story.english.lexicon import is_mostly, tags
from showtable.tools.vector.story.english.topic import noun_of
from showtable.tools.vector.story.model import Story
from showtable.tools.vector.story.rules.leaders import where
from showtable.tools.vector.story.rules.plain import in_every
from showtable.tools.vector.story.rules.run import Run

_YES_OR_NO = re.compile(r"(yes|no)(?:$| ?[-–,:(] ?([^)]*)\)?$)", re.IGNORECASE)
_QUESTION = re.compile(
    r"(do|did|are|were|have|would|will) you (?!.*\b(?:or|think|agree)\b)([^?:,]+)\?$", re.IGNORECASE
)
_HOW = re.compile(r"how (\w+) (is|are) (.+?)(?: to you)?\?$", re.IGNORECASE)
_SPLIT = 5
_TREND = re.compile(r"(?:reported )?(?:an? )?(increase|decrease)d?((?: \w+)?)")


def sides(run: Run) -> dict[int, list[int]]:
    """The answers on each side: on a rating scale, 1 is for and -1 against. Empty for other labels."""
    heads = run.sheet.heads(run.axis)
    tones = {at: heads[at].tone for at in run.values}
    if not any(tones.values()) and len(tones) < 8:
        gists = {at: _gist(run, at) for at in tones}
        camps = list(
            dict.fromkeys(
                g
                for g in gists.values()
                if g in ("yes", "no", "increase", "decrease") or among(g, "opinion", "feeling")
            )
        )
        if len(camps) == 2:
            tones = {at: dict(zip(camps, (1, -1), strict=True)).get(gists[at]) for at in tones}
        elif len(tones) > 2 and 4 * sum(map(_is_graded, map(run.names, tones))) >= 2 * len(tones):
            words = [gist for gist in gists.values() if gist and " " not in gist]
            word = max(words, key=words.count, default="")
            tones = {
                at: 1 if gist == word else -1 if gist.startswith("not ") else 0 for at, gist in gists.items()
            }
    found = {side: [at for at, tone in tones.items() if tone == side] for side in (1, -1)}
    return found if all(found.values()) else {}


def _is_graded(names: list[str]) -> bool:
    return any(among(word, "degree") and word not in ("a", "to") for word in tokens(names[0]))


def _gist(run: Run, at: int) -> str:
    label = run.setting.label(run.axis, at)
    if found := _YES_OR_NO.match(label):
        return found[1].lower()
    return " ".join(word for word in tokens(bare(label)) if not among(word, "degree"))


def _share(run: Run, side: list[int]) -> float:
    scale = 1 if run.unit == "%" else 100 / (sum(run.values.values()) or 1)
    return sum(run.values[at] for at in side) * scale


def _said(run: Run, side: list[int], exact: bool = False) -> tuple[str, Claim]:
    said = numbers.percent(_share(run, side)) if exact else numbers.portion(_share(run, side), people=True)
    figure = run.figure(*side, take="share", against=None if run.unit == "%" else run.at(*run.values))
    return said.words, Is(claim="is", figure=figure, relation=said.relation, value=said.value)


def _statement(text: str, neighbours: str = "") -> str | None:
    """Words that can follow "agree that". Beside other statements, "The staff listened" is one too."""
    words = tokens(text)
    if not words or among(words[0], "auxiliary", "asking") or re.search("[?:…]", text):
        return None
    told = words[0] == "the" and words[-1].endswith("ed") and mentions(neighbours, "auxiliary")
    whole = told or mentions(text, "auxiliary")
    return lower_case(bare(text)) if whole and not mentions(text, "personal") else None


def answer_stories(run: Run) -> Iterator[Story]:
    if not (camps := sides(run)):
        return
    side = max(camps.values(), key=lambda ats: _share(run, ats))
    level = len({_share(run, ats) for ats in camps.values()}) == 1
    if not run.setting.speaks:
        return
    words, claim = _said(run, side)
    kind = "answer" if _gist(run, side[0]) in ("yes", "no") else "rating"
    verbs, shares = [_verb(run, ats) for ats in camps.values()], [_share(run, ats) for ats in camps.values()]
    if all(verbs) and max(shares) < 50 and abs(shares[0] - shares[1]) <= _SPLIT:
        (a, one), (b, two) = (_said(run, ats, exact=True) for ats in camps.values())
        both = tuple(run.ref(at) for ats in camps.values() for at in ats)
        yield Story(kind, f"opinion is split: {a} {verbs[0]} and {b} {verbs[1]}", both, (one, two))
    if level:
        return
    told = Story(kind, "", tuple(map(run.ref, side)), (claim,), words)
    yield from (replace(told, headline=f"{words} {predicate}") for predicate in _predicates(run, side))
    if kind == "answer":
        yield from _own_words(run, [at for ats in (side, *camps.values()) for at in ats])
    verb, title = _verb(run, side), run.setting.topic.title
    if verb and title.endswith("?"):
        yield replace(told, headline=f"{title} {capital(words)} {verb}", accent=capital(words))
    elif (
        verb.endswith(("agree", "yes", "no"))
        and len(title) < 50
        and not mentions(title, "asked", "frame", "function")
    ):
        yield replace(told, headline=f"{title}: {words} {verb}")
    if verb:
        yield replace(told, headline=f"{words} of {run.counted or 'respondents'} {verb}")


def _own_words(run: Run, ats: list[int]) -> Iterator[Story]:
    """What one answer says for itself, as "Yes, and we moved" does, or "Yes" under "Bought online"."""
    header = run.setting.header if run.axis == "rows" else ""
    for at in ats:
        own = _YES_OR_NO.match(run.setting.label(run.axis, at))
        done = own and own[1].lower() == "yes" and " " in header and tags(header.split()[0]) == "d"
        text = re.sub("^(?:and|but) ", "", own[2] or "") if own else ""
        deed = label_of(text) if text else label_of(header, deeds=True) if done else None
        if deed and deed.form == "deed" and (done or run.values[at] == max(run.values.values())):
            words, claim = _said(run, [at])
            yield Story("answer", f"{words} {deed.text}", (run.ref(at),), (claim,), words)


def _predicates(run: Run, side: list[int]) -> Iterator[str]:
    setting, verb = run.setting, _verb(run, side)
    title = setting.topic.title
    if (gist := _gist(run, side[0])) in ("yes", "no"):
        yes = gist == "yes"
        if asked := _QUESTION.match(title) or _QUESTION.match(setting.header):
            helper, deed = asked[1].lower(), label_of(f"I {asked[2]}")
            if deed.form == "deed" and not mentions(deed.text, "asking"):
                front = "" if yes and helper == "do" else f"{helper} " if yes else f"{helper} not "
                theirs = re.sub(r"\byour\b", "their", deed.text)
                yield from [(front + theirs).replace("not ever", "never").removeprefix("ever ")] * (
                    not mentions(theirs, "personal") and (helper != "did" or not yes)
                )
        if yes and (fact := fact_of(title)):
            yield f"of {fact.who} {fact.deed}"
    if verb.endswith("agree") and (clause := _statement(title)):
        yield f"{verb} that {clause}"
    if (how := _HOW.match(title) or _HOW.match(setting.header)) and verb.endswith(f" {how[1].lower()}"):
        about = re.sub(r"\byour\b", "their", mid_sentence(how[3]))
        if about.startswith("you ") and not mentions(about[4:], "personal"):
            yield f"are {how[1].lower()} {about[4:]}"
        elif not mentions(about, "personal") and label_of(about).phrase and not about.startswith("it "):
            yield f"say {about} {how[2]} {how[1].lower()}"
    yield from _in_full(run, verb)
    to = {"agree": "with", "disagree": "with", "say yes": "to", "say no": "to", "are in favour": "of"}
    # Under "Views on immigration", nothing says what was agreed with.
    matter = setting.topic.matter
    proposed = any(is_mostly(word, "g") for word in tokens(matter)[:2])
    proposed = (proposed and " " in matter) or "plan" in stems(title)
    if matter and verb in to and (proposed or verb == "are in favour"):
        yield f"{verb} {to[verb]} {matter}"
        yield f"{verb} {to[verb]} {matter.partition(' as ')[0]}"


def _in_full(run: Run, verb: str) -> Iterator[str]:
    """The verb with the topic's own object: "are confident in the economy", "say the map is useful"."""
    topic, (*_, word) = run.setting.topic, verb.split(" ")
    rest = topic.after(word) if word else ""
    if verb.startswith("are ") and rest and (not rest.startswith("of ") or word.endswith("aware")):
        yield f"{verb} {rest}"
    elif verb.startswith("say it is ") and rest.startswith("of ") and (thing := label_of(rest[3:]).phrase):
        yield f"say {thing.does('are')} {word}"
    elif verb.endswith("crease") and topic.about.startswith(("impact ", "effect ")):
        noun = noun_of(topic.about.partition(" on ")[2])
        yield from [f"{verb} in {noun.text}"] if noun and noun.is_measure else ()


def _verb(run: Run, side: list[int]) -> str:
    """What everyone on one side has in common, such as "agree" or "are satisfied"."""
    words = {_gist(run, at) for at in side}
    if len(words) != 1:
        return ""
    word = words.pop()
    first, _, rest = word.partition(" ")
    if word in ("yes", "no"):
        about = f"{run.setting.topic.text} {run.setting.header}"
        plain = all(" " not in run.quote(at) for at in side)
        return f"say {word}" * (plain or "?" in about or mentions(about, "polled"))
    if among(word, "opinion"):
        return {"support": "are in favour", "oppose": "are opposed"}.get(word, word)
    if among(first, "feeling"):
        return f"are {run.quote(side[0]).lower() if rest and len(side) == 1 else first}"
    if (trend := _TREND.fullmatch(word)) and not mentions(run.setting.topic.text, "unreal", "projected"):
        change = "an increase" if trend[1] == "increase" else "a decrease"
        return f"report {change}{trend[2] and f' in{trend[2]}'}"
    if not rest and is_mostly(word, "a") and not among(word, "function"):
        return f"say “{word}”" if word.endswith("er") else f"say it is {word}"
    return ""


def is_scale(runs: list[Run]) -> bool:
    run = next((run for run in runs if sides(run)), None)
    return run is not None and (run.unit == "%" or run.sheet.table.column_order == "rating")


def scale_stories(runs: list[Run]) -> Iterator[Story]:
    """Several rows answered on one scale: the row with most in favour."""
    answers = [(run, camps[1]) for run in runs if (camps := sides(run))]
    # Where nearly every answer is some degree of yes, only the strong ones tell the rows apart.
    strong = [at for at in answers[0][1] if mentions(answers[0][0].names(at)[0], "strong")]
    keen = len(answers[0][1]) > 2 and bool(strong)
    answers = [(run, [at for at in side if at in strong or not keen]) for run, side in answers]
    run, side = max(answers, key=lambda pair: _share(*pair))
    told = Story("rating", "", tuple(map(run.ref, side)))
    verb = _verb(run, side) if run.setting.speaks else ""
    rows = Run(run.setting, "rows", side[0], [each.across for each in runs])
    label, (words, claim) = rows.label(run.across), _said(run, side)
    ranks = Ranks(
        claim="ranks", who=[run.name], by=rows.figure().model_copy(update={"columns": run.names(*side)})
    )
    told = replace(told, claims=(claim,), accent=words)
    rated = verb.startswith("say it is ")
    degrees = (
        " or ".join(word for name in run.names(*side) for word in tokens(name) if among(word, "strong")) + " "
    )
    quality = degrees * keen + verb.rpartition(" ")[2]
    if keen and not rated:
        verb = verb.replace("are ", f"are {degrees}") if verb.startswith("are ") else ""
    if verb == "agree" and (clause := _statement(run.title, " ".join(each.name for each in runs[:8]))):
        yield replace(told, headline=f"{words} agree that {clause}")
    elif verb and label.plural and among(tokens(label.text)[-1], "people"):
        title = run.setting.topic.title
        for question, figure in [(f"{title} ", capital(words))] * title.endswith("?") + [("", words)]:
            yield replace(told, headline=f"{question}{figure} of {label.text} {verb}", accent=figure)
    elif verb and run.unit == "%" and rows.cast.places and (place := where(rows, run.across)):
        yield replace(
            told, headline=f"{place}, {words} {verb}, more than anywhere else", claims=(claim, ranks)
        )
    elif verb == "say yes" and (thing := label.as_thing.phrase) and is_mostly(thing.text.split()[0], "g"):
        yield replace(told, headline=f"{words} say yes to {thing.text}")
    elif rated and label.phrase:
        yield replace(told, headline=f"{words} rate {label.text} as {quality}")
    elif rated and label.is_action and verb.endswith("important"):
        yield replace(told, headline=f"{words} say it is {quality} to {label.text}")
    elif label.phrase and verb == "are satisfied" and run.unit == "%":
        yield replace(told, headline=f"{words} are satisfied with {label.text}")
    most = len(answers) == len(runs) > 1 and min(_share(*pair) for pair in answers) > 50
    each = tuple(
        _said(r, s)[1].model_copy(update={"relation": "over", "value": 50}) for r, s in answers * most
    )
    everywhere = Story("rating", "", tuple(r.ref(at) for r, s in answers for at in s), each, verb)
    if verb == "agree" and most:
        matter = run.setting.topic.matter
        for about in (matter and f" on {matter}", ""):
            yield replace(everywhere, headline=f"a majority agree with every statement{about}")
    if verb and most and not rated:
        by = run.setting.topic.by
        end = f", regardless of {by}" if by.isalpha() else f" {in_every(len(runs), rows.cast.places)}"
        yield replace(everywhere, headline=f"most {run.counted or 'respondents'} {verb}{end}")
    if len(side) == 1 and run.unit == "%" and (place := where(rows, run.across, quoted=True)):
        answer, (figure, exact) = f"“{run.quote(side[0])}”", _said(run, side, exact=True)
        sentence = f"the share saying {answer} is highest {place}, at {figure}"
        yield replace(told, headline=sentence, claims=(exact, ranks), accent=label.text)
