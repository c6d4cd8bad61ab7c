package vector

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"math/rand/v2"
	"regexp"
	"strconv"
	"testing"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/paint"
	"github.com/plaanim/plaanim/internal/vector/vectortest"
)

func scatter(n int) *paint.Fixed {
	marker := vectortest.Disc(2)
	return &paint.Fixed{Draw: func(c vg.Canvas) {
		random := rand.New(rand.NewPCG(1, 2))
		c.SetColor(color.NRGBA{B: 200, A: 128})
		for range n {
			paint.Stamp(c, marker, vg.Point{X: vg.Length(600 * random.Float64()), Y: vg.Length(600 * random.Float64())})
		}
	}}
}

func svgOf(t testing.TB, d Document, draw func(vg.Canvas)) []byte {
	t.Helper()
	var b bytes.Buffer
	if err := d.SVG(&b, func(c vg.Canvas) error { draw(c); return nil }); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func pdfOf(t testing.TB, d Document, pages int, draw func(vg.Canvas)) []byte {
	t.Helper()
	var b bytes.Buffer
	if err := d.PDF(t.Context(), &b, pages, func(_ int, c vg.Canvas) error { draw(c); return nil }); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func TestUnitsAreWrittenExactly(t *testing.T) {
	for u := unit(-1200); u <= 1200; u++ {
		text := string(u.append(nil))
		if v, err := strconv.ParseFloat(text, 64); err != nil || toUnit(v) != u {
			t.Fatalf("%d hundredths are written as %q", u, text)
		}
	}
}

func TestSameBytesTwiceAndSigned(t *testing.T) {
	d := Document{Width: 400, Height: 300, Title: string(bytes.Repeat([]byte("long "), 200))}
	for name, write := range map[string]func() []byte{
		"SVG": func() []byte { return svgOf(t, d, vectortest.Sampler(t, "Step 1")) },
		"PDF": func() []byte { return pdfOf(t, d, 3, vectortest.Sampler(t, "Step 1")) },
	} {
		first := write()
		if !bytes.Equal(first, write()) {
			t.Errorf("%s differs between runs", name)
		}
		if !bytes.Contains(first[:512], []byte("plaanim")) {
			t.Errorf("%s does not name its maker in the first 512 bytes", name)
		}
	}
}

func TestSVGTitleStaysText(t *testing.T) {
	const title = `</title><script>a&b "猫"`
	var parsed struct {
		Title string `xml:"title"`
	}
	err := xml.Unmarshal(svgOf(t, Document{Width: 1, Height: 1, Title: title + "\x00"}, func(vg.Canvas) {}), &parsed)
	if err != nil || parsed.Title != title+"\ufffd" {
		t.Errorf("read back %q, %v", parsed.Title, err)
	}
}

func TestAnIDMeansOneThingInEverySVG(t *testing.T) {
	meaning := map[string]string{}
	definition := regexp.MustCompile(`<path id="([^"]+)"(.*)`)
	for _, text := range []string{"abc", "cba", "xyz"} {
		for _, m := range definition.FindAllStringSubmatch(string(svgOf(t, Document{Width: 400, Height: 300}, vectortest.Sampler(t, text))), -1) {
			if old, seen := meaning[m[1]]; seen && old != m[2] {
				t.Errorf("%s is both %s and %s", m[1], old, m[2])
			}
			meaning[m[1]] = m[2]
		}
	}
	if len(meaning) < 6 {
		t.Errorf("only %d shapes were defined", len(meaning))
	}
}

func TestWhatRepeatsIsStoredOnce(t *testing.T) {
	const markers, pages = 10_000, 200
	d, points := Document{Width: 600, Height: 600}, scatter(markers)
	draw := func(c vg.Canvas) { paint.DrawFixed(c, points) }
	if size := len(svgOf(t, d, draw)); size > 56*markers {
		t.Errorf("the SVG has %d bytes a marker", size/markers)
	}
	one, many := len(pdfOf(t, d, 1, draw)), len(pdfOf(t, d, pages, draw))
	if one > 10*markers || many-one > 400*pages {
		t.Errorf("the PDF has %d bytes a marker and %d a further page", one/markers, (many-one)/pages)
	}
}

func TestCrossReferencesPointAtTheirObjects(t *testing.T) {
	file := pdfOf(t, Document{Width: 400, Height: 300}, 2, vectortest.Sampler(t, "a"))
	start, _ := strconv.Atoi(string(regexp.MustCompile(`startxref\n(\d+)\n%%EOF\n$`).FindSubmatch(file)[1]))
	entries := regexp.MustCompile(`(\d{10}) 00000 n \n`).FindAllSubmatch(file[start:], -1)
	if !bytes.HasPrefix(file[start:], fmt.Appendf(nil, "xref\n0 %d\n", len(entries)+1)) {
		t.Fatalf("the table starts with %q", file[start:start+20])
	}
	for i, entry := range entries {
		if offset, _ := strconv.Atoi(string(entry[1])); !bytes.HasPrefix(file[offset:], fmt.Appendf(nil, "%d 0 obj", i+1)) {
			t.Errorf("object %d is not at %d", i+1, offset)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestFailures(t *testing.T) {
	nan := vg.Length(math.NaN())
	for name, c := range map[string]struct {
		w    io.Writer
		draw func(vg.Canvas) error
		want error
	}{
		"write":  {fullDisk{}, func(vg.Canvas) error { return nil }, io.ErrShortWrite},
		"draw":   {io.Discard, func(vg.Canvas) error { return io.EOF }, io.EOF},
		"fill":   {io.Discard, func(c vg.Canvas) error { c.Fill(vectortest.Polygon(0, 0, 1, nan, 2, 0)); return nil }, errCoordinate},
		"stroke": {io.Discard, func(c vg.Canvas) error { c.Stroke(vectortest.Polygon(0, 0, 1e300, 0)); return nil }, errCoordinate},
		"width":  {io.Discard, func(c vg.Canvas) error { c.SetLineWidth(nan); c.Stroke(vectortest.Polygon(0, 0, 1, 0)); return nil }, errCoordinate},
		"stamp":  {io.Discard, func(c vg.Canvas) error { paint.Stamp(c, vectortest.Disc(1), vg.Point{X: nan}); return nil }, errCoordinate},
		"image": {io.Discard, func(c vg.Canvas) error {
			c.DrawImage(vg.Rectangle{Max: vg.Point{X: nan}}, image.NewGray(image.Rect(0, 0, 1, 1)))
			return nil
		}, errCoordinate},
	} {
		d := Document{Width: 10, Height: 10}
		if err := d.SVG(c.w, c.draw); !errors.Is(err, c.want) {
			t.Errorf("SVG, %s: got %v", name, err)
		}
		if err := d.PDF(t.Context(), c.w, 2, func(_ int, on vg.Canvas) error { return c.draw(on) }); !errors.Is(err, c.want) {
			t.Errorf("PDF, %s: got %v", name, err)
		}
	}
	if err := (Document{}).SVG(io.Discard, nil); err == nil {
		t.Error("a picture without a size was accepted")
	}
}

func TestPDFStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	drawn := 0
	err := Document{Width: 10, Height: 10}.PDF(ctx, io.Discard, 100, func(int, vg.Canvas) error {
		drawn++
		cancel()
		return nil
	})
	if !errors.Is(err, context.Canceled) || drawn != 1 {
		t.Errorf("%d pages, %v", drawn, err)
	}
}

func BenchmarkMarkers100000(b *testing.B) {
	d, points := Document{Width: 600, Height: 600}, scatter(100_000)
	b.Run("SVG", func(b *testing.B) {
		for b.Loop() {
			b.ReportMetric(float64(len(svgOf(b, d, points.Draw))), "file-bytes")
		}
	})
	b.Run("PDF", func(b *testing.B) {
		for b.Loop() {
			b.ReportMetric(float64(len(pdfOf(b, d, 1, points.Draw))), "file-bytes")
		}
	})
}

func BenchmarkPages1000(b *testing.B) {
	draw := vectortest.Sampler(b, "Perceptron, step 112: 3 errors")
	for b.Loop() {
		b.ReportMetric(float64(len(pdfOf(b, Document{Width: 400, Height: 300}, 1000, draw))), "file-bytes")
	}
}
