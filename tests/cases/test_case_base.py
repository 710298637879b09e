"""Case-based reasoning: the four phases, the file, and the sandbox."""

import json
import os
import shutil
import subprocess
import sys

import pytest

import ilp
from tests.tables.support import WEATHER, engine_answers, run, swipl_answers

FLAT = {"area": 60, "rooms": 2, "district": "harbour"}
DAY = {"outlook": "sunny", "temperature": "cool", "humidity": "high", "wind": "strong"}
QUIET = {"on_warning": lambda note: None}


@pytest.fixture
def flats(tmp_path):
    return ilp.CaseBase(shutil.copy(ilp.example("flats"), tmp_path))


def test_the_four_phases(flats):
    first, second = flats.retrieve(FLAT, 2)
    assert (first.id, second.id) == (2, 1)
    assert second.similarities == pytest.approx({"area": 1 - 5 / 90, "rooms": 1, "district": 0.5})
    assert first.similarity == pytest.approx((2 * (1 - 20 / 90) + 2 / 3 + 2) / 5)
    assert (flats.reuse(FLAT), flats.reuse(FLAT, second), flats.reuse({"rooms": 4})) == (1050, 1200, 1700)
    assert (flats.revise(FLAT, 1050), flats.revise(FLAT, 90), flats.revise(FLAT, 1050, 990)) == (
        1050,
        400,
        990,
    )
    assert flats.retain(FLAT, 990) == flats.retain(FLAT, 990) == 6 and flats.retain(FLAT, 995) == 7
    for each in (flats, ilp.CaseBase(flats.path)):
        assert (len(each), each.reuse(FLAT), each.retrieve(FLAT)[0].similarity) == (7, 995, 1)
    assert flats.path.read_text().startswith(ilp.example("flats").read_text())


def test_a_new_file_has_its_format_and_values_survive(tmp_path):
    base, problem = (
        ilp.CaseBase(tmp_path / "new.pl"),
        {"Wind speed": "žluť'). halt. %", "parts": [1, "a"], "n": -2.5},
    )
    with pytest.raises(ilp.InputError, match="no such file"):
        base.retrieve(problem)
    base.retain(problem, ["stir", "bake"])
    base.retain({"n": 1, "parts": None}, "ñ")
    assert base.path.read_text("utf-8").startswith(
        ":- encoding(utf8).\n:- discontiguous case/3.\ncase_base_format(1).\n"
    )
    (found,) = ilp.CaseBase(base.path).retrieve(problem)
    assert (found.problem, found.solution) == (problem, ["stir", "bake"])
    if shutil.which("swipl"):
        done = subprocess.run(
            ["swipl", "-q", "-g", "case(2, _, _)", "-t", "halt", base.path], capture_output=True
        )
        assert (done.returncode, done.stderr) == (0, b"")


def test_a_case_that_would_spoil_the_file_is_refused(flats):
    with pytest.raises(ilp.IlpError, match="would not read back"):
        flats.retain({"district": b"\xc5\xbe".decode("ascii", "surrogateescape")}, 1)
    assert len(flats) == len(ilp.CaseBase(flats.path)) == 5


