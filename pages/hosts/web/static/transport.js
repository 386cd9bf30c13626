// The player's buttons, scrubber and keys.

import { element } from "./dom.js";
import { isPresenting } from "./screen.js";

const SPEEDS = [1, 2, 4, 0.5];

export class Transport {
  constructor(player, signal) {
    this.player = player;
    const bar = element("div", "lab-transport", player);
    const button = (name, onclick, textContent = "") =>
      element("button", `lab-${name}`, bar, { onclick, textContent });
    this.back = button("back", () => player.step(-1), "‹");
    this.play = button("play", () => player.toggle());
    this.forward = button("forward", () => player.step(1), "›");
    this.scrubber = element("input", "lab-scrubber", bar, { type: "range", min: 0 });
    this.scrubber.oninput = () => player.seek(this.scrubber.valueAsNumber);
    this.counter = element("span", "lab-place", bar);
    this.speed = button("speed", () => {
      player.speed = SPEEDS[(SPEEDS.indexOf(player.speed) + 1) % SPEEDS.length];
      this.refresh();
    });
    addEventListener("keydown", (event) => this.press(event), { capture: true, signal });
  }

  refresh() {
    const { words, index, story, playing, speed } = this.player;
    for (const name of ["back", "forward", "scrubber"]) {
      this[name].ariaLabel = this[name].title = words[name];
    }
    this.play.textContent = playing ? words.pause : this.player.atEnd ? words.replay : words.play;
    this.counter.textContent = `${index + 1} / ${story.steps.length}`;
    Object.assign(this.scrubber, { max: story.steps.length - 1, value: index });
    this.scrubber.ariaValueText = this.counter.textContent;
    this.speed.textContent = `${String(speed).replace(".", words.separators[0])}×`;
    this.speed.ariaLabel = this.speed.title = `${words.speed} ${this.speed.textContent}`;
  }

  // Fields and sliders keep their own keys. Only a clicker's page keys are taken from a slider.
  press(event) {
    const { player } = this;
    const { key, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || !player.listening) return;
    if (target.matches("select, textarea, input:not([type=range], [type=checkbox])")) return;
    const onSlider = target.matches("[type=range]");
    const inPlayer = isPresenting() || player.screen.contains(target);
    const onPage = target.matches("body, section, main");
    const actions = {};
    if (inPlayer || onSlider) {
      Object.assign(actions, { PageUp: () => player.step(-1), PageDown: () => player.step(1) });
    }
    if ((inPlayer || onPage) && (!onSlider || target === this.scrubber)) {
      Object.assign(actions, {
        ArrowLeft: () => player.step(-1),
        ArrowRight: () => player.step(1),
      });
    }
    if (inPlayer && !onSlider) {
      Object.assign(actions, { Home: () => player.seek(0), End: () => player.seek(Infinity) });
    }
    if ((inPlayer || onPage) && !target.matches("button, [type=checkbox]"))
      actions[" "] = () => player.toggle();
    if (!actions[key]) return;
    event.preventDefault();
    event.stopPropagation();
    actions[key]();
  }
}
