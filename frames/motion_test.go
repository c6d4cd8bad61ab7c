package frames

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/plaanim/plaanim/gifout"
	"github.com/plaanim/plaanim/learn"
)

// moments lists what each image of an animation shows.
func moments(s *Scene) (all []Moment) {
	for frame := range s.Len() {
		phases := []float64{0}
		for phase := range s.InBetweens(frame, s.FrameTime(frame)) {
			phases = append(phases, phase)
		}
		slices.Sort(phases)
		for _, phase := range phases {
			all = append(all, s.timeline.at(frame, phase))
		}
	}
	return all
}

func imageOf(s *Scene, m Moment) *image.Paletted {
	img := image.NewPaletted(s.Bounds(), s.Palette())
	return must(img, s.PaintBetween(m.Frame, m.Phase, img))
}

type byteCounter int

func (c *byteCounter) Write(p []byte) (int, error) {
	*c += byteCounter(len(p))
	return len(p), nil
}

func TestDefaultAnimationsAreSmoothShortAndSmall(t *testing.T) {
	for name, h := range map[string]*learn.History{
		"short":     trained(set("notes"), learn.Perceptron{}),
		"thrashing": trained(set("xor"), learn.Perceptron{}),
		"classes":   trained(set("middle"), learn.Pocket{}),
	} {
		scene, size := must(Animate(t.Context(), h, Options{})), byteCounter(0)
		if err := gifout.Encode(t.Context(), scene, gifout.Timing{}, gifout.GIF(&size)); err != nil || size > 1e6 {
			t.Errorf("%s: %d bytes, %v", name, size, err)
		}
		if length := must(gifout.Timing{}.Length(scene)); length > longestPlay {
			t.Errorf("%s lasts %v", name, length)
		}
		all := slices.DeleteFunc(moments(scene), func(m Moment) bool { return m.Frame == 0 }) // its colours fade in
		for _, i := range spread(len(all)-1, 40) {
			a, b, changed := imageOf(scene, all[i]), imageOf(scene, all[i+1]), 0
			for k := 0; k < len(a.Pix); k += 7 {
				changed += 7 * btoi(a.Pix[k] != b.Pix[k])
			}
			if share := float64(changed) / float64(len(a.Pix)); share > 0.08 {
				t.Errorf("%s: %.0f%% of the picture jumps after %+v", name, 100*share, all[i])
			}
		}
	}
}

func TestAnInBetweenLiesOnTheUpdateAndKeepsItsNumbers(t *testing.T) {
	h := trained(set("notes"), learn.Perceptron{})
	scene, run := must(Animate(t.Context(), h, Options{})), &Track{History: h}
	run.frames = scene.timeline.frames
	var before Moment
	for _, m := range moments(scene) {
		if m.Step != m.Frame || m.Frame == before.Frame && m.Fraction < before.Fraction || m.Fraction < 0 || m.Fraction >= 1 {
			t.Fatalf("%+v follows %+v", m, before)
		}
		for i, w := range run.At(m).Weights {
			if from := h.Weights(m.Step)[i]; math.Abs(w-from-m.Fraction*(h.Weights(m.Next)[i]-from)) > 1e-12 {
				t.Fatalf("%+v has the weights %v", m, run.At(m).Weights)
			}
		}
		before = m
	}
}

// Here the sign of a score is rounding noise all along the move, which was halved without end.
func TestAMoveThroughRoundingNoiseEnds(t *testing.T) {
	var rows [][]float64
	for i, c := range []float64{1, 1, 1, 3, -1, -3, 3, 0, 0, -1, -3, 1, -3, -1, -1, -3, -3, -2, 0, 0} {
		rows = append(rows, []float64{5, 1 + 2e-15*c, float64(i % 2)})
	}
	learner := learn.OneVsAll{Base: learn.Logistic{Solver: learn.SolverNewton, Steps: 1}}
	h := must(learn.Train(t.Context(), table(rows...), learner, learn.Options{Init: learn.InitOnes, NoBias: true}))
	if n := len(moments(must(Animate(t.Context(), h, Options{})))); n < 2 || n > 200 {
		t.Errorf("one update has %d images", n)
	}
}

