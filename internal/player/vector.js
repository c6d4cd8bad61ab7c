// VectorFilm draws the display lists that internal/vector/film.go describes.
const TWIPS = 20;

class VectorFilm {
  layouts = [];
  #images = [];
  #defined = [];

  async add(bytes) {
    const drawings = [];
    for (const items = new Reader(bytes); items.more();) {
      const kind = items.byte(), content = items.chunk(), item = new Reader(content);
      if (kind === 0) this.layouts.push({ width: item.signed() / TWIPS, height: item.signed() / TWIPS });
      if (kind === 1) drawings.push(content);
      if (kind === 2) this.#defined.push(readPath(item));
      if (kind === 3) this.#defined.push({ ops: content });
      if (kind === 4) this.#defined.push(await createImageBitmap(new Blob([content])));
    }
    this.#images.push(drawings);
  }

  paint(image, layout, context) {
    const { width, height } = this.layouts[layout], { canvas } = context;
    context.resetTransform();
    context.clearRect(0, 0, canvas.width, canvas.height);
    this.#draw(this.#images[image][layout], context, canvas.width / width / TWIPS, canvas.height / height / TWIPS);
  }

  #draw(bytes, c, across, down) {
    const ops = new Reader(bytes), bottom = c.canvas.height;
    const place = (x = 0, y = 0) => c.setTransform(across, 0, 0, -down, x * across, bottom - y * down);
    const warp = () => c.transform(...Array.from({ length: 6 }, () => ops.float()));
    let x = 0, y = 0;
    c.lineJoin = "round";
    while (ops.more()) {
      const op = ops.byte();
      if (op >= 2 && op !== 6) place();
      switch (op) {
        case 0:
          c.fillStyle = c.strokeStyle = `rgba(${ops.byte()},${ops.byte()},${ops.byte()},${ops.byte() / 255})`;
          break;
        case 1:
          c.lineWidth = ops.signed();
          c.lineDashOffset = ops.signed();
          c.setLineDash(Array.from({ length: ops.unsigned() }, () => ops.signed()));
          break;
        case 2:
          c.fill(readPath(ops));
          break;
        case 3:
          fillFlat(c, readPath(ops, new Outline()), across, down);
          break;
        case 4:
        case 5:
          if (op === 5) warp();
          c.stroke(readPath(ops));
          break;
        case 6: {
          const shape = this.#defined[ops.uint32()];
          place(x += ops.signed(), y += ops.signed());
          c.fill(shape);
          break;
        }
        case 7:
          c.save();
          this.#drawFixed(this.#defined[ops.uint32()], c, across, down);
          c.restore();
          break;
        case 8: {
          const bitmap = this.#defined[ops.uint32()];
          warp();
          c.scale(1, -1);
          c.drawImage(bitmap, 0, -TWIPS, TWIPS, TWIPS);
        }
      }
    }
  }

  // A drawing of thousands of points is kept as pixels, for as long as the size stays.
  #drawFixed(fixed, c, across, down) {
    if (fixed.ops.length < 4000) return this.#draw(fixed.ops, c, across, down);
    const { width, height } = c.canvas, kept = fixed.kept ??= document.createElement("canvas");
    if (fixed.size !== `${width} ${height}`) {
      fixed.size = `${kept.width = width} ${kept.height = height}`;
      this.#draw(fixed.ops, kept.getContext("2d"), across, down);
    }
    c.resetTransform();
    c.drawImage(kept, 0, 0);
  }
}

// Outline is a path that also lists its polygons, unless it has curves.
class Outline extends Path2D {
  polygons = [];
  moveTo(x, y) { super.moveTo(x, y); this.polygons?.push([[x, y]]); }
  lineTo(x, y) { super.lineTo(x, y); this.polygons?.at(-1).push([x, y]); }
  quadraticCurveTo(...points) { super.quadraticCurveTo(...points); this.polygons = null; }
  bezierCurveTo(...points) { super.bezierCurveTo(...points); this.polygons = null; }
}

// fillFlat leaves no seam between regions, though a canvas smooths every edge. An upright
// or level edge moves to the pixels' own, which spares the axes; any other overlaps a little.
function fillFlat(c, outline, across, down) {
  if (!outline.polygons) return c.fill(outline);
  const area = new Path2D(), slopes = new Path2D();
  for (const points of outline.polygons) {
    points.forEach(([x, y], i) => {
      const before = points.at(i - 1), after = points[(i + 1) % points.length];
      const snapped = (axis, value, scale) => before[axis] === value || after[axis] === value ? Math.round(value * scale) / scale : value;
      area[i ? "lineTo" : "moveTo"](snapped(0, x, across), snapped(1, y, down));
      if (before[0] === x || before[1] === y) return;
      slopes.moveTo(...before);
      slopes.lineTo(x, y);
    });
  }
  c.save();
  c.lineWidth = 1.4 / across;
  c.setLineDash([]);
  c.fill(area);
  c.stroke(slopes);
  c.restore();
}

function readPath(from, path = new Path2D()) {
  let atX = 0, atY = 0;
  const x = () => atX += from.signed(), y = () => atY += from.signed();
  for (let verb; verb = from.byte();) {
    for (let count = from.unsigned(); count--;) {
      if (verb === 1) path.moveTo(x(), y());
      else if (verb === 2) path.closePath();
      else if (verb === 3) path.lineTo(x(), y());
      else if (verb === 4) path.quadraticCurveTo(x(), y(), x(), y());
      else path.bezierCurveTo(x(), y(), x(), y(), x(), y());
    }
  }
  return path;
}
