package frames

import (
	"context"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/demo"
	"github.com/plaanim/plaanim/learn/formula"
)

// tintsOf maps each shade that a region can have to its class.
func tintsOf(l *chart.Style, classes int) map[color.NRGBA]int {
	tints := map[color.NRGBA]int{}
	for class := range classes {
		for _, part := range [...]float64{1, bandTints()[0], bandTints()[1], bandTints()[2]} {
			tints[l.Thinned(l.Color(class), l.Tint*part)] = class
		}
	}
	return tints
}

// checkTints compares random pixels that are clear of a border with the model.
func checkTints(t rapid.TB, p *probe, h *learn.History, frame int) {
	t.Helper()
	img, area, tints := p.frame(frame), p.area(), tintsOf(p.page.Style, h.Model.Classes)
	w := h.Result(p.Step(frame))
	if p.Step(frame) < h.Steps() && h.Row(1) >= 0 { // a ringed row is a mistake of the current weights
		w = h.Weights(p.Step(frame))
	}
	score, random := scorer(h.Model, w), rand.New(rand.NewPCG(1, 2))
	predict := func(at image.Point) int { return h.Model.Decide(score(p.values(at)[:h.Model.Inputs])).Class }
	if undecided(w) { // which get no tint
		predict = func(image.Point) int { return -1 }
	}
	const samples = 400
	agreed := 0
	for range samples {
		at := area.Min.Add(image.Pt(random.IntN(area.Dx()), random.IntN(area.Dy())))
		want, shade := predict(at), colorAt(img, at)
		// The soft edge of a marker or a line can have any colour, so only flat areas count.
		if slices.ContainsFunc([]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}, func(d image.Point) bool {
			return predict(at.Add(d.Mul(3))) != want || colorAt(img, at.Add(d)) != shade
		}) {
			continue
		}
		got, tinted := tints[shade]
		if shade == p.page.Style.Paper {
			got, tinted = -1, true
		}
		if tinted && got != want {
			t.Fatalf("step %d: %v has the tint of class %d, but the model predicts %d", p.Step(frame), p.values(at), got, want)
		}
		agreed += btoi(tinted)
	}
	if agreed < samples/10 {
		t.Fatalf("only %d of %d pixels could be checked", agreed, samples)
	}
}

func TestColourIsThePrediction(t *testing.T) {
	steps := 40
	bases := []learn.Learner{
		learn.Perceptron{Steps: steps}, learn.Pocket{Steps: steps}, learn.Logistic{Steps: steps},
		learn.Logistic{Solver: learn.SolverSGD, Steps: steps}, learn.Linear{Steps: steps},
	}
	rapid.Check(t, func(t *rapid.T) {
		classes, seed := rapid.IntRange(2, 6).Draw(t, "classes"), rapid.Uint64().Draw(t, "seed")
		d := must(demo.Make("blobs", demo.Options{Seed: seed, Classes: classes, Rows: 8 * classes}))
		if classes == 2 {
			d.Classes = rapid.SampledFrom([][]string{{"0", "1"}, {"-1", "1"}, {"cat", "dog"}}).Draw(t, "labels")
		}
		base := rapid.SampledFrom(bases).Draw(t, "base")
		learners := []learn.Learner{learn.OneVsAll{Base: base}, learn.OneVsAll{Base: base, Hard: true}, learn.OneVsOne{Base: base}}
		if _, linear := base.(learn.Linear); !linear || classes == 2 {
			learners = append(learners, base, base)
		}
		h := must(learn.Train(context.Background(), d, rapid.SampledFrom(learners).Draw(t, "learner"),
			learn.Options{Seed: seed, Degree: rapid.SampledFrom([]int{1, 1, 2, 3}).Draw(t, "degree")}))
		step := rapid.IntRange(1, h.Steps()).Draw(t, "step")
		checkTints(t, probed(h, Options{At: []int{step}}), h, 0)
	})
}

func TestAwkwardViewsKeepTheirColours(t *testing.T) {
	square := func(low, high float64) *learn.Data {
		return table([]float64{low, low, 0}, []float64{high, high, 1}, []float64{low, high, 1})
	}
	for name, h := range map[string]*learn.History{
		"vertical":        replayed(square(0, 1), -0.4, 1, 0),
		"horizontal":      replayed(square(0, 1), -0.4, 0, 1),
		"out of view":     replayed(square(0, 1), 50, 1, 1),
		"zero":            replayed(square(0, 1), 0, 0, 0),
		"constant column": replayed(table([]float64{3, 0, 0}, []float64{3, 1, 1}), -3.5, 1, 1),
		"tiny":            replayed(square(1e-9, 3e-9), -4e-9, 1, 1),
		"huge":            replayed(square(1e12, 3e12), -4e12, 1, 1),
		"far and narrow":  replayed(square(1e12, 1e12+10), -5, -1, 2-1),
		"extreme":         replayed(square(-1e300, 1e300), 0, 1, 2),
		"one feature":     replayed(table([]float64{1, 0}, []float64{2, 1}), -1.4, 1),
	} {
		t.Run(name, func(t *testing.T) { checkTints(t, probed(h, Options{}), h, 0) })
	}
}

