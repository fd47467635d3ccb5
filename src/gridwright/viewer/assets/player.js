// The clock and the controls, which all panels share. This script runs last.

const WARM_UPS = 8;

class Player {
  constructor(plays) {
    this.lastStep = Math.max(...plays.map((play) => play.lastStep));
    this.stepsPerSecond = plays[0].stepsPerSecond;
    this.keys = new Map();
    this.address = new Address(() => `step=${this.step}`);
    this.panels = plays.map((play) => new Panel(play, this));
    for (const panel of this.panels) {
      byId("plays").append(panel.root);
      buildView(panel, panel.play.data);
      this.#addMoments(panel);
    }
    this.#bindControls();
    this.#bindKeys();
    // The first few drawings are slow, while the browser compiles; loading hides that best.
    for (let part = WARM_UPS; part; part--) this.#draw(Math.floor((this.lastStep * part) / WARM_UPS));
    this.#draw(this.#stepIn(location));
  }

  // Go to a step, and stay there.
  seek(step) {
    this.pause();
    this.#show(step);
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

  linkTo(step, ...children) {
    const link = element("a", { href: `#step=${step}` }, ...children);
    link.addEventListener("click", () => this.seek(step)); // the address may be that already
    return link;
  }

  #addMoments(panel) {
    const { moments, faultStep, name } = panel.play;
    const whose = this.panels.length > 1 ? `${name}: ` : "";
    for (const { step, label } of moments) {
      const pip = this.linkTo(step);
      Object.assign(pip, { title: whose + label, ariaLabel: whose + label, tabIndex: -1 });
      pip.classList.toggle("fault", step === faultStep);
      pip.style.left = `${(100 * step) / Math.max(1, this.lastStep)}%`;
      byId("pips").append(pip);
    }
    const items = moments.map(({ step, label }) => element("li", {}, this.linkTo(step, label)));
    if (items.length) panel.card("Worth seeing", element("ul", { class: "legend moments" }, ...items));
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

  // The step that an address names; or else the first fault, or the start.
  #stepIn({ hash }) {
    const faults = this.panels.flatMap(({ play }) => play.faultStep ?? []);
    return Number(/step=(\d+)/.exec(hash)?.[1] ?? (faults.length ? Math.min(...faults) : 0));
  }

  #bindControls() {
    byId("slider").max = this.lastStep;
    byId("slider").addEventListener("input", ({ target }) => this.seek(target.valueAsNumber));
    byId("back").addEventListener("click", () => this.seek(this.step - 1));
    byId("forward").addEventListener("click", () => this.seek(this.step + 1));
    byId("play").addEventListener("click", () => this.playOrPause());
    byId("theme").addEventListener("click", switchTheme);
    addEventListener("hashchange", ({ newURL }) => this.seek(this.#stepIn(new URL(newURL))));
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
    addEventListener("keydown", (event) => {
      const action = this.keys.get(event.key.toLowerCase());
      if (!action || isKeyTaken(event)) return;
      event.preventDefault();
      action(event);
    });
  }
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
