// Small helpers for building the interface. Text only ever goes in as text nodes.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} name its class, less the `formfill-`
 * @param {(Node | string)[]} children
 */
export function element(tag, name, ...children) {
  const node = document.createElement(tag);
  node.className = `formfill-${name}`;
  node.append(...children);
  return node;
}

/**
 * @param {string} name
 * @param {string} label
 * @param {() => void} action
 */
export function button(name, label, action) {
  const node = element("button", name, label);
  node.type = "button";
  node.addEventListener("click", action);
  return node;
}

/** @param {HTMLElement} node @param {number} hue a place in the style sheet's palette */
export function tint(node, hue) {
  node.dataset.formfillHue = String(hue);
}

/** Leaves equal text alone, or a live region would repeat it. @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {string} template @param {Record<string, string | number>} values */
export function format(template, values) {
  return template.replace(/%\((\w+)\)s/g, (_, name) => values[name].toLocaleString());
}

const PERCENT = new Intl.NumberFormat(undefined, { style: "percent" });

/** Never 100%: a suggestion is not a certainty. @param {number} confidence */
export function percent(confidence) {
  return PERCENT.format(Math.min(confidence, 0.99));
}

/** @param {string} text @param {number} length */
export function shorten(text, length) {
  const characters = Array.from(text.slice(0, 2 * length + 2));
  return characters.length > length ? `${characters.slice(0, length).join("")}…` : text;
}

/** @param {unknown} one @param {unknown} other */
export function same(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}
