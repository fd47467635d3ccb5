// An experiment is {dna, width, height, start, firstDay, day}, and an address can hold all of it.
//
// A start is spelled `empty`, `center`, `noiseN` for a seed N, or `cells.` and then the densities,
// a byte each, deflated and in base64url. If it was grown before the page was written, `firstDay`
// has the digits of its age. `day` counts from the start.

const DNA_PATTERN = /^(-?[0-3],){15}-?[0-3]$/;

function fragmentOf({ dna, width, height, start, firstDay, day }) {
  return `dna=${dna}&size=${width}x${height}${firstDay ? `&from=${firstDay}` : ""}&day=${day}&start=${start}`;
}

// Throws an Error that says what is wrong.
function experimentIn(fragment, mostSide) {
  const fields = new URLSearchParams(fragment);
  const field = (name, pattern) => pattern.exec(fields.get(name) ?? "") ?? refuse(`its ${name} is missing or damaged`);
  const [width, height] = field("size", /^([1-9]\d*)x([1-9]\d*)$/).slice(1).map(Number);
  if (Math.max(width, height) > mostSide) refuse(`its dish is over ${mostSide} cells a side`);
  const dna = field("dna", DNA_PATTERN)[0].split(",").map(Number);
  const start = field("start", /^(empty|center|noise\d{1,9}|cells\.[\w-]+)$/)[0];
  const firstDay = fields.has("from") ? field("from", /^\d{1,100}$/)[0] : "";
  return { dna, width, height, start, firstDay, day: Number(field("day", /^\d{1,9}$/)[0]) };
}

function refuse(reason) {
  throw new Error(reason);
}

async function cellsOf({ start, width, height }) {
  const cells = new Uint8Array(width * height);
  if (start === "center") cells[(height >> 1) * width + (width >> 1)] = MOST_DENSITY;
  if (start.startsWith("noise")) fillWithNoise(cells, Number(start.slice("noise".length)));
  if (start.startsWith("cells.")) {
    await inflateInto(cells, start.slice("cells.".length)).catch(() => refuse("its cells are cut short or damaged"));
  }
  return cells;
}

async function spelled(cells) {
  const packed = new Response(new Blob([cells]).stream().pipeThrough(new CompressionStream("deflate")));
  const binary = Array.from(new Uint8Array(await packed.arrayBuffer()), (byte) => String.fromCharCode(byte));
  return `cells.${btoa(binary.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

// Piece by piece, so that too much data stops at the end of the dish.
async function inflateInto(cells, base64url) {
  const packed = new Blob([bytesOf(base64url.replaceAll("-", "+").replaceAll("_", "/"))]);
  const reader = packed.stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  let filled = 0;
  for (let piece; (piece = (await reader.read()).value); filled += piece.length) cells.set(piece, filled);
  if (filled < cells.length || cells.some((density) => density > MOST_DENSITY)) refuse("not a dish");
}

// MurmurHash3's last mixing step, on a counter. Addresses that were sent depend on it.
function fillWithNoise(cells, seed) {
  for (let at = 0; at < cells.length; at++) {
    let bits = at + Math.imul(seed, 0x9e3779b9);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    cells[at] = bits >>> 30;
  }
}

// An experiment under way. Its dish is always its start, grown by its DNA for `day` days.
class Culture {
  // `firstCells` are never changed in place. `start` is null until painted cells have been spelled.
  constructor({ dna, width, height, start, firstCells, firstDay = "", day }) {
    Object.assign(this, { dna: [...dna], width, height, start, firstCells, firstDay });
    this.regrow(day);
  }

  // All that the constructor needs to make it again.
  snapshot() {
    const { dna, width, height, start, firstCells, firstDay, wantedDay } = this;
    return { dna: [...dna], width, height, start, firstCells, firstDay, day: wantedDay };
  }

  // Whether a snapshot is of this same experiment, on this day or an earlier one.
  continues({ dna, width, height, firstCells, day }) {
    const isSameStart = width === this.width && height === this.height && firstCells.every((density, at) => density === this.firstCells[at]);
    return isSameStart && `${dna}` === `${this.dna}` && day <= this.wantedDay;
  }

  // Back to the start. `catchUp` then leads to `wantedDay`.
  regrow(wantedDay) {
    Object.assign(this, { wantedDay, day: 0, dish: new Dish(this.width, this.height, this.firstCells) });
  }

  // Grow for at most so long, so that the page stays alive.
  catchUp(milliseconds) {
    const deadline = performance.now() + milliseconds;
    for (; this.day < this.wantedDay && performance.now() < deadline; this.day++) this.dish.step(this.dna);
  }

  // Make today's dish the start.
  rebase() {
    Object.assign(this, { firstCells: this.dish.cells(), start: null, firstDay: "", day: 0, wantedDay: 0 });
  }

  // A square brush, dragged from one cell to another.
  paint(from, to, density, side) {
    const steps = Math.max(1, Math.abs(to.x - from.x), Math.abs(to.y - from.y));
    for (let step = 0; step <= steps; step++) {
      const [left, top] = ["x", "y"].map((axis) => Math.round(from[axis] + ((to[axis] - from[axis]) * step) / steps) - (side >> 1));
      for (let y = Math.max(0, top); y < Math.min(this.height, top + side); y++) {
        this.dish.row(y).fill(density, Math.max(0, left), left + side);
      }
    }
    this.rebase();
  }

  async spellStart() {
    const { firstCells } = this;
    const start = await spelled(firstCells);
    if (this.firstCells === firstCells) this.start = start;
  }
}
