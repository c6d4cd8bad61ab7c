package plane

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/plot/vg"
)

// outside labels the ring of nodes around a grid, which closes every outline.
const outside = -1

// halvings places a border within 1/64 of a cell.
const halvings = 5

// Grid is a rectangle with a label, from 0, at every point. It finds the
// borders between labels by marching squares and bisection, for one goroutine.
type Grid struct {
	label  func(vg.Point) int
	xs, ys []vg.Length
	labels []int16
	mixed  []cell
}

// blankLinks holds tables that Trace has used and left blank. An animation traces thousands of grids.
var blankLinks = sync.Pool{New: func() any { return new([]link) }}

// cell is a square of the grid whose corners differ.
type cell struct {
	node        int32 // the lower left
	least, most int16 // of its labels
}

// NewGrid samples label at nodes that are at most spacing apart. Anything
// smaller than a cell can be missed.
func NewGrid(r vg.Rectangle, spacing vg.Length, label func(vg.Point) int) *Grid {
	g := &Grid{label: label, xs: nodes(r.Min.X, r.Max.X, spacing), ys: nodes(r.Min.Y, r.Max.Y, spacing)}
	across := len(g.xs)
	g.labels = make([]int16, 0, across*len(g.ys))
	for j, y := range g.ys {
		for i, x := range g.xs {
			l := outside
			if i > 0 && j > 0 && i < across-1 && j < len(g.ys)-1 {
				l = label(vg.Point{X: x, Y: y})
			}
			g.labels = append(g.labels, int16(l))
		}
	}
	for n, l := range g.labels[:len(g.labels)-across-1] {
		if l != g.labels[n+1] || l != g.labels[n+across] || l != g.labels[n+across+1] {
			b, c, d := g.labels[n+1], g.labels[n+across], g.labels[n+across+1]
			g.mixed = append(g.mixed, cell{int32(n), min(l, b, c, d), max(l, b, c, d)})
		}
	}
	return g
}

// nodes repeats each end, as the place of the ring outside.
func nodes(from, to, spacing vg.Length) []vg.Length {
	cells := vg.Length(math.Ceil(float64((to - from) / spacing)))
	all := []vg.Length{from}
	for i := vg.Length(0); i < cells; i++ {
		all = append(all, from+(to-from)*i/cells)
	}
	return append(all, to, to)
}

// link joins two neighbouring nodes, one in a region and one not.
type link struct{ in, out int32 }

// side numbers the links, whichever way they point.
func (l link) side() int32 {
	if low := min(l.in, l.out); max(l.in, l.out) > low+1 {
		return 2*low + 1
	}
	return 2 * min(l.in, l.out)
}

// Trace returns the outlines of the region whose labels are from low to high,
// holes running clockwise, and the parts of them that border on a higher label.
func (g *Grid) Trace(low, high int) (outlines []Polygon, borders [][]vg.Point) {
	within := func(label int) bool { return label >= low && label <= high }
	in := func(node int32) bool { return within(int(g.labels[node])) }
	table := blankLinks.Get().(*[]link)
	defer blankLinks.Put(table)
	if len(*table) < 2*len(g.labels) {
		*table = make([]link, 2*len(g.labels))
	}
	next := *table // where the outline goes from each side of a cell
	var starts []link
	for _, c := range g.mixed {
		if int(c.most) < low || int(c.least) > high {
			continue
		}
		n, across := c.node, int32(len(g.xs))
		corners := [4]int32{n, n + 1, n + across + 1, n + across}
		for i, corner := range corners {
			if !in(corner) || in(corners[(i+1)%4]) {
				continue
			}
			// The outline leaves by the side where the cell's rim last came in.
			j := i
			for in(corners[(j+3)%4]) {
				j = (j + 3) % 4
			}
			from := link{corner, corners[(i+1)%4]}
			starts, next[from.side()] = append(starts, from), link{corners[j], corners[(j+3)%4]}
		}
	}
	outline, beyond := make(Polygon, 0, len(starts)), make([]int, 0, len(starts))
	for _, at := range starts {
		outline, beyond = outline[:0], beyond[:0]
		for next[at.side()] != (link{}) {
			outline, beyond = append(outline, g.cross(at, within)), append(beyond, int(g.labels[at.out]))
			side := at.side()
			at, next[side] = next[side], link{}
		}
		if len(outline) > 0 {
			borders = appendBorders(borders, outline, beyond, high)
			outlines = append(outlines, slices.Clone(outline.withoutRedundant()))
		}
	}
	return outlines, borders
}

func (g *Grid) cross(l link, within func(label int) bool) vg.Point {
	at := func(node int32) vg.Point { return vg.Point{X: g.xs[int(node)%len(g.xs)], Y: g.ys[int(node)/len(g.xs)]} }
	in, out := at(l.in), at(l.out)
	for i := 0; i < halvings && in != out; i++ {
		if middle := Between(in, out, 0.5); within(g.label(middle)) {
			in = middle
		} else {
			out = middle
		}
	}
	return Between(in, out, 0.5)
}

func appendBorders(borders [][]vg.Point, outline Polygon, beyond []int, own int) [][]vg.Point {
	joined := false
	for i, from := range outline {
		j := (i + 1) % len(outline)
		if min(beyond[i], beyond[j]) == outside || max(beyond[i], beyond[j]) <= own {
			joined = false
			continue
		}
		if !joined {
			borders, joined = append(borders, []vg.Point{from}), true
		}
		borders[len(borders)-1] = append(borders[len(borders)-1], outline[j])
	}
	return borders
}
