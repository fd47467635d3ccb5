// Small tools for every page's scripts. Strings always enter the page as text.

const SVG_TAGS = new Set(["svg", "path", "rect"]);

function element(tag, attributes = {}, ...children) {
  const made = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function bytesOf(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

const byId = (id) => document.getElementById(id);
const signed = (number) => (number > 0 ? `+${formatNumber(number)}` : formatNumber(number).replace("-", "−"));
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
const formatNumber = new Intl.NumberFormat("en-US").format;

// Entries are {label, background}, with an optional `symbol` and more `style` for the swatch.
function legend(entries) {
  const items = entries.map(({ label, background, symbol = "", style = "" }) => {
    const swatch = element("span", { class: "swatch", style: `background:${background};${style}` });
    swatch.append(symbol);
    return element("li", {}, swatch, label);
  });
  return element("ul", { class: "legend" }, ...items);
}

// Whether a key belongs to the browser or to the focused control, and so is no shortcut.
function isKeyTaken({ key, target, ctrlKey, metaKey, altKey, defaultPrevented }) {
  const presses = key === " " && target.matches("button, summary, [type=checkbox], [type=radio]");
  return ctrlKey || metaKey || altKey || defaultPrevented || presses || target.matches("select");
}

// Keeps the address true, though browsers refuse to change it very often.
class Address {
  static GAP = 350; // ms

  // `fragment()` gives what follows the #, or a promise of it.
  constructor(fragment) {
    this.fragment = fragment;
  }

  // With `isNew`, Back will return to the address as it was.
  update(isNew = false) {
    this.isStale = true;
    this.isNew ||= isNew;
    if (!this.isResting) this.#write();
  }

  async #write() {
    const [method, before] = [this.isNew ? "pushState" : "replaceState", location.hash];
    Object.assign(this, { isResting: true, isStale: false, isNew: false });
    const fragment = await this.fragment();
    if (location.hash === before) history[method](null, "", `#${fragment}`);
    setTimeout(() => (this.isStale ? this.#write() : (this.isResting = false)), Address.GAP);
  }
}
