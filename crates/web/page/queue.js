// Running asynchronous steps in the order in which they were asked for.

export class Queue {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /**
   * @template Result
   * @param {() => Result | Promise<Result>} step
   */
  add(step) {
    const done = this.#last.then(step);
    this.#last = done.catch(() => {});
    // A promise of the caller's own, so that a failure which it ignores is still reported.
    return done.then((result) => result);
  }
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
