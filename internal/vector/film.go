package vector

import (
	"bytes"
	"context"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"math"
	"runtime"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/ordered"
	"github.com/plaanim/plaanim/internal/paint"
)

// A film is the display lists that internal/player/vector.js draws. An image is
// a run of items, each a kind, a length and that many bytes. Numbers are
// varints, and lengths are twentieths of a point, with y up.
const (
	itemLayout  = iota // width, height
	itemDrawing        // operations, once for each layout
	// These are numbered together as they appear, and later images refer to them.
	itemShape  // a path
	itemFixed  // operations
	itemBitmap // a PNG file
)

const (
	opColor  = iota // four bytes
	opPen           // width, phase, count, dashes
	opFill          // path
	opFlat          // path
	opStroke        // path
	opWarped        // matrix, path: a stroke
	opStamp         // reference, offset from the last stamp
	opFixed         // reference
	opBitmap        // reference, matrix
)

// Film records images for the HTML player, each in every layout, and passes
// them to emit in order. It calls draw from several goroutines. What repeats is
// stored with the first image that has it.
func Film(ctx context.Context, layouts []Document, images int, draw func(layout, image int, c vg.Canvas) error, emit func(image int, items []byte) error) error {
	f := film{numbers: map[definition]int{}}
	for _, d := range layouts {
		if err := d.check(); err != nil {
			return err
		}
		f.add(itemLayout, appendTwips(nil, toUnit(float64(d.Width)), toUnit(float64(d.Height))))
	}
	// Handing over a single image would take about as long as drawing it.
	const stretch = 8
	return ordered.Run(ctx, (images+stretch-1)/stretch, runtime.GOMAXPROCS(0), func(_, first int) (lists []*displayList, err error) {
		room := 0
		for i := first * stretch; i < min((first+1)*stretch, images) && err == nil; i++ {
			for layout := 0; layout < len(layouts) && err == nil; layout++ {
				var l *displayList
				l, err = layouts[layout].record(room, func(c vg.Canvas) error { return draw(layout, i, c) })
				lists, room = append(lists, l), len(l.ops)*9/8
			}
		}
		return lists, err
	}, func(first int, lists []*displayList) error {
		for i, l := range lists {
			if f.add(itemDrawing, f.link(l)); (i+1)%len(layouts) == 0 && f.err == nil {
				f.note(emit(first*stretch+i/len(layouts), f.items))
				f.items = f.items[:0]
			}
		}
		return f.err
	})
}

// film numbers what repeats. It does so in the images' order, so the bytes do not depend on the goroutines.
type film struct {
	firstError
	items   []byte
	numbers map[definition]int
}

// definition is one of three things.
type definition struct {
	shape  *paint.Shape
	fixed  *paint.Fixed
	bitmap string
}

func (f *film) add(kind byte, content []byte) {
	f.items = append(binary.AppendUvarint(append(f.items, kind), uint64(len(content))), content...)
}

// link fills in a list's references, and adds the items that are new.
func (f *film) link(l *displayList) []byte {
	for _, r := range l.references {
		n, known := f.numbers[r.definition]
		if !known {
			f.define(r.definition, l.page)
			n = len(f.numbers)
			f.numbers[r.definition] = n
		}
		binary.LittleEndian.PutUint32(l.ops[r.at:], uint32(n))
	}
	return l.ops
}

func (f *film) define(d definition, page Document) {
	switch {
	case d.shape != nil:
		f.add(itemShape, appendPath(nil, new(tracer).trace(d.shape.Path, identity())))
	case d.fixed != nil:
		l, err := page.record(0, func(c vg.Canvas) error { d.fixed.Draw(c); return nil })
		f.note(err)
		f.add(itemFixed, f.link(l))
	default:
		f.add(itemBitmap, []byte(d.bitmap))
	}
}

// displayList is the device of one drawing.
type displayList struct {
	firstError
	page       Document
	ops        []byte
	references []reference
	color      color.NRGBA
	pen        pen
	stamped    point
}

