// The page as a function of its link: fetch what a link shows, and keep the address up to date.

import { setPlotlyAddress } from "./chart.js";
import { watchControls } from "./controls.js";
import { element, morph, on, parse } from "./dom.js";

const MOMENTARY = ["step", "try", "guess"];
const ADDRESS_DELAY_MS = 250; // Safari refuses more than ten writes a second
const SLOW_MS = 600;
const RETRY_MS = 2000;
const MOST_REMEMBERED = 60;

// An empty value takes its name out of the link.
function changed(link, changes) {
  const url = new URL(link);
  for (const [name, value] of new URLSearchParams(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  url.hash = "";
  return url.href.replaceAll("%2C", ",").replaceAll("%7E", "~");
}

const without = (link, names) =>
  changed(
    link,
    names.map((name) => [name, ""]),
  );

// The server answers in lines of JSON: progress while it works, and at last the page.
async function* updatesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (text + read.value).split("\n");
    text = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

export class Lab {
  // `root` is the site's address. `onOpen` hears of a new page or language.
  constructor({ root, plotly, lang, words, onOpen }) {
    Object.assign(this, { root, lang, words, onOpen, remembered: new Map(), travelling: {} });
    Object.assign(this, { savedValues: new Map(), leftAt: new Map() });
    setPlotlyAddress(root + plotly);
    this.main = element("div", "lab lab-kept");
    this.sidebar = element("div", "lab lab-sidebar lab-stack");
    this.status = element("div", "lab lab-status", document.body, { hidden: true });
    this.status.setAttribute("role", "status");
    this.message = element("span", "", this.status);
    this.bar = element("progress", "", this.status);
    this.dialog = element("dialog", "lab lab-dialog", document.body);
    this.dialog.setAttribute("aria-labelledby", "lab-share-title");
    this.listen();
  }

  listen() {
    const moved = (change) => changed(without(this.link, MOMENTARY), change);
    this.gesture = watchControls({
      report: (change) => this.replace(moved(change)),
      foresee: (changes) => this.foresee(changes.map(moved)),
      release: () => this.isCurrent && this.paintControls(this.painted),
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
    on("click", ".lab-share", () => this.share());
    on("change", "form", (form) => this.share(new FormData(form)), this.dialog);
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
    this.wanted = link;
    this.main.dataset.state = "waiting";
    this.load();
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

  // Fetching

  source(kind, link) {
    const url = new URL(link);
    const page = url.pathname.slice(new URL(this.root).pathname.length).split("/")[0];
    if (!url.searchParams.has("lang")) url.searchParams.set("lang", this.lang);
    url.searchParams.sort();
    return `${this.root}lab/${kind}/${page || "start"}${url.search}`;
  }

  get isCurrent() {
    return this.shown === this.wanted && !this.request;
  }

  // One request at a time. A quick one may finish, so that the picture follows a drag; one that
  // has to wait is dropped. So an older answer never follows a newer one.
  async load() {
    clearTimeout(this.retry);
    const link = this.wanted;
    const known = this.remembered.get(this.source("content", link));
    if (this.request && !this.request.isSlow && !known) return;
    this.request?.abort();
    this.request = null;
    if (known) return this.paint(known, link);
    const request = (this.request = new AbortController());
    const slow = setTimeout(() => this.beSlow(request, link), SLOW_MS);
    let trouble = this.words.lost;
    try {
      const response = await fetch(this.source("content", link), { signal: request.signal });
      if (response.status === 503) trouble = this.words.busy;
      for await (const update of response.ok ? updatesOf(response) : []) {
        if (request.signal.aborted) break;
        request.isSlow = Boolean(update.progress);
        if (!update.progress) [trouble, this.request] = [null, null];
        this.remember(link, update);
        this.paint(update, link);
        if (!update.progress || link !== this.wanted) break;
      }
    } catch (error) {
      if (!["TypeError", "AbortError"].includes(error.name)) throw error;
    } finally {
      clearTimeout(slow);
    }
    if (request.signal.aborted) return;
    if (trouble) request.abort();
    if (this.request === request) this.request = null;
    if (link !== this.wanted) return this.load();
    if (!trouble) return this.fetchAhead();
    this.report({ text: trouble }, true);
    this.retry = setTimeout(() => this.load(), RETRY_MS);
  }

  // The server reports progress sooner than this, so it is the network that is slow.
  beSlow(request, link) {
    if (request.isSlow || request !== this.request) return;
    request.isSlow = true;
    if (link !== this.wanted) this.load();
    else if (this.status.hidden) this.report({ text: this.words.loading }, true);
  }

  remember(link, update) {
    if (!update.lasting) return;
    this.remembered.set(this.source("content", link), update);
    const [oldest] = this.remembered.keys();
    if (this.remembered.size > MOST_REMEMBERED) this.remembered.delete(oldest);
  }

  // What the server holds for this browser has changed.
  forget() {
    this.remembered.clear();
  }

  foresee(links) {
    this.foreseen = links;
    this.fetchAhead();
  }

  // The server answers only if it is idle and the work is light.
  async fetchAhead() {
    if (this.request || this.isAhead || !this.foreseen?.length) return;
    const link = this.foreseen.shift();
    if (!this.remembered.has(this.source("content", link))) {
      this.isAhead = true;
      const update = await fetch(this.source("ahead", link))
        .then((response) => response.json())
        .catch(() => ({}));
      this.remember(link, update);
      this.isAhead = false;
    }
    this.fetchAhead();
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
    if (values) this.leftAt.set(page, without(this.link, MOMENTARY));
    const offer = this.main.querySelector(".lab-resume");
    if (!offer || !this.leftAt.has(page)) return;
    offer.href = changed(this.leftAt.get(page), { lang: this.lang });
    offer.classList.remove("lab-resume");
  }

  // Painting

  paint(update, link) {
    const isWanted = link === this.wanted;
    if (isWanted && update.saved && this.restore(update.saved, link)) return;
    if (update.main) {
      const isHeld = (node) => node === this.gesture.held || (!isWanted && isControl(node));
      // Until there is something new to show, the same part keeps its old picture, dimmed.
      if (update.isEmpty && update.view === this.painted?.view) this.paintControls(update, isHeld);
      else {
        morph(this.main, parse(update.main), isHeld);
        morph(this.sidebar, parse(update.sidebar), isHeld);
      }
      Object.assign(this, { painted: update, lang: update.lang, travelling: update.travelling });
      document.documentElement.lang = update.lang;
      if (isWanted && update.link) this.setLink(new URL(update.link, this.root).href);
      if (isWanted && update.saved) this.save(update.saved);
      if (isWanted && this.scrollTo) this.scroll();
    }
    this.shown = link;
    this.report(update.progress, this.painted?.isEmpty);
  }

  paintControls(update, isHeld) {
    const controls = (root) => root.querySelector(".lab-controls");
    morph(controls(this.main), controls(parse(update.main)), isHeld);
    morph(this.sidebar, parse(update.sidebar), isHeld);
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
    this.main.dataset.state = progress || this.shown !== this.wanted ? "waiting" : "ready";
    if (!progress) return;
    this.message.textContent = progress.text;
    if (progress.done) this.bar.value = progress.done;
    else this.bar.removeAttribute("value");
  }

  async share(ticks) {
    const player = this.main.querySelector("lab-player");
    player?.pause();
    const changes = { step: player ? player.index + 1 : "", site: this.root };
    for (const kind of ticks ? ["hide", "lock"] : []) changes[kind] = ticks.getAll(kind).join();
    const asked = (this.sharing = this.source("share", changed(this.link, changes)));
    const html = await fetch(asked).then(
      (response) => response.text(),
      () => this.report({ text: this.words.lost }),
    );
    if (!html || asked !== this.sharing) return;
    if (!ticks) this.dialog.replaceChildren();
    morph(this.dialog, parse(html));
    if (!this.dialog.open) this.dialog.showModal();
  }
}

const isControl = (node) => node.classList.contains("lab-control");
