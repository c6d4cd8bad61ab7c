package frames

import (
	"context"
	"strconv"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/player"
	"github.com/plaanim/plaanim/internal/vector"
)

// Position says where in the run a frame is, as "Step 3 of 7".
func (s *Scene) Position(frame int) string {
	setup, m := s.script.setup, s.timeline.frames[frame]
	if len(setup.Runs) == 0 {
		if s.Len() == 1 {
			return ""
		}
		return setup.Say("player.frame", "number", strconv.Itoa(frame+1), "last", strconv.Itoa(s.Len()))
	}
	key := map[chart.Beat]string{chart.Plain: "player.step", chart.Before: "player.step_before", chart.After: "player.step_after"}[m.Beat]
	return setup.Say(key, "number", stepText(setup, m.Step), "last", stepText(setup, setup.timeline.last))
}

// Words returns the catalogue that the scene speaks from.
func (s *Scene) Words() *Catalog { return s.script.setup.Catalog }

// Vectors is how gifout's player gets its pictures. With stacked, a wide scene
// is also recorded in one column, for phones.
func (s *Scene) Vectors(stacked bool) player.Vectors {
	layouts := []*chart.Layout{s.layout}
	if stacked && !s.isSheet() {
		if column := s.column(); column != nil {
			layouts = append(layouts, column)
		}
	}
	pages := make([]vector.Document, len(layouts))
	for i, l := range layouts {
		pages[i] = vector.Document{Width: l.Size.X, Height: l.Size.Y}
	}
	return func(ctx context.Context, shots []player.Shot, emit func(int, []byte) error) error {
		return vector.Film(ctx, pages, len(shots), func(layout, i int, c vg.Canvas) error {
			layouts[layout].Draw(c, s.timeline.at(shots[i].Frame, shots[i].Phase))
			return s.page.Style.Fonts.Err()
		}, emit)
	}
}

func (s *Scene) isSheet() bool { return len(s.shown) > s.Len() || s.layout.Pages > 0 }

// column lays the panels out under each other. It returns nil where a phone can
// show the scene as it is, or where they do not fit.
func (s *Scene) column() *chart.Layout {
	const widest, width, panelHeight, boardHeight, headHeight = 720, 420, 350, 260, 70
	if s.layout.Size.X <= widest {
		return nil
	}
	page, root := s.page, *s.page.Root
	page.Root, root.Columns, root.Children = &root, 1, nil
	page.Width, page.Height, page.Scale = width, headHeight, 1
	for _, child := range s.page.Root.Children {
		box := *child
		box.Width = 0
		root.Children, page.Height = append(root.Children, &box), page.Height+panelHeight
		if box.Board != nil {
			page.Height += boardHeight
		}
	}
	layout, _ := page.Layout()
	return layout
}

// DataView is where a picture shows the rows.
type DataView struct {
	// The edges of the axes are shares of the picture's width and height, from its top left.
	Left, Top, Right, Bottom float64
	X, Y                     Range
}

// DataViews returns the panels that plot the rows, so that a program can tell
// which values a pointer is at. A sheet has none.
func (s *Scene) DataViews() (views []DataView) {
	size := s.layout.Size
	for _, v := range s.layout.Scatters {
		views = append(views, DataView{float64(v.Min.X / size.X), float64(1 - v.Max.Y/size.Y), float64(v.Max.X / size.X), float64(1 - v.Min.Y/size.Y), v.X, v.Y})
	}
	return views
}
