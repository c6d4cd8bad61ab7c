package learn

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Score is how well some weights do on some data.
type Score struct {
	Errors  int     // rows that are wrong; 0 for a regression
	Loss    float64 // the mean loss; NaN for a model without one
	Penalty float64 // the part of Loss that is the L1 and L2 terms
}

// Evaluate scores any weights on any data with the model's features and
// classes. On the training data the loss includes the penalties. The loss of
// one-vs-all and one-vs-one is the mean of their classifiers' losses.
func (h *History) Evaluate(w []float64, d *Data) Score {
	m := h.Judge(w, d)
	if m.Loss == nil {
		return Score{Errors: h.Errors(w, d), Loss: math.NaN()}
	}
	if m.hasManyPairs() {
		loss, penalty := h.pairLoss(w, d)
		return Score{h.Errors(w, d), loss, penalty}
	}
	var result Score
	losses := newPartLosses(m, d)
	h.scan(w, d, func(_ table, scores, y []float64) {
		result.Errors += m.errors(scores, y)
		losses.add(scores, y)
	})
	size, parts := len(w)/len(losses.parts), 0
	for k, part := range losses.parts {
		if part.rows > 0 {
			penalty := h.penalty(w[k*size:][:size], d)
			result.Loss += (part.sum + penalty) / float64(part.rows)
			result.Penalty += penalty / float64(part.rows)
			parts++
		}
	}
	result.Loss /= float64(max(parts, 1))
	result.Penalty /= float64(max(parts, 1))
	return result
}

// Errors is Evaluate without the loss, which is most of the work.
func (h *History) Errors(w []float64, d *Data) int {
	m := h.Judge(w, d)
	if m.hasManyPairs() {
		return m.tournamentErrors(w, d)
	}
	errors := 0
	if m.Rule != Value {
		h.scan(w, d, func(_ table, scores, y []float64) { errors += m.errors(scores, y) })
	}
	return errors
}

// Judge returns the model that says which rows of d are wrong under w.
// ZeroMistake is a rule of training, so a held-out row on the boundary is
// judged by its prediction. Weights that are all 0 have no boundary.
func (h *History) Judge(w []float64, d *Data) Model {
	m := h.Model
	if m.Zero == ZeroMistake && d != h.Data && slices.ContainsFunc(w, func(v float64) bool { return v != 0 }) {
		m.Zero = ZeroNegative
	}
	return m
}

// FullGradient returns the gradient at w, in the file's units, of the mean loss
// over all training rows with its L2 penalty. With Parts, each weight row has that
// of its own classifier. It is nil for a model without a loss.
func (h *History) FullGradient(w []float64) []float64 { return h.gradient(w, h.Data) }

// RowGradient is FullGradient for the training row with that index alone, with
// its share of the penalty: the gradient that SGD samples.
func (h *History) RowGradient(w []float64, row int) []float64 {
	return h.gradient(w, &Data{Features: h.Data.Features, X: h.Data.Row(row), Y: h.Data.Y[row : row+1]})
}

func (h *History) gradient(w []float64, d *Data) []float64 {
	if h.Model.Loss == nil {
		return nil
	}
	gradient, losses := make([]float64, len(w)), newPartLosses(h.Model, d)
	h.scan(w, d, func(block table, scores, y []float64) {
		losses.add(scores, y)
		block.addGradient(gradient, scores)
	})
	width := h.Model.Width()
	for k := range h.Model.Rows() {
		g := gradient[k*width:][:width]
		if h.L2 > 0 {
			pull := h.penalized(w[k*width:][:width])
			h.problem.scale.gradientToFile(pull)
			floats.AddScaled(g, h.L2*float64(d.Len())/float64(h.Data.Len()), pull)
		}
		floats.Scale(1/float64(max(losses.parts[k%len(losses.parts)].rows, 1)), g)
		if h.NoBias {
			g[0] = 0
		}
	}
	return gradient
}

