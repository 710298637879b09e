"""The manual's commands and snippets give what it shows, and its links and options exist."""

import doctest
import re
from importlib import import_module
from importlib.util import find_spec

import pytest

import ilp
from tests.manual import FENCE, ROOT, Reader

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *ROOT.glob("examples/**/README.md")]
SOURCES = {path: path.read_text(encoding="utf-8") for path in sorted((ROOT / "ilp").rglob("*.py"))}
pytestmark = pytest.mark.filterwarnings("ignore::ilp.IlpWarning")
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def prose(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


@pytest.fixture
def reader(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Reader()


@every_page
def test_blocks(page, reader):
    reader.follow(page.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "page",
    [
        "```sh\nfalse\n```",
        "```console\n$ echo one two\none\n```",
        "```sh\necho one\n```\n```prolog output\ntwo\n```",
        "```pycon\n>>> 1 + 1\n3\n```",
        "```prolog\np(a).\np(b\n```",
        "```\nilp learn\n```",
        "```text\n$ ilp learn\n```",
    ],
)
def test_a_wrong_page_is_caught(page, reader):
    with pytest.raises(AssertionError):
        reader.follow(page)


def test_the_commands_in_the_examples_comments(reader):
    texts = [
        path.read_text(encoding="utf-8") for path in [*ROOT.glob("kb/*.pl"), *ROOT.glob("examples/**/*.pl")]
    ]
    commands = re.findall(r"^% +(ilp .*)", "".join(texts), re.MULTILINE)
    assert len(commands) > 15
    reader.run_sh("\n".join(commands))


@every_page
def test_links(page):
    def leads_somewhere(target):
        file, _, anchor = target.partition("#")
        path = page.parent / file if file else page
        if not (anchor and path.exists()):
            return path.exists()
        titles = re.findall(r"^#+ (.*)", prose(path), re.MULTILINE)
        return anchor in (re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles)

    targets = re.findall(r"\]\(([\w/.#-]+)\)", prose(page))
    assert [target for target in targets if not leads_somewhere(target)] == []


def test_the_readme_lists_every_page():
    readme = prose(ROOT / "README.md")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme] == []


@every_page
def test_the_files_and_public_names_in_the_prose_exist(page):
    files = re.findall(
        r"`(?:python )?((?:ilp|kb|examples|benchmarks|tests|grammar)/[\w/.]*)[` ]", prose(page)
    )
    assert [file for file in files if not (ROOT / file).exists()] == []
    names = re.findall(r"`ilp\.(\w+)[`(]", prose(page))
    assert [name for name in names if not (name in ilp.__all__ or find_spec(f"ilp.{name}"))] == []


@pytest.mark.parametrize(
    "path", [path for path, text in SOURCES.items() if ">>> " in text], ids=lambda p: p.stem
)
def test_docstrings(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    if module.__file__.endswith(".py"):  # doctest finds no functions in a compiled module
        failed, tried = doctest.testmod(module)
        assert tried and not failed
