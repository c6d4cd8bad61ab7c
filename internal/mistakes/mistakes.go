// Package mistakes counts the rows that a two-class linear model gets wrong,
// sixteen at a time. The pocket algorithm does little else.
package mistakes

import "math"

// lanes is the number of rows in a block.
const lanes = 16

// Table holds rows by blocks. A block has each row's threshold, then each row's
// y, then each row's y·x₁, and so on. A row is wrong if y·score is under its threshold.
type Table struct {
	blocks []float64
	width  int // of the weights
}

// NewTable copies the rows of x, whose labels y are -1 or +1. tieIsWrong says, for
// -1 and for +1, whether a score of 0 is a mistake.
func NewTable(x, y []float64, tieIsWrong [2]bool) *Table {
	cols := len(x) / len(y)
	size := lanes * (cols + 2)
	// Rows of zeros fill the last block, and are never wrong.
	t := &Table{make([]float64, (len(y)+lanes-1)/lanes*size), cols + 1}
	var thresholds [2]float64
	for i, wrong := range tieIsWrong {
		if wrong {
			thresholds[i] = math.SmallestNonzeroFloat64
		}
	}
	for i, label := range y {
		row := t.blocks[i/lanes*size+i%lanes:]
		row[0], row[lanes] = thresholds[1-math.Float64bits(label)>>63], label
		for j, v := range x[i*cols:][:cols] {
			row[(j+2)*lanes] = label * v
		}
	}
	return t
}

// Count returns the number of mistakes of the weights, bias first. It may stop
// once it has found enough. Each score is summed from the bias on, as a plain
// loop would, so that the two agree on a score of exactly 0.
func (t *Table) Count(w []float64, enough int) int { return count(t.blocks, w[:t.width], enough) }

func countPlain(blocks, w []float64, enough int) (found int) {
	for ; len(blocks) > 0 && found < enough; blocks = blocks[lanes*(len(w)+1):] {
		var margins [lanes]float64
		for j, weight := range w {
			for i, v := range blocks[lanes*(j+1):][:lanes] {
				margins[i] += weight * v
			}
		}
		for i, threshold := range blocks[:lanes] {
			if margins[i] < threshold {
				found++
			}
		}
	}
	return found
}
