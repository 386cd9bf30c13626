// All the JavaScript that rests on how Streamlit works inside. tests/browser/test_internals.py
// holds each assumption. Streamlit calls this on every run, for each place that we fill.

export default async function mount({ parentElement, data }) {
  // Streamlit finds its own files beside the address that was opened, and so do we.
  data.root = window.labRoot ??= new URL(".", location.href).href;
  const { Lab } = await import(data.root + data.script);
  if (data.place === "blocks") return showBlocks(parentElement, data);
  const lab = (window.lab ??= start(Lab, data));
  if (lab[data.place].parentElement !== parentElement) parentElement.append(lab[data.place]);
  if (data.place !== "main") return;
  lab.words = data.words;
  if (data.upload !== lab.upload) lab.loader.remembered.clear();
  lab.upload = data.upload;
  // The menu opens a bare address, which then gets what travels with the visitor.
  if (location.href !== lab.address) {
    const carried =
      lab.address && !location.search ? `?${new URLSearchParams(lab.travelling)}` : "";
    lab.open(location.href + carried);
  }
}

function start(Lab, data) {
  followTheme(data.paths.map((path) => new URL(path, data.root).pathname));
  // Streamlit reads the address again, and reruns, when it sees a step through the history.
  return new Lab({ ...data, onOpen: () => dispatchEvent(new PopStateEvent("popstate")) });
}

async function showBlocks(parent, { root, script, plotly, html }) {
  const { morph, parse, setPlotlyAddress } = await import(root + script);
  setPlotlyAddress(root + plotly); // Streamlit may mount these before the page itself
  parent.classList.add("lab", "lab-stack");
  morph(parent, parse(html));
}

// A change of theme changes the app's class. Streamlit stores the choice for one path alone.
function followTheme(paths) {
  const app = document.querySelector("[data-testid=stApp]");
  const keyOf = (path) => `stActiveTheme-${path}-v2`;
  const [storedAt, page] = [keyOf(location.pathname), document.documentElement];
  const follow = () => (page.dataset.theme = getComputedStyle(app).colorScheme);
  follow();
  new MutationObserver(() => {
    follow();
    const choice = localStorage.getItem(storedAt);
    for (const path of choice ? paths : []) localStorage.setItem(keyOf(path), choice);
  }).observe(app, { attributeFilter: ["class"] });
}
