// Draws Python's figures with Plotly.react, under a title with tools and above a caption.
import { styled } from "./appearance.js";
import { watchLabels } from "./glossary.js";
import { morph } from "./markup.js";
import { busy, relay, whenIdle } from "./relay.js";
import { adopt, fitted, turned, turnOfKey, watchGestures } from "./scene.js";

// No double clicks: Plotly would rescale the axes under the pointer, and report the wrong cell.
const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false, scrollZoom: false, doubleClickDelay: 0 };
// WebGL draws finer than the screen, to smooth edges. Plotly's own factor of 2 takes twice the time.
const GL_PIXELS = 1.35;
const TITLE_HEIGHT = 24; // of a figure's top margin. On the page the title stands above the figure
const FRAME = `<div class="nb-frame">
  <div class="nb-head"><b></b>
    <button type="button" class="nb-button" data-tool="reset" hidden>Reset view</button>
    <span class="nb-actions"></span>
    <button type="button" class="nb-button" data-tool="expand" aria-label="Expand the chart" title="Fill the window"></button>
  </div>
  <div class="nb-canvas"><div></div><div class="nb-labels" aria-hidden="true"></div></div>
  <div class="nb-foot"></div>
</div><dialog></dialog>`;
const charts = new Set();

export const plotly = new Promise((resolve) => {
  const script = document.createElement("script");
  script.src = import.meta.resolve("./plotly.js");
  script.onload = () => resolve(window.Plotly);
  document.head.append(script);
});

export const nextPaint = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 30)));
const isPlaying = () => document.body.classList.contains("nb-playing");
const part = (root, name) => root.querySelector(`.nb-${name}`);
export const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const liveScene = (root) => root.plot._fullLayout?.scene?._scene;

export function drawChart(root, data) {
  if (!root.plot) setUp(root);
  root.style.setProperty("--height", `${data.height / 15}rem`);
  root.classList.toggle("nb-outdated", !data.figure);
  root.ariaBusy = !data.figure;
  root.linkedCamera = data.camera;
  if (!busy() || !root.data) followLink(root);
  if (!data.figure) return;
  showHtml(part(root, "actions"), data.tools);
  showHtml(part(root, "foot"), data.foot);
  showHtml(part(root, "head").firstChild, escaped(data.title));
  root.ariaLabel = `${data.title}. ${data.alt}`;
  root.dataset.name = data.name;
  root.classList.toggle("nb-clickable", data.clickable);
  const isNew = data.figure !== root.data?.figure;
  root.data = data;
  if (isNew) redraw(root);
}

function showHtml(element, html) {
  if (html !== element.shown) morph(element, Object.assign(document.createElement("template"), { innerHTML: html }).content);
  element.shown = html;
}

function setUp(root) {
  root.role = "figure";
  root.innerHTML = FRAME;
  const canvas = part(root, "canvas");
  root.plot = canvas.firstChild;
  watchLabels(root.plot);
  charts.add(root);
  root.watcher = new ResizeObserver(() => root.drawnSize !== `${[canvas.clientWidth, canvas.clientHeight]}` && redraw(root));
  root.watcher.observe(canvas);
  // The style sheet gives the text colour a brief transition, so a change of theme lands here.
  root.addEventListener("transitionend", (event) => event.target === root && event.propertyName === "color" && redraw(root));
  // Plotly's click reports the last hover, which can lag by 50 ms. Dropping it makes Plotly look again.
  root.addEventListener("pointerdown", () => root.data?.clickable && !root.scene && window.Plotly?.Fx.unhover(root.plot));
  root.addEventListener("click", ({ target }) => press(root, target.closest("[data-press], [data-tool]")?.dataset ?? {}));
  root.querySelector("dialog").addEventListener("close", () => setExpanded(root, false));

  watchGestures(canvas, {
    isOn: () => root.scene,
    turn: (degrees) => turn(root, degrees),
    rest: () => report(root, root.camera),
    click: ({ target }) => clickInSpace(root, target),
  });
  root.addEventListener("keydown", (event) => {
    if (!root.scene || !turnOfKey(event)) return;
    event.preventDefault();
    turn(root, turnOfKey(event));
    report(root, root.camera);
  });
}

async function redraw(root) {
  if (root.queued || !root.data) return;
  root.queued = true;
  const Plotly = await plotly;
  // Starting WebGL can take a second, so flat charts get onto the screen first.
  if (!root.plot.layout && root.data.figure.includes('"scene":')) await nextPaint();
  root.queued = false;
  forgetRemoved(Plotly);
  const { clientWidth: width, clientHeight: height } = part(root, "canvas");
  root.drawnSize = `${[width, height]}`;
  if (!root.isConnected || !width || !height) return;

  const { data, layout, em, factor } = styled(root.data, part(root, "frame"));
  Object.assign(layout, { width, height, title: undefined });
  layout.margin.t = Math.max(layout.margin.t - TITLE_HEIGHT * factor, 0.7 * em); // room for a label at the very top
  for (const trace of data) if (trace.meta === "in caption") trace.showlegend = false;
  root.em = em;
  root.scene = layout.scene && adopt(layout.scene);
  if (root.scene) {
    // The area that the last drawing left free is nearly always right, and saves drawing twice.
    const { camera, aspectratio } = view(root, root.plot._fullLayout?._size ?? { w: width, h: height });
    Object.assign(layout.scene, { camera, aspectratio, dragmode: false });
    root.tabIndex = 0;
  } else root.removeAttribute("tabindex");

  const trail = isPlaying() && root.plot.querySelector(".tracetrailing .js-line")?.cloneNode();
  const axesBefore = axesOf(root);
  root.aimed = root.scene && JSON.stringify([layout.scene.camera, layout.scene.aspectratio]);
  await Plotly.react(root.plot, data, layout, { ...CONFIG, plotGlPixelRatio: Math.min(GL_PIXELS * devicePixelRatio, 2) });
  leaveTrail(root, trail, axesOf(root) === axesBefore);
  aim(root);
  ignoreGuides(root);
  root.plot.removeAllListeners("plotly_click");
  if (!root.scene) root.plot.on("plotly_click", ({ points: [{ x, y }] }) => click(root, [x, y]));
}

