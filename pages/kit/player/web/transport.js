// The player's buttons, scrubber and keys, and the lesson's slider for projectors and phones.

import { element } from "./panel.js";

const SPEEDS = [1, 2, 4, 0.5];
const SLIDER_THROTTLE_MS = 150;

export class Transport {
  constructor(parent, player, signal) {
    this.player = player;
    const bar = element("div", "lab-transport", parent);
    const button = (name, onclick, textContent = "") =>
      element("button", `lab-${name}`, bar, { onclick, textContent });
    this.back = button("back", () => player.step(-1), "‹");
    this.play = button("play", () => player.toggle());
    this.forward = button("forward", () => player.step(1), "›");
    this.scrubber = element("input", "lab-scrubber", bar, { type: "range", min: 0 });
    this.scrubber.oninput = () => player.seek(this.scrubber.valueAsNumber);
    this.counter = element("span", "lab-counter", bar);
    this.speed = button("speed", () => {
      player.speed = SPEEDS[(SPEEDS.indexOf(player.speed) + 1) % SPEEDS.length];
      this.refresh();
    });
    this.share = button("share", () => player.share());
    this.present = button("present", () => player.present(!player.presenting));

    this.control = element("label", "lab-control", parent);
    this.controlName = element("span", "", this.control);
    this.slider = element("input", "", this.control, { type: "range", min: 0 });
    this.controlValue = element("output", "", this.control);
    this.slider.oninput = () => (player.presenting ? this.slide() : this.showSliderValue());
    this.slider.onchange = () => this.slide();
    addEventListener("keydown", (event) => this.press(event), { capture: true, signal });
  }

  refresh() {
    const { words, index, story, playing, speed, presenting, send } = this.player;
    for (const name of ["back", "forward", "scrubber"]) {
      this[name].ariaLabel = this[name].title = words[name];
    }
    this.play.textContent = playing ? words.pause : this.player.atEnd ? words.replay : words.play;
    this.counter.textContent = `${index + 1} / ${story.steps.length}`;
    Object.assign(this.scrubber, { max: story.steps.length - 1, value: index });
    this.scrubber.ariaValueText = this.counter.textContent;
    this.speed.textContent = `${String(speed).replace(".", words.separators[0])}×`;
    this.speed.ariaLabel = this.speed.title = `${words.speed} ${this.speed.textContent}`;
    Object.assign(this.share, { textContent: words.share, hidden: !send || presenting });
    this.present.textContent = presenting ? words.leave : words.present;
  }

  showSlider(slider) {
    this.lessonSlider = slider;
    this.control.hidden = !slider;
    if (!slider) return;
    this.controlName.textContent = slider.label;
    this.slider.max = slider.values.length - 1;
    // While it is in use, the server's answers lag behind it and must not pull it back.
    if (document.activeElement !== this.slider) this.slider.value = slider.position;
    this.showSliderValue();
  }

  showSliderValue() {
    const text = this.lessonSlider.texts[this.slider.value];
    this.controlValue.textContent = this.slider.ariaValueText = text;
  }

  slide() {
    this.showSliderValue();
    this.pending ??= setTimeout(() => {
      this.pending = null;
      this.player.send("slide", this.lessonSlider.values[this.slider.value]);
    }, SLIDER_THROTTLE_MS);
  }

  // Fields and sliders keep their own keys. Only a clicker's page keys are taken from a slider.
  press(event) {
    const { player } = this;
    const { key, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || !player.listening) return;
    const onSlider = target.matches("[type=range], [role=slider]");
    const inPlayer = player.presenting || player.root.contains(target);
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
    if ((inPlayer || onPage) && !target.matches("button")) actions[" "] = () => player.toggle();
    if (player.presenting) actions.Escape = () => player.present(false);
    if (!actions[key]) return;
    event.preventDefault();
    event.stopPropagation();
    actions[key]();
  }
}
