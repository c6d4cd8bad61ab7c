package frames

import (
	"cmp"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
)

// MaxNumbered is the most rows that the element "row-numbers" can label.
const MaxNumbered = 300

// rowNumber is the label of the rows at one place.
type rowNumber struct {
	text string
	at   vg.Point
	box  vg.Rectangle
}

// addRowNumbers writes beside each training row the number that it has in its file.
func addRowNumbers(p *dataPlot) {
	if p.part || p.rows.moving || p.data.Len() > MaxNumbered || !p.shows("row-numbers", false) {
		return
	}
	p.addFixed(overModel, func(v *Viewport) func(vg.Canvas) {
		style, leader, radius := p.Text(p.SmallSize-vg.Length(2+2*btoi(p.data.Len() > 60)), 1), p.Pen(chart.MutedInk, 0.8), p.rows.radius(v)
		style.XAlign, style.YAlign = draw.XCenter, draw.YCenter
		// There is room for a ring or a box round each marker.
		gap, obstacles, numbers := 1.2*radius+3, obstaclesOf(p, v), rowNumbers(p, v)
		var leaders [][]vg.Point
		for i := range numbers {
			n := &numbers[i]
			size := vg.Point{X: style.Width(n.text) + 2, Y: 0.8 * style.Font.Size}
			n.box, _ = obstacles.Beside(n.at, size, gap, gap+7, gap+14, gap+24, gap+36, gap+52, gap+72, gap+100, gap+140)
			obstacles.Add(n.box, chart.CoversText)
			// A number that another row is about as near to is tied to its own.
			end := (&Viewport{Rectangle: n.box}).Pinned(n.at)
			length := plane.Length(end.Sub(n.at))
			if length > gap+4 || slices.ContainsFunc(numbers, func(other rowNumber) bool {
				return other.at != n.at && plane.Contains(chart.Inset(n.box, -length), other.at)
			}) {
				leaders = append(leaders, []vg.Point{plane.Between(n.at, end, float64(radius/length)), end})
				obstacles.AddLines(leaders[len(leaders)-1])
			}
		}
		return func(c vg.Canvas) {
			leader.Stroke(c, leaders...)
			for _, n := range numbers {
				chart.Write(c, style, plane.Between(n.box.Min, n.box.Max, 0.5), n.text)
			}
		}
	})
}

// rowNumbers returns a label for each place in view. The most hemmed in come first, as they have the least choice.
func rowNumbers(p *dataPlot, v *Viewport) (all []rowNumber) {
	const mostListed = 3
	sharing := map[vg.Point]int{}
	for row := range p.data.Len() {
		at, number := v.At(p.rows.place(p.data, row)), strconv.Itoa(p.data.Number(row))
		i := slices.IndexFunc(all, func(n rowNumber) bool { return n.at == at })
		switch sharing[at]++; {
		case !v.Shows(at):
		case i < 0:
			all = append(all, rowNumber{text: number, at: at})
		case sharing[at] <= mostListed:
			all[i].text += ", " + number
		case sharing[at] == mostListed+1:
			all[i].text += ", …"
		}
	}
	neighbours := map[vg.Point]int{}
	for _, a := range all {
		for _, b := range all {
			neighbours[a.at] += btoi(plane.Length(a.at.Sub(b.at)) < 35)
		}
	}
	slices.SortStableFunc(all, func(a, b rowNumber) int { return cmp.Compare(neighbours[b.at], neighbours[a.at]) })
	return all
}
