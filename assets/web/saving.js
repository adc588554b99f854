// Saves a chart as a picture. explorer/figures/export/picture.py lays it out, and Plotly draws it.
import { DESIGN_EM, styledFor } from "./appearance.js";
import { escaped, nextPaint, plotly } from "./charts.js";
import { busy, whenIdle } from "./relay.js";
import { adopt, fitted } from "./scene.js";

const ON_WHITE = { color: "rgb(29, 36, 48)", backgroundColor: "#fff" };
const waiting = [];
whenIdle(() => waiting.splice(0).forEach((resume) => resume()));

// Input that came before a press, such as the choice of a size, must reach the menu first.
export const upToDate = () => busy() && new Promise((resolve) => waiting.push(resolve));

// The page's own colours, if there are some for the dark. Paper has none.
export function themeWith(inDark) {
  const { color, backgroundColor } = inDark ? getComputedStyle(document.querySelector(".stApp")) : ON_WHITE;
  return { color, backgroundColor, inDark };
}

addEventListener("click", async ({ target }) => {
  const button = target.closest?.("[data-save]");
  if (!button || button.ariaBusy) return;
  await upToDate();
  const picture = JSON.parse(button.closest("[data-picture]").dataset.picture);
  button.ariaBusy = true; // without a graphics card, a chart in space takes seconds
  try {
    await nextPaint();
    await save(picture, button.dataset.save);
  } finally {
    button.ariaBusy = null;
  }
});

async function save({ name, figure, widths, inDark }, format) {
  const { data, layout } = await finished(figure, themeWith(inDark));
  const { width, height } = layout;
  const scale = widths[format] / width + 1e-9; // Plotly rounds the size down
  const config = { plotGlPixelRatio: widths.png / width };
  download(await (await plotly).toImage({ data, layout, config }, { format, width, height, scale }), `${name}.${format}`);
}

// The figure in a theme's colours, ready for Plotly.
export async function finished(figure, { color, backgroundColor, inDark }) {
  const { data, layout } = styledFor({ figure: JSON.stringify(figure), inDark }, { color, fontFamily: figure.layout.font.family, fontSize: DESIGN_EM });
  layout.paper_bgcolor = backgroundColor;
  if (layout.scene) await fitScene(await plotly, data, layout);
  return { data, layout };
}

// Plotly measures its text, so it draws only in the document.
export const outOfSight = () => document.body.appendChild(Object.assign(document.createElement("div"), { style: "position: fixed; left: -9999px", inert: true }));

// As on the page, the box fills the room that the legend leaves, and has our own axis labels.
async function fitScene(Plotly, data, layout) {
  const { l, r, t, b, w, h } = await freeArea(Plotly, data, layout);
  const scene = adopt(layout.scene);
  const { camera, aspectratio, labels } = fitted(scene, scene.home, { w, h }, DESIGN_EM);
  const placed = { xref: "paper", yref: "paper", xanchor: "center", yanchor: "middle", showarrow: false };
  const annotations = labels.map(({ text, size, centre: [x, y] }) => ({ ...placed, text: escaped(text), font: { size }, x: x / w, y: 1 - y / h }));
  Object.assign(layout.scene, { camera, aspectratio });
  Object.assign(layout, { margin: { l, r, t, b, autoexpand: false }, annotations: [...annotations, ...(layout.annotations ?? [])] });
}

// Measured on a flat figure with the same legend, since starting WebGL is slow.
async function freeArea(Plotly, data, { scene, ...layout }) {
  const entries = data.map(({ name, showlegend, legendgroup, type }) => ({ name, legendgroup, x: [0], y: [0], showlegend: showlegend ?? type === "scatter3d" }));
  const place = outOfSight();
  await Plotly.newPlot(place, entries, structuredClone({ ...layout, xaxis: { visible: false }, yaxis: { visible: false } }), { staticPlot: true });
  const area = { ...place._fullLayout._size };
  Plotly.purge(place);
  place.remove();
  return area;
}

// The link is in no document, so its click does not close the menu.
export function download(href, name) {
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
