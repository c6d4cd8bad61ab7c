package browsertest

import (
	"bytes"
	"image"
	"image/color"
	"testing"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/player"
	"github.com/plaanim/plaanim/internal/vector"
	"github.com/plaanim/plaanim/internal/vector/vectortest"
)

func TestSVG(t *testing.T) {
	inBrowsers(t, preferences{}, func(b tab) {
		b.resize(vectortest.Width, vectortest.Height, vectortest.Scale)
		vectortest.CheckReader(b.TB.(*testing.T), func(t *testing.T, draw func(vg.Canvas)) image.Image {
			var file bytes.Buffer
			d := vector.Document{Width: vectortest.Width, Height: vectortest.Height}
			must(t, d.SVG(&file, func(c vg.Canvas) error { draw(c); return nil }))
			b := tab{t, b.session, b.context}
			b.visit(saved(t, "picture.svg", file.Bytes()))
			return b.screenshot()
		})
	})
}

func TestFilm(t *testing.T) {
	inBrowsers(t, preferences{}, func(b tab) {
		b.resize(vectortest.Width, vectortest.Height+200, vectortest.Scale)
		vectortest.CheckReader(b.TB.(*testing.T), func(t *testing.T, draw func(vg.Canvas)) image.Image {
			var page bytes.Buffer
			w := player.NewWriter(&page, player.Header{Frames: 2, Images: 2, Vectors: true, Words: map[string]string{}})
			must(t, vector.Film(t.Context(), []vector.Document{{Width: vectortest.Width, Height: vectortest.Height}}, 2, func(_, _ int, c vg.Canvas) error {
				c.Push()
				c.SetColor(color.White)
				c.Fill(vectortest.Polygon(0, 0, vectortest.Width, 0, vectortest.Width, vectortest.Height, 0, vectortest.Height))
				c.Pop()
				draw(c)
				return nil
			}, func(_ int, picture []byte) error { return w.Frame(100, player.Note{}, picture) }))
			must(t, w.Close(nil))
			b := tab{t, b.session, b.context}
			// The second image has only references to what the first one stored.
			b.open(page.Bytes(), "#frame=2")
			return b.canvas(`$(".picture")`)
		})
	})
}
