package frames

import (
	"bytes"
	"errors"
	"image/color"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/internal/testenv"
	"github.com/plaanim/plaanim/internal/tex"
	"github.com/plaanim/plaanim/internal/typeset"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/demo"
)

func TestTheFiguresOwnTextChoosesItsLanguageAndLetterforms(t *testing.T) {
	for _, c := range []struct {
		options       Options
		column, class string
		lang          string
		forms         typeset.Letterforms
	}{
		{Options{}, "u", "a", "en", typeset.Simplified},
		{Options{}, "密度", "a", "zh", typeset.Simplified},
		{Options{YLabel: "密度"}, "u", "a", "zh", typeset.Simplified},
		{Options{Lang: "en"}, "密度", "a", "en", typeset.Simplified},
		{Options{Lang: "zh-TW"}, "u", "a", "zh-Hant", typeset.Traditional},
		{Options{Title: "学習の例"}, "密度", "a", "en", typeset.Japanese},
		{Options{}, "u", "ねこ", "en", typeset.Japanese},
		{Options{Words: map[string]string{"language.tag": "ja"}}, "u", "a", "en", typeset.Japanese},
	} {
		d := table([]float64{0, 0, 0}, []float64{1, 1, 1})
		d.Features[0], d.Classes[0] = c.column, c.class
		s := must(newSetup(t.Context(), Script{Runs: []Run{{History: replayed(d, 0, 1, 1)}}}, &c.options))
		if s.Lang() != c.lang || s.Fonts.Letterforms != c.forms {
			t.Errorf("%+v: got %s and the letterforms %d", c, s.Lang(), s.Fonts.Letterforms)
		}
	}
}

func TestEveryLearnerAndSettingHasItsChinese(t *testing.T) {
	testenv.CJK(t)
	english := regexp.MustCompile(`\b[a-z]{3,}|[A-Z][a-z]+`)
	names := strings.NewReplacer("Softmax", "", "Sigmoid", "", "Nesterov", "", "AdaGrad", "", "RMSProp", "", "Adam", "", "sign", "")
	learners := []learn.Learner{
		learn.Pocket{Steps: 3}, learn.SVM{}, learn.Linear{Solver: learn.SolverExact}, learn.Logistic{Solver: learn.SolverNewton, L2: 1, PenalizeBias: true},
		learn.Logistic{Steps: 3, Solver: learn.SolverSGD, Batch: 4, Sum: true, Rate: 0.1}, learn.Linear{Steps: 3, L1: 1},
		learn.OneVsAll{Base: learn.Logistic{Steps: 3}, Hard: true}, learn.OneVsOne{Base: learn.Perceptron{Steps: 3}},
	}
	for order := learn.Cyclic; order <= learn.Random; order++ {
		learners = append(learners, learn.Perceptron{Steps: 3, Order: order})
	}
	for _, o := range []learn.Optimizer{learn.Momentum{}, learn.Momentum{Nesterov: true}, learn.AdaGrad{}, learn.RMSProp{}, learn.Adam{}} {
		learners = append(learners, learn.Logistic{Steps: 3, Optimizer: o})
	}
	for _, loss := range learn.Losses() {
		learners = append(learners, learn.Logistic{Steps: 3, Loss: loss})
	}
	trainedOnes := 0
	for _, l := range learners {
		for name, o := range map[string]learn.Options{"noisy": {Degree: 2, Init: learn.InitOnes, NoBias: true}, "separable": {}, "blobs": {Standardize: true}} {
			h, err := learn.Train(t.Context(), set(name), l, o)
			if err != nil { // not every learner takes every set
				continue
			}
			trainedOnes++
			c := must(Options{Lang: "zh"}.Catalog(Script{}))
			text := tex.Plain(c.Term(h.Name) + settingsText(c, h.Settings))
			if word := english.FindString(names.Replace(text)); word != "" {
				t.Errorf("%q is left in %s", word, text)
			}
		}
	}
	if trainedOnes < 2*len(learners) {
		t.Errorf("only %d runs were trained", trainedOnes)
	}
}

// FuzzTitle sets what users type, where placeholders, formulas and line breaks meet.
func FuzzTitle(f *testing.F) {
	for _, title := range []string{`$E_{\text{in}} =$ {loss:.3f} · {w:+08.2e}`, "{step:03d}\n$$\\frac{1}{2}$$ \\$ {error_rate:.0%}", "$5 to {frame}$, x₁²"} {
		f.Add(title)
	}
	h := trained(table([]float64{0, 1, 0}, []float64{1, 0, 1}), learn.Logistic{Rate: 1, Steps: 1})
	f.Fuzz(func(t *testing.T, text string) {
		scene, err := Animate(t.Context(), h, Options{Title: text, YLabel: text, Width: 300, Height: 300})
		if err != nil {
			return
		}
		if err := errors.Join(scene.WriteSVG(io.Discard, 0), scene.Still().WriteSVG(io.Discard, 0)); err != nil {
			t.Error(err)
		}
	})
}

