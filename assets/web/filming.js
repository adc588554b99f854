// Saves a Play. The server computes its frames. For a GIF they are drawn here, and encoded there.
// explorer/ui/exporting/routes.py answers the requests.
import { plotly } from "./charts.js";
import { download, finished, outOfSight, themeWith, upToDate } from "./saving.js";

const GL_PIXELS = 1.5; // for each of the frame's, to smooth edges
const BOX = `<button type="button" class="nb-button">Stop</button><span role="status"></span><progress aria-label="Saving the Play"></progress>`;
let running = null;

addEventListener("click", async ({ target, detail }) => {
  const button = target.closest?.("[data-film]");
  if (!button) return;
  await upToDate();
  const { ticket, stem } = button.closest("[data-ticket]").dataset;
  const kind = button.dataset.film;
  const address = new URL(`../explorer-film/${ticket}/`, import.meta.url).href;
  if (running?.wish === address + kind) return; // a second click
  running?.abort();
  const own = (running = Object.assign(new AbortController(), { wish: address + kind }));
  const box = progressBox(own, detail === 0);
  try {
    const file = await (kind === "gif" ? gif : page)(address, own.signal, box.show);
    const href = URL.createObjectURL(file);
    download(href, `${stem}.${kind}`);
    setTimeout(() => URL.revokeObjectURL(href), 60000);
    own.abort();
  } catch (error) {
    box.fail(error.message);
    own.wish = null;
  }
});

// It stands outside the menu, which may close meanwhile. It goes when its controller aborts.
function progressBox(controller, takesFocus) {
  const box = Object.assign(document.createElement("div"), { className: "nb-progress nb-filming", innerHTML: BOX });
  const [button, status, bar] = box.children;
  const { color, backgroundColor, fontFamily } = getComputedStyle(document.querySelector(".stApp"));
  Object.assign(box.style, { color, backgroundColor, fontFamily });
  document.body.append(box);
  if (takesFocus) button.focus();
  button.addEventListener("click", () => controller.abort());
  controller.signal.addEventListener("abort", () => {
    box.remove();
    if (running === controller) running = null;
  });
  return {
    show(stage, share) {
      if (status.textContent !== stage) status.textContent = stage;
      if (share) bar.value = share;
      else bar.removeAttribute("value");
    },
    fail(message) {
      status.textContent = `Nothing was saved. ${message}`;
      button.textContent = "Close";
      bar.remove();
    },
  };
}

async function page(address, signal, show) {
  const html = await delivered(`${address}html`, null, signal, (share) => show("Computing the frames", share));
  return new Blob([html], { type: "text/html" });
}

async function gif(address, signal, show) {
  const board = JSON.parse(await delivered(`${address}storyboard`, null, signal, (share) => show("1 of 3: computing", share)));
  const pngs = [];
  for await (const png of drawnFrames(board, signal)) show("2 of 3: drawing", pngs.push(png) / board.frames.length);
  const encoding = () => show("3 of 3: encoding");
  const base64 = await delivered(`${address}gif`, new Blob(pngs), signal, encoding);
  return new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], { type: "image/gif" });
}

// Each layer has one plot, which is redrawn. Plotly.toImage would start WebGL anew for every frame.
async function* drawnFrames({ pixels: [width, height], scale, inDark, frames }, signal) {
  const [Plotly, theme] = [await plotly, themeWith(inDark)];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const plots = frames[0].map(outOfSight);
  try {
    for (const layers of frames) {
      for (const [k, { x, y, figure }] of layers.entries()) {
        const [plot, text] = [plots[k], JSON.stringify(figure)];
        if (plot.text !== text) {
          const { data, layout } = await finished(figure, theme);
          await Plotly.react(plot, data, layout, { displayModeBar: false, plotGlPixelRatio: GL_PIXELS * scale });
          Object.assign(plot, { text, parts: await snapshot(plot) });
        }
        signal.throwIfAborted();
        for (const { image, l, t, w, h } of plot.parts) {
          canvas.getContext("2d").drawImage(image, ...[x + l, y + t, w, h].map((length) => Math.round(scale * length)));
        }
      }
      yield new Promise((resolve) => canvas.toBlob(resolve));
    }
  } finally {
    for (const plot of plots) {
      Plotly.purge(plot);
      plot.remove();
    }
  }
}

// A plot's images from back to front, with their places. What WebGL draws lies between two SVGs.
function snapshot(plot) {
  const { width: w, height: h, scene, _size: area } = plot._fullLayout;
  if (scene && !scene._scene?.glplot) throw new Error("This browser has no WebGL, which a 3-D chart needs.");
  const inSpace = scene ? [{ ...area, src: scene._scene.toImage("png") }] : []; // which also places its labels
  const [back, ...front] = [...plot.querySelectorAll(".main-svg")].map((svg) => (
    { l: 0, t: 0, w, h, src: `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}` }
  ));
  return Promise.all([back, ...inSpace, ...front].map(({ src, ...place }) => new Promise((resolve, reject) => {
    const image = Object.assign(new Image(), { src, onload: () => resolve({ image, ...place }), onerror: () => reject(new Error("A frame could not be drawn.")) });
  })));
}

// Starts a job, and follows it to its content. See explorer/ui/runtime/delivery.py.
async function delivered(address, body, signal, onProgress) {
  onProgress(0);
  const { name } = await asked(address, { body, signal });
  const job = new URL(`../explorer-delivery/${name}`, import.meta.url);
  signal.onabort = () => fetch(job, { method: "DELETE" }).catch(() => {});
  for (;;) {
    const { share, content } = await asked(job, { signal });
    if (content) {
      signal.onabort = null;
      return content;
    }
    onProgress(share);
  }
}

async function asked(address, options) {
  const reply = await fetch(address, { method: "POST", ...options }).catch(() => null);
  const refusal = reply ? `The server refused the request (${reply.status}).` : "The server cannot be reached.";
  const fields = (await reply?.json().catch(() => null)) ?? { error: refusal };
  if (fields.error) throw new Error(fields.error);
  return fields;
}
