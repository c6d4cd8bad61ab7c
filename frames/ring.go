package frames

import (
	"gonum.org/v1/plot/vg"
)

// rings reports whether the row of each update is pointed out. R's look does not.
func (s *story) rings(r *run) bool {
	return r.Steps() > 0 && r.Row(1) >= 0 && (!s.classic || s.options.Explain)
}

// ring points out the row of the update. Rows stand still unless moved is given.
func (s *story) ring(r *run, cl *cloud, v *viewport, moved func(step, row int) vg.Point) []layer {
	if !s.rings(r) {
		return nil
	}
	ring := symbol{{s.ink(s.Ink, 1), ringShape(max(cl.radius(v), 3)+5.5, 2.2)}}
	return []layer{{moving: func(c vg.Canvas, f *frame) {
		row := r.ringed(f.moment)
		if row < 0 {
			return
		}
		at := v.at(cl.place(r.Data, row))
		if moved != nil {
			at = moved(f.step, row)
		}
		if v.shows(at) {
			ring.draw(c, at)
		}
	}}}
}

func (s *story) ringEntry(r *run) []entry {
	if !s.rings(r) {
		return nil
	}
	label := "next update"
	if s.options.Explain {
		label = "chosen row"
	}
	return []entry{symbolEntry(label, symbol{{s.ink(s.Ink, 1), ringShape(7, 2)}})}
}
