package learn

// errors counts the rows of a block for which Wrong holds. The scores are laid
// out as by table.scores, and y holds classes, or ±1 under Sign. Whether a row
// is wrong is hard to foresee, so these loops do not branch on it.
func (m Model) errors(scores, y []float64) int {
	switch m.Rule {
	case Sign:
		return m.Zero.errors(scores, y)
	case Highest:
		return highestErrors(scores, y)
	case Hard:
		return m.Zero.claimErrors(scores, y)
	case Vote:
		return m.voteErrors(scores, y)
	default:
		return 0
	}
}

func (z Zero) errors(scores, y []float64) int {
	errors := 0
	y = y[:len(scores)]
	for i, s := range scores {
		if s == 0 {
			errors += btoi(z.wrong(s, y[i]))
			continue
		}
		errors += btoi(s > 0) ^ btoi(y[i] > 0)
	}
	return errors
}

func highestErrors(scores, y []float64) int {
	errors, n := 0, len(y)
	for i, class := range y {
		ownAt := int(class)*n + i
		own, higher, level := scores[ownAt], 0, 0
		for at := i; at < len(scores); at += n {
			higher += btoi(scores[at] > own)
			level += btoi(scores[at] >= own)
		}
		if level-higher > 1 {
			for at := i; at < ownAt; at += n {
				higher += btoi(scores[at] == own)
			}
		}
		errors += btoi(higher > 0)
	}
	return errors
}

// least returns the lowest score that is positive, so that one comparison tells.
func (z Zero) least() float64 {
	if z == ZeroPositive {
		return 0
	}
	return 0x1p-1074
}

func (z Zero) claimErrors(scores, y []float64) int {
	errors, n, least := 0, len(y), z.least()
	for i, class := range y {
		claims := 0
		for at := i; at < len(scores); at += n {
			claims += btoi(scores[at] >= least)
		}
		errors += 1 - btoi(claims == 1)&btoi(scores[int(class)*n+i] >= least)
	}
	return errors
}

func (m Model) voteErrors(scores, y []float64) int {
	n, least := len(y), m.Zero.least()
	var room [12 * blockRows]uint8
	votes := append(room[:0], make([]uint8, m.Classes*n)...)
	rest := scores
	for a := range m.Classes {
		for b := a + 1; b < m.Classes; b++ {
			first, second := votes[a*n:][:n], votes[b*n:][:n]
			for i, s := range rest[:n] {
				won := uint8(btoi(s >= least))
				first[i] += won
				second[i] += 1 - won
			}
			rest = rest[n:]
		}
	}
	errors := 0
	var tied []float64
	for i, class := range y {
		own, higher, level := votes[int(class)*n+i], 0, 0
		for at := i; at < len(votes); at += n {
			higher |= btoi(votes[at] > own)
			level += btoi(votes[at] == own)
		}
		if btoi(level > 1) > higher {
			tied = tied[:0]
			for at := i; at < len(scores); at += n {
				tied = append(tied, scores[at])
			}
			higher = btoi(m.Wrong(tied, int(class)))
		}
		errors += higher
	}
	return errors
}
