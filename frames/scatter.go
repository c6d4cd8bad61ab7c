package frames

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

const (
	// crowded is the number of rows above which most hide each other.
	crowded = 5000
	// mostChecked is the most rows that are scored anew for every image, and mostMoving the most that move in it.
	mostChecked, mostMoving = 5000, 2000
)

func classMarks(s *Setup, d *learn.Data) []chart.Mark {
	marks := make([]chart.Mark, max(len(d.Classes), 1))
	for class := range marks {
		marks[class] = chart.Mark{Color: s.Color(class), Strength: 1, Marker: s.Markers[class%len(s.Markers)]}
	}
	// Beside classifiers, a regression's rows must not pass for the first class.
	if d.Classes == nil && slices.ContainsFunc(s.Runs, (*Track).classifies) {
		marks[0].Color, marks[0].Strength = s.Ink, 0.55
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
	// moving is set where that is only where they start.
	moving bool

	once     sync.Once
	distinct []sample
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
	if s.moving {
		rows = min(rows, mostMoving*len(s.sets))
		return min(s.Radius(rows, v), movingRadius(rows, v))
	}
	if spots := s.spots(); rows > crowded && spots != nil {
		rows = len(spots)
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

// sample is a row of one of the sets, with its place.
type sample struct {
	data     *learn.Data
	set, row int
	x, y     float64
	// aside is how many radii its marker stands from that place, which rows of other classes share.
	aside vg.Point
}

func (one sample) class() int { return classOf(one.data, one.row) }

// most is how many rows of a set [scatter.samples] returns.
func (s *scatter) most() int {
	if s.moving {
		return mostMoving
	}
	return mostChecked
}

// beside returns where the marker of a radius stands, for the row's place on the page.
func (one sample) beside(at vg.Point, radius vg.Length) vg.Point {
	return at.Add(one.aside.Scale(max(radius, 2)))
}

// samples returns the rows that may be drawn anew in every image.
func (s *scatter) samples() (all []sample) {
	for set, d := range s.sets {
		for _, row := range stratified(d, s.most()) {
			x, y := s.place(d, int(row))
			all = append(all, sample{data: d, set: set, row: int(row), x: x, y: y})
		}
	}
	return fanned(all)
}

// spots returns a row for each class of each set at each place, in an order
// that favours no class. It is nil where a set has too many to be told apart.
func (s *scatter) spots() []sample {
	s.once.Do(func() {
		var all []sample
		for set, d := range s.sets {
			seen := map[[3]float64]bool{}
			var own []sample
			for row := range d.Len() {
				x, y := s.place(d, row)
				if spot := [3]float64{x, y, float64(classOf(d, row))}; !seen[spot] {
					seen[spot], own = true, append(own, sample{data: d, set: set, row: row, x: x, y: y})
				}
				if len(own) > crowded {
					return
				}
			}
			for _, i := range shuffled(len(own), len(own)) {
				all = append(all, own[i])
			}
		}
		s.distinct = fanned(all)
	})
	return s.distinct
}

// fanned sets rows of different classes that share a place round it, so that none hides another.
func fanned(rows []sample) []sample {
	classes := make(map[[2]float64]uint, len(rows))
	for _, one := range rows {
		classes[[2]float64{one.x, one.y}] |= 1 << one.class()
	}
	for i, one := range rows {
		here := classes[[2]float64{one.x, one.y}]
		if count := float64(bits.OnesCount(here)); count > 1 {
			rank := float64(bits.OnesCount(here & (1<<one.class() - 1)))
			rows[i].aside = chart.Polar(vg.Length(1.05/math.Sin(math.Pi/count)), 180-360*rank/count)
		}
	}
	return rows
}

// addRows draws the rows where they stand.
func addRows(p *dataPlot) {
	p.name(rowEntries(p.Setup, p.data, p.marks)...)
	p.addFixed(amongRows, func(v *Viewport) func(vg.Canvas) {
		radius := p.rows.radius(v)
		symbols := p.rows.symbols(radius)
		return func(c vg.Canvas) {
			spots := p.rows.spots()
			for _, one := range spots {
				if at := v.At(one.x, one.y); v.Shows(at) {
					symbols[one.set][one.class()].Draw(c, one.beside(at, radius))
				}
			}
			for set := 0; spots == nil && set < len(p.rows.sets); set++ {
				d := p.rows.sets[set]
				for _, row := range append(p.rows.visible(d, v), rareRows(d)...) {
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
