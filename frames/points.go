package frames

import (
	"context"

	"github.com/plaanim/plaanim/learn"
)

// Points lays out a still of the rows alone.
func Points(d *learn.Data, o Options) (*Scene, error) {
	if err := d.Check(); err != nil {
		return nil, err
	}
	o.At, o.Panels = nil, []View{ViewFunc(func(_ context.Context, s *Setup) ([]*Box, error) {
		if err := s.needMarks(len(d.Classes)); err != nil {
			return nil, err
		}
		s.Script.Description = func([]Moment) string { return s.Say("describe.points", "rows", describeRows(s, d)) }
		p := newDataPlot(s, subject{data: d, marks: classMarks(s, d)})
		s.AddToLegend(p.legend...)
		return []*Box{{Axes: customized(s, nil, p.axes)}}, nil
	})}
	return Compose(context.Background(), Script{Data: d}, o)
}
