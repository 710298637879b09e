"""Reports in headless Chromium: clicked through, and measured in light and dark, wide and narrow."""

import os
import shutil
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

import ilp
from tests.reports.support import FAMILY, NAMES, ROWS, SORTING, WEATHER, many_rules

pytestmark = pytest.mark.filterwarnings("ignore::ilp.IlpWarning")
THINGS = {
    "family": lambda: ilp.learn(FAMILY, "foil", target="grandparent"),
    "bayes": lambda: ilp.learn(WEATHER, "naive-bayes"),
    "names": lambda: ilp.learn(ROWS, "c45"),
    "200 rules": lambda: many_rules(200),
    "1,000 nodes": lambda: (
        ilp.KnowledgeBase().add(SORTING).explain("slow_sort([3, 1, 2, 5, 4], S)", sld=True)
    ),
    "deep proof": lambda: ilp.KnowledgeBase().add(SORTING).explain("count(100)"),
    "generalization": lambda: ilp.generalize(ilp.example("cup"), "cup(obj1)"),
    "evaluation": lambda: ilp.evaluate(WEATHER, "id3,cn2", folds=3),
}
# Lists the texts of the current view that lie on one another or are too faint, outside the pictures.
FAULTS = """() => {
  scrollTo(0, 0);
  const faults = document.documentElement.scrollWidth > innerWidth ? ["the page is wider than its window"] : [];
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const lights = new Map();
  const light = (colours) => {
    if (!lights.has(`${colours}`)) {
      for (const colour of colours) { pen.fillStyle = colour; pen.fillRect(0, 0, 1, 1); }
      const [r, g, b] = pen.getImageData(0, 0, 1, 1).data;
      const linear = (c) => (c /= 255) <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4;
      lights.set(`${colours}`, 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05);
    }
    return lights.get(`${colours}`);
  };
  const boxes = [];
  const visit = (element, behind, clip) => {
    const style = getComputedStyle(element);
    if (element.tagName === "svg" || style.display === "none") return;
    behind = [...behind, style.backgroundColor];
    if (style.overflowX !== "visible") clip = within(element.getBoundingClientRect(), clip);
    if (clip.bottom <= clip.top) return;
    for (const node of element.matches("details:not([open])") ? [element.firstChild] : element.childNodes) {
      if (node.nodeType === Node.ELEMENT_NODE) visit(node, behind, clip);
      else if (node.textContent.trim()) {
        const range = new Range();
        range.selectNode(node);
        for (const rect of range.getClientRects()) boxes.push({ ...within(rect, clip), node });
        const ratio = light([style.color]) / light(behind);
        if (Math.max(ratio, 1 / ratio) < 4.5) faults.push(`faint: ${node.textContent}`);
      }
    }
  };
  const within = (a, b) => ({
    left: Math.max(a.left, b.left), right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top), bottom: Math.min(a.bottom, b.bottom),
  });
  visit(document.body, [], { left: 0, right: innerWidth, top: 0, bottom: Infinity });
  boxes.sort((a, b) => a.top - b.top).forEach((box, place) => {
    for (let next = place + 1; boxes[next]?.top < box.bottom; next++) {
      const both = within(box, boxes[next]);
      if (box.node !== boxes[next].node && both.right - both.left > 1 && both.bottom - both.top > 1) faults.push(`overlap: ${box.node.data}, ${boxes[next].node.data}`);
    }
  });
  return boxes.length < 5 ? ["nothing is shown"] : faults.slice(0, 5);
}"""


