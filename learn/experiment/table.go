package experiment

import (
	"math"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/historyfile"
)

// Table returns a row for each value of a sweep, else for each run of a repeat,
// else for each split. With names, one a result, it stacks the results of Compare.
func Table(results []*Result, names ...string) historyfile.Table {
	var columns []column
	for _, c := range results[0].columns() {
		// A column is left out if it would be empty all the way.
		for _, r := range results {
			if c.applies(r) {
				columns = append(columns, c)
				break
			}
		}
	}
	var t historyfile.Table
	for _, c := range columns {
		t.Columns = append(t.Columns, c.name)
	}
	for at, r := range results {
		for i := range r.tableRows() {
			row := make([]float64, len(columns))
			for j, c := range columns {
				row[j] = c.value(r, i)
			}
			if t.Rows = append(t.Rows, row); names != nil {
				t.Runs = append(t.Runs, names[at])
			}
		}
	}
	return t
}

// column gives the cells of one column, or NaN for an empty one.
type column struct {
	name  string
	value func(r *Result, row int) float64
}

func (c column) applies(r *Result) bool {
	for i := range r.tableRows() {
		if !math.IsNaN(c.value(r, i)) {
			return true
		}
	}
	return false
}

func (r *Result) tableRows() int {
	switch {
	case r.Points != nil:
		return len(r.Points)
	case r.Experiment.Repeat > 0 || r.Splits == nil:
		return len(r.Runs)
	}
	return len(r.Splits)
}

func (r *Result) columns() []column {
	number := func(_ *Result, row int) float64 { return float64(row + 1) }
	switch {
	case r.Points != nil:
		return r.pointColumns()
	case r.Experiment.Repeat > 0 || r.Splits == nil:
		return trialColumns([]column{{"repeat", number}, {"seed", func(r *Result, row int) float64 {
			// A larger seed has no exact place among the numbers of a table.
			if seed := r.Experiment.Options.Seed + uint64(row); seed <= 1<<53 {
				return float64(seed)
			}
			return math.NaN()
		}}}, func(r *Result, row int) Trial { return r.Runs[row] })
	}
	return trialColumns([]column{{"fold", number}, {"validation_rows", func(r *Result, row int) float64 {
		return float64(len(r.Splits[row].Held))
	}}}, func(r *Result, row int) Trial { return r.Splits[row].Trial })
}

func trialColumns(columns []column, trial func(*Result, int) Trial) []column {
	for m := range measures {
		columns = append(columns, column{m.String(), func(r *Result, row int) float64 { return trial(r, row).Scores[m] }})
	}
	ended := func(status learn.Status) func(*Result, int) float64 {
		return func(r *Result, row int) float64 {
			if trial(r, row).Status == status {
				return 1
			}
			return 0
		}
	}
	return append(columns, column{"limited", ended(learn.Limit)}, column{"diverged", ended(learn.Diverged)})
}

func (r *Result) pointColumns() []column {
	var columns []column
	add := func(name string, value func(p *Point) float64) {
		columns = append(columns, column{name, func(r *Result, row int) float64 { return value(&r.Points[row]) }})
	}
	name := r.Experiment.Sweep.Name
	add(name, func(p *Point) float64 { return p.Value })
	for m := range measures {
		if m.String() != name {
			add(m.String(), func(p *Point) float64 { return p.Mean[m] })
		}
	}
	for m := ValidationErrorRate; m <= TestLoss; m++ {
		add(m.String()+"_sd", func(p *Point) float64 {
			if p.Models-p.Diverged < 2 {
				return math.NaN()
			}
			return p.SD[m]
		})
	}
	parts := func(p *Point) Decomposition {
		if p.Decomposition == nil {
			return Decomposition{Bias2: math.NaN(), Variance: math.NaN()}
		}
		return *p.Decomposition
	}
	add("bias2", func(p *Point) float64 { return parts(p).Bias2 })
	add("variance", func(p *Point) float64 { return parts(p).Variance })
	add("limited", func(p *Point) float64 { return float64(p.Limited) })
	add("diverged", func(p *Point) float64 { return float64(p.Diverged) })
	return columns
}
