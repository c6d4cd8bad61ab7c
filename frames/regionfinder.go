package frames

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/plane"
	"github.com/plaanim/plaanim/learn"
)

const (
	// bands is the number of shades that probability is drawn in.
	bands = 3
	// gridSpacing is how finely curved regions are sampled.
	gridSpacing = 6
)

// bandFloor is the probability of the predicted class at which a band starts.
func bandFloor(band int) float64 { return [bands]float64{0, 0.7, 0.9}[band] }

// regions is what a model predicts where.
type regions struct {
	// zones holds, for each verdict, its whole area and then the parts of it
	// from each further band upward.
	zones   [][bands][]plane.Polygon
	borders [][]vg.Point
}

// verdict numbers the predictions: the classes, then the classes that won a
// tie, then unclaimed and contested.
func verdict(p learn.Prediction, classes int) int {
	switch p.Doubt {
	case learn.Tied:
		return classes + p.Class
	case learn.Unclaimed:
		return 2 * classes
	case learn.Contested:
		return 2*classes + 1
	default:
		return p.Class
	}
}

// regionFinder maps one set of weights over a view of one or two features.
type regionFinder struct {
	regions
	v     *Viewport
	model learn.Model
	w     []float64

	expanded, scores, stops []float64
	lines                   []plane.Affine // the scores, where they are linear
	curved                  *polynomial    // the scores, where they are not and there are two features
	pairs                   [][2]int
	odds                    [bands]float64 // the logarithms of the floors' odds
	rivals                  float64        // the logarithm of the number of other classes
}

func findRegions(v *Viewport, m learn.Model, w []float64, banded bool) *regions {
	s := &regionFinder{v: v, model: m, w: w, pairs: m.Pairs()}
	s.zones = make([][bands][]plane.Polygon, 2*m.Classes+2)
	for band := 1; banded && band < bands; band++ {
		s.odds[band], s.rivals = math.Log(bandFloor(band)/(1-bandFloor(band))), math.Log(float64(m.Classes-1))
	}
	if m.Degree > 1 {
		if m.Inputs == 2 {
			s.curved = newPolynomial(m, w)
		}
		s.trace(banded, 0)
		return &s.regions
	}
	s.findLines()
	var rows []int
	for row := 0; row < len(s.lines) && m.Rule != learn.Highest; row++ {
		rows = append(rows, row)
	}
	view := plane.Rectangle(v.Rectangle)
	s.cut(view, rows)
	switch {
	case banded && m.Rule == learn.Sign:
		for band := 1; band < bands; band++ {
			floor := plane.Affine{Constant: -s.odds[band]}
			for class, sign := range [...]float64{-1, 1} {
				if sure, _ := view.Split(floor.Plus(sign, s.lines[0])); sure != nil {
					s.zones[class][band] = []plane.Polygon{sure}
				}
			}
		}
	case banded:
		s.trace(true, 1)
	}
	return &s.regions
}

// scoresAt is valid until the next call.
func (s *regionFinder) scoresAt(p vg.Point) []float64 {
	if s.lines != nil {
		for row, line := range s.lines {
			s.scores[row] = line.At(p)
		}
		return s.scores
	}
	x, y := s.v.Values(p)
	if s.curved != nil {
		s.scores = s.curved.scores(s.scores, x, y)
		return s.scores
	}
	features := [2]float64{x, y}
	s.expanded = s.model.Expand(s.expanded, features[:s.model.Inputs])
	s.scores = s.model.Scores(s.scores, s.w, s.expanded)
	return s.scores
}

func (s *regionFinder) decide(p vg.Point) learn.Prediction {
	scores := s.scoresAt(p)
	if s.model.Rule == learn.Sign && scores[0] != 0 { // the commonest case is spared a copy of the model
		return learn.Prediction{Class: btoi(scores[0] > 0)}
	}
	return s.model.Decide(scores)
}

// findLines writes each score as a function of the position on the page.
func (s *regionFinder) findLines() {
	r := s.v.Rectangle
	for {
		origin := slices.Clone(s.scoresAt(r.Min))
		right := slices.Clone(s.scoresAt(vg.Point{X: r.Max.X, Y: r.Min.Y}))
		top := s.scoresAt(vg.Point{X: r.Min.X, Y: r.Max.Y})
		// A common factor changes no prediction, and keeps a diverging run finite.
		if size := floats.Norm(origin, 1) + floats.Norm(right, 1) + floats.Norm(top, 1); !(size < 1e300) {
			s.w = floats.ScaleTo(make([]float64, len(s.w)), 0x1p-64, s.w)
			continue
		}
		lines := make([]plane.Affine, len(origin))
		for row, at := range origin {
			lines[row] = plane.Spanning(r, at, right[row], top[row])
		}
		s.lines = lines
		return
	}
}

