package frames

import (
	"cmp"
	"image/color"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/paint"
	"github.com/plaanim/plaanim/learn"
)

const (
	// crowded is the number of rows above which most hide each other.
	crowded = 5000
	// mostMoving is the most rows that are drawn anew for every frame.
	mostMoving = 5000
	// legendRadius is a marker's in a legend, however small it is in the panel.
	legendRadius = 5.5
)

// mark is how the rows of a class look.
type mark struct {
	color    color.NRGBA
	strength float64
	marker   Marker
}

func (l *look) marks(d *learn.Data) []mark {
	marks := make([]mark, max(len(d.Classes), 1))
	for class := range marks {
		marks[class] = mark{l.color(class), 1, l.Markers[class%len(l.Markers)]}
	}
	return marks
}

// radius is smaller the more rows share a panel.
func (l *look) radius(rows int, v *viewport) vg.Length {
	side := math.Sqrt(float64(v.Size().X*v.Size().Y)) / 480
	r := min(6.5*math.Pow(40/float64(rows), 0.21), 6.5) * math.Pow(min(side, 1), 0.6)
	if l.classic {
		r = min(r*0.8, 3.2)
	}
	return vg.Length(max(r, 1.3))
}

func (l *look) symbol(m mark, radius vg.Length, hollow bool) symbol {
	ink := l.ink(m.color, m.strength)
	switch {
	case radius < 2 && !hollow:
		// Shapes this small can't be told apart, and a fuller one would hide the others.
		// Hard edges keep two colours from blurring into a third.
		return symbol{{paint.Flat{NRGBA: l.thinned(m.color, m.strength)}, Circle.shape(radius, 0)}}
	case hollow:
		rim := min(radius/4, 1.1)
		return symbol{{ink, m.marker.shape(radius, rim/2)}, {l.ink(l.Paper, 1), m.marker.shape(radius, -rim)}}
	case radius < 3.3 || l.classic:
		return symbol{{ink, m.marker.shape(radius, 0)}}
	default: // a rim of paper keeps markers that overlap apart
		return symbol{{l.ink(l.Paper, 1), m.marker.shape(radius, 0.9)}, {ink, m.marker.shape(radius, 0)}}
	}
}

// cloud is the rows of a panel: those trained on, and any held out.
type cloud struct {
	*look
	sets  []*learn.Data
	marks []mark
	// place gives the position of a row that stands still.
	place func(d *learn.Data, row int) (x, y float64)
}

func (s *story) newCloud(d *learn.Data, place func(*learn.Data, int) (x, y float64)) *cloud {
	c := &cloud{look: s.look, sets: []*learn.Data{d}, marks: s.marks(d), place: place}
	if s.options.Test != nil {
		c.sets = append(c.sets, s.options.Test)
	}
	return c
}

func (cl *cloud) points(yield func(x, y float64) bool) {
	for _, d := range cl.sets {
		for row := range d.Len() {
			if !yield(cl.place(d, row)) {
				return
			}
		}
	}
}

// panel returns a panel whose axes hold every row.
func (cl *cloud) panel(xLabel, yLabel string) *panel {
	p := &panel{x: axis{Range: emptyRange(), label: xLabel}, y: axis{Range: emptyRange(), label: yLabel}, points: cl.points}
	for x, y := range cl.points {
		p.x.add(x)
		p.y.add(y)
	}
	return p
}

func (cl *cloud) radius(v *viewport) vg.Length {
	rows := 0
	for _, d := range cl.sets {
		rows += d.Len()
	}
	return cl.look.radius(rows, v)
}

// symbols returns a symbol for each class of each set.
func (cl *cloud) symbols(radius vg.Length) [][]symbol {
	all := make([][]symbol, len(cl.sets))
	for set := range all {
		for _, m := range cl.marks {
			all[set] = append(all[set], cl.symbol(m, radius, set > 0))
		}
	}
	return all
}

