package frames

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"math"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/gifout"
	"github.com/plaanim/plaanim/internal/raster"
	"github.com/plaanim/plaanim/internal/testenv"
	"github.com/plaanim/plaanim/internal/tex"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/demo"
)

func TestEveryViewInEveryTheme(t *testing.T) {
	for _, theme := range []string{"light", "dark", "print", "classic"} {
		t.Run(theme, func(t *testing.T) {
			t.Parallel()
			for name, scene := range views(must(ThemeNamed(theme))) {
				plain := *scene
				plain.painter = func() *raster.Painter {
					return raster.NewPainter(scene.palette(), scene.layout.Pixels, scene.layout.Density, false)
				}
				for _, frame := range spread(scene.Len(), 3) {
					img := must(scene.Image(frame))
					if !bytes.Equal(img.Pix, must(plain.Image(frame)).Pix) {
						t.Errorf("%s: frame %d differs from its uncached drawing", name, frame)
					}
					if at, cut := touchesEdge(img); cut {
						t.Errorf("%s: frame %d is cut off at %v", name, frame, at)
					}
					if theme == "print" && slices.ContainsFunc(img.Palette, isColoured) {
						t.Errorf("%s has colours", name)
					}
				}
			}
		})
	}
}

func isColoured(c color.Color) bool {
	r, g, b, _ := c.RGBA()
	return r != g || g != b
}

func touchesEdge(img *image.Paletted) (image.Point, bool) {
	size := img.Rect.Size()
	for i := range max(size.X, size.Y) {
		for _, at := range [...]image.Point{{i, 0}, {i, size.Y - 1}, {0, i}, {size.X - 1, i}} {
			if at.In(img.Rect) && img.ColorIndexAt(at.X, at.Y) != 0 {
				return at, true
			}
		}
	}
	return image.Point{}, false
}

func encoded(scene *Scene) (animation []byte, stills [][]byte) {
	var buffer bytes.Buffer
	stills = make([][]byte, scene.Len())
	err := gifout.Encode(context.Background(), scene, gifout.Timing{}, gifout.GIF(&buffer), gifout.PNGs(func(i int, file []byte) error {
		stills[i] = slices.Clone(file)
		return nil
	}))
	return must(buffer.Bytes(), err), stills
}

func TestGIFFramesEqualTheirPNGsAndAxesStandStill(t *testing.T) {
	h := trained(set("notes"), learn.Perceptron{})
	p := probed(h, Options{Motion: Step, Hide: []Element{"events"}, Legend: LegendNone})
	file, stills := encoded(p.Scene)
	animation := must(gif.DecodeAll(bytes.NewReader(file)))
	if len(animation.Image) != h.Steps()+1 || p.Bounds() != image.Rect(0, 0, 600, 600) {
		t.Fatalf("%d frames of %v", len(animation.Image), p.Bounds())
	}
	shown, first := image.NewNRGBA(p.Bounds()), p.frame(0)
	for i, part := range animation.Image {
		draw.Draw(shown, part.Rect, part, part.Rect.Min, draw.Over)
		still := must(png.Decode(bytes.NewReader(stills[i])))
		for k := range 600 * 600 {
			at := image.Pt(k%600, k/600)
			got := shown.NRGBAAt(at.X, at.Y)
			if got != colorAt(still, at) {
				t.Fatalf("frame %d: the GIF and the PNG differ at %v", i, at)
			}
			if at.Y > 45 && !at.In(p.area().Inset(-3)) && got != colorAt(first, at) {
				t.Fatalf("frame %d: %v changed, outside the axes and the title", i, at)
			}
		}
	}
}

func TestBytesDoNotDependOnTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var files [][]byte
	for _, cores := range []int{1, 5} {
		runtime.GOMAXPROCS(cores)
		h := trained(set("blobs"), learn.Logistic{Steps: 30})
		file, _ := encoded(must(Animate(context.Background(), h, Options{Panels: []View{DataPanel, LossPanel}})))
		files = append(files, file)
	}
	if !bytes.Equal(files[0], files[1]) {
		t.Error("the GIFs differ")
	}
}

