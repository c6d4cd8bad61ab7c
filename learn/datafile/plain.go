package datafile

import (
	"context"
	"math"
	"runtime"
	"strings"
	"sync/atomic"

	"github.com/plaanim/plaanim/internal/ordered"
)

const (
	// pieceBytes is about half a millisecond's work.
	pieceBytes = 128 << 10
	// mostKnownWords is plenty for classes; a column of names is left to the scanner.
	mostKnownWords = 1000
)

// A plainReader is the fast path. It reads rows in which each field is a plain
// number or a word that was seen before, and gives just what the scanner
// would. It changes nothing in the grid, so pieces of text are read in parallel.
type plainReader struct {
	delimiter, mark byte
	width           int
	// known maps a field, as it stands in the text, to its cell.
	known atomic.Pointer[map[string]float64]
}

// A piece is the plain rows from start to end.
type piece struct {
	start, end int
	cells      []float64
	// numeric is set if no cell is a word or a gap.
	numeric bool
}

// addRows adds the rest of the scanner's text. Rows that are not plain go to
// slow, which must move the scanner up to the given end or past it.
func (g *grid) addRows(ctx context.Context, s *scanner, slow func(end int) error) error {
	text, bounds := s.text, pieceBounds(s.text, s.pos)
	usable := len(s.delimiter) == 1 && s.delimiter[0] != g.mark
	p := &plainReader{delimiter: s.delimiter[0], mark: g.mark, width: g.width()}
	p.learn(g)
	workers := runtime.GOMAXPROCS(0)
	buffers := make([][]float64, ordered.Window(workers))

	produce := func(_, i int) (piece, error) {
		if !usable {
			return piece{}, nil
		}
		made := p.read(buffers[i%len(buffers)][:0], text[:bounds[i+1]], bounds[i])
		buffers[i%len(buffers)] = made.cells
		return made, nil
	}
	return ordered.Run(ctx, len(bounds)-1, workers, produce, func(i int, made piece) error {
		// A quoted field may have carried the scanner into this piece.
		if made.start == s.pos && len(made.cells) > 0 {
			s.pos, s.line = made.end, s.line+g.addPiece(made, s.line)
		}
		words := len(g.words)
		if err := slow(bounds[i+1]); err != nil {
			return err
		}
		if len(g.words) > words && len(g.words) <= mostKnownWords {
			p.learn(g)
		}
		return g.check(ctx)
	})
}

// pieceBounds cuts the text from start on at the starts of lines.
func pieceBounds(text string, start int) []int {
	bounds := []int{start}
	for at := start + pieceBytes; at < len(text); at += pieceBytes {
		for at < len(text) && !isLineEnd(text[at]) {
			at++
		}
		at = afterLineEnd(text, at)
		bounds = append(bounds, at)
	}
	return append(bounds, len(text))
}

// addPiece returns the number of rows that it added.
func (g *grid) addPiece(p piece, line int) int {
	g.locate(line)
	width, first := g.width(), g.rows
	g.cells = append(g.cells, p.cells...)
	g.rows += len(p.cells) / width
	for row := first; row < g.rows && !p.numeric; row++ {
		for c, cell := range g.cells[row*width:][:width] {
			g.columns[c].count(cell, row)
		}
	}
	return g.rows - first
}

// learn publishes the grid's words to the readers of later pieces.
func (p *plainReader) learn(g *grid) {
	gap := math.Float64frombits(missingBits)
	known := map[string]float64{"NA": gap, "NaN": gap, "nan": gap, "?": gap}
	if p.delimiter != ' ' {
		known[""] = gap
	}
	for word, cell := range g.index {
		if !strings.ContainsAny(word, "\"\r\n") && !isComment(word) {
			known[word], known[`"`+word+`"`] = cell, cell
		}
	}
	p.known.Store(&known)
}

// read appends rows to cells, up to the first that is not plain.
func (p *plainReader) read(cells []float64, text string, start int) piece {
	made := piece{start: start, end: start, cells: cells, numeric: true}
	delimiter, mark, known := p.delimiter, p.mark, *p.known.Load()
	// Where spaces separate, so do tabs.
	twin := delimiter
	if delimiter == ' ' {
		twin = '\t'
	}
	ends := func(i int) bool {
		return i == len(text) || text[i] == delimiter || text[i] == twin || isLineEnd(text[i])
	}
	for i := start; i < len(text); {
		blank := true
		for c := range p.width {
			if c > 0 {
				if i == len(text) || isLineEnd(text[i]) {
					return made
				}
				i++
			}
			for i < len(text) && (text[i] == ' ' || text[i] == '\t' && delimiter == ' ') {
				i++
			}
			cell, end := leadingNumber(text, i, mark)
			if end == i || !ends(end) {
				for end = i; !ends(end); {
					end++
				}
				var ok bool
				if cell, ok = known[text[i:end]]; ok {
					made.numeric = false
				} else if cell, ok = quotedNumber(text[i:end], mark); !ok {
					return made
				}
			}
			blank = blank && end == i
			cells, i = append(cells, cell), end
		}
		for i < len(text) && (text[i] == delimiter || isBlank(text[i])) {
			i++
		}
		if blank || i < len(text) && !isLineEnd(text[i]) {
			return made
		}
		i = afterLineEnd(text, i)
		made.end, made.cells = i, cells
	}
	return made
}

func quotedNumber(field string, mark byte) (float64, bool) {
	if n := len(field); n > 2 && field[0] == '"' && field[n-1] == '"' {
		return plainNumber(field[1:n-1], mark)
	}
	return 0, false
}
