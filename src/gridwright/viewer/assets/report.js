// A bar for each case, with the better side always up. Failures have lanes beyond the bars.

const [AXIS_WIDTH, LANE_HEIGHT, MARK_RADIUS, REACH] = [72, 26, 5, 2]; // pixels
const passed = (score) => typeof score === "number";

function caseOf([label, before, after, reference = label], better) {
  const scores = [before, after].map((score) => (passed(score) ? formatNumber(score) : score));
  const told = (kind, gain, change) => ({ label, reference, scores, kind, gain, change });
  if (passed(before) && passed(after)) {
    const gain = (after - before) * better;
    return told(gain > 0 ? "win" : gain < 0 ? "loss" : "tie", gain, signed(after - before));
  }
  if (passed(after)) return told("fixed", Number.MAX_SAFE_INTEGER, "fixed");
  if (passed(before)) return told("broken", Number.MIN_SAFE_INTEGER, "broken");
  return told("failed", 0, "both fail");
}

const wordsFor = ({ label, scores, change }) => `${label}: ${scores.join(" → ")} (${change})`;

// Round whole numbers, evenly spaced, that enclose 0 and the values.
function ticksAround(values) {
  const least = values.reduce((a, b) => Math.min(a, b), 0);
  const most = values.reduce((a, b) => Math.max(a, b), 0);
  if (least === most) return [-1, 0, 1];
  const rough = Math.max(1, (most - least) / 6);
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const [first, last] = [Math.floor(least / gap), Math.ceil(most / gap)];
  return Array.from({ length: last - first + 1 }, (_, place) => (first + place) * gap);
}

