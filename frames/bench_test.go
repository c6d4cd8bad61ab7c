package frames

import (
	"io"
	"testing"

	"github.com/plaanim/plaanim/gifout"
	"github.com/plaanim/plaanim/learn"
)

func BenchmarkGIF(b *testing.B) {
	pla := trained(set("separable"), learn.Perceptron{})
	for _, c := range []struct {
		name    string
		history *learn.History
		options Options
	}{
		{"perceptron", pla, Options{}},
		{"perceptron-1080p", pla, Options{Width: 1920, Height: 1080}},
		{"pocket", trained(set("noisy"), learn.Pocket{}), Options{}},
		{"softmax", trained(set("blobs"), learn.Logistic{}), Options{}},
		{"panels", trained(set("line"), learn.Linear{}), Options{Panels: []View{DataPanel, LossPanel, WeightsPanel}}},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if err := gifout.Encode(b.Context(), must(Animate(b.Context(), c.history, c.options)), gifout.Timing{}, gifout.GIF(io.Discard)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
