"""What a name says is being measured, so that unlike bare numbers never share an axis."""

import re
from collections import Counter
from statistics import median

from showtable.tools.tables.parse.periods import is_period, split_period

# Words on one line are the same kind of thing, and may be compared.
_ALIKE = {
    "money": "revenue sale cost profit income expense expenditure spend spending earning ebit ebitda "
    "turnover budget import export debt asset liability funding investment tax gross amount umsatz "
    "kosten gewinn "
    "ventas ventes ingresos 收入 利润 成本 销售额",
    "price": "fee fare rent preis prix precio 价格 单价",
    "pay": "salary wage bonus gehalt salaire salario 工资",
    "population": "pop inhabitant resident einwohner habitant habitante población население 人口",
    "users": "subscriber subscription customer client follower member visitor player viewer reader 用户",
    "employees": "staff worker headcount workforce job mitarbeiter employés empleado 员工",
    "students": "pupil enrollment enrolment undergraduate postgraduate graduate",
    "casualties": "death killed injured injury wounded fatality birth",
    "area": "surface fläche superficie площадь 面积",
    "distance": "mile km kilometre kilometer mileage range entfernung",
    "height": "elevation altitude depth prominence höhe",
    "length": "width diameter radius span länge",
    "weight": "mass kg gewicht poids peso",
    "temperature": "temp temperatur",
    "rainfall": "rain precipitation snowfall",
    "duration": "time runtime latency",
    "score": "rating grade mark",
    "points": "pts pt",
    "matches": "game played pld gp mp apps appearance cap win won draw drawn tie loss lost losses",
    "goals": "gf ga",
    "quantity": "qty unit menge 数量 销量",
    "count": "n frequency anzahl",
    "views": "pageview impression",
    "speed": "velocity",
    "attendance": "capacity",
}
_DISTINCT = (
    "age density gdp index ratio rate share margin yield volume stock inventory order transaction click "
    "conversion session visit download install like comment review vote seat store branch location office "
    "floor storey room bed bedroom bathroom page word episode season track title assist rebound steal block "
    "run wicket hit lap card stroke calorie protein fat carb sugar sodium hour minute second day week "
    "month year "
    "pressure humidity wind power horsepower torque energy emission consumption case test patient passenger "
    "flight station household family company deal employee school teacher hospital doctor accident "
    "ticket call "
    "error accuracy parameter size memory magnitude expectancy experience tenure risk discount dividend eps "
    "mpg hp bmi iq elo rbi hr era avg moon gravity latitude longitude nps"
)
_MEASURES = {word: word for word in _DISTINCT.split()} | {
    word: measure
    for measure, words in _ALIKE.items()
    for word in (measure, measure.rstrip("s"), *words.split())
}
# Beside names that measure nothing, these are categories too: Books and Games, Solar and Wind.
_CATEGORY = re.compile(
    r"(?:game|card|ticket|store|branch|office|school|hospital|household|family|wind|power|energy|sugar|call"
    r"|flight|bed)(?:e?s)?",
    re.I,
)
_RESULT_LETTERS = frozenset("PWDLT")
_IN_SCRIPT = re.compile("|".join(word for word in _MEASURES if word > "\u2e80"))
_QUALIFIED = re.compile(r"\b(?:by|in|at|on|for|from|with|to|against)\b|,")
_VERSIONS = re.compile(
    r"(?:(?:actual|target|goal|plan|planned|forecast|estimated?|previous|prior|current|last|this|next"
    r"|before|after"
    r"|total|overall|all|average|avg|mean|median|min|max|minimum|maximum|other|others|high|low|year"
    r"|month|week)\b\W*)+",
    re.I,
)
_MEASURE_HEADER = re.compile(
    r"\b(?:metric|statistic|stat|indicator|measure|kpi|fact|key figure|attribute|property|parameter|spec"
    r"|specification|characteristic|variable|milestone|nutrient|kennzahl|indicateur|indicador)s?\b"
    r"|指标",
    re.I,
)
_WHOLE_YEAR = re.compile(
    r"(?:(?:full |whole |all )?year(?:ly)?|annual|ann\.?|yr\.?|ytd|fy|jahr|année|año|anual|ano|anno|год|全年)"
    r"(?: (?:total|sum|average|avg\.?|mean))?(?: \(.*\))?",
    re.I,
)
_RACE_TIME = re.compile(
    r"(?:(?:finish(?:ing)?|chip|gun|net|race|lap|best|official|final) )?time|finish|best lap|pb", re.I
)
_GENERIC = re.compile(
    r"|(?:values?|number|count|figures?|percent(?:age)?|%|size|magnitude|data|result)\W*", re.I
)
_CHANGE = re.compile(
    r"(?<!climate )\b(?:change|chg|growth|diff|difference|delta|variance|swing|cagr|yoy|y/y|mom|qoq|trend|gd"
    r"|veränderung|variation|évolution|variación|cambio)\b|\+/[-−–]|[Δ∆±]|增长|同比|环比|变化",
    re.I,
)


