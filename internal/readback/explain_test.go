package readback_test

import (
	"strings"
	"testing"

	"github.com/plaanim/plaanim/frames"
	"github.com/plaanim/plaanim/learn"
)

func TestAnExplainedSlideHasNoTextUnder24Pixels(t *testing.T) {
	slide := frames.Options{Width: 1920, Height: 1080, Explain: true, At: []int{3}}
	adam := learn.Logistic{Solver: learn.SolverSGD, Optimizer: learn.Adam{}, L2: 1, Steps: 5}
	sgd := trained(set("noisy"), learn.Logistic{Solver: learn.SolverSGD, Rate: 0.1, Steps: 5})
	for name, scene := range map[string]*frames.Scene{
		"a perceptron":      animated(trained(set("notes"), learn.Perceptron{}), slide),
		"several classes":   animated(trained(set("blobs"), learn.Perceptron{}), slide),
		"Adam":              animated(trained(set("noisy"), adam), slide),
		"softmax":           animated(trained(set("blobs"), learn.Logistic{Solver: learn.SolverSGD, Steps: 5}), slide),
		"with a loss panel": animated(sgd, slide, frames.DataPanel, frames.LossPanel),
	} {
		p, read := lastPicture(t, scene), 0
		for _, text := range p.Texts {
			// Scripts are smaller, so read the words that start a line of the working and a footnote.
			if strings.HasPrefix(text.Text, "Row") || strings.HasPrefix(text.Text, "Arrows") {
				if read++; !(text.Size*p.Zoom >= 23.7) {
					t.Errorf("%s: %q is %.1f pixels high", name, text.Text, text.Size*p.Zoom)
				}
			}
		}
		if read != 2 {
			t.Errorf("%s: %d of the two lines were read", name, read)
		}
	}
}
