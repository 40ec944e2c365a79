"""The commands, against the program and against their declared types."""

import json
import os
import pickle
import re
import signal
import subprocess
import sys
import threading
import types
import typing
from pathlib import Path

import pytest

import xsolve

ROOT = Path(__file__).parents[2]
CASES = json.loads((ROOT / "tests/samples/calls.json").read_text())
CALLS = [(name, options, source) for name, options, sources in CASES["calls"] for source in sources]
SMALL = "3.2..........1.3"
ENDLESS = "." * 256


def program(*arguments):
    path = os.environ.get("XSOLVE_PROGRAM", Path(sys.executable).with_name("xsolve"))
    return subprocess.run([path, *arguments], capture_output=True, text=True).stdout


def assert_declared(value, declared):
    origin, arguments = typing.get_origin(declared), typing.get_args(declared)
    if origin is types.UnionType:
        if value is not None or type(None) not in arguments:
            assert_declared(value, arguments[0])
    elif origin is list:
        for element in value:
            assert_declared(element, arguments[0])
    elif origin is dict:
        for element in value.values():
            assert_declared(element, arguments[1])
    elif hasattr(declared, "to_dict"):
        fields = {n: t for n, t in typing.get_type_hints(declared).items() if n[0] != "_"}
        assert value.to_dict().keys() <= {name.rstrip("_") for name in fields}
        for name, field_type in fields.items():
            assert_declared(getattr(value, name), field_type)
    else:
        assert isinstance(value, (int, float) if declared is float else declared)


@pytest.mark.parametrize(("name", "options", "source"), CALLS)
def test_each_command_gives_the_programs_json(name, options, source, tmp_path):
    text = program(*CASES["inputs"][source]) if source else ""
    (path := tmp_path / "input.txt").write_text(text)
    flags = [f"--{flag}" + ("" if it is True else f"={it}") for flag, it in options.items()]
    expected = program(name, "-f", "json", *flags, *([path] if source else []))
    expected = re.sub(r'"source":"[^"]*",', "", expected).splitlines()
    found = list(xsolve.reports(name, text, **options))
    assert found and [report.to_json() for report in found] == expected
    for report in found:
        assert_declared(report, type(report))
        assert pickle.loads(pickle.dumps(report)) == report


def test_a_puzzle_can_be_text_rows_a_file_or_a_report(tmp_path):
    (path := tmp_path / "puzzle.txt").write_text(SMALL)
    rows = [[3, 0, 2, 0], [0] * 4, [0] * 4, [0, 1, 0, 3]]
    puzzle = pickle.loads(pickle.dumps(xsolve.Puzzle(SMALL)))
    for given in [SMALL, SMALL.encode(), rows, path, puzzle, xsolve.check(SMALL)]:
        assert xsolve.solve(given).solution == "3421123443122143"
    (made,) = xsolve.generate(1, seed=1)
    assert xsolve.solve(made.result) == next(xsolve.reports("solve", f"{made.result}\n\n#\n"))
    assert xsolve.solve(made).solution == made.solution


def test_reports_are_told_and_drawn():
    explanation = pickle.loads(pickle.dumps(xsolve.explain(f"{SMALL} <b>")))
    assert "Solved" in str(explanation)
    assert "<b>" not in explanation._repr_html_()
    assert xsolve.Puzzle(SMALL)._repr_png_().startswith(b"\x89PNG")
    assert str(xsolve.Puzzle(SMALL)).startswith("+-----+-----+\n| 3 . |")
    assert xsolve.convert(SMALL, format="iss").startswith(".Shape~4x4")
    assert xsolve.book(SMALL, title="Small").startswith(b"%PDF")


def test_bad_input_raises_with_its_place():
    with pytest.raises(xsolve.InputError, match="symbol 7 is out of range") as caught:
        xsolve.solve("\n3.2..........1.7", box="2x2")
    error = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(error, ValueError) and (error.line, error.column) == (2, 16)
    for puzzle, options in [("", {}), (f"{SMALL}\n{SMALL}", {}), (SMALL, {"colour": 1})]:
        with pytest.raises(xsolve.InputError):
            xsolve.solve(puzzle, **options)


def test_a_long_call_obeys_its_timeout_and_ctrl_c():
    assert xsolve.count(ENDLESS, timeout=0.05).status == "timeout"
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer can run only if the call has released the GIL.
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        xsolve.count(ENDLESS)
    signal.signal(signal.SIGINT, previous)


def test_the_wheel_has_the_command():
    command = [Path(sys.executable).with_name("xsolve"), "check", "3..............."]
    outcome = subprocess.run(command, capture_output=True, text=True)
    assert (outcome.returncode, outcome.stdout) == (1, "multiple solutions\n")


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_of_the_docs_run(page, tmp_path):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    assert examples
    for example in examples:
        (tmp_path / "example.py").write_text(example)
        subprocess.run([sys.executable, "example.py"], cwd=tmp_path, check=True)