def measure_of(name: str) -> str:
    """`Desktop users` measures users. `Spring` and `Gold` are categories, and give nothing."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|_", " ", name[:120]).lower()
    if found := None if text.isascii() else _IN_SCRIPT.findall(text):
        return _MEASURES[found[-1]]
    if _VERSIONS.fullmatch(text) and " " in text:
        return ""
    text, _, divisor = re.sub(r"\([^()]{2,}\)", " ", text).replace("/", " per ").partition(" per ")
    words = re.findall(r"[^\W\d]+", _QUALIFIED.split(text)[0])
    measures = [measure for word in words if (measure := _known(word))]
    specific = [measure for measure in measures if measure != "count"] or measures
    if not specific:
        return "count" if "number" in words else ""
    # "Rate of pay" is a rate, and so is "birth rate".
    measure = specific[0 if "of" in words else -1]
    if measure in ("rate", "index", "ratio") and len(specific) > 1:
        measure = " ".join(specific[-2:])
    return f"{measure} per {divisor.split()[0]}" if divisor.split() else measure


def names_measures(header: str) -> bool:
    """Is this the header of a column such as `Metric`, whose rows each measure something else?"""
    return len(header) < 40 and _MEASURE_HEADER.search(header) is not None


def names_change(name: str) -> bool:
    return _CHANGE.search(name.replace("_", " ")) is not None


def names_race_time(name: str) -> bool:
    """Could this column hold the times of a race? `Training time` could not."""
    return _RACE_TIME.fullmatch(name.partition(" (")[0].replace("_", " ")) is not None


def is_generic(name: str) -> bool:
    """Does this header say nothing of what is measured?"""
    return _GENERIC.fullmatch(name.partition(" (")[0]) is not None


def ends_with_whole_year(names: list[str]) -> bool:
    """As in Jan, Feb ... Dec, Year."""
    return _WHOLE_YEAR.fullmatch(names[-1]) is not None and all(map(is_period, names[:-1]))


def column_tags(names: list[str], columns: list[list[float]]) -> list[str]:
    """For columns of bare numbers: equal tags for those that may share an axis."""
    if (
        len({split_period(name)[1] for name in names}) == 1
        or all(map(is_period, names))
        or ends_with_whole_year(names)
    ):
        return [""] * len(names)
    results = len(_RESULT_LETTERS.intersection(names)) > 1
    tags = ["matches" if results and name in _RESULT_LETTERS else measure_of(name) for name in names]
    tags = ["change" if names_change(name) else tag for name, tag in zip(names, tags, strict=True)]
    if "" in tags and all(_CATEGORY.fullmatch(name) for name, tag in zip(names, tags, strict=True) if tag):
        tags = [""] * len(names)
    usual, count = Counter(tags).most_common(1)[0]
    known = set(tags) - {"", "change"}
    crowd = [value for tag, values in zip(tags, columns, strict=True) if tag == usual for value in values]
    for i, name in enumerate(names):
        if not tags[i] and len(known) == 1 and _VERSIONS.fullmatch(split_period(name)[1]):
            tags[i] = next(iter(known))
        elif tags[i] != "change" and count >= max(3, len(names) * 0.7) and _overlap(columns[i], crowd):
            tags[i] = usual  # one category among many that happens to be called Games or Sales
    unnamed = [i for i, tag in enumerate(tags) if not tag and columns[i]]
    if len(unnamed) <= 30:
        for i in unnamed:
            if all(_far_apart(columns[i], columns[j]) for j in unnamed if j != i) and len(unnamed) > 1:
                tags[i] = names[i].lower() or str(i)
    return tags


def _known(word: str) -> str:
    forms = (word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y")
    return next(
        (_MEASURES[form] for form in forms if form in _MEASURES and (form == word or len(form) > 2)), ""
    )


def _overlap(a: list[float], b: list[float]) -> bool:
    return bool(a and b) and min(a) <= max(b) and min(b) <= max(a)


def _far_apart(a: list[float], b: list[float]) -> bool:
    """With nothing in their names to go on, only their sizes can show that two columns differ."""
    if _overlap(a, b):
        return False
    low, high = sorted(median(map(abs, values)) for values in (a, b))
    whole = [all(value.is_integer() for value in values) for values in (a, b)]
    return high > low * (30 if whole[0] == whole[1] else 5) > 0
