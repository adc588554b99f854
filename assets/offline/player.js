// Shows the frame that a reel's sliders pick. explorer/figures/player/reel.py packed the reel.
import { drawChart } from "./charts.js";
import { drawMarkup } from "./markup.js";
import { busyUntilPainted, onInput } from "./relay.js";

export const created = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

export async function loadReel(name) {
  const bytes = new Uint8Array(await (await unpacked(name)).arrayBuffer());
  const end = bytes.indexOf(0);
  return { ...JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))), arrays: bytes.subarray(end + 1) };
}

// Fills `root` with the charts, the sliders and the markup. What an earlier reel drew there under
// the same key is redrawn in place, so a chart in space keeps its turn.
export function playReel(root, reel) {
  if (!root.firstChild) root.append(...["charts", "knobs", "readouts"].map((name) => created("div", { className: `nb-player-${name}` })));
  const [charts, knobs, readouts] = root.children;
  const stops = reel.knobs.map(({ start }) => start);
  let isDue = false;

  function draw() {
    isDue = false;
    if (root.reel !== reel) return;
    const number = reel.knobs.reduce((sum, { texts }, k) => sum * texts.length + stops[k], 0);
    const frame = restored(reel, reel.frames[number]);
    place(charts, frame.filter(({ kind }) => kind === "chart"));
    place(knobs, [{ kind: "markup", key: "knobs", html: reel.knobs.map((knob, k) => sliderHtml(knob, k, stops[k])).join(""), refused: {} }]);
    place(readouts, frame.filter(({ kind }) => kind === "markup"));
    root.dataset.frame = number;
  }

  onInput("knobs", (k, stop) => {
    stops[k] = stop;
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(draw);
    busyUntilPainted();
  });
  root.reel = reel;
  knobs.replaceChildren(); // which also ends a Play
  draw();
}

function place(parent, elements) {
  const keys = elements.map(({ key }) => key);
  for (const box of [...parent.children]) if (!keys.includes(box.firstChild.dataset.key)) box.remove();
  elements.forEach((element, k) => {
    let box = [...parent.children].find((own) => own.firstChild.dataset.key === element.key);
    box ??= created("div", {}, created("div", { className: `nb nb-${element.kind}` }));
    if (parent.children[k] !== box) parent.insertBefore(box, parent.children[k] ?? null);
    const root = box.firstChild;
    root.dataset.key = element.key;
    if (element.kind === "markup") drawMarkup(root, element);
    else drawChart(root, { ...element, figure: JSON.stringify(element.figure), camera: root.data ? root.camera : element.camera });
  });
}

function sliderHtml({ label, spoken, texts, playable }, k, stop) {
  const row = created("div", { className: "nb-slider" }, created("span", { innerHTML: label }), created("input", { type: "range", min: 0, max: texts.length - 1 }), created("output", {}, texts[stop]));
  const set = (element, attributes) => Object.entries(attributes).forEach((entry) => element.setAttribute(...entry));
  set(row.children[1], { "data-name": k, value: stop, "aria-label": spoken, "aria-valuetext": texts[stop] });
  // The widest text sets the width, or the slider would move under the hand.
  set(row.children[2], { "aria-hidden": true, style: `width:${Math.max(...texts.map((text) => text.length)) + 1}ch` });
  if (playable) {
    row.prepend(created("button", { type: "button", className: "nb-button" }));
    set(row.firstChild, { "data-play": k, "aria-label": `Play or stop: ${spoken}` });
  }
  return row.outerHTML;
}

function restored(reel, value) {
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map((own) => restored(reel, own));
  if ("$" in value) return restored(reel, reel.parts[value.$]);
  if ("bdata" in value) return { ...value, bdata: arrayText(reel.arrays, ...value.bdata) };
  return Object.fromEntries(Object.entries(value).map(([name, own]) => [name, restored(reel, own)]));
}

// An array as Plotly reads it, in base64, with each value's bytes together again.
function arrayText(arrays, start, length, width) {
  const count = length / width;
  let text = "";
  for (let k = 0; k < count; k++) {
    for (let plane = 0; plane < width; plane++) text += String.fromCharCode(arrays[start + plane * count + k]);
  }
  return btoa(text);
}
