"""Finds the rows, columns and groups that a design names."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from showtable.tools.errors import InputError


def same(name: str) -> str:
    """What two spellings of one name have in common."""
    return " ".join(name.replace("_", " ").split()).casefold()


def position_of(name: str, names: Sequence[str], what: str) -> int:
    if name in names:
        return names.index(name)
    if (number := re.fullmatch(r"#([1-9]\d{0,5})", name)) and int(number[1]) <= len(names):
        return int(number[1]) - 1
    plain = [same(each) for each in names]
    if same(name) in plain:
        return plain.index(same(name))
    raise unknown(name, names, what)


def name_at(position: int, names: Sequence[str]) -> str:
    """Its name, unless that is blank or an earlier one has it."""
    name = names[position]
    return name if name and names.index(name) == position else f"#{position + 1}"


def unknown(name: str, names: Sequence[str], what: str) -> InputError:
    known = {same(each): each for each in names if each}
    near = [each for each in known if same(name) in each][:3] or get_close_matches(same(name), known, 3, 0.6)
    listed = ", ".join(repr(known[each]) for each in near or list(known)[:8])
    hint = f"Did you mean {listed}?" if near else f"There are {listed}{' and more' * (len(known) > 8)}."
    return InputError(f"There is no {what} {name!r}. {hint if known else ''}".strip())
