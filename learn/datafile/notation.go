package datafile

import (
	"slices"
	"strings"
)

// markUse counts where a mark is surely the decimal mark, surely between
// thousands, or could be either, as in 1,234.
type markUse struct {
	decimal, thousands, either int
	// first is the first number that could be either, and amongWhole the first
	// such in a column that also has whole numbers.
	first, amongWhole *spot
}

// A spot is a field and its place.
type spot struct {
	field        string
	line, column int
}

func countMarks(rows []record, width int) (points, commas markUse) {
	whole := make([]bool, width)
	for _, r := range rows {
		for c := range min(width, len(r.fields)) {
			whole[c] = whole[c] || allDigits(strings.TrimLeft(r.fields[c], "+-"))
		}
	}
	for _, r := range rows {
		for c, field := range r.fields[:min(width, len(r.fields))] {
			at := strings.LastIndexAny(field, ".,")
			if at < 0 || !isNumber(field) {
				continue
			}
			last, other := &points, &commas
			if field[at] == ',' {
				last, other = other, last
			}
			switch first := strings.IndexAny(field, ".,"); {
			case isAmbiguous(field):
				if last.either++; last.first == nil {
					last.first = &spot{field, r.line, c}
				}
				if whole[c] && last.amongWhole == nil {
					last.amongWhole = &spot{field, r.line, c}
				}
			case first == at:
				last.decimal++
			case field[first] == field[at]:
				last.thousands++
			default:
				last.decimal++
				other.thousands++
			}
		}
	}
	return points, commas
}

// marks counts the marks in the sample's data or, if that is all whole numbers,
// also where the text first has a point.
func (l *layout) marks(text string) (points, commas markUse) {
	rows := l.records[l.first:]
	if points, commas = countMarks(rows, l.width); points != (markUse{}) || commas != (markUse{}) || len(l.records) < sampleRecords {
		return points, commas
	}
	end := rows[len(rows)-1]
	at := strings.IndexByte(text[end.start:], '.')
	if at < 0 {
		return points, commas
	}
	start := strings.LastIndexAny(text[:end.start+at], "\r\n") + 1
	later := takeSample(scanner{text: text, delimiter: l.delimiter, pos: start, line: lineAt(text, start)}, l.padded)
	return countMarks(slices.Concat(rows, later.rows), l.width)
}

// chooseNotation settles how g's numbers are written, or asks where they don't tell.
func (l *layout) chooseNotation(g *grid, text string, choice Decimal) error {
	switch choice {
	case DecimalPoint:
		g.notation = notation{'.', true}
		return nil
	case DecimalComma:
		g.notation = notation{',', true}
		return nil
	case DecimalAuto:
	}
	points, commas := l.marks(text)
	if points.decimal+points.thousands+commas.decimal+commas.thousands == 0 && l.purpose != forWeights && !l.padded {
		doubt := points.amongWhole
		// Semicolons are chosen where the comma is taken, so a point there is doubtful in itself.
		if l.delimiter == ";" && points.first != nil {
			doubt = points.first
		} else if l.delimiter == ";" {
			doubt = commas.amongWhole
		}
		if doubt != nil {
			return l.errorAt(doubt.line, g.number(doubt.column), "the mark in %s may stand for decimals or for thousands; name the decimal mark with --decimal point or --decimal comma", quote(doubt.field))
		}
	}
	// A sheet's own numbers have decimal points, whatever its text cells suggest.
	grouping := points.thousands > 0 && !l.padded
	switch {
	case commas.decimal > 0 && commas.decimal+commas.either > points.decimal,
		grouping && points.decimal+commas.thousands == 0,
		l.delimiter == ";" && points.decimal+points.either+commas.thousands == 0:
		g.notation = notation{',', grouping}
		if grouping && points.either > 0 {
			g.notef("read the points in numbers as thousands separators; --decimal point keeps them")
		}
		if commas.decimal+commas.either == 0 || l.delimiter == ";" && commas.decimal > 0 {
			break
		}
		if l.splitsAtSpace() {
			g.notef("read the commas in numbers as decimal commas; --delimiter mixed splits the fields at them too")
		} else {
			g.notef("read the commas in numbers as decimal commas")
		}
	// A program that writes decimal points and quotes "1,234" means thousands.
	case commas.thousands > 0, l.delimiter == "," && !l.padded && points.decimal > 0 && commas.decimal == 0 && commas.either > 0:
		g.notation = notation{'.', true}
		g.notef("read the commas in numbers as thousands separators")
	}
	return nil
}
