package frames

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/plaanim/plaanim/learn"
)

// crowd makes rows of two classes, and in the middle of the file ten of a third.
func crowd(rows int, features ...string) *learn.Data {
	random, d := rand.New(rand.NewPCG(5, 6)), &learn.Data{Features: features, Classes: []string{"a", "b", "rare"}}
	for row := range rows {
		for range features {
			d.X = append(d.X, random.Float64())
		}
		d.Y = append(d.Y, float64(row%2))
	}
	for row := range 10 {
		d.Y[rows/2+7*row] = 2
	}
	return d
}

func TestASampleKeepsARareClassAndTheOthersShares(t *testing.T) {
	d := crowd(50_000, "u")
	rows := stratified(d, 2000)
	var counts [3]int
	for _, row := range rows {
		counts[d.Class(int(row))]++
	}
	if distinct := len(slices.Compact(slices.Sorted(slices.Values(rows)))); distinct != 2000 || counts[2] != 10 || min(counts[0], counts[1]) < 990 {
		t.Errorf("the sample has %d distinct rows, by class %v", distinct, counts)
	}
}

func TestARareClassIsDrawnWhole(t *testing.T) {
	for _, d := range []*learn.Data{crowd(200_000, "u", "v"), crowd(20_000, "u", "v", "w")} {
		weights := []float64{0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}[:3*(len(d.Features)+1)]
		p := inspect(must(learn.Replay(d, learn.Model{Rule: learn.Highest}, weights)), Options{Hide: []Element{"tint"}, Theme: Classic()})
		img, seen := must(p.Image(0)), 0
		for row, class := range d.Y {
			seen += btoi(class == 2 && colorAt(img, p.pixel(p.place(0, row))) == Classic().Colors[2])
		}
		if seen != 10 {
			t.Errorf("with %d features, %d of the 10 rare rows can be seen", len(d.Features), seen)
		}
	}
}

func TestClassesAtOnePointAreAllVisible(t *testing.T) {
	for _, c := range []struct{ classes, copies, features int }{{2, 1, 2}, {5, 1, 2}, {3, 4000, 2}, {2, 1, 3}} {
		d := &learn.Data{Features: []string{"u", "v", "w"}[:c.features], Classes: []string{"a", "b", "c", "d", "e"}[:c.classes]}
		for row := range c.classes * c.copies {
			d.X, d.Y = append(d.X, []float64{1, 1, 1}[:c.features]...), append(d.Y, float64(row%c.classes))
		}
		d.X, d.Y = slices.Concat(d.X, []float64{0, 0, 1}[:c.features], []float64{2, 3, 1}[:c.features]), append(d.Y, 0, 1)
		p := inspect(trained(d, learn.Logistic{Steps: 3}), Options{At: []int{LastStep}})
		img, at := must(p.Image(0)), p.pixel(p.place(0, 0))
		for class := range c.classes {
			if n := len(pixelsOf(img, image.Rectangle{at, at}.Inset(-20), Light().Colors[class])); n < 25 {
				t.Errorf("%+v: class %d has %d pixels at the shared point", c, class, n)
			}
		}
	}
}

func TestThreeClassesAreVisibleWhereAllScoresAreZero(t *testing.T) {
	p := inspect(trained(clouds(3, 60), learn.Logistic{Steps: 3}), Options{At: []int{0}})
	img, at := must(p.Image(0)), p.pixel(p.place(0, 0))
	for class := range 3 {
		if n := len(pixelsOf(img, image.Rectangle{at, at}.Inset(-20), Light().Colors[class])); n < 25 {
			t.Errorf("class %d has %d pixels at the start", class, n)
		}
	}
}

func TestDotsAreSolidAtEverySize(t *testing.T) {
	// Two rows far from a crowd, which makes all markers dots.
	d := crowd(20_000, "u", "v")
	d.X, d.Y = append(d.X, 2, 2, 3, 3), append(d.Y, 0, 0)
	for _, scale := range []float64{0.5, 1, 1.3, 2, 3} {
		for _, side := range []int{400, 600, 1080} {
			img := must(must(Points(d, Options{Width: side, Height: side, Scale: scale, Legend: LegendNone})).Image(0))
			size := img.Rect.Max
			dot := pixelsOf(img, image.Rect(size.X/2, size.Y/4, size.X, size.Y/2), Light().Colors[0])
			for i := range dot {
				if step := dot[i].Sub(dot[max(i-1, 0)]); step.Y > 1 || step.Y == 0 && step.X > 1 {
					t.Errorf("side %d, scale %v: the dot has a gap: %v", side, scale, dot)
					break
				}
			}
			if dot == nil {
				t.Errorf("side %d, scale %v: there is no dot", side, scale)
			}
		}
	}
}
