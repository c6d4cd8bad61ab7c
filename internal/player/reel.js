// Reader takes numbers from bytes, as Go's encoding/binary wrote them.
class Reader {
  at = 0;
  constructor(bytes) { this.bytes = bytes; }
  more() { return this.at < this.bytes.length; }
  byte() { return this.bytes[this.at++]; }
  uint32() { return this.byte() | this.byte() << 8 | this.byte() << 16 | this.byte() << 24; }
  float() { return new Float32Array(Int32Array.of(this.uint32()).buffer)[0]; }
  unsigned() {
    for (let n = 0, weight = 1; ; weight *= 128) {
      const byte = this.byte();
      n += (byte & 127) * weight;
      if (!(byte & 128)) return n;
    }
  }
  signed() {
    const n = this.unsigned();
    return n % 2 ? -(n + 1) / 2 : n / 2;
  }
  chunk() {
    const length = this.unsigned();
    return this.bytes.subarray(this.at, this.at += length);
  }
  json() { return JSON.parse(new TextDecoder().decode(this.chunk())); }
}

// Reel is an animation as far as it has arrived: see Writer in player.go.
class Reel {
  // An image has a delay and a frame; a frame has an image, a step, a position and a caption.
  images = [];
  frames = [];
  ongrow = () => {};
  #queue = Promise.resolve();

  get complete() { return this.images.length === this.header?.images; }

  // feed takes the next block, in base64, and resolves once that is read.
  feed(text) {
    return this.#queue = this.#queue.then(() => this.#read(text));
  }

  async #read(text) {
    const binary = atob(text), packed = new Uint8Array(binary.length);
    for (let i = 0; i < packed.length; i++) packed[i] = binary.charCodeAt(i);
    const unpacked = new Response(new Response(packed).body.pipeThrough(new DecompressionStream("deflate")));
    const block = new Reader(new Uint8Array(await unpacked.arrayBuffer()));
    this.header ??= block.json();
    this.film ??= this.header.vectors ? new VectorFilm() : new GIFFilm(this.header.images);
    for (let rested = performance.now(); block.more();) {
      const delay = block.unsigned(), place = block.signed(), note = place === 0 && block.json();
      await this.film.add(block.chunk());
      if (note) this.frames.push({ image: this.images.length, step: (this.frames.at(-1)?.step ?? 0) + (note.a ?? 0), position: note.p, caption: note.c ?? "" });
      this.images.push({ delay, frame: this.frames.length - (place < 0 ? 0 : 1) });
      if (performance.now() - rested > 40) {
        await new Promise(resume => setTimeout(resume));
        rested = performance.now();
      }
    }
    this.ongrow();
  }
}
