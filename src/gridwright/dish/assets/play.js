// The playground's controls. This script runs last.

const data = JSON.parse(byId("data").textContent);
const FRAME_WORK = 12; // ms of growing in one frame
const EDIT_WORK = 150; // ms; after an edit, most cultures are back at their day before it shows
const MOST_ASPECT = 4; // past this, the short side of a dish is stretched
const PIXELS = new Uint32Array(
  Uint8Array.from(data.colours.flatMap((colour) => `${colour}ff`.match(/\w\w/g)), (hex) => parseInt(hex, 16)).buffer,
);

class Playground {
  constructor() {
    this.address = new Address(() => (this.before || this.opening ? null : entryOf(this.culture.snapshot())));
    this.#buildPresets();
    this.#buildDna();
    this.#buildBrushes();
    this.#bindControls();
    this.#bindPointers();
    addEventListener("popstate", () => this.followAddress());
  }

  // A page that was written again opens on its own experiment, and Back leads to the old one.
  async begin() {
    const { isOutdated } = this.address;
    if (!isOutdated && (history.state || location.hash.length > 1)) return this.followAddress();
    const experiment = await withCells(data.first);
    if (isOutdated) this.address.write(entryOf(experiment), "pushState");
    this.#open(experiment);
    this.run(!data.opensPaused && !matchMedia("(prefers-reduced-motion)").matches);
  }

  // An entry of the history, or a link, opens paused on its day.
  async followAddress() {
    const opening = (this.opening = {});
    Object.assign(this, { before: null, isRunning: false });
    let [experiment, fault] = [history.state?.experiment, ""];
    try {
      experiment ??= await withCells(location.hash.length > 1 ? experimentIn(location.hash.slice(1), data.mostSide) : data.first);
    } catch ({ message }) {
      experiment = this.culture?.snapshot() ?? (await withCells(data.first));
      fault = `That address could not be opened: ${message}.`;
    }
    if (this.opening !== opening) return;
    this.opening = null;
    this.#open(experiment);
    byId("fault").textContent = fault;
  }

  // Every change that loses something goes through here. All that one press of a pointer changes
  // is one entry of the history.
  edit(change) {
    this.before ??= this.culture.snapshot();
    change();
    this.changed();
    if (!this.isPressed) this.#keepEdit();
  }

