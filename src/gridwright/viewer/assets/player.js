// The clock and the controls, which all panels share. This script runs last.

const WARM_UPS = 8;
const LINK_DELAY = 150; // ms; browsers refuse to change the address very often

class Player {
  constructor(plays) {
    this.lastStep = Math.max(...plays.map((play) => play.lastStep));
    this.stepsPerSecond = plays[0].stepsPerSecond;
    this.keys = new Map();
    this.panels = plays.map((play) => new Panel(play, this));
    for (const panel of this.panels) {
      byId("plays").append(panel.root);
      buildView(panel, panel.play.data);
    }
    this.#bindControls();
    this.#bindKeys();
    // The first few drawings are slow, while the browser compiles; loading hides that best.
    for (let part = WARM_UPS; part; part--) this.#show(Math.floor((this.lastStep * part) / WARM_UPS));
    this.#followLink();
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
    this.keys.set(key, [...(this.keys.get(key) ?? []), action]);
  }

  #show(step) {
    this.step = clamp(step, 0, this.lastStep);
    byId("slider").value = this.step;
    byId("position").value = `${formatNumber(this.step)} / ${formatNumber(this.lastStep)}`;
    for (const panel of this.panels) panel.draw(this.step);
    clearTimeout(this.linking);
    this.linking = setTimeout(() => history.replaceState(null, "", `#step=${this.step}`), LINK_DELAY);
  }

  #followLink() {
    this.seek(Number(/step=(\d+)/.exec(location.hash)?.[1] ?? 0));
  }

  #bindControls() {
    byId("slider").max = this.lastStep;
    byId("slider").addEventListener("input", ({ target }) => this.seek(target.valueAsNumber));
    byId("back").addEventListener("click", () => this.seek(this.step - 1));
    byId("forward").addEventListener("click", () => this.seek(this.step + 1));
    byId("play").addEventListener("click", () => this.playOrPause());
    byId("theme").addEventListener("click", switchTheme);
    addEventListener("hashchange", () => this.#followLink());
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
      const actions = this.keys.get(event.key.toLowerCase());
      const ticksABox = event.key === " " && event.target.type === "checkbox";
      if (!actions || ticksABox || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      for (const action of actions) action(event);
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
