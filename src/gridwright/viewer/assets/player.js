// The clock and the controls, which all panels share. This script runs last.

const WARM_UPS = 8;
const PIP_WIDTH = 16; // pixels

class Player {
  constructor({ plays, parting, firstStep }) {
    this.lastStep = Math.max(...plays.map((play) => play.lastStep));
    Object.assign(this, { firstStep, stepsPerSecond: plays[0].stepsPerSecond, keys: new Map() });
    this.address = new Address(() => ({ fragment: `step=${this.step}` }));
    this.panels = plays.map((play) => new Panel(play, this));
    for (const panel of this.panels) {
      byId("plays").append(panel.root);
      buildView(panel, panel.play.data);
      listMoments(panel);
    }
    this.#tellParting(parting);
    this.#addPips();
    this.#bindControls();
    this.#bindKeys();
    // The first few drawings are slow, while the browser compiles; loading hides that best.
    for (let part = WARM_UPS; part; part--) this.#draw(Math.floor((this.lastStep * part) / WARM_UPS));
    if (this.address.isOutdated) this.#show(firstStep);
    else this.#draw(this.#addressedStep());
  }

  // Go to a step, and stay there.
  seek(step) {
    this.pause();
    this.#show(step);
  }

  // Seek, so that the browser's Back returns to the present step.
  jump(step) {
    this.pause();
    if (step === this.step) return;
    this.address.write();
    this.#draw(step);
    this.address.push();
  }

  pause() {
    cancelAnimationFrame(this.frame);
    byId("play").ariaPressed = "false";
  }

  playOrPause() {
    if (byId("play").ariaPressed === "true") return this.pause();
    byId("play").ariaPressed = "true";
    let position = this.step === this.lastStep ? 0 : this.step;
    let then;
    const tick = (now) => {
      // A hidden tab gets no frames, and should not leap when it is shown again.
      const seconds = Math.min(0.25, (now - (then ?? now)) / 1000);
      position += seconds * this.stepsPerSecond * byId("speed").value;
      then = now;
      if (position >= this.lastStep) return this.seek(this.lastStep);
      if (Math.floor(position) !== this.step) this.#show(Math.floor(position));
      this.frame = requestAnimationFrame(tick);
    };
    this.frame = requestAnimationFrame(tick);
  }

  onKey(key, action) {
    this.keys.set(key, action);
  }

  // Plays side by side share each toggle, as they share its key.
  setToggle(name, isOn) {
    for (const { boxes } of this.panels) if (boxes[name]) boxes[name].checked = isOn;
    this.#draw(this.step);
  }

  #tellParting(step) {
    const [first, second] = this.panels;
    if (step !== null) {
      byId("parting").append("These two part at ", first.linkTo(step, first.play.stepNames[step]), ".");
    } else if (second && this.panels.every(({ play }) => play.verdict === "AC")) {
      byId("parting").append("These two are the same at every step.");
    }
  }

  // One mark over the slider for each step that is worth seeing. Close ones make room for each other.
  #addPips() {
    const moments = this.panels.flatMap((panel) => panel.play.moments.map((moment) => ({ ...moment, panel })));
    const steps = [...new Set(moments.map(({ step }) => step))].sort((a, b) => a - b);
    const pips = steps.map((step) => {
      const here = moments.filter((moment) => moment.step === step);
      const told = ({ label, panel }) => (this.panels.length > 1 ? `${panel.play.name}: ${label}` : label);
      const title = [stepName(here[0].panel.play, step), ...here.map(told)].join("\n");
      const pip = Object.assign(here[0].panel.linkTo(step), { title, ariaLabel: title, tabIndex: -1 });
      pip.classList.toggle("fault", this.panels.some(({ play }) => play.faultStep === step));
      return byId("pips").appendChild(pip);
    });
    new ResizeObserver(() => {
      const room = byId("pips").clientWidth;
      const width = Math.min(PIP_WIDTH, room / pips.length);
      let centre = -Infinity;
      pips.forEach((pip, place) => {
        const wanted = (room * steps[place]) / Math.max(1, this.lastStep);
        centre = clamp(wanted, centre + width, room - (pips.length - 1 - place) * width);
        Object.assign(pip.style, { left: `${centre - width / 2}px`, width: `${width}px` });
      });
    }).observe(byId("pips"));
  }

  #show(step) {
    this.#draw(step);
    this.address.update();
  }

  #draw(step) {
    this.step = clamp(step, 0, this.lastStep);
    byId("slider").value = this.step;
    byId("position").value = `${formatNumber(this.step)} / ${formatNumber(this.lastStep)}`;
    for (const panel of this.panels) panel.draw(this.step);
  }

  #addressedStep() {
    return Number(/step=(\d+)/.exec(location.hash)?.[1] ?? this.firstStep);
  }

  #bindControls() {
    byId("slider").max = this.lastStep;
    byId("slider").addEventListener("input", ({ target }) => this.seek(target.valueAsNumber));
    byId("back").addEventListener("click", () => this.seek(this.step - 1));
    byId("forward").addEventListener("click", () => this.seek(this.step + 1));
    byId("play").addEventListener("click", () => this.playOrPause());
    byId("theme").addEventListener("click", switchTheme);
    addEventListener("popstate", () => this.seek(this.#addressedStep()));
  }

  #bindKeys() {
    const stride = ({ shiftKey }) => (shiftKey ? 10 : 1);
    this.onKey(" ", () => this.playOrPause());
    this.onKey("arrowleft", (event) => this.seek(this.step - stride(event)));
    this.onKey("arrowright", (event) => this.seek(this.step + stride(event)));
    this.onKey("home", () => this.seek(0));
    this.onKey("end", () => this.seek(this.lastStep));
    this.onKey("-", () => changeSpeed(-1));
    for (const key of ["+", "="]) this.onKey(key, () => changeSpeed(1));
    this.onKey("t", switchTheme);
    bindShortcuts(this.keys);
  }
}

const stepName = ({ stepNames }, step) => stepNames[step].replace(/./, (first) => first.toUpperCase());

function listMoments(panel) {
  const link = ({ step, label }) => panel.linkTo(step, `${stepName(panel.play, step)}: ${label}`);
  const items = panel.play.moments.map((moment) => element("li", {}, link(moment)));
  if (items.length) panel.card("Worth seeing", element("ul", { class: "legend moments" }, ...items));
}

function changeSpeed(notches) {
  const speed = byId("speed");
  speed.selectedIndex = clamp(speed.selectedIndex + notches, 0, speed.length - 1);
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? preferred) === "dark" ? "light" : "dark";
}

const packed = new Blob([bytesOf(byId("plays").dataset.plays)]).stream();
const unpacked = new Response(packed.pipeThrough(new DecompressionStream("gzip")));
new Player(await unpacked.json());
