package frames

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/tex"
	"github.com/plaanim/plaanim/learn"
)

// An equation has at most so many terms and lines. Dots stand for the rest.
const (
	mostTerms     = 10
	mostEquations = 6
)

// equation writes the model that a plot draws with each frame's weights: the
// boundary of two classes, a regression's fit, or a line for each row of weights.
func equation(p *dataPlot) chart.Text {
	r, width := p.run, p.model.Width()
	// A line is written ax + b, and a polynomial by rising powers.
	var order []int
	for term := 1; term < min(width, mostTerms); term++ {
		order = append(order, term)
	}
	if !r.NoBias || order == nil {
		order = slices.Insert(order, len(order)*btoi(p.model.Degree <= 1 && width <= mostTerms), 0)
	}
	terms := termNames(p.Setup, r)
	for _, term := range order {
		if terms[term] = tex.Quote(terms[term]); strings.HasPrefix(terms[term], `\text`) {
			terms[term] = `\,` + terms[term]
		}
	}
	terms[0] = ""
	rows := rowNames(p.Setup, r)
	formats := make([]steadyFormat, min(len(rows), mostEquations)*width)
	for _, m := range p.Frames {
		w := p.weights(r.At(m))
		for row := range len(formats) / width {
			for _, term := range order {
				formats[row*width+term].hold(w[row*width+term])
			}
		}
	}
	return func(m Moment) string {
		w := p.weights(r.At(p.Frames[m.Frame])) // an in-between has its frame's numbers
		var lines []string
		for row := range len(formats) / width {
			var sum []string
			for i, term := range order {
				sum = append(sum, formats[row*width+term].write(w[row*width+term], i == 0, !m.Alone && !m.Tile)+terms[term])
			}
			if width > mostTerms {
				sum = append(sum, `+\cdots`)
			}
			lines = append(lines, equationLine(p, rows[row], sum))
		}
		if len(rows) > mostEquations {
			lines = append(lines, "…")
		}
		return strings.Join(lines, "\n")
	}
}

// equationLine makes each term a formula of its own, so that a long line can break between them.
func equationLine(p *dataPlot, row string, sum []string) string {
	_, symbolic := symbolFor(p.Setup, p.data.Label)
	switch rule := p.model.Rule; {
	case rule == learn.Value && (symbolic || p.data.Label == ""):
		target, _ := symbolFor(p.Setup, "y")
		sum[0] = `\hat` + target + "=" + sum[0]
	case rule == learn.Value:
		sum[0] = tex.Quote(p.data.Label) + `\approx` + sum[0]
	case rule == learn.Sign || rule == learn.Vote:
		sum[len(sum)-1] += "=0"
	default:
		sum[0] = "s=" + sum[0]
	}
	line := tex.Math(sum[0])
	for _, term := range sum[1:] {
		line += tex.Math("{}" + term)
	}
	if row == "" {
		return line
	}
	return p.Say("heading.run_panel", "run", row, "panel", line)
}

// steadyFormat writes all the values of one coefficient at one width.
type steadyFormat struct {
	largest, last float64
	// needed is the most decimals that a value has, to four digits.
	needed int
	signed bool
}

func (f *steadyFormat) hold(v float64) {
	f.signed = f.signed || v < 0
	if v = math.Abs(v); v == 0 || !(v < 1e6) {
		return
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'e', 3, 64), 64)
	_, decimals, _ := strings.Cut(strconv.FormatFloat(rounded, 'f', -1, 64), ".")
	f.largest, f.last, f.needed = max(f.largest, rounded), v, max(f.needed, len(decimals))
}

// write returns the source of a value with its sign. Padded, it has room for the sign and the digits of any other.
func (f *steadyFormat) write(v float64, first, padded bool) string {
	// Three digits of the last value are what is copied down.
	decimals := min(f.needed, max(2-int(math.Floor(math.Log10(max(f.last, f.largest*1e-6, 1e-300)))), 0))
	digits := strconv.FormatFloat(math.Abs(v), 'f', min(decimals, 6), 64)
	if decimals > 6 || !(math.Abs(v) < 1e6) {
		digits = chart.TeXNumber(math.Abs(v), 3)
	} else if missing := len(strconv.FormatFloat(f.largest, 'f', decimals, 64)) - len(digits); padded && missing > 0 {
		digits = `\phantom{` + strings.Repeat("0", missing) + "}" + digits
	}
	switch {
	case first && v < 0:
		return "{-}" + digits
	case first && padded && f.signed:
		return `\phantom{-}` + digits
	case first:
		return digits
	case v < 0:
		return "-" + digits
	}
	return "+" + digits
}