func TestPDFLooksLikeThePixels(t *testing.T) {
	pdftoppm := testenv.Program(t, "pdftoppm")
	for name, scene := range views(Light()) {
		var file bytes.Buffer
		last := scene.Len() - 1
		if err := scene.WritePDF(context.Background(), &file, last); err != nil {
			t.Fatal(err)
		}
		size := scene.Bounds().Size()
		render := exec.Command(pdftoppm, "-png", "-scale-to-x", strconv.Itoa(size.X), "-scale-to-y", strconv.Itoa(size.Y))
		render.Stdin = &file
		theirs, ours := must(png.Decode(bytes.NewReader(must(render.Output())))), must(scene.Image(last))
		const block = 20
		for k := range (size.X / block) * (size.Y / block) {
			corner, difference := image.Pt(k%(size.X/block), k/(size.X/block)).Mul(block), 0.0
			for i := range block * block {
				at := corner.Add(image.Pt(i%block, i/block))
				difference += (float64(colorAt(ours, at).G) - float64(colorAt(theirs, at).G)) / (block * block)
			}
			if math.Abs(difference) > 20 {
				t.Errorf("%s: the block at %v differs by %.0f of 255", name, corner, difference)
				break
			}
		}
	}
}

func TestThinningKeepsTheEndsAndFollowsTheChange(t *testing.T) {
	h := trained(set("noisy"), learn.Logistic{Rate: 0.5, Steps: 20_000})
	for _, count := range []int{2, 3, 100, 1500} {
		scene := must(Animate(context.Background(), h, Options{Frames: count, NoTitle: true}))
		if scene.Len() != count || scene.Step(0) != 0 || scene.Step(count-1) != 20_000 {
			t.Fatalf("%d frames from step %d to %d, want %d", scene.Len(), scene.Step(0), scene.Step(scene.Len()-1), count)
		}
		for i := 1; i < count; i++ {
			if scene.Step(i) <= scene.Step(i-1) {
				t.Fatalf("step %d follows %d", scene.Step(i), scene.Step(i-1))
			}
		}
		if middle := scene.Step(count / 2); count == 100 && middle > 1000 {
			t.Errorf("half the frames reach step %d, long after the line has settled", middle)
		}
	}
}

func TestTitle(t *testing.T) {
	h := trained(set("notes"), learn.Perceptron{})
	scene := must(Animate(context.Background(), h, Options{Title: "{frame}/{step}: {errors} by {w}, {other} 50% $x_1$", At: []int{0, LastStep}}))
	if got, want := tex.Plain(scene.page.Root.Heading.Title(scene.timeline.frames[1])), "2/7: 0 by (−1, −7, 5.592), {other} 50% x₁"; got != want {
		t.Errorf("the title is %q, want %q", got, want)
	}
	if got, want := scene.Caption(1), "w = (−1, −7, 5.59194)  ·  0 errors"; got != want {
		t.Errorf("the caption is %q, want %q", got, want)
	}
	if got, want := scene.Last().Description(), "2/7: 0 by (−1, −7, 5.592), {other} 50% x₁ — Perceptron on 20 rows of x1 and x2 in the classes -1, 1, at step 7: 0 errors."; got != want {
		t.Errorf("the description is %q, want %q", got, want)
	}
}