// Browsers allow few WebGL contexts, so charts that left the page give theirs back.
function forgetRemoved(Plotly) {
  for (const root of charts) {
    if (root.isConnected) continue;
    root.watcher.disconnect();
    Plotly.purge(root.plot);
    charts.delete(root);
  }
}

// During Play, each curve stays behind and fades, for as long as the axes are those it was drawn on.
function leaveTrail(root, line, hasSameAxes) {
  if (!hasSameAxes) return root.plot.querySelectorAll(".nb-trail").forEach((old) => old.remove());
  const successor = line && root.plot.querySelector(".tracetrailing .js-line");
  if (!successor || successor.getAttribute("d") === line.getAttribute("d")) return;
  line.setAttribute("class", "nb-trail");
  line.addEventListener("animationend", () => line.remove());
  successor.closest(".scatterlayer").before(line);
}

function axesOf({ plot: { _fullLayout: drawn } }) {
  return JSON.stringify([drawn?._size, drawn?.yaxis?.range, drawn?.yaxis?.title?.text]);
}

// Input

function press(root, { press: name, tool }) {
  if (name) relay(root.dataset.key, name, null, isPlaying());
  if (tool === "expand") setExpanded(root, !root.querySelector("dialog").open);
  if (tool === "reset") {
    report(root, null);
    root.querySelector("[data-tool=expand]").focus(); // as the button itself goes
  }
}

// A modal dialog brings Escape, and keeps the keyboard inside. The chart's place on the page stays.
function setExpanded(root, isExpanded) {
  const [dialog, frame, button] = ["dialog", ".nb-frame", "[data-tool=expand]"].map((selector) => root.querySelector(selector));
  if (isExpanded === dialog.contains(frame)) return;
  (isExpanded ? dialog : root).prepend(frame);
  isExpanded ? dialog.showModal() : dialog.close();
  dialog.ariaLabel = root.data?.title;
  button.ariaLabel = isExpanded ? "Close the expanded chart" : "Expand the chart";
  button.title = isExpanded ? "Back to the page (Esc)" : "Fill the window";
  button.focus();
}

// Plotly reports a tap twice: as a touch, and as the mouse click that the browser adds.
function click(root, place) {
  if (!root.data.clickable || Date.now() - root.clicked < 300) return;
  root.clicked = Date.now();
  relay(root.dataset.key, "click", place, isPlaying());
}

// On a marked point, or else on whatever a hover would name. Drawing brings that up to date.
function clickInSpace(root, target) {
  const mark = target.closest(".annotation-scene")?.dataset.index;
  liveScene(root)?.glplot.redraw();
  const point = root.plot.layout.scene.annotations?.[mark] ?? liveScene(root)?.oldEventData?.points[0];
  if (point && target.closest(".gl-container, .annotation-scene")) click(root, [point.x, point.y, point.z]);
}

// Plotly lets a line without a hover hide the surface behind it from the pointer.
function ignoreGuides(root) {
  for (const object of liveScene(root)?.glplot.objects ?? []) {
    if (object._trace?.data.hoverinfo === "skip") object.drawPick = null;
    else delete object.drawPick;
  }
}

// The camera. `root.camera` is null at the figure's own, and runs ahead of the link during a turn.

const view = (root, area) => fitted(root.scene, root.camera ?? root.scene.home, area, root.em);

function turn(root, degrees) {
  root.isTurning = true;
  root.camera = turned(root.camera ?? root.scene.home, degrees);
  aim(root);
}

function report(root, camera) {
  root.isTurning = false;
  root.camera = camera?.map(Math.round) ?? null;
  aim(root);
  relay(root.dataset.key, "turn", root.camera, isPlaying());
}

function followLink(root) {
  if (root.isTurning || `${root.camera}` === `${root.linkedCamera}`) return;
  root.camera = root.linkedCamera;
  aim(root);
}
whenIdle(() => charts.forEach(followLink));

function aim(root) {
  const scene = root.scene && liveScene(root);
  root.querySelector("[data-tool=reset]").hidden = !scene || !root.camera;
  if (!scene?.glplot) return showHtml(part(root, "labels"), "");
  const area = root.plot._fullLayout._size;
  const { camera, aspectratio, labels } = view(root, area);
  const aimed = JSON.stringify([camera, aspectratio]);
  if (aimed !== root.aimed) {
    scene.setViewport({ camera, aspectratio });
    for (const layout of [root.plot.layout, root.plot._fullLayout]) Object.assign(layout.scene, { camera, aspectratio });
  }
  root.aimed = aimed;
  const spans = labels.map(({ text, size, centre: [x, y] }) => (
    `<span style="left:${area.l + x}px;top:${area.t + y}px;font-size:${size}px">${escaped(text)}</span>`
  ));
  showHtml(part(root, "labels"), spans.join(""));
}
