// The page as a function of its link: show what a link stands for, and keep the address up to date.

import { setPlotlyAddress } from "./chart.js";
import { watchControls } from "./controls.js";
import { element, morph, on, parse } from "./dom.js";
import { changed, settled } from "./links.js";
import { Loader } from "./loader.js";
import { offerSharing } from "./share.js";

const ADDRESS_DELAY_MS = 250; // Safari refuses more than ten writes a second

export class Lab {
  // `root` is the site's address. `onOpen` hears of a new page or language.
  constructor({ root, plotly, lang, words, onOpen }) {
    Object.assign(this, { root, words, onOpen, travelling: {} });
    Object.assign(this, { savedValues: new Map(), leftAt: new Map() });
    setPlotlyAddress(root + plotly);
    this.main = element("div", "lab lab-kept");
    this.sidebar = element("div", "lab lab-sidebar lab-stack");
    this.status = element("div", "lab lab-status", document.body, { hidden: true });
    this.status.setAttribute("role", "status");
    this.message = element("span", "", this.status);
    this.bar = element("progress", "", this.status);
    this.loader = new Loader({
      root,
      lang,
      onUpdate: (update, link) => this.paint(update, link),
      onTrouble: (trouble) => this.report({ text: this.words[trouble] }, true),
    });
    offerSharing(this);
    this.listen();
  }

  listen() {
    const moved = (change) => changed(settled(this.link), change);
    this.gesture = watchControls({
      report: (change) => this.replace(moved(change)),
      foresee: (changes) => this.loader.foresee(changes.map(moved)),
      release: () => this.isCurrent && this.paint(this.painted, this.shown),
    });
    on("click", ".lab a:not([target], [download], [href^='#'])", (anchor, event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.push(new URL(anchor.getAttribute("href"), this.root).href);
    });
    on("click", ".lab a[href='#top']", (_, event) => {
      event.preventDefault();
      this.main.scrollIntoView();
    });
    on("submit", ".lab-ask", (form, event) => {
      event.preventDefault();
      const guess = event.submitter?.value || new FormData(form).get("guess") || "";
      this.scrollTo = form.id;
      this.replace(changed(new URL(form.getAttribute("action"), this.root), { guess }));
    });
    on("click", ".lab-language", ({ lang }) => {
      this.replace(changed(this.link, { lang }));
      this.writeAddress();
      this.onOpen();
    });
    // A paused step is part of the link, so that a reload or Back returns to it.
    this.main.addEventListener("lab-step", ({ detail: step }) => {
      if (this.isCurrent) this.setLink(changed(this.link, { step: step || "" }));
    });
    addEventListener("popstate", (event) => event.isTrusted && this.open(location.href, true));
    for (const type of ["pagehide", "pointerdown"]) {
      addEventListener(type, () => this.writeAddress(), { capture: true });
    }
  }

  // Moving about

  // Shows a link that is already in the address bar.
  open(link, isReturn = false) {
    clearTimeout(this.addressTimer);
    Object.assign(this, { addressTimer: null, address: location.href, scrollTo: "top" });
    this.returnedTo = isReturn && link;
    this.replace(link);
  }

  push(link) {
    this.writeAddress();
    history.pushState(null, "", link);
    this.open(link);
    this.onOpen();
  }

  replace(link) {
    this.setLink(link);
    this.main.dataset.state = "waiting";
    this.loader.load(link);
  }

  setLink(link) {
    this.link = link;
    this.addressTimer ??= setTimeout(() => this.writeAddress(), ADDRESS_DELAY_MS);
  }

  writeAddress() {
    clearTimeout(this.addressTimer);
    this.addressTimer = null;
    if (location.href !== this.address || this.link === this.address) return;
    history.replaceState(null, "", this.link);
    this.address = location.href;
  }

  get isCurrent() {
    return this.shown === this.loader.wanted;
  }

  // Saving a visitor's work, such as a quiz's answers

  // A link in the history holds the work as it was then. It gets the latest instead.
  restore({ under, values }, link) {
    const latest = link === this.returnedTo && this.savedValues.get(under);
    this.returnedTo = null;
    if (!latest || latest === values) return false;
    this.replace(changed(link, latest));
    return true;
  }

  save({ page, under, values }) {
    this.savedValues.set(under, values);
    if (values) this.leftAt.set(page, settled(this.link));
    const offer = this.main.querySelector(".lab-resume");
    if (!offer || !this.leftAt.has(page)) return;
    offer.href = changed(this.leftAt.get(page), { lang: this.loader.lang });
    offer.classList.remove("lab-resume");
  }

  // Painting

  paint(update, link) {
    const isWanted = link === this.loader.wanted;
    if (isWanted && update.saved && this.restore(update.saved, link)) return;
    this.shown = link;
    if (!update.main) return this.report(update.progress, this.painted?.isEmpty);
    const isSameView = update.view === this.painted?.view;
    Object.assign(this, { painted: update, travelling: update.travelling });
    document.documentElement.lang = this.loader.lang = update.lang;
    if (isWanted && update.link) this.setLink(new URL(update.link, this.root).href);

    const isHeld = (node) =>
      node === this.gesture.held || (link !== this.loader.wanted && isControl(node));
    const finish = () => {
      if (this.painted !== update) return;
      // Until there is something new to show, the same part keeps its old picture, dimmed.
      if (update.isEmpty && isSameView) this.paintControls(update, isHeld);
      else morph(this.main, parse(update.main), isHeld);
      morph(this.sidebar, parse(update.sidebar), isHeld);
      if (isWanted && update.saved) this.save(update.saved);
      if (isWanted && this.scrollTo && (this.scrollTo === "top" || !update.isEmpty)) this.scroll();
      this.report(update.progress, update.isEmpty);
    };
    if (!isSameView || update.isEmpty || !this.main.querySelector("lab-player")) return finish();
    // The picture follows the finger, and the rest of the page a frame later.
    const [first] = update.main.split("<!--below-->");
    morph(this.main.firstElementChild, parse(first).firstElementChild, isHeld);
    requestAnimationFrame(() => setTimeout(finish));
  }

  paintControls(update, isHeld) {
    const controls = (root) => root.querySelector(".lab-controls");
    morph(controls(this.main), controls(parse(update.main)), isHeld);
  }

  // A new page starts at its top. An answered question stays in view, if it is still there.
  scroll() {
    const question = this.scrollTo !== "top" && document.getElementById(this.scrollTo);
    this.scrollTo = null;
    if (question) queueMicrotask(() => question.scrollIntoView({ block: "nearest" }));
    else this.main.scrollIntoView();
  }

  report(progress, isStale) {
    this.status.hidden = !progress;
    this.main.classList.toggle("lab-stale", Boolean(progress && isStale));
    this.main.dataset.state = progress || this.shown !== this.loader.wanted ? "waiting" : "ready";
    if (!progress) return;
    this.message.textContent = progress.text;
    if (progress.done) this.bar.value = progress.done;
    else this.bar.removeAttribute("value");
  }
}

const isControl = (node) => node.classList.contains("lab-control");
