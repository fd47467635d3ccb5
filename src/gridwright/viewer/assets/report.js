// The difference on each case, with the better side always up: as bars, or as dots against a
// feature. Failures, and differences too large for the scale, have lanes above and below.
//
// A gain is a difference, turned so that more is better. Every figure comes ready from Python.

const [AXIS_WIDTH, FOOT_HEIGHT, LANE_HEIGHT, MARK_RADIUS, REACH] = [72, 22, 30, 5, 2]; // pixels
const OUTLYING = 5; // times the upper quartile of the gains' sizes
const FAILURE_RANKS = { fixed: Number.MAX_VALUE, broken: -Number.MAX_VALUE, "both fail": 0 };

const extent = (values) => values.reduce(([least, most], each) => [Math.min(least, each), Math.max(most, each)], [Infinity, -Infinity]);
const rankOf = ({ kind, gain }) => FAILURE_RANKS[kind] ?? gain;
const wordsFor = ({ label, before, after, change, remark = "" }) => `${label}: ${before} → ${after} (${change})${remark}`;
const caseOf = ([label, before, after, change, kind, gain, reference = label], place) => ({ label, before, after, change, kind, gain, reference, place });

// About so many round numbers, evenly spaced, that enclose the values.
function ticksAround(values, count) {
  const [least, most] = extent(values);
  if (least === most) return [least - 1, least, least + 1];
  const rough = Math.max((most - least) / count, values.every(Number.isInteger) ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const [first, last] = [Math.floor(least / gap), Math.ceil(most / gap)];
  return Array.from({ length: last - first + 1 }, (_, place) => (first + place) * gap);
}

// The scale leaves out what would flatten all other cases: outliers, and an interval that they
// have widened. A failure is such an outlier in the relative score, where it counts as 0.
function gainTicks(cases, interval, isRelative) {
  const gains = cases.filter(({ kind }) => kind === "win" || kind === "loss").map(({ gain }) => gain);
  const sizes = Float64Array.from(gains, Math.abs).sort();
  const usual = gains.filter((gain) => Math.abs(gain) <= OUTLYING * sizes[Math.ceil(0.75 * (sizes.length - 1))]);
  const isWidened = usual.length < gains.length || (isRelative && cases.some(({ kind }) => FAILURE_RANKS[kind]));
  return ticksAround([0, ...usual, ...(interval && !isWidened ? interval : [])], 6);
}

// An axis has `cases` from left to right, each with its `share` of the way across, and `labels`
// of [share, text]. `spanOf(group)` gives the shares between which a group's mean is drawn.
function axisInTurn(cases) {
  return { cases: cases.map((each, place) => ({ ...each, share: (place + 0.5) / cases.length })), labels: [] };
}

// Numbers come before text.
function byValue(a, b) {
  if (typeof a !== typeof b) return typeof a === "number" ? -1 : 1;
  return typeof a === "number" ? a - b : a.localeCompare(b, "en", { numeric: true });
}

// Numbers lie to scale. If any value is text, each has a column.
function axisOfFeature(allCases, { name, values }, mostLabels) {
  const cases = allCases.filter(({ place }) => values[place] !== null);
  const distinct = [...new Set(cases.map(({ place }) => values[place]))];
  const isNumeric = distinct.every((value) => typeof value === "number");
  distinct.sort(byValue);
  const columns = new Map(distinct.map((value, column) => [value, column]));
  const position = (value) => (isNumeric ? value : columns.get(value));
  const [least, most] = [distinct[0], distinct.at(-1)].map(position);
  const gaps = distinct.slice(1).map((value, before) => position(value) - position(distinct[before]));
  const room = gaps.length ? Math.max(extent(gaps)[0], (most - least) / 100) : 1; // about each value
  const shareAt = (at) => (at - least + room / 2) / (most - least + room);
  // Cases of one value stand side by side, so that their number shows.
  const spread = (place) => (distinct.length > 50 ? 0 : (((place * 0.618034) % 1) - 0.5) * 0.6 * room);
  const marked = isNumeric && distinct.length > 2 ? ticksAround(distinct, mostLabels).filter((tick) => least <= tick && tick <= most) : [];
  const labelled = marked.length > 1 ? marked : distinct.filter((_, column) => column % Math.ceil(distinct.length / mostLabels) === 0);
  const placed = (each) => ({ ...each, share: shareAt(position(values[each.place]) + spread(each.place)), remark: `, ${name} = ${values[each.place]}` });
  return {
    cases: cases.map(placed).sort((a, b) => a.share - b.share),
    labels: labelled.map((value) => [shareAt(position(value)), isNumeric ? briefly(value) : `${value}`]),
    spanOf: ({ low, high }) => [shareAt(position(low) - 0.4 * room), shareAt(position(high) + 0.4 * room)],
  };
}

function briefly(number, options = {}) {
  const notation = Math.abs(number) >= 1e6 ? "compact" : number && Math.abs(number) < 1e-4 ? "scientific" : "standard";
  return number.toLocaleString("en-US", { notation, maximumSignificantDigits: 7, ...options }).replace("-", "−");
}

class DifferencePlot {
  constructor(section) {
    const { cases, lists, ...figures } = JSON.parse(section.querySelector("script").textContent);
    Object.assign(this, figures, { inOrder: cases.map(caseOf), part: (selector) => section.querySelector(selector) });
    this.ticks = gainTicks(this.inOrder, this.#meanGain(this.whole).interval, this.isRelative);
    for (const [title, listed] of Object.entries(lists)) {
      if (listed.length) this.part(".lists").append(this.#table(title, listed.map(caseOf)));
    }
    this.choice = this.part("select");
    for (const { name } of this.features) this.choice.add(new Option(`against ${name}`, name, false, name === this.mainFeature));
    this.choice.addEventListener("change", () => this.draw());
    this.part(".command button").addEventListener("click", () => this.#copyCommand());
    this.area = this.part(".plot");
    this.area.addEventListener("pointermove", (event) => this.select(this.placeAt(event)));
    this.area.addEventListener("click", (event) => this.choose(this.axis.cases[this.placeAt(event)]));
    this.area.addEventListener("keydown", ({ key }) => {
      const move = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (move) this.choose(this.axis.cases[clamp(this.selected + move, 0, this.axis.cases.length - 1)]);
    });
    this.draw();
    new ResizeObserver(() => this.draw()).observe(this.area);
  }

  x(share) {
    return AXIS_WIDTH + share * (this.width - AXIS_WIDTH);
  }

  y(gain) {
    const [least, most] = [this.ticks[0], this.ticks.at(-1)];
    if (gain > most) return LANE_HEIGHT / 2;
    if (gain < least) return this.height - LANE_HEIGHT / 2;
    return LANE_HEIGHT + ((most - gain) / (most - least)) * (this.height - 2 * LANE_HEIGHT);
  }

  isOffScale(gain) {
    return gain < this.ticks[0] || gain > this.ticks.at(-1);
  }

  draw() {
    Object.assign(this, { width: this.area.clientWidth, height: this.area.clientHeight - FOOT_HEIGHT, selected: -1 });
    this.feature = this.features[this.choice.selectedIndex - 2];
    const cases = this.choice.selectedIndex ? this.inOrder : [...this.inOrder].sort((a, b) => Math.sign(rankOf(b) - rankOf(a)));
    this.axis = this.feature ? axisOfFeature(cases, this.feature, Math.floor(this.width / 90)) : axisInTurn(cases);
    this.slot = (this.width - AXIS_WIDTH) / cases.length;
    this.cursor = element("path", { class: "band" });
    const rules = element("path", { class: "rule", d: this.ticks.map((gain) => `M${AXIS_WIDTH},${this.y(gain)}H${this.width}`).join("") });
    const means = this.feature?.groups.length
      ? this.feature.groups.map((group) => ({ ...this.#meanGain(group), span: this.axis.spanOf(group) }))
      : [{ ...this.#meanGain(this.whole), span: [0, 1] }];
    const side = (top, words) => element("span", { class: "side", style: `top:${top}px;width:${AXIS_WIDTH - 8}px` }, words);
    const tickStyle = { signDisplay: "exceptZero", style: this.isRelative ? "percent" : "decimal" };
    this.area.replaceChildren(
      element("svg", {}, rules, ...this.#marks(), ...means.flatMap((each) => this.#mean(each)), this.cursor),
      ...this.ticks.map((gain) => side(this.y(gain), briefly(gain * this.better, tickStyle))),
      side(MARK_RADIUS, "↑ better"),
      side(this.height - MARK_RADIUS, "↓ worse"),
      ...this.axis.labels.map(([share, words]) => element("span", { class: "foot", style: `left:${this.x(share)}px` }, words)),
    );
    const counts = {
      "Off the scale, at the edge": this.axis.cases.filter(({ kind, gain }) => !(kind in FAILURE_RANKS) && this.isOffScale(gain)).length,
      [`Without ${this.feature?.name}, and left out`]: cases.length - this.axis.cases.length,
    };
    const told = Object.entries(counts).flatMap(([what, count]) => (count ? `${what}: ${formatNumber(count)} of the cases.` : []));
    if (means.some(({ mean }) => this.isOffScale(mean))) told.push("A mean is off the scale, and drawn at the edge.");
    this.part(".unplotted").textContent = told.join(" ");
    this.part(".readout").textContent = "Point at a case to read it. Press it, or use the arrow keys, for its replay.";
    if (this.chosen) this.choose(this.chosen);
  }

  #meanGain({ mean_difference: mean, interval_low: low, interval_high: high }) {
    return { mean: mean && mean * this.better, interval: low === null ? null : [low * this.better, high * this.better] };
  }

  #mean({ mean, interval, span }) {
    if (mean === null) return [];
    const [left, right] = span.map((share) => this.x(clamp(share, 0, 1)));
    const across = (gain) => `M${left},${this.y(gain)}H${right}`;
    const band = interval ? `${across(interval[0])}V${this.y(interval[1])}H${left}z` : "";
    return [element("path", { class: "band mean", d: band }), element("path", { class: "line mean", d: across(mean) })];
  }

  // One path for each kind of case, which keeps many thousands quick.
  #marks() {
    const [r, zero] = [MARK_RADIUS, this.y(0)];
    const width = this.feature ? clamp(100 / Math.sqrt(this.axis.cases.length), 2, 7) : clamp(0.8 * this.slot, 1, 48);
    const dot = (x, gain) => `M${x - width / 2},${this.y(gain)}a${width / 2},${width / 2} 0 1 0 0,-0.01z`;
    const bar = (x, gain) => `M${x - width / 2},${zero}h${width}V${this.y(gain)}h${-width}z`;
    const looks = {
      win: ["win", this.feature ? dot : bar],
      loss: ["loss", this.feature ? dot : bar],
      tie: ["line tie", (x) => `M${x - width / 2},${zero}h${width}`],
      fixed: ["win", (x) => `M${x},0l${r},${2 * r}h${-2 * r}z`],
      broken: ["loss", (x) => `M${x},${this.height}l${r},${-2 * r}h${-2 * r}z`],
      "both fail": ["line", (x) => `M${x - r},${zero - r}l${2 * r},${2 * r}m0,${-2 * r}l${-2 * r},${2 * r}`],
    };
    return Object.entries(looks).map(([kind, [look, outline]]) => {
      const outlines = this.axis.cases.map((each) => (each.kind === kind ? outline(this.x(each.share), each.gain) : ""));
      return element("path", { class: look, "data-kind": kind, d: outlines.join("") });
    });
  }

  // The nearest dot. Where bars crowd, the one near the pointer that stands out most.
  placeAt({ clientX, clientY }) {
    const { left, top } = this.area.getBoundingClientRect();
    const { cases } = this.axis;
    const distances = cases.map((each) => {
      const across = Math.abs(this.x(each.share) + left - clientX);
      return this.feature ? Math.hypot(across, this.y(rankOf(each)) + top - clientY) : Math.max(across, REACH);
    });
    const [nearest] = extent(distances);
    const near = [...cases.keys()].filter((place) => distances[place] === nearest);
    return near.reduce((best, place) => (Math.abs(rankOf(cases[place])) > Math.abs(rankOf(cases[best])) ? place : best));
  }

  select(place) {
    const chosen = this.axis.cases[(this.selected = place)];
    const width = this.feature ? 16 : clamp(this.slot, 3, 60);
    const [top, height] = this.feature ? [this.y(rankOf(chosen)) - width / 2, width] : [0, this.height];
    this.cursor.setAttribute("d", `M${this.x(chosen.share) - width / 2},${top}h${width}v${height}h${-width}z`);
    this.part(".readout").textContent = wordsFor(chosen);
  }

  // A chosen case keeps its command on show, wherever the pointer goes.
  choose(chosen) {
    this.chosen = chosen;
    const place = this.axis.cases.findIndex(({ reference }) => reference === chosen.reference);
    if (place >= 0) this.select(place); // a listed case may not be plotted
    this.part(".command span").textContent = wordsFor(this.axis.cases[place] ?? chosen);
    this.part(".command code").textContent = this.command + chosen.reference;
    this.part(".command").hidden = false;
  }

  // Where the clipboard is closed to the page, the command is left selected.
  #copyCommand() {
    const code = this.part(".command code");
    getSelection().selectAllChildren(code);
    navigator.clipboard?.writeText(code.textContent).catch(() => {});
  }

  #table(title, cases) {
    const row = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
    const rows = cases.map((listed) => {
      const button = element("button", { type: "button", title: "Show the command that replays it" }, listed.label);
      button.addEventListener("click", () => this.choose(listed));
      return row("td", [button, listed.before, listed.after, listed.change]);
    });
    return element("table", { "aria-label": title }, row("th", [title, "Baseline", "This run", "Difference"]), ...rows);
  }
}

for (const section of document.querySelectorAll("section")) new DifferencePlot(section);
