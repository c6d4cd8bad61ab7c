package frames

import (
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

const (
	// crowded is the number of rows above which most hide each other.
	crowded = 5000
	// mostMoving is the most rows that are drawn anew for every frame.
	mostMoving = 5000
)

func classMarks(s *Setup, d *learn.Data) []chart.Mark {
	marks := make([]chart.Mark, max(len(d.Classes), 1))
	for class := range marks {
		marks[class] = chart.Mark{Color: s.Color(class), Strength: 1, Marker: s.Markers[class%len(s.Markers)]}
	}
	return marks
}

// scatter is the rows of a panel: those trained on, and any held out.
type scatter struct {
	*chart.Style
	sets  []*learn.Data
	marks []chart.Mark
	// place gives the position of a row that stands still.
	place func(d *learn.Data, row int) (x, y float64)
}

func (s *scatter) points(yield func(x, y float64) bool) {
	for _, d := range s.sets {
		for row := range d.Len() {
			if !yield(s.place(d, row)) {
				return
			}
		}
	}
}

func (s *scatter) radius(v *Viewport) vg.Length {
	rows := 0
	for _, d := range s.sets {
		rows += d.Len()
	}
	return s.Radius(rows, v)
}

// symbols returns a symbol for each class of each set.
func (s *scatter) symbols(radius vg.Length) [][]chart.Symbol {
	all := make([][]chart.Symbol, len(s.sets))
	for set := range all {
		for _, m := range s.marks {
			all[set] = append(all[set], s.Symbol(m, radius, set > 0))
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

// sample is a row of one of the sets, with its place across.
type sample struct {
	data     *learn.Data
	set, row int
	x        float64
}

// samples returns the rows that may be drawn anew in every image.
func (s *scatter) samples() (all []sample) {
	for set, d := range s.sets {
		for _, row := range shuffled(d.Len(), mostMoving) {
			x, _ := s.place(d, int(row))
			all = append(all, sample{d, set, int(row), x})
		}
	}
	return all
}

// addRows draws the rows where they stand.
func addRows(p *dataPlot) {
	p.name(rowEntries(p.Setup, p.data, p.marks)...)
	p.addFixed(amongRows, func(v *Viewport) func(vg.Canvas) {
		symbols := p.rows.symbols(p.rows.radius(v))
		return func(c vg.Canvas) {
			for set, d := range p.rows.sets {
				for _, row := range p.rows.visible(d, v) {
					if at := v.At(p.rows.place(d, int(row))); v.Shows(at) {
						symbols[set][classOf(d, int(row))].Draw(c, at)
					}
				}
			}
		}
	})
}

// visible returns the rows to draw, in an order that favours no class. Of a
// crowd it keeps a random one for each pixel, as the others would be hidden.
func (s *scatter) visible(d *learn.Data, v *Viewport) []int32 {
	if d.Len() <= crowded {
		return shuffled(d.Len(), d.Len())
	}
	density := vg.Length(min(v.Density, 2))
	size := v.Size().Scale(density)
	across := int(size.X) + 1
	cells := make([]int32, across*(int(size.Y)+1))
	for row := range int32(d.Len()) {
		if at := v.At(s.place(d, int(row))); v.Shows(at) {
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
