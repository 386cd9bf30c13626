// Fetches what a link shows, from the app's routes or from what it has seen before.

const SLOW_MS = 600; // the server reports progress sooner, so after this the network is slow
const RETRY_MS = 2000;
const MOST_REMEMBERED = 60;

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

export class Loader {
  // `onUpdate(update, link)` gets each answer, and `onTrouble` the name of what holds one up.
  constructor({ root, lang, onUpdate, onTrouble }) {
    Object.assign(this, { root, lang, onUpdate, onTrouble, remembered: new Map(), foreseen: [] });
  }

  source(kind, link) {
    const url = new URL(link);
    const page = url.pathname.slice(new URL(this.root).pathname.length).split("/")[0];
    if (!url.searchParams.has("lang")) url.searchParams.set("lang", this.lang);
    url.searchParams.sort();
    return `${this.root}lab/${kind}/${page || "start"}${url.search}`;
  }

  // One request at a time. A quick one may finish, so that the picture follows a drag; one that
  // has to wait is dropped. So an older answer never follows a newer one.
  async load(link) {
    clearTimeout(this.retry);
    this.wanted = link;
    const known = this.remembered.get(this.source("content", link));
    if (this.request && !this.request.isSlow && !known) return;
    this.request?.abort();
    this.request = null;
    if (known) return this.onUpdate(known, link);

    const request = (this.request = new AbortController());
    const slow = setTimeout(() => this.beSlow(request, link), SLOW_MS);
    const trouble = await this.read(link, request);
    clearTimeout(slow);
    if (request.signal.aborted) return;
    if (trouble) request.abort();
    if (this.request === request) this.request = null;
    if (link !== this.wanted) return this.load(this.wanted);
    if (!trouble) return this.fetchAhead();
    this.onTrouble(trouble);
    this.retry = setTimeout(() => this.load(link), RETRY_MS);
  }

  // Passes on each update. If the page itself does not come, it returns why.
  async read(link, request) {
    const response = await fetch(this.source("content", link), { signal: request.signal }).catch(
      () => null,
    );
    if (response?.status === 503) return "busy";
    const updates = response?.ok ? updatesOf(response) : null;
    for (;;) {
      const update = (await updates?.next().catch(() => null))?.value;
      if (!update || request.signal.aborted) return "lost";
      request.isSlow = Boolean(update.progress);
      if (!update.progress) this.request = null;
      this.remember(link, update);
      this.onUpdate(update, link);
      if (!update.progress) return null;
      if (link !== this.wanted) return "overtaken";
    }
  }

  beSlow(request, link) {
    if (request.isSlow || request !== this.request) return;
    request.isSlow = true;
    if (link === this.wanted) this.onTrouble("loading");
    else this.load(this.wanted);
  }

  remember(link, update) {
    if (!update.lasting) return;
    this.remembered.set(this.source("content", link), update);
    const [oldest] = this.remembered.keys();
    if (this.remembered.size > MOST_REMEMBERED) this.remembered.delete(oldest);
  }

  foresee(links) {
    this.foreseen = links;
    this.fetchAhead();
  }

  // The server answers only if it is idle and the work is light.
  async fetchAhead() {
    if (this.request || this.isAhead || !this.foreseen.length) return;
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
}
