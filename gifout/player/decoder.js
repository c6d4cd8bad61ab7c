// Film decodes the GIFs that plaanim writes: one colour table, index 0
// transparent, each frame drawn over the last. It keeps a copy of the screen
// every so many frames, so that any frame is a few decodings away.
class Film {
  constructor(bytes) {
    const word = at => bytes[at] | bytes[at + 1] << 8;
    this.bytes = bytes;
    this.width = word(6);
    this.height = word(8);
    this.plays = 1;
    this.frames = [];
    const colors = 2 << (bytes[10] & 7);
    const rgba = new Uint8Array(1024).fill(255);
    for (let i = 0; i < colors; i++) rgba.set(bytes.subarray(13 + 3 * i, 16 + 3 * i), 4 * i);
    this.colors = new Uint32Array(rgba.buffer);

    let at = 13 + 3 * colors, delay = 0;
    while (bytes[at] === 0x21 || bytes[at] === 0x2c) {
      if (bytes[at] === 0x2c) {
        this.frames.push({ x: word(at + 1), y: word(at + 3), w: word(at + 5), h: word(at + 7), data: at + 10, delay });
        at += 11;
      } else {
        if (bytes[at + 1] === 0xf9) delay = 10 * word(at + 4);
        else this.plays = word(at + 16) ? word(at + 16) + 1 : Infinity;
        at += 2;
      }
      while (bytes[at]) at += bytes[at] + 1;
      at++;
    }

    const area = this.width * this.height;
    const mostCopies = Math.max(1, Math.floor(48e6 / area));
    this.spacing = Math.max(8, Math.ceil(this.frames.length / mostCopies));
    this.copies = [];
    this.patch = new Uint8Array(area);
    this.starts = new Int32Array(4096);
    this.lengths = new Int32Array(4096);
    this.blanks = new Int32Array(4096);
    this.shown = { frame: -1, screen: new Uint8Array(area) };
  }

  // seek brings a view's screen to a frame.
  seek(view, frame) {
    const copy = Math.min(Math.floor(frame / this.spacing), this.copies.length - 1);
    if (copy >= 0 && (view.frame > frame || view.frame < copy * this.spacing)) {
      view.screen.set(this.copies[copy]);
      view.frame = copy * this.spacing;
    }
    while (view.frame < frame) {
      this.decode(this.frames[++view.frame], view.screen);
      if (view.frame === this.copies.length * this.spacing) this.copies.push(view.screen.slice());
    }
  }

  // prepare makes the copies a few at a time, leaving the page responsive.
  async prepare() {
    const scout = { frame: -1, screen: new Uint8Array(this.patch.length) };
    const wanted = () => this.copies.length * this.spacing;
    while (wanted() < this.frames.length) {
      await new Promise(resume => setTimeout(resume));
      const until = performance.now() + 12;
      while (wanted() < this.frames.length && performance.now() < until) this.seek(scout, wanted());
    }
  }

  // paint writes a frame to an ImageData.
  paint(frame, image) {
    this.seek(this.shown, frame);
    const pixels = new Uint32Array(image.data.buffer), { screen } = this.shown, { colors } = this;
    for (let i = 0; i < pixels.length; i++) pixels[i] = colors[screen[i]];
  }

  // decode is LZW in which an entry is a place in the output so far. The
  // transparent pixels that an entry begins with are skipped in one step.
  decode({ x, y, w, h, data }, screen) {
    const { bytes, patch, starts, lengths, blanks, width } = this;
    const literal = bytes[data++], clear = 1 << literal, size = w * h;
    let codeWidth = literal + 1, next = clear + 2, pending = 0, count = 0, block = 0;
    let at = 0, lastLength = 0, lastBlank = 0;
    patch.fill(0, 0, size);
    while (at < size) {
      for (; count < codeWidth; count += 8, block--) {
        if (!block) block = bytes[data++];
        pending |= bytes[data++] << count;
      }
      const code = pending & (1 << codeWidth) - 1;
      pending >>= codeWidth;
      count -= codeWidth;
      if (code === clear) {
        codeWidth = literal + 1;
        next = clear + 2;
        lastLength = 0;
        continue;
      }

      patch[at] = code < clear ? code : patch[code === next ? at - lastLength : starts[code]];
      if (lastLength && next < 4096) {
        starts[next] = at - lastLength;
        lengths[next] = lastLength + 1;
        blanks[next] = lastBlank + (lastBlank === lastLength && !patch[at]);
        if (++next === 1 << codeWidth && codeWidth < 12) codeWidth++;
      }
      lastLength = code < clear ? 1 : lengths[code];
      lastBlank = code < clear ? +!code : blanks[code];
      if (lastBlank < lastLength) {
        const from = code < clear ? at : starts[code], row = (at + lastBlank) / w | 0;
        for (let i = lastBlank, column = at + i - row * w, to = (y + row) * width + x + column; i < lastLength; i++, to++) {
          const color = patch[at + i] = patch[from + i];
          if (color) screen[to] = color;
          if (++column === w) {
            column = 0;
            to += width - w;
          }
        }
      }
      at += lastLength;
    }
  }
}