// scan visits d a block at a time, expanded and with its scores under w.
func (h *History) scan(w []float64, d *Data, visit func(block table, scores, y []float64)) {
	rows, m := table{d.X, d.Len(), len(d.Features)}, h.Model
	if d == h.Data && h.problem != nil {
		rows, m.Degree = h.problem.raw, 1
	}
	scores := make([]float64, h.Model.Rows()*min(blockRows, rows.rows))
	var block table
	for lo := 0; lo < rows.rows; lo += blockRows {
		hi := min(lo+blockRows, rows.rows)
		block = rows.slice(lo, hi).expand(m, block.x)
		visit(block, block.scores(scores, w), d.Y[lo:hi])
	}
}

// Penalty returns what the L1 and L2 terms add to the mean training loss of a
// lone classifier's or regression's weights. It takes no pass over the rows.
func (h *History) Penalty(w []float64) float64 { return h.penalty(w, h.Data) / float64(h.Data.Len()) }

// penalty returns the L1 and L2 terms of the summed loss.
func (h *History) penalty(w []float64, d *Data) float64 {
	if h.L2 == 0 && h.L1 == 0 || d != h.Data {
		return 0
	}
	w = h.penalized(w)
	return penalty{l1: h.L1, l2: h.L2}.of(w, h.Model.Width())
}

// penalized returns w in the trained units, with 0 for a bias that goes free.
func (h *History) penalized(w []float64) []float64 {
	w = h.problem.scale.toTrained(w)
	for at := 0; at < len(w) && !h.PenalizeBias; at += h.Model.Width() {
		w[at] = 0
	}
	return w
}

// partLosses sums the loss of each classifier of a model over its own rows.
type partLosses struct {
	model           Model
	parts           []partLoss
	picked, targets []float64
	from            []int
}

type partLoss struct {
	positive, negative float64 // classes; negative is -1 for the rest
	sum                float64
	rows               int
}

func newPartLosses(m Model, d *Data) *partLosses {
	// A history of a million steps on few rows makes a million of these.
	n := min(blockRows, d.Len())
	l := &partLosses{model: m, targets: make([]float64, n)}
	if m.Rule == Vote {
		l.picked, l.from = make([]float64, n), make([]int, n)
	}
	for _, part := range m.parts() {
		l.parts = append(l.parts, partLoss{positive: float64(part.Positive), negative: float64(part.Negative)})
	}
	return l
}

// parts lists the classifiers that a model is made of.
func (m Model) parts() []Part {
	if m.Rule == Value || m.Rule == Sign || m.Joint {
		return []Part{{Positive: 1, Negative: -1}}
	}
	parts, pairs := make([]Part, m.Rows()), m.Pairs()
	for k := range parts {
		parts[k] = Part{Positive: k, Negative: -1}
		if pairs != nil {
			parts[k] = Part{Positive: pairs[k][0], Negative: pairs[k][1]}
		}
	}
	return parts
}

// add takes in a block, and leaves the losses' slopes in place of its scores.
func (l *partLosses) add(scores, y []float64) {
	loss, n := l.model.rowLoss(), len(y)
	if l.model.Rule == Value || l.model.Joint {
		l.parts[0].sum += loss.Slopes(scores, y)
		l.parts[0].rows += n
		return
	}
	for k := range l.parts {
		part, scores := &l.parts[k], scores[k*n:][:n]
		if part.negative < 0 {
			part.sum += loss.Slopes(scores, signs(l.targets[:n], y, part.positive))
			part.rows += n
			continue
		}
		kept := 0
		for i, class := range y {
			l.from[kept], l.picked[kept], l.targets[kept] = i, scores[i], class
			kept += btoi(class == part.positive) | btoi(class == part.negative)
		}
		part.sum += loss.Slopes(l.picked[:kept], signs(l.targets[:kept], l.targets[:kept], part.positive))
		part.rows += kept
		clear(scores)
		for at, i := range l.from[:kept] {
			scores[i] = l.picked[at]
		}
	}
}

// signs sets dst to +1 for the rows of the positive class and -1 for the others.
func signs(dst, classes []float64, positive float64) []float64 {
	for i, class := range classes {
		dst[i] = [2]float64{-1, 1}[btoi(class == positive)]
	}
	return dst
}
