// Unpacks the page's scripts, and runs the first. explorer/figures/player/page.py packed them.

// A Blob of what the page holds under this name.
function unpacked(name) {
  const text = atob(document.getElementById(`packed-${name}`).textContent);
  const bytes = new Uint8Array(text.length);
  for (let k = 0; k < text.length; k++) bytes[k] = text.charCodeAt(k);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).blob();
}

(async ({ entry }) => {
  const opening = document.getElementById("opening");
  try {
    const sources = Object.entries(JSON.parse(await (await unpacked("scripts")).text()));
    const address = (source) => URL.createObjectURL(new Blob([source], { type: "text/javascript;charset=utf-8" }));
    const imports = Object.fromEntries(sources.map(([name, source]) => [name, address(source)]));
    document.head.append(Object.assign(document.createElement("script"), { type: "importmap", textContent: JSON.stringify({ imports }) }));
    await import(entry);
    opening.remove();
  } catch (error) {
    opening.textContent = `This page could not start (${error.message}). It needs a browser from 2024 or later. If a site shows it, save the file and open it from there.`;
    throw error;
  }
})(document.currentScript.dataset);
