// The entry point of every element that explorer/ui/bridge.py mounts.
import { drawChart } from "./charts.js";
import { drawMarkup } from "./markup.js";
import { onPulse } from "./relay.js";

export function render({ data, parentElement, setStateValue }) {
  if (data.kind === "pulse") return onPulse(data, setStateValue);
  let root = parentElement.querySelector(":scope > .nb");
  if (!root) {
    root = parentElement.appendChild(document.createElement("div"));
    root.className = `nb nb-${data.kind}`;
  }
  root.dataset.key = data.key;
  (data.kind === "chart" ? drawChart : drawMarkup)(root, data);
}
