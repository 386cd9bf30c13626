// A row of still charts. They are drawn only while in view, so they never delay the player.

import { loadPlotly } from "./chart.js";
import { Panel } from "./panel.js";
import { Drawn, readTheme, watchLook } from "./theme.js";

class Gallery extends Drawn {
  static observedAttributes = ["charts", "words"];

  start(signal) {
    this.panels = [];
    new IntersectionObserver((entries) => {
      this.inView = entries.at(-1).isIntersecting;
      this.draw();
    }).observe(this);
    watchLook(this, () => this.update(), signal);
    signal.addEventListener("abort", () => this.keep(0));
  }

  keep(count) {
    for (const panel of this.panels.splice(count)) panel.remove();
  }

  update() {
    this.charts = JSON.parse(this.getAttribute("charts"));
    this.keep(this.charts.length);
    this.charts.forEach((chart, i) => {
      this.panels[i] ??= new Panel(this, "chart");
      this.panels[i].root.style.setProperty("--height", `${chart.height}em`);
      this.panels[i].label(chart, this.words);
    });
    this.stale = true;
    this.draw();
  }

  async draw() {
    if (!this.inView) return;
    await loadPlotly();
    if (!this.stale) return;
    this.stale = false;
    const theme = readTheme(this);
    for (const [i, panel] of this.panels.entries()) panel.draw(this.charts[i], theme);
  }
}

customElements.define("lab-charts", Gallery);