func TestRefusals(t *testing.T) {
	h := trained(set("notes"), learn.Perceptron{})
	batch := trained(set("notes"), learn.Logistic{Steps: 5})
	for _, c := range []struct {
		h       *learn.History
		options Options
		want    string
	}{
		{h, Options{At: []int{8}}, "at cannot be 8: the last step is 7"},
		{h, Options{Title: "{loss}"}, "title has {loss}"},
		{h, Options{XLim: Range{Min: 2, Max: 1}}, "xlim needs"},
		{h, Options{XLim: Range{Min: -1e308, Max: 1e308}}, "xlim needs two numbers within ±2e307"},
		{h, Options{YLim: Range{Min: 0, Max: math.NaN()}}, "ylim needs"},
		{h, Options{Width: 9000, Height: 10}, "size gives 9000×10"},
		{h, Options{Scale: 20}, "scale gives 12000×12000"},
		{h, Options{Width: 3, Height: 3}, "size leaves no room"},
		{h, Options{Colors: Light().Colors[:1]}, "colors lists 1"},
		{h, Options{Panels: []View{PartsPanel}}, "panels can show parts only"},
		{h, Options{Panels: []View{LossPanel, WeightsPanel}, XLabel: "x"}, "xlabel has no effect"},
		{h, Options{Panels: []View{LossPanel}, Aspect: AspectEqual}, "aspect has no effect"},
		{h, Options{Frames: 1}, "frames must be 2 or more"},
		{trained(set("noisy"), learn.Logistic{Solver: learn.SolverNewton}), Options{Explain: true}, "explain needs"},
		{batch, Options{Panels: []View{ProofPanel}}, "panels can show the proof only"},
	} {
		_, err := Animate(context.Background(), c.h, c.options)
		if refusal, ok := errors.AsType[*OptionError](err); !ok || !strings.HasPrefix(refusal.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
	if _, err := Animate(context.Background(), trained(set("xor"), learn.Perceptron{}), Options{Panels: []View{ProofPanel}}); !errors.Is(err, ErrNotSeparable) {
		t.Errorf("the proof on XOR: %v", err)
	}
	if _, err := Animate(context.Background(), h, Options{Title: "\U0010fffd"}); err == nil || !strings.Contains(err.Error(), "U+10FFFD") {
		t.Errorf("a character that no font has: %v", err)
	}
	if _, err := Points(table([]float64{1.7e308, 0, 0}, []float64{0, 1, 1}), Options{}); err == nil {
		t.Error("a row that no axis can hold was left out in silence")
	}
	stopped, cancel := context.WithCancel(context.Background())
	cancel()
	if _, err := Animate(stopped, h, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled context: %v", err)
	}
}

// checkRowsShow finds each row's colour at its place.
func checkRowsShow(t *testing.T, p *probe, d *learn.Data) {
	t.Helper()
	img := p.frame(0)
	for row := range d.Len() {
		at := p.pixel(d.Row(row)[0], d.Row(row)[1])
		if colorAt(img, at) != p.page.Style.Color(d.Class(row)) || !at.In(p.area().Inset(9)) {
			t.Errorf("row %d is hidden or at the edge, at %v", row, at)
		}
	}
	if at, cut := touchesEdge(img); cut {
		t.Errorf("the picture is cut off at %v", at)
	}
}

func TestNoLegendCoversARow(t *testing.T) {
	d := table([]float64{0, 0, 0}, []float64{0, 1, 1}, []float64{1, 0, 1}, []float64{1, 1, 0}, []float64{0.05, 0.9, 0})
	for place := LegendAuto; place <= LegendBottomRight; place++ {
		checkRowsShow(t, probed(replayed(d, 50, 1, 1), Options{Legend: place}), d)
	}
}

func TestTheHintTakesAFreeCorner(t *testing.T) {
	topLeft, topRight, bottomLeft, bottomRight := []float64{0.05, 0.97, 0}, []float64{0.95, 0.97, 1}, []float64{0.05, 0.03, 1}, []float64{0.95, 0.03, 0}
	for _, c := range []struct {
		rows   [][]float64
		legend Legend
		want   []image.Point // the quarters that hold the hint, counted from the top left
	}{
		{[][]float64{bottomLeft, bottomRight}, LegendAuto, []image.Point{{0, 0}}},
		{[][]float64{topLeft, bottomLeft}, LegendAuto, []image.Point{{1, 0}}},
		{[][]float64{topLeft, bottomLeft}, LegendTopRight, []image.Point{{1, 1}}},
		{[][]float64{topLeft, topRight, bottomLeft, bottomRight}, LegendAuto, nil},
	} {
		// Both frames have the same tint nearly everywhere, and only the first lacks a boundary.
		h := replayed(table(c.rows...), 50, 0, 0, -0.001, 0, 1)
		p := probed(h, Options{XLim: Range{Min: 0, Max: 1}, YLim: Range{Min: 0, Max: 1}, Legend: c.legend})
		without, with, area := p.frame(0), p.frame(1), p.area().Inset(5)
		var got []image.Point
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				quarter := image.Pt(2*(x-area.Min.X)/area.Dx(), 2*(y-area.Min.Y)/area.Dy())
				if without.ColorIndexAt(x, y) != with.ColorIndexAt(x, y) && !slices.Contains(got, quarter) {
					got = append(got, quarter)
				}
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("rows %v, legend %v: the hint is in %v, want %v", c.rows, c.legend, got, c.want)
		}
	}
}

func TestLongAndChineseNamesFit(t *testing.T) {
	testenv.CJK(t)
	d := must(demo.Make("blobs", demo.Options{Seed: 1, Classes: 12, Rows: 12}))
	d.Features = []string{strings.Repeat("密度", 30), "含糖率 x₂ (µg, été, λόγος, ねこ)"}
	for i := range d.Classes {
		d.Classes[i] += strings.Repeat("猫 cat ", i+1)
	}
	h := must(learn.Replay(d, learn.Model{Rule: learn.Highest}, make([]float64, 36)))
	checkRowsShow(t, probed(h, Options{Title: strings.Repeat("感知机学习算法", 8)}), d)
}
