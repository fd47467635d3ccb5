// The rule of the dish, which no other page knows. A browser test holds it equal to Python's.

const MOST_DENSITY = 3;

class Dish {
  // `cells` are densities, row after row. They are held within a wall of zeros.
  constructor(width, height, cells) {
    Object.assign(this, { width, height, stride: width + 2 });
    this.today = new Uint8Array(this.stride * (height + 2));
    this.spare = this.today.slice();
    for (let y = 0; y < height; y++) this.row(y).set(cells.subarray(y * width, (y + 1) * width));
  }

  // A view, through which cells can be changed.
  row(y) {
    const first = (y + 1) * this.stride + 1;
    return this.today.subarray(first, first + this.width);
  }

  cells() {
    const cells = new Uint8Array(this.width * this.height);
    for (let y = 0; y < this.height; y++) cells.set(this.row(y), y * this.width);
    return cells;
  }

  total(x, y) {
    const { today, stride } = this;
    const at = (y + 1) * stride + x + 1;
    return today[at - stride] + today[at - 1] + today[at] + today[at + 1] + today[at + stride];
  }

  step(dna) {
    const { today, spare, stride, width, height } = this;
    const grown = Uint8Array.from({ length: 4 * dna.length }, (_, i) => clamp((i & 3) + dna[i >> 2], 0, MOST_DENSITY));
    for (let y = 1; y <= height; y++) {
      for (let at = y * stride + 1, end = at + width; at < end; at++) {
        const total = today[at - stride] + today[at - 1] + today[at] + today[at + 1] + today[at + stride];
        spare[at] = grown[4 * total + today[at]];
      }
    }
    Object.assign(this, { today: spare, spare: today });
  }
}
