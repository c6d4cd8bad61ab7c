const icon = path => `<svg viewBox="0 0 24 24" aria-hidden="true">${path}</svg>`;
const playerMarkup = `
<div class="stage" tabindex="-1"><div class="sheet"><canvas class="picture" role="img"></canvas></div></div>
<div class="bar">
<input class="slider" type="range" min="0" value="0">
<div class="controls" role="group">
<button class="previous">${icon(`<path d="M6 6h2v12H6zM18 6v12l-9-6z"/>`)}</button>
<button class="play">${icon(`<path class="paused" d="M8 5v14l11-7z"/><path class="playing" d="M7 5h3.5v14H7zM13.5 5H17v14h-3.5z"/>`)}</button>
<button class="next">${icon(`<path d="M16 6h2v12h-2zM6 6v12l9-6z"/>`)}</button>
<span class="position"></span>
<select class="speed"><option value="0.25">¼×<option value="0.5">½×<option value="1" selected>1×<option value="2">2×<option value="4">4×</select>
<button class="link" hidden>${icon(`<path class="line" d="M10 8H7a4 4 0 0 0 0 8h3m4-8h3a4 4 0 0 1 0 8h-3m-5-4h6"/>`)}</button>
<button class="full">${icon(`<path class="line" d="M5 10V5h5m4 0h5v5m0 4v5h-5m-4 0H5v-5"/>`)}</button>
</div>
<label class="share" hidden><span class="shared" role="status"></span><input class="address" readonly></label>
<p class="caption" tabindex="0" role="status" aria-live="off"></p>
</div>`;

// Player shows a Reel inside an element. It rests only on frames, never on in-betweens.
class Player {
  image = 0;
  layout = 0;
  playing = false;
  // onrest hears of each stop and start, and onshow of each new picture.
  onrest = () => {};
  onshow = () => {};
  #goal = null; // the frame that a step is gliding to
  #timer;
  #played = 0;
  #captionHeight = 0;
  #tabbed = false;
  #calm = matchMedia("(prefers-reduced-motion: reduce)");

  constructor(root, words) {
    root.classList.add("player");
    root.innerHTML = playerMarkup;
    const parts = this.parts = { root };
    for (const part of root.querySelectorAll("[class]:not(path)")) parts[part.className] = part;
    parts.full.hidden = !document.fullscreenEnabled;
    this.name(words);

    parts.play.onclick = parts.picture.onclick = () => this.toggle();
    parts.previous.onclick = () => this.step(-1);
    parts.next.onclick = () => this.step(1);
    parts.slider.oninput = () => this.stopAt(parts.slider.valueAsNumber);
    parts.speed.onchange = () => this.playing && this.play();
    parts.full.onclick = () => document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen();
    this.#calm.onchange = () => this.#calm.matches && this.reel && this.pause();
    addEventListener("pointerdown", () => this.#tabbed = false, true);
    addEventListener("keydown", event => this.#tabbed ||= event.key === "Tab", true);
    addEventListener("resize", () => {
      parts.caption.style.minHeight = this.#captionHeight = 0;
      this.#show(this.image);
    });
    new ResizeObserver(() => this.#paint()).observe(parts.stage);
  }

  // name labels the controls from the topic "player" of the word catalogue.
  name(words) {
    this.words = words;
    for (const part of ["slider", "controls", "previous", "next", "speed", "link", "full"]) this.parts[part].setAttribute("aria-label", words[part]);
    for (const [part, key] of Object.entries({ previous: "←", next: "→", full: "F" })) this.parts[part].title = `${words[part]} (${key})`;
    for (const part of ["speed", "link"]) this.parts[part].title = words[part];
    this.#namePlay();
  }

  #namePlay() {
    const { root, play, caption } = this.parts;
    play.setAttribute("aria-label", play.title = this.playing ? this.words.pause : this.words.play);
    root.classList.toggle("running", this.playing);
    // A screen reader should speak a step that was chosen, not each that passes.
    caption.setAttribute("aria-live", this.playing ? "off" : "polite");
  }

  // open shows a reel that has a frame, at rest.
  open(reel, frame = 0) {
    const { root, slider, picture } = this.parts;
    this.reel = reel;
    this.#played = 0;
    slider.max = reel.header.frames - 1;
    picture.setAttribute("aria-label", reel.header.description);
    root.classList.toggle("still", reel.header.frames === 1);
    this.stopAt(frame);
    this.#takePaper();
  }

  // The player takes the picture's background, if its corners agree on one.
  #takePaper() {
    const { root, picture } = this.parts, corners = Object.assign(document.createElement("canvas"), { width: 2, height: 1 }).getContext("2d");
    corners.drawImage(picture, 0, 0, 1, 1, 0, 0, 1, 1);
    corners.drawImage(picture, picture.width - 1, picture.height - 1, 1, 1, 1, 0, 1, 1);
    const { data } = corners.getImageData(0, 0, 2, 1), [r, g, b] = data, light = 0.3 * r + 0.59 * g + 0.11 * b;
    const plain = data[3] === 255 && [0, 1, 2].every(i => data[i] === data[i + 4]) && (light < 60 || light > 225);
    root.style.setProperty("--paper", plain ? `rgb(${r} ${g} ${b})` : null);
    root.classList.toggle("dark", plain && light < 60);
  }

  // frame is the last frame that the picture has reached.
  get frame() {
    const { frames, images } = this.reel, { frame } = images[this.image];
    return frames[frame]?.image <= this.image ? frame : frame - 1;
  }

  get #between() { return this.reel.frames[this.frame]?.image !== this.image; }

  #clamp(frame) { return Math.max(0, Math.min(this.reel.frames.length - 1, frame)); }

  #paint() {
    if (!this.reel) return;
    const { root, stage, picture } = this.parts, { layouts } = this.reel.film, [wide, tall] = layouts;
    // Where the text would be too small to read, the panels stand in a column that scrolls.
    const stacked = tall && root.clientWidth < 0.55 * wide.width && root.clientHeight > 0.9 * root.clientWidth;
    const { width, height } = layouts[this.layout = stacked ? 1 : 0];
    root.classList.toggle("stacked", Boolean(stacked));
    const zoom = Math.min(stage.clientWidth / width, Math.max(stage.clientHeight / height, stacked ? 0.85 : 0));
    // Safari draws on no canvas of more than 4096² pixels.
    const density = Math.min(devicePixelRatio, 4096 / zoom / Math.sqrt(width * height));
    for (const [side, length] of Object.entries({ width, height })) {
      const pixels = Math.max(1, Math.floor(length * zoom * density + 1e-6));
      if (picture[side] !== pixels) picture[side] = pixels;
      picture.style[side] = `${pixels / density}px`;
    }
    this.reel.film.paint(this.image, this.layout, picture.getContext("2d"));
    this.onshow();
  }

