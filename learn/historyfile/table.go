package historyfile

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/plaanim/plaanim/internal/csvcell"
	"github.com/plaanim/plaanim/internal/scalar"
	"github.com/plaanim/plaanim/internal/words"
)

// Table is numbers under named columns, such as the results of an experiment.
type Table struct {
	Columns []string
	// Rows have a number for each column. NaN is an empty cell.
	Rows [][]float64
	// Runs, if set, names the run of each row in a first column, as WriteRuns does.
	Runs []string
	// Words is as in [Options].
	Words *words.Catalog
}

// WriteTable writes t with the digits and escapes of a history. As JSON it is
// an object whose "rows" has an object a row, without the empty cells.
func WriteTable(w io.Writer, f Format, t Table) error {
	for i, row := range t.Rows {
		if len(row) != len(t.Columns) {
			return fmt.Errorf("row %d has %d cells for %d columns", i+1, len(row), len(t.Columns))
		}
	}
	if t.Runs != nil && len(t.Runs) != len(t.Rows) {
		return fmt.Errorf("there are %d names of runs for %d rows", len(t.Runs), len(t.Rows))
	}
	if f == JSON {
		return t.writeJSON(w)
	}
	s, cells := styleOf(f, t.Words), make([]string, len(t.Columns))
	for c, name := range t.Columns {
		if cells[c] = s.text(name, "column "+strconv.Itoa(c+1)); s.say(name, "") != "" {
			cells[c] = s.heading(name)
		}
	}
	var names []string
	places := map[string]int{}
	for _, name := range t.Runs {
		if _, seen := places[name]; !seen {
			places[name], names = len(names), append(names, s.text(name, "run "+strconv.Itoa(len(names)+1)))
		}
	}
	if names != nil {
		cells = slices.Insert(cells, 0, s.heading(RunColumn))
	}
	text := []byte(s.header(cells, names))
	for i, row := range t.Rows {
		if text = append(text, s.open...); names != nil {
			text = append(append(text, names[places[t.Runs[i]]]...), s.between...)
		}
		for c, v := range row {
			if c > 0 {
				text = append(text, s.between...)
			}
			text = s.appendCell(text, v)
		}
		text = append(text, s.close...)
	}
	_, err := w.Write(append(text, s.foot...))
	return err
}

func (t Table) writeJSON(w io.Writer) error {
	keys := make([][]byte, len(t.Columns))
	for c, name := range t.Columns {
		keys[c], _ = json.Marshal(name) // A string cannot fail.
	}
	text := []byte(`{"format":"plaanim-table","version":1,"rows":[`)
	for i, row := range t.Rows {
		if i > 0 {
			text = append(text, ',')
		}
		text = append(text, "\n{"...)
		comma := ""
		if t.Runs != nil {
			name, _ := json.Marshal(t.Runs[i])
			text, comma = append(append(text, `"`+RunColumn+`":`...), name...), ","
		}
		for c, v := range row {
			if scalar.Finite(v) {
				text = csvcell.AppendNumber(append(append(append(text, comma...), keys[c]...), ':'), v)
				comma = ","
			}
		}
		text = append(text, '}')
	}
	_, err := w.Write(append(text, "\n]}\n"...))
	return err
}

// A layout is the columns that some runs have between them.
type layout struct {
	// weights names the columns of weights, and standIns has plain ASCII for each.
	weights, standIns []string
	// places has, for each run and each of those columns, an index into the
	// run's weights followed by its pocket, or -1.
	places [][]int
	has    [measures]bool
	// centred lists the features that some run takes a centre from, and features names them.
	centred  []int
	features []string
	// alphas has the numbers of the rows whose multipliers are written.
	alphas []int
}

