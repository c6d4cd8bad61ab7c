package chart

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/plaanim/plaanim/internal/plane"
)

// boxHeight is that of a Space's box, whose floor is a unit square.
const boxHeight = 0.72

// Camera is where a [Space] is seen from, in degrees and with no perspective.
type Camera struct {
	// Azimuth goes anticlockwise round the vertical axis, from the x axis.
	Azimuth float64
	// Elevation is above the floor, from 0 to 90.
	Elevation float64
}

// Valid reports whether the angles are within their ranges.
func (c Camera) Valid() bool {
	return math.Abs(c.Azimuth) <= 360 && c.Elevation >= 0 && c.Elevation <= 90
}

// directions returns the unit vectors to the right, up the page, and toward the camera.
func (c Camera) directions() (right, up, toward r3.Vec) {
	sinA, cosA := math.Sincos(c.Azimuth * math.Pi / 180)
	sinE, cosE := math.Sincos(c.Elevation * math.Pi / 180)
	return r3.Vec{X: -sinA, Y: cosA}, r3.Vec{X: -sinE * cosA, Y: -sinE * sinA, Z: cosE}, r3.Vec{X: cosE * cosA, Y: cosE * sinA, Z: sinE}
}

// Space is three axes round a box. Points in it are given in the unit cube.
type Space struct {
	X, Y, Z Axis
	Camera  Camera
}

// Unit returns where a point of the data is in the unit cube.
func (s Space) Unit(x, y, z float64) r3.Vec {
	return r3.Vec{X: s.X.Share(x), Y: s.Y.Share(y), Z: s.Z.Share(z)}
}

// Projection puts a Space on the page.
type Projection struct {
	Camera
	origin  vg.Point
	x, y, z vg.Point // the edges of the box
}

// At returns where a point of the unit cube is on the page.
func (p *Projection) At(v r3.Vec) vg.Point {
	return p.origin.Add(p.x.Scale(vg.Length(v.X))).Add(p.y.Scale(vg.Length(v.Y))).Add(p.z.Scale(vg.Length(v.Z)))
}

// Nearness is greater for points that are nearer the camera.
func (c Camera) Nearness(v r3.Vec) float64 {
	_, _, toward := c.directions()
	return v.X*toward.X + v.Y*toward.Y + v.Z*boxHeight*toward.Z
}

// fitted returns the projection that fills a rectangle, stretching the box only a little.
func (c Camera) fitted(r vg.Rectangle) *Projection {
	right, up, _ := c.directions()
	size := vg.Point{X: vg.Length(math.Abs(right.X) + math.Abs(right.Y)), Y: vg.Length(math.Abs(up.X) + math.Abs(up.Y) + boxHeight*up.Z)}
	across, upward := max(r.Size().X, 1)/size.X, max(r.Size().Y, 1)/size.Y
	across, upward = min(across, 1.35*upward), min(upward, 1.25*across)
	edge := func(x, y float64) vg.Point { return vg.Point{X: across * vg.Length(x), Y: upward * vg.Length(y)} }
	p := &Projection{Camera: c, x: edge(right.X, up.X), y: edge(right.Y, up.Y), z: edge(0, boxHeight*up.Z)}
	p.origin = plane.Between(r.Min, r.Max, 0.5).Sub(p.At(r3.Vec{X: 0.5, Y: 0.5, Z: 0.5}))
	return p
}

// Axes returns a panel that shows the space's walls and axes, and over them the given layers.
func (s Space) Axes(style *Style, layers func(v *Viewport, p *Projection) []Layer) *Axes {
	return Blank(func(v *Viewport) []Layer {
		numbers, words := style.Text(style.SmallSize, MutedInk), style.Text(style.LabelSize, 1)
		ticks, _ := s.Z.ticks(s.Z.Range, v.Size().Y/2, 3*style.SmallSize)
		room := v.Rectangle
		room.Min = room.Min.Add(vg.Point{X: widest(numbers, ticks) + 1.5*style.LabelSize + 12, Y: 1.5*(style.SmallSize+style.LabelSize) + 4})
		room.Max = room.Max.Sub(vg.Point{X: 2.2 * style.SmallSize, Y: 10})
		p := s.Camera.fitted(room)
		// A steep edge on the right needs room for its numbers and its label.
		steep := func(edge vg.Point) bool { return edge.X*edge.Y > 1e-3 && math.Abs(float64(edge.Y/edge.X)) > 1.2 }
		if steep(p.x) || steep(p.y) {
			room.Max.X -= 1.5 * (style.SmallSize + style.LabelSize)
			p = s.Camera.fitted(room)
		}
		return append(s.walls(style, p, numbers, words, v.Rectangle), layers(v, p)...)
	})
}

func widest(style text.Style, ticks []plot.Tick) (width vg.Length) {
	for _, t := range ticks {
		width = max(width, style.Width(t.Label))
	}
	return width
}

