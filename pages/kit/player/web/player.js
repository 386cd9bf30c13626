// Plays a story from story.py. It knows steps, bins and marks, and nothing of any method.

import { element, Panel, savePng } from "./panel.js";
import { Stage } from "./stage.js";
import { readTheme, watchLook } from "./theme.js";
import { Transport } from "./transport.js";

const GLIDE_MS = 900;
const READ_MS = 2000;
const JUMP_MS = 350;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

// A story sends each repeated part once; {"$": 3} stands for part 3.
function unpack(json) {
  const { parts, ...story } = JSON.parse(json);
  const expand = (value) => {
    if (Array.isArray(value)) return value.map(expand);
    if (!value || typeof value !== "object") return value;
    if ("$" in value) return parts[value.$];
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, expand(item)]));
  };
  return { ...story, steps: expand(story.steps) };
}

export class Player {
  constructor(parent) {
    Object.assign(this, { speed: 1, index: 0, panels: [], open: new AbortController() });
    const { signal } = this.open;
    this.root = element("div", "lab lab-player", parent, { tabIndex: 0, role: "group" });
    this.heading = element("div", "lab-heading", this.root);
    const frame = element("div", "lab-stage lab-frame", this.root);
    const canvas = element("canvas", "", frame, { role: "img" });
    this.save = element("button", "lab-save", frame, { textContent: "PNG" });
    this.save.onclick = () => savePng(canvas, canvas, this.story.title);
    this.stage = new Stage(canvas);
    canvas.onpointermove = (event) => this.point(this.stage.exampleAt(event));
    canvas.onpointerleave = () => this.point(null);
    this.side = element("div", "lab-side", this.root);
    this.caption = element("p", "lab-caption", this.root, { ariaLive: "polite", ariaAtomic: true });
    this.transport = new Transport(element("div", "lab-bar", this.root), this, signal);

    watchLook(this.root, () => this.story && this.root.isConnected && this.refit());
    new IntersectionObserver(
      (entries) => {
        this.listening = entries.at(-1).isIntersecting;
      },
      { threshold: 0.3 },
    ).observe(this.root);
    const onFullscreen = () => document.fullscreenElement || this.present(false);
    document.addEventListener("fullscreenchange", onFullscreen, { signal });
  }

  get atEnd() {
    return this.index === this.story.steps.length - 1;
  }

  // `step` (from 1) opens the story paused there. `send` reports to the server, if there is one.
  update({ id, story, words, slider, step }, send) {
    Object.assign(this, { words, send });
    this.transport.showSlider(slider);
    if (id === this.id) return;
    const [before, wasAtEnd] = [this.story, this.story && this.atEnd];
    Object.assign(this, { id, story: unpack(story) });
    this.root.ariaLabel = this.heading.textContent = this.story.title;
    this.save.ariaLabel = this.save.title = `${words.save}: ${this.story.title}`;
    this.root.classList.toggle("lab-solo", !this.story.steps.some((s) => s.panels.length));
    const grew = this.story.series && this.story.series === before?.series;
    if (grew && !wasAtEnd) return this.transport.refresh();
    this.theme = readTheme(this.root);
    this.stage.fit(this.story, this.theme);
    if (!before) this.held = Boolean(step) || reducedMotion.matches;
    this.playing = !this.held;
    // New settings open on the first step that shows them; a viewer who paused keeps their place.
    if (!before) this.show(step ? step - 1 : 0, 0);
    else if (grew) this.show(this.held ? Infinity : this.index + 1);
    else if (this.playing) this.show(this.story.resume, JUMP_MS);
    else this.show(wasAtEnd ? Infinity : Math.max(this.index, this.story.resume), JUMP_MS);
  }

  refit() {
    const { clientWidth, clientHeight } = this.stage.canvas;
    const theme = readTheme(this.root);
    const look = [
      clientWidth,
      clientHeight,
      theme.font(),
      theme.color("ink"),
      document.fonts.status,
    ];
    if (!clientWidth || String(look) === this.look) return;
    Object.assign(this, { theme, look: String(look) });
    this.stage.fit(this.story, theme);
    this.show(this.index, 0);
  }

  toggle() {
    if (this.playing) return this.pause();
    Object.assign(this, { playing: true, held: false });
    this.show(this.atEnd ? 0 : this.index + 1);
  }

  pause() {
    Object.assign(this, { playing: false, held: true });
    clearTimeout(this.timer);
    this.transport.refresh();
  }

  step(by) {
    this.pause();
    this.show(this.index + by);
  }

  seek(index) {
    this.pause();
    this.show(index, JUMP_MS);
  }

  share() {
    this.pause();
    this.send("share", this.index + 1);
  }

  present(on) {
    if (on === Boolean(this.presenting)) return;
    this.presenting = on;
    this.root.classList.toggle("lab-presenting", on);
    // Phones and embedding pages may refuse full screen; the player still fills the window.
    if (on) this.root.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
    this.root.focus({ preventScroll: true });
    this.pause();
  }

  show(index, glide) {
    clearTimeout(this.timer);
    const turn = (this.turn = Symbol());
    this.index = Math.max(0, Math.min(index, this.story.steps.length - 1));
    const scene = this.story.steps[this.index];
    const duration = glide ?? (GLIDE_MS * Math.max(scene.pace, 0.4)) / this.speed;
    const still = !duration || reducedMotion.matches;
    if (this.atEnd) this.playing = false;
    this.transport.refresh();
    this.write(scene.caption);
    this.stage.aim(scene);
    this.stage.draw(still ? 1 : 0);
    // Plotly blocks the page, so charts are drawn before the marks set off.
    this.drawPanels("model");
    this.drawPanels("chart").then(() => (this.root.dataset.drawn = this.id));
    let start;
    const frame = (time) => {
      if (turn !== this.turn) return;
      start ??= time;
      const progress = still ? 1 : Math.min(1, (time - start) / duration);
      this.stage.draw(progress);
      if (progress < 1) requestAnimationFrame(frame);
      else if (this.playing) {
        const rest = (READ_MS * scene.pace ** 1.5) / this.speed;
        this.timer = setTimeout(() => this.show(this.index + 1), rest);
      }
    };
    requestAnimationFrame(frame);
  }

  // Captions are text, with **bold** as their only markup.
  write(caption) {
    if (caption === this.written) return;
    this.written = caption;
    const piece = (textContent, i) => element(i % 2 ? "strong" : "span", "", null, { textContent });
    this.caption.replaceChildren(...caption.split("**").map(piece));
  }

  async drawPanels(kind) {
    const contents = this.story.steps[this.index].panels;
    if (String(contents.map((c) => c.kind)) !== String(this.panels.map((p) => p.kind))) {
      for (const panel of this.panels) panel.remove();
      this.panels = contents.map((c) => new Panel(this.side, c.kind, (at) => this.point(at)));
    }
    for (const [i, panel] of this.panels.entries()) panel.label(contents[i], this.words);
    for (const [i, panel] of this.panels.entries()) {
      if (panel.kind === kind) await panel.draw(contents[i], this.theme, this.stage.pointed);
    }
  }

  // Rings the same example on the stage and in the model view.
  point(example) {
    if (example === this.stage.pointed) return;
    this.stage.pointed = example;
    this.root.dataset.pointed = example ?? "";
    this.stage.draw();
    this.drawPanels("model");
  }

  close() {
    this.turn = null;
    clearTimeout(this.timer);
    this.open.abort();
    for (const panel of this.panels) panel.remove();
  }
}
