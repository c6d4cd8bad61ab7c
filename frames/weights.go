package frames

import (
	"context"
	"strconv"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
)

// mostWeights is as many curves as one panel can hold.
const mostWeights = 60

func weightsBox(ctx context.Context, s *Setup, r *Track) (*Box, error) {
	first := btoi(r.NoBias)
	if r.Model.Rows() == 1 && r.Model.Width()-first == 2 {
		return weightPath(s, r, first), ctx.Err()
	}
	width, terms := r.Model.Width(), termNames(s, r)
	rows := rowNames(s, r)
	dashes := [][]vg.Length{{2.5, 2.5}, nil, {9, 4}, {12, 3, 3, 3}, {5, 5}}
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
	label := s.Say("curves.weight")
	if total := len(rows) * (width - first); total > len(all) {
		label = s.Say("curves.first_weights", "shown", strconv.Itoa(len(all)), "all", strconv.Itoa(total))
	}
	b := s.LineChart(stepAxis(s, len(all)*100), Axis{Label: label}, all...)
	b.Legend = legend
	customizeLone(s, b)
	if s.compares() {
		b.Heading.Name = s.Say("curves.weights")
	}
	return b, nil
}
