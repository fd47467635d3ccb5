// One play's part of the page. A problem's `buildView(panel, data)` fills it by these methods.

const MOST_OPEN_NOTES = 3;

class Panel {
  constructor(play, player) {
    Object.assign(this, { play, player, updates: [], boxes: {}, step: 0 });
    this.heading = this.#heading();
    const caption = element("p", { class: "caption" });
    this.onStep((step) => (caption.textContent = play.captions[step]));
    this.onStep((step) => this.stage.classList.toggle("faulty", step === play.faultStep));
    this.stage = element("div", { class: "stage" }, caption);
    this.side = element("div", { class: "side", "data-name": play.name });
    this.root = element("section", { class: "play" }, this.heading, this.stage, this.side);
  }

  // `update(step)` runs whenever the step, a toggle or the cell under the pointer changes.
  onStep(update) {
    this.updates.push(update);
  }

  draw(step = this.step) {
    this.step = Math.min(step, this.play.lastStep);
    for (const update of this.updates) update(this.step);
  }

  // Takes what a Board does, and `describe(x, y, step)` for the readout. Returns the Board.
  board(options) {
    const board = new Board(options, () => this.draw());
    const readout = element("p", { class: "readout" });
    this.stage.prepend(board.canvas); // above the caption, whose length changes
    this.stage.append(readout);
    this.onStep((step) => {
      board.draw(step);
      readout.textContent = board.pointed
        ? options.describe(board.pointed.x, board.pointed.y, step)
        : "Point at a cell to read it.";
    });
    return board;
  }

  // A sentence for the first screen: why this play scored as it did.
  finding(sentence) {
    this.heading.querySelector(".notes").before(element("p", { class: "finding" }, sentence));
  }

  // A link to a step, which also brings the board into sight.
  linkTo(step, ...children) {
    const link = element("a", { href: `#step=${step}` }, ...children);
    link.addEventListener("click", (event) => {
      if (isBrowsersKey(event) || event.shiftKey) return;
      event.preventDefault();
      this.player.jump(step);
      this.stage.scrollIntoView({ block: "nearest" });
    });
    return link;
  }

  // A card beside the board, with a title unless that is empty.
  card(title, ...children) {
    const heading = title ? [element("h3", {}, title)] : [];
    return this.side.appendChild(element("div", { class: "card" }, ...heading, ...children));
  }

  // These return elements for a card.

  // From {label: step => number or text}.
  stats(figures) {
    const entries = Object.entries(figures).map(([label, figure]) => {
      const shown = element("dd", { "data-stat": label });
      this.onStep((step) => {
        const value = figure(step);
        shown.textContent = typeof value === "number" ? formatNumber(value) : value;
      });
      return element("div", {}, element("dt", {}, label), shown);
    });
    return element("dl", { class: "stats" }, ...entries);
  }

  // The scale reaches at least `top`, so that plays side by side can share one.
  chart({ title, series, stacked = false, height = 56, top = 1 }) {
    const { shapes, most } = lineShapes(series, stacked, top);
    return this.#plot({ title, remark: `0 to ${formatNumber(most)}`, shapes, height });
  }

  timeline({ title, lanes, height = 56 }) {
    return this.#plot({ title, remark: "", shapes: laneShapes(lanes), height });
  }

  // From {name: {label, key, checked}}. Afterwards `panel.isOn(name)` tells the state of each.
  toggles(options) {
    const labels = Object.entries(options).map(([name, { label, key, checked = false }]) => {
      const box = (this.boxes[name] = element("input", { type: "checkbox", name, autocomplete: "off" }));
      box.checked = checked;
      box.addEventListener("change", () => this.player.setToggle(name, box.checked));
      this.player.onKey(key, () => box.click());
      return element("label", {}, box, label, element("kbd", {}, key.toUpperCase()));
    });
    return element("div", { class: "toggles" }, ...labels);
  }

  isOn(name) {
    return this.boxes[name].checked;
  }

  // The verdict comes first, and a rejected play's score of 0 before any other figure.
  #heading() {
    const { name, verdict, message, notes, faultStep } = this.play;
    const heading = element("div", { class: "heading" });
    if (verdict) heading.append(element("span", { class: "verdict", "data-verdict": verdict }, verdict));
    if (faultStep !== null) heading.append(element("b", { class: "score" }, "Score 0"));
    heading.append(element("h2", {}, name));
    if (verdict) heading.append(element("p", { class: "message" }, message));
    if (faultStep !== null) heading.append(this.linkTo(faultStep, "Go to the fault"));
    const shown = notes.map((note) => element("p", { class: "note" }, note));
    if (shown.length > MOST_OPEN_NOTES + 1) {
      const rest = shown.splice(MOST_OPEN_NOTES);
      shown.push(element("details", { class: "note" }, element("summary", {}, `${rest.length} more`), ...rest));
    }
    heading.append(element("div", { class: "notes" }, ...shown));
    return heading;
  }

  #plot(options) {
    const plot = new Plot({ ...options, span: this.player.lastStep }, (step) => this.player.seek(step));
    this.onStep((step) => plot.draw(step));
    return plot.figure;
  }
}
