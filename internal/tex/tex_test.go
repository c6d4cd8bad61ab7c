package tex

import (
	"errors"
	"image/color"
	"strings"
	"testing"

	"codeberg.org/go-fonts/latin-modern/lmmath"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"github.com/plaanim/plaanim/internal/testenv"
)

func TestMain(m *testing.M) {
	testenv.SeedProperties()
	m.Run()
}

func TestDollarSignsFollowPandoc(t *testing.T) {
	for typed, want := range map[string]string{
		`$x$ and $y$`:            `«x» and «y»`,
		`$5 to $10`:              `$5 to $10`,
		`$20,000 and $30,000`:    `$20,000 and $30,000`,
		`$5-$10`:                 `$5-$10`,
		`$ x$ or $x $`:           `$ x$ or $x $`,
		`$5 for $x$`:             `$5 for «x»`,
		`US$`:                    `US$`,
		`$$`:                     `$$`,
		`\$x\$`:                  `$x$`,
		`$\$5$`:                  `«\$5»`,
		`$L=$ {loss}`:            `«L=» {loss}`,
		`损失$L$下降`:                `损失«L»下降`,
		`$$ \sum x $$`:           `«\displaystyle  \sum x »`,
		`$a \text{ if $b$ } c$!`: `«a \text{ if $b$ } c»!`,
		"$a\nb$":                 `«a b»`,
	} {
		marked, err := Typed(typed)
		got := rewrite(marked, func(s string) string { return s }, func(s string) string { return "«" + s + "»" })
		if got != want || err != nil {
			t.Errorf("%s: got %s and %v, want %s", typed, got, err, want)
		}
	}
}

func TestPlain(t *testing.T) {
	for source, want := range map[string]string{
		`\lambda=10^{-3}`:                          "λ = 10⁻³",
		`\mathbf{w}_{t+1}=\mathbf w_t+y\bm{x}`:     "wₜ₊₁ = wₜ + yx",
		`-x_1-(-2)`:                                "−x₁ − (−2)",
		`\frac{a+b}{2c}+\frac12`:                   "(a + b)/(2c) + 1/2",
		`\sqrt[3]{x+1}\le\hat y`:                   "³√(x + 1) ≤ ŷ",
		`\ln(1+e^{-y\cdot s})`:                     "ln(1 + e^(−y⋅s))",
		`\|w\|^2, w^\top, f''`:                     "‖w‖², wᵀ, f′′",
		`x₁₂²`:                                     "x₁₂²",
		`v=\begin{bmatrix}1&2\\3&4\\\end{bmatrix}`: "v = [1 2; 3 4]",
		`\color{red}\text{猫 \{5\%\}}`:              "猫 {5%}",
	} {
		if _, err := Parse(source); err != nil {
			t.Error(err)
		}
		if got := Plain("a " + Math(source)); got != "a "+want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

func TestErrorsPointAtThePlace(t *testing.T) {
	// The place is just after the ▸.
	for source, want := range map[string]string{
		`a + ▸\lamda`:                          `unknown command \lamda (did you mean \lambda?)`,
		`x^▸{2`:                                "{ has no }",
		`x▸}`:                                  "} closes nothing",
		`x_1▸_2`:                               "a second subscript",
		`x▸^`:                                  "^ lacks an argument",
		`▸\frac{1}`:                            `\frac lacks an argument`,
		`▸\left( x`:                            `\left has no \right`,
		`\left ▸x\right)`:                      "needs a delimiter",
		`a ▸& b`:                               "belongs directly in",
		`\begin{pmatrix}1▸\end{bmatrix}`:       `should be \end{pmatrix}`,
		`▸\begin{table}`:                       "unknown environment",
		`\color▸{blurple}x`:                    "unknown colour",
		`\text{a ▸\alpha}`:                     "cannot stand in",
		"▸\beta":                               "backslash",
		strings.Repeat("{", MaxDepth) + "▸":    "nested at most",
		"▸" + strings.Repeat("x", MaxLength+1): "at most 4096 bytes",
		`\begin{matrix}` + strings.Repeat(`1\\`, MaxRows) + `▸1`: "at most 64 rows",
	} {
		_, err := Parse(strings.Replace(source, "▸", "", 1))
		if e, ok := errors.AsType[*Error](err); !ok || e.Offset != strings.Index(source, "▸") || !strings.Contains(e.Reason, want) {
			t.Errorf("%.40s: got %v, want %s", source, err, want)
		}
	}
	_, err := Typed(`损失 $a+\foo$`)
	if want := `unknown command \foo, at ► in: 损失 $a+►\foo$`; err == nil || err.Error() != want {
		t.Errorf("got\n%v\nwant\n%s", err, want)
	}
}

func TestAlphabets(t *testing.T) {
	for source, want := range map[string]rune{
		`x`: '𝑥', `h`: 'ℎ', `2`: '2', `\Omega`: 'Ω', `\omega`: '𝜔', `λ`: '𝜆', `\epsilon`: '𝜖', `\partial`: '𝜕', `\varpi`: '𝜛', `\phi`: '𝜙',
		`\mathbf{w}`: '𝐰', `\mathbf 1`: '𝟏', `\bm\theta`: '𝜽', `\bm\Sigma`: '𝚺', `\mathrm{d}`: 'd',
		`\mathbb R`: 'ℝ', `\mathbb E`: '𝔼', `\mathcal{L}`: 'ℒ', `\mathcal D`: '𝒟', `\mathsf T`: '𝖳',
	} {
		list, _ := Parse(source)
		if s, _ := list.Symbol(); s.Rune() != want {
			t.Errorf("%s: got %c, want %c", source, s.Rune(), want)
		}
	}
}

func TestScriptFormsAreUnicodes(t *testing.T) {
	for _, r := range subscripts + superscripts {
		if base, _, _ := ScriptForm(r); string(base) != norm.NFKD.String(string(r)) {
			t.Errorf("%c is taken for %c", r, base)
		}
	}
}

func TestTextFromElsewhereIsNeverMathematics(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.StringOf(rapid.RuneFrom([]rune("$\\{}_^&%#~ ax1猫\ufdd0\U000e0100"))).Draw(t, "name")
		if got := Plain(name + Math("x_1") + name); got != name+"x₁"+name {
			t.Errorf("beside a formula it became %q", got)
		}
		if got := Plain(Math(Colored(color.Black, Quote(name)))); got != name {
			t.Errorf("in a formula it became %q", got)
		}
	})
}

func TestTheMathFontHasEverySymbol(t *testing.T) {
	font, err := sfnt.Parse(lmmath.TTF)
	if err != nil {
		t.Fatal(err)
	}
	for name, a := range symbols().named {
		if s, ok := a.Nucleus.(Symbol); ok {
			if index, _ := font.GlyphIndex(nil, s.Rune()); index == 0 {
				t.Errorf(`\%s is missing`, name)
			}
		}
	}
}
