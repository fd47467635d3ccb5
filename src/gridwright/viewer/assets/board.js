// A grid on a canvas, sharp at any size, that knows which cell is under the pointer.

class Board {
  // paint(context, edge, step) draws the grid; edge(i) is the pixel at which cell i starts.
  constructor({ columns, rows, paint }, changed) {
    Object.assign(this, { columns, rows, paint, pointed: null });
    const style = `aspect-ratio:${columns}/${rows};width:${100 * Math.min(1, columns / rows)}%`;
    this.canvas = element("canvas", { class: "board", role: "img", "aria-label": "Board", style });
    const point = (cell) => {
      this.pointed = cell;
      changed();
    };
    for (const type of ["pointermove", "pointerdown"]) {
      this.canvas.addEventListener(type, (event) => point(this.cellAt(event)));
    }
    // A finger leaves as soon as it lifts, and its cell should stay on show.
    this.canvas.addEventListener("pointerleave", (event) => {
      if (event.pointerType !== "touch") point(null);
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
    if (canvas.width !== width || canvas.height !== edge(rows)) {
      Object.assign(canvas, { width, height: Math.max(1, edge(rows)) });
    }
    const context = canvas.getContext("2d");
    context.imageSmoothingEnabled = false;
    context.save();
    this.paint(context, edge, step);
    context.restore();
    if (!pointed) return;
    const [left, top] = [edge(pointed.x), edge(pointed.y)];
    for (const [strokeStyle, weight] of [["#000", 3], ["#fff", 1.25]]) {
      Object.assign(context, { strokeStyle, lineWidth: weight * devicePixelRatio });
      context.strokeRect(left, top, edge(pointed.x + 1) - left, edge(pointed.y + 1) - top);
    }
  }
}