func classOf(d *learn.Data, row int) int {
	if d.Classes == nil {
		return 0
	}
	return d.Class(row)
}

// layer draws the rows where they stand.
func (cl *cloud) layer(v *viewport) layer {
	symbols := cl.symbols(cl.radius(v))
	return layer{fixed: func(c vg.Canvas) {
		for set, d := range cl.sets {
			for _, row := range cl.visible(d, v) {
				if at := v.at(cl.place(d, int(row))); v.shows(at) {
					symbols[set][classOf(d, int(row))].draw(c, at)
				}
			}
		}
	}}
}

// visible returns the rows to draw, in an order that favours no class. Of a
// crowd it keeps a random one for each pixel, as the others would be hidden.
func (cl *cloud) visible(d *learn.Data, v *viewport) []int32 {
	if d.Len() <= crowded {
		return shuffled(d.Len(), d.Len())
	}
	density := vg.Length(min(v.density, 2))
	size := v.Size().Scale(density)
	across := int(size.X) + 1
	cells := make([]int32, across*(int(size.Y)+1))
	for row := range int32(d.Len()) {
		if at := v.at(cl.place(d, int(row))); v.shows(at) {
			at = at.Sub(v.Min).Scale(density)
			if cell := &cells[int(at.Y)*across+int(at.X)]; scramble(row+1) > scramble(*cell) {
				*cell = row + 1
			}
		}
	}
	rows := cells[:0]
	for _, cell := range cells {
		if cell > 0 {
			rows = append(rows, cell-1)
		}
	}
	return rows
}

// scramble is a fixed pseudo-random order of numbers, in which 0 comes first.
func scramble(i int32) uint32 {
	h := uint32(i) * 0x9e3779b1
	return (h ^ h>>15) * 0x85ebca6b
}

// shuffled returns at most count of the numbers below n, in steps of the golden
// ratio: any start of that order is spread evenly, even over a sorted file.
func shuffled(n, count int) []int32 {
	stride := int(float64(n)*(math.Phi-1)) + 1
	for gcd(stride, n) > 1 {
		stride++
	}
	rows := make([]int32, min(n, count))
	for i := range rows {
		rows[i] = int32(int64(i) * int64(stride) % int64(n))
	}
	return rows
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// entries names the classes and the test rows.
func (cl *cloud) entries() (entries []entry) {
	d := cl.sets[0]
	// Bare numbers say nothing without the name of their column.
	if name := strings.ToLower(d.Label); len(d.Classes) > 0 && name != "" && name != "y" && name != "label" {
		if _, err := strconv.ParseFloat(d.Classes[0], 64); err == nil {
			entries = append(entries, remark(d.Label+":"))
		}
	}
	for class, name := range classNames(d) {
		entries = append(entries, symbolEntry(name, cl.symbol(cl.marks[class], legendRadius, false)))
	}
	if len(cl.sets) > 1 {
		hollow := mark{cl.Ink, mutedInk, Circle}
		if d.Classes == nil {
			hollow = cl.marks[0]
		}
		entries = append(entries, symbolEntry("test rows", cl.symbol(hollow, legendRadius, true)))
	}
	return entries
}

// sampleEntry says so where only some of the rows are drawn.
func (cl *cloud) sampleEntry(what string) []entry {
	if n := cl.sets[0].Len(); n > mostMoving {
		e := remark("(" + strconv.Itoa(mostMoving) + " of " + strconv.Itoa(n) + " rows " + what + ")")
		e.needed = true
		return []entry{e}
	}
	return nil
}

// classNames gives the labels -1 and 1 the signs that a lecture writes.
func classNames(d *learn.Data) []string {
	if len(d.Classes) == 2 && d.Classes[0] == "-1" && d.Classes[1] == "1" {
		return []string{"−1", "+1"}
	}
	return d.Classes
}

func targetName(d *learn.Data) string { return cmp.Or(d.Label, "y") }
