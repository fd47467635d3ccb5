// Small tools for every script of the player. Strings always enter the page as text.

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