func TestTheLineIsWhereWSays(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		angle := float64(rapid.IntRange(0, 23).Draw(t, "angle")) * math.Pi / 12
		through := rapid.Float64Range(0.1, 0.9)
		x, y := through.Draw(t, "x"), through.Draw(t, "y")
		sin, cos := math.Sincos(angle)
		h := replayed(table([]float64{0, 0, 0}, []float64{1, 1, 1}), -cos*x-sin*y, cos, sin)
		p := probed(h, Options{XLim: Range{Min: 0, Max: 1}, YLim: Range{Min: 0, Max: 1}, XLabel: " ", YLabel: " ", NoTitle: true, Legend: LegendNone})
		img, area := p.frame(0), p.area()
		line := pixelsOf(img, img.Rect, Light().Ink)
		if len(line) < 100 {
			t.Fatalf("the line has %d pixels", len(line))
		}
		for _, at := range line {
			v := p.values(at)
			if off := math.Abs(cos*(v[0]-x)+sin*(v[1]-y)) * float64(area.Dx()); off > 1.6 || !at.In(area.Inset(-2)) {
				t.Fatalf("ink at %v is %.1f pixels from the boundary; the axes hold %v", at, off, area)
			}
		}
	})
}

func TestTheTruthIsDrawnWhereItIsZero(t *testing.T) {
	h := replayed(table([]float64{-2, -2, 0}, []float64{2, 2, 1}), -1.9, 0, 1)
	// The second formula is undefined on the left, whose edge is no boundary.
	for _, source := range []string{"x1^2 + x2^2 - 1", "x1^2 + x2^2 - 1 + 0*sqrt(x1 + 1.5)"} {
		p := probed(h, Options{Truth: must(formula.Parse(source))})
		belowTheLine := p.area().Inset(2)
		belowTheLine.Min.Y = p.pixel(0, 1.5).Y
		inked := pixelsOf(p.frame(0), belowTheLine, Light().Ink)
		if len(inked) < 50 {
			t.Errorf("%s has %d pixels", source, len(inked))
		}
		for _, at := range inked {
			if x := p.values(at); math.Abs(math.Hypot(x[0], x[1])-1) > 0.05 {
				t.Fatalf("%s is drawn at %v", source, x)
			}
		}
	}
}

func TestTheRingIsOnAMistakeOfItsLine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed, explain := rapid.Uint64().Draw(t, "seed"), rapid.Bool().Draw(t, "explain")
		d := must(demo.Make("separable", demo.Options{Seed: seed, Rows: 20}))
		h := trained(d, learn.Perceptron{Order: rapid.SampledFrom([]learn.Order{learn.Cyclic, learn.Restart, learn.Random}).Draw(t, "order")})
		p := probed(h, Options{Explain: explain, Frames: 8})
		frame := rapid.IntRange(0, p.Len()-2).Draw(t, "frame") &^ btoi(explain)
		img, score, ringed := p.frame(frame), scorer(h.Model, h.Weights(p.Step(frame))), 0
		for row := range d.Len() {
			center, round := p.pixel(d.Row(row)[0], d.Row(row)[1]), 0
			for angle := 0.0; angle < 360; angle += 15 {
				on := chart.Polar(12, angle)
				round += btoi(colorAt(img, center.Add(image.Pt(int(math.Round(float64(on.X))), int(math.Round(float64(on.Y)))))).G < 70)
			}
			if round < 18 {
				continue
			}
			// Rows a pixel apart share a ring.
			ringed += btoi(row == h.Row(p.Step(frame)+1) && h.Model.Wrong(score(d.Row(row)), d.Class(row)))
		}
		if ringed != 1 {
			t.Fatalf("no ring is round the row that step %d gets wrong and corrects", p.Step(frame))
		}
	})
}

func TestBothClassesShowInACrowd(t *testing.T) {
	random, d := rand.New(rand.NewPCG(1, 2)), table([]float64{0, 0, 0})
	for i := range 100_000 { // sorted by class, and wholly on top of each other
		d.X, d.Y = append(d.X, random.NormFloat64(), random.NormFloat64()), append(d.Y, float64(i/50_000))
	}
	p := probed(replayed(d, 50, 1, 1), Options{})
	img, middle := p.frame(0), image.Rectangle{p.pixel(-0.5, 0.5), p.pixel(0.5, -0.5)}
	blue := 0
	for i := range middle.Dx() * middle.Dy() {
		c := colorAt(img, middle.Min.Add(image.Pt(i%middle.Dx(), i/middle.Dx())))
		blue += btoi(c.B > c.R)
	}
	if share := float64(blue) / float64(middle.Dx()*middle.Dy()); share < 0.35 || share > 0.65 {
		t.Errorf("the first class has %.0f%% of the middle", 100*share)
	}
}