  #keepEdit() {
    const { before } = this;
    this.before = null;
    if (!before) return;
    if (!this.culture.continues(before)) {
      this.address.write(entryOf(before));
      this.address.push();
    }
    this.#completeAddress();
  }

  #dropEdit() {
    const { before } = this;
    this.before = null;
    if (before) this.#open(before);
  }

  async #completeAddress() {
    if (!this.culture.start) await this.culture.spellStart();
    this.address.update();
  }

  #open(experiment) {
    const isResized = experiment.width !== this.culture?.width || experiment.height !== this.culture?.height;
    this.culture = new Culture(experiment);
    if (isResized) this.#buildBoard();
    byId("fault").textContent = "";
    this.changed();
    this.#completeAddress();
  }

  run(isRunning) {
    Object.assign(this, { isRunning, owedDays: 0 });
    this.#draw();
    this.#wake();
  }

  get isGrowing() {
    return this.isRunning || this.culture.day < this.culture.wantedDay;
  }

  // Pausing also gives up on a far day that has not been reached.
  runOrPause() {
    const { isGrowing } = this;
    this.culture.wantedDay = this.culture.day;
    this.run(!isGrowing);
    this.changed();
  }

  step() {
    this.run(false);
    this.culture.wantedDay = this.culture.day + 1;
    this.changed();
  }

  reset() {
    this.run(false);
    this.edit(() => this.culture.regrow(0));
  }

  changed(milliseconds = EDIT_WORK) {
    this.culture.catchUp(milliseconds);
    this.address.update();
    this.#draw();
    this.#wake();
  }

  #wake() {
    if (this.frame || !this.isGrowing) return;
    const then = this.then ?? performance.now();
    this.frame = requestAnimationFrame((now) => {
      const { culture } = this;
      const isOnTime = this.isRunning && culture.day === culture.wantedDay;
      if (isOnTime) {
        // A hidden tab gets no frames, and should not leap when it is shown again.
        this.owedDays += clamp((now - then) / 1000, 0, 0.1) * byId("speed").value;
        culture.wantedDay += Math.floor(this.owedDays);
        this.owedDays %= 1;
      }
      if (culture.day < culture.wantedDay) this.changed(FRAME_WORK);
      if (isOnTime) culture.wantedDay = culture.day; // a slow machine runs slower, and owes nothing
      Object.assign(this, { frame: null, then: now });
      this.#wake();
      this.then = null;
    });
  }

  #draw() {
    const { dna, dish, day, wantedDay, width, height, start, firstDay } = this.culture;
    const dayName = (days) => formatNumber(BigInt(firstDay) + BigInt(days));
    const { pointed } = this.board;
    this.board.draw();
    const goal = day < wantedDay && !this.isRunning ? ` of ${dayName(wantedDay)}` : "";
    byId("run").textContent = this.isGrowing ? "Pause" : "Run";
    byId("day").textContent = `Day ${dayName(day)}${goal}`;
    byId("alive").textContent = `${formatNumber(this.alive)} of ${width} × ${height} alive`;
    const total = pointed && dish.total(pointed.x, pointed.y);
    byId("readout").textContent = pointed
      ? `Row ${pointed.y + 1}, column ${pointed.x + 1}: density ${dish.row(pointed.y)[pointed.x]}, total ${total}, so ${signed(dna[total])}.`
      : "Drag on the dish to paint it.";
    this.entries.forEach(({ label, slider, shown }, place) => {
      label.ariaCurrent = place === total;
      slider.value = dna[place];
      shown.textContent = signed(dna[place]);
    });
    const preset = data.presets.find((each) => `${each.dna}` === `${dna}` && each.start === start);
    for (const button of byId("presets").children) button.ariaPressed = button.textContent === preset?.name;
    byId("about").textContent = preset?.about ?? "An experiment of your own.";
    byId("regrowth").textContent = `After a change, ${firstDay ? `the dish of day ${dayName(0)}` : "the start"} grows again to the same day.`;
    const command = `gridwright dish run dish.txt --dna ${dna} --days 1000 --out later.png`;
    if (byId("command").textContent !== command) byId("command").textContent = command; // keeps a selection
  }

  #paintBoard(context) {
    const { dish, width, height } = this.culture;
    const pixels = new Uint32Array(this.image.data.buffer);
    let alive = 0;
    for (let y = 0; y < height; y++) {
      const row = dish.row(y);
      for (let x = 0; x < width; x++) {
        pixels[y * width + x] = PIXELS[row[x]];
        alive += row[x] ? 1 : 0;
      }
    }
    this.alive = alive;
    stretch(context, this.image);
  }

  #buildBoard() {
    const { width, height } = this.culture;
    this.image = new ImageData(width, height);
    const tallness = clamp(1, width / (MOST_ASPECT * height), (MOST_ASPECT * width) / height);
    const board = new Board({ columns: width, rows: height, tallness, paint: (context) => this.#paintBoard(context) }, () => this.#draw());
    const { canvas } = (this.board = board);
    byId("dish").replaceChildren(canvas);
    let last;
    const paint = (from, to) => {
      const density = Number(byId("brushes").querySelector(":checked").value);
      this.edit(() => this.culture.paint(from, (last = to), density, Number(byId("width").value)));
    };
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button || !event.isPrimary) return;
      canvas.setPointerCapture(event.pointerId);
      paint(board.cellAt(event), board.cellAt(event));
    });
    canvas.addEventListener("pointermove", (event) => {
      if (this.before && canvas.hasPointerCapture(event.pointerId)) paint(last, board.cellAt(event));
    });
    canvas.addEventListener("keydown", ({ key, repeat }) => {
      if (key === "Enter" && !repeat && board.pointed) paint(board.pointed, board.pointed);
    });
  }

  async #startFrom({ dna, width, height }, start) {
    const experiment = await withCells({ dna, width, height, start, day: 0 });
    this.edit(() => this.#open(experiment));
  }

  #buildPresets() {
    for (const { name, about, dna, side, start } of data.presets) {
      const button = byId("presets").appendChild(element("button", { type: "button", title: about }, name));
      button.addEventListener("click", async () => {
        await this.#startFrom({ dna, width: side, height: side }, start);
        this.run(true);
      });
    }
  }

  #buildDna() {
    this.entries = data.first.dna.map((_, total) => {
      const name = `Change at a total of ${total}`;
      const slider = element("input", { type: "range", min: -3, max: 3, "aria-label": name });
      const shown = element("b");
      slider.addEventListener("input", () =>
        this.edit(() => {
          this.culture.dna[total] = slider.valueAsNumber;
          this.culture.regrow(this.culture.wantedDay);
        }),
      );
      const label = byId("dna").appendChild(element("label", {}, shown, slider, element("small", {}, `${total}`)));
      return { label, slider, shown };
    });
  }

  #buildBrushes() {
    this.brushes = data.colours.map((colour, density) => {
      const radio = element("input", { type: "radio", name: "density", value: density, "aria-label": `Density ${density}` });
      radio.checked = density === MOST_DENSITY;
      const swatch = element("span", { class: "swatch", style: `background:${colour}` });
      byId("brushes").append(element("label", {}, radio, swatch, `${density}`));
      return radio;
    });
  }

  #bindControls() {
    const startFrom = (start) => this.#startFrom(this.culture, start);
    const actions = {
      run: () => this.runOrPause(),
      step: () => this.step(),
      reset: () => this.reset(),
      empty: () => startFrom("empty"),
      center: () => startFrom("center"),
      noise: () => startFrom(`noise${Math.floor(1e6 * Math.random())}`),
      today: () => this.edit(() => this.culture.rebase()),
      save: () => save(this.culture.dish),
    };
    for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
    const controls = { " ": byId("run"), n: byId("step"), r: byId("reset"), ...this.brushes };
    bindShortcuts(new Map(Object.entries(controls).map(([key, control]) => [key, () => control.click()])));
  }

  // A press that turns out to be a scroll or a pinch was no edit.
  #bindPointers() {
    const listen = (type, listener) => addEventListener(type, listener, true);
    listen("pointerdown", ({ isPrimary }) => {
      if (isPrimary) this.#keepEdit();
      else this.#dropEdit();
      this.isPressed = true;
    });
    listen("pointerup", () => {
      this.isPressed = false;
      this.#keepEdit();
    });
    listen("pointercancel", () => {
      this.isPressed = false;
      this.#dropEdit();
    });
    listen("keydown", () => (this.isPressed &&= Boolean(this.before))); // a menu can swallow the release
  }
}

// The history holds the cells themselves, so that Back never waits for them to be spelled.
const entryOf = (experiment) => ({ experiment, fragment: experiment.start ? fragmentOf(experiment) : "" });
const withCells = async (experiment) => ({ ...experiment, firstCells: await cellsOf(experiment) });

// As a picture, which `dish run` reads.
function save(dish) {
  const lines = Array.from({ length: dish.height }, (_, y) => `${Array.from(dish.row(y), (density) => data.symbols[density]).join("")}\n`);
  const href = URL.createObjectURL(new Blob(lines, { type: "text/plain" }));
  element("a", { href, download: "dish.txt" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

await new Playground().begin();
