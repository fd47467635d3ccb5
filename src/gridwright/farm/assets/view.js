// The farm in the player. A tile is [name, colour, mark], and a mark is [colour, points].

const EFFECTS = [null, "taken", "skipped"];
const FIGURE_COLOURS = { Score: "var(--blue)", Money: "var(--orange)", Labour: "var(--purple)" };
const VERB_COLOURS = {
  plant: "#2f9e77", harvest: "var(--blue)", destroy: "#d6568c", road: "var(--faint)",
  growup: "var(--purple)", warpgate: "var(--orange)", work: "#b59a2a",
};

function buildView(panel, data) {
  const farm = new FarmMaps(data);
  const toggles = panel.toggles({ distances: { label: "Distance from a gate", key: "d" } });
  panel.board({
    columns: data.size,
    rows: data.size,
    paint: (context, edge, step) => farm.paint(context, edge, step, panel.isOn("distances")),
    describe: (x, y, step) => farm.describe(x, y, step),
  });
  const charts = Object.entries(data.figures).map(([title, values]) => {
    const top = Math.max(...panel.player.panels.flatMap(({ play }) => play.data.figures[title]));
    const series = [{ values, colour: FIGURE_COLOURS[title] }];
    const chart = panel.chart({ title, series, top, height: panel.player.panels.length > 1 ? 42 : 58 });
    const label = title === "Score" && data.forfeit ? "Forfeited" : title;
    return element("div", { class: "track" }, panel.stats({ [label]: (step) => values[step] }), chart);
  });
  panel.card("", ...charts, actionTimeline(panel, data)).classList.add("tracks");
  panel.card("", lossBudget(panel, data));
  if (!data.forfeit) panel.finding(largestLoss(data, panel.player.panels.map(({ play }) => play.data)));
  const bands = distanceLegend(data.look);
  panel.card("", landLegend(data.look), element("div", { class: "overlay" }, toggles, bands));
}

// What each cell holds at each step, how far it is, and what the action did to it.
class FarmMaps {
  constructor(data) {
    this.data = data;
    this.area = data.size ** 2;
    this.cells = this.#summed(bytesOf(data.cells));
    this.distances = this.#summed(new Uint16Array(bytesOf(data.distances).buffer));
    this.effects = bytesOf(data.effects);
    this.sprites = new Map();
  }

  #summed(differences) {
    for (let i = this.area; i < differences.length; i++) differences[i] += differences[i - this.area];
    return differences;
  }

  #at(x, y, step) {
    const cell = y * this.data.size + x;
    return {
      held: this.cells[step * this.area + cell],
      distance: this.distances[this.data.distanceMapOfStep[step] * this.area + cell],
      effect: EFFECTS[this.effects[step * this.area + cell]],
    };
  }

  describe(x, y, step) {
    const { held, distance, effect } = this.#at(x, y, step);
    const facts = [`X ${x + 1}, Y ${y + 1}: ${this.data.look.tiles[held][0]}`, `distance ${distance}`];
    if (effect) facts.push(`${effect} by this ${this.data.verbOfStep[step]}`);
    if (this.data.petrified[step].includes(y * this.data.size + x)) facts.push("was crop until this turn");
    return facts.join(" · ");
  }

  // Copying ready pixels is several times quicker than filling thousands of polygons.
  paint(context, edge, step, showDistances) {
    const { size, look, corners, petrified } = this.data;
    const side = edge(size);
    if (this.image?.width !== side) {
      this.image = new ImageData(side, side);
      this.sprites.clear();
    }
    const pixels = new Uint32Array(this.image.data.buffer);
    for (let y = 0; y < size; y++) {
      for (let x = 0; x < size; x++) {
        const { held, distance, effect } = this.#at(x, y, step);
        const overlaid = showDistances && held <= look.held.rock;
        const band = overlaid ? look.bands.findLastIndex((each) => each[0] <= distance) : -1;
        const left = edge(x), top = edge(y), width = edge(x + 1) - left, height = edge(y + 1) - top;
        if (!width || !height) continue;
        // Cells differ in size by one pixel at most, so a bit each tells their width and height.
        const key = (((band + 1) * 256 + held) * 4 + EFFECTS.indexOf(effect)) * 4 + (width % 2) * 2 + (height % 2);
        if (!this.sprites.has(key)) {
          const [, own, mark] = look.tiles[held];
          const colour = overlaid ? look.bands[band][1] : own;
          const marks = [...(mark ? [overlaid ? shrunk(mark) : mark] : []), ...(look[effect] ?? [])];
          this.sprites.set(key, sprite(colour, marks, width, height));
        }
        const source = this.sprites.get(key);
        for (let row = 0, from = 0; row < height; row++) {
          for (let to = (top + row) * side + left, end = to + width; to < end; ) pixels[to++] = source[from++];
        }
      }
    }
    context.putImageData(this.image, 0, 0);
    const outline = (path, colour) => {
      for (const [strokeStyle, weight] of [[look.halo, 4], [colour, 2]]) {
        Object.assign(context, { strokeStyle, lineWidth: weight * devicePixelRatio });
        context.stroke(path);
      }
    };
    const [left, top, right, bottom] = corners[step].map((corner, i) => edge(i < 2 ? corner - 1 : corner));
    if (corners[step].length) outline(new Path2D(`M${left},${top}H${right}V${bottom}H${left}z`), look.ink);
    for (const cell of petrified[step]) {
      const ring = new Path2D();
      ring.arc(edge((cell % size) + 0.5), edge(Math.floor(cell / size) + 0.5), Math.max(edge(1), 7 * devicePixelRatio), 0, 2 * Math.PI);
      outline(ring, look.alarm);
    }
  }
}

