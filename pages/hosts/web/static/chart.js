// Draws a chart from figures.py with Plotly, in the page's theme.

let [Plotly, plotlyAddress, plotlyReady] = [window.Plotly];

export function setPlotlyAddress(address) {
  plotlyAddress = address;
}

// Loads Plotly when the first chart needs it. A document has it on the page already.
export function loadPlotly() {
  plotlyReady ??= new Promise((resolve) => {
    if (Plotly) return resolve();
    const script = Object.assign(document.createElement("script"), { src: plotlyAddress });
    script.onload = () => resolve((Plotly = window.Plotly));
    script.onerror = () => (plotlyReady = null);
    document.head.append(script);
  });
  return plotlyReady;
}

// Resolves colour names, scales sizes, and escapes all text, since Plotly would read tags in it.
function themed(value, theme, key = "") {
  if (Array.isArray(value)) return value.map((item) => themed(item, theme, key));
  if (value && typeof value === "object") {
    const entries = Object.entries(value).map(([name, item]) => [name, themed(item, theme, name)]);
    return Object.fromEntries(entries);
  }
  if (typeof value === "number") return key === "size" ? (value * theme.em) / 14 : value;
  if (typeof value !== "string" || key === "hovertemplate") return value;
  if (key.includes("color")) return withOpacity(theme.color(value));
  return value.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll("\n", "<br>");
}

function withOpacity(hex) {
  if (!/^#\w{8}$/.test(hex)) return hex;
  const [r, g, b, a] = hex.match(/\w\w/g).map((pair) => Number.parseInt(pair, 16));
  return `rgba(${r},${g},${b},${a / 255})`;
}

// Direct labels sit right of the plot, each at its line's height, pushed apart where they collide.
function directLabels(labels, range, height, theme) {
  const gap = theme.em * 1.1;
  const placed = labels
    .map((label) => ({ ...label, at: (height * (label.y - range[0])) / (range[1] - range[0]) }))
    .sort((a, b) => a.at - b.at);
  let floor = -gap;
  for (const label of placed) floor = label.at = Math.max(label.at, floor + gap);
  let ceiling = height + gap;
  for (const label of placed.reverse()) ceiling = label.at = Math.min(label.at, ceiling - gap);
  return placed.map(({ text, tone, at }) => ({
    ...{ xref: "paper", yref: "paper", x: 1, y: at / height, xanchor: "left", yanchor: "middle" },
    ...{ text: themed(text, theme), showarrow: false, xshift: 3 },
    font: { color: theme.text(tone), weight: 600 },
  }));
}

// Does nothing until Plotly has loaded.
export function drawChart(element, chart, theme, separators) {
  const { em, color } = theme;
  const [width, height] = [element.clientWidth, element.clientHeight];
  if (!width || !Plotly) return;
  const { data, layout } = themed({ data: chart.data, layout: chart.layout }, theme);
  const axis = { gridcolor: color("rule"), linecolor: color("rule"), fixedrange: true };
  // Wide enough for most charts, since Plotly draws one twice if it has to widen a margin.
  const margin = { l: em * 4.2, t: em, b: em * 3.2, r: em * (0.8 + chart.gutter * 0.41) };
  const labels = directLabels(
    chart.labels,
    layout.yaxis.range,
    height - margin.t - margin.b,
    theme,
  );
  Plotly.react(
    element,
    data,
    {
      ...{
        width,
        height,
        margin,
        separators,
        showlegend: false,
        dragmode: false,
        hovermode: "closest",
      },
      ...{ paper_bgcolor: "rgba(0,0,0,0)", plot_bgcolor: "rgba(0,0,0,0)" },
      font: { family: theme.family, size: em * 0.9, color: color("muted") },
      legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom" },
      ...layout,
      xaxis: { ...axis, ...layout.xaxis },
      yaxis: { ...axis, ...layout.yaxis },
      annotations: [...(layout.annotations ?? []), ...labels],
    },
    { displayModeBar: false, showSendToCloud: false },
  );
}

export async function chartImage(element) {
  const image = new Image();
  image.src = await Plotly.toImage(element, { format: "png", scale: 2 });
  await image.decode();
  return image;
}
