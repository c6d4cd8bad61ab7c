// The state is a figure as the server's type request has it, and the page's own
// choices. The server keeps none of it but the uploaded files.
const storageKey = `plaanim${location.pathname}`, undoDepth = 100;
const languageNames = { en: "English", zh: "简体中文", "zh-Hant": "繁體中文" };
let setup, state, words, player, controls, editor;
// shown is the last reply that had a figure, which is also what is downloaded, and refusals are the last reply's.
let shown = {}, applicable = {}, refusals = [], notes = [];
let pending = null, waiting = false, dragging = false;

function freshState() {
  const tag = navigator.language, chinese = /^zh\b.*\b(Hant|TW|HK|MO)\b/i.test(tag) ? "zh-Hant" : "zh";
  const language = /^zh\b/i.test(tag) && chinese in setup.words ? chinese : "en";
  return {
    command: setup.commands[0].name, data: setup.data, runs: "pla\nlogistic", settings: language === "en" ? {} : { lang: language },
    format: "gif", files: {}, points: null, language, recipe: "commandLine", past: [], future: [],
  };
}

// save gives up the oldest steps of undo where the browser has no room for them.
function save() {
  for (let depth = undoDepth; depth > 0; depth >>= 2) {
    try {
      return sessionStorage.setItem(storageKey, JSON.stringify({ ...state, past: state.past.slice(-depth), future: state.future.slice(-depth) }));
    } catch { continue; }
  }
}

// post returns a response, or throws a refusal as the server words it.
async function post(path, body, signal) {
  const response = await fetch(path, { method: "POST", body, signal }).catch(() => { throw { flag: "", reason: words.stopped }; });
  if (!response.ok) throw { flag: "", reason: response.status === 404 ? words.stopped : await response.text() };
  return response;
}

function request(more) {
  const { command, data, runs, settings, changed, format, files, points } = state;
  return JSON.stringify({ command, data, runs, settings, changed, format, files, points, ...more });
}

// Who has stopped on the result goes on seeing the result.
function onResult() {
  const { reel, playing } = player;
  return reel && !playing && player.frame === reel.frames.length - 1 && (player.frame > 0 || reel.glance || Boolean(state.points));
}

// refresh asks for the figure, and cancels an older request. A glance is the last frame alone.
// It waits for the one before, since a drag would else cancel every picture before that arrived.
async function refresh({ glance = false, rest = glance } = {}) {
  if (!dragging) save();
  if (waiting = Boolean(glance && pending?.glance)) return;
  pending?.abort();
  const mine = pending = Object.assign(new AbortController(), { glance }), asked = request({ last: glance }), began = performance.now();
  byId("card").ariaBusy = true;
  try {
    const reply = await (await post("figure", asked, mine.signal)).json(), reel = Object.assign(new Reel(), { glance });
    await Promise.all((reply.blocks ?? []).map(block => reel.feed(block)));
    if (pending !== mine) return;
    ({ refusals = [], notes = [] } = reply);
    applicable = reply.applicable ?? applicable;
    if (reply.blocks) {
      rest ||= onResult();
      shown = glance ? { ...shown, views: reply.views, colors: reply.colors } : { ...reply, blocks: null, asked, took: performance.now() - began };
      player.open(reel, rest ? Infinity : 0);
      if (!rest) player.autoplay();
    }
  } catch (refusal) {
    if (pending !== mine) return;
    refusals = [{ flag: "", reason: refusal.reason ?? String(refusal) }];
  }
  pending = null;
  render();
  if (waiting || glance && !dragging) refresh({ glance: waiting, rest: true });
  else byId("card").ariaBusy = false;
}

// Where the whole animation is slow to come, a glance shows the result first.
function change(changes, { rest = false } = {}) {
  Object.assign(state, { changed: "" }, changes);
  render();
  refresh(dragging || shown.took > 80 && onResult() ? { glance: true } : { rest });
}

function setFlag(name, value) {
  const settings = { ...state.settings, [name]: value };
  if (value === "") delete settings[name];
  change({ settings, changed: name });
}

// What undo brings back: the data, and the settings that belong to it.
const ofData = name => ["xlim", "ylim"].includes(name) || setup.flags.some(flag => flag.name === name && flag.reads);
const settingsOf = (settings, wanted) => Object.fromEntries(Object.entries(settings).filter(([name]) => ofData(name) === wanted));
const snapshot = () => ({ data: state.data, points: state.points, settings: settingsOf(state.settings, true) });
const remembered = () => ({ past: [...state.past.slice(1 - undoDepth), snapshot()], future: [] });

// Reset leaves what it takes to read a file, and the axes of points that are being edited.
function outlastsReset(name) {
  if (name.endsWith("lim")) return Boolean(state.points);
  return name === "lang" || name === "weights" || ofData(name) && state.data !== "" && !state.data.startsWith("demo:");
}

