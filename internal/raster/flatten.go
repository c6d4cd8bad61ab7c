package raster

import (
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/paint"
)

// flatness is how far, in pixels, a chord may stray from its curve.
const flatness = 0.04

// flattener turns a path into chains of straight pieces.
type flattener struct {
	matrix paint.Matrix
	chain  []point
}

// flatten calls each with every part of the path. It may change the chain, but not keep it.
func (f *flattener) flatten(path vg.Path, m paint.Matrix, each func(chain []point, closed bool)) {
	f.matrix, f.chain = m, f.chain[:0]
	end := func(closed bool) {
		if len(f.chain) > 1 {
			each(f.chain, closed)
		}
		f.chain = f.chain[:0]
	}
	for i := range path {
		switch part := &path[i]; part.Type {
		case vg.MoveComp:
			end(false)
			f.line(f.at(part.Pos))
		case vg.LineComp:
			f.line(f.at(part.Pos))
		case vg.ArcComp:
			start, cubics := paint.Arc(*part)
			f.line(f.at(start))
			for _, c := range cubics {
				f.curve(c[:2], c[2])
			}
		case vg.CurveComp:
			f.curve(part.Control, part.Pos)
		case vg.CloseComp:
			if len(f.chain) > 0 {
				start := f.chain[0]
				end(true)
				f.line(start)
			}
		}
	}
	end(false)
}

func (f *flattener) at(p vg.Point) point {
	x, y := f.matrix.Apply(p)
	return point{x, y}
}

// line drops a piece that is too short to have a direction.
func (f *flattener) line(to point) {
	if n := len(f.chain); n == 0 || !same(f.chain[n-1], to) {
		f.chain = append(f.chain, to)
	}
}

func same(a, b point) bool { return math.Abs(a.x-b.x)+math.Abs(a.y-b.y) < 1e-6 }

// curve adds a quadratic curve for one control and a cubic for two.
func (f *flattener) curve(controls []vg.Point, to vg.Point) {
	b, c, d := f.at(controls[0]), f.at(controls[len(controls)-1]), f.at(to)
	if len(f.chain) == 0 {
		f.line(b)
	}
	a := f.chain[len(f.chain)-1]
	if len(controls) == 1 {
		b, c = a.toward(b, 2.0/3), d.toward(c, 2.0/3)
	}
	bend := max(a.plus(c).minus(b.times(2)).length(), b.plus(d).minus(c.times(2)).length())
	pieces := min(math.Ceil(math.Sqrt(0.75*bend/flatness)), 256)
	for i := 1.0; i < pieces; i++ {
		t := i / pieces
		middle := b.toward(c, t)
		f.line(a.toward(b, t).toward(middle, t).toward(middle.toward(c.toward(d, t), t), t))
	}
	f.line(d)
}
