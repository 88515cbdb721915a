"""What a label claims its row or column to be. Arithmetic has the last word, in `kinds`."""

import re
from typing import Literal

Claim = Literal[
    "",
    "other",
    "total",
    "total of",
    "overall",
    "average",
    "average of",
    "net",
    "tally",
    "spread",
    "part",
    "derived",
    "base",
]

_TOTAL = (
    "totals?|sub-?total|sum|gesamt|gesamtsumme|insgesamt|summe|totale|totaal|totalt|totales|somme|suma|soma|razem"
    "|ogółem|celkem|toplam|yhteensä|итого|всего|合计|总计|總計|合計|小计|总数|共计|計|합계|총계|المجموع|الإجمالي|कुल"
)
_AVERAGE = (
    "average|avg|mean|median|durchschnitt|mittelwert|moyenne|promedio|média|gemiddelde|среднее"
    "|平均值?|평균|المتوسط"
)
_CLAIMS: list[tuple[Claim, str]] = [
    (
        "base",
        r"n|base|sample(?: size)?|(?:un)?weighted (?:base|n|sample)|(?:number|no\.?) of respondents",
    ),
    ("total", rf"(?:grand |overall |world |national )?(?:{_TOTAL})(?: général| general| geral)?"),
    ("average", rf"(?:{_AVERAGE})"),
    (
        "other",
        r"(?:all |any )?others?\b(?! than).*|(?:the )?rest(?: of .*)?|remaining\b.*|remainder|misc\.?"
        r"|miscellaneous|etc\.?"
        r"|everything else|something else|elsewhere|(?:otr[oa]s|autres?|sonstige[sr]?|andere|altri"
        r"|outr[oa]s|overige|inne"
        r"|diğer|прочие|другие|другое|أخرى)\b.*|其他.*|其它.*|その他.*|기타"
        r"|(?:i )?(?:don't|do not) know(?:/.*)?|(?:not sure|unsure)(?:/.*| at .*)?|dk(?:/\w+)?|unknown"
        r"|unspecified|refused"
        r"|no (?:answer|response|info|information)|not (?:answered|stated|specified|applicable)"
        r"|did not (?:specify|answer)"
        r"|prefer not to (?:say|answer)",
    ),
    ("part", r"[↳└├⤷].*|[-–•] .*|(?:of which|thereof|including|incl\.|davon|dont|其中)\b.*"),
    ("average of", rf"(?:{_AVERAGE})\b.*|.*(?<!above)(?<!below)(?<!than)(?<!the) (?:{_AVERAGE})"),
    ("total of", rf"(?:{_TOTAL})\b.*|.* (?:{_TOTAL})"),
    (
        "overall",
        r"overall|all|everyone|combined|both(?: sexes)?|world|worldwide|global|national|nationwide"
        r"|ensemble|todos|全国|全球|总体"
        r"|all (?!the |of |in |about )(?:\S+ ){0,3}(?:\S+s|people|staff|men|women|children)",
    ),
    ("net", r"net\b.*"),
    ("tally", r"majority|turnout|swing|electorate|registered (?:voters|electors).*|valid votes"),
    ("spread", r"min(?:imum)?|max(?:imum)?|std\.?(?: dev\.?)?|standard (?:deviation|error)|sd|range"),
    (
        "derived",
        r"(?:% |percent(?:age)? |net |yoy )?(?:change|increase|decrease|growth|difference|cagr|gap)\b.*",
    ),
]
_CLAIM = re.compile("|".join(f"({pattern})" for _, pattern in _CLAIMS), re.S)
_TRIMMING = re.compile(r" ?[(（\[].*|[*†:：¹²³]+$", re.S)
_UP = re.compile(r"[+▲↑↗]|[▲↑↗ ]*(?:increased?|up|rise|rose|gain|growth|higher|positive)[▲↑↗ ]*", re.I)
_DOWN = re.compile(
    r"[-−▼↓↘]|[▼↓↘ ]*(?:decreased?|down|fall|fell|drop|decline|loss|lower|negative)[▼↓↘ ]*", re.I
)


def claim_of(label: str) -> Claim:
    if len(label) > 80:
        return ""
    found = _CLAIM.fullmatch(_TRIMMING.sub("", label.lower().replace("’", "'").strip("()")))
    return _CLAIMS[found.lastindex - 1][0] if found and found.lastindex else ""


def direction_of(text: str) -> int:
    """1 for a cell such as `Up`, -1 for one such as `Decrease`, and otherwise 0."""
    return 1 if _UP.fullmatch(text) else -1 if _DOWN.fullmatch(text) else 0


def is_sample_size(label: str) -> bool:
    return claim_of(label) == "base" or label.lower().startswith(("total respon", "respondents"))
