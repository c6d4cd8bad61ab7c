package frames

import (
	"cmp"

	"github.com/plaanim/plaanim/learn"
)

// Points lays out a still of the rows alone.
func Points(d *learn.Data, o Options) (*Scene, error) {
	if err := d.Check(); err != nil {
		return nil, err
	}
	l, err := newLook(&o, len(d.Classes))
	if err != nil {
		return nil, err
	}
	s := &story{look: l, options: &o, moments: []moment{{}}}
	p := s.finish(s.rowsAlone(d))
	description := "Scatter plot of " + describeRows(d) + "."
	return s.still(&box{children: []*box{{panel: p}}, legend: s.legend}, "", description)
}

// still makes the scene of a page that shows no run.
func (s *story) still(page *box, name, description string) (*Scene, error) {
	var err error
	if page.heading.title, err = s.title(); err != nil {
		return nil, err
	}
	if !s.options.NoTitle {
		page.heading.name = name
	}
	p := &plan{
		look: s.look, options: *s.options, page: page, moments: s.moments,
		caption:     func(moment) string { return cmp.Or(name, description) },
		description: func([]moment) string { return description },
	}
	return p.scene()
}
