package frames

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/plane"
)

// plan is what a scene shows, before it has a size.
type plan struct {
	look    *look
	options Options
	page    *box
	moments []moment
	stacked bool
	caption words
	// description says what the given moments show. Those are shown, if a still
	// or a sheet has set it, and else all.
	description func(shown []moment) string
	shown       []moment
}

func (p *plan) describe() string {
	shown := p.shown
	if shown == nil {
		shown = p.moments
	}
	if title := p.page.heading.title; title != nil { // it may be all that is in the reader's language
		return strings.Join(strings.Fields(title(shown[len(shown)-1])), " ") + " — " + p.description(shown)
	}
	return p.description(shown)
}

// paper is the size of a scene.
type paper struct {
	pixels  image.Point
	size    vg.Point // in points, the unit of layout
	density float64  // pixels to a point
}

// paper takes the user's size, or else the natural one. Text grows and shrinks
// with the page, but less than it does.
func (o *Options) paper(natural vg.Point) (paper, error) {
	width, height := float64(cmp.Or(vg.Length(o.Width), natural.X)), float64(cmp.Or(vg.Length(o.Height), natural.Y))
	scale := cmp.Or(o.Scale, 1)
	across, down := math.Round(width*scale), math.Round(height*scale)
	if max(across, down) > MaxSide || min(across, down) < 1 {
		option := "size"
		if max(width, height) <= MaxSide && scale != 1 {
			option = "scale"
		}
		return paper{}, optionError(option, fmt.Sprintf("gives %.0f×%.0f pixels; a side has from 1 to 8,192", across, down))
	}
	zoom := min(width/float64(natural.X), height/float64(natural.Y))
	if zoom < 1 {
		zoom = math.Pow(zoom, 0.7)
	} else {
		zoom = math.Pow(zoom, 0.9)
	}
	density := zoom * scale
	return paper{image.Pt(int(across), int(down)), vg.Point{X: vg.Length(across / density), Y: vg.Length(down / density)}, density}, nil
}

// columns arranges the panels to suit the shape of the user's page, if there is one.
func (p *plan) columns() int {
	n := len(p.page.children)
	if p.page.columns > 0 {
		return p.page.columns
	}
	best := min(gridColumns(n), 4)
	zoom := func(columns int) vg.Length {
		natural := naturalSize(p.page, columns)
		return min(vg.Length(p.options.Width)/natural.X, vg.Length(p.options.Height)/natural.Y)
	}
	for columns := 1; columns <= n; columns++ {
		if zoom(columns) > 1.1*zoom(best) {
			best = columns
		}
	}
	return best
}

// legend returns the page's entries and their place.
func (p *plan) legend() ([]entry, Legend) {
	if p.options.Legend != LegendAuto {
		return p.page.legend, p.options.Legend
	}
	return slices.DeleteFunc(slices.Clone(p.page.legend), func(e entry) bool { return p.look.classic && !e.needed }), LegendTop
}

// stage starts a drawing, with a blank page of the given size.
func (p *plan) stage(size vg.Point, density float64) *stage {
	s := &stage{look: p.look, moments: p.moments, density: density, stacked: p.stacked, noLegends: p.options.Legend == LegendNone}
	blank, whole := p.look.ground(p.look.Paper, 1), plane.Rectangle(inset(vg.Rectangle{Max: size}, -1))
	s.add(layer{fixed: func(c vg.Canvas) { fill(c, blank, whole) }})
	return s
}

func (s *stage) err() error {
	if s.cramped {
		return optionError("size", "leaves no room for the axes: make it larger, or show fewer panels")
	}
	if s.oversized {
		return errors.New("values beyond ±2e307 cannot be drawn: give the data in larger units")
	}
	return s.fonts.Err()
}

func (p *plan) scene() (*Scene, error) {
	page := *p.page
	page.columns, page.stretch = p.columns(), true
	sheet, err := p.options.paper(naturalSize(&page, page.columns))
	if err != nil {
		return nil, err
	}
	s := p.stage(sheet.size, sheet.density)
	var place Legend
	page.legend, place = p.legend()
	s.placePage(&page, vg.Rectangle{Max: sheet.size}, place, s.title)
	if err := s.err(); err != nil {
		return nil, err
	}
	draw, fixed := s.drawing()
	return newScene(p, sheet, fixed, draw), nil
}
