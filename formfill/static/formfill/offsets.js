// The server counts code points and scripts count UTF-16 units. This is the only place that knows.

export class Offsets {
  /** @param {string} text */
  constructor(text) {
    /** Where each code point starts, and where the last one ends. */
    this.starts = [0];
    let unit = 0;
    for (const character of text) {
      unit += character.length;
      this.starts.push(unit);
    }
  }

  get length() {
    return this.starts.length - 1;
  }

  /** @param {Span} span @returns {Span} */
  toUnits([start, end]) {
    return [this.starts[start], this.starts[end]];
  }

  /** @param {Span} span @returns {Span} */
  toCodePoints([start, end]) {
    const point = (/** @type {number} */ unit) => this.starts.findLastIndex((at) => at <= unit);
    return [point(start), point(end)];
  }
}
