// GIFFilm decodes the GIFs that plaanim writes: one colour table, index 0
// transparent, each image drawn over the last. It keeps a copy of the screen
// every so many images, so that any is a few decodings away.
class GIFFilm {
  frames = [];
  copies = [];
  starts = new Int32Array(4096);
  lengths = new Int32Array(4096);
  blanks = new Int32Array(4096);

  constructor(images) {
    this.images = images;
  }

  // add takes the blocks of one image, after the file's header if it is the first.
  add(bytes) {
    const word = at => bytes[at] | bytes[at + 1] << 8;
    let at = this.frames.length ? 0 : this.begin(bytes, word(6), word(8));
    while (bytes[at] === 0x21) {
      for (at += 2; bytes[at];) at += bytes[at] + 1;
      at++;
    }
    this.frames.push({ x: word(at + 1), y: word(at + 3), w: word(at + 5), h: word(at + 7), bytes, data: at + 10 });
    this.seek(this.scout, this.frames.length - 1);
  }

  // begin reads the header and returns its length.
  begin(bytes, width, height) {
    const colors = 2 << (bytes[10] & 7), rgba = new Uint8Array(1024).fill(255), area = width * height;
    for (let i = 0; i < colors; i++) rgba.set(bytes.subarray(13 + 3 * i, 16 + 3 * i), 4 * i);
    this.colors = new Uint32Array(rgba.buffer);
    this.width = width;
    this.layouts = [{ width, height }];
    this.spacing = Math.max(8, Math.ceil(this.images / Math.max(1, Math.floor(48e6 / area))));
    this.patch = new Uint8Array(area);
    this.shown = { frame: -1, screen: new Uint8Array(area) };
    this.scout = { frame: -1, screen: new Uint8Array(area) };
    this.pixels = new ImageData(width, height);
    this.unscaled = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
    return 13 + 3 * colors;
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

  paint(image, _, context) {
    this.seek(this.shown, image);
    const pixels = new Uint32Array(this.pixels.data.buffer), { screen } = this.shown, { colors } = this;
    for (let i = 0; i < pixels.length; i++) pixels[i] = colors[screen[i]];
    this.unscaled.putImageData(this.pixels, 0, 0);
    context.imageSmoothingQuality = "high";
    context.drawImage(this.unscaled.canvas, 0, 0, context.canvas.width, context.canvas.height);
  }

  // decode is LZW in which an entry is a place in the output so far. The
  // transparent pixels that an entry begins with are skipped in one step.
  decode({ x, y, w, h, bytes, data }, screen) {
    const { patch, starts, lengths, blanks, width } = this;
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