function travel(from, to) {
  const then = state[from].at(-1);
  if (!then) return;
  const settings = { ...settingsOf(state.settings, false), ...then.settings };
  change({ ...then, settings, [from]: state[from].slice(0, -1), [to]: [...state[to], snapshot()] }, { rest: true });
}

function setData(data, points = null, settings = {}) {
  change({ ...remembered(), data, points, settings: { ...settingsOf(state.settings, false), ...settings } });
}

function startCanvas(classes) {
  const regresses = classes === 0, { command } = state;
  const names = { 0: null, 2: ["-1", "1"], 3: ["A", "B", "C"] }[classes];
  if (regresses) state.command = "linreg";
  else if (command === "linreg" && classes > 2) state.command = "logistic";
  editor.tool = 0;
  setData("", { features: regresses ? ["x"] : ["x1", "x2"], label: "y", classes: names, rows: [] }, { xlim: "-5,5", ylim: "-5,5" });
}

// The first edit holds the axes still, or they would move under the pointer.
function editPoints(points, view, { held = false, again = false } = {}) {
  let { settings } = state;
  dragging = held;
  if (!state.points) {
    const limits = ([low, high]) => [low, high].map(end => rounded(end, (high - low) / 200)).join();
    settings = { xlim: limits(view.x), ylim: limits(view.y), ...settings };
  }
  change({ ...!again && remembered(), points, settings }, { rest: true });
}

async function upload(file, key) {
  if (!file) return;
  try {
    if (file.size > setup.maxUpload) throw { reason: setup.tooLarge };
    state.files[file.name] = await (await post("upload", file)).text();
    if (key === "data") setData(file.name);
    else setFlag(key, file.name);
  } catch ({ reason }) {
    refusals = [{ flag: key, reason }];
    render();
  }
}

// A picker is emptied, so that choosing the same file again reads it again.
const uploadPicked = (picker, key) => upload(picker.files[0], key).then(() => picker.value = "");

