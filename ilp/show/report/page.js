"use strict";
// Shows one section, and one entry of it, at a time. Without this script the page is one long document.
document.documentElement.classList.add("live");

const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };
const LEAST_SCALE = 0.7;
const CENTRED = ["sld", "tree", "lattice"];
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const linkTo = (id, within) => within.querySelector(`a[href="#${id}"]`);
const targetOf = (link) => link.getAttribute("href").slice(1);
const currentSection = () => document.querySelector("section.current");
const listed = (section) => all(".index li:not([hidden]) a", section);
const depth = () => history.state?.depth ?? 0;

function makeCurrent(element, link, among, links) {
  among.querySelector(":scope > .current")?.classList.remove("current");
  links.querySelector("[aria-current]")?.removeAttribute("aria-current");
  element.classList.add("current");
  link.setAttribute("aria-current", "true");
}

// Shows a section or an entry, and returns the id that leads back to just this view.
function show(id) {
  const target = document.getElementById(id)?.closest("article, section") ?? document.querySelector("section");
  const section = target.closest("section");
  const tabs = document.querySelector(".tabs");
  makeCurrent(section, linkTo(section.id, tabs), section.parentNode, tabs);
  const index = section.querySelector(".index ol");
  if (!index) return section.id;
  const entry =
    target.closest("article") ?? section.querySelector("article.current") ?? section.querySelector("article");
  const link = linkTo(entry.id, index);
  makeCurrent(entry, link, entry.parentNode, index);
  if (link.parentNode.hidden) clearFilters(section);
  const lowest = link.offsetTop + link.offsetHeight - index.clientHeight;
  index.scrollTop = Math.min(Math.max(index.scrollTop, lowest), link.offsetTop);
  count(section);
  return entry.id;
}

// A link adds to the history and a step does not, so Back returns to where the stepping began.
function go(id, isStep) {
  const shown = show(id);
  const address = location.protocol === "about:" ? undefined : `#${shown}`; // a notebook's frame has none
  if (isStep || shown === history.state?.id) history.replaceState({ id: shown, depth: depth() }, "", address);
  else history.pushState({ id: shown, depth: depth() + 1 }, "", address);
  document.querySelector(".back").disabled = !depth();
  const detail = currentSection().querySelector(".detail") ?? currentSection();
  const top = detail.getBoundingClientRect().top - document.querySelector(".tabs").offsetHeight;
  if (top < 0) scrollBy(0, top - 12);
}

function placeIn(links) {
  return links.findIndex((link) => link.hasAttribute("aria-current"));
}

function count(section) {
  const links = listed(section);
  const place = placeIn(links);
  section.querySelector("output").value = links.length ? `${place + 1} of ${links.length}` : "no match";
  for (const button of all("[data-move]", section)) {
    const isBackward = ["first", "previous"].includes(button.dataset.move);
    button.setAttribute("aria-disabled", isBackward ? place <= 0 : place === links.length - 1);
  }
}

function step(move) {
  const links = listed(currentSection());
  const place = placeIn(links);
  const link = links[{ first: 0, previous: place - 1, next: place + 1, last: links.length - 1 }[move]];
  if (link) go(targetOf(link), true);
}

function filter(section) {
  const words = section.querySelector("[type=search]").value.toLowerCase().split(/\s+/);
  const onlyBarred = section.querySelector("[type=checkbox]")?.checked;
  for (const item of all(".index li", section)) {
    const line = item.textContent.toLowerCase();
    item.hidden = !words.every((word) => line.includes(word)) || (onlyBarred && !item.matches(".barred"));
  }
  count(section);
}

function clearFilters(section) {
  for (const input of all("input", section)) Object.assign(input, { value: "", checked: false });
  filter(section);
}

function addTools(element, actions) {
  const tools = Object.assign(document.createElement("div"), { className: "tools" });
  for (const [textContent, onclick] of Object.entries(actions))
    tools.append(Object.assign(document.createElement("button"), { textContent, onclick }));
  element.before(tools);
  return tools;
}

// A wide picture shrinks only while it can be read, and then scrolls; a tree starts with its root in view.
function makeZoomable(canvas) {
  const picture = canvas.querySelector("svg");
  const width = picture.width.baseVal.value;
  const zoom = (least) => {
    picture.style.minWidth = `${width * least}px`;
    if (CENTRED.includes(canvas.dataset.kind)) canvas.scrollLeft = (canvas.scrollWidth - canvas.clientWidth) / 2;
  };
  const tools = addTools(canvas, { Fit: () => zoom(0), "Actual size": () => zoom(1) });
  let isFresh = true;
  new ResizeObserver(() => {
    tools.hidden = width <= canvas.clientWidth + 1;
    if (isFresh && canvas.clientWidth) requestAnimationFrame(() => zoom(LEAST_SCALE));
    isFresh &&= !canvas.clientWidth;
  }).observe(canvas);
}

function restore() {
  go(history.state?.id ?? location.hash.slice(1), true);
}

addEventListener("popstate", restore);

addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  const link = event.target.closest('a[href^="#"]');
  if (link) {
    event.preventDefault();
    go(targetOf(link), Boolean(link.closest(".index")));
    if (link.closest("section") && !link.closest(".index"))
      currentSection().querySelector("article.current")?.focus({ preventScroll: true });
  } else if (event.target.matches("[data-move]")) step(event.target.dataset.move);
  else if (event.target.matches(".back")) history.back();
});

addEventListener("keydown", (event) => {
  const isTaken = event.altKey || event.ctrlKey || event.metaKey || event.target.matches("[type=search]");
  if (isTaken || !KEYS[event.key] || !currentSection().querySelector(".index")) return;
  event.preventDefault();
  step(KEYS[event.key]);
});

addEventListener("input", () => {
  filter(currentSection());
  if (placeIn(listed(currentSection())) < 0) step("first");
});

addEventListener("DOMContentLoaded", () => {
  all(".canvas").forEach(makeZoomable);
  for (const outline of all(".outline").filter((each) => each.querySelector("details details"))) {
    const unfold = (open) => all("details", outline).forEach((details) => (details.open = open));
    addTools(outline, { "Unfold all": () => unfold(true), "Fold all": () => unfold(false) });
  }
  restore();
});
