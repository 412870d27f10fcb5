/** Small helpers for the page's elements. Text is only ever set as text. */

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [_type] tells the type checker what the element is
 * @returns {T}
 */
export function byId(id, _type) {
  return /** @type {T} */ (/** @type {Element} */ (document.getElementById(id)));
}

/**
 * @param {string} tag
 * @param {(Node | string)[]} children
 */
export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
export function svgElement(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/**
 * A line of a key: a patch of colour, and what it stands for.
 * @param {string} background in CSS
 * @param {Node | string} meaning
 */
export function keyItem(background, meaning) {
  const swatch = element("span");
  swatch.className = "swatch";
  swatch.style.background = background;
  return element("li", swatch, element("span", meaning));
}

/**
 * Leaves the node alone if it says this already, so that a screen reader does not repeat it.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}
