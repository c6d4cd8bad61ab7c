package typeset

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/tex"
)

const em = size * mathScale

func formulaInk(t *testing.T, source string) []vg.Rectangle {
	t.Helper()
	f := openWith(t, "")
	boxes := ink(f, tex.Math(source), text.Style{Font: regular()})
	if err := f.Err(); err != nil {
		t.Fatal(err)
	}
	return boxes
}

func near(a, b vg.Length) bool { return math.Abs(float64(a-b)) < 0.02*em }

func TestOperatorsHaveTeXsSpacing(t *testing.T) {
	f := openWith(t, "")
	for source, mu := range map[string]vg.Length{
		`1{+}1`: 0, `1+1`: 8, `1=1`: 10, `1,1`: 3, `-1`: 0, `1=-1`: 10, `(-1)`: 0, `1\ln 1`: 6, `\ln(1)`: 0, `1^{1+1}`: 0, `1+\color{red}1`: 8,
	} {
		list, _ := tex.Parse(source)
		got := width(f, tex.Math(source), regular())
		for _, a := range list {
			got -= setter{fonts: f, text: sizedStyle{size: size}, style: tex.TextStyle}.atom(a).width
		}
		if math.Abs(float64(got-mu*em/18)) > 1e-9 {
			t.Errorf("%s has %.2f mu of space, want %v", source, got*18/em, mu)
		}
	}
}

func TestPartsOfFormulasSitRight(t *testing.T) {
	middle := func(r vg.Rectangle) vg.Point { return r.Min.Add(r.Max).Scale(0.5) }
	for source, holds := range map[string]func(b []vg.Rectangle) bool{
		`x^2_1`: func(b []vg.Rectangle) bool {
			return b[1].Min.Y > b[2].Max.Y && b[2].Min.Y < b[0].Min.Y && b[1].Min.X > b[0].Max.X && b[1].Size().Y < 0.5*em
		},
		`-\frac{1}{88}`: func(b []vg.Rectangle) bool {
			minus, bar, over, under := b[0], b[1], b[2], b[3]
			return near(middle(minus).Y, middle(bar).Y) && over.Min.Y > bar.Max.Y && under.Max.Y < bar.Min.Y && near(middle(over).X, middle(bar).X)
		},
		`\sqrt{\dfrac{1}{2}}`: func(b []vg.Rectangle) bool {
			bar, sign, over, under := b[0], b[1], b[3], b[4]
			return near(bar.Max.Y, sign.Max.Y) && bar.Min.X < sign.Max.X && bar.Min.Y > over.Max.Y && bar.Max.X > over.Max.X && sign.Min.Y < under.Min.Y
		},
		`\hat{A}`: func(b []vg.Rectangle) bool { return b[1].Min.Y > b[0].Max.Y && middle(b[1]).X > middle(b[0]).X },
		`\displaystyle\sum_1^8`: func(b []vg.Rectangle) bool {
			return b[0].Size().Y > 1.3*em && b[1].Min.Y > b[0].Max.Y && b[2].Max.Y < b[0].Min.Y && near(middle(b[1]).X, middle(b[0]).X)
		},
		`\begin{bmatrix*}[r]8\\88\\8\\8\\8\end{bmatrix*}`: func(b []vg.Rectangle) bool {
			return b[0].Max.Y > b[1].Max.Y && b[0].Min.Y < b[6].Min.Y && b[0].Size().Y < 6.2*em && near(b[1].Max.X, b[3].Max.X)
		},
		`\begin{aligned}1&=2\\111&=2\end{aligned}`: func(b []vg.Rectangle) bool { return near(b[1].Min.X, b[6].Min.X) && b[6].Max.Y < b[1].Min.Y },
	} {
		if boxes := formulaInk(t, source); !holds(boxes) {
			t.Errorf("%s has its ink at %v", source, boxes)
		}
	}
}

func TestOnlyTallFormulasChangeTheirLine(t *testing.T) {
	sty := text.Style{Font: regular(), Handler: openWith(t, "")}
	if a, b := sty.Height("x"), sty.Height(tex.Math(`\|\mathbf{w}_{t+1}\|^2 \ge \sqrt{t} w_f`)); a != b {
		t.Errorf("scripts make a line of %v into %v", a, b)
	}
	tall := "a\n" + tex.Math(`\begin{pmatrix}1\\2\\3\end{pmatrix}`) + "\nb"
	boxes := ink(sty.Handler.(*Fonts), tall, sty)
	if a, fence, b := boxes[0], boxes[1], boxes[len(boxes)-1]; a.Max.Y > sty.Height(tall) || a.Min.Y < fence.Max.Y || fence.Min.Y < b.Max.Y || b.Min.Y < 0 {
		t.Errorf("lines overlap or leave their box: %v", boxes)
	}
}

func TestColoursEndWithTheirGroup(t *testing.T) {
	f, red := openWith(t, ""), color.NRGBA{R: 255, A: 255}
	var got []color.NRGBA
	for _, g := range f.set(tex.Mark(`a${\color{red}b^c}d\textcolor{#ff0000}{\frac12}$e`), regular()).glyphs {
		got = append(got, g.color)
	}
	if want := []color.NRGBA{{}, red, red, {}, red, red, red, {}}; !slices.Equal(got, want) || !slices.Equal(f.Colors(), want[1:2]) {
		t.Errorf("got %v, and %v for the palette", got, f.Colors())
	}
}

func TestCheckFindsWhatAFormulaLacks(t *testing.T) {
	for source, want := range map[string]string{`\text{猫}`: "U+732B", `x_猫`: "U+732B", `\oops`: "unknown command"} {
		if err := openWith(t, "").Check(tex.Math(source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", source, err)
		}
	}
}

func FuzzFormula(f *testing.F) {
	for _, seed := range []string{
		`$E_{\text{in}} = \frac{1}{N}\sum_{n=1}^N \ln(1+e^{-y\mathbf{w}^\top x'})$ at $5`,
		`$$\left\{\sqrt[3]{\hat x}\middle|\underbrace{\overline{a}}_{\text{b $c$}}\right.\Big)\not=\binom12$$`,
		`$\begin{aligned}a&=\color{red}\begin{bmatrix*}[r]1\\2\end{bmatrix*}\\\overset{?}=\operatorname*{f}\limits_x₁\end{aligned}$`,
		`$\begin{array}{lr}\phantom{1}&\widehat{xyz}\!\\\overrightarrow{AB}&\int_0^1\end{array}\begin{cases}\end{cases}$`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		marked, err := tex.Typed(typed)
		if err != nil {
			if !strings.Contains(err.Error(), "►") {
				t.Errorf("no place in %q", err)
			}
			return
		}
		if tex.Has(tex.Plain(marked)) {
			t.Error("Plain left a mark")
		}
		for _, r := range ink(openWith(t, ""), marked, text.Style{Font: regular()}) {
			if sum := float64(r.Min.X + r.Min.Y + r.Max.X + r.Max.Y); math.IsNaN(sum) || math.IsInf(sum, 0) {
				t.Errorf("ink at %v", r)
			}
		}
	})
}

func BenchmarkNewFormula(b *testing.B) {
	f, line := openWith(b, ""), tex.Mark(`$-1.25 + 3.5x_1 - 0.75x_2 = 0$`)
	b.ReportAllocs()
	for b.Loop() {
		f.layOut(line, sizedStyle{size: size})
	}
}
