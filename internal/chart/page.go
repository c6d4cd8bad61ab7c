package chart

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/paint"
	"github.com/plaanim/plaanim/internal/plane"
)

// Page is what is to be drawn, before it has a size.
type Page struct {
	Style *Style
	// Root has the page's heading and legend, and the boxes as its children.
	Root *Box
	// Frames are all the moments that text must leave room for.
	Frames []Moment
	// Width and Height are in pixels, or 0 for the natural size. Scale multiplies them.
	Width, Height int
	Scale         float64
	Legend        Legend
	// Paper is set for a page that is printed, which has margins and does not stretch what it holds.
	Paper bool
	// Stacked puts every status under its name, so that boxes line up.
	Stacked bool
}

// MaxSide is the most pixels along a side of a page.
const MaxSide = 8192

// SettingError reports a setting of a page with which it cannot be laid out.
type SettingError struct{ Setting, Reason string }

func (e *SettingError) Error() string { return e.Setting + " " + e.Reason }

// Layout is a page that has been laid out.
type Layout struct {
	Pixels  image.Point
	Size    vg.Point // in points, the unit of layout
	Density float64  // pixels to a point
	// Pages is how many a handout has, and else 0.
	Pages int
	// Draw draws a moment, and Fixed lists the parts that it shares with all others.
	Draw  func(vg.Canvas, Moment)
	Fixed []*paint.Fixed
	// Scatters are the viewports that show rows. A sheet lists none.
	Scatters []*Viewport
}

func (p Page) scale() float64 { return cmp.Or(p.Scale, 1) }

// blank takes the user's size, or else the natural one. Text grows and shrinks
// with the page, but less than it does.
func (p Page) blank(natural vg.Point) (*Layout, error) {
	width, height := float64(cmp.Or(vg.Length(p.Width), natural.X)), float64(cmp.Or(vg.Length(p.Height), natural.Y))
	scale := p.scale()
	across, down := math.Round(width*scale), math.Round(height*scale)
	if max(across, down) > MaxSide || min(across, down) < 1 {
		option := "size"
		if max(width, height) <= MaxSide && scale != 1 {
			option = "scale"
		}
		return nil, &SettingError{option, fmt.Sprintf("gives %.0f×%.0f pixels; a side has from 1 to 8,192", across, down)}
	}
	zoom := min(width/float64(natural.X), height/float64(natural.Y))
	if zoom < 1 {
		zoom = math.Pow(zoom, 0.7)
	} else {
		zoom = math.Pow(zoom, 0.9)
	}
	density := zoom * scale
	return &Layout{Pixels: image.Pt(int(across), int(down)), Size: vg.Point{X: vg.Length(across / density), Y: vg.Length(down / density)}, Density: density}, nil
}

// columns arranges the panels to suit the shape of the user's page, if there is one.
func (p Page) columns() int {
	n := len(p.Root.Children)
	if p.Root.Columns > 0 {
		return p.Root.Columns
	}
	best := min(gridColumns(n), 4)
	zoom := func(columns int) vg.Length {
		natural := naturalSize(p.Root, columns)
		return min(vg.Length(p.Width)/natural.X, vg.Length(p.Height)/natural.Y)
	}
	for columns := 1; columns <= n; columns++ {
		if zoom(columns) > 1.1*zoom(best) {
			best = columns
		}
	}
	return best
}

// legend returns the page's entries and their place.
func (p Page) legend() ([]Entry, Legend) {
	if p.Legend != LegendAuto {
		return p.Root.Legend, p.Legend
	}
	return slices.DeleteFunc(slices.Clone(p.Root.Legend), func(e Entry) bool { return p.Style.SparseLegend && !e.Needed }), LegendTop
}

// arranger starts a drawing, with a blank page of the given size.
func (p Page) arranger(size vg.Point, density float64) *arranger {
	s := &arranger{Style: p.Style, moments: p.Frames, density: density, stacked: p.Stacked, noLegends: p.Legend == LegendNone}
	blank, whole := p.Style.Background(p.Style.Paper, 1), plane.Rectangle(Inset(vg.Rectangle{Max: size}, -1))
	s.add(Layer{Fixed: func(c vg.Canvas) { Fill(c, blank, whole) }})
	return s
}

// Layout lays the page out.
func (p Page) Layout() (*Layout, error) {
	page := p.Root.withBoardsPlaced(5*p.Width < 6*p.Height)
	p.Root = &page
	page.Columns, page.stretch = p.columns(), true
	natural := naturalSize(&page, page.Columns)
	var place Legend
	page.Legend, place = p.legend()
	arrange := func(s *arranger, size vg.Point) { s.placePage(&page, p.printable(size, natural), place, s.TitleSize) }
	sheet, err := p.legible(natural, arrange)
	if err != nil {
		return nil, err
	}
	s := p.arranger(sheet.Size, sheet.Density)
	arrange(s, sheet.Size)
	if err := s.err(); err != nil {
		return nil, err
	}
	sheet.Draw, sheet.Fixed = s.drawing()
	sheet.Scatters = s.scatters
	return sheet, nil
}
