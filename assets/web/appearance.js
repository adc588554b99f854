// Makes a figure match the page: its colours, and the size of its type.

export const DESIGN_EM = 13; // pixels; the size of type that Python's figures are drawn for
const LENGTHS = ["ax", "ay", "width", "height", "xshift", "yshift", "borderpad"];

// The figure of `data`, for display in `element`.
export const styled = (data, element) => styledFor(data, getComputedStyle(element));

export function styledFor(data, { color, fontFamily, fontSize }) {
  const isDark = parseInt(color.slice(4)) > 128;
  const inTheme = (colour) => (isDark && data.inDark[colour]) || colour;
  const figure = JSON.parse(data.figure.replace(/(?<=color":")#\w{6}/g, inTheme));
  const em = parseFloat(fontSize);
  figure.layout.template = template({ color, family: fontFamily, size: em }, isDark);
  enlarge(figure, em / DESIGN_EM);
  return { ...figure, em, factor: em / DESIGN_EM };
}

// Lines, markers, labels and margins grow with the type.
function enlarge({ data, layout }, factor) {
  const grow = (owner, ...names) => names.forEach((name) => typeof owner?.[name] === "number" && (owner[name] *= factor));
  for (const { line, marker, textfont, colorbar } of [...data, ...(layout.shapes ?? [])]) {
    grow(line, "width");
    if (line?.dash) line.dash = line.dash.replace(/\d+(?=px)/g, (length) => length * factor);
    grow(marker, "size");
    if (Array.isArray(marker?.size)) marker.size = marker.size.map((size) => size * factor);
    grow(marker?.line, "width");
    grow(textfont, "size");
    grow(colorbar, "thickness");
  }
  for (const label of [...(layout.annotations ?? []), ...(layout.scene?.annotations ?? [])]) {
    grow(label, ...LENGTHS.filter((name) => !label[`${name}ref`]));
    grow(label.font, "size");
  }
  grow(layout.margin, "l", "r", "t", "b");
}

function template(font, isDark) {
  const gridcolor = "rgba(138,146,158,0.22)";
  const axis = { gridcolor, zerolinecolor: "rgba(138,146,158,0.7)", linecolor: gridcolor, automargin: true, title: { font: { size: font.size * 1.1 } } };
  // What WebGL draws must be opaque.
  const [wall, rule] = isDark ? ["#171d26", "#29313d"] : ["#f6f7f9", "#e4e7ec"];
  const side = { gridcolor: rule, zeroline: false, showbackground: true, backgroundcolor: wall, showspikes: false };
  const clear = "rgba(0,0,0,0)";
  return {
    layout: {
      font,
      title: { font: { size: font.size * 1.15 } },
      paper_bgcolor: clear,
      plot_bgcolor: clear,
      xaxis: axis,
      yaxis: { ...axis, ticklabeloverflow: "allow" },
      scene: { xaxis: side, yaxis: side, zaxis: side },
      hoverlabel: { bgcolor: "#1d2430", bordercolor: "#8a929e", font: { ...font, color: "#fff" }, align: "left" },
    },
  };
}
