// The entry point of every element that explorer/ui/widgets/bridge.py mounts.
import { drawChart } from "./charts.js";
import "./filming.js";
import "./glossary.js";
import "./history.js";
import "./lesson.js";
import { drawMarkup } from "./markup.js";
import { onPulse } from "./relay.js";

await new Promise((resolve) => {
  const sheet = { rel: "stylesheet", href: new URL("style.css", import.meta.url), onload: resolve, onerror: resolve };
  document.head.append(Object.assign(document.createElement("link"), sheet));
});

const latest = new Map(); // each element's data, by its key

export function render({ data: sent, parentElement, setStateValue }) {
  const data = sent.same_as ? latest.get(sent.same_as) : sent;
  if (!data) return;
  latest.set(data.key, data);
  // A class, since a selector that looked for the mode would restyle the page on every change.
  document.documentElement.classList.toggle("nb-presenting", data.presenting);
  let root = parentElement.querySelector(":scope > .nb");
  if (!root) {
    root = parentElement.appendChild(document.createElement("div"));
    root.className = `nb nb-${data.kind}`;
    if (data.kind === "pulse") root.innerHTML = data.html;
  }
  if (data.kind === "pulse") return onPulse(data, root, setStateValue);
  root.dataset.key = data.key;
  (data.kind === "chart" ? drawChart : drawMarkup)(root, data);
}
