package chart

import "testing"

func TestTicksAreRound(t *testing.T) {
	for _, c := range []struct {
		axis Axis
		want string
	}{
		{Axis{Range: Range{-0.8, 20.8}, Label: "x"}, "x: 0 5 10 15 20"},
		{Axis{Range: Range{-0.31, 0.33}}, ": −0.3 −0.2 −0.1 0.0 0.1 0.2 0.3"},
		{Axis{Range: Range{0.9e-9, 3.1e-9}, Label: "x"}, "x  (×10⁻⁹): 1.0 1.5 2.0 2.5 3.0"},
		{Axis{Range: Range{0, 4.2e12}, Label: "x"}, "x  (×10¹²): 0 1 2 3 4"},
		{Axis{Range: Range{1e12, 1e12 + 10}, Label: "x"}, "x − 1×10¹²: 0 2 4 6 8 10"},
		{Axis{Range: Range{1946, 1963}}, ": 1950 1955 1960"},
		{Axis{Range: Range{0, 2}, Whole: true}, ": 0 1 2"},
		{Axis{Range: Range{-4.2, 0.5}, Log: true}, ": 10⁻⁴ 10⁻³ 10⁻² 10⁻¹ 10⁰"},
	} {
		ticks, got := c.axis.ticks(c.axis.Range, 500, 100)
		got += ":"
		for _, tick := range ticks {
			got += " " + tick.Label
		}
		if got != c.want {
			t.Errorf("%v: got %q, want %q", c.axis.Range, got, c.want)
		}
	}
}
