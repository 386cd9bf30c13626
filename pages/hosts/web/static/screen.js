// Present: the screen fills the display, whatever it holds, until Exit or Escape.

import { on } from "./dom.js";

const page = document.documentElement;
export const isPresenting = () => page.classList.contains("lab-presenting");

function present(wanted) {
  if (wanted === isPresenting()) return;
  page.classList.toggle("lab-presenting", wanted);
  // Phones and embedding pages may refuse full screen; the screen still fills the window.
  if (wanted) page.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
  document.querySelector(".lab-screen")?.focus({ preventScroll: true });
  document.querySelector("lab-player")?.pause();
}

on("click", ".lab-present", () => present(true));
on("click", ".lab-leave", () => present(false));
document.addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));
addEventListener("keydown", ({ key }) => key === "Escape" && present(false));

// After a click the arrows and the space bar belong to the player again, not to what was clicked.
on("click", ".lab-playing :is(button, input)", (clicked, { detail: clicks }) => {
  if (clicks && (isPresenting() || clicked.matches("button"))) {
    clicked.closest(".lab-screen").focus({ preventScroll: true });
  }
});