// cut divides a cell where the scores of the given rows change sign.
func (s *regionFinder) cut(cell plane.Polygon, rows []int) {
	// Where a class wins all its pairs, the other pairs change nothing.
	leader := s.decide(cell.Center()).Class
	plays := func(row int) bool { return s.pairs[row][0] == leader || s.pairs[row][1] == leader }
	unbeaten := s.pairs != nil
	for row, pair := range s.pairs {
		unbeaten = unbeaten && (!plays(row) || s.scores[row] != 0 && s.scores[row] > 0 == (pair[0] == leader))
	}
	for i, row := range rows {
		if unbeaten && !plays(row) {
			continue
		}
		if positive, rest := cell.Split(s.lines[row]); positive != nil && rest != nil {
			others := slices.Concat(rows[:i], rows[i+1:])
			s.cut(positive, others)
			s.cut(rest, others)
			return
		}
	}
	s.settle(cell, s.model.Classes*s.model.Classes)
}

// settle divides a cell in which the highest of some linear ranks wins. Each
// winner's part is convex, so a cell is of one piece once its corners agree.
func (s *regionFinder) settle(cell plane.Polygon, cuts int) {
	center := cell.Center()
	own := s.decide(center)
	if cuts > 0 && (s.model.Rule == learn.Highest || own.Doubt == learn.Tied) {
		for _, corner := range cell {
			rival := s.decide(plane.Between(corner, center, 1e-6)).Class
			if rival == own.Class {
				continue
			}
			if won, lost := cell.Split(s.rank(own.Class).Plus(-1, s.rank(rival))); won != nil && lost != nil {
				s.settle(won, cuts-1)
				s.settle(lost, cuts-1)
				return
			}
		}
	}
	which := verdict(own, s.model.Classes)
	s.zones[which][0] = append(s.zones[which][0], cell)
	for i, from := range cell {
		s.addBorders(from, cell[(i+1)%len(cell)], which)
	}
}

// addBorders keeps the parts of a cell's side that face a later verdict, so
// that a border is drawn from one side alone.
func (s *regionFinder) addBorders(from, to vg.Point, own int) {
	// Votes can change along the side, wherever a pair's line ends on it.
	stops := append(s.stops[:0], 0, 1)
	for row := range s.pairs {
		if a, b := s.lines[row].At(from), s.lines[row].At(to); a > 0 != (b > 0) {
			stops = append(stops, a/(a-b))
		}
	}
	slices.Sort(stops)
	side, open := to.Sub(from), false
	outward := vg.Point{X: side.Y, Y: -side.X}.Scale(1e-4 / plane.Length(side))
	for i, end := range stops[1:] {
		beyond := plane.Between(from, to, (stops[i]+end)/2).Add(outward)
		switch faces := s.v.Shows(beyond) && verdict(s.decide(beyond), s.model.Classes) > own; {
		case faces && open:
			s.borders[len(s.borders)-1][1] = plane.Between(from, to, end)
		case faces:
			s.borders, open = append(s.borders, []vg.Point{plane.Between(from, to, stops[i]), plane.Between(from, to, end)}), true
		default:
			open = false
		}
	}
	s.stops = stops
}

// rank is a class's score or, among pairs, the sum that breaks a tie.
func (s *regionFinder) rank(class int) (sum plane.Affine) {
	if s.pairs == nil {
		return s.lines[class]
	}
	for row, pair := range s.pairs {
		if side := slices.Index(pair[:], class); side >= 0 {
			sum = sum.Plus(float64(1-2*side), s.lines[row])
		}
	}
	return sum
}

// band returns that of the predicted class at the latest scores. Its lead over
// the runner-up bounds its probability, which mostly saves the exponentials.
func (s *regionFinder) band(class int) (band int) {
	lead := math.Abs(s.scores[0])
	if len(s.scores) > 1 {
		lead = math.Inf(1)
		for other, score := range s.scores {
			if gap := s.scores[class] - score; other != class && gap < lead {
				lead = gap
			}
		}
	}
	for next := 1; next < bands && lead >= s.odds[next]; next++ {
		if lead >= s.odds[next]+s.rivals || s.model.Probability(s.scores, class) >= bandFloor(next) {
			band = next
		}
	}
	return band
}

// trace finds curved zones on a grid, from the first band onward.
func (s *regionFinder) trace(banded bool, first int) {
	grid := plane.NewGrid(s.v.Rectangle, gridSpacing, func(at vg.Point) int {
		p, band := s.decide(at), 0
		if banded {
			band = s.band(p.Class)
		}
		return verdict(p, s.model.Classes)*bands + band
	})
	for which := range s.zones {
		for band := first; band < bands && (banded || band == 0); band++ {
			outlines, borders := grid.Trace(which*bands+band, which*bands+bands-1)
			if s.zones[which][band] = outlines; band == 0 {
				s.borders = append(s.borders, borders...)
			}
		}
	}
}
