// A row of still charts. They are drawn only while in view, so they never delay the player.

import { element, Panel } from "./panel.js";
import { readTheme, watchLook } from "./theme.js";

export class Gallery {
  constructor(parent) {
    this.root = element("div", "lab lab-gallery", parent);
    this.panels = [];
    new IntersectionObserver((entries) => {
      this.inView = entries.at(-1).isIntersecting;
      this.draw();
    }).observe(this.root);
    watchLook(this.root, () => {
      this.stale = true;
      this.draw();
    });
  }

  update({ charts, words }) {
    if (charts === this.source) return;
    this.source = charts;
    this.charts = JSON.parse(charts);
    for (const panel of this.panels.splice(this.charts.length)) panel.remove();
    this.charts.forEach((chart, i) => {
      this.panels[i] ??= new Panel(this.root, "chart");
      this.panels[i].root.style.setProperty("--height", `${chart.height}em`);
      this.panels[i].label(chart, words);
    });
    this.stale = true;
    this.draw();
  }

  draw() {
    if (!this.inView || !this.stale) return;
    this.stale = false;
    const theme = readTheme(this.root);
    for (const [i, panel] of this.panels.entries()) panel.draw(this.charts[i], theme);
  }

  close() {
    for (const panel of this.panels) panel.remove();
  }
}
