package paint

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// Matrix maps (x, y) to (A·x + C·y + E, B·x + D·y + F).
type Matrix struct{ A, B, C, D, E, F float64 }

// Shift returns the map that moves every point by the same amount.
func Shift(by vg.Point) Matrix { return Matrix{A: 1, D: 1, E: float64(by.X), F: float64(by.Y)} }

// After returns the map that applies n and then m.
func (m Matrix) After(n Matrix) Matrix {
	return Matrix{
		m.A*n.A + m.C*n.B, m.B*n.A + m.D*n.B,
		m.A*n.C + m.C*n.D, m.B*n.C + m.D*n.D,
		m.A*n.E + m.C*n.F + m.E, m.B*n.E + m.D*n.F + m.F,
	}
}

// Apply maps a point.
func (m Matrix) Apply(p vg.Point) (x, y float64) {
	return m.A*float64(p.X) + m.C*float64(p.Y) + m.E, m.B*float64(p.X) + m.D*float64(p.Y) + m.F
}

// Style is what vg.Canvas's Push saves.
type Style struct {
	Matrix Matrix
	Color  color.NRGBA
	Flat   bool // the colour was set as a Flat
	Width  vg.Length
	Dashes []vg.Length
	Phase  vg.Length
}

// State is the half of a vg.Canvas that draws nothing. A canvas embeds it.
type State struct {
	Style
	saved []Style
}

// Reset starts afresh with a thin black pen and the given transform.
func (s *State) Reset(m Matrix) {
	s.Style, s.saved = Style{Matrix: m, Color: color.NRGBA{A: 255}, Width: 1}, s.saved[:0]
}

// SetLineWidth is part of vg.Canvas.
func (s *State) SetLineWidth(width vg.Length) { s.Width = width }

// SetLineDash is part of vg.Canvas.
func (s *State) SetLineDash(pattern []vg.Length, offset vg.Length) {
	s.Dashes, s.Phase = slices.Clone(pattern), offset
}

// SetColor is part of vg.Canvas.
func (s *State) SetColor(ink color.Color) {
	s.Flat = false
	switch ink := ink.(type) {
	case nil:
		s.Color = color.NRGBA{A: 255}
	case color.NRGBA:
		s.Color = ink
	case Flat:
		s.Color, s.Flat = ink.NRGBA, true
	default:
		s.Color = color.NRGBAModel.Convert(ink).(color.NRGBA)
	}
}

// Rotate is part of vg.Canvas.
func (s *State) Rotate(radians float64) {
	sin, cos := math.Sincos(radians)
	s.Matrix = s.Matrix.After(Matrix{A: cos, B: sin, C: -sin, D: cos})
}

// Translate is part of vg.Canvas.
func (s *State) Translate(by vg.Point) { s.Matrix = s.Matrix.After(Shift(by)) }

// Scale is part of vg.Canvas.
func (s *State) Scale(x, y float64) { s.Matrix = s.Matrix.After(Matrix{A: x, D: y}) }

// Push is part of vg.Canvas.
func (s *State) Push() { s.saved = append(s.saved, s.Style) }

// Pop is part of vg.Canvas.
func (s *State) Pop() {
	last := len(s.saved) - 1
	s.Style, s.saved = s.saved[last], s.saved[:last]
}

// Arc returns where an arc starts and, for each quarter turn of it, the two
// controls and the end of a cubic curve. The arc's angle must be finite.
func Arc(arc vg.PathComp) (start vg.Point, cubics [][3]vg.Point) {
	sweep := arc.Angle
	if math.Abs(sweep) > 2*math.Pi {
		sweep = math.Copysign(2*math.Pi, sweep) + math.Mod(sweep, 2*math.Pi)
	}
	// at returns the point that lies a way along the tangent at an angle.
	at := func(angle, along float64) vg.Point {
		sin, cos := math.Sincos(angle)
		return arc.Pos.Add(vg.Point{X: vg.Length(cos - along*sin), Y: vg.Length(sin + along*cos)}.Scale(arc.Radius))
	}
	pieces := math.Ceil(math.Abs(sweep)/(math.Pi/2) - 1e-9)
	for i := 0.0; i < pieces; i++ {
		step := sweep / pieces
		from, handle := arc.Start+step*i, 4.0/3*math.Tan(step/4)
		cubics = append(cubics, [3]vg.Point{at(from, handle), at(from+step, -handle), at(from+step, 0)})
	}
	return at(arc.Start, 0), cubics
}
