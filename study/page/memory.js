/**
 * @typedef {object} Draft what has been done at a step, and not yet sent
 * @property {number} step
 * @property {import("./server.js").Answers} answers
 * @property {number} reached seconds into the clip
 * @property {boolean} seen whether there has been a whole clip, or a picture, to judge
 */

/** What a browser keeps of one study, so that a reload carries on where it was. */
export class Memory {
  /** For a browser that stores nothing, the page itself remembers. @type {Map<string, string>} */
  #fallback = new Map();
  #prefix;

  /** @param {string} study */
  constructor(study) {
    this.#prefix = `skittish-${study}-`;
  }

  /** @param {string} key */
  #read(key) {
    try {
      return this.#fallback.get(key) ?? localStorage.getItem(this.#prefix + key) ?? "";
    } catch {
      return "";
    }
  }

  /** @param {string} key @param {string} value */
  #write(key, value) {
    try {
      localStorage.setItem(this.#prefix + key, value);
    } catch {
      this.#fallback.set(key, value);
    }
  }

  /** Empty until `newToken` is called. */
  get token() {
    return this.#read("token");
  }

  newToken() {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    this.#write("token", Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""));
    return this.token;
  }

  /** @param {number} step @returns {Draft} */
  draft(step) {
    const kept = JSON.parse(this.#read("draft") || "{}");
    // With no prototype, a question may have any name.
    const answers = Object.create(null);
    return kept.step === step
      ? { ...kept, answers: Object.assign(answers, kept.answers) }
      : { step, answers, reached: 0, seen: false };
  }

  /** @param {Draft} draft */
  keep(draft) {
    this.#write("draft", JSON.stringify(draft));
  }

  forget() {
    this.#write("token", "");
    this.#write("draft", "");
  }
}
