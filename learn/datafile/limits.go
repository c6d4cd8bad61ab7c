package datafile

import (
	"bytes"
	"io"
	"strings"

	"github.com/plaanim/plaanim/internal/prose"
	"github.com/plaanim/plaanim/learn"
)

const (
	// maxTextBytes leaves 40 bytes for each of learn.MaxCells cells.
	maxTextBytes = 2_000_000_000
	// maxWorkbookBytes bounds a workbook, packed or unpacked.
	maxWorkbookBytes = 512 << 20
	// maxLineBytes stops a stream that never ends its line.
	maxLineBytes = 64 << 20
	maxColumns   = 1 << 20
)

// limits returns the most rows, and the most cells outside the label column.
func (p purpose) limits() (rows, cells int64) {
	if p == forWeights {
		// A history has other columns beside its weights.
		return learn.MaxWeights / 2, 3 * learn.MaxWeights
	}
	return learn.MaxRows, learn.MaxCells
}

// checkSize refuses a table that is over the limits.
func (o origin) checkSize(p purpose, rows, cells int64) error {
	mostRows, mostCells := p.limits()
	switch {
	case rows > mostRows:
		return o.errorf("more than %s rows, which is the limit; use a sample of them", prose.Thousands(int(mostRows)))
	case cells > mostCells:
		return o.errorf("more than %s cells, which is the limit; use fewer rows or columns", prose.Thousands(int(mostCells)))
	}
	return nil
}

func (o origin) tooLarge() error {
	return o.errorf("more than %d GB of text, which is the limit; use a sample of the rows", maxTextBytes/1_000_000_000)
}

// reserve makes room for the rows in text, or refuses them if they are too many.
func (g *grid) reserve(text string) error {
	rows := int64(max(strings.Count(text, "\n"), strings.Count(text, "\r")) + 1)
	features := int64(g.width() - 1)
	if g.checkSize(g.purpose, rows, rows*features) != nil {
		// Blank lines and comments don't count, which takes a closer look.
		var count rowCounter
		if _, err := io.Copy(&count, io.LimitReader(strings.NewReader(text), maxTextBytes)); err != nil {
			return err
		}
		rows = count.rows
		if err := g.checkSize(g.purpose, rows, rows*features); err != nil {
			return err
		}
	}
	g.cells = make([]float64, 0, min(rows*int64(g.width()), int64(len(text)+g.width())))
	return nil
}

// rowCounter counts the lines written to it that are neither blank nor comments.
type rowCounter struct {
	rows    int64
	started bool // the current line has shown what it is
}

func (c *rowCounter) Write(p []byte) (int, error) {
	// Where line ends are mixed the count is too low, and the check while reading catches up.
	lineEnd := byte('\n')
	if bytes.IndexByte(p, lineEnd) < 0 {
		lineEnd = '\r'
	}
	for i := 0; i < len(p); i++ {
		switch b := p[i]; {
		case c.started:
			n := bytes.IndexByte(p[i:], lineEnd)
			if n < 0 {
				return len(p), nil
			}
			i, c.started = i+n, false
		case !isLineEnd(b) && !isBlank(b) && b != ',' && b != ';':
			if c.started = true; b != '#' && b != '%' {
				c.rows++
			}
		}
	}
	return len(p), nil
}

// meter fails as soon as the text written to it is sure to be over a limit.
// The exact check comes once the table's layout is known.
type meter struct {
	in *input
	rowCounter
	size, lineSize int64
	separators     [3]int64
}

func (in *input) meter() *meter { return &meter{in: in} }

func (m *meter) Write(p []byte) (int, error) {
	if m.size < headBytes && bytes.IndexByte(p, 0) >= 0 {
		return 0, m.in.binary(0)
	}
	m.size += int64(len(p))
	if m.lineSize += int64(len(p)); bytes.ContainsAny(p, "\r\n") {
		m.lineSize = 0
	}
	switch {
	case m.size > maxTextBytes:
		return 0, m.in.tooLarge()
	case m.lineSize > maxLineBytes && m.in.purpose != forWeights:
		return 0, m.in.errorf("a line is longer than %d MB; a data file has a line for each row", maxLineBytes>>20)
	}
	var cells int64
	for i, separator := range []byte(",;\t") {
		m.separators[i] += int64(bytes.Count(p, []byte{separator}))
		cells = max(cells, m.separators[i])
	}
	n, _ := m.rowCounter.Write(p)
	// Titles and a header are not rows, and a row may end in a separator.
	return n, m.in.checkSize(m.in.purpose, m.rows-sampleRecords, cells-m.rows-maxColumns)
}