  #show(image) {
    if (!this.reel) return;
    const { slider, position, previous, next, caption } = this.parts, { frames, images, header } = this.reel;
    const frame = slider.value = this.#clamp(images[this.image = image].frame);
    slider.style.setProperty("--done", `${100 * frame / slider.max || 0}%`);
    slider.setAttribute("aria-valuetext", position.textContent = frames[frame].position);
    previous.setAttribute("aria-disabled", frame === 0);
    next.setAttribute("aria-disabled", frame === header.frames - 1);
    if (caption.textContent !== frames[frame].caption) caption.textContent = frames[frame].caption;
    // The caption only grows, so that the picture does not jump as lines wrap.
    this.#captionHeight = Math.max(this.#captionHeight, caption.offsetHeight);
    caption.style.minHeight = `${this.#captionHeight}px`;
    caption.hidden = !this.#captionHeight && !caption.textContent;
    this.#paint();
  }

  #halt(playing = false) {
    clearTimeout(this.#timer);
    this.#goal = null;
    this.playing = playing;
    this.#namePlay();
  }

  // #run moves an image at a time towards end(), and then calls arrive. It keeps
  // to the clock, and skips the images that there is no time for.
  #run(way, end, arrive, due, haste = 1) {
    const lasts = i => this.reel.images[i].delay / this.parts.speed.value / haste;
    this.#timer = setTimeout(() => {
      const now = performance.now();
      if (now - due > 500) due = now; // the tab was asleep
      if (this.image === end()) return arrive(due);
      let image = this.image + way;
      while (image !== end() && due + lasts(image) < now) {
        due += lasts(image);
        image += way;
      }
      this.#show(image);
      if (image === end() && !this.playing) return arrive();
      this.#run(way, end, arrive, due + lasts(image), haste);
    }, due - performance.now());
  }

  play(due = performance.now() + this.reel.images[this.image].delay / this.parts.speed.value) {
    const { reel } = this;
    this.#halt(true);
    this.#run(1, () => reel.images.length - 1, due => {
      if (!reel.complete) return this.play(due + 100);
      if (reel.header.plays && ++this.#played >= reel.header.plays) return this.stopAt(Infinity);
      this.#show(0);
      this.play(due + reel.images[0].delay / this.parts.speed.value);
    }, due);
    this.onrest();
  }

  autoplay() {
    if (!this.#calm.matches && this.reel.header.frames > 1) this.play();
  }

  stopAt(frame) {
    this.#halt();
    this.#show(this.reel.frames[this.#clamp(frame)].image);
    this.onrest();
  }

  #glideTo(frame) {
    const goal = this.#clamp(frame), { image } = this.reel.frames[goal], way = Math.sign(image - this.image);
    if (this.#calm.matches || Math.abs(image - this.image) < 2) return this.stopAt(goal);
    this.#halt();
    this.#goal = goal;
    this.#run(way, () => image, () => this.stopAt(goal), performance.now(), way < 0 ? 3 : 1);
  }

  pause() { this.#glideTo(this.frame + this.#between); }

  // A step during a glide ends that first, so that each press counts.
  step(way) {
    if (this.#goal !== null) this.stopAt(this.#goal);
    this.#glideTo(this.frame + (way < 0 && this.#between ? 0 : way));
  }

  toggle() {
    if (!this.reel || this.reel.header.frames === 1) return;
    if (this.playing) return this.pause();
    if (this.frame < this.reel.header.frames - 1) return this.play(performance.now());
    this.#played = 0;
    this.#show(0);
    this.play();
  }

  // press obeys a key. A control that was clicked keeps none; one that was reached by Tab keeps Space.
  press(event) {
    const { key, target } = event, { stage, address, full } = this.parts;
    if (!this.reel || event.altKey || event.ctrlKey || event.metaKey || target === address) return;
    if (this.#tabbed && key === " " && target.matches("button, select")) return;
    const way = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 }[key];
    if (way) this.step(way);
    else if (key === "Home" || key === "End") this.stopAt(key === "Home" ? 0 : Infinity);
    else if (key === " ") this.toggle();
    else if (key.toLowerCase() === "f" && !full.hidden) full.click();
    else return;
    event.preventDefault();
    if (!this.#tabbed) stage.focus({ preventScroll: true });
  }
}
