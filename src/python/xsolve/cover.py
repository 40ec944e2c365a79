"""Exact cover: choose options so that each item is covered exactly once.

The `options` are a mapping from any labels to the items of each, or a matrix of 0s and 1s with a
row for each option, whose labels and items are then the numbers of its rows and columns.

A `secondary` item may be covered at most once. If an option's items are a mapping, its values are
their colours, or None. Options may share a secondary item if they give it the same colour.
`primary` lists items that must be covered even if no option has them.

`bounds` gives some primary items a multiplicity: a number of times to be covered, or a pair of the
fewest and the most.

Any other keyword is a flag of the command, such as `limit`, `timeout` or `jobs`.
"""

from __future__ import annotations

import json
from collections.abc import Hashable, Iterable, Iterator, Mapping
from operator import index
from typing import Any, NamedTuple

from ._call import InputError, lines
from ._commands import _cover as dlx

__all__ = ["Cheapest", "cheapest", "count", "dlx", "solutions"]

_Bounds = Mapping[Any, int | tuple[int, int]] | None


class Cheapest(NamedTuple):
    """The cost and the labels of each solution, from the cheapest up.

    After a timeout they are the best so far, and no other solution costs less than `bound`.
    Otherwise `bound` is None.
    """

    solutions: list[tuple[int, list[Any]]]
    bound: int | None


def solutions(
    options: Any,
    /,
    secondary: Iterable[Any] = (),
    primary: Iterable[Any] = (),
    bounds: _Bounds = None,
    **flags: Any,
) -> Iterator[list[Any]]:
    """Yields the labels of each solution. The search keeps only a little ahead of its reader.

    It raises TimeoutError if the `timeout` passes.
    """
    labels, text = _problem(options, secondary, primary, bounds or {}, {})
    found = map(_answer, lines("cover", text, {"all": True, **flags}))
    return ([labels[number - 1] for number in it["options"]] for it in found if "options" in it)


def count(
    options: Any,
    /,
    secondary: Iterable[Any] = (),
    primary: Iterable[Any] = (),
    bounds: _Bounds = None,
    **flags: Any,
) -> int:
    """The number of solutions, up to any `limit`. It raises TimeoutError if `timeout` passes."""
    _, text = _problem(options, secondary, primary, bounds or {}, {})
    (line,) = lines("cover", text, {"count": True, **flags})
    return int(_answer(line)["count"])


def cheapest(
    options: Any,
    /,
    costs: Mapping[Any, int],
    k: int = 1,
    *,
    secondary: Iterable[Any] = (),
    primary: Iterable[Any] = (),
    bounds: _Bounds = None,
    **flags: Any,
) -> Cheapest:
    """The `k` cheapest solutions. `costs` maps labels to whole numbers, and any other costs 0."""
    labels, text = _problem(options, secondary, primary, bounds or {}, costs)
    reports = [json.loads(line) for line in lines("cover", text, {"cheapest": k, **flags})]
    found = [it for it in reports if "options" in it]
    ranked = [(it["cost"], [labels[number - 1] for number in it["options"]]) for it in found]
    return Cheapest(ranked, reports[-1].get("bound"))


def _answer(line: bytes) -> dict[str, Any]:
    fields: dict[str, Any] = json.loads(line.decode())
    if fields.get("status") == "timeout":
        raise TimeoutError("the search timed out")
    return fields


def _problem(
    options: Any,
    secondary: Iterable[Any],
    primary: Iterable[Any],
    bounds: Mapping[Any, int | tuple[int, int]],
    costs: Mapping[Any, int],
) -> tuple[list[Any], bytes]:
    """The label of each option, and the problem in DLX format."""
    if not isinstance(options, Mapping):
        options, columns = _rows(options)
        primary = [*columns, *primary]
    optional = {item: f"s{number}" for number, item in enumerate(dict.fromkeys(secondary))}
    names: dict[Hashable, str] = dict(optional)
    colours: dict[Hashable, int] = {}

    def name(item: Hashable) -> str:
        return names.get(item) or names.setdefault(item, f"p{len(names)}")

    for item in [*primary, *bounds]:
        name(item)
    for label in costs.keys() - options.keys():
        raise InputError(f"{label!r} has a cost, but is no option")
    for item in bounds.keys() & optional.keys():
        raise InputError(f"item {item!r} has bounds, but is secondary")
    labels, rows = [], []
    for label, items in options.items():
        coloured = items if isinstance(items, Mapping) else {}
        words = {}
        for item in items:
            colour = coloured.get(item)
            if item in words or (colour is not None and item not in optional):
                fault = "twice" if item in words else "in a colour, but it is not secondary"
                raise InputError(f"option {label!r} has the item {item!r} {fault}")
            shade = "" if colour is None else f":{colours.setdefault(colour, len(colours))}"
            words[item] = name(item) + shade
        if words:
            labels.append(label)
            cost = f" |{_whole(costs[label], label)}" if label in costs else ""
            rows.append(" ".join(words.values()) + cost)
    required = [
        _multiplicity(bounds[item], item) + word if item in bounds else word
        for item, word in names.items()
        if item not in optional
    ]
    if not required:
        raise InputError("the problem has no primary item")
    heading = " ".join([*required, *(["|", *optional.values()] if optional else [])])
    return labels, "\n".join([heading, *rows, ""]).encode()


def _whole(number: Any, owner: Any) -> int:
    if not hasattr(number, "__index__") or number < 0:
        raise InputError(f"{owner!r} has {number!r}, where a whole number from 0 is needed")
    return index(number)


def _multiplicity(times: int | tuple[int, int], item: Any) -> str:
    least, most = times if isinstance(times, tuple | list) else (times, times)
    if _whole(least, item) > _whole(most, item):
        raise InputError(f"the lower bound of item {item!r} is above its upper one")
    return f"{index(least)}:{index(most)}|"


def _rows(matrix: Any) -> tuple[dict[int, list[int]], range]:
    """The options of a matrix of 0s and 1s, and its items."""
    rows = matrix.tolist() if hasattr(matrix, "tolist") else [list(row) for row in matrix]
    width = len(rows[0]) if rows else 0
    options = {}
    for number, row in enumerate(rows):
        if len(row) != width or not set(row) <= {0, 1}:
            raise InputError(
                f"row {number} is not {width} zeros and ones; give lists of items as a dictionary"
            )
        options[number] = [column for column, entry in enumerate(row) if entry]
    return options, range(width)
