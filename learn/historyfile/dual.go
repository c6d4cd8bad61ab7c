package historyfile

import (
	"io"
	"strconv"
)

// AlphaPrefix stands before a row's number in the column of its multiplier α.
const AlphaPrefix = "alpha"

// A dual run's file has a column of α a row, and the Gram matrix, up to these sizes.
const (
	mostAlphaRows, mostAlphaSteps = 1000, 10_001
	mostGramRows                  = 100
)

func (p *plan) hasAlpha() bool {
	return p.Dual && p.Data.Len() <= mostAlphaRows && p.count <= mostAlphaSteps
}

// gram returns the Gram matrix of a small dual run, or nil.
func (p *plan) gram() (rows [][]float64) {
	for i := 0; p.Dual && i < p.Data.Len() && p.Data.Len() <= mostGramRows; i++ {
		rows = append(rows, p.Gram(i))
	}
	return rows
}

// writeGram adds the Gram matrix as a second table, in the formats that have room for one.
func writeGram(w io.Writer, f Format, p *plan, o Options) error {
	gram := p.gram()
	if gram == nil || f != Markdown && f != LaTeX {
		return nil
	}
	t := Table{Columns: []string{"Gram"}, Words: o.Words}
	for i, row := range gram {
		t.Columns = append(t.Columns, strconv.Itoa(p.Data.Number(i)))
		t.Rows = append(t.Rows, append([]float64{float64(p.Data.Number(i))}, row...))
	}
	if _, err := io.WriteString(w, "\n"); err != nil {
		return err
	}
	return WriteTable(w, f, t)
}
