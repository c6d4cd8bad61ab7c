package frames

import (
	"cmp"
	"context"
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
)

// dualRows is the most rows that the dual panel lists.
const dualRows = 20

// dualTable is the rows of a dual run, each with its multiplier and its line of the Gram matrix.
type dualTable struct {
	*Setup
	run  *Track
	rows []int
	gram [][]float64
	// alphas are those of the listed rows at each step that is shown.
	alphas               map[int][]float64
	topAlpha, topProduct float64
}

// dualBox shows each row's α beside the Gram matrix.
func dualBox(ctx context.Context, s *Setup, r *Track) (*Box, error) {
	if !r.Dual || r.Parts != nil {
		return nil, optionError("panels", "dual needs multipliers: the perceptron's dual form, or an SVM of two classes by SMO")
	}
	if err := s.needMarks(len(r.Data.Classes)); err != nil {
		return nil, err
	}
	t := &dualTable{Setup: s, run: r, rows: heaviestRows(r), alphas: map[int][]float64{}}
	listed := func(all []float64) (some []float64) {
		for _, row := range t.rows {
			some = append(some, all[row])
		}
		return some
	}
	for _, row := range t.rows {
		products := listed(r.Gram(row))
		t.gram, t.topProduct = append(t.gram, products), max(t.topProduct, slices.Max(products), -slices.Min(products))
	}
	for _, step := range s.Steps() {
		step = min(step, r.Steps())
		t.alphas[step] = listed(r.Alpha(step))
		t.topAlpha = max(t.topAlpha, slices.Max(t.alphas[step]))
	}
	b := &Box{Axes: chart.Blank(t.layers)}
	b.Legend = []chart.Entry{chart.Remark(s.Say("dual.weights")).Essential()}
	if n := r.Data.Len(); n > len(t.rows) {
		b.Legend = append(b.Legend, chart.Remark(s.Say("dual.heaviest", "shown", strconv.Itoa(len(t.rows)), "rows", strconv.Itoa(n))).Essential())
	}
	return b, ctx.Err()
}

// heaviestRows returns, in the file's order, all rows if they are few, and else those that end with the largest α above 0.
func heaviestRows(r *Track) []int {
	alpha, rows := r.Alpha(r.Steps()), spread(r.Data.Len(), r.Data.Len())
	if len(rows) <= dualRows/2 {
		return rows
	}
	slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(alpha[b], alpha[a]) })
	count := min(dualRows, len(rows))
	for count > 2 && alpha[rows[count-1]] == 0 {
		count--
	}
	return slices.Sorted(slices.Values(rows[:count]))
}

// dualLayout places the table's columns: a row's number and marker, its α, and the matrix.
type dualLayout struct {
	corner     vg.Point // top left of the matrix
	cell       vg.Point
	left, bars vg.Length
	plain      text.Style
}

func (l dualLayout) middle(i int) vg.Length { return l.corner.Y - (vg.Length(i)+0.5)*l.cell.Y }

func (t *dualTable) layout(v *Viewport) dualLayout {
	n, size := vg.Length(len(t.rows)), t.LabelSize
	if n > 6 {
		size = t.SmallSize
	}
	l := dualLayout{plain: t.Text(size, 1), left: v.Min.X}
	l.plain.XAlign, l.plain.YAlign = draw.XCenter, draw.YCenter
	size = l.plain.Font.Size
	l.bars = l.left + 4*size
	head := 3.6 * size
	l.corner.X = l.bars + max(0.27*v.Size().X, 5*size)
	l.cell.X = min((v.Max.X-l.corner.X)/n, 6*size)
	l.cell.Y = min((v.Size().Y-head)/n, max(l.cell.X, 1.5*size), 4*size)
	l.corner.Y = v.Max.Y - head - (v.Size().Y-head-n*l.cell.Y)/2
	return l
}

func (t *dualTable) layers(v *Viewport) []chart.Layer {
	l := t.layout(v)
	return []chart.Layer{t.matrix(l), t.multipliers(l)}
}

