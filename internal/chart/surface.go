package chart

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/spatial/r3"
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/plane"
)

// Surface is a height over the floor of a [Space], coloured in bands between its contours.
type Surface struct {
	// Value is known on the unit square. Cells is how many pieces a side needs
	// for Value to be linear on each: 1 for a plane.
	Value func(vg.Point) float64
	Cells int
	// Lift turns a value into a height in the unit cube, and must not fall. Nil leaves it as it is.
	Lift func(value float64) float64
	// Levels are the values of the contours, rising. Nothing is drawn beyond the first and the last.
	Levels []float64
	// Upper and Lower have a colour for each band, seen from above and from below.
	Upper, Lower []color.Color
	// Contours has a pen for each level, and Rim is for the edges of the floor.
	Contours []Pen
	Rim      Pen
}

// On returns the point of the surface over a point of the floor.
func (s *Surface) On(p vg.Point) r3.Vec { return s.lifted(p, s.Value(p)) }

func (s *Surface) lifted(p vg.Point, value float64) r3.Vec {
	if s.Lift != nil {
		value = s.Lift(value)
	}
	return r3.Vec{X: float64(p.X), Y: float64(p.Y), Z: value}
}

// Hides reports whether the surface lies between a point and the camera. A
// point that is less than depth under the surface counts as lying on it.
func (s *Surface) Hides(c Camera, v r3.Vec, depth float64) bool {
	_, _, ray := c.directions()
	ray.Z /= boxHeight
	v.Z += depth
	// The ray is followed until it leaves the box.
	reach := 2.0
	for _, axis := range [...][2]float64{{v.X, ray.X}, {v.Y, ray.Y}, {v.Z, ray.Z}} {
		if at, pace := axis[0], axis[1]; pace != 0 {
			reach = min(reach, max((1-at)/pace, -at/pace))
		}
	}
	under := func(v r3.Vec) bool { return s.On(vg.Point{X: vg.Length(v.X), Y: vg.Length(v.Y)}).Z > v.Z }
	start, steps := under(v), 24
	for i := 1; i <= steps && reach > 0; i++ {
		if under(r3.Add(v, r3.Scale(reach*float64(i)/float64(steps), ray))) != start {
			return true
		}
	}
	return false
}

// patch is a convex part of the floor over which the value is linear.
type patch struct {
	floor    plane.Polygon
	value    plane.Affine
	nearness float64
}

// patches covers the floor, the farthest first. A height cannot hide what stands on a nearer part of the floor.
func (s *Surface) patches(c Camera) []patch {
	n := s.Cells
	node := func(i, j int) vg.Point {
		return vg.Point{X: vg.Length(i) / vg.Length(n), Y: vg.Length(j) / vg.Length(n)}
	}
	values := make([]float64, (n+1)*(n+1))
	for k := range values {
		// Bounded, so that a run that blows up leaves differences finite.
		values[k] = min(max(s.Value(node(k%(n+1), k/(n+1))), -1e100), 1e100)
	}
	value := func(i, j int) float64 { return values[j*(n+1)+i] }
	// corner is the triangle at a node, with its legs going by di and dj.
	corner := func(i, j, di, dj int) patch {
		at := node(i, j)
		f := plane.Affine{X: (value(i+di, j) - value(i, j)) * float64(n*di), Y: (value(i, j+dj) - value(i, j)) * float64(n*dj)}
		f.Constant = value(i, j) - f.At(at)
		p := patch{floor: plane.Polygon{at, node(i+di, j), node(i, j+dj)}, value: f}
		if di*dj < 0 {
			slices.Reverse(p.floor)
		}
		p.nearness = c.Nearness(s.lifted(p.floor.Center(), 0))
		return p
	}
	if n == 1 {
		return []patch{{floor: plane.Rectangle(vg.Rectangle{Max: node(1, 1)}), value: corner(0, 0, 1, 1).value}}
	}
	all := make([]patch, 0, 2*n*n)
	for j := range n {
		for i := range n {
			// The diagonal follows a valley, which would else look like steps.
			if math.Abs(value(i, j)-value(i+1, j+1)) < math.Abs(value(i+1, j)-value(i, j+1)) {
				all = append(all, corner(i+1, j, -1, 1), corner(i, j+1, 1, -1))
			} else {
				all = append(all, corner(i, j, 1, 1), corner(i+1, j+1, -1, -1))
			}
		}
	}
	slices.SortStableFunc(all, func(a, b patch) int { return cmp.Compare(a.nearness, b.nearness) })
	return all
}

