// Shows Python's HTML, changing only what differs, so that focus and drags survive an update.
import { busy, endDrag, flush, relay, whenIdle } from "./relay.js";

const PLAY_MS = 160;
const SLIDE_PX = 8; // how far sideways a finger moves before it holds a slider
const BROWSERS_OWN = ["open", "data-playing", "aria-describedby"]; // attributes that an update keeps
let held = null; // the slider that a pointer or the play button is moving
let playing = null;
let touch = null; // a finger on a slider that has not yet shown whether it slides or scrolls

export function drawMarkup(root, { html, refused }) {
  if (!root.refused) listen(root);
  root.refused = refused;
  const template = document.createElement("template");
  template.innerHTML = html;
  morph(root, template.content);
  if (!busy()) showValues(root);
}

export function morph(old, fresh) {
  const children = [...fresh.childNodes];
  while (old.childNodes.length > children.length) old.lastChild.remove();
  children.forEach((child, place) => {
    const own = old.childNodes[place];
    if (!own) old.append(child);
    else if (own.nodeName !== child.nodeName) own.replaceWith(child);
    else if (child.nodeType !== Node.ELEMENT_NODE) own.nodeValue = child.nodeValue;
    else {
      for (const name of own.getAttributeNames()) {
        if (!child.hasAttribute(name) && !BROWSERS_OWN.includes(name)) own.removeAttribute(name);
      }
      for (const { name, value } of child.attributes) {
        if (own.getAttribute(name) !== value) own.setAttribute(name, value);
      }
      morph(own, child);
    }
  });
}

function showValues(root) {
  for (const input of root.querySelectorAll("input, select")) {
    const refused = input.type === "text" ? root.refused[input.dataset.name] : undefined;
    input.ariaInvalid = refused !== undefined;
    const exact = input === document.activeElement ? input.dataset.exact : undefined;
    const text = refused ?? exact ?? input.getAttribute("value");
    if (input !== held && !input.typing && input.value !== text) input.value = text;
  }
}
whenIdle(() => document.querySelectorAll(".nb-markup").forEach(showValues));

function report(input, isDrag) {
  const value = input.type === "range" ? input.valueAsNumber : input.value;
  relay(input.closest(".nb").dataset.key, input.dataset.name, value, isDrag);
}

// Streamlit's uploader drops a file that is too large without telling Python.
for (const type of ["change", "drop"]) {
  addEventListener(type, ({ target, dataTransfer }) => {
    const [file] = (dataTransfer ?? target).files ?? [];
    if (file && target.closest("[data-testid=stFileUploader]")) relay("file", "size", file.size);
  }, true);
}

function release() {
  held = null;
  clearInterval(playing);
  playing = null;
  document.body.classList.remove("nb-playing");
  document.querySelector("[data-playing]")?.removeAttribute("data-playing");
  endDrag();
}
for (const type of ["pointerup", "pointercancel", "blur"]) addEventListener(type, () => playing || release());
addEventListener("popstate", release);
whenIdle(() => held && !held.isConnected && release());

// Any other input ends a drag or Play, and comes after all that is still unsent. Looking is no input.
for (const type of ["pointerdown", "click", "keydown"]) {
  addEventListener(type, ({ target, key, pointerType }) => {
    if (type === "pointerdown" && pointerType === "touch") return; // it may only scroll
    const isLooking = target.closest?.("[data-play], [data-term], #nb-tip, .nb-chart[tabindex]") || /^(Tab|Shift|Alt|Control|Meta)$/.test(key);
    if (!isLooking) release();
    if (!target.closest?.(".nb")) flush();
  }, true);
}

// Browsers move a slider as soon as a finger lands on it. That is undone, and waits until the
// finger goes sideways or lifts as a tap. If it scrolls instead, the browser cancels the pointer.
function settleTouch({ type, clientX, clientY, pointerId }) {
  if (touch?.pointerId !== pointerId) return;
  const { input, x, y, proposed } = touch;
  const [across, down] = [Math.abs(clientX - x), Math.abs(clientY - y)];
  const slides = across > SLIDE_PX && across > down;
  if (!slides && !(type === "pointerup" && down <= SLIDE_PX)) return;
  touch = null;
  release();
  if (type === "pointermove") held = input;
  if (proposed === undefined) return;
  input.value = proposed;
  report(input, input === held);
}
for (const type of ["pointermove", "pointerup"]) addEventListener(type, settleTouch, true);
for (const type of ["touchend", "touchcancel"]) addEventListener(type, ({ touches }) => touches.length || (touch = null));

function play(button, input) {
  const wasPlaying = button.hasAttribute("data-playing");
  const isAtEnd = () => input.valueAsNumber + (input.step || 1) / 2 > Number(input.max);
  release();
  if (wasPlaying) return;
  held = input;
  if (isAtEnd()) input.value = input.min;
  button.toggleAttribute("data-playing", true);
  document.body.classList.add("nb-playing");
  playing = setInterval(() => {
    if (!input.isConnected || isAtEnd()) return release();
    if (busy()) return;
    input.stepUp();
    report(input, true);
  }, PLAY_MS);
}

function listen(root) {
  root.addEventListener("pointerdown", ({ target, pointerType, pointerId, clientX: x, clientY: y }) => {
    if (target.type !== "range" || target.disabled) return;
    if (pointerType === "touch") touch = { input: target, value: target.value, pointerId, x, y };
    else held = target;
  });
  root.addEventListener("input", ({ target }) => {
    if (target.type === "text") return void (target.typing = true);
    if (target === touch?.input) return void ([touch.proposed, target.value] = [target.value, touch.value]);
    report(target, target === held);
  });
  root.addEventListener("change", ({ target }) => {
    if (target.type !== "text") return;
    target.typing = false;
    report(target, false);
  });
  // A box that shows a rounded number is edited with all of its digits.
  root.addEventListener("focusin", ({ target }) => {
    if (!target.dataset.exact || target.value !== target.getAttribute("value")) return;
    target.value = target.dataset.exact;
    target.select();
  });
  root.addEventListener("focusout", ({ target }) => {
    target.typing = false;
    if (target.dataset.exact && target.value === target.dataset.exact) target.value = target.getAttribute("value");
  });
  root.addEventListener("click", ({ target }) => {
    const pressed = target.closest("[data-press], [data-play]")?.dataset;
    if (pressed?.press) relay(root.dataset.key, pressed.press, null);
    if (pressed?.play) play(target.closest("[data-play]"), root.querySelector(`[type=range][data-name="${pressed.play}"]`));
    const unfolding = target.closest("details:not([open]) > summary")?.parentElement;
    if (unfolding) setTimeout(() => unfolding.scrollIntoView({ block: "nearest" }));
  });
  // Parts of a drawing act as buttons.
  root.addEventListener("keydown", (event) => {
    if (event.target.matches("svg [data-press]") && ["Enter", " "].includes(event.key)) {
      event.preventDefault();
      relay(root.dataset.key, event.target.dataset.press, null);
    }
  });
}