def test_no_case_is_lost_to_another_writer_or_a_failed_save(flats, monkeypatch):
    ilp.CaseBase(flats.path).retain({"area": 10}, 400)
    assert flats.retain({"area": 11}, 410) == 7
    before = flats.path.read_text()

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ilp.InputError, match="No space"):
        flats.retain({"area": 12}, 420)
    assert (
        flats.path.read_text() == before
        and len(flats) == 7
        and sorted(each.name for each in flats.path.parent.iterdir()) == [".flats.pl.lock", "flats.pl"]
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("case_base_format(2).", "c.pl:1: this case base has format 2"),
        ("\ncase(1, [a], b).", "c.pl:2: a problem must be a list"),
        ("case(1, [a=_], b).", "without variables"),
        ("case([a=1], b).", "takes 3 arguments"),
        ("attribute(a, colour, 1).", "the type of a"),
        ("attribute(a, number, 1).\ncase(1, [a=x], b).", "c.pl:2: a is a number, not x"),
        ("case(1, [b=1], b).", "no case has the attribute a"),
        ("case(1, [a=1], b). adapt(P, C, S) :- adapt(P, C, S).", "inferences"),
        ("case(1, [a=1], b). adapt(_, _, S) :- S is foo + 1.", "adapt/3 goes wrong"),
        ("case(1, [a=1], b). adapt(_, _, f(_)).", "not ground"),
        (
            "case(1, [a=1], b). adapt(_, _, x) :- open('made.txt', write, S), close(S).",
            "adapt/3 goes wrong.*(sandbox|permission)",
        ),
    ],
)
def test_mistakes_are_named(text, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "c.pl").write_text(text)
    with pytest.raises(ilp.IlpError, match=message):
        ilp.CaseBase("c.pl").reuse({"a": 1})
    assert not (tmp_path / "made.txt").exists()


def test_a_model_adapts_alike_in_every_prolog_and_is_a_case_base(tmp_path):
    rules = tmp_path / "rules.pl"
    rules.write_text("adapt(Problem, _, yes) :- fine(Problem).\nfine(P) :- memberchk(outlook=overcast, P).\n")
    model = ilp.learn(WEATHER, "cbr", adapt=str(rules), retain="revised", **QUIET)
    assert (model.trace[2].answer, model.trace[2].adapted, model.trace[2].stored) == ("no", "yes", False)
    model.save(path := tmp_path / "cases.pl")
    texts, labels = [model.text, model.facts(WEATHER)], ilp.load(path).predict(WEATHER)
    assert labels == model.predict(WEATHER) and labels[2] == "yes"
    assert engine_answers(texts, "play") == list(enumerate(labels, 1))
    if shutil.which("swipl"):
        assert swipl_answers(texts, "play", ["no", "yes"], tmp_path) == list(enumerate(labels, 1))
    base, foggy = ilp.CaseBase(path), {**DAY, "outlook": "fog"}
    assert (base.reuse(DAY), base.reuse({**DAY, "outlook": "overcast"})) == ("no", "yes")
    base.retain(foggy, "maybe")
    assert ilp.CaseBase(path).reuse(foggy) == "maybe"
    assert ilp.load(path).predict({name: [value] for name, value in foggy.items()}) == ["maybe"]


def test_the_command(flats):
    done = run("cases", flats.path, "area=60", "district=old_town", "--solution", "1150", "--retain")
    assert done.stdout.endswith("reused: 1200\nsolution: 1150\nretained: 6\n") and "0.9444" in done.stdout
    assert json.loads(run("cases", flats.path, "area=60", "--json").stdout)["solution"] == "1150"
    assert "area is a number, not big" in run("cases", flats.path, "area=big").stderr


RETAINER = """import sys, ilp
cases = ilp.CaseBase(sys.argv[1])
print(flush=True), input()
for n in range(15):
    cases.retain({"who": sys.argv[2], "n": n}, n)
"""


def test_processes_that_retain_at_once_lose_nothing(tmp_path):
    (tmp_path / "link.pl").symlink_to("cases.pl")
    commands = [[sys.executable, "-c", RETAINER, tmp_path / f"{each}.pl", each] for each in ("cases", "link")]
    writers = [subprocess.Popen(each, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for each in commands]
    for each in writers:
        each.stdout.readline()
    for each in writers:
        each.stdin.write(b"\n")
        each.stdin.flush()
    assert [each.communicate()[0] or each.returncode for each in writers] == [0, 0]
    ids = [each["Id"] for each in ilp.KnowledgeBase(tmp_path / "cases.pl").query("case(Id, _, _)")]
    assert ids == list(range(1, 31))


def test_retaining_makes_no_folder(tmp_path):
    with pytest.raises(ilp.InputError, match="cannot write it"):
        ilp.CaseBase(tmp_path / "typo" / "cases.pl").retain({"n": 1}, 1)
    assert not any(tmp_path.iterdir())
