package frames

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/spatial/r3"
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
	"github.com/plaanim/plaanim/learn"
)

const (
	// surfaceRows is the most rows that stand in a surface panel, and stemRows the most that have stems.
	surfaceRows, stemRows = 600, 250
	// onSurface is the depth under a surface at which a marker still shows through it.
	onSurface = 0.03
)

// modelSurface shows the fitted plane, or the sheet of probabilities, among the rows of two features.
func modelSurface(s *Setup, r *Track) (*Box, error) {
	d := r.Data
	if err := s.needMarks(len(d.Classes)); err != nil {
		return nil, err
	}
	rows, height := standingRows(r), rowHeight(r)
	space := chart.Space{X: Axis{Range: chart.EmptyRange(), Label: columnName(s, d.Features[0])}, Y: Axis{Range: chart.EmptyRange(), Label: columnName(s, d.Features[1])}}
	space.Z = Axis{Range: chart.EmptyRange(), Label: targetName(s, d)}
	for _, one := range rows {
		space.X.Add(one.data.Row(one.row)[0])
		space.Y.Add(one.data.Row(one.row)[1])
		space.Z.Add(height(one.data.Y[one.row]))
	}
	for _, point := range s.Options.Predict {
		space.X.Add(point[0])
		space.Y.Add(point[1])
		space.Z.Add(height(rowOfPoint(r.History, r.Result(r.Steps()), point).Y[0]))
	}
	space.X.Range, space.Y.Range = space.X.Drawable().Padded(0.05), space.Y.Drawable().Padded(0.05)
	template, name := paintedSurface(s, r, &space.Z)
	surfaceOf := func(w []float64) *chart.Surface {
		surface, score, x := template, scorer(r.Model, w), make([]float64, 2)
		surface.Value = func(p vg.Point) float64 {
			x[0], x[1] = space.X.Min+float64(p.X)*space.X.Span(), space.Y.Min+float64(p.Y)*space.Y.Span()
			return score(x)[0]
		}
		return &surface
	}
	last := surfaceOf(r.Result(r.Steps()))
	space.Camera = bestCamera(s, []float64{22}, func(c Camera) float64 { return showsSlope(c, last) })

	for i := range rows {
		one := &rows[i]
		one.at = space.Unit(one.data.Row(one.row)[0], one.data.Row(one.row)[1], height(one.data.Y[one.row]))
	}
	slices.SortStableFunc(rows, func(a, b standingRow) int {
		return cmp.Compare(space.Camera.Nearness(a.at), space.Camera.Nearness(b.at))
	})

	marks := classMarks(s, d)
	stems := [2]chart.Pen{s.Pen(0.6, 1), s.Pen(0.3, 1)}
	// A stem is a residual, which a bare score does not have.
	stemmed := len(rows) <= stemRows && (!r.classifies() || r.Model.Probabilistic())
	b := &Box{Legend: append(rowEntries(s, d, marks), name...)}
	if s.Options.Predict != nil {
		b.Legend = append(b.Legend, starEntry(s))
	}
	b.Legend = append(b.Legend, chart.Remark(s.Say("surface.behind")))
	if d.Len() > surfaceRows {
		b.Legend = append(b.Legend, chart.Remark(s.Say("surface.sample", "shown", strconv.Itoa(surfaceRows), "rows", strconv.Itoa(d.Len()))).Essential())
	}
	b.Axes = space.Axes(s.Style, func(v *Viewport, p *chart.Projection) []chart.Layer {
		// By class, whether it is behind the surface, and whether it is held out.
		symbols, radius := make([][2][2]chart.Symbol, len(marks)), 0.8*s.Radius(len(rows), v)
		for class, mark := range marks {
			for behind, strength := range [...]float64{1, 0.5} {
				mark.Strength = strength
				symbols[class][behind] = [2]chart.Symbol{s.Symbol(mark, radius, false), s.Symbol(mark, radius, true)}
			}
		}
		// A new point lies on the surface.
		answersOn := func(surface *chart.Surface, step int) answers {
			return func(point []float64) (vg.Point, string) {
				floor := space.Unit(point[0], point[1], 0)
				on := surface.On(vg.Point{X: vg.Length(floor.X), Y: vg.Length(floor.Y)})
				if on.Z = min(on.Z, 1); !(on.Z > 0) {
					on.Z = 0
				}
				return p.At(on), answerText(s, r.History, r.Result(step), point)
			}
		}
		obstacles := chart.NewObstacles(v)
		for _, one := range rows {
			obstacles.Add(chart.SquareAt(p.At(one.at), radius), chart.CoversMarker)
		}
		markPoints := stars(s, v, obstacles, guides{}, answersOn(last, r.Steps()))
		return []chart.Layer{r.Layer(func(c vg.Canvas, at *Instant) {
			surface := surfaceOf(at.Result)
			surface.Draw(c, p)
			for _, one := range rows {
				behind := btoi(surface.Hides(space.Camera, one.at, onSurface))
				if foot := surface.On(vg.Point{X: vg.Length(one.at.X), Y: vg.Length(one.at.Y)}); stemmed && !math.IsNaN(foot.Z) {
					foot.Z = min(max(foot.Z, 0), 1)
					stems[behind].Stroke(c, []vg.Point{p.At(foot), p.At(one.at)})
				}
				symbols[classOf(one.data, one.row)][behind][btoi(one.data != d)].Draw(c, p.At(one.at))
			}
			markPoints(c, answersOn(surface, at.Step))
		})}
	})
	return b, nil
}

