// Editor lets the points under a player's data panels be added, moved, relabelled
// and removed. It only marks the chosen one: the server draws them all.
class Editor {
  // A tool is "move", "erase", or the index of a class to add; a regression adds 0.
  tool = "move";
  #views = [];
  #chosen = -1;
  #drag = null;

  // edit is called with new points, and whether they are still being dragged and a new step to undo.
  constructor(player, limit, edit) {
    Object.assign(this, { player, limit, edit });
    this.ring = make("div", { className: "ring", hidden: true });
    const surface = this.surface = make("div", { id: "surface", tabIndex: 0, role: "application", hidden: true }, this.ring);
    player.parts.sheet.append(surface);
    surface.onpointerdown = event => this.#down(event);
    surface.onpointermove = event => this.#move(event);
    surface.onpointerup = surface.onpointercancel = event => this.#up(event);
    surface.oncontextmenu = event => {
      const { row } = this.#find(event);
      if (row < 0 || this.#drag) return;
      event.preventDefault();
      this.#remove(row);
    };
    surface.onkeydown = event => this.#key(event);
    surface.onblur = () => this.#choose(-1);
  }

  // show takes the points, if they can be edited, and where the picture has them.
  show(points, views, colors, words) {
    Object.assign(this, { points, words });
    this.#views = points ? views : [];
    const editable = this.#views.length > 0, classes = points?.classes;
    this.surface.hidden = !editable;
    this.surface.ariaLabel = words.keys;
    if (this.tool >= (classes?.length ?? 1)) this.tool = "move";

    const names = String(classes) === "-1,1" ? ["−1", "+1"] : classes ?? [words.add];
    const tools = !editable ? [] : [["move", words.move], ...names.map((name, i) => [i, name]), ["erase", words.erase]];
    const brushes = byId("brushes"), kinds = JSON.stringify(tools);
    if (brushes.dataset.tools !== kinds) {
      brushes.dataset.tools = kinds;
      brushes.replaceChildren(...tools.map(([tool, name]) => make("button", { value: tool, className: isNaN(tool) ? "" : "brush", onclick: () => this.take(tool) }, name)));
    }
    for (const brush of brushes.querySelectorAll(".brush")) brush.style.setProperty("--class", colors?.[classes?.[brush.value]] ?? null);
    this.take(this.tool);
    this.#choose(this.#chosen);
  }

  take(tool) {
    this.tool = tool;
    for (const button of byId("brushes").children) press(button, button.value === String(tool));
    const hint = !this.#views.length ? "fixed" : isNaN(tool) ? tool : this.points.classes ? "class" : "add";
    byId("hint").textContent = fill(this.words[`hint_${hint}`], { limit: this.limit });
  }

  // A view has its edges as shares of the picture, from the top left.
  #shares(view, [x, y]) {
    const along = (value, [low, high], from, to) => from + (value - low) / (high - low) * (to - from);
    return [along(x, view.x, view.left, view.right), along(y, view.y, view.bottom, view.top)];
  }