// Draw paints the surface from back to front.
func (s *Surface) Draw(c vg.Canvas, p *Projection) {
	_, _, toward := p.directions()
	// Lines wait until the patches round them are painted, which would else nick them.
	var waiting []edge
	flush := func(before float64) {
		for ; len(waiting) > 0 && waiting[0].nearness < before; waiting = waiting[1:] {
			waiting[0].pen.Stroke(c, waiting[0].ends[:])
		}
	}
	defer flush(math.Inf(1))
	for _, one := range s.patches(p.Camera) {
		flush(one.nearness - 1/float64(s.Cells))
		low, high := math.Inf(1), math.Inf(-1)
		for _, corner := range one.floor {
			low, high = min(low, one.value.At(corner)), max(high, one.value.At(corner))
		}
		first := max(sort.SearchFloat64s(s.Levels, low)-1, 0)
		last := min(sort.SearchFloat64s(s.Levels, high)-1, len(s.Levels)-2)
		for k := range last - first + 1 {
			band := first + k
			if one.value.X*toward.X+one.value.Y*toward.Y < 0 {
				band = last - k
			}
			if waiting = append(waiting, s.fillBand(c, p, one, band)...); s.Cells == 1 {
				flush(math.Inf(1)) // the next band may hide them
			}
		}
	}
}

// edge is a piece of a contour or of the rim.
type edge struct {
	pen      Pen
	ends     [2]vg.Point
	nearness float64
}

// fillBand paints the part of a patch that lies in a band, and returns the lines on its edges.
func (s *Surface) fillBand(c vg.Canvas, p *Projection, one patch, band int) (edges []edge) {
	above := func(level int) plane.Affine {
		f := one.value
		f.Constant -= s.Levels[level]
		return f
	}
	floor, _ := one.floor.Split(above(band))
	if _, floor = floor.Split(above(band + 1)); len(floor) < 3 {
		return nil
	}
	page, area := make(plane.Polygon, len(floor)), vg.Length(0)
	for i, corner := range floor {
		page[i] = p.At(s.lifted(corner, min(max(one.value.At(corner), s.Levels[band]), s.Levels[band+1])))
	}
	// Each piece overlaps its neighbours a little, or viewers of SVG and PDF would show seams.
	grown, center := make(plane.Polygon, len(page)), page.Center()
	for i, a := range page {
		b := page[(i+1)%len(page)]
		area += (a.X-center.X)*(b.Y-center.Y) - (a.Y-center.Y)*(b.X-center.X)
		grown[i] = a.Add(a.Sub(center).Scale(0.6 / max(plane.Length(a.Sub(center)), 0.6)))
	}
	if area >= 0 {
		Fill(c, s.Upper[band], grown)
	} else {
		Fill(c, s.Lower[band], grown)
	}
	slack := 1e-9 * (math.Abs(one.value.X) + math.Abs(one.value.Y))
	for i, a := range floor {
		next := (i + 1) % len(floor)
		b := floor[next]
		on := func(level int) bool { return max(math.Abs(above(level).At(a)), math.Abs(above(level).At(b))) < slack }
		var pen Pen
		switch {
		case on(band):
			pen = s.Contours[band]
		case on(band + 1):
			pen = s.Contours[band+1]
		case a.X == b.X && (a.X == 0 || a.X == 1), a.Y == b.Y && (a.Y == 0 || a.Y == 1):
			pen = s.Rim
		}
		if pen.Color != nil {
			edges = append(edges, edge{pen, [2]vg.Point{page[i], page[next]}, one.nearness})
		}
	}
	return edges
}
