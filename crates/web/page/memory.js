// Small things that are nice to find again. A browser may refuse to keep them.

/** @param {"localStorage" | "sessionStorage"} area */
function memory(area) {
  return {
    /**
     * @template Value
     * @param {string} name
     * @param {Value} otherwise
     * @returns {Value}
     */
    get(name, otherwise) {
      try {
        return JSON.parse(window[area].getItem(`quadrille.1.${name}`) ?? "null") ?? otherwise;
      } catch {
        return otherwise;
      }
    },

    /**
     * @param {string} name
     * @param {unknown} value
     */
    set(name, value) {
      try {
        window[area].setItem(`quadrille.1.${name}`, JSON.stringify(value));
      } catch {
        // Nothing depends on it.
      }
    },
  };
}

/** Shared by all tabs. */
export const settings = memory("localStorage");
/** This tab's alone. */
export const tabMemory = memory("sessionStorage");
