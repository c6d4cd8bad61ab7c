package chart

import (
	"image/color"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/paint"
	"github.com/plaanim/plaanim/internal/plane"
)

// Pen draws lines.
type Pen struct {
	Color  color.Color
	Width  vg.Length
	Dashes []vg.Length
	phase  vg.Length
}

// continuing returns the pen with its dashes as they fall at the end of a line.
func (p Pen) continuing(line []vg.Point) Pen {
	for i := 1; i < len(line) && p.Dashes != nil; i++ {
		p.phase += plane.Length(line[i].Sub(line[i-1]))
	}
	return p
}

// Dashed returns the pen with long dashes.
func (p Pen) Dashed() Pen {
	p.Dashes = []vg.Length{8, 5}
	return p
}

// Stroke draws lines through points.
func (p Pen) Stroke(c vg.Canvas, lines ...[]vg.Point) {
	if len(lines) == 0 {
		return
	}
	c.SetColor(p.Color)
	c.SetLineWidth(p.Width)
	c.SetLineDash(p.Dashes, p.phase)
	c.Stroke(joinPath(lines, false))
}

// Frame draws a rectangle whose line lies just outside r.
func (p Pen) Frame(c vg.Canvas, r vg.Rectangle) {
	corners := plane.Rectangle(Inset(r, -p.Width/2))
	p.Stroke(c, append(corners, corners[:2]...))
}

// Stamp is a shape in a colour.
type Stamp struct {
	Color color.Color
	Shape *paint.Shape
}

// Symbol is stamps on top of each other, such as a marker on its halo.
type Symbol []Stamp

// Draw puts the symbol at a point.
func (s Symbol) Draw(c vg.Canvas, at vg.Point) {
	for _, part := range s {
		c.SetColor(part.Color)
		paint.Stamp(c, part.Shape, at)
	}
}

// Fill covers the polygons as one path, so that no seam shows between them.
func Fill(c vg.Canvas, with color.Color, polygons ...plane.Polygon) {
	if len(polygons) > 0 {
		c.SetColor(with)
		c.Fill(closedPath(polygons...))
	}
}

func closedPath(polygons ...plane.Polygon) vg.Path { return joinPath(polygons, true) }

func joinPath[Chain ~[]vg.Point](chains []Chain, closed bool) vg.Path {
	size := 0
	for _, chain := range chains {
		size += len(chain) + 1
	}
	path := make(vg.Path, 0, size)
	for _, chain := range chains {
		if len(chain) < 2 {
			continue
		}
		path.Move(chain[0])
		for _, p := range chain[1:] {
			path.Line(p)
		}
		if closed {
			path.Close()
		}
	}
	return path
}

// SquareAt returns the square round a centre.
func SquareAt(center vg.Point, half vg.Length) vg.Rectangle {
	return Inset(vg.Rectangle{Min: center, Max: center}, -half)
}

// Inset moves each side of r inward.
func Inset(r vg.Rectangle, by vg.Length) vg.Rectangle {
	corner := vg.Point{X: by, Y: by}
	return vg.Rectangle{Min: r.Min.Add(corner), Max: r.Max.Sub(corner)}
}

// Arrow draws the part of an arrow that is in view.
func (p Pen) Arrow(c vg.Canvas, v *Viewport, tail, by vg.Point) {
	length := plane.Length(by)
	if !(length > 1) {
		return
	}
	tip, head := tail.Add(by), by.Scale(min(4*p.Width, 0.6*length)/length)
	base, wing := tip.Sub(head), vg.Point{X: -head.Y, Y: head.X}.Scale(0.45)
	p.Stroke(c, v.Clip(tail, base.Add(head.Scale(0.1)))...)
	if v.Shows(tip) {
		Fill(c, p.Color, plane.Polygon{tip, base.Add(wing), base.Sub(wing)})
	}
}
