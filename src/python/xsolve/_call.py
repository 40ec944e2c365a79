"""Calls a command by its name, and makes reports of its JSON."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Protocol, Union

from . import _native
from ._fields import Fields

PLAIN_LINE = re.compile(r"[0-9.]{81}")
_DECODER = json.JSONDecoder()
_PLACE = re.compile(r"line (\d+)(?:, column (\d+))?")
# The program's flag can be repeated, and here it is a list.
_FLAGS = {"rules": "rule", "from_": "from"}
_GRID_OPTIONS = ("played", "pattern")
_LISTING_OPTIONS = ("all", "limit", "cheapest")

_Question = tuple[bytes, Mapping[str, Any]]


class InputError(ValueError):
    """Bad input or a bad option. The message is the program's."""

    @property
    def line(self) -> int | None:
        """The line at fault, from 1, if the message names one."""
        place = _PLACE.match(str(self))
        return int(place[1]) if place else None

    @property
    def column(self) -> int | None:
        """The column at fault, from 1, if the message names one."""
        place = _PLACE.match(str(self))
        return int(place[2]) if place and place[2] else None


class Report(Fields):
    """What a command found about one puzzle. Its attributes are the fields of the JSON.

    Any command takes a report in the place of a puzzle.
    """

    _command: ClassVar[str]
    _classes: ClassVar[dict[str, type[Report]]] = {}

    def __init_subclass__(cls, command: str | None = None) -> None:
        if command:
            cls._command = command
            cls._classes[command] = cls

    def __init__(self, line: bytes, question: _Question | None = None) -> None:
        self._line = line
        # The input and the options, from which the report is written in other formats.
        self._question = question

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._line, self._question)

    def to_json(self) -> str:
        """The JSON that the program prints."""
        return self._line.decode()

    def to_dict(self) -> dict[str, Any]:
        """The JSON as plain dictionaries and lists."""
        if "_fields" not in self.__dict__:
            self._fields = _DECODER.raw_decode(self._line.decode())[0]
        return self._fields

    def _written(self, format: str) -> str:
        text, options = self._question or (self._line, {})
        return b"".join(output(self._command, text, {**options, "format": format})).decode()

    def _is_told(self, *commands: str) -> bool:
        return self._command in commands and self._question is not None

    def __str__(self) -> str:
        if self._is_told("check", "explain", "hint"):
            return self._written("text").rstrip()
        return repr(self)

    def _repr_html_(self) -> str | None:
        if not self._is_told("explain"):
            return None
        from html import escape

        page = escape(self._written("html"))
        style = "width: 100%; height: 720px; border: 0"
        return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'

    def _repr_png_(self) -> bytes | None:
        is_new_puzzle = "result" in self.to_dict()
        return Puzzle(self)._repr_png_() if is_new_puzzle else None


class Puzzle:
    """A puzzle that has been read. It prints as a grid, and in a notebook shows as its picture.

    The options are those for reading, such as `rules`, `box` and `symbols`.
    """

    def __init__(self, puzzle: PuzzleLike, **options: Any) -> None:
        record = call("convert", puzzle, options).to_dict()
        self._json = json.dumps({**record, "line": 1})

    def to_json(self) -> str:
        """The puzzle as JSON, which holds all of it."""
        return self._json

    def __str__(self) -> str:
        format = "pencil" if "candidates" in json.loads(self._json) else "grid"
        return str(call("convert", self, {"format": format, "only_stated_rules": True}))

    def __repr__(self) -> str:
        return f"Puzzle({self._json!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self._json == other._json

    def __hash__(self) -> int:
        return hash(self._json)

    def _repr_png_(self) -> bytes | None:
        options = {"format": "png", "per_page": 6, "only_stated_rules": True}
        try:
            return bytes(call("convert", self, options))
        except InputError:
            return None  # The notebook shows the text instead.


class ArrayLike(Protocol):
    """An array of NumPy or of the like."""

    def tolist(self) -> Any: ...


PuzzleLike = Union[str, bytes, "os.PathLike[str]", Puzzle, Report, Sequence[Any], ArrayLike]
"""Any text that the program reads, the path of a file, rows of numbers, a Puzzle or a report."""


def encoded(puzzle: PuzzleLike) -> bytes:
    """What the reader takes for `puzzle`."""
    if isinstance(puzzle, str):
        return puzzle.encode(errors="replace")
    if isinstance(puzzle, bytes):
        return puzzle
    if isinstance(puzzle, Puzzle | Report):
        return puzzle.to_json().encode()
    if isinstance(puzzle, os.PathLike):
        with open(puzzle, "rb") as file:
            return file.read()
    return json.dumps(puzzle, default=_plain).encode()


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"xsolve cannot read a {type(value).__name__}")


def output(command: str, text: bytes | list[str], options: Mapping[str, Any]) -> Iterator[bytes]:
    """The output of a command, in pieces of whole lines. The work stops if this is dropped."""
    flags = {
        _FLAGS.get(name, name).replace("_", "-"): (
            encoded(value).decode(errors="replace") if name in _GRID_OPTIONS else value
        )
        for name, value in options.items()
        if value is not None
    }
    try:
        yield from _native.Stream(command, json.dumps(flags, default=_plain), text)
    except ValueError as error:
        raise InputError(str(error)) from None


def lines(command: str, text: bytes | list[str], options: Mapping[str, Any]) -> Iterator[bytes]:
    """The JSON lines of a command."""
    for piece in output(command, text, options):
        yield from piece.splitlines()


def reports(command: str, puzzles: PuzzleLike, /, **options: Any) -> Iterator[Any]:
    """Yields the report of `command` on each puzzle of a text or a file, as it is made.

    A bad record is no error here. It gets a report whose status is `invalid`, with its `error`.
    """
    if command not in Report._classes:
        raise InputError(f"there is no command {command!r}")
    return map(Report._classes[command], lines(command, encoded(puzzles), options))


def call(command: str, puzzle: PuzzleLike, options: Mapping[str, Any]) -> Any:
    """The one report of a command, its list of them, or its output in a `format`."""
    report_class = Report._classes[command]
    is_brief = not options and command in ("solve", "check")
    if is_brief and isinstance(puzzle, str) and PLAIN_LINE.fullmatch(puzzle):
        text = puzzle.encode()
        return report_class(_native.run_briefly(command, text)[:-1], (text, options))
    text = encoded(puzzle)
    if options.get("format") not in (None, "json"):
        document = b"".join(output(command, text, options))
        return document if options["format"] in ("pdf", "png") else document.decode()

    is_listing = command in ("solve", "cover") and any(map(options.get, _LISTING_OPTIONS))
    is_list = command == "generate" or (is_listing and not options.get("count"))
    found: list[Report] = []
    for line in lines(command, text, options):
        report = report_class(line, (text, dict(options)))
        if b'"status":"invalid"' in line[:60]:
            raise InputError(report.to_dict()["error"])
        if found and not is_list:
            raise InputError("there is more than one puzzle; xsolve.reports takes any number")
        found.append(report)
    if not found and not is_list:
        raise InputError("there is nothing to answer")
    return found if is_list else found[0]
