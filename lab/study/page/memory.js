/**
 * @typedef {object} Draft what has been done at a step, and not yet sent
 * @property {string} token whose it is
 * @property {number} step
 * @property {import("./server.js").Answers} answers
 * @property {number} reached seconds into the clip
 * @property {boolean} seen whether there has been a whole clip, or a picture, to judge
 *
 * @typedef {ReturnType<typeof memoryOf>} Memory
 */

/**
 * What a browser keeps of one study, so that a reload carries on where it was. All its tabs share it.
 * @param {string} study
 */
export function memoryOf(study) {
  const prefix = `skittish-${study}-`;
  /** For a browser that stores nothing, the page itself remembers. @type {Map<string, string>} */
  const fallback = new Map();

  /** @param {string} key */
  function read(key) {
    try {
      return fallback.get(key) ?? localStorage.getItem(prefix + key) ?? "";
    } catch {
      return "";
    }
  }

  /** @param {string} key @param {string} value */
  function write(key, value) {
    try {
      localStorage.setItem(prefix + key, value);
    } catch {
      fallback.set(key, value);
    }
  }

  const keptDraft = () => JSON.parse(read("draft") || "{}");

  return {
    /** Empty until `newToken` is called. */
    token: () => read("token"),

    newToken() {
      const bytes = crypto.getRandomValues(new Uint8Array(16));
      const token = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
      write("token", token);
      return token;
    },

    /** @param {string} token @param {number} step @returns {Draft} */
    draft(token, step) {
      const kept = keptDraft();
      // With no prototype, a question may have any name.
      const answers = Object.create(null);
      return kept.token === token && kept.step === step
        ? { ...kept, answers: Object.assign(answers, kept.answers) }
        : { token, step, answers, reached: 0, seen: false };
    },

    /** A tab that was left behind does not replace a later draft. @param {Draft} draft */
    keep(draft) {
      const kept = keptDraft();
      const overtaken = kept.token === draft.token && kept.step > draft.step;
      if (draft.token === read("token") && !overtaken) write("draft", JSON.stringify(draft));
    },

    forget() {
      write("token", "");
      write("draft", "");
    },
  };
}
