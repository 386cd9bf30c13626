// Plays a story from story.py. It knows steps, bins and marks, and nothing of any method.

import { loadPlotly } from "./chart.js";
import { element } from "./dom.js";
import { Panel, savePng } from "./panel.js";
import { Stage } from "./stage.js";
import { Drawn, readTheme, watchLook } from "./theme.js";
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

// Its parts are laid out by the screen around it, among the lesson's own controls.
class Player extends Drawn {
  static observedAttributes = ["story", "step", "words"];

  start(signal) {
    Object.assign(this, { speed: 1, index: 0, panels: [], screen: this.closest(".lab-screen") });
    const frame = element("div", "lab-stage lab-frame", this);
    const canvas = element("canvas", "", frame);
    canvas.setAttribute("role", "img");
    this.save = element("button", "lab-save", frame, { textContent: "PNG" });
    this.save.onclick = () => savePng(canvas, canvas, this.story.title);
    this.stage = new Stage(canvas);
    canvas.onpointermove = (event) => this.point(this.stage.exampleAt(event));
    canvas.onpointerleave = () => this.point(null);
    this.side = element("div", "lab-side", this);
    this.caption = element("p", "lab-caption", this, { ariaLive: "polite", ariaAtomic: true });
    this.transport = new Transport(this, signal);

    watchLook(frame, () => this.isConnected && this.refit(), signal);
    const inView = (entries) => (this.listening = entries.at(-1).isIntersecting);
    new IntersectionObserver(inView, { threshold: 0.3 }).observe(frame);
    signal.addEventListener("abort", () => this.close());
    loadPlotly().then(() => signal.aborted || this.drawPanels());
  }

  get atEnd() {
    return this.index === this.story.steps.length - 1;
  }

  // A `step` (from 1) opens the story paused there.
  update() {
    const [json, step] = [this.getAttribute("story"), Number(this.getAttribute("step"))];
    const isNewStep = step && step !== this.linkedStep;
    this.linkedStep = step;
    if (json === this.json) return isNewStep && this.seek(step - 1);
    const [before, wasAtEnd] = [this.story, this.story && this.atEnd];
    Object.assign(this, { json, story: unpack(json) });
    this.save.ariaLabel = this.save.title = `${this.words.save}: ${this.story.title}`;
    this.classList.toggle("lab-solo", !this.story.steps.some((s) => s.panels.length));
    const grew = this.story.series && this.story.series === before?.series;
    if (grew && !wasAtEnd) return this.transport.refresh();
    this.theme = readTheme(this.screen);
    this.stage.fit(this.story, this.theme);
    if (step || !before) this.held = Boolean(step) || reducedMotion.matches;
    this.playing = !this.held;
    // New settings open on the first step that shows them; a viewer who paused keeps their place.
    if (step || !before) this.show(step - 1, 0);
    else if (grew) this.show(this.held ? Infinity : this.index + 1);
    else if (this.playing) this.show(this.story.resume, JUMP_MS);
    else this.show(wasAtEnd ? Infinity : Math.max(this.index, this.story.resume), JUMP_MS);
    this.dataset.stories = Number(this.dataset.stories ?? 0) + 1;
  }

  refit() {
    const { clientWidth, clientHeight } = this.stage.canvas;
    const theme = readTheme(this.screen);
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
    this.announce();
  }

  // Tells the buttons, and whoever keeps the link, where playback stands.
  announce() {
    this.transport.refresh();
    const detail = this.held ? this.index + 1 : 0;
    this.dispatchEvent(new CustomEvent("lab-step", { detail, bubbles: true }));
  }

  step(by) {
    this.pause();
    this.show(this.index + by);
  }

  seek(index) {
    this.pause();
    this.show(index, JUMP_MS);
  }

  show(index, glide) {
    clearTimeout(this.timer);
    const turn = (this.turn = Symbol());
    this.index = Math.max(0, Math.min(index, this.story.steps.length - 1));
    const scene = this.story.steps[this.index];
    const duration = glide ?? (GLIDE_MS * Math.max(scene.pace, 0.4)) / this.speed;
    const still = !duration || reducedMotion.matches;
    if (this.atEnd) this.playing = false;
    this.announce();
    this.write(scene.caption);
    this.stage.aim(scene);
    this.stage.draw(still ? 1 : 0);
    // Plotly blocks the page, so charts are drawn before the marks set off.
    this.drawPanels();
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

  drawPanels(kind) {
    const contents = this.story.steps[this.index].panels;
    if (String(contents.map((c) => c.kind)) !== String(this.panels.map((p) => p.kind))) {
      for (const panel of this.panels) panel.remove();
      this.panels = contents.map((c) => new Panel(this.side, c.kind, (at) => this.point(at)));
    }
    for (const [i, panel] of this.panels.entries()) panel.label(contents[i], this.words);
    for (const [i, panel] of this.panels.entries()) {
      if (!kind || panel.kind === kind) panel.draw(contents[i], this.theme, this.stage.pointed);
    }
  }

  // Rings the same example on the stage and in the model view.
  point(example) {
    if (example === this.stage.pointed) return;
    this.stage.pointed = example;
    this.dataset.pointed = example ?? "";
    this.stage.draw();
    this.drawPanels("model");
  }

  close() {
    this.turn = null;
    clearTimeout(this.timer);
    for (const panel of this.panels) panel.remove();
  }
}

customElements.define("lab-player", Player);
