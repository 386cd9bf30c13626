// Stories name their colours ("train", "fold3"); the page's colour scheme decides what they are.
// The hues are Okabe and Ito's colour-blind-safe set, with three of Paul Tol's to reach ten folds.

const TONES = {
  // name: [light, dark]
  ink: ["#1f2933", "#e8edf2"],
  muted: ["#59677a", "#a3b0c0"],
  idle: ["#8793a3", "#7c8a9c"],
  rule: ["#dde3ea", "#333e4c"],
  panel: ["#f6f8fa", "#19212b"],
  paper: ["#ffffff", "#10161d"],
  train: ["#0072b2", "#56b4e9"],
  validation: ["#e69f00", "#f0b840"],
  test: ["#d55e00", "#ff8a4c"],
  good: ["#009e73", "#35c79b"],
  accent: ["#8a4fbf", "#c09aeb"],
  fold0: ["#0072b2", "#3d94d6"],
  fold1: ["#e69f00", "#e69f00"],
  fold2: ["#009e73", "#1db88c"],
  fold3: ["#cc79a7", "#dd8fba"],
  fold4: ["#56b4e9", "#8fd3f7"],
  fold5: ["#d55e00", "#f07428"],
  fold6: ["#332288", "#9d8df1"],
  fold7: ["#999933", "#d9d05b"],
  fold8: ["#882255", "#d1507f"],
  fold9: ["#4d5b6b", "#b8c2cc"],
};

// Amber and vermilion are too pale for small text on white.
const DARKER_TEXT = { validation: "#8a5f00", test: "#b34a00", good: "#007554", idle: "#59677a" };

export function readTheme(element) {
  const style = getComputedStyle(element);
  const dark = style.colorScheme === "dark";
  // "train/0.1" is the training colour at 10% opacity.
  const color = (name) => {
    const [tone, opacity] = name.split("/");
    const hex = TONES[tone]?.[Number(dark)] ?? tone;
    const alpha = Math.round(opacity * 255).toString(16);
    return opacity ? hex + alpha.padStart(2, "0") : hex;
  };
  const em = Number.parseFloat(style.fontSize);
  return {
    color,
    em,
    family: style.fontFamily,
    text: (tone) => (!dark && DARKER_TEXT[tone]) || color(/^fold/.test(tone) ? "ink" : tone),
    font: (size = em, bold = false) => `${bold ? 650 : 400} ${size}px ${style.fontFamily}`,
  };
}

// Calls back when the colour scheme or the size changes. The stylesheet gives `color` a
// transition, because a change of scheme has no event of its own.
export function watchLook(element, redraw) {
  element.addEventListener("transitionend", (event) => event.target === element && redraw());
  const observer = new ResizeObserver(redraw);
  observer.observe(element);
  document.fonts.ready.then(redraw);
}