class DifferencePlot {
  constructor(section) {
    const { points, ...figures } = JSON.parse(section.querySelector("script").textContent);
    Object.assign(this, figures);
    this.inOrder = points.map((point) => caseOf(point, this.better));
    this.sorted = [...this.inOrder].sort((a, b) => b.gain - a.gain);
    const scored = this.inOrder.filter(({ kind }) => kind === "win" || kind === "loss");
    this.ticks = ticksAround([...scored.map(({ gain }) => gain), ...(this.interval ?? []).map((end) => end * this.better)]);
    this.area = section.querySelector(".plot");
    this.readout = section.querySelector(".readout");
    this.commandLine = section.querySelector(".command");
    this.commandLine.querySelector("button").addEventListener("click", () => this.#copyCommand());
    const lists = { "Worst losses": this.worstLosses, "Best gains": this.bestGains };
    for (const [title, listed] of Object.entries(lists)) {
      if (listed.length) section.querySelector(".lists").append(this.#table(title, listed));
    }
    this.sorting = section.querySelector("input");
    this.sorting.addEventListener("change", () => this.draw());
    this.area.addEventListener("pointermove", (event) => this.select(this.placeAt(event)));
    this.area.addEventListener("click", (event) => this.choose(this.cases[this.placeAt(event)]));
    this.area.addEventListener("keydown", ({ key }) => {
      const move = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (move) this.choose(this.cases[clamp(this.selected + move, 0, this.cases.length - 1)]);
    });
    this.draw();
    new ResizeObserver(() => this.draw()).observe(this.area);
  }

  x(place) {
    return AXIS_WIDTH + (place + 0.5) * this.slot;
  }

  y(gain) {
    const [least, most] = [this.ticks[0], this.ticks.at(-1)];
    const share = (most - clamp(gain, least, most)) / (most - least);
    return LANE_HEIGHT + share * (this.height - 2 * LANE_HEIGHT);
  }

  draw() {
    this.cases = this.sorting.checked ? this.sorted : this.inOrder;
    const { clientWidth: width, clientHeight: height } = this.area;
    Object.assign(this, { height, slot: (width - AXIS_WIDTH) / this.cases.length });
    this.cursor = element("path", { class: "band" });
    const across = (gain) => `M${AXIS_WIDTH},${this.y(gain)}H${width}`;
    const shapes = [element("path", { class: "rule", d: this.ticks.map(across).join("") })];
    if (this.interval) {
      const [low, high] = this.interval.map((end) => end * this.better);
      const d = `${across(low)}V${this.y(high)}H${AXIS_WIDTH}z`;
      shapes.push(element("path", { class: "band mean", d }));
    }
    shapes.push(...this.#marks());
    if (this.mean !== null) {
      shapes.push(element("path", { class: "line mean", d: across(this.mean * this.better) }));
    }
    const label = (top, words) => element("span", { style: `top:${top}px;width:${AXIS_WIDTH - 8}px` }, words);
    this.area.replaceChildren(
      element("svg", {}, ...shapes, this.cursor),
      ...this.ticks.map((gain) => label(this.y(gain), signed(gain * this.better))),
      label(MARK_RADIUS, "↑ better"),
      label(height - MARK_RADIUS, "↓ worse"),
    );
    this.selected = -1;
    this.readout.textContent = "Point at a case to read it. Press it, or use the arrow keys, for its replay.";
  }

  // One path for each kind of case, which keeps many thousands quick.
  #marks() {
    const [r, zero, width] = [MARK_RADIUS, this.y(0), clamp(0.8 * this.slot, 1, 48)];
    const bar = (x, gain) => `M${x - width / 2},${zero}h${width}V${this.y(gain)}h${-width}z`;
    const looks = {
      win: ["win", bar],
      loss: ["loss", bar],
      tie: ["line tie", (x) => `M${x - width / 2},${zero}h${width}`],
      fixed: ["win", (x) => `M${x},0l${r},${2 * r}h${-2 * r}z`],
      broken: ["loss", (x) => `M${x},${this.height}l${r},${-2 * r}h${-2 * r}z`],
      failed: ["line", (x) => `M${x - r},${zero - r}l${2 * r},${2 * r}m0,${-2 * r}l${-2 * r},${2 * r}`],
    };
    return Object.entries(looks).map(([kind, [look, outline]]) => {
      const outlines = this.cases.map((each, place) => (each.kind === kind ? outline(this.x(place), each.gain) : ""));
      return element("path", { class: look, "data-kind": kind, d: outlines.join("") });
    });
  }

  // Where cases crowd, the pointer takes the one near it that stands out most.
  placeAt({ clientX }) {
    const offset = clientX - this.area.getBoundingClientRect().left - AXIS_WIDTH;
    const reach = this.slot < 2 * REACH ? REACH : 0;
    const placeOf = (x) => clamp(Math.floor(x / this.slot), 0, this.cases.length - 1);
    let best = placeOf(offset);
    for (let place = placeOf(offset - reach); place <= placeOf(offset + reach); place++) {
      if (Math.abs(this.cases[place].gain) > Math.abs(this.cases[best].gain)) best = place;
    }
    return best;
  }

  select(place) {
    const width = clamp(this.slot, 3, 60);
    this.selected = place;
    this.cursor.setAttribute("d", `M${this.x(place) - width / 2},0h${width}V${this.height}h${-width}z`);
    this.readout.textContent = wordsFor(this.cases[place]);
  }

  // A chosen case keeps its command on show, wherever the pointer goes.
  choose(chosen) {
    const place = this.cases.findIndex(({ reference }) => reference === chosen.reference);
    if (place >= 0) this.select(place); // a listed case may lie past those plotted
    this.commandLine.querySelector("span").textContent = `To replay ${chosen.label}:`;
    this.commandLine.querySelector("code").textContent = this.command + chosen.reference;
    this.commandLine.hidden = false;
  }

  // Where the clipboard is closed to the page, the command is left selected.
  #copyCommand() {
    const code = this.commandLine.querySelector("code");
    getSelection().selectAllChildren(code);
    navigator.clipboard?.writeText(code.textContent).catch(() => {});
  }

  #table(title, points) {
    const row = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
    const rows = points.map((point) => {
      const listed = caseOf(point, this.better);
      const button = element("button", { type: "button", title: "Show the command that replays it" }, listed.label);
      button.addEventListener("click", () => this.choose(listed));
      return row("td", [button, ...listed.scores, listed.change]);
    });
    return element("table", { "aria-label": title }, row("th", [title, "Baseline", "This run", "Difference"]), ...rows);
  }
}

for (const section of document.querySelectorAll("section")) new DifferencePlot(section);