func TestLossPanelScoresOnlyTheStepsItNeeds(t *testing.T) {
	d := must(demo.Make("noisy", demo.Options{Seed: 1, Rows: 5000}))
	h := trained(d, learn.Logistic{Solver: learn.SolverSGD, Steps: 100_000})
	s := must(newSetup(context.Background(), Script{Runs: []Run{{History: h}}}, &Options{Panels: []View{LossPanel}}))
	must(LossPanel.Boxes(context.Background(), s))
	if n := len(s.Runs[0].scores); n < len(s.Frames) || n > 2*defaultFrames {
		t.Errorf("%d steps were scored for %d frames", n, len(s.Frames))
	}
}

func TestCurvesEndAtTheCurrentStep(t *testing.T) {
	h := trained(set("noisy"), learn.Perceptron{Steps: 400})
	scene := must(Animate(context.Background(), h, Options{Panels: []View{LossPanel}, At: []int{100, 200, 400}, Legend: LegendNone}))
	var widths [3]float64
	for frame := range widths {
		img, reach := must(scene.Image(frame)), chart.EmptyRange()
		for _, at := range pixelsOf(img, img.Rect, Light().Colors[2]) {
			reach.Add(float64(at.X))
		}
		widths[frame] = reach.Span()
	}
	if quarter, half := widths[0]/widths[2], widths[1]/widths[2]; math.Abs(quarter-0.25) > 0.015 || math.Abs(half-0.5) > 0.015 {
		t.Errorf("at steps 100, 200 and 400 the curve is %v pixels wide", widths)
	}
}

func TestOnlyDoubtfulAreasAreHatched(t *testing.T) {
	d := table([]float64{-1, -1, 0}, []float64{1, 1, 1}, []float64{-1, 1, 2})
	d.Classes = []string{"a", "b", "c"}
	for rule, w := range map[learn.Rule][]float64{learn.Hard: {0, 1, 0, 0, 0, 1, -1, 0, 0}, learn.Vote: {0, 1, 0, 0, 0, 1, 1, 0, 0}} {
		h := must(learn.Replay(d, learn.Model{Rule: rule}, w))
		p := probed(h, Options{})
		img, doubts := p.frame(0), 0
		for _, at := range [][]float64{{0.5, 0.5}, {-0.5, 0.5}, {-0.5, -0.5}, {0.5, -0.5}} {
			center, shades := p.pixel(at[0], at[1]), map[color.NRGBA]bool{}
			for x := range 20 {
				shades[colorAt(img, center.Add(image.Pt(x, 0)))] = true
			}
			doubt := h.Model.Decide(scorer(h.Model, w)(at)).Doubt
			if doubts += btoi(doubt != learn.Sure); len(shades) > 1 != (doubt != learn.Sure) {
				t.Errorf("rule %d: %v has the doubt %d and %d shades", rule, at, doubt, len(shades))
			}
		}
		if doubts == 0 {
			t.Errorf("rule %d: no point was in doubt", rule)
		}
	}
}

func TestShadesFollowTheProbability(t *testing.T) {
	for _, name := range []string{"noisy", "blobs"} {
		h := trained(set(name), learn.Logistic{Steps: 70})
		p := probed(h, Options{At: []int{LastStep}})
		img, area, score, l := p.frame(0), p.area(), scorer(h.Model, h.Weights(70)), p.page.Style
		var right, wrong [bands]int
		for i := 0; i < area.Dx()*area.Dy(); i += 37 {
			at := area.Min.Add(image.Pt(i%area.Dx(), i/area.Dx()))
			scores := score(p.values(at))
			class := h.Model.Decide(scores).Class
			sure := h.Model.Probability(scores, class)
			for band := range bands {
				if colorAt(img, at) == l.Thinned(l.Color(class), l.Tint*bandTints()[band]) {
					fits := band == btoi(sure > 0.7)+btoi(sure > 0.9)
					right[band], wrong[band] = right[band]+btoi(fits), wrong[band]+btoi(!fits)
				}
			}
		}
		for band := range bands {
			if right[band] < 50 || wrong[band] > right[band]/20 {
				t.Errorf("%s: band %d is right at %d pixels and wrong at %d", name, band, right[band], wrong[band])
			}
		}
	}
}

func TestTestRowsAreHollow(t *testing.T) {
	p := probed(replayed(table([]float64{0, 0, 0}, []float64{1, 1, 1}), 50, 1, 1), Options{Test: table([]float64{2, 0.5, 0})})
	img, at := p.frame(0), p.pixel(2, 0.5)
	if middle, rim := colorAt(img, at), colorAt(img, at.Add(image.Pt(6, 0))); middle != Light().Paper || rim != Light().Colors[0] {
		t.Errorf("the marker is %v in the middle and %v on its rim", middle, rim)
	}
}
