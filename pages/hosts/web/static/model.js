// The model view: the examples in feature space, with what the current model makes of them.

import { exampleAt, Pen, ringExample } from "./pen.js";

// Coordinates run from 0 to 1000, with y upwards.
const SCALE = 1000;

export function drawModel(canvas, view, theme, pointed) {
  const pen = new Pen(canvas, theme);
  const legend = pen.legend(view.legend);
  const size = theme.em * 0.85;
  const margin = size * 1.5;
  const frame = { x: margin, y: 1, w: pen.width - margin - 1 };
  frame.h = pen.height - Math.max(legend.height, size * 2) - margin;
  const point = ([x, y]) => [frame.x + (x * frame.w) / SCALE, frame.y + frame.h * (1 - y / SCALE)];

  pen.box(frame, { fill: "panel", stroke: "rule" });
  pen.context.save();
  pen.context.clip();
  for (const { tone, rings } of view.regions) {
    const outlines = rings.map((ring) => ring.map(point));
    pen.path(outlines, { fill: tone, stroke: "idle" });
  }
  if (view.curve) pen.path([view.curve.map(point)], { stroke: "ink", width: 2 });
  const marks = drawExamples(pen, view, point, Math.sqrt(frame.w * frame.h));
  pen.context.restore();
  ringExample(pen, marks, pointed);

  const axis = { tone: "muted", size, align: "center" };
  const below = frame.y + frame.h;
  pen.text(view.axes[0], frame.x + frame.w / 2, below + size * 0.8, { ...axis, room: frame.w });
  legend.draw(below + margin - 7);
  pen.context.rotate(-Math.PI / 2);
  pen.text(view.axes[1], -frame.y - frame.h / 2, size * 0.6, { ...axis, room: frame.h });
  return (event) => exampleAt(marks, event);
}

// Test examples are drawn large and last, each with the model's answer where that needs showing.
function drawExamples(pen, { points, tones, tested, wrong, answers }, point, extent) {
  const small = Math.max(2, Math.min(extent / 75, extent / Math.sqrt(points.at.length) / 7));
  const marks = points.at.map((at, i) => {
    const [x, y] = point(at);
    const look = { shape: points.shapes[i], tone: tones[i], radius: small };
    return { x, y, example: points.examples[i], ...look };
  });
  const [isTested, isWrong] = [new Set(tested), new Set(wrong)];
  pen.context.globalAlpha = tested.length ? 0.6 : 0.9;
  for (const mark of marks.filter((_, i) => !isTested.has(i))) pen.mark(mark);
  pen.context.globalAlpha = 1;
  const large = tested.length === 1 ? Math.max(8, small * 1.7) : small * 1.6;
  tested.forEach((i, order) => {
    const mark = Object.assign(marks[i], { wrong: isWrong.has(i) });
    mark.radius = mark.wrong ? large * 1.4 : large; // so that its shape shows round the cross
    const outline = { stroke: "ink", width: 1.25 };
    if (answers.shapes && mark.wrong) {
      pen.shape(answers.shapes[order], mark.x, mark.y, mark.radius * 1.3 + 3, outline);
    }
    if (answers.heights) {
      const end = point([points.at[i][0], answers.heights[order]]);
      pen.path([[[mark.x, mark.y], end]], { stroke: mark.tone, width: 1.5 });
      pen.shape(0, ...end, 2, { fill: "ink" });
    }
    pen.shape(mark.shape, mark.x, mark.y, mark.radius + 1, { fill: "panel" });
    pen.mark(mark);
  });
  for (const mark of marks) if (mark.wrong) pen.mistake({ ...mark, radius: large });
  return marks;
}
