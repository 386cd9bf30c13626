// Reports what a visitor does to a control, as the change to the link that Python wrote for it.

import { on } from "./dom.js";

const stopsOf = (slider) => JSON.parse(slider.dataset.stops);

// `report(change)` is a new setting; `foresee(changes)` are those that may well come next.
export function watchControls({ report, foresee, release }) {
  const gesture = { held: null };
  const neighbours = (slider) => {
    const [stops, at] = [stopsOf(slider), slider.valueAsNumber];
    foresee([stops[at + 1], stops[at - 1]].filter(Boolean).map(([, change]) => change));
  };
  on("input", ".lab-slider input", (slider) => {
    const [text, change] = stopsOf(slider)[slider.value];
    slider.nextElementSibling.textContent = text;
    slider.setAttribute("aria-valuetext", text);
    report(change);
    neighbours(slider);
  });
  for (const type of ["pointerover", "focusin"]) on(type, ".lab-slider input", neighbours);
  on("pointerdown", ".lab-slider input", (slider) => (gesture.held = slider.parentElement));
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, () => {
      if (gesture.held) setTimeout(release);
      gesture.held = null;
    });
  }

  const typed = (field) => {
    const change = new URLSearchParams(field.dataset.change);
    change.set(field.name, field.value);
    report(change);
  };
  on("input", ".lab-typed input", typed);
  on("change", ".lab-number input", typed);
  on("change", ".lab-choice select", (menu) => report(menu.selectedOptions[0].dataset.change));
  on("click", ".lab-control :is(button, [type=checkbox])", (used) => report(used.dataset.change));
  return gesture;
}
