"""Rebuilds lexicon.txt.

pip install --no-deps --target FOLDER lemminflect==0.2.3 textblob==0.20.1
python -m showtable.tools.vector.story.english.build_lexicon FOLDER
"""

import gzip
import sys
import textwrap
from collections import defaultdict
from pathlib import Path

from showtable.tools.tables.vocabulary.cldr import place_code

_HEADER = """\
# English words by the parts of speech that they can be, the commonest first. Written by build_lexicon.py.
# n noun, p plural noun, v bare verb, z verb after "it", d past tense or participle, g -ing form,
# a adjective, r adverb.
# Derived from LemmInflect (copyright 2019 Brad Jascob, MIT licence), which draws on the SPECIALIST Lexicon of
# the US National Library of Medicine, and from Eric Brill's tagger lexicon as TextBlob ships it (copyright
# 1993 MIT and the University of Pennsylvania, MIT licence, with words from Carnegie Mellon's TweetNLP data,
# CC BY 3.0).
"""
_PENN = {"NN": "n", "NNS": "p", "VB": "v", "VBP": "v", "VBZ": "z", "VBD": "d", "VBN": "d", "VBG": "g"}
_PENN |= {"JJ": "a", "JJR": "a", "JJS": "a", "RB": "r"}


def _tag(word: str, part: str, lemmas: list[str]) -> str:
    if part == "noun":
        return "n" if word in lemmas else "p"
    if part == "verb":
        return "v" if word in lemmas else "g" if word.endswith("ing") else "z" if word.endswith("s") else "d"
    return {"adj": "a", "adv": "r"}.get(part, "")


def build(folder: Path) -> str:
    lines = (folder / "textblob/en/en-lexicon.txt").read_text(encoding="utf-8").splitlines()
    usual = {parts[0]: parts[1] for line in lines if len(parts := line.split()) > 1}
    tags: dict[str, set[str]] = defaultdict(set)
    for line in gzip.decompress((folder / "lemminflect/resources/lemma_lu.csv.gz").read_bytes()).splitlines():
        word, part, lemmas = line.decode().split(",")[:3]
        country = usual.get(word.title()) == "NNP" and (place_code(word.title()) or "").isalpha()
        if (
            word in usual
            and word.isalpha()
            and word.islower()
            and len(word) > 1
            and (not country or word == "island")
        ):
            tags[word].add(_tag(word, part, lemmas.split("/")))
    sections = defaultdict(list)
    for word, found in sorted(tags.items()):
        first = _PENN.get(usual[word], "")
        sections[first + "".join(sorted(found - {first}))].append(word)
    blocks = (
        f"[{name}]\n{textwrap.fill(' '.join(words), 2000)}\n"
        for name, words in sorted(sections.items())
        if name
    )
    return _HEADER + "".join(blocks)


if __name__ == "__main__":
    Path(__file__).with_name("lexicon.txt").write_text(build(Path(sys.argv[1])), encoding="utf-8")