// walls draws the floor and the two far walls with their grid, and the axes along the near edges.
func (s Space) walls(style *Style, p *Projection, numbers, words text.Style, cell vg.Rectangle) []Layer {
	_, _, toward := s.Camera.directions()
	side := func(beyond bool) float64 {
		if beyond {
			return 1
		}
		return 0
	}
	leftX, leftY := side(p.x.X < 0), side(p.y.X < 0)
	nearX, nearY := side(toward.X > 0), side(toward.Y > 0)
	// An edge that points at the camera has its numbers on the left.
	if math.Abs(float64(p.y.X)) < 1e-6 {
		nearX = leftX
	} else if math.Abs(float64(p.x.X)) < 1e-6 {
		nearY = leftY
	}
	at := func(x, y, z float64) vg.Point { return p.At(r3.Vec{X: x, Y: y, Z: z}) }
	var grid [][]vg.Point
	var layers []Layer
	for _, edge := range []struct {
		Axis
		from, along, outward vg.Point
		// rule is the grid line at a share of the axis.
		rule func(t float64) []vg.Point
	}{
		{s.X, at(0, nearY, 0), p.x, p.y.Scale(vg.Length(2*nearY - 1)), func(t float64) []vg.Point {
			return []vg.Point{at(t, nearY, 0), at(t, 1-nearY, 0), at(t, 1-nearY, 1)}
		}},
		{s.Y, at(nearX, 0, 0), p.y, p.x.Scale(vg.Length(2*nearX - 1)), func(t float64) []vg.Point {
			return []vg.Point{at(nearX, t, 0), at(1-nearX, t, 0), at(1-nearX, t, 1)}
		}},
		{s.Z, at(leftX, leftY, 0), p.z, vg.Point{X: -1}, func(t float64) []vg.Point {
			return []vg.Point{at(nearX, 1-nearY, t), at(1-nearX, 1-nearY, t), at(1-nearX, nearY, t)}
		}},
	} {
		grid = append(grid, edge.rule(0), edge.rule(1))
		if plane.Length(edge.along) < 3*numbers.Font.Size { // seen end on
			continue
		}
		ticks, layer := edge.ruler(style.Pen(style.AxisInk, 1), numbers, words, edge.from, edge.along, edge.outward, cell)
		for _, t := range ticks {
			if share := edge.Share(t.Value); share > 0.04 && share < 0.96 { // else it would double the wall's edge
				grid = append(grid, edge.rule(share))
			}
		}
		layers = append(layers, layer)
	}
	rule := style.Pen(1.5*gridInk, 1)
	return append([]Layer{{Fixed: func(c vg.Canvas) { rule.Stroke(c, grid...) }}}, layers...)
}

// ruler draws an axis at any slant, with its numbers and label on the side that outward points to.
func (a Axis) ruler(line Pen, numbers, words text.Style, from, along, outward vg.Point, cell vg.Rectangle) ([]plot.Tick, Layer) {
	length := plane.Length(along)
	normal := vg.Point{X: along.Y, Y: -along.X}.Scale(1 / length)
	if side := normal.Dot(outward); side < -1e-6 || side < 1e-6 && normal.Y > 0 {
		normal = normal.Scale(-1)
	}
	ticks, label := a.ticks(a.Range, length, 4*numbers.Font.Size)
	if crowdedTicks(ticks, numbers, length/vg.Length(a.Span())) && math.Abs(float64(normal.Y)) > 0.9 {
		ticks, label = a.ticks(a.Range, length, 8*numbers.Font.Size)
	}
	// Half of what a number takes up, measured away from the axis.
	reach := func(width vg.Length) vg.Length {
		return (width*vg.Length(math.Abs(float64(normal.X))) + numbers.Font.Size*vg.Length(math.Abs(float64(normal.Y)))) / 2
	}
	numbers.XAlign, numbers.YAlign = draw.XCenter, draw.YCenter
	words = Fitted(words, label, length)
	words.XAlign, words.YAlign = draw.XCenter, draw.YCenter
	if words.Rotation = math.Atan(float64(along.Y / along.X)); math.Abs(float64(along.X)) < 1 {
		words.Rotation = math.Pi / 2
	}
	const gap = 7
	middle := from.Add(along.Scale(0.5)).Add(normal.Scale(2*reach(widest(numbers, ticks)) + gap + 0.85*words.Font.Size))
	middle = (&Viewport{Rectangle: Inset(cell, words.Font.Size/2)}).Pinned(middle)
	return ticks, Layer{Fixed: func(c vg.Canvas) {
		line.Stroke(c, []vg.Point{from, from.Add(along)})
		for _, t := range ticks {
			foot := from.Add(along.Scale(vg.Length(a.Share(t.Value))))
			line.Stroke(c, []vg.Point{foot, foot.Add(normal.Scale(4))})
			Write(c, numbers, foot.Add(normal.Scale(gap+reach(numbers.Width(t.Label)))), t.Label)
		}
		Write(c, words, middle, label)
	}}
}
