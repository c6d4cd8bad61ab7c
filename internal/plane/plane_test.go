package plane

import (
	"math"
	"testing"

	"gonum.org/v1/plot/vg"
	"pgregory.net/rapid"

	"github.com/plaanim/plaanim/internal/testenv"
)

func TestMain(m *testing.M) {
	testenv.SeedProperties()
	m.Run()
}

func view() vg.Rectangle {
	return vg.Rectangle{Min: vg.Point{X: 10, Y: 20}, Max: vg.Point{X: 210, Y: 170}}
}

// area is negative for a hole.
func area(polygons ...Polygon) (sum float64) {
	for _, p := range polygons {
		for i, a := range p {
			b := p[(i+1)%len(p)]
			sum += float64(a.X*b.Y-a.Y*b.X) / 2
		}
	}
	return sum
}

func length(lines [][]vg.Point) (sum float64) {
	for _, line := range lines {
		for i, p := range line[1:] {
			sum += float64(Length(p.Sub(line[i])))
		}
	}
	return sum
}

func TestSplitLosesNothingAndKeepsSides(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cells := []Polygon{Rectangle(view())}
		for range 4 {
			// Whole numbers make lines that are vertical, level, or through a corner.
			coefficient := func(limit int) float64 { return float64(rapid.IntRange(-limit, limit).Draw(t, "coefficient")) }
			f := Affine{10 * coefficient(40), coefficient(3), coefficient(3)}
			var next []Polygon
			for _, cell := range cells {
				positive, rest := cell.Split(f)
				for sign, part := range []Polygon{rest, positive} {
					for _, p := range part {
						if float64(2*sign-1)*f.At(p) < -1e-9 || !Contains(view(), p) {
							t.Fatalf("%v is on the wrong side of %v, or out of view", p, f)
						}
					}
					if part != nil {
						next = append(next, part)
					}
				}
			}
			cells = next
		}
		if got := area(cells...); math.Abs(got-200*150) > 1e-6 {
			t.Fatalf("the cells cover %v of 30000", got)
		}
	})
}

func rings() *Grid {
	return NewGrid(view(), 4, func(p vg.Point) int {
		return min(int(Length(p.Sub(vg.Point{X: 110, Y: 95}))/30), 2)
	})
}

func TestTraceFindsDiscsRingsAndTheRest(t *testing.T) {
	grid, disc := rings(), math.Pi*30*30
	for label, want := range []struct{ area, border float64 }{{disc, 60 * math.Pi}, {3 * disc, 120 * math.Pi}, {30000 - 4*disc, 0}} {
		outlines, borders := grid.Trace(label, label)
		if got := area(outlines...); math.Abs(got/want.area-1) > 0.005 {
			t.Errorf("label %d has the area %v, want %v", label, got, want.area)
		}
		if got := length(borders); math.Abs(got-want.border) > 0.5 {
			t.Errorf("label %d has a border of %v with higher ones, want %v", label, got, want.border)
		}
	}
}

func TestHatchLeavesHolesOpen(t *testing.T) {
	ring, _ := rings().Trace(1, 1)
	for _, slope := range []float64{1, -1} {
		const spacing = 2
		if got, want := length(Hatch(ring, slope, spacing)), area(ring...)/(spacing/math.Sqrt2); math.Abs(got/want-1) > 0.01 {
			t.Errorf("slope %v: %v of line, want %v", slope, got, want)
		}
	}
}
