package browsertest

import (
	"bytes"
	"image"
	"testing"

	"gonum.org/v1/plot/vg"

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
