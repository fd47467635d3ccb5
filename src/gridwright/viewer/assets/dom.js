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

const isBrowsersKey = ({ ctrlKey, metaKey, altKey }) => ctrlKey || metaKey || altKey;

// `actions` maps a key, in lower case, to what it does. A control that Tab has reached keeps its
// own keys; one that was clicked does not.
function bindShortcuts(actions) {
  let isTabbing = true;
  addEventListener("pointerdown", () => (isTabbing = false), true);
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    isTabbing ||= key === "Tab";
    const action = actions.get(key.toLowerCase());
    if (!action || isBrowsersKey(event) || event.defaultPrevented) return;
    const presses = key === " " && target.matches("button, summary, [type=checkbox], [type=radio]");
    const chooses = /^( |Arrow.*|Home|End)$/.test(key) && target.matches("select");
    if (presses || chooses) {
      if (isTabbing) return;
      target.blur();
    }
    event.preventDefault();
    action(event);
  });
}

// Keeps the browser's history true, though browsers refuse to change it very often.
class Address {
  static GAP = 350; // ms
  static EDITION = document.documentElement.dataset.edition;

  // `entry()` gives {fragment, ...state} for the page as it is, or null while it is unsettled.
  constructor(entry) {
    this.entry = entry;
  }

  // Whether the address was written by an earlier page of this file's name, before a reload.
  get isOutdated() {
    return Boolean(history.state) && history.state.edition !== Address.EDITION;
  }

  update() {
    this.isStale = true;
    if (this.isResting) return;
    Object.assign(this, { isResting: true, isStale: false });
    this.write();
    setTimeout(() => {
      this.isResting = false;
      if (this.isStale) this.update();
    }, Address.GAP);
  }

  write(entry = this.entry(), method = "replaceState") {
    if (!entry) return;
    const { fragment, ...state } = entry;
    history[method]({ ...state, edition: Address.EDITION }, "", `#${fragment}`);
  }

  // The browser's Back will then return to the entry that was written last.
  push() {
    this.write(this.entry(), "pushState");
  }
}
