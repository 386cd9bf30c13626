// Canvas drawing shared by the stage and the model view: marks, text, lines and legends.

// Shape is class: [corners, first corner in turns, radius]. Class 0 is the circle.
const POLYGONS = [
  [4, 1 / 8, 1.26],
  [3, -1 / 4, 1.25],
  [4, 0, 1.18],
  [3, 1 / 4, 1.25],
  [5, -1 / 4, 1.1],
  [3, 0, 1.25],
  [3, 1 / 2, 1.25],
  [6, 0, 1.08],
];

const isWritten = ({ text, radius }) => text != null && radius >= 6;

export class Pen {
  constructor(canvas, theme) {
    this.theme = theme;
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    canvas.width = Math.round(this.width * devicePixelRatio);
    canvas.height = Math.round(this.height * devicePixelRatio);
    this.context = canvas.getContext("2d");
    this.context.scale(devicePixelRatio, devicePixelRatio);
    this.context.lineJoin = "round";
    this.context.textBaseline = "middle";
  }

  clear() {
    this.context.clearRect(0, 0, this.width, this.height);
  }

  // Fills and outlines the current path.
  paint({ fill, stroke, width = 1, dashed }) {
    const { context, theme } = this;
    if (fill) {
      context.fillStyle = theme.color(fill);
      context.fill("evenodd");
    }
    if (stroke) {
      context.strokeStyle = theme.color(stroke);
      context.lineWidth = width;
      context.setLineDash(dashed ? [3 * width, 3 * width] : []);
      context.stroke();
    }
  }

  box({ x, y, w, h }, style) {
    this.context.beginPath();
    this.context.roundRect(x, y, w, h, Math.max(0, Math.min(10, h / 4, w / 4)));
    this.paint(style);
  }

  path(lines, style) {
    this.context.beginPath();
    for (const points of lines) {
      this.context.moveTo(...points[0]);
      for (const point of points) this.context.lineTo(...point);
    }
    this.paint(style);
  }

  shape(shape, x, y, radius, style) {
    const { context } = this;
    const polygon = POLYGONS[(shape % (POLYGONS.length + 1)) - 1];
    context.beginPath();
    if (polygon) {
      const [corners, start, reach] = polygon;
      const lift = corners === 3 ? -Math.sin(2 * Math.PI * start) * radius * 0.25 : 0;
      for (let i = 0; i < corners; i++) {
        const angle = 2 * Math.PI * (start + i / corners);
        const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
        context.lineTo(x + reach * radius * dx, y + lift + reach * radius * dy);
      }
      context.closePath();
    } else context.arc(x, y, radius, 0, 2 * Math.PI);
    this.paint(style);
  }

  // A wrong one pales, so that its cross stands out, unless it has a text to show.
  mark({ shape, x, y, radius, tone, text, wrong }) {
    this.shape(shape, x, y, radius, { fill: tone });
    if (!isWritten({ text, radius })) {
      if (wrong) this.shape(shape, x, y, radius, { fill: "paper/0.55" });
      return;
    }
    const size = radius * (String(text).length > 2 ? 0.9 : 1.15);
    this.text(text, x, y + size / 14, { tone: "paper", size, bold: true, align: "center" });
  }

  // The one sign for a mistake: a heavy cross with a halo. It goes on after all the marks,
  // and leaves a mark's text readable.
  mistake({ x, y, radius, text }) {
    const aside = isWritten({ text, radius }) ? radius * 0.8 : 0;
    const arm = aside ? Math.max(4, radius * 0.42) : Math.min(radius, 3.5 + radius * 0.38);
    const diagonals = [1, -1].map((side) => [
      [x + aside - arm, y - aside - side * arm],
      [x + aside + arm, y - aside + side * arm],
    ]);
    const width = Math.max(1.75, arm * 0.5);
    this.context.lineCap = "round";
    this.path(diagonals, { stroke: "paper", width: width * 1.5 });
    this.path(diagonals, { stroke: "ink", width });
    this.context.lineCap = "butt";
  }

  // Setting a font is slow even when it is the same one.
  useFont(size, bold) {
    const font = this.theme.font(size, bold);
    if (font !== this.font) this.context.font = this.font = font;
  }

  measure(text, size, bold) {
    this.useFont(size, bold);
    return this.context.measureText(text).width;
  }

  // Text shrinks to fit its `room`, and past a readable size it is cut short.
  text(text, x, y, { tone = "ink", size = this.theme.em, bold, align = "left", room }) {
    const fitted = room ? Math.min(size, (size * room) / this.measure(text, size, bold)) : size;
    const used = Math.max(fitted, Math.min(size, 9));
    const keep = Math.floor((String(text).length * fitted) / used) - 1;
    this.useFont(used, bold);
    this.context.textAlign = align;
    this.context.fillStyle = this.theme.text(tone);
    this.context.fillText(used > fitted ? `${text.slice(0, keep)}…` : text, x, y, room);
  }

  // Lays the legend out in wrapped rows.
  legend(keys) {
    const size = this.theme.em * 0.9;
    const rowHeight = size * 1.5;
    let [x, row] = [0, 0];
    const placed = keys.map((key) => {
      const indent = key.shape == null ? 0 : size * (key.shaded ? 1.7 : 1.3);
      const width = indent + this.measure(key.text, size);
      if (x > 0 && x + width > this.width) [x, row] = [0, row + 1];
      x += width + size * 1.1;
      return { ...key, indent, x: x - width - size * 1.1, y: (row + 0.5) * rowHeight + 5 };
    });
    const draw = (top) => {
      for (const key of placed) {
        const y = top + key.y;
        const mark = { ...key, x: key.x + size / 2 + 1, y, radius: size * 0.44, text: null };
        const swatch = { x: key.x + 1, y: y - size / 2, w: size * 1.3, h: size };
        if (key.shaded) this.box(swatch, { fill: key.tone, stroke: "idle" });
        else if (key.wrong) this.mistake({ ...mark, radius: size * 0.33 });
        else if (key.hollow) this.shape(key.shape, mark.x, y, mark.radius, { stroke: key.tone });
        else if (key.shape != null) this.mark(mark);
        const room = this.width - key.x - key.indent;
        this.text(key.text, key.x + key.indent, y, { tone: "muted", size, room });
      }
    };
    return { height: keys.length ? (row + 1) * rowHeight + 5 : 0, draw };
  }
}

// The example whose mark lies under the pointer, if any.
export function exampleAt(marks, { offsetX, offsetY }) {
  const distance = (mark) => Math.hypot(mark.x - offsetX, mark.y - offsetY);
  const near = marks.filter((mark) => distance(mark) <= mark.radius + 4);
  return near.sort((a, b) => distance(a) - distance(b))[0]?.example ?? null;
}

export function ringExample(pen, marks, example) {
  for (const { x, y, radius } of marks.filter((mark) => mark.example === example)) {
    pen.shape(0, x, y, radius * 1.3 + 4, { stroke: "ink", width: 2.5 });
  }
}
