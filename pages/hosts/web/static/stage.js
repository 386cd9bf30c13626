// The stage: marks that glide between labelled bins.

import { largestCell, placeBins, seats } from "./layout.js";
import { exampleAt, Pen, ringExample } from "./pen.js";

const ease = (t) => (t < 0.5 ? 4 * t ** 3 : 1 - (2 - 2 * t) ** 3 / 2);
const between = (from, to, t, keys) => {
  const mixed = { ...to };
  for (const key of keys) mixed[key] = from[key] + (to[key] - from[key]) * t;
  return mixed;
};

const BIN_LOOKS = {
  area: (tone) => ({ fill: `${tone}/0.08` }),
  card: (tone) => ({ fill: "paper", stroke: tone, width: 1.75 }),
  ghost: () => ({ stroke: "idle/0.7", dashed: true, width: 1.25 }),
  none: () => ({}),
};

export class Stage {
  constructor(canvas) {
    this.canvas = canvas;
    this.now = { bins: new Map(), marks: new Map() };
  }

  // Sizes everything for a whole story, so that marks and bins hold their size from step to step.
  fit(story, theme) {
    this.story = story;
    this.pen = new Pen(this.canvas, theme);
    const legends = [...new Set(story.steps.map((scene) => scene.legend))];
    const legendHeight = Math.max(...legends.map((keys) => this.pen.legend(keys).height));
    this.area = { x: 1, y: 1, w: this.pen.width - 2, h: this.pen.height - legendHeight - 2 };
    this.cells = {};
    for (const scene of story.steps) {
      for (const bin of placeBins(scene, this.area, theme.em).values()) {
        if (!bin.marks.length) continue;
        const cell = bin.at ? bin.inner.w / bin.columns : largestCell(bin);
        this.cells[bin.sized] = Math.min(this.cells[bin.sized] ?? theme.em * 3.4, cell);
      }
    }
  }

  // Sets where everything is going. It starts from wherever it is now.
  aim(scene) {
    const { shapes, examples, origins } = this.story;
    const bins = placeBins(scene, this.area, this.pen.theme.em);
    const wrong = new Set(scene.wrong);
    const [marks, vacant] = [new Map(), []];
    const own = (value, seat) => (Array.isArray(value) ? value[seat] : value);
    for (const bin of bins.values()) {
      if (!bin.marks.length) continue;
      for (const [i, seat] of seats(bin, this.cells[bin.sized]).entries()) {
        const id = bin.marks[i];
        if (id < 0 && bin.outline) vacant.push(seat);
        if (id < 0) continue;
        const look = { tone: own(bin.tones ?? bin.tone, i), text: own(bin.texts, i) };
        const identity = { shape: shapes[id], example: examples[id], wrong: wrong.has(id) };
        marks.set(id, { ...seat, ...look, ...identity });
      }
    }
    // A new mark flies out of its origin if that is on the stage, and otherwise grows in place.
    const start = (id, mark) =>
      this.now.marks.get(id) ?? this.now.marks.get(origins[id]) ?? { ...mark, radius: 0 };
    const flights = [...marks].map(([id, to]) => ({ id, to, from: start(id, to) }));
    const moves = ({ from, to }) => from.x !== to.x || from.y !== to.y || !from.radius;
    const moving = flights.filter(moves);
    moving.forEach((flight, i) => {
      flight.delay = (scene.stagger * i) / moving.length;
    });
    this.flights = [...flights.filter((flight) => !moves(flight)), ...moving];
    this.fromBins = this.now.bins;
    Object.assign(this, { scene, bins, vacant, legend: this.pen.legend(scene.legend) });
    const titles = scene.bins.filter((bin) => bin.title).map((bin) => bin.title);
    this.canvas.ariaLabel = [this.story.title, ...titles].join(". ");
  }

  draw(progress = this.progress) {
    const { pen, scene } = this;
    this.progress = progress;
    this.now = { bins: new Map(), marks: new Map() };
    pen.clear();
    const gliding = []; // cards on the move pass over the guides
    for (const [name, bin] of this.bins) {
      const from = this.fromBins.get(name) ?? bin.rect;
      const rect = between(from, bin.rect, ease(progress), ["x", "y", "w", "h"]);
      this.now.bins.set(name, rect);
      const glides = bin.look === "card" && progress < 1 && from.x !== bin.rect.x;
      if (glides) gliding.push([bin, rect]);
      else this.drawBin(bin, rect);
    }
    for (const { x, y, radius } of this.vacant) {
      pen.shape(0, x, y, radius * 0.9, { stroke: "idle/0.6", dashed: radius > 5 });
    }
    for (const guide of scene.guides) this.drawGuide(guide);
    for (const [bin, rect] of gliding) this.drawBin(bin, rect);
    for (const { id, from, to, delay = 0 } of this.flights) {
      const t = Math.min(1, Math.max(0, (progress - delay) / (1 - scene.stagger)));
      const mark = t === 1 ? to : between(from, to, ease(t), ["x", "y", "radius"]);
      if (t < 1) Object.assign(mark, { wrong: to.wrong && from.wrong, text: from.text });
      if (t < 0.4) mark.tone = from.tone;
      this.now.marks.set(id, mark);
      pen.mark(mark);
    }
    for (const mark of this.now.marks.values()) if (mark.wrong) pen.mistake(mark);
    if (this.pointed != null) ringExample(pen, [...this.now.marks.values()], this.pointed);
    this.legend.draw(this.area.y + this.area.h);
  }

  drawBin({ title, note, tone, look }, rect) {
    const { pen } = this;
    pen.box(rect, BIN_LOOKS[look](tone));
    if (!title) return;
    const size = pen.theme.em * 1.05;
    const y = rect.y - size * 0.8;
    const noteRoom = note ? Math.min(pen.measure(note, size * 0.9) + 8, rect.w * 0.6) : 0;
    const titleTone = tone === "idle" ? "ink" : tone;
    pen.text(title, rect.x, y, { tone: titleTone, size, bold: true, room: rect.w - noteRoom });
    const noteStyle = { tone: "muted", size: size * 0.9, align: "right", room: noteRoom - 6 };
    if (note) pen.text(note, rect.x + rect.w, y, noteStyle);
  }

  // A guide is a label or a line, placed in fractions of a bin or of the stage.
  drawGuide(guide) {
    const { x, y, w, h } = this.bins.get(guide.within)?.rect ?? this.area;
    const point = ([across, down]) => [x + across * w, y + down * h];
    if (guide.points) {
      this.pen.path([guide.points.map(point)], { ...guide, stroke: guide.tone });
      return;
    }
    const size = Math.min(this.pen.theme.em * guide.scale, guide.height * h);
    this.pen.text(guide.text, ...point(guide.at), { ...guide, size, room: guide.width * w });
  }

  exampleAt(event) {
    return exampleAt([...this.now.marks.values()], event);
  }
}
