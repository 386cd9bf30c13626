// Making elements, and bringing a part of the page up to date without rebuilding it.

export function element(tag, className, parent, properties = {}) {
  const made = Object.assign(document.createElement(tag), { className }, properties);
  parent?.append(made);
  return made;
}

// Calls back for an event on any element that matches, now or later.
export function on(type, selector, react, root = document) {
  root.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) react(target, event);
  });
}

export function parse(html) {
  return element("template", "", null, { innerHTML: html }).content;
}

const sameKind = (one, other) => one.nodeName === other.nodeName && one.id === other.id;

// Gives `old` the children of `fresh`. Elements that stay keep their focus, their open folds and
// their playback. Those that `isHeld` are left alone.
export function morph(old, fresh, isHeld = () => false) {
  const wanted = [...fresh.childNodes];
  const ids = new Set(wanted.map((node) => node.id));
  for (const node of [...old.children]) if (node.id && !ids.has(node.id)) node.remove();
  let here = old.firstChild;
  for (const node of wanted) {
    // A named element waits for its namesake. Any other is matched, or replaced, by its place.
    while (here && !here.id && !sameKind(here, node)) here = drop(here);
    if (here && sameKind(here, node)) {
      update(here, node, isHeld);
      here = here.nextSibling;
    } else old.insertBefore(node, here);
  }
  while (here) here = drop(here);
}

function drop(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

function update(old, fresh, isHeld) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (isHeld(old)) return;
  const drawsItself = old.localName.startsWith("lab-");
  for (const name of drawsItself ? [] : old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (drawsItself) return;
  const { value, checked } = fresh;
  morph(old, fresh, isHeld);
  const isTyping = old === document.activeElement && old.matches("[type=search]");
  // What a visitor has put into a question's form is theirs; a control shows the link.
  if (old.matches(".lab-control :is(input, select)") && !isTyping) {
    Object.assign(old, { value, checked });
  }
}