// matrix draws what stays: the headings, the rows' numbers and classes, and the inner products.
func (t *dualTable) matrix(l dualLayout) chart.Layer {
	n, size := len(t.rows), l.plain.Font.Size
	shades, texts := make([]color.Color, n*n), make([]string, n*n)
	fits := l.cell.Y >= 1.1*size
	for k := range shades {
		product := t.gram[k/n][k%n]
		hue := [...]color.NRGBA{t.Color(2), t.Ink}[btoi(product < 0)]
		shades[k], texts[k] = t.Background(hue, 0.04+0.06*math.Round(6*math.Abs(product)/cmp.Or(t.topProduct, 1))), chart.Number(product, 3)
		fits = fits && l.plain.Width(texts[k]) <= l.cell.X-4
	}
	symbols := make([]chart.Symbol, 2)
	for class, mark := range classMarks(t.Setup, t.run.Data) {
		symbols[class] = t.Symbol(mark, min(legendRadius, l.cell.Y/3), false)
	}
	gram, rule := t.Say("dual.gram"), t.Pen(chart.MutedInk, 1)
	if !fits {
		gram = t.Say("dual.gram_shaded")
	}
	width := vg.Length(n) * l.cell.X
	title, index, alpha := chart.Fitted(l.plain, gram, max(width, 11*size)), t.Say("dual.index"), t.Say("dual.alpha")
	numbered := l.plain.Width(strconv.Itoa(t.rows[n-1]+1)) <= l.cell.X-2
	return chart.Layer{Fixed: func(c vg.Canvas) {
		over := l.corner.Y + 0.9*size
		chart.Write(c, l.plain, vg.Point{X: l.left + 1.3*size, Y: over}, index)
		chart.Write(c, l.plain, vg.Point{X: (l.bars + l.corner.X) / 2, Y: over}, alpha)
		chart.Write(c, title, vg.Point{X: l.corner.X + width/2, Y: over + 1.6*size}, gram)
		for i, row := range t.rows {
			number := strconv.Itoa(row + 1)
			chart.Write(c, l.plain, vg.Point{X: l.left + 1.3*size, Y: l.middle(i)}, number)
			symbols[t.run.Data.Class(row)].Draw(c, vg.Point{X: l.bars - 0.9*size, Y: l.middle(i)})
			if numbered {
				chart.Write(c, l.plain, vg.Point{X: l.corner.X + (vg.Length(i)+0.5)*l.cell.X, Y: over}, number)
			}
			for j := range n {
				center := vg.Point{X: l.corner.X + (vg.Length(j)+0.5)*l.cell.X, Y: l.middle(i)}
				half := l.cell.Scale(0.5).Sub(vg.Point{X: 0.5, Y: 0.5})
				chart.Fill(c, shades[i*n+j], plane.Rectangle(vg.Rectangle{Min: center.Sub(half), Max: center.Add(half)}))
				if fits {
					chart.Write(c, l.plain, center, texts[i*n+j])
				}
			}
		}
		rule.Stroke(c, []vg.Point{{X: l.left, Y: l.corner.Y + 1}, {X: l.corner.X + width, Y: l.corner.Y + 1}})
	}}
}

// multipliers draws a bar for each α, which grows as the boundary moves, and frames the row of the update.
func (t *dualTable) multipliers(l dualLayout) chart.Layer {
	bars := []color.Color{t.Foreground(t.Color(0), 1), t.Foreground(t.Color(1), 1)}
	numbers, frame := l.plain, t.ColorPen(t.Accent, 1, 2)
	numbers.XAlign = draw.XLeft
	var room vg.Length
	for _, alphas := range t.alphas {
		for _, alpha := range alphas {
			room = max(room, numbers.Width(chart.Number(alpha, 3)))
		}
	}
	room = max(l.corner.X-l.bars-room-14, 10)
	return t.run.Layer(func(c vg.Canvas, at *Instant) {
		alphas, thick := t.alphas[at.Step], min(0.3*l.cell.Y, 9)
		var changing []int
		if update := at.Step + btoi(at.Beat != chart.After); update <= t.run.Steps() && !at.Fast && at.Next <= at.Step+1 {
			changing = t.run.AlphaRows(update)
		}
		for i, alpha := range blend(alphas, t.alphas[at.Next], at.Fraction) {
			y, length := l.middle(i), room*vg.Length(alpha/cmp.Or(t.topAlpha, 1))
			chart.Fill(c, bars[t.run.Data.Class(t.rows[i])], plane.Rectangle(vg.Rectangle{Min: vg.Point{X: l.bars, Y: y - thick}, Max: vg.Point{X: l.bars + length, Y: y + thick}}))
			chart.Write(c, numbers, vg.Point{X: l.bars + length + 5, Y: y}, chart.Number(alphas[i], 3))
			if slices.Contains(changing, t.rows[i]) {
				right := l.corner.X + vg.Length(len(t.rows))*l.cell.X
				frame.Frame(c, vg.Rectangle{Min: vg.Point{X: l.left + 2, Y: y - l.cell.Y/2 + 2}, Max: vg.Point{X: right - 2, Y: y + l.cell.Y/2 - 2}})
			}
		}
	})
}
