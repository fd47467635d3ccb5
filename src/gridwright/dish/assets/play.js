// The playground's controls. This script runs last.

const data = JSON.parse(byId("data").textContent);
const FRAME_WORK = 12; // ms of growing in one frame
const EDIT_WORK = 150; // ms; after an edit, most cultures are back at their day before it shows
const PIXELS = new Uint32Array(
  Uint8Array.from(data.colours.flatMap((colour) => `${colour}ff`.match(/\w\w/g)), (hex) => parseInt(hex, 16)).buffer,
);

class Playground {
  constructor() {
    this.address = new Address(() => this.culture.fragment());
    this.#buildPresets();
    this.#buildDna();
    this.#buildBrushes();
    this.#bindControls();
    this.#bindKeys();
    addEventListener("hashchange", ({ newURL }) => this.followLink(new URL(newURL)));
  }

  // A link opens paused, on the day at which it was taken.
  async followLink({ hash }) {
    try {
      const isLinked = hash.length > 1;
      await this.open(isLinked ? experimentIn(hash.slice(1), data.mostSide) : data.first);
      this.run(!isLinked && !data.opensPaused && !matchMedia("(prefers-reduced-motion)").matches);
    } catch ({ message }) {
      if (!this.culture) await this.open(data.first);
      this.run(false);
      byId("fault").textContent = `That address could not be opened: ${message}.`;
    }
  }

  async open(experiment) {
    const culture = new Culture(experiment, await cellsOf(experiment));
    const isResized = culture.width !== this.culture?.width || culture.height !== this.culture?.height;
    this.culture = culture;
    if (isResized) this.#buildBoard();
    byId("fault").textContent = "";
    this.changed();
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
    this.culture.regrow(0);
    this.changed();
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
    const { dna, dish, day, wantedDay, width, height, start } = this.culture;
    const { pointed } = this.board;
    this.board.draw();
    const goal = day < wantedDay && !this.isRunning ? ` of ${formatNumber(wantedDay)}` : "";
    byId("run").textContent = this.isGrowing ? "Pause" : "Run";
    byId("day").textContent = `Day ${formatNumber(day)}${goal}`;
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
    const board = new Board({ columns: width, rows: height, paint: (context) => this.#paintBoard(context) }, () => this.#draw());
    const { canvas } = (this.board = board);
    byId("dish").replaceChildren(canvas);
    let last;
    const paint = (from, to, isNewStroke) => {
      if (isNewStroke) this.address.remember();
      const density = Number(byId("brushes").querySelector(":checked").value);
      this.culture.paint(from, (last = to), density, Number(byId("width").value));
      this.changed();
    };
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      canvas.setPointerCapture(event.pointerId);
      paint(board.cellAt(event), board.cellAt(event), true);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (last && canvas.hasPointerCapture(event.pointerId)) paint(last, board.cellAt(event), false);
    });
    canvas.addEventListener("keydown", ({ key, repeat }) => {
      if (key === "Enter" && board.pointed) paint(board.pointed, board.pointed, !repeat);
    });
  }

  #buildPresets() {
    for (const { name, about, dna, side, start } of data.presets) {
      const button = byId("presets").appendChild(element("button", { type: "button", title: about }, name));
      button.addEventListener("click", async () => {
        this.address.remember();
        await this.open({ dna, start, width: side, height: side, day: 0 });
        this.run(true);
      });
    }
  }

  #buildDna() {
    this.entries = data.first.dna.map((_, total) => {
      const name = `Change at a total of ${total}`;
      const slider = element("input", { type: "range", min: -3, max: 3, "aria-label": name });
      const shown = element("b");
      let isMoving = false;
      slider.addEventListener("change", () => (isMoving = false));
      slider.addEventListener("input", () => {
        if (!isMoving) this.address.remember();
        isMoving = true;
        this.culture.dna[total] = slider.valueAsNumber;
        this.culture.regrow(this.culture.wantedDay);
        this.changed();
      });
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
    const startFrom = (start) => {
      this.address.remember();
      this.open({ ...this.culture, start, day: 0 });
    };
    const actions = {
      run: () => this.runOrPause(),
      step: () => this.step(),
      reset: () => this.reset(),
      empty: () => startFrom("empty"),
      center: () => startFrom("center"),
      noise: () => startFrom(`noise${Math.floor(1e6 * Math.random())}`),
      today: () => {
        this.address.remember();
        this.culture.rebase();
        this.changed();
      },
      save: () => save(this.culture.dish),
    };
    for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  }

  #bindKeys() {
    const controls = { " ": byId("run"), n: byId("step"), r: byId("reset"), ...this.brushes };
    addEventListener("keydown", (event) => {
      const control = controls[event.key.toLowerCase()];
      if (!control || isKeyTaken(event)) return;
      event.preventDefault();
      control.click();
    });
  }
}

// As a picture, which `dish run` reads.
function save(dish) {
  const lines = Array.from({ length: dish.height }, (_, y) => `${Array.from(dish.row(y), (density) => data.symbols[density]).join("")}\n`);
  const href = URL.createObjectURL(new Blob(lines, { type: "text/plain" }));
  element("a", { href, download: "dish.txt" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

await new Playground().followLink(location);
