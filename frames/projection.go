package frames

import (
	"github.com/plaanim/plaanim/learn"
)

// plotRows shows data without a model.
func plotRows(p *dataPlot) {
	projectRows(p, classLevels(p.data))
	addRows(p)
}

// levels are the heights of the classes where there is only one feature.
type levels struct {
	Axis
	first, step float64
}

func classLevels(d *learn.Data) levels {
	return levels{Axis{Range: Range{Min: -0.4, Max: float64(len(d.Classes)) - 0.6}, Label: d.Label, Names: classNames(d)}, 0, 1}
}

// projectRows places the rows by their own values, or by principal directions where those are too many.
func projectRows(p *dataPlot, heights levels) {
	d := p.data
	switch inputs := len(d.Features); {
	case d.Classes == nil && inputs == 1:
		placeRows(p, columnName(p.Setup, d.Features[0]), targetName(p.Setup, d), func(d *learn.Data, row int) (x, y float64) { return d.X[row], d.Y[row] })
	case d.Classes == nil:
		along := principal(d, 1)[0]
		placeRows(p, p.Say("data.first_direction"), targetName(p.Setup, d), func(d *learn.Data, row int) (x, y float64) { return along(d.Row(row)), d.Y[row] })
	case inputs == 1:
		placeRows(p, columnName(p.Setup, d.Features[0]), "", func(d *learn.Data, row int) (x, y float64) { return d.X[row], heights.first + heights.step*d.Y[row] })
		p.axes.Y = heights.Axis
	case inputs == 2:
		placeRows(p, columnName(p.Setup, d.Features[0]), columnName(p.Setup, d.Features[1]), func(d *learn.Data, row int) (x, y float64) { return d.X[2*row], d.X[2*row+1] })
	default:
		along := principal(d, 2)
		placeRows(p, p.Say("data.first_direction"), p.Say("data.second_direction"), func(d *learn.Data, row int) (x, y float64) {
			return along[0](d.Row(row)), along[1](d.Row(row))
		})
	}
}
