package typeset

import (
	"math"
	"unicode"

	"gonum.org/v1/plot/vg"
)

// outline is a character's shape and width, in ems.
type outline struct {
	path    vg.Path
	advance float64
}

// shows reports whether the outline has the ink that r needs.
func (o outline) shows(r rune) bool { return len(o.path) > 0 || unicode.IsSpace(r) }

// moved scales an outline and then shifts it.
func (o outline) moved(sx, sy, dx, dy float64) outline {
	move := func(p vg.Point) vg.Point {
		return vg.Point{X: p.X*vg.Length(sx) + vg.Length(dx), Y: p.Y*vg.Length(sy) + vg.Length(dy)}
	}
	path := make(vg.Path, len(o.path))
	for i, part := range o.path {
		path[i] = vg.PathComp{Type: part.Type, Pos: move(part.Pos)}
		for _, p := range part.Control {
			path[i].Control = append(path[i].Control, move(p))
		}
	}
	return outline{path, o.advance * sx}
}

func (o outline) scaled(size vg.Length) vg.Path {
	return o.moved(float64(size), float64(size), 0, 0).path
}

// bounds goes by the points on the curve, which fonts put at the extremes.
func bounds(path vg.Path) vg.Rectangle {
	r := vg.Rectangle{Min: path[0].Pos, Max: path[0].Pos}
	for _, part := range path {
		if p := part.Pos; part.Type != vg.CloseComp {
			r.Min = vg.Point{X: min(r.Min.X, p.X), Y: min(r.Min.Y, p.Y)}
			r.Max = vg.Point{X: max(r.Max.X, p.X), Y: max(r.Max.Y, p.Y)}
		}
	}
	return r
}

// emboldened moves every edge outwards, for contours that run anticlockwise round their ink.
func (o outline) emboldened(by float64) outline {
	o = o.moved(1, 1, 0, 0)
	var contour []*vg.Point
	for i := range o.path {
		if part := &o.path[i]; part.Type == vg.CloseComp {
			offset(contour, vg.Length(by))
			contour = contour[:0]
		} else {
			for k := range part.Control {
				contour = append(contour, &part.Control[k])
			}
			contour = append(contour, &part.Pos)
		}
	}
	return o
}

// offset moves each corner of a polygon to where its edges meet once they have moved to their right.
func offset(polygon []*vg.Point, by vg.Length) {
	moves := make([]vg.Point, len(polygon))
	for i, p := range polygon {
		// direction goes to the nearest corner that is somewhere else.
		direction := func(step int) vg.Point {
			for k := 1; k < len(polygon); k++ {
				if d := polygon[(i+step*k+len(polygon))%len(polygon)].Sub(*p); d != (vg.Point{}) {
					return d.Scale(vg.Length(float64(step) / math.Sqrt(float64(d.Dot(d)))))
				}
			}
			return vg.Point{}
		}
		in, out := direction(-1), direction(1)
		moves[i] = vg.Point{X: in.Y + out.Y, Y: -in.X - out.X}.Scale(by / max(1+in.Dot(out), 0.5))
	}
	for i, p := range polygon {
		*p = p.Add(moves[i])
	}
}
