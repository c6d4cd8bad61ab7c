package learn

// manyClasses is where it pays to score, for each row, only the pairs of
// classes that matter to it: about K of the K²/2.
const manyClasses = 12

func (m Model) hasManyPairs() bool { return m.Rule == Vote && m.Classes >= manyClasses }

// A tournament tells whether a class wins the vote at a point, as Model.Decide
// does, but scores a pair only when its outcome is needed.
type tournament struct {
	Model
	w, x   []float64
	scores []float64
	// order has the other classes, those that beat the row's own first: they
	// are the likeliest to win the vote, and to beat the rest.
	order []int
}

// tournamentErrors is Errors for a model that hasManyPairs.
func (m Model) tournamentErrors(w []float64, d *Data) int {
	t := &tournament{Model: m, w: w, scores: make([]float64, m.Rows()), order: make([]int, m.Classes-1)}
	errors := 0
	for i := range d.Len() {
		t.x = m.appendProducts(t.x[:0], d.Row(i))
		errors += btoi(!t.wins(d.Class(i)))
	}
	return errors
}

// beats scores the pair of a and b, and reports whether a wins it.
func (t *tournament) beats(a, b int) bool {
	row := t.pairRow(min(a, b), max(a, b))
	s := score(t.w[row*(len(t.x)+1):], t.x)
	t.scores[row] = s
	return (s >= t.Zero.least()) == (a < b)
}

func (t *tournament) wins(class int) bool {
	lost, end := 0, len(t.order)
	for other := range t.Classes {
		switch {
		case other == class:
		case t.beats(class, other):
			end--
			t.order[end] = other
		default:
			t.order[lost] = other
			lost++
		}
	}
	if lost == 0 {
		return true
	}
	for at, rival := range t.order {
		defeats := btoi(at >= lost)
		for _, other := range t.order {
			if defeats > lost {
				break
			}
			if other != rival {
				defeats += btoi(t.beats(other, rival))
			}
		}
		if defeats < lost {
			return false
		}
		if defeats == lost {
			// Both classes have had all their pairs scored.
			theirs, own := t.support(t.scores, rival), t.support(t.scores, class)
			if theirs > own || theirs == own && rival < class {
				return false
			}
		}
	}
	return true
}

// pairLoss is the loss and the penalty of Evaluate for a model that hasManyPairs. It takes the
// rows a class at a time, and scores them under that class's pairs alone.
func (h *History) pairLoss(w []float64, d *Data) (loss, penalty float64) {
	m, width := h.Model, h.Model.Width()
	members := make([][]int, m.Classes)
	for i := range d.Len() {
		members[d.Class(i)] = append(members[d.Class(i)], i)
	}
	all, picked := table{d.X, d.Len(), len(d.Features)}, newTable(blockRows, len(d.Features))
	sums, scores := make([]float64, m.Rows()), make([]float64, blockRows)
	var targets [2][blockRows]float64
	for i := range blockRows {
		targets[0][i], targets[1][i] = -1, 1
	}
	var room []float64
	for class, rows := range members {
		for ; len(rows) > 0; rows = rows[min(blockRows, len(rows)):] {
			n := min(blockRows, len(rows))
			all.pickInto(picked, rows[:n])
			block := picked.slice(0, n).expand(m, room)
			room = block.x
			for other := range m.Classes {
				if other != class {
					row := m.pairRow(min(class, other), max(class, other))
					block.scoreRows(scores[:n], w[row*width:][:width])
					sums[row] += m.Loss.Slopes(scores[:n], targets[btoi(class < other)][:n])
				}
			}
		}
	}
	parts := 0.0
	for row, pair := range m.Pairs() {
		if rows := len(members[pair[0]]) + len(members[pair[1]]); rows > 0 {
			own := h.penalty(w[row*width:][:width], d)
			loss, penalty = loss+(sums[row]+own)/float64(rows), penalty+own/float64(rows)
			parts++
		}
	}
	return loss / max(parts, 1), penalty / max(parts, 1)
}
