// The page of a player: its keys, and the step in its address.
const root = document.querySelector("main"), reel = new Reel(), player = new Player(root, words);
const { link, share, shared, address } = player.parts;
let awaited, noting;

function ownAddress() {
  const { frames } = reel, { frame } = player, { step } = frames[Math.max(frame, 0)];
  const named = reel.header.steps && frames.findIndex(f => f.step === step) === frame;
  return location.href.split("#")[0] + (player.playing ? "" : named ? `#step=${step}` : `#frame=${frame + 1}`);
}

// followLink goes to #frame=N, or to the frame nearest to #step=N, once that has arrived.
function followLink() {
  const [, kind, text] = location.hash.match(/^#(step|frame)=(\d+|last)$/) ?? [];
  if (!kind) return false;
  const { frames } = reel, number = text === "last" ? Number.MAX_SAFE_INTEGER : Number(text);
  const distance = i => Math.abs((kind === "step" && reel.header.steps ? frames[i].step : i + 1) - number);
  const best = frames.reduce((best, _, i) => distance(i) < distance(best) ? i : best, 0);
  player.stopAt(best);
  clearTimeout(noting);
  awaited = !reel.complete && distance(best) > 0;
  return true;
}

reel.ongrow = () => {
  if (player.reel) {
    if (awaited) followLink();
  } else if (reel.frames.length) {
    root.hidden = false;
    player.open(reel);
    document.body.style.background = root.style.getPropertyValue("--paper");
    if (!followLink()) player.autoplay();
    player.onrest = noteStep;
  }
  root.setAttribute("aria-busy", !reel.complete);
};

// Safari allows only so many changes of the address in a short time.
function noteStep() {
  awaited = false;
  share.hidden = true;
  clearTimeout(noting);
  if (!link.hidden) noting = setTimeout(() => history.replaceState(null, "", ownAddress()), 150);
}

// A page that was put into its iframe as text has no address to share.
link.hidden = !/^(https?|file):$/.test(location.protocol);
link.onclick = async () => {
  player.stopAt(player.parts.slider.valueAsNumber);
  address.value = ownAddress();
  shared.textContent = words.copy;
  share.hidden = false;
  address.select();
  // An iframe from another origin is refused the clipboard, but may copy what is selected.
  const copied = document.execCommand("copy") || await navigator.clipboard?.writeText(address.value).then(() => true, () => false);
  if (!copied) return;
  shared.textContent = words.copied;
  link.focus();
  setTimeout(() => share.hidden ||= !share.contains(document.activeElement), 4000);
};
onhashchange = () => player.reel && followLink();
onkeydown = event => player.press(event);