const SPRITE_PAD = new OffscreenCanvas(256, 256).getContext("2d", { willReadFrequently: true });

function sprite(background, marks, width, height) {
  SPRITE_PAD.fillStyle = background;
  SPRITE_PAD.fillRect(0, 0, width, height);
  for (const [colour, points] of marks) {
    SPRITE_PAD.fillStyle = colour;
    SPRITE_PAD.beginPath();
    for (const [x, y] of points) SPRITE_PAD.lineTo(x * width, y * height);
    SPRITE_PAD.fill();
  }
  return new Uint32Array(SPRITE_PAD.getImageData(0, 0, width, height).data.buffer);
}

// A smaller mark, which lets the overlay show around it.
const shrunk = ([colour, points]) => [colour, points.map((point) => point.map((part) => 0.2 + 0.6 * part))];

function marksIcon(marks) {
  const shapes = marks.map(([fill, points]) => element("path", { d: `M${points.join("L")}Z`, fill }));
  return element("svg", { viewBox: "0 0 1 1", width: 15, height: 15 }, ...shapes);
}

function landLegend({ tiles, held, warningPlants, taken, skipped, alarm }) {
  const entry = (label, [, background, ...marks]) => ({ label, background, symbol: marksIcon(marks.filter(Boolean)) });
  const ramp = tiles.slice(1, warningPlants).map(([, colour]) => colour);
  const soil = tiles[held.bare][1];
  return legend([
    ...Object.entries(held).map(([label, code]) => entry(label, tiles[code])),
    { label: `crop of 1 to ${warningPlants - 1}`, background: `linear-gradient(90deg,${ramp})`, style: "width:44px" },
    entry(`${warningPlants} or more: rock at ${held.rock}`, tiles[warningPlants]),
    { label: "just turned to rock", background: soil, style: `border:2px solid ${alarm};border-radius:50%` },
    entry("taken", [, soil, ...taken]),
    entry("skipped: could not pay", [, soil, ...skipped]),
  ]);
}

function distanceLegend({ bands }) {
  return legend(bands.map(([least, background]) => ({ label: `${least}+`, background })));
}

function actionTimeline(panel, { verbs, verbOfStep }) {
  const lanes = verbs.map((verb) => ({
    steps: verbOfStep.flatMap((played, step) => (played === verb ? [step] : [])),
    colour: VERB_COLOURS[verb],
  }));
  const names = verbs.map((verb, row) => {
    const name = element("li", {}, element("span", {}, verb), formatNumber(lanes[row].steps.length));
    panel.onStep((step) => name.classList.toggle("now", verbOfStep[step] === verb));
    return name;
  });
  const timeline = panel.timeline({ title: "Actions", lanes, height: 13 * verbs.length });
  return element("div", { class: "track" }, element("ul", { class: "lanes" }, ...names), timeline);
}

// Why a plan is behind the best beside it, or else behind the ceiling.
function largestLoss(data, plans) {
  const score = ({ figures, forfeit }) => (forfeit ? 0 : figures.Score.at(-1));
  const best = plans.reduce((a, b) => (score(b) > score(a) ? b : a), data);
  const gap = (cause) => data.losses[cause].at(-1) - (best === data ? 0 : best.losses[cause].at(-1));
  const cause = Object.keys(data.losses).reduce((a, b) => (gap(b) > gap(a) ? b : a));
  return best === data
    ? `Its largest loss is “${cause}”: ${formatNumber(gap(cause))} of the ${formatNumber(data.ceiling - score(data))} plants lost.`
    : `It is ${formatNumber(score(best) - score(data))} behind. The widest gap is “${cause}”, where it loses ${formatNumber(gap(cause))} more.`;
}

// Each cause's plants so far, as a number and as a bar inside the pale bar of its final loss.
function lossBudget(panel, { losses, forfeit, ceiling }) {
  const { lastStep } = panel.play;
  const causes = Object.entries(losses).map(([label, values]) => [label, (step) => values[step]]);
  if (forfeit) causes.push([forfeit[0], (step) => (step === lastStep ? forfeit[1] : 0)]);
  // Plays side by side share one scale.
  const finals = ({ play: { data } }) => [...Object.values(data.losses).map((values) => values.at(-1)), data.forfeit?.[1] ?? 0];
  const most = Math.max(1, ...panel.player.panels.flatMap(finals));
  const share = (plants) => `${(100 * Math.max(0, plants)) / most}%`;
  const rows = causes.map(([label, lost]) => {
    const number = element("span", { "data-loss": label });
    const soFar = element("small", {}, number, " of ");
    const figures = element("dd", {}, soFar, formatNumber(lost(lastStep)));
    const row = element("div", { style: `--final:${share(lost(lastStep))}` }, element("dt", {}, label), figures);
    panel.onStep((step) => {
      number.textContent = formatNumber(lost(step));
      soFar.hidden = step === 0 || step === lastStep;
      row.style.setProperty("--now", share(lost(step)));
    });
    return row;
  });
  const total = causes.reduce((sum, [, lost]) => sum + lost(lastStep), 0);
  const title = element("h3", {}, `Loss budget: ${formatNumber(total)} plants lost in all, of a ceiling of ${formatNumber(ceiling)}`);
  return element("div", { class: "budget" }, title, element("dl", {}, ...rows));
}
