"""Auditing a picture against its table by OCR. It sees text only: a wrong length or colour passes."""

import re
from collections.abc import Iterator, Sequence

from showtable.tools.audit.compare import Audit, compare
from showtable.tools.audit.expected import expected_of
from showtable.tools.audit.images import Source
from showtable.tools.audit.ocr import Page, Word, clash, covered
from showtable.tools.audit.tokens import tokenise
from showtable.tools.findings import Finding
from showtable.tools.tables.model import Document


def audit_picture(images: Sequence[Source], document: Document, topic: str = "") -> list[Finding]:
    """The faults in the pages of one picture."""
    return audit(images, document, topic).findings


def audit(images: Sequence[Source], document: Document, topic: str = "") -> Audit:
    """Read quickly, and look again more closely before accusing."""
    pages = [Page(image) for image in images]
    words = [page.read() for page in pages]
    result = compare(words, document, topic)
    if result.findings:
        words = [page.read_closely(read) for page, read in zip(pages, words, strict=True)]
        result = compare(words, document, topic)
    if result.findings:
        known = {token.key for text in expected_of(document, topic).texts for token in tokenise(text)}
        for number, page in enumerate(pages):
            boxes = [finding.box for finding in result.findings if finding.box and finding.page == number]
            words[number] = [
                _second_opinion(word, page, known) if word.score < 0.98 or _touches(word, boxes) else word
                for word in words[number]
            ]
        result = compare(words, document, topic)
    if result.findings:
        words = [_with_figures(read, page, known) for page, read in zip(pages, words, strict=True)]
        result = min(result, compare(words, document, topic), key=lambda outcome: len(outcome.findings))
    if result.findings:
        spaced = compare([list(map(_spaced, page)) for page in words], document, topic)
        result = min(result, spaced, key=lambda outcome: len(outcome.findings))
    return result


def _with_figures(words: list[Word], page: Page, known: set[str]) -> list[Word]:
    """Add the table's figures that the detector overlooked, or cut so badly that they were misread."""
    for figure in page.read_figures(words):
        if any(token.key not in known for token in tokenise(figure.text)):
            continue
        # Words that only touch it stay, and it is no news if it is part of a line that reads well.
        rivals = [word for word in words if clash(word, figure) and not re.search(r"[^\W\d]{3}", word.text)]
        fit = _fit(figure, known)
        if rivals[1:] and sum(_fit(rival, known) for rival in rivals) >= fit:
            continue
        if not any(_fit(word, known) >= fit and covered(figure.box, word.box) > 0.7 for word in words):
            words = [*(word for word in words if word not in rivals), figure]
    return words


def _fit(reading: Word, known: set[str]) -> int:
    return sum(len(t.text) * (1 if t.key in known else -1) for t in tokenise(reading.text))


def _spaced(word: Word) -> Word:
    """With a space at each wide gap. The recogniser skips a legend's swatches, and joins its entries."""
    left, top, right, bottom = word.box
    characters = list(zip(word.text, word.places, word.scores, strict=False))
    for at in range(len(characters) - 1, 0, -1):
        before, after = word.places[at - 1], word.places[at]
        if word.level and (after - before) * (right - left) > 0.9 * (bottom - top):
            characters.insert(at, (" ", (before + after) / 2, 1))
    if not characters:
        return word
    text, places, scores = zip(*characters, strict=True)
    return word._replace(text="".join(text), places=places, scores=scores)


def _touches(word: Word, boxes: Sequence[tuple[float, float, float, float]]) -> bool:
    left, top, right, bottom = word.box
    return any(left < (b[0] + b[2]) / 2 < right and b[1] < (top + bottom) / 2 < b[3] for b in boxes)


def _second_opinion(word: Word, page: Page, known: set[str]) -> Word:
    """A reading that fits the table better, if another crop gives one. An unsteady reading is doubted."""

    def matched(reading: Word) -> int:
        return sum(len(token.text) for token in tokenise(reading.text) if token.key in known)

    others = page.reread(word)
    better = [
        other
        for other in (*others, *_without_pictograms(word))
        if other.score > 0.8 and matched(other) >= max(matched(word), 1)
    ]
    best = max([word, *better], key=lambda reading: (_fit(reading, known), "-" not in reading.text))
    if best is word and sum(other.text.strip() == word.text.strip() for other in others) < len(others) / 2:
        return word._replace(scores=tuple(min(score, 0.85) for score in word.scores))
    return best


def _without_pictograms(word: Word) -> Iterator[Word]:
    """A row of icons reads as one character over and over, run into the number that follows it."""
    if icons := re.match(r"(\S)(?:[ .]?\1){2,}", word.text):
        left, top, right, bottom = word.box
        for cut in range(icons.end(), max(icons.end() - 3, 0), -1):
            if cut < len(word.text):
                start = left + (right - left) * word.places[cut - 1]
                yield Word(word.text[cut:], (start, top, right, bottom), min(word.scores[cut:]))