func newLayout(plans []*plan) *layout {
	type column struct {
		name   string
		pocket bool // A class may be called "pocket".
	}
	l := &layout{places: make([][]int, len(plans))}
	seen := map[column]int{}
	for _, pocket := range [...]bool{false, true} {
		for i, p := range plans {
			if pocket && !p.Pocket() {
				continue
			}
			numbered := make([]string, len(p.Data.Classes))
			for k := range numbered {
				numbered[k] = "class" + strconv.Itoa(k+1)
			}
			names, standIns, prefix, offset := WeightColumns(p.Model, p.Data.Classes), WeightColumns(p.Model, numbered), "", 0
			if pocket {
				prefix, offset = PocketPrefix, len(names)
			}
			for at, name := range names {
				c, shared := seen[column{name, pocket}]
				if !shared || c < len(l.places[i]) && l.places[i][c] >= 0 {
					c, seen[column{name, pocket}] = len(l.weights), len(l.weights)
					l.weights, l.standIns = append(l.weights, prefix+name), append(l.standIns, prefix+standIns[at])
				}
				l.places[i] = padded(l.places[i], c+1)
				l.places[i][c] = offset + at
			}
		}
	}
	for i, p := range plans {
		l.places[i] = padded(l.places[i], len(l.weights))
		for k, has := range p.has {
			l.has[k] = l.has[k] || has
		}
		for row := len(l.alphas); row < p.Data.Len() && p.hasAlpha(); row++ {
			l.alphas = append(l.alphas, p.Data.Number(row))
		}
		for j, centre := range p.Model.Centres {
			if centre != 0 && !slices.Contains(l.centred, j) {
				l.centred, l.features = append(l.centred, j), append(l.features, p.Data.Features[j])
			}
		}
	}
	return l
}

func padded(places []int, n int) []int {
	for len(places) < n {
		places = append(places, -1)
	}
	return places
}

func (l *layout) headerCells(s *style) []string {
	cells := []string{s.heading(StepColumn), s.heading(RowColumn)}
	for c, name := range l.weights {
		if weight, ok := strings.CutPrefix(name, PocketPrefix); ok && strings.HasPrefix(l.standIns[c], PocketPrefix) {
			name = s.say("pocket", name, "weight", weight)
		}
		cells = append(cells, s.text(name, l.standIns[c]))
	}
	for _, row := range l.alphas {
		cells = append(cells, s.text(s.say("alpha", AlphaPrefix+strconv.Itoa(row), "row", strconv.Itoa(row)), AlphaPrefix+strconv.Itoa(row)))
	}
	for i, name := range l.features {
		cells = append(cells, s.text(s.say("centre", name+CentreSuffix, "feature", name), "x"+strconv.Itoa(l.centred[i]+1)+CentreSuffix))
	}
	for k, name := range measureNames() {
		if l.has[k] {
			cells = append(cells, s.heading(name))
		}
	}
	return cells
}

// writePlans writes the runs as one table, each row after its run's name if they are named.
func writePlans(ctx context.Context, w io.Writer, s *style, plans []*plan, named bool) error {
	l := newLayout(plans)
	cells := l.headerCells(s)
	var names []string
	if named {
		cells = slices.Insert(cells, 0, s.heading(RunColumn))
		for i, p := range plans {
			names = append(names, s.text(p.name, "run "+strconv.Itoa(i+1)))
		}
	}
	if _, err := io.WriteString(w, s.header(cells, names)); err != nil {
		return err
	}
	for i, p := range plans {
		open := s.open
		if named {
			open += names[i] + s.between
		}
		err := writeSteps(ctx, w, p, func(dst []byte, e *entry, _ bool) []byte { return l.appendRow(append(dst, open...), s, i, p, e) })
		if err != nil {
			return err
		}
	}
	_, err := io.WriteString(w, s.foot)
	return err
}

func (l *layout) appendRow(dst []byte, s *style, run int, p *plan, e *entry) []byte {
	dst = append(strconv.AppendInt(dst, int64(e.step), 10), s.between...)
	if e.row > 0 {
		dst = strconv.AppendInt(dst, int64(e.row), 10)
	}
	for _, at := range l.places[run] {
		if dst = append(dst, s.between...); at >= len(e.weights) {
			dst = s.number(dst, e.pocket[at-len(e.weights)])
		} else if at >= 0 {
			dst = s.number(dst, e.weights[at])
		}
	}
	for row := range l.alphas {
		if dst = append(dst, s.between...); row < len(e.alpha) {
			dst = s.number(dst, e.alpha[row])
		}
	}
	for _, j := range l.centred {
		if dst = append(dst, s.between...); j < len(p.Model.Centres) {
			dst = s.number(dst, p.Model.Centres[j])
		}
	}
	for k, v := range e.measures {
		if l.has[k] {
			if dst = append(dst, s.between...); p.has[k] {
				dst = s.appendCell(dst, v)
			}
		}
	}
	return append(dst, s.close...)
}
