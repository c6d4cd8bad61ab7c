package frames

import (
	"context"
	"image"
	"image/color"
	"sync/atomic"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"
	_ "pgregory.net/rapid" // for its flags

	"github.com/plaanim/plaanim/internal/testenv"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/demo"
)

func TestMain(m *testing.M) {
	testenv.SeedProperties()
	m.Run()
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func set(name string) *learn.Data { return must(demo.Make(name, demo.Options{Seed: 1})) }

func trained(d *learn.Data, l learn.Learner) *learn.History {
	return must(learn.Train(context.Background(), d, l, learn.Options{Seed: 1}))
}

func replayed(d *learn.Data, weights ...float64) *learn.History {
	return must(learn.Replay(d, learn.Model{Rule: learn.Sign}, weights))
}

// table makes two-class data of rows that each end with their class.
func table(rows ...[]float64) *learn.Data {
	d := &learn.Data{Classes: []string{"a", "b"}, Features: []string{"u", "v", "w", "x"}[:len(rows[0])-1]}
	for _, row := range rows {
		d.X, d.Y = append(d.X, row[:len(row)-1]...), append(d.Y, row[len(row)-1])
	}
	return d
}

// widened adds features that are products of the first two.
func widened(d *learn.Data) *learn.Data {
	wide := &learn.Data{Features: []string{"a", "b", "c", "d"}, Classes: d.Classes, Y: d.Y}
	for i := range d.Len() {
		a, b := d.Row(i)[0], d.Row(i)[len(d.Features)-1]
		wide.X = append(wide.X, a, b+float64(i%3), a*b/9, a-b*b/9)
	}
	return wide
}

// probe is a layer that learns where the data panel is, as any plotter can.
type probe struct {
	*Scene
	seen atomic.Pointer[Viewport]
}

func (p *probe) Plot(c draw.Canvas, plt *plot.Plot) {
	p.seen.Store(&Viewport{Rectangle: c.Rectangle, X: Range{Min: plt.X.Min, Max: plt.X.Max}, Y: Range{Min: plt.Y.Min, Max: plt.Y.Max}})
}

func probed(h *learn.History, o Options) *probe {
	p := &probe{}
	o.Layers = append(o.Layers, Layer{Fixed: p})
	p.Scene = must(Animate(context.Background(), h, o))
	return p
}

func (p *probe) frame(i int) *image.Paletted { return must(p.Image(i)) }

// pixel returns where a point of the data is in a frame of the natural size.
func (p *probe) pixel(x, y float64) image.Point {
	at := p.seen.Load().At(x, y)
	return image.Pt(int(at.X), int(float64(p.Bounds().Dy())-float64(at.Y)))
}

// area is the pixels between the axes.
func (p *probe) area() image.Rectangle {
	v := p.seen.Load()
	return image.Rectangle{p.pixel(v.X.Min, v.Y.Max), p.pixel(v.X.Max, v.Y.Min)}
}

// values returns the data's point at the middle of a pixel.
func (p *probe) values(at image.Point) []float64 {
	v, r := p.seen.Load(), p.area()
	return []float64{
		v.X.Min + v.X.Span()*(float64(at.X-r.Min.X)+0.5)/float64(r.Dx()),
		v.Y.Max - v.Y.Span()*(float64(at.Y-r.Min.Y)+0.5)/float64(r.Dy()),
	}
}

func colorAt(img image.Image, at image.Point) color.NRGBA {
	return color.NRGBAModel.Convert(img.At(at.X, at.Y)).(color.NRGBA)
}

// pixelsOf lists the pixels of a colour in a rectangle.
func pixelsOf(img *image.Paletted, r image.Rectangle, c color.NRGBA) (found []image.Point) {
	index := img.Palette.Index(c)
	for y := r.Min.Y; y < r.Max.Y && img.Palette[index] == color.RGBA(c); y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if int(img.ColorIndexAt(x, y)) == index {
				found = append(found, image.Pt(x, y))
			}
		}
	}
	return found
}

// views returns a scene of every kind, for a theme.
func views(theme Theme) map[string]*Scene {
	ctx, scenes := context.Background(), map[string]*Scene{}
	add := func(name string, h *learn.History, o Options) {
		o.Theme, o.Frames = theme, 6
		scenes[name] = must(Animate(ctx, h, o))
	}
	pla, sgd := trained(set("notes"), learn.Perceptron{}), trained(set("notes-sgd"), learn.Logistic{Solver: learn.SolverSGD, Rate: 0.1})
	add("explained perceptron", pla, Options{Explain: true})
	add("explained SGD", sgd, Options{Explain: true, Panels: []View{DataPanel, LossPanel}})
	add("explained classes", trained(set("blobs"), learn.Perceptron{}), Options{Explain: true})
	add("proof", pla, Options{Panels: []View{DataPanel, ProofPanel}})
	add("pocket", trained(set("noisy"), learn.Pocket{}), Options{Panels: []View{DataPanel, LossPanel}, Test: must(demo.Make("noisy", demo.Options{Seed: 2}))})
	add("fit", trained(set("line"), learn.Linear{}), Options{Panels: []View{DataPanel, LossPanel, WeightsPanel}})
	add("softmax", trained(set("blobs"), learn.Logistic{Steps: 80}), Options{Panels: []View{DataPanel, WeightsPanel}, Legend: LegendTopLeft})
	add("parts", trained(set("blobs"), learn.OneVsOne{Base: learn.Perceptron{}}), Options{Panels: []View{DataPanel, PartsPanel}})
	add("hard", trained(set("middle"), learn.OneVsAll{Base: learn.Logistic{Steps: 80}, Hard: true}), Options{Legend: LegendBottom})
	add("curved", must(learn.Train(ctx, set("circles"), learn.Logistic{Steps: 80}, learn.Options{Degree: 2})), Options{})
	add("distances", trained(widened(set("separable")), learn.Perceptron{}), Options{})
	add("mistakes", trained(widened(set("blobs")), learn.Logistic{Steps: 80}), Options{})
	add("parity", trained(widened(set("line")), learn.Linear{}), Options{})
	scenes["compare"] = must(Compare(ctx, []Run{{"pla", trained(set("notes-sgd"), learn.Perceptron{})}, {"sgd", sgd}}, Options{Theme: theme, Frames: 6}))
	scenes["losses"] = must(Losses(nil, true, Options{Theme: theme}))
	scenes["points"] = must(Points(set("blobs"), Options{Theme: theme}))
	scenes["sheet"] = must(scenes["explained perceptron"].Sheet())
	return scenes
}
