package frames

import (
	"fmt"
	"slices"
)

// Element names a part of the data panel that [Options] can show or hide.
type Element string

// Elements returns the names of all elements.
func Elements() []Element {
	return []Element{
		"tint",        // the colours of the regions
		"ring",        // round the row of the next update
		"mistakes",    // a box round each row that is wrong
		"trail",       // earlier boundaries, fading
		"origin",      // the axes through (0, 0), which the view then takes in
		"grid",        // lines at the ticks
		"truth",       // the target of Options.Truth, dashed
		"margin",      // the widest band between the classes, and w_f, of the perceptron's proof
		"row-numbers", // beside each training row
		"equation",    // of the boundary or the fit, over the panel
		"events",      // the line that names a fast-forward, a new best and the end
	}
}

// needs returns what a picture must have for an element, to follow "which", or else that it cannot have it.
func (e Element) needs() string {
	switch e {
	case "truth":
		return "needs a data panel and a target: a built-in set's, or one given as the truth"
	case "margin":
		return "needs the data panel of an SVM, or of a perceptron on two classes and at most two features"
	case "row-numbers":
		return fmt.Sprintf("needs the data panel of at most %d rows that stand still, as those of one or two features do", MaxNumbered)
	default:
		return "this picture cannot have"
	}
}

func (o *Options) checkElements() error {
	for i, e := range slices.Concat(o.Show, o.Hide) {
		option := [...]string{"show", "hide"}[btoi(i >= len(o.Show))]
		if !slices.Contains(Elements(), e) {
			return optionError(option, fmt.Sprintf("cannot be %q: use any of %s", e, Elements()))
		}
		if i < len(o.Show) && slices.Contains(o.Hide, e) {
			return optionError("hide", fmt.Sprintf("lists %s, which is also to be shown", e))
		}
	}
	return nil
}
