const [player, picture, slider, previous, playButton, next, position, speed, link, caption] =
  "player picture slider previous play next position speed link caption".split(" ").map(id => document.getElementById(id));

function fromBase64(text) {
  const binary = atob(text), bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

async function readNotes() {
  const packed = new Response(fromBase64(document.getElementById("notes").textContent));
  const lines = await new Response(packed.body.pipeThrough(new DecompressionStream("deflate"))).text();
  return lines.trimEnd().split("\n").map(line => JSON.parse(line));
}

// Where scripts run, the content of <noscript> is plain text.
const fallback = document.getElementById("gif").textContent;
const film = new Film(fromBase64(fallback.slice(fallback.lastIndexOf(",") + 1, fallback.lastIndexOf('"'))));
const notes = await readNotes();
const last = notes.length - 1;
const unit = "a" in notes[0] ? "Step" : "Frame";
const steps = [];
for (const { a = 1 } of notes) steps.push((steps.at(-1) ?? 0) + a);
const lastStep = steps.reduce((a, b) => Math.max(a, b));

const context = picture.getContext("2d");
const image = context.createImageData(film.width, film.height);
const calm = matchMedia("(prefers-reduced-motion: reduce)");
let frame = 0, playing = false, played = 0, timer, captionHeight = 0, ownHash;

function show(wanted) {
  frame = Math.max(0, Math.min(last, wanted));
  film.paint(frame, image);
  context.putImageData(image, 0, 0);
  slider.value = frame;
  position.textContent = `${unit} ${steps[frame]} of ${lastStep}`;
  slider.setAttribute("aria-valuetext", position.textContent);
  previous.setAttribute("aria-disabled", frame === 0);
  next.setAttribute("aria-disabled", frame === last);
  link.href = unit === "Step" && steps.indexOf(steps[frame]) === frame ? `#step=${steps[frame]}` : `#frame=${frame + 1}`;
  link.textContent = "Link";
  // The caption only grows, so that the picture does not jump as lines wrap.
  caption.textContent = notes[frame].c ?? "";
  captionHeight = Math.max(captionHeight, caption.offsetHeight);
  caption.style.minHeight = `${captionHeight}px`;
}

function setPlaying(now) {
  playing = now;
  clearTimeout(timer);
  playButton.setAttribute("aria-label", playing ? "Pause" : "Play");
  // A screen reader should speak a step that was chosen, not each that passes.
  caption.setAttribute("aria-live", playing ? "off" : "polite");
  if (playing) playFrom(performance.now());
}

// playFrom keeps to the clock: it skips the frames that there is no time for.
function playFrom(began) {
  const lasts = i => film.frames[i].delay / speed.value;
  let due = began + lasts(frame);
  timer = setTimeout(() => {
    const now = performance.now();
    if (frame === last && ++played >= film.plays) return setPlaying(false);
    if (now - due > 500) due = now; // the tab was asleep
    let wanted = frame === last ? 0 : frame + 1;
    while (wanted < last && due + lasts(wanted) < now) due += lasts(wanted++);
    show(wanted);
    playFrom(due);
  }, due - performance.now());
}

function toggle() {
  if (!playing && frame === last) {
    played = 0;
    show(0);
  }
  setPlaying(!playing);
}

function stopAt(wanted) {
  setPlaying(false);
  show(wanted);
}

// followLink goes to #frame=N, or to the frame nearest to #step=N.
function followLink() {
  const [, kind, number] = location.hash.match(/^#(step|frame)=(\d+)$/) ?? [];
  const distance = i => Math.abs(steps[i] - number);
  if (kind === "frame") stopAt(number - 1);
  if (kind === "step") stopAt(steps.reduce((best, _, i) => distance(i) < distance(best) ? i : best, 0));
  return Boolean(kind);
}

playButton.onclick = picture.onclick = toggle;
previous.onclick = () => stopAt(frame - 1);
next.onclick = () => stopAt(frame + 1);
slider.oninput = () => stopAt(slider.valueAsNumber);
speed.onchange = () => setPlaying(playing);
calm.onchange = () => calm.matches && setPlaying(false);
link.onclick = event => {
  event.preventDefault();
  setPlaying(false);
  // In an iframe with srcdoc, following the link would load the page around it.
  if (location.protocol !== "about:" && location.hash !== link.hash) {
    ownHash = link.hash;
    location.replace(link.href);
  }
  // The clipboard may be out of reach; the address bar has the link too.
  navigator.clipboard?.writeText(link.href).then(() => link.textContent = "Copied", () => {});
};
// The event for the link's own change comes later, when the reader may have moved on.
onhashchange = () => {
  if (location.hash !== ownHash) followLink();
  ownHash = undefined;
};
onresize = () => caption.style.minHeight = captionHeight = 0;
onkeydown = event => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target === speed) return;
  const wanted = { ArrowLeft: frame - 1, ArrowRight: frame + 1, Home: 0, End: last }[event.key];
  if (wanted !== undefined) stopAt(wanted);
  else if (event.key === " " && !event.target.matches("button")) toggle();
  else return;
  event.preventDefault();
};

slider.max = last;
caption.hidden = !notes.some(note => note.c);
player.hidden = false;
if (!followLink()) {
  show(0);
  setPlaying(!calm.matches && last > 0);
}

// The page takes the picture's background, if its corners agree on one.
const pixels = new Uint32Array(image.data.buffer);
if (pixels[0] === pixels[film.width - 1] && pixels[0] === pixels.at(-1)) {
  const [r, g, b] = image.data, light = 0.3 * r + 0.59 * g + 0.11 * b;
  if (light < 60 || light > 225) document.documentElement.style.setProperty("--paper", `rgb(${r} ${g} ${b})`);
  document.documentElement.classList.toggle("dark", light < 60);
}
await film.prepare();
player.dataset.prepared = "";
