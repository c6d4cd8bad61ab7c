package frames

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/vector"
)

// paperScale gives a page 192 pixels to the inch, which prints well.
const paperScale = 2

// Paper is the size of a printed page, in points of 1/72 inch.
type Paper struct{ Width, Height float64 }

// A4 is 210 by 297 mm.
func A4() Paper { return Paper{210 * 72 / 25.4, 297 * 72 / 25.4} }

// Letter is 8.5 by 11 inches.
func Letter() Paper { return Paper{612, 792} }

// Pixels returns the page's size at CSS's 96 pixels to the inch.
func (p Paper) Pixels() (width, height int) {
	return int(math.Round(p.Width * 96 / 72)), int(math.Round(p.Height * 96 / 72))
}

// sized gives a document the paper's exact size, which whole pixels miss. No paper leaves it as it is.
func (p Paper) sized(d vector.Document) vector.Document {
	if p != (Paper{}) {
		d.Scale = p.Width / float64(d.Width)
		d.Height = vg.Length(p.Height / d.Scale)
	}
	return d
}

// pageOf returns the page of some boxes, at the options' size.
func pageOf(s *Setup, root *Box, frames []Moment) chart.Page {
	o := s.Options
	page := chart.Page{
		Style: s.Style, Root: root, Frames: frames,
		Width: o.Width, Height: o.Height, Scale: o.Scale, Legend: o.Legend, Stacked: s.compares(),
	}
	if o.Paper != (Paper{}) {
		page.Width, page.Height = o.Paper.Pixels()
		page.Paper, page.Scale = true, cmp.Or(o.Scale, paperScale)
	}
	return page
}

// handOut returns a sheet whose frames are its pages.
func handOut(page chart.Page, h chart.Handout, script Script, paper Paper) (*Scene, error) {
	last := page.Frames[len(page.Frames)-1]
	sheet, err := newScene(page, func(p chart.Page) (*chart.Layout, error) { return p.HandOut(h) }, timeline{last: last.Step}, script)
	if err == nil {
		sheet.timeline.frames, sheet.paper = numbered(slices.Repeat([]Moment{last}, sheet.layout.Pages)), paper
	}
	return sheet, err
}
