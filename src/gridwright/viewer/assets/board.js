// A grid on a canvas, sharp at any size, that knows which cell is pointed at: by a mouse, by a
// finger, or by the arrow keys once Tab has reached it.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

class Board {
  // paint(context, edge, step, rowEdge) draws the grid; edge(i) is the pixel at which cell i
  // starts. Rows have edges of their own if `tallness`, a cell's height over its width, is not 1.
  constructor({ columns, rows, tallness = 1, paint }, changed) {
    Object.assign(this, { columns, rows, tallness, paint, pointed: null });
    const aspect = columns / (rows * tallness);
    const style = `aspect-ratio:${aspect};width:calc(${Math.min(1, aspect)} * min(100%, var(--most-board, 100%)))`;
    const label = "Board. The arrow keys move from cell to cell.";
    this.canvas = element("canvas", { class: "board", role: "application", "aria-label": label, tabindex: 0, style });
    const point = (cell) => {
      this.pointed = cell;
      changed();
    };
    for (const type of ["pointermove", "pointerdown"]) {
      this.canvas.addEventListener(type, (event) => point(this.cellAt(event)));
    }
    // A finger leaves as soon as it lifts, and its cell should stay on show.
    this.canvas.addEventListener("pointerleave", (event) => {
      if (event.pointerType !== "touch" && document.activeElement !== this.canvas) point(null);
    });
    // After a click nothing has the focus, so that every key is the page's shortcut.
    this.canvas.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (document.activeElement !== this.canvas) document.activeElement?.blur();
    });
    this.canvas.addEventListener("focus", () => point(this.pointed ?? { x: columns >> 1, y: rows >> 1 }));
    this.canvas.addEventListener("blur", () => point(null));
    this.canvas.addEventListener("keydown", (event) => {
      if (!ARROWS[event.key] || isBrowsersKey(event)) return;
      event.preventDefault();
      const [dx, dy] = ARROWS[event.key].map((sign) => sign * (event.shiftKey ? 10 : 1));
      const { x, y } = this.pointed ?? { x: 0, y: 0 };
      point({ x: clamp(x + dx, 0, columns - 1), y: clamp(y + dy, 0, rows - 1) });
    });
    new ResizeObserver(changed).observe(this.canvas);
  }

  cellAt({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    const index = (offset, length, count) => clamp(Math.floor((offset / length) * count), 0, count - 1);
    return {
      x: index(clientX - box.left, box.width, this.columns),
      y: index(clientY - box.top, box.height, this.rows),
    };
  }

  draw(step) {
    const { canvas, columns, rows, pointed } = this;
    const width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
    const edge = (cell) => Math.round((cell * width) / columns);
    const rowEdge = (row) => edge(row * this.tallness);
    if (canvas.width !== width || canvas.height !== rowEdge(rows)) {
      Object.assign(canvas, { width, height: Math.max(1, rowEdge(rows)) });
    }
    const context = canvas.getContext("2d");
    context.imageSmoothingEnabled = false;
    context.save();
    this.paint(context, edge, step, rowEdge);
    context.restore();
    if (!pointed) return;
    const [left, top] = [edge(pointed.x), rowEdge(pointed.y)];
    for (const [strokeStyle, weight] of [["#000", 3], ["#fff", 1.25]]) {
      Object.assign(context, { strokeStyle, lineWidth: weight * devicePixelRatio });
      context.strokeRect(left, top, edge(pointed.x + 1) - left, rowEdge(pointed.y + 1) - top);
    }
  }
}

// Cover a board with a picture of a pixel a cell. Where it shrinks every cell must count, and where
// it grows cells must stay sharp, so the width and the height are done in turn.
function stretch(context, image) {
  const cover = (target, source, imageSmoothingEnabled) => {
    Object.assign(target, { imageSmoothingEnabled, imageSmoothingQuality: "high" });
    target.drawImage(source, 0, 0, target.canvas.width, target.canvas.height);
  };
  const { width, height } = context.canvas;
  const [picture, wide] = [image.width, width].map((side) => new OffscreenCanvas(side, image.height));
  picture.getContext("2d").putImageData(image, 0, 0);
  cover(wide.getContext("2d"), picture, width < 2 * image.width);
  cover(context, wide, height < 2 * image.height);
}