  // #values rounds to less than a pixel, so that the file stays readable.
  #values(view, across, down) {
    const along = (share, [low, high], from, to) => {
      const value = low + Math.max(0.005, Math.min(0.995, (share - from) / (to - from))) * (high - low);
      return rounded(value, (high - low) / 500);
    };
    return [along(across, view.x, view.left, view.right), along(down, view.y, view.bottom, view.top)];
  }

  // #find returns the view under a pointer, its place, and the nearest row within reach.
  #find({ clientX, clientY, pointerType }) {
    const box = this.surface.getBoundingClientRect(), across = (clientX - box.left) / box.width, down = (clientY - box.top) / box.height;
    const view = this.#views.find(v => across >= v.left && across <= v.right && down >= v.top && down <= v.bottom);
    let row = -1, reach = pointerType === "touch" ? 22 : 12;
    for (const [i, point] of view ? this.points.rows.entries() : []) {
      const [x, y] = this.#shares(view, point), distance = Math.hypot((x - across) * box.width, (y - down) * box.height);
      if (distance <= reach) [row, reach] = [i, distance];
    }
    return { view, across, down, row };
  }

  #choose(row, view = this.view) {
    const point = this.points?.rows[this.#chosen = row];
    this.view = this.#views.includes(view) ? view : this.#views[0];
    if (this.ring.hidden = !point || !this.view) return void (this.#chosen = -1);
    const [across, down] = this.#shares(this.view, point);
    Object.assign(this.ring.style, { left: `${100 * across}%`, top: `${100 * down}%` });
  }

  #change(rows, options) {
    this.points = { ...this.points, rows };
    this.edit(this.points, this.view, options);
    this.#choose(this.#chosen);
  }

  #set(row, point, options) { this.#change(this.points.rows.with(row, point), options); }

  #add(place, options) {
    if (this.points.rows.length >= this.limit) return false;
    this.#chosen = this.points.rows.length;
    this.#change([...this.points.rows, [...place, isNaN(this.tool) ? 0 : this.tool]], options);
    return true;
  }

  #remove(row) {
    this.#chosen = -1;
    this.#change(this.points.rows.toSpliced(row, 1));
  }

  #down(event) {
    if (event.button || !event.isPrimary) return;
    const { view, across, down, row } = this.#find(event), start = [event.clientX, event.clientY];
    this.#choose(row, view);
    if (!view || row < 0 && this.tool === "move") return this.player.toggle();
    if (this.tool === "erase") return row < 0 || this.#remove(row);
    if (row < 0 && !this.#add(this.#values(view, across, down), { held: true })) return;
    this.#drag = { view, start, row: this.#chosen, changed: row < 0 };
    this.surface.setPointerCapture(event.pointerId);
  }

  #move(event) {
    const { view, across, down, row } = this.#find(event), drag = this.#drag;
    if (!event.isPrimary) return;
    if (!drag) {
      this.surface.style.cursor = row >= 0 ? this.tool === "erase" ? "pointer" : "grab" : view && !isNaN(this.tool) ? "crosshair" : "";
      return this.#choose(row, view);
    }
    // A hand that clicks moves a little.
    if (!drag.moved && Math.hypot(event.clientX - drag.start[0], event.clientY - drag.start[1]) < 4) return;
    drag.view = view && this.#views.length === 1 ? view : drag.view;
    this.#chosen = drag.row;
    this.#set(drag.row, [...this.#values(drag.view, across, down), this.points.rows[drag.row][2]], { held: true, again: drag.changed });
    drag.moved = drag.changed = true;
  }

  #up(event) {
    const drag = this.#drag;
    if (!drag || !event.isPrimary) return;
    this.#drag = null;
    if (drag.changed) this.#change(this.points.rows, { again: true });
    else if (event.type === "pointerup") this.#relabel(drag.row, this.tool);
  }

  #relabel(row, index) {
    const point = this.points.rows[row];
    if (point && index < this.points.classes?.length && point[2] !== index) this.#set(row, point.with(2, index));
  }

  #key(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || this.#drag) return;
    const { key } = event, { rows, classes } = this.points, row = this.#chosen, { view } = this;
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[key];
    if (key === "n" || key === "p") this.#choose(key === "n" ? (row + 1) % rows.length : (row > 0 ? row : rows.length) - 1);
    else if (key === "Enter") this.#add(this.#values(view, (view.left + view.right) / 2, (view.top + view.bottom) / 2));
    else if (row < 0) return;
    else if (key === "Escape") this.#choose(-1);
    else if (key === "Delete" || key === "Backspace") this.#remove(row);
    else if (/^[1-9]$/.test(key)) this.#relabel(row, key - 1);
    else if (way) {
      const [across, down] = this.#shares(view, rows[row]), stride = event.shiftKey ? 0.05 : 0.01;
      const place = this.#values(view, across + way[0] * stride * (view.right - view.left), down + way[1] * stride * (view.bottom - view.top));
      this.#set(row, rows[row].map((value, i) => way[i] ? place[i] : value), { again: event.repeat });
    } else return;
    event.preventDefault();
    event.stopPropagation();
    const [x, y, index] = this.points.rows[this.#chosen] ?? [];
    byId("spoken").textContent = x === undefined ? "" : fill(this.words.point, { row: this.#chosen + 1, x, y, class: classes?.[index] ?? "" });
  }
}

// rounded returns a value to the greatest power of ten that is within the precision.
function rounded(value, precision) {
  const unit = 10 ** Math.floor(Math.log10(precision));
  return Number((Math.round(value / unit) * unit).toPrecision(15));
}
