package frames

import (
	"context"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
)

// mostWeights is as many curves as one panel can hold.
const mostWeights = 60

// termDashes tell the terms apart where colour has another use.
func termDashes() [][]vg.Length { return [][]vg.Length{{2.5, 2.5}, nil, {9, 4}, {12, 3, 3, 3}, {5, 5}} }

// nameWeights tells a compared run's weights from its other panels, if it has any.
func nameWeights(s *Setup, b *Box) {
	if s.compares() && len(s.Options.Panels) > 1 {
		b.Heading.Name = s.Say("curves.weights")
	}
}

func weightsBox(ctx context.Context, s *Setup, r *Track) (*Box, error) {
	if constrained(r) {
		return constraintBox(ctx, s, r)
	}
	first := btoi(r.NoBias)
	if r.Model.Rows() == 1 && r.Model.Width()-first == 2 {
		return weightPath(s, first, r), ctx.Err()
	}
	width, terms := r.Model.Width(), termNames(s, r)
	rows := rowNames(s, r)
	dashes := termDashes()
	var all []chart.Series
	var legend []chart.Entry
	for row := range rows {
		for term := first; term < width && len(all) < mostWeights; term++ {
			one := chart.Series{Name: terms[term], Pen: s.CurvePen(term), Last: r.Steps()}
			one.Value = func(step int) float64 { return r.Weights(step)[row*width+term] }
			// With a row for each class, colour tells the class and dashes the term.
			if len(rows) > 1 {
				one.Name, one.Pen = rows[row], s.ColorPen(s.Color(row), 1, 2)
			}
			if len(rows) <= MaxClasses && (len(rows) > 1 || width <= MaxClasses) {
				legend = chart.Merged(legend, chart.LineEntry(one.Name, one.Pen))
			}
			if len(rows) > 1 && width <= len(dashes) {
				one.Pen.Dashes = dashes[term]
			}
			all = append(all, one)
		}
	}
	for term := first; len(rows) > 1 && width <= len(dashes) && term < width; term++ {
		legend = append(legend, chart.LineEntry(terms[term], chart.Pen{Color: s.Foreground(s.Ink, 1), Width: 2, Dashes: dashes[term]}))
	}
	b := weightCurves(s, all, len(rows)*(width-first), legend)
	nameWeights(s, b)
	return b, nil
}

// overlaidWeightsBox shows the runs' paths over one map or, where more than two weights vary, their weights against the step.
func overlaidWeightsBox(ctx context.Context, s *Setup) (*Box, error) {
	first := btoi(!slices.ContainsFunc(s.Runs, func(r *Track) bool { return !r.NoBias }))
	if !slices.ContainsFunc(s.Runs, func(r *Track) bool { return r.Model.Rows() != 1 || r.Model.Width()-first != 2 }) {
		return weightPath(s, first, s.Runs...), ctx.Err()
	}
	widest := slices.MaxFunc(s.Runs, func(a, b *Track) int { return a.Model.Width() - b.Model.Width() })
	terms, dashes, total := termNames(s, widest), termDashes(), 0
	var all []chart.Series
	var legend []chart.Entry
	for _, r := range s.Runs {
		legend = append(legend, chart.LineEntry(r.Title, runPen(s, r, 2)))
		shown, calm := 0, calmSteps(s, r)
		for i := range r.Weights(0) {
			term := i % r.Model.Width()
			if total += btoi(term >= first); term < first || shown == mostWeights/len(s.Runs) {
				continue
			}
			one := chart.Series{Pen: runPen(s, r, 2), Last: r.Steps(), Calm: calm, Value: func(step int) float64 { return r.Weights(step)[i] }}
			if len(terms) <= len(dashes) {
				one.Pen.Dashes, legend[r.Index] = dashes[term], chart.LineEntry(r.Title, chart.Pen{Color: one.Pen.Color, Width: 2})
			}
			all, shown = append(all, one), shown+1
		}
	}
	for term := first; len(terms) <= len(dashes) && term < len(terms); term++ {
		legend = append(legend, chart.LineEntry(terms[term], chart.Pen{Color: s.Foreground(s.Ink, 1), Width: 2, Dashes: dashes[term]}))
	}
	return weightCurves(s, all, total, legend), nil
}

// weightCurves draws some of a total of weights against the step.
func weightCurves(s *Setup, all []chart.Series, total int, legend []chart.Entry) *Box {
	label := s.Say("curves.weight")
	if total > len(all) {
		label = s.Say("curves.first_weights", "shown", strconv.Itoa(len(all)), "all", strconv.Itoa(total))
	}
	x := stepAxis(s, len(all)*100)
	x.Knee = stepKnee(s)
	b := s.LineChart(x, Axis{Label: label}, all...)
	b.Legend = legend
	customizeLone(s, b)
	return b
}
