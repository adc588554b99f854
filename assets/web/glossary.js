// Shows the meaning of a term ([data-term]) on hover, tap or focus.
const HOVER_MS = 250; // so that a passing pointer opens nothing, and can cross into the tip
const GAP = 6; // pixels between the tip and its term, or the window's edge
const BLOCK = ".nb, [data-testid=stElementContainer]";
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

let meanings = {};
fetch(import.meta.resolve("./glossary.json"))
  .then(async (reply) => (meanings = await reply.json()))
  .catch(() => {}); // the visitor has left, or the server has

// As a popover it lies above everything, and no scroll box clips it.
const tip = Object.assign(document.createElement("div"), { id: "nb-tip", role: "tooltip", popover: "manual" });
document.body.append(tip);

let shown = null; // { term, name, block, pinned, focused }. A pinned tip outstays the pointer
let hovered = null; // the term or the tip, if the pointer is on one
let timer = null;
let frame = null;

const termAt = (target) => target?.closest?.("[data-term]");
const termsOf = (block) => [...block.querySelectorAll("[data-term]")].filter(isShowing);
const isShowing = (term) => term.checkVisibility({ visibilityProperty: true });

// Makes terms of a chart's legend entries and axis titles. Plotly reuses their elements, and may
// also replace them after it has reported the drawing done.
export function watchLabels(plot) {
  new MutationObserver(() => markLabels(plot)).observe(plot, { childList: true, subtree: true });
}

function markLabels(plot) {
  const terms = plot.layout?.meta?.terms ?? {};
  for (const text of plot.querySelectorAll(".legendtext, .xtitle, .ytitle")) {
    const [label, term] = [text.dataset.unformatted, text.closest(".traces") ?? text];
    if (Object.hasOwn(terms, label)) Object.assign(term, { tabIndex: -1 }).dataset.term = terms[label];
    else for (const name of ["data-term", "tabindex"]) term.removeAttribute(name);
  }
}

function open(term, pinned) {
  close();
  const name = term.dataset.term;
  if (!Object.hasOwn(meanings, name)) return;
  shown = { term, name, block: term.closest(BLOCK) ?? document.body, pinned };
  tip.innerHTML = meanings[name];
  tip.showPopover();
  follow();
}

function close() {
  clearTimeout(timer);
  cancelAnimationFrame(frame);
  if (!shown) return;
  shown.term.removeAttribute("aria-describedby");
  shown = null;
  tip.hidePopover();
}

// Each frame, since a redraw or a scroll can move the term, replace it or take it away.
function follow() {
  const { name, block } = shown;
  if (shown.term.dataset.term !== name || !isShowing(shown.term)) {
    shown.term.removeAttribute("aria-describedby");
    const successor = termsOf(block).find((term) => term.dataset.term === name);
    if (!successor) return close();
    shown.term = successor;
    if (shown.focused) {
      successor.focus({ preventScroll: true });
      return open(successor, true);
    }
  }
  shown.focused = shown.term === document.activeElement;
  if (!shown.term.hasAttribute("aria-describedby")) shown.term.setAttribute("aria-describedby", tip.id);
  const { left, right, top, bottom } = shown.term.getBoundingClientRect();
  const { clientWidth: width, clientHeight: height } = document.documentElement;
  const isInView = bottom > 0 && top < height;
  if (!isInView && !shown.focused) return close();
  const within = (place, size, room) => `${Math.max(GAP, Math.min(place, room - size - GAP))}px`;
  const fitsBelow = bottom + tip.offsetHeight + 2 * GAP <= height;
  tip.style.visibility = isInView ? "" : "hidden";
  tip.style.left = within((left + right - tip.offsetWidth) / 2, tip.offsetWidth, width);
  tip.style.top = within(fitsBelow ? bottom + GAP : top - GAP - tip.offsetHeight, tip.offsetHeight, height);
  frame = requestAnimationFrame(follow);
}

// Only a pointer that moves opens a tip, and not text that a redraw puts under it.
addEventListener("pointermove", ({ target, pointerType, buttons }) => {
  const term = termAt(target);
  const place = tip.contains(target) ? tip : term;
  if (pointerType === "touch" || buttons || place === hovered) return;
  hovered = place;
  clearTimeout(timer);
  if (place && (place === tip || place === shown?.term)) return;
  if (term) timer = setTimeout(() => open(term, false), HOVER_MS);
  else if (!shown?.pinned) timer = setTimeout(close, HOVER_MS);
});

document.documentElement.addEventListener("mouseleave", () => {
  hovered = null;
  if (!shown?.pinned) close();
});

addEventListener("pointerdown", ({ target }) => termAt(target) || tip.contains(target) || close(), true);

addEventListener("click", (event) => {
  const { target, pointerType } = event;
  const term = termAt(target);
  if (term?.closest("label")) event.preventDefault(); // or its box takes the focus, which ends the tip
  if (term) term === shown?.term && shown.pinned ? close() : open(term, true);
  else if (pointerType === "touch" && tip.contains(target)) close();
});

addEventListener("focusin", ({ target }) => {
  if (target.matches?.("[data-term]:focus-visible")) open(target, true);
});
addEventListener("focusout", ({ target, relatedTarget }) => {
  if (target === shown?.term && relatedTarget) close();
});

addEventListener("keydown", (event) => {
  const term = termAt(event.target);
  if (event.key === "Tab") return placeTabStops(term);
  if (event.key === "Escape" && shown) close();
  else if (term && ["Enter", " "].includes(event.key)) shown ? close() : open(term, true);
  else if (term && event.key in STEPS && !event.altKey && !event.metaKey) {
    const terms = termsOf(term.closest(BLOCK));
    terms.at((terms.indexOf(term) + STEPS[event.key]) % terms.length).focus();
  } else return;
  // The key is spent: it must not also close a menu, stop Play or turn the lesson's page.
  event.preventDefault();
  event.stopImmediatePropagation();
}, true);

// A block of text is one stop, and the arrow keys go through its terms. A slider's label is none.
function placeTabStops(focused) {
  const served = new Set([focused?.closest(BLOCK)]);
  for (const term of document.querySelectorAll("[data-term]")) {
    const block = term.closest(BLOCK);
    const isStop = !served.has(block) && !term.closest(".nb-slider") && isShowing(term);
    if (isStop) served.add(block);
    term.tabIndex = isStop ? 0 : -1;
  }
}
