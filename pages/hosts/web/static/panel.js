// A titled picture that can be saved as PNG: a chart or the model view.

import { chartImage, drawChart } from "./chart.js";
import { element } from "./dom.js";
import { drawModel } from "./model.js";
import { readTheme } from "./theme.js";

// Saves a picture on the page's background, at twice its size, under its title.
export function savePng(source, image, title) {
  const theme = readTheme(source);
  const [pad, header] = [theme.em, theme.em * 2.2];
  const [width, height] = [source.clientWidth, source.clientHeight];
  const size = { width: 2 * (width + 2 * pad), height: 2 * (height + header + 2 * pad) };
  const canvas = element("canvas", "", null, size);
  const context = canvas.getContext("2d");
  context.fillStyle = theme.color("paper");
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(2, 2);
  context.fillStyle = theme.color("ink");
  context.font = theme.font(theme.em * 1.1, true);
  context.fillText(title, pad, pad + theme.em, width);
  context.drawImage(image, pad, pad + header, width, height);
  element("a", "", null, { href: canvas.toDataURL(), download: `${title}.png` }).click();
}

export class Panel {
  constructor(parent, kind, onPoint) {
    this.kind = kind;
    this.root = element("figure", `lab-panel lab-${kind}`, parent);
    const header = element("figcaption", "", this.root);
    this.title = element("span", "", header);
    this.save = element("button", "lab-save", header, { textContent: "PNG" });
    const frame = element("div", "lab-frame", this.root);
    this.picture = element(kind === "model" ? "canvas" : "div", "", frame, { role: "img" });
    this.save.onclick = async () => {
      const image = kind === "model" ? this.picture : await chartImage(this.picture);
      savePng(this.picture, image, this.title.textContent);
    };
    if (kind !== "model") return;
    this.picture.onpointermove = (event) => onPoint(this.exampleAt(event));
    this.picture.onpointerleave = () => onPoint(null);
  }

  label(content, words) {
    this.words = words;
    this.title.textContent = content.title;
    this.save.ariaLabel = this.save.title = `${words.save}: ${content.title}`;
    const labels = (content.labels ?? []).map((label) => label.text);
    this.picture.ariaLabel = [content.title, ...labels].join(". ");
  }

  draw(content, theme, pointed) {
    if (this.kind === "model") this.exampleAt = drawModel(this.picture, content, theme, pointed);
    else drawChart(this.picture, content, theme, this.words.separators);
  }

  remove() {
    if (this.kind === "chart") window.Plotly?.purge(this.picture);
    this.root.remove();
  }
}