func TestTitlesTakeFormatsAndLeaveFormulasAlone(t *testing.T) {
	h := trained(set("noisy"), learn.Logistic{Rate: 0.1, Steps: 5})
	test := table([]float64{0, 0, 0}, []float64{0, 0, 1}, []float64{0, 0, 1})
	test.Classes = h.Data.Classes
	for title, want := range map[string]string{
		// At step 0 the loss is ln 2, and every row is predicted −1.
		"{loss} {loss:.2f} {loss:.1e} {test_loss:+.3}":             "0.6931 0.69 6.9×10⁻¹ +0.693",
		"{test_error_rate} {test_error_rate:.0%} {test_errors}":    "66.7% 67% 2",
		"{test_error_rate:.3f} {step:03d} {w:.1f}":                 "0.667 000 (0.0, 0.0, 0.0)",
		`$L_{step}=$ {step}, {steps}, {a:b}, \$1, $5 to $10 {loss`: "Lₛₜₑₚ = 0, {steps}, {a:b}, $1, $5 to $10 {loss",
	} {
		scene := must(Animate(t.Context(), h, Options{Title: title, At: []int{0}, Test: test}))
		if got, _, _ := strings.Cut(scene.Description(), " — "); got != want {
			t.Errorf("%s: got %q, want %q", title, got, want)
		}
	}
	for want, o := range map[string]Options{
		"title: has {test_error_rate}": {Title: "{test_error_rate}"},
		"title: has {loss:.3x}":        {Title: "{loss:.3x}"},
		"title: has {loss:.999f}":      {Title: "{loss:.999f}"},
		"ylabel: is longer than":       {YLabel: strings.Repeat("y", longestText+1)},
		"xlabel: unknown command":      {XLabel: `$\foo$`},
		"panels: { has no }":           {Panels: []View{Panel{Title: `$x^{2$`}}},
		`lang: "fr" is not built in`:   {Lang: "fr"},
		"words: there is no entry":     {Words: map[string]string{"heading.lost": ""}},
	} {
		_, err := Animate(t.Context(), h, o)
		if e, ok := errors.AsType[*OptionError](err); !ok || !strings.HasPrefix(e.Option+": "+e.Reason, want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestBesideTestRowsScoresAreComparable(t *testing.T) {
	d := must(demo.Make("noisy", demo.Options{Seed: 1, Rows: 40}))
	twice := &learn.Data{Features: d.Features, Classes: d.Classes, X: append(d.X[:80:80], d.X...), Y: append(d.Y[:40:40], d.Y...)}
	scene := must(Animate(t.Context(), trained(d, learn.Logistic{L2: 5, Steps: 20}), Options{Test: twice}))
	pairs := regexp.MustCompile(`training (\S+), test (\S+)`).FindAllStringSubmatch(scene.Caption(scene.Len()-1), -1)
	if len(pairs) != 2 || pairs[0][1] != pairs[0][2] || pairs[1][1] != pairs[1][2] || !strings.HasSuffix(pairs[0][1], "%") {
		t.Errorf("the same rows twice over score %q", pairs)
	}
}

func TestTheEquationHasEachFramesWeights(t *testing.T) {
	line := &learn.Data{Features: []string{"x"}, X: []float64{0, 1, 2}, Y: []float64{1, 2, 4.5}}
	named := &learn.Data{Features: []string{"$a_1$"}, Label: "price", X: line.X, Y: line.Y}
	plane := set("notes")
	for want, h := range map[string]*learn.History{
		"0x₁ + 0.0x₂ + 0 = 0|−12x₁ + 0.5x₂ − 3 = 0": replayed(plane, 0, 0, 0, -3, -12, 0.5),
		"1.23×10⁻⁹x₁ − 4×10⁷x₂ + 1 = 0":             replayed(plane, 1, 1.234e-9, -4e7),
		"ŷ = 1 − 0.333x + 2x²":                      must(learn.Replay(line, learn.Model{Degree: 2}, []float64{1, -1.0 / 3, 2})),
		"price ≈ 2 $a_1$ + 1":                       must(learn.Replay(named, learn.Model{}, []float64{1, 2})),
	} {
		scene := must(Animate(t.Context(), h, Options{Show: []Element{"equation"}}))
		var got []string
		for _, m := range scene.timeline.frames {
			got = append(got, tex.Plain(scene.page.Root.Children[0].Heading.Formula(m)))
		}
		if squeezed := strings.NewReplacer(" × ", "×"); squeezed.Replace(strings.Join(got, "|")) != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}

func TestAFormulasColoursAreInThePalette(t *testing.T) {
	scene := must(Points(set("notes"), Options{Title: `$\color{#12ab9f}\mathbf{M}$`, Scale: 2}))
	img, teal := must(scene.Image(0)), color.NRGBA{0x12, 0xab, 0x9f, 255}
	var svg bytes.Buffer
	if err := scene.WriteSVG(&svg, 0); err != nil || pixelsOf(img, img.Rect, teal) == nil || !strings.Contains(svg.String(), "#12ab9f") {
		t.Errorf("the title lacks its colour: %v", err)
	}
}

func TestWrittenWordsAreReadBack(t *testing.T) {
	var file bytes.Buffer
	if err := WriteWords(&file, "zh-TW"); err != nil {
		t.Fatal(err)
	}
	if own, err := ReadWords(&file); err != nil || own["svm.support"] != "支持向量" {
		t.Errorf("svm.support is %q: %v", own["svm.support"], err)
	}
	if _, ok := errors.AsType[*OptionError](WriteWords(io.Discard, "de")); !ok {
		t.Error("a language without words is no OptionError")
	}
}
