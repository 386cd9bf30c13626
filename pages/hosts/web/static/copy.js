// Copy buttons. They use a selection, because plain http has no `navigator.clipboard`.

import { element, on } from "./dom.js";

const DONE_MS = 1500;

on("click", ".lab-copy", (button, event) => {
  event.preventDefault();
  const value = button.value || button.previousElementSibling.textContent.trim();
  const field = element("textarea", "lab-unseen", button.parentElement, { value, readOnly: true });
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  button.focus({ preventScroll: true });
  button.classList.toggle("lab-done", copied);
  setTimeout(() => button.classList.remove("lab-done"), DONE_MS);
});
