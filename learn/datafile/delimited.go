package datafile

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/plaanim/plaanim/internal/prose"
	"github.com/plaanim/plaanim/learn"
)

func readDelimited(ctx context.Context, in *input, o Options) (*grid, error) {
	s := scanner{text: in.text, line: 1}
	// Excel reads a first line such as "sep=;", so some programs write one.
	if rest, ok := strings.CutPrefix(in.text, "sep="); ok && len(rest) > 1 && isLineEnd(rest[1]) {
		if delimiter, err := parseDelimiter(rest[:1]); err == nil {
			s.delimiter, s.pos, s.line = delimiter, afterLineEnd(in.text, len("sep=;")), 2
		}
	}
	if o.Delimiter != "" {
		var err error
		if s.delimiter, err = parseDelimiter(o.Delimiter); err != nil {
			return nil, err
		}
	}
	if s.delimiter != "" {
		return readTable(ctx, in, takeSample(s, false), o)
	}
	m := bestSample(s)
	if m.width < 2 && strings.ContainsAny(in.text, "\u00a0\u3000") {
		// Tables copied from web pages, or typed in Chinese, have other spaces.
		in.text = strings.NewReplacer("\u00a0", " ", "\u3000", " ").Replace(in.text)
		s.text = in.text
		m = bestSample(s)
	}
	return readTable(ctx, in, m, o)
}

// readTable reads the text that m is a sample of.
func readTable(ctx context.Context, in *input, m *sample, o Options) (*grid, error) {
	if err := m.check(in, o); err != nil {
		return nil, err
	}
	l, err := findLayout(in, m, o.Header)
	if err != nil {
		return nil, err
	}
	g := l.newGrid(o)
	if l.first == len(l.records) {
		return g, nil
	}
	if err := l.chooseNotation(g, in.text, o.Decimal); err != nil {
		return nil, err
	}
	if c := slices.IndexFunc(g.columns, isTwoNames); c >= 0 && g.mark == ',' && o.Delimiter == "" && m.splitsAtSpace() {
		return nil, in.errorAt(l.header.line, g.number(c), "the commas may be decimal commas, or separate fields as in %s; give --delimiter tab or space, or --delimiter mixed", quote(g.columns[c].name))
	}
	// The label and a few ids are numeric without being features.
	const notFeatures = 10
	if in.purpose == forTraining && len(o.Features) == 0 && len(g.where(func(c int) bool { return l.numeric[c] })) > learn.MaxFeatures+notFeatures {
		return nil, in.tooManyFeatures()
	}
	start := &l.records[l.first]
	if l.header != nil && !l.numeric[0] {
		// The first rows may start with a mark that made them look like comments.
		if i := slices.IndexFunc(l.comments, func(r record) bool { return r.line > l.header.line && l.isRow(&r) }); i >= 0 && l.comments[i].line < start.line {
			start = &l.comments[i]
		}
	}
	s := scanner{text: in.text, delimiter: m.delimiter, pos: start.start, line: start.line}
	if err := g.reserve(in.text[s.pos:]); err != nil {
		return nil, err
	}
	return g, l.fill(ctx, g, &s)
}

func isTwoNames(c column) bool {
	return strings.Contains(c.name, ",") && !strings.Contains(c.name, " ")
}

// check refuses a sample in which there is no table.
func (m *sample) check(in *input, o Options) error {
	switch {
	case m.width > maxColumns:
		return in.errorAt(m.records[0].line, 0, "more than %s columns; a table has a line for each row", prose.Thousands(maxColumns))
	case len(m.records) == 0:
		return in.errorf("there are no rows of data, only comments or empty lines")
	case len(m.rows) == 0 && len(m.records) == 1:
		return in.errorAt(m.records[0].line, 0, "there is a header but no rows of data")
	case m.wordy && in.purpose != forWeights && (len(o.Features) == 0 || m.width < 2):
		return in.errorAt(m.records[1].line, 0, "no field is a number in %s; --features all makes features of text, and if the fields are not split right, give --delimiter",
			quote(strings.Join(m.records[1].fields, m.delimiter[:1])))
	case m.width < 2 && in.purpose != forWeights:
		return in.errorAt(m.rows[0].line, 0, "there is only one column; a row needs features and a label, and if it has them, give --delimiter")
	}
	return nil
}

// newGrid returns an empty grid with the layout's names, and notes on what it assumed.
func (l *layout) newGrid(o Options) *grid {
	g := newGrid(l.origin, l.width, l.purpose)
	if skipped := l.skipped(); skipped.n > 0 {
		g.notef("skipped %s above the data", l.lines(skipped.first, skipped.n))
	}
	if l.delimiter == mixed && o.Delimiter == "" {
		g.notef("split the fields at commas, semicolons and spaces alike; --delimiter chooses one")
	}
	if l.header == nil {
		if top := &l.records[l.first]; isCounting(top) && l.purpose != forWeights && o.Header == HeaderAuto {
			g.notef("took the numbers in %s for data; --header takes them for names", l.line(top.line))
		}
		return g
	}
	names := l.header.fields
	if l.rowNames {
		names = append([]string{""}, names...)
		g.rowNames = true
	}
	if l.counting {
		g.notef("took the numbers in %s for a header; --no-header keeps them as data", l.line(l.header.line))
		names = slices.Clone(names)
		for c, name := range names {
			if n, err := strconv.Atoi(name); err == nil {
				names[c] = plainName(n)
			}
		}
	}
	g.name(names)
	g.named = !l.counting
	return g
}

// isRow reports whether what starts like a comment is a row whose first field is text, such as #1.
func (l *layout) isRow(r *record) bool {
	return !l.numeric[0] && len(r.fields[0]) > 1 && !isBlank(r.fields[0][1]) && l.isData(*r)
}

// fill adds the rest of the text to g.
func (l *layout) fill(ctx context.Context, g *grid, s *scanner) error {
	var r record
	var commentedOut tally
	err := g.addRows(ctx, s, func(end int) error {
		for s.pos < end && s.next(&r) {
			switch {
			case r.comment && !l.isRow(&r):
				if numbers, _ := l.kinds(&r); numbers > 0 && l.fits(&r) {
					commentedOut.add(r.line)
				}
			case r.unclosed > 0:
				return l.unclosedQuote(r.line, r.unclosed)
			case !l.fits(&r):
				return l.ragged(&r)
			default:
				g.add(r.fields, r.line)
			}
		}
		return nil
	})
	if commentedOut.n > 0 {
		g.notef("skipped %s, commented out", l.lines(commentedOut.first, commentedOut.n))
	}
	return err
}

func (o origin) unclosedQuote(line, column int) error {
	return o.errorAt(line, column, "a quote is opened here and not closed; close it, or remove it")
}

func (l *layout) ragged(r *record) error {
	n := len(r.fields)
	if n > l.width {
		n = r.filled()
	}
	fix := "correct or remove it (NA stands for a missing value), or give --delimiter if the fields are not split right"
	if l.padded {
		fix = "clear the cells beside the table"
	} else if l.delimiter == blanks && n > l.width {
		fix = "put quotes round text that has spaces, or give --delimiter if the fields are not split right"
	}
	return l.errorAt(r.line, min(n, l.width)+1, "this row has %s, and the others have %d; %s", prose.Count(n, "field"), l.width, fix)
}