// Equal steps of the weights would sweep this line across the view in an instant.
func TestTheLineMovesAtAnEvenSpeed(t *testing.T) {
	h := replayed(table([]float64{0, 0, 0}, []float64{1, 1, 1}), -0.1, 1, 0, -900, 1000, 0)
	scene := must(Animate(t.Context(), h, Options{XLim: Range{Max: 1}, YLim: Range{Max: 1}}))
	last := 0.1
	for _, m := range moments(scene) {
		w := blend(h.Weights(m.Step), h.Weights(m.Next), m.Fraction)
		if x := -w[0] / w[1]; x < last-1e-9 || x > last+0.09 {
			t.Fatalf("the line goes from %v to %v in one image", last, x)
		}
		last = -w[0] / w[1]
	}
}

func TestALongRunIsFastForwarded(t *testing.T) {
	h := trained(set("noisy"), learn.Pocket{})
	p := probed(h, Options{})
	var story []string
	for _, m := range p.timeline.frames {
		line := p.page.Root.Footer(m)
		kind, _, _ := strings.Cut(line, ":")
		if m.Step <= 3 && m.Step != m.Frame {
			t.Errorf("frame %d shows step %d", m.Frame, m.Step)
		}
		if isBest := strings.HasPrefix(line, "New best"); isBest && (p.FrameTime(m.Frame) < time.Second || !slices.Equal(h.Weights(m.Step), h.Result(m.Step))) {
			t.Errorf("step %d is called the best, for %v", m.Step, p.FrameTime(m.Frame))
		} else if isBest {
			continue
		}
		if rings := len(pixelsOf(p.frame(m.Frame), p.area(), Light().Accent)) > 0; rings != (!m.Fast && m.Step < h.Steps()) {
			t.Errorf("%+v: a ring is %v", m, rings)
		}
		story = append(story, kind)
	}
	want := []string{"The colours follow the current weights", "►► Fast-forward", "Stopped after 1000 updates"}
	if got := slices.Compact(story); !slices.Equal(got, want) {
		t.Errorf("the events are %q, want %q", got, want)
	}
	best := slices.IndexFunc(p.timeline.frames, func(m Moment) bool { return slices.Equal(h.Result(m.Step), h.Result(h.Steps())) })
	if !slices.Equal(h.Weights(p.Step(best)), h.Result(h.Steps())) {
		t.Error("the step that found the answer has no frame")
	}
}

func TestExplainedBeatsLeaveTimeToRead(t *testing.T) {
	scene := must(Animate(t.Context(), trained(set("noisy"), learn.Perceptron{}), Options{Explain: true}))
	beats := 0
	for frame, m := range scene.timeline.frames {
		rest := scene.FrameTime(frame)
		for _, delay := range scene.InBetweens(frame, rest) {
			rest -= delay
		}
		if beats += btoi(m.Beat != 0); rest < 1450*time.Millisecond*time.Duration(m.Beat) {
			t.Errorf("%+v rests for %v", m, rest)
		}
	}
	if length := must(gifout.Timing{}.Length(scene)); beats < 6 || length > longestPlay {
		t.Errorf("%d beats in %v", beats, length)
	}
}

func TestEveryMistakeIsMarked(t *testing.T) {
	d := table([]float64{0, 0, 0}, []float64{0, 1, 1}, []float64{1, 0, 0}, []float64{1, 1, 1})
	h := replayed(d, -0.5, 1, 0)
	with, without := probed(h, Options{Legend: LegendNone}), probed(h, Options{Legend: LegendNone, Hide: []Element{"mistakes"}})
	a, b := with.frame(0), without.frame(0)
	for row, wrong := range []bool{false, true, true, false} {
		changed, center := 0, with.pixel(d.Row(row)[0], d.Row(row)[1])
		for x := -12; x <= 12; x++ {
			at := center.Add(image.Pt(x, 0))
			changed += btoi(int(colorAt(b, at).G)-int(colorAt(a, at).G) > 40)
		}
		if changed >= 2 != wrong {
			t.Errorf("row %d: %d pixels of a mark", row, changed)
		}
	}
}

func TestClassicIsAnImageAStep(t *testing.T) {
	scene := must(Animate(t.Context(), trained(set("separable"), learn.Perceptron{}), Options{Theme: Classic()}))
	if images := len(moments(scene)); images != 30 || scene.Step(29) != 29 || scene.FrameTime(0) != time.Second/3 {
		t.Errorf("%d images, each of %v", images, scene.FrameTime(0))
	}
}