@cache
def report_of(name):
    return ilp.report(THINGS[name]())


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    with sync_playwright() as playwright:
        yield (started := playwright.chromium.launch(executable_path=program, args=["--disable-gpu"]))
        started.close()


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page offline; any complaint, dialogue or request for something else fails the test."""
    contexts, events = [], []

    def opened(text, place="", **options):
        (file := tmp_path / "page.html").write_text(text, encoding="utf-8")
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        for kind in ("console", "pageerror", "dialog"):
            page.on(kind, lambda event: events.append(event))
        page.on("request", lambda request: request.url.startswith(file.as_uri()) or events.append(request))
        page.goto(file.as_uri() + place)
        return page

    opened.events = events
    yield opened
    for context in contexts:
        context.close()
    assert events == []


def heading(page):
    return expect(page.locator("article:visible h2"))


def tab(page, name):
    page.locator(".tabs").get_by_text(name).click()


def test_stepping_through_a_search_by_buttons_and_keys(visit):
    page = visit(report_of("family"))
    tab(page, "Search")
    expect(page.locator("tr.barred:visible").first).to_contain_text("the recursion might not end")
    expect(page.locator("tr.chosen:visible")).to_contain_text("parent(A, C)")
    for button, step in [("Next", 2), ("Last", 3), ("Previous", 2), ("First", 1)]:
        page.get_by_role("button", name=button).click()
        heading(page).to_have_text(f"Step {step}")
    for key, step in [
        ("ArrowLeft", 1),
        ("ArrowRight", 2),
        ("End", 3),
        ("ArrowRight", 3),
        ("Home", 1),
        ("ArrowRight", 2),
    ]:
        page.keyboard.press(key)
        heading(page).to_have_text(f"Step {step}")
    expect(page.locator("output:visible")).to_have_text("2 of 3")
    page.reload()
    heading(page).to_have_text("Step 2")
    page.go_back()
    expect(page.locator("#overview")).to_be_visible()


@pytest.mark.parametrize("is_framed", [False, True], ids=["alone", "in a notebook"])
def test_from_a_rule_to_an_example_to_its_proof_and_back(visit, is_framed):
    report = report_of("family")
    page = visit(report._repr_html_()).frame_locator("iframe") if is_framed else visit(report)
    page.locator("#overview td a").click()
    page.locator("#rule-1").get_by_text("grandparent(rose, dave)").click()
    heading(page).to_have_text("grandparent(rose, dave)")
    expect(page.locator("article:visible code")).to_have_text(
        ["grandparent(rose, dave)", "parent(rose, ann)", "parent(ann, dave)"]
    )
    page.locator("article:visible .outline a").click()
    heading(page).to_have_text("Rule 1")
    for before in ("grandparent(rose, dave)", "Rule 1"):
        page.get_by_role("button", name="Back").click()
        heading(page).to_have_text(before)


def test_filters_narrow_the_stepping_and_give_way_to_a_link(visit):
    page = visit(report_of("bayes"), "#examples")
    page.get_by_role("searchbox").fill("Overcast hot")
    heading(page).to_have_text("row 3")
    page.get_by_role("button", name="Next").click()
    heading(page).to_have_text("row 13")
    page.get_by_label("only wrong").check()
    expect(page.locator("output:visible")).to_have_text("no match")
    page.get_by_role("searchbox").fill("")
    heading(page).to_have_text("row 6")
    tab(page, "Rules")
    page.locator("#rule-1").get_by_text("row 2").click()
    expect(page.locator("output:visible")).to_have_text("2 of 14")


def test_a_large_tree_folds_and_its_picture_zooms(visit):
    page = visit(report_of("1,000 nodes"))
    picture = page.locator(".canvas > svg")
    page.get_by_role("button", name="Actual size").click()
    assert picture.bounding_box()["width"] == pytest.approx(float(picture.get_attribute("width")), abs=1)
    page.get_by_role("button", name="Fit").click()
    assert picture.bounding_box()["width"] < page.viewport_size["width"]
    tab(page, "Tree")
    shown = "[...document.querySelectorAll('#tree code')].filter((each) => each.checkVisibility()).length"
    assert page.evaluate(shown) >= 1000
    page.locator("#tree").get_by_text("Fold all", exact=True).click()
    assert page.evaluate(shown) == 1
    page.locator("#tree").get_by_text("Unfold all").click()
    page.locator("#tree [data-kind=success] a").click()
    expect(page.locator("article:visible")).to_contain_text("S = [1, 2, 3, 4, 5]")


@pytest.mark.parametrize("name", THINGS)
def test_nothing_overlaps_or_is_faint(visit, name):
    page = visit(report_of(name))
    for width, scheme in [(1280, "light"), (360, "dark")]:
        page.set_viewport_size({"width": width, "height": 720})
        page.emulate_media(color_scheme=scheme)
        assert (page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)") == (
            scheme == "light"
        )
        for link in page.locator(".tabs a").all():
            link.dispatch_event("click")
            assert page.evaluate(FAULTS) == [], (width, link.inner_text())


def test_the_measure_finds_faults(visit):
    page = visit(report_of("bayes"))
    page.add_style_tag(content="h1 { color: #ccc; margin-bottom: -1.5rem; min-width: 200vw }")
    assert {each.split()[0] for each in page.evaluate(FAULTS)} == {"the", "faint:", "overlap:"}


def test_names_are_text_and_the_policy_stops_any_other_script_or_file(visit, tmp_path):
    page = visit(report_of("names"), "#example-1")
    assert all(name in page.locator("article:visible").inner_text() for name in NAMES) and visit.events == []
    (tmp_path / "other.css").write_text("h1 { display: none }")
    page = visit(
        report_of("names").replace(
            "<main>", '<script>document.title = "run"</script><link rel="stylesheet" href="other.css"><main>'
        )
    )
    assert page.title() != "run" and page.locator("h1").is_visible()
    visit.events.clear()


def test_without_scripts_everything_is_on_one_page(visit):
    page = visit(report_of("bayes"), java_script_enabled=False)
    assert page.locator("article:visible").count() == page.locator("article").count() > 14
