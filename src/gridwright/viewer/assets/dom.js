// Small tools for every page's scripts. Strings always enter the page as text.

const SVG_TAGS = new Set(["svg", "path"]);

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
const signed = (number) => (number > 0 ? `+${formatNumber(number)}` : formatNumber(number || 0).replace("-", "−"));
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
  const chooses = /^( |Arrow.*|Home|End)$/.test(key) && target.matches("select");
  return ctrlKey || metaKey || altKey || defaultPrevented || presses || chooses;
}

// Keeps the address true, though browsers refuse to change it very often.
class Address {
  static GAP = 350; // ms

  // `fragment()` gives what follows the #, or a promise of it.
  constructor(fragment) {
    this.fragment = fragment;
  }

  update() {
    this.isStale = true;
    if (this.isResting) return;
    Object.assign(this, { isResting: true, isStale: false });
    this.#write((address) => history.replaceState(null, "", address));
    setTimeout(() => {
      this.isResting = false;
      if (this.isStale) this.update();
    }, Address.GAP);
  }

  // Call it before a change, and the browser's Back will return to things as they are now.
  remember() {
    this.#write((address) => {
      history.replaceState(null, "", address);
      history.pushState(null, "", address);
    });
  }

  // In the order asked, however long each fragment takes.
  #write(store) {
    this.writing = Promise.all([this.fragment(), this.writing]).then(([fragment]) => store(`#${fragment}`));
  }
}
