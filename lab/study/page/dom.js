import { ignoreRepeatedPress } from "./presses.js";

/**
 * Makes an element. A string among its children is only ever text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Replaces the screen, and puts the keyboard and a screen reader at its heading.
 * @param {Node[]} parts
 */
export function show(...parts) {
  document.querySelector("main")?.replaceChildren(...parts);
  window.scrollTo(0, 0);
  document.querySelector("h1")?.focus();
  ignoreRepeatedPress();
}

/** @param {string} text */
export const heading = (text) => make("h1", { tabIndex: -1 }, text);
