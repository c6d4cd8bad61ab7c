package frames

import (
	"image"
	"testing"

	"github.com/plaanim/plaanim/learn"
)

func TestPrintGivesEachClassAndProbabilityItsOwnGrey(t *testing.T) {
	h := trained(set("noisy"), learn.Logistic{Steps: 70})
	p := probed(h, Options{At: []int{LastStep}, Theme: Print()})
	img, area, score := p.frame(0), p.area(), scorer(h.Model, h.Weights(70))
	var counts [2 * bands][256]int
	for i := 0; i < area.Dx()*area.Dy(); i += 37 {
		at := area.Min.Add(image.Pt(i%area.Dx(), i/area.Dx()))
		second, band := h.Model.Probability(score(p.values(at)), 1), 0
		for _, floor := range []float64{0.1, 0.3, 0.5, 0.7, 0.9} {
			band += btoi(second > floor)
		}
		counts[band][colorAt(img, at).G]++
	}
	before := 300
	for band, greys := range counts {
		usual := 0
		for grey, count := range greys {
			if count > greys[usual] {
				usual = grey
			}
		}
		if leap := 14 + 11*btoi(band == bands); before-usual < leap {
			t.Errorf("band %d has the grey %d, after %d", band, usual, before)
		}
		before = usual
	}
}
