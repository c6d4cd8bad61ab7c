package frames

import (
	"image/color"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/paint"
	"github.com/plaanim/plaanim/internal/plane"
)

// pen draws lines.
type pen struct {
	color  color.Color
	width  vg.Length
	dashes []vg.Length
	phase  vg.Length
}

// continuing returns the pen with its dashes as they fall at the end of a line.
func (p pen) continuing(line []vg.Point) pen {
	for i := 1; i < len(line) && p.dashes != nil; i++ {
		p.phase += plane.Length(line[i].Sub(line[i-1]))
	}
	return p
}

func (p pen) dashed() pen {
	p.dashes = []vg.Length{8, 5}
	return p
}

func (p pen) stroke(c vg.Canvas, lines ...[]vg.Point) {
	if len(lines) == 0 {
		return
	}
	c.SetColor(p.color)
	c.SetLineWidth(p.width)
	c.SetLineDash(p.dashes, p.phase)
	c.Stroke(joinPath(lines, false))
}

// frame draws a rectangle whose line lies just outside r.
func (p pen) frame(c vg.Canvas, r vg.Rectangle) {
	corners := plane.Rectangle(inset(r, -p.width/2))
	p.stroke(c, append(corners, corners[:2]...))
}

// stamp is a shape in a colour.
type stamp struct {
	color color.Color
	shape *paint.Shape
}

// symbol is stamps on top of each other, such as a marker on its halo.
type symbol []stamp

func (s symbol) draw(c vg.Canvas, at vg.Point) {
	for _, part := range s {
		c.SetColor(part.color)
		paint.Stamp(c, part.shape, at)
	}
}

// fill covers the polygons as one path, so that no seam shows between them.
func fill(c vg.Canvas, with color.Color, polygons ...plane.Polygon) {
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

func square(center vg.Point, half vg.Length) vg.Rectangle {
	return inset(vg.Rectangle{Min: center, Max: center}, -half)
}

func inset(r vg.Rectangle, by vg.Length) vg.Rectangle {
	corner := vg.Point{X: by, Y: by}
	return vg.Rectangle{Min: r.Min.Add(corner), Max: r.Max.Sub(corner)}
}
