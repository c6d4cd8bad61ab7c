package frames

import (
	"context"
	"image/color"
	"math"

	"github.com/plaanim/plaanim/learn"
)

// partsBox shows each classifier of one-vs-all or one-vs-one in a small panel.
func partsBox(_ context.Context, s *Setup, r *Track) (*Box, error) {
	if r.Parts == nil {
		return nil, optionError("panels", "can show parts only for one-vs-all and one-vs-one")
	}
	if err := s.needMarks(len(r.Data.Classes)); err != nil {
		return nil, err
	}
	b := &Box{Columns: int(math.Ceil(math.Sqrt(float64(len(r.Parts)))))}
	b.Width = float64(b.Columns) / math.Ceil(float64(len(r.Parts))/float64(b.Columns)) * max(float64(b.Columns)/6, 0.9)
	if s.compares() {
		b.Heading.Name = s.Say("data.parts")
	}
	names, width := classNames(r.Data), r.Model.Width()
	for k, part := range r.Parts {
		c := subject{
			data: r.Data, marks: classMarks(s, r.Data), run: r, part: true, model: r.Model,
			weights: func(at *Instant) []float64 { return at.Result[k*width:][:width] },
			colors:  []color.NRGBA{s.Thinned(s.Ink, 0.4), s.Color(part.Positive)},
		}
		c.model.Rule, c.model.Classes = learn.Sign, 2
		name, marks := s.Say("data.versus_rest", "positive", names[part.Positive]), c.marks
		if part.Negative >= 0 {
			name, c.colors[0] = s.Say("data.versus", "positive", names[part.Positive], "negative", names[part.Negative]), s.Color(part.Negative)
		}
		for class := range marks {
			switch {
			case class == part.Positive || class == part.Negative:
			case part.Negative < 0:
				marks[class].Color, marks[class].Strength = s.Ink, 0.55
			default:
				marks[class].Color, marks[class].Strength = s.Ink, 0.26
			}
		}
		if s.habits.greys {
			c.colors, marks[part.Positive].Color = []color.NRGBA{s.Thinned(s.Ink, 0.2), s.Ink}, s.Ink
		}
		p := newDataPlot(s, c).axes
		if p.Bare = true; r.Model.Inputs <= 2 {
			p.X, p.Y = p.X.Overridden(s.Options.XLim, ""), p.Y.Overridden(s.Options.YLim, "")
		}
		b.Children = append(b.Children, &Box{Heading: Heading{Name: name}, Axes: p})
	}
	s.AddToLegend(rowEntries(s, r.Data, classMarks(s, r.Data))...)
	return b, nil
}