async function download(button, path, body) {
  if (button.ariaBusy === "true") return;
  button.ariaBusy = true;
  try {
    const response = await post(path, body), href = URL.createObjectURL(await response.blob());
    make("a", { href, download: decodeURIComponent(response.headers.get("Plaanim-Name")) }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (refusal) {
    refusals = [refusal];
    render();
  }
  button.ariaBusy = false;
}

async function copy() {
  getSelection().selectAllChildren(byId("recipe"));
  if (!await navigator.clipboard.writeText(byId("recipe").textContent).then(() => true, () => document.execCommand("copy"))) return;
  byId("copy").textContent = byId("spoken").textContent = words.copied;
  setTimeout(() => byId("copy").textContent = words.copy, 1500);
}

// translate makes everything that has words.
function translate() {
  const all = setup.words[state.language], named = (kind, name) => nameOf(all.controls, kind, name);
  words = all.studio;
  document.documentElement.lang = all.player.language;
  document.title = `plaanim ${words.studio}`;
  for (const element of document.querySelectorAll("[data-text]")) element.textContent = words[element.dataset.text];
  for (const element of document.querySelectorAll("[data-label]")) element.title = element.ariaLabel = words[element.dataset.label];
  byId("search").placeholder = words.search;
  player.name(all.player);
  controls = new Controls(setup.flags, all, setFlag, uploadPicked);
  byId("commands").replaceChildren(...setup.commands.map(({ name, summary }) =>
    make("button", { value: name, title: `${name}: ${summary}`, onclick: () => setCommand(name) }, named("command", name))));
  byId("format").replaceChildren(...setup.formats.map(format => new Option(words[`format_${format}`] ?? format.toUpperCase(), format)));
  byId("data").replaceChildren(
    make("optgroup", { id: "own", label: words.files }),
    make("optgroup", { label: words.canvas }, ...[2, 3, 0].map(classes => new Option(words[`canvas_${classes}`], `canvas:${classes}`))),
    make("optgroup", { label: words.sets }, new Option(words.usual_set, "data:"),
      ...setup.sets.map(({ name, about }) => make("option", { value: `data:demo:${name}`, title: `demo:${name}: ${about}` }, named("set", name)))));
}

// A command that is refused for want of a file must still show where to give it.
function setCommand(command) {
  applicable = Object.fromEntries(setup.flags.filter(flag => flag.commands.includes(command) && (flag.name in applicable || flag.file)).map(flag => [flag.name, flag.choices]));
  change({ command });
}

function render() {
  const command = setup.commands.find(({ name }) => name === state.command);
  for (const chip of byId("commands").children) press(chip, chip.value === state.command);
  for (const chip of byId("recipes").children) press(chip, chip.value === state.recipe);
  byId("runs-field").hidden = !command.takesRuns;
  byId("data-section").hidden = !command.takesData;
  put(byId("runs"), state.runs);

  const files = new Set([setup.data, ...Object.keys(state.files)].filter(name => name && !name.startsWith("demo:")));
  const own = [...[...files].map(name => [name, `data:${name}`]), ...state.points ? [[words.edited, "points"]] : []];
  if (byId("own").dataset.own !== (byId("own").dataset.own = JSON.stringify(own))) byId("own").replaceChildren(...own.map(option => new Option(...option)));
  byId("own").hidden = !own.length;
  byId("data").value = state.points ? "points" : `data:${state.data}`;
  byId("format").value = state.format;
  byId("language").value = state.language;
  byId("recipe").textContent = shown[state.recipe] ?? "";
  byId("download").disabled = byId("copy").disabled = !shown.commandLine;
  byId("save-points").disabled = !state.points?.rows.length;
  byId("undo").disabled = !state.past.length;
  byId("redo").disabled = !state.future.length;
  byId("reset").disabled = !Object.keys(state.settings).some(name => !outlastsReset(name));
  controls.show(state.settings, applicable, refusals.find(({ flag }) => flag in state.settings)?.flag);
  editor.show(command.takesData ? state.points ?? shown.points : null, shown.views ?? [], shown.colors, words);

  // A refusal stands beside its control, or under the figure if that is out of sight.
  const homeless = new Set(refusals);
  for (const field of document.querySelectorAll(".field")) {
    const refusal = field.closest("[hidden]") ? undefined : refusals.find(({ flag }) => flag === field.dataset.key);
    const text = field.querySelector(".refusal"), fresh = text.textContent !== (refusal?.reason ?? "");
    if (fresh) text.textContent = refusal?.reason ?? "";
    field.classList.toggle("refused", Boolean(refusal));
    if (refusal && !document.body.classList.contains("folded")) homeless.delete(refusal);
    if (refusal && fresh) text.scrollIntoView({ block: "nearest" });
  }
  byId("refusal").textContent = [...homeless].map(({ reason }) => reason).join("\n");
  byId("notes").textContent = notes.join("\n");
}

function listen() {
  byId("language").onchange = ({ target: { value: language } }) => {
    state.language = language;
    translate();
    setFlag("lang", language === "en" ? "" : language);
  };
  byId("data").onchange = ({ target: { value } }) => {
    if (value.startsWith("canvas:")) startCanvas(Number(value.slice("canvas:".length)));
    if (value.startsWith("data:")) setData(value.slice("data:".length));
  };
  byId("runs").oninput = ({ target }) => change({ runs: target.value });
  byId("format").onchange = ({ target }) => change({ format: target.value });
  byId("reset").onclick = () => change({ settings: Object.fromEntries(Object.entries(state.settings).filter(([name]) => outlastsReset(name))) });
  byId("search").oninput = render;
  byId("open").onclick = () => byId("file").click();
  byId("file").onchange = ({ target }) => uploadPicked(target, "data");
  byId("undo").onclick = () => travel("past", "future");
  byId("redo").onclick = () => travel("future", "past");
  byId("copy").onclick = copy;
  byId("download").onclick = ({ target }) => download(target, "download", shown.asked);
  byId("save-points").onclick = () => download(byId("save-points"), "points", request());
  byId("fold").onclick = () => {
    byId("fold").ariaExpanded = !document.body.classList.toggle("folded");
    render();
  };
  for (const chip of byId("recipes").children) {
    chip.onclick = () => {
      state.recipe = chip.value;
      save();
      render();
    };
  }

  ondragover = event => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    byId("drop").hidden = false;
  };
  byId("drop").ondragleave = () => byId("drop").hidden = true;
  ondrop = event => {
    byId("drop").hidden = true;
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    upload(event.dataTransfer.files[0], "data");
  };
  onkeydown = event => {
    const { target, key } = event, typing = target.matches("textarea, input:not([type=range], [type=checkbox])");
    if ((event.ctrlKey || event.metaKey) && /^[zy]$/i.test(key) && !typing) {
      event.preventDefault();
      byId(key.toLowerCase() === "y" || event.shiftKey ? "redo" : "undo").click();
    } else if (key.startsWith("Page") || player.parts.root.contains(target) || !target.matches("input, select, textarea, summary, pre")) {
      player.press(event);
    }
  };
}

(async () => {
  setup = await (await fetch("setup")).json();
  state = JSON.parse(sessionStorage.getItem(storageKey)) ?? freshState();
  player = new Player(byId("figure"), setup.words[state.language].player);
  editor = new Editor(player, setup.maxPoints, editPoints);
  byId("language").append(...Object.keys(setup.words).map(language => new Option(languageNames[language] ?? language, language)));
  translate();
  listen();
  applicable = Object.fromEntries(setup.flags.filter(flag => flag.name in state.settings).map(flag => [flag.name, flag.choices]));
  render();
  document.body.hidden = false;
  refresh({ rest: Boolean(state.points) });
})();
