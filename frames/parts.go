package frames

import (
	"context"
	"image/color"
	"math"

	"github.com/plaanim/plaanim/learn"
)

// partsBox shows each classifier of one-vs-all or one-vs-one in a small panel.
func (s *story) partsBox(_ context.Context, r *run) (*box, error) {
	if r.Parts == nil {
		return nil, optionError("panels", "can show parts only for one-vs-all and one-vs-one")
	}
	b := &box{columns: int(math.Ceil(math.Sqrt(float64(len(r.Parts)))))}
	b.width = float64(b.columns) / math.Ceil(float64(len(r.Parts))/float64(b.columns)) * max(float64(b.columns)/6, 0.9)
	if s.compares() {
		b.heading.name = "parts"
	}
	names, width := classNames(r.Data), r.Model.Width()
	for k, part := range r.Parts {
		c := classifier{
			run: r, part: true, model: r.Model,
			weights: func(step int) []float64 { return r.Result(step)[k*width:][:width] },
			colors:  []color.NRGBA{s.thinned(s.Ink, 0.4), s.color(part.Positive)},
		}
		c.model.Rule, c.model.Classes = learn.Sign, 2
		name, marks := names[part.Positive]+" vs the rest", s.marks(r.Data)
		if part.Negative >= 0 {
			name, c.colors[0] = names[part.Positive]+" vs "+names[part.Negative], s.color(part.Negative)
		}
		for class := range marks {
			switch {
			case class == part.Positive || class == part.Negative:
			case part.Negative < 0:
				marks[class].color, marks[class].strength = s.Ink, 0.55
			default:
				marks[class].color, marks[class].strength = s.Ink, 0.26
			}
		}
		if s.grey { // two classes' greys may be too alike to tell the sides apart
			c.colors, marks[part.Positive].color = []color.NRGBA{s.thinned(s.Ink, 0.2), s.Ink}, s.Ink
		}
		p := s.classes(c, marks).panel
		if p.bare = true; r.Model.Inputs <= 2 {
			p.x, p.y = p.x.overridden(s.options.XLim, ""), p.y.overridden(s.options.YLim, "")
		}
		b.children = append(b.children, &box{heading: heading{name: name}, panel: p})
	}
	s.legend = merged(s.legend, s.newCloud(r.Data, nil).entries()...)
	return b, nil
}