type reference struct {
	definition
	at int // in ops
}

func (d Document) record(room int, draw func(vg.Canvas) error) (*displayList, error) {
	l := &displayList{page: d, ops: make([]byte, 0, room), references: make([]reference, 0, room/10)}
	l.note(d.drawOn(l, draw))
	return l, l.err
}

func (l *displayList) refer(op byte, d definition) {
	l.references = append(l.references, reference{d, len(l.ops) + 1})
	l.ops = append(l.ops, op, 0, 0, 0, 0)
}

func (l *displayList) setColor(c color.NRGBA) {
	if c != l.color {
		l.color, l.ops = c, append(l.ops, opColor, c.R, c.G, c.B, c.A)
	}
}

func (l *displayList) fill(path []segment, c color.NRGBA, flat bool) {
	l.setColor(c)
	op := byte(opFill)
	if flat {
		op = opFlat
	}
	l.ops = appendPath(append(l.ops, op), path)
}

func (l *displayList) stroke(path []segment, p pen) {
	l.setColor(p.color)
	if p.width != l.pen.width || p.phase != l.pen.phase || !slices.Equal(p.dashes, l.pen.dashes) {
		l.pen, l.ops = p, appendTwips(append(l.ops, opPen), max(p.width, twip), p.phase)
		l.ops = appendTwips(binary.AppendUvarint(l.ops, uint64(len(p.dashes))), p.dashes...)
	}
	if p.warp == identity() {
		l.ops = append(l.ops, opStroke)
	} else {
		l.ops = appendFloats(append(l.ops, opWarped), p.warp)
	}
	l.ops = appendPath(l.ops, path)
}

func (l *displayList) stamp(s *paint.Shape, _ func(*paint.Shape) []segment, at point, c color.NRGBA) {
	l.setColor(c)
	l.refer(opStamp, definition{shape: s})
	l.ops, l.stamped = appendStep(l.ops, l.stamped, at), at
}

func (l *displayList) image(img image.Image, m paint.Matrix) {
	var file bytes.Buffer
	l.note(png.Encode(&file, img))
	l.refer(opBitmap, definition{bitmap: file.String()})
	l.ops = appendFloats(l.ops, m)
}

func (l *displayList) fixed(f *paint.Fixed, _ func(device)) { l.refer(opFixed, definition{fixed: f}) }

// twip is a twentieth of a point: under a fifth of a pixel where a picture fills a 4K screen.
const twip unit = 5

func appendTwips(b []byte, lengths ...unit) []byte {
	for _, u := range lengths {
		b = binary.AppendVarint(b, u.twips())
	}
	return b
}

// appendStep rounds the ends and not their difference, so that errors do not add up.
func appendStep(b []byte, from, to point) []byte {
	return binary.AppendVarint(binary.AppendVarint(b, to.x.twips()-from.x.twips()), to.y.twips()-from.y.twips())
}

// appendPath writes runs of one verb: the verb plus 2, a count, and the steps between points. A zero ends it.
func appendPath(b []byte, path []segment) []byte {
	var at point
	for len(path) > 0 {
		n := 1
		for n < len(path) && path[n].verb == path[0].verb {
			n++
		}
		b = binary.AppendUvarint(append(b, byte(path[0].verb+2)), uint64(n))
		for i := range n {
			for _, p := range path[i].used() {
				b, at = appendStep(b, at, p), p
			}
		}
		path = path[n:]
	}
	return append(b, 0)
}

func appendFloats(b []byte, m paint.Matrix) []byte {
	const twipsToPoint = float64(100 / twip)
	for _, v := range [...]float64{m.A, m.B, m.C, m.D, m.E * twipsToPoint, m.F * twipsToPoint} {
		b = binary.LittleEndian.AppendUint32(b, math.Float32bits(float32(v)))
	}
	return b
}
