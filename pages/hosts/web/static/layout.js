// Turns a scene's bins, given in fractions of the stage, into pixels.

const FILL = 0.41; // a mark's radius, as a share of its cell

function place([x, y, w, h], outer) {
  return { x: outer.x + x * outer.w, y: outer.y + y * outer.h, w: w * outer.w, h: h * outer.h };
}

// Each bin's rectangle below its title, and the padded part that marks may use.
export function placeBins(scene, area, em) {
  const bins = new Map();
  for (const bin of scene.bins) {
    const rect = place(bin.box, bins.get(bin.within)?.rect ?? area);
    const header = bin.title ? em * 1.7 : 0;
    Object.assign(rect, { y: rect.y + header, h: rect.h - header });
    const pad = bin.look === "none" ? 0 : Math.min(em * 0.6, rect.h * 0.08, rect.w * 0.05);
    const inner = { x: rect.x + pad, y: rect.y + pad, w: rect.w - 2 * pad, h: rect.h - 2 * pad };
    bins.set(bin.name, { ...bin, rect, inner });
  }
  return bins;
}

// The side of the largest square cells that seat all of a bin's marks.
export function largestCell({ marks, columns, inner }) {
  const fit = (across) => Math.min(inner.w / across, inner.h / Math.ceil(marks.length / across));
  if (columns) return fit(columns);
  let best = 0;
  for (let across = 1; across <= marks.length; across++) best = Math.max(best, fit(across));
  return best;
}

// Rows that are easy to count: tens, else a full rectangle, else fives, else as even as can be.
function countableColumns({ marks: { length }, inner }, cell) {
  const widest = Math.max(1, Math.floor(inner.w / cell + 1e-6));
  if (length <= widest) return length;
  const rowsAvailable = Math.floor(inner.h / cell + 1e-6);
  const widths = Array.from({ length: widest }, (_, i) => widest - i).filter(
    (across) => across >= widest / 2 && length <= across * rowsAvailable,
  );
  return (
    widths.find((across) => across % 10 === 0) ??
    widths.find((across) => length % across === 0) ??
    widths.find((across) => across % 5 === 0) ??
    Math.ceil(length / Math.ceil(length / widest))
  );
}

// One seat for each of a bin's marks, in order.
export function seats(bin, cell) {
  const { inner, marks } = bin;
  const radius = Math.max(cell * FILL, 1);
  if (bin.at) {
    return bin.at.map(([x, y]) => ({ x: inner.x + x * inner.w, y: inner.y + y * inner.h, radius }));
  }
  const columns = bin.columns ?? countableColumns(bin, cell);
  const pitch = bin.columns ? inner.w / columns : cell;
  const left = inner.x + (inner.w - columns * pitch) / 2;
  const spare = inner.h - Math.ceil(marks.length / columns) * cell;
  const top = inner.y + spare * { top: 0, middle: 0.5, bottom: 1 }[bin.align];
  return marks.map((_, seat) => ({
    x: left + ((seat % columns) + 0.5) * pitch,
    y: top + (Math.floor(seat / columns) + 0.5) * cell,
    radius,
  }));
}
