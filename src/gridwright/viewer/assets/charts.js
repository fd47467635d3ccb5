// Plots along the steps. Each has a cursor that follows the slider, and moves it when pressed.

const LEAST_DRAG = 10; // pixels

class Plot {
  constructor({ title, remark, shapes, height, span }, seek) {
    this.span = Math.max(1, span);
    this.cursor = element("div", { class: "cursor" });
    const frame = { viewBox: `0 0 ${this.span} 1`, preserveAspectRatio: "none" };
    const area = element("div", { class: "plot", style: `height:${height}px` });
    area.append(element("svg", frame, ...shapes), this.cursor);
    const caption = element("figcaption", {}, element("h3", {}, title), remark);
    this.figure = element("figure", { class: "chart", "data-chart": title }, caption, area);
    const follow = ({ clientX }) => {
      const box = area.getBoundingClientRect();
      seek(Math.round(((clientX - box.left) / box.width) * this.span));
    };
    // A finger may be about to scroll the page, so it seeks only by a tap or a sideways drag.
    let start;
    area.addEventListener("pointerdown", (event) => {
      area.setPointerCapture(event.pointerId);
      start = event;
      if (event.pointerType !== "touch") follow(event);
    });
    area.addEventListener("pointermove", (event) => {
      if (!area.hasPointerCapture(event.pointerId)) return;
      const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY].map(Math.abs);
      if (event.pointerType !== "touch" || across > Math.max(down, LEAST_DRAG)) follow(event);
    });
    area.addEventListener("click", follow);
  }

  draw(step) {
    this.cursor.style.left = `${(100 * step) / this.span}%`;
  }
}

// Each series is {values, colour} with a value for each step. Stacked ones are solid bands.
function lineShapes(series, stacked, top) {
  let below = series[0].values.map(() => 0);
  const heights = series.map(({ values }) =>
    stacked ? (below = values.map((value, step) => value + below[step])) : values,
  );
  const most = Math.max(1, top, ...heights.map((values) => Math.max(...values)));
  const shapes = heights.map((values, place) => {
    const { colour } = series[place];
    const line = values.map((value, step) => `${step},${1 - value / most}`).join("L");
    const under = `M0,1L${line}L${values.length - 1},1Z`;
    return [
      element("path", { d: under, style: `fill:${colour};opacity:${stacked ? 1 : 0.14}` }),
      ...(stacked ? [] : [element("path", { d: `M${line}`, style: `fill:none;stroke:${colour}` })]),
    ];
  });
  return { shapes: shapes.reverse().flat(), most };
}

// Each lane is {steps, colour}. It has a row of its own, so its place tells it as its colour does.
function laneShapes(lanes) {
  return lanes.map(({ steps, colour }, row) => {
    const height = 1 / lanes.length;
    const d = steps.map((step) => `M${step - 1},${row * height}h1v${0.9 * height}h-1z`).join("");
    return element("path", { d, style: `fill:${colour};stroke:${colour};stroke-width:0.4` });
  });
}
