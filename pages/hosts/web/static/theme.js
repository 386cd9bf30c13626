// Stories name their colours ("train", "fold3"); the page's CSS variables say what they are.

export function readTheme(element) {
  const style = getComputedStyle(element);
  const [em, family, known] = [Number.parseFloat(style.fontSize), style.fontFamily, {}];
  const variable = (name) => (known[name] ??= style.getPropertyValue(`--${name}`).trim());
  // "train/0.1" is the training colour at 10% opacity.
  const color = (name) => {
    const [tone, opacity] = name.split("/");
    const hex = variable(tone) || tone;
    const alpha = Math.round(opacity * 255).toString(16);
    return opacity ? hex + alpha.padStart(2, "0") : hex;
  };
  return {
    color,
    em,
    family,
    text: (tone) => variable(`${tone}-text`) || color(/^fold/.test(tone) ? "ink" : tone),
    font: (size = em, bold = false) => `${bold ? 650 : 400} ${size}px ${family}`,
  };
}

// Calls back when the colour scheme or the size changes, until the signal aborts.
export function watchLook(element, redraw, signal) {
  const observers = [new ResizeObserver(redraw), new MutationObserver(redraw)];
  observers[0].observe(element);
  observers[1].observe(document.documentElement, { attributeFilter: ["data-theme"] });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw, { signal });
  document.fonts.ready.then(() => signal.aborted || redraw());
  signal.addEventListener("abort", () => {
    for (const observer of observers) observer.disconnect();
  });
}

// An element that draws itself from its attributes, once for all that change together.
export class Drawn extends HTMLElement {
  connectedCallback() {
    this.attributeChangedCallback();
  }

  // A host may move the page from one place to another, which is not the end of it.
  disconnectedCallback() {
    setTimeout(() => this.isConnected || this.closest(".lab-kept") || this.life?.abort());
  }

  attributeChangedCallback() {
    if (this.isDue) return;
    this.isDue = true;
    queueMicrotask(() => {
      this.isDue = false;
      if (!this.isConnected) return;
      this.words = JSON.parse(this.getAttribute("words"));
      if (!this.life) this.start((this.life = new AbortController()).signal);
      this.update();
    });
  }
}