// standingRow is a row and its place in the unit cube.
type standingRow struct {
	data *learn.Data
	row  int
	at   r3.Vec
}

func standingRows(r *Track) (rows []standingRow) {
	for _, d := range []*learn.Data{r.Data, r.Test} {
		if d == nil {
			continue
		}
		for _, row := range stratified(d, surfaceRows) {
			rows = append(rows, standingRow{data: d, row: int(row)})
		}
	}
	return rows
}

// rowHeight returns where a target stands: a class at what the model aims to give it.
func rowHeight(r *Track) func(y float64) float64 {
	if !r.classifies() || r.Model.Probabilistic() {
		return func(y float64) float64 { return y }
	}
	return func(class float64) float64 { return 2*class - 1 }
}

// paintedSurface settles the vertical axis, and returns the model's surface
// without its values, which are scores, and its entries in the legend.
func paintedSurface(s *Setup, r *Track, z *Axis) (chart.Surface, []chart.Entry) {
	surface := chart.Surface{Cells: 1, Rim: s.Pen(0.6, 1.2)}
	if r.Model.Order() > 1 {
		surface.Cells = 20
	}
	bands := 8
	if r.Model.Probabilistic() {
		z.Range, z.Label = Range{Min: 0, Max: 1}, s.Say("surface.probability", "class", classNames(r.Data)[1])
		surface.Lift = func(score float64) float64 { return 1 / (1 + math.Exp(-score)) }
		surface.Levels = []float64{-math.MaxFloat64, -6, -4.5, -3.5, -2.8, -2.2, -1.6, -1.1, -0.55, 0}
		for _, level := range slices.Backward(surface.Levels[:len(surface.Levels)-1]) {
			surface.Levels = append(surface.Levels, -level)
		}
	} else {
		if z.Range = z.Drawable().Padded(0.15); r.classifies() {
			z.Range, z.Label, bands = Range{Min: -3, Max: 3}, s.Say("surface.score"), 2
		}
		surface.Lift = z.Share
		for i := range bands + 1 {
			surface.Levels = append(surface.Levels, z.Min+z.Span()*float64(i)/float64(bands))
		}
	}
	boundary := s.Pen(1, 2.5)
	surface.Contours = make([]chart.Pen, len(surface.Levels))
	for i, level := range surface.Levels {
		if r.classifies() && level == 0 {
			surface.Contours[i] = boundary
		} else if i == 0 || i == len(surface.Levels)-1 {
			surface.Contours[i] = surface.Rim
		}
		if i == 0 {
			continue
		}
		// A class's shade deepens away from the boundary, and a fit's with its height.
		middle := (surface.Lift(level) + surface.Lift(surface.Levels[i-1])) / 2
		hue, depth := s.Color(1), middle
		if r.classifies() {
			hue, depth = s.Color(btoi(level > 0)), math.Abs(2*middle-1)
		}
		surface.Upper = append(surface.Upper, depthTint(s, hue, depth))
	}
	surface.Lower = surface.Upper
	if r.classifies() {
		return surface, []chart.Entry{chart.LineEntry(s.Say("surface.boundary"), boundary)}
	}
	return surface, []chart.Entry{chart.AreaEntry(s.Say("surface.fit"), 22, func(c vg.Canvas, r vg.Rectangle) {
		chart.Fill(c, surface.Upper[bands/2], plane.Rectangle(r))
	})}
}

// depthTint is one of a few tints of a colour, by a depth from 0 to 1.
func depthTint(s *Setup, hue color.NRGBA, depth float64) color.Color {
	return s.Background(hue, 0.1+0.3*math.Round(7*depth)/7)
}

// showsSlope is highest for a camera that faces a surface's slope and sees some of its profile too.
func showsSlope(c Camera, surface *chart.Surface) float64 {
	rise := func(to vg.Point) float64 {
		return surface.Value(to) - surface.Value(vg.Point{X: 1 - to.X, Y: 1 - to.Y})
	}
	downhill := math.Atan2(-rise(vg.Point{X: 0.5, Y: 1}), -rise(vg.Point{X: 1, Y: 0.5})) * 180 / math.Pi
	return -math.Abs(math.Abs(math.Remainder(c.Azimuth-downhill, 360))-60) / 360
}
