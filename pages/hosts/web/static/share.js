// The share dialog, which the server writes for the link, the step and the ticked boxes.

import { element, morph, on, parse } from "./dom.js";
import { changed } from "./links.js";

export function offerSharing(lab) {
  const dialog = element("dialog", "lab lab-dialog", document.body);
  dialog.setAttribute("aria-labelledby", "lab-share-title");
  let latest;

  async function show(ticks) {
    const player = lab.main.querySelector("lab-player");
    player?.pause();
    const changes = { step: player ? player.index + 1 : "", site: lab.root };
    for (const kind of ticks ? ["hide", "lock"] : []) changes[kind] = ticks.getAll(kind).join();
    const asked = (latest = lab.loader.source("share", changed(lab.link, changes)));
    const html = await fetch(asked).then(
      (response) => response.text(),
      () => lab.report({ text: lab.words.lost }),
    );
    if (!html || asked !== latest) return;
    if (!ticks) dialog.replaceChildren();
    morph(dialog, parse(html));
    if (!dialog.open) dialog.showModal();
  }

  on("click", ".lab-share", () => show());
  on("change", "form", (form) => show(new FormData(form)), dialog);
}
