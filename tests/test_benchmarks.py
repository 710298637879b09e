"""The benchmark command: that it runs, that its ratios follow from its times, and that wrong results do not count."""

import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import ilp
from benchmarks.cases import CASES, checks
from benchmarks.suite import table
from benchmarks.suite.case import WAYS, Bench, Contender, Wrong
from benchmarks.suite.contenders import Peers
from benchmarks.suite.results import Result, Run
from benchmarks.suite.running import measure
from benchmarks.tables import dealt_folds

ROOT = Path(__file__).parent.parent


def test_a_run_gives_a_table_a_plot_and_results_that_can_be_merged(tmp_path):
    command = [sys.executable, "-m", "benchmarks", "--no-peers", "--scale", "0.1", "-o", tmp_path]
    ran = subprocess.run([*command, "engine/start"], cwd=ROOT, capture_output=True, text=True, check=True)
    assert "| `engine/start` | 10 facts | splitting the input |" in ran.stdout
    assert (tmp_path / "results.md").read_text() == ran.stdout
    assert "engine/start (baseline)" in ElementTree.parse(tmp_path / "results.svg").getroot().itertext()
    (result,) = json.loads((tmp_path / "results.json").read_text())
    assert [run["name"] for run in result["large"]] == [*WAYS, "splitting the input"]
    (page := tmp_path / "page.md").write_text("above\n<!-- results -->\nstale\n<!-- results -->\nbelow\n")
    merging = [*command, "--merge", tmp_path / "results.json", "--page", page]
    assert subprocess.check_output(merging, cwd=ROOT, text=True) == ran.stdout
    above, report, below = page.read_text().split("<!-- results -->")
    assert (above, below) == ("above\n", "\nbelow\n") and ran.stdout in report and "stale" not in report
    assert "(pictures/page.svg)" in report and (tmp_path / "pictures/page.svg").exists()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_each_case_writes_its_input_and_refuses_an_empty_result(case, tmp_path):
    bench = Bench(tmp_path, min(case.size, 40), np.random.default_rng(0), Peers(tmp_path, wanted=False))
    ours = list(filter(None, case.prepare(bench)))
    assert ours and any(tmp_path.iterdir())
    for contender in ours:
        nothing = contender._replace(command=["true"], status=0)
        assert measure(nothing, tmp_path, 5).fault


def test_a_wrong_result_does_not_count(tmp_path):
    check = checks.is_just(42)
    faults = [measure(Contender("peer", ["echo", each], check), tmp_path, 5).fault for each in ("42", "41")]
    assert faults == ["", "expected 42, found '41\\n'"]
    with pytest.raises(Wrong):
        check("")


def test_a_row_shows_losses_stopped_peers_growth_and_memory():
    small = [
        Run("command", False, 0.4, 0.4, 30),
        Run("library", False, 0.5, 0.1, 35),
        Run("P", False, 0.2, 0.2, 9),
    ]
    large = [
        Run("command", False, 1.0, 1.0, 50),
        Run("library", False, 1.1, 0.8, 60),
        Run("P", False, 4.0, 4.0, 20, is_stopped=True),
        Run("Q", False, 0.1, 0.1, 5, fault="wrong"),
    ]
    row = table.row(Result("a/b", 1000, "rows", 1, [*small, large[-1]], large))
    assert row == "| `a/b` | 1,000 rows | P | 1 s, >4x (**0.5x**) |  | 0.8 s, >5x (2x) | 8.0 | 60 / 20 |"


def test_folds_are_dealt_within_each_class():
    folds = dealt_folds(ilp.read_table({"x": [0.5] * 7, "y": list("abaabab")}), 2)
    assert [test.numbers.tolist() for _, test in folds] == [[1, 2, 4, 7], [3, 5, 6]]
