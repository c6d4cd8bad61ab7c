package tex

// Classes returns the class of each atom after rules 5 and 6 of The TeXbook's
// appendix G: a sign that lacks something to operate on, as in −1, is ordinary.
func (l List) Classes() []Class {
	classes, last := make([]Class, len(l)), -1
	for i, a := range l {
		if classes[i] = a.Class; a.Class == Glue {
			continue
		}
		switch a.Class {
		case Binary:
			if last < 0 || classes[last] != Ordinary && classes[last] != Closing && classes[last] != Inner {
				classes[i] = Ordinary
			}
		case Relation, Closing, Punctuation:
			if last >= 0 && classes[last] == Binary {
				classes[last] = Ordinary
			}
		default:
		}
		last = i
	}
	if last >= 0 && classes[last] == Binary {
		classes[last] = Ordinary
	}
	return classes
}

// Spacing returns the space between two classes, in eighteenths of an em.
func Spacing(left, right Class, s Style) float64 {
	// The table of The TeXbook's chapter 18. Of its spaces, scripts keep only the thin ones, t.
	space := [...]string{
		Ordinary:    "0t450003",
		Operator:    "tt050003",
		Binary:      "44004004",
		Relation:    "55005005",
		Opening:     "00000000",
		Closing:     "0t450003",
		Punctuation: "33033333",
		Inner:       "3t453033",
	}[left][right]
	switch {
	case space == 't':
		return 3
	case s >= ScriptStyle:
		return 0
	}
	return float64(space - '0')
}
