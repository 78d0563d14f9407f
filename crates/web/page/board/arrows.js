// Arrows between cells, over the board.

/** @import { Layout } from "./layout.js" */
/** @import { Step } from "./painter.js" */

/** @typedef {Step & { kind: "best" | "better" }} Arrow */

const SVG = "http://www.w3.org/2000/svg";

export class Arrows {
  element = document.createElementNS(SVG, "svg");
  /** @type {Arrow[]} */
  #arrows = [];

  /**
   * @param {Layout} layout
   * @param {Arrow[]} arrows
   */
  show({ width, height, spots }, arrows = this.#arrows) {
    if (arrows.length === 0 && this.#arrows.length === 0) return;
    this.#arrows = arrows;
    const paths = arrows.map(({ from, to, kind }) => {
      const { x, y } = spots[from];
      const [dx, dy] = [spots[to].x - x, spots[to].y - y];
      const [tip, degrees] = [Math.hypot(dx, dy), (Math.atan2(dy, dx) * 180) / Math.PI];
      const neck = tip - 0.42;
      const path = document.createElementNS(SVG, "path");
      path.setAttribute("class", kind);
      path.setAttribute("d", `M.25-.09H${neck}V-.27L${tip} 0 ${neck} .27V.09H.25z`);
      path.setAttribute("transform", `translate(${x + 0.5} ${y + 0.5}) rotate(${degrees})`);
      return path;
    });
    this.element.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.element.replaceChildren(...paths);
  }
}
