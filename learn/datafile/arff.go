package datafile

import (
	"context"
	"strconv"
	"strings"

	"github.com/plaanim/plaanim/internal/prose"
)

func isARFF(text string) bool {
	for line := range contentLines(text, '%') {
		keyword, _ := cutKeyword(line.text)
		return keyword == "@relation" || keyword == "@attribute"
	}
	return false
}

func cutKeyword(line string) (keyword, rest string) {
	end := strings.IndexAny(line, " \t%")
	if end < 0 {
		end = len(line)
	}
	return strings.ToLower(line[:end]), line[end:]
}

// readARFF reads Weka's format, with dense or sparse rows.
func readARFF(ctx context.Context, in *input, _ Options) (*grid, error) {
	var (
		g              *grid
		attributes     []attribute
		names, zeros   []string
		tokens, fields []string
	)
	for line := range contentLines(in.text, '%') {
		var closed bool
		if tokens, closed = arffTokens(tokens[:0], line.text); !closed {
			return nil, in.unclosedQuote(line.number, len(tokens)+1)
		}
		if g != nil {
			row := tokens
			if line.text[0] == '{' {
				fields = append(fields[:0], zeros...)
				if row = fields; !spread(fields, tokens) {
					return nil, in.errorAt(line.number, 0, "a sparse row is pairs of an index from 0 to %d and a value, such as {0 1.5, 2 yes}, with no weight after them", len(names)-1)
				}
			}
			if len(row) != len(names) {
				return nil, in.errorAt(line.number, min(len(row), len(names))+1, "this row has %s, for %s; correct it (? stands for a missing value)", prose.Count(len(row), "value"), prose.Count(len(names), "attribute"))
			}
			for c, a := range attributes {
				if a.values != nil && !a.values[row[c]] {
					return nil, in.errorAt(line.number, c+1, "%s is not among the values that the header lists for %s; correct one or the other (? stands for a missing value)", quote(row[c]), quote(names[c]))
				}
			}
			if g.add(row, line.number); g.rows%rowsPerCheck == 0 && ctx.Err() != nil {
				return nil, ctx.Err()
			}
			continue
		}
		switch keyword, rest := cutKeyword(line.text); {
		case keyword == "@relation":
		case keyword == "@attribute" && len(tokens) >= 3 && len(names) < maxColumns:
			a, known := parseAttribute(rest, tokens[2:])
			if !known {
				return nil, in.errorAt(line.number, 0, "the type %s is not read; an attribute is numeric, string, date or a list such as {no, yes}", quote(tokens[2]))
			}
			names, zeros, attributes = append(names, tokens[1]), append(zeros, a.zero), append(attributes, a)
		case keyword == "@data" && len(names) > 0:
			g = newGrid(in.origin, len(names), in.purpose)
			g.name(names)
			for c, a := range attributes {
				g.columns[c].declared = a.declared
			}
			if err := g.reserve(in.text[line.next:]); err != nil {
				return nil, err
			}
		default:
			return nil, in.errorAt(line.number, 0, "%s is not understood; an ARFF header has lines like \"@attribute NAME numeric\", then @data", quote(line.text))
		}
	}
	if g == nil {
		return nil, in.errorf("there is an ARFF header but no @data line")
	}
	return g, g.check(ctx)
}

// spread sets the fields that a sparse row names, and reports whether it is well formed.
func spread(fields, pairs []string) bool {
	for i := 0; i+1 < len(pairs); i += 2 {
		index, err := strconv.Atoi(pairs[i])
		if err != nil || index < 0 || index >= len(fields) {
			return false
		}
		fields[index] = pairs[i+1]
	}
	return len(pairs)%2 == 0
}

// An attribute is a column as the header declares it.
type attribute struct {
	declared columnType
	// values is set for a nominal attribute.
	values map[string]bool
	// zero is what a sparse row means by leaving the attribute out.
	zero string
}

// parseAttribute reads what follows "@attribute", whose tokens after the name are given.
func parseAttribute(line string, tokens []string) (a attribute, known bool) {
	if _, rest, _ := arffToken(strings.TrimSpace(line)); strings.HasPrefix(strings.TrimSpace(rest), "{") {
		a = attribute{textType, map[string]bool{"?": true}, tokens[0]}
		for _, value := range tokens {
			a.values[value] = true
		}
		return a, true
	}
	// KEEL's files put a range after the type, as in real[0,1].
	switch name, _, _ := strings.Cut(strings.ToLower(tokens[0]), "["); name {
	case "numeric", "real", "integer":
		return attribute{declared: numberType, zero: "0"}, true
	case "string", "date":
		return attribute{declared: textType, zero: "0"}, true
	}
	return a, false
}

const arffSeparators = " \t,{}"

// arffTokens appends the values of a line, which blanks, commas and braces
// separate and % ends. It reports whether every quote is closed.
func arffTokens(tokens []string, line string) ([]string, bool) {
	for {
		if line = strings.TrimLeft(line, arffSeparators); line == "" || line[0] == '%' {
			return tokens, true
		}
		token, rest, closed := arffToken(line)
		if !closed {
			return tokens, false
		}
		tokens, line = append(tokens, token), rest
	}
}

// arffToken cuts off the value that starts a line.
func arffToken(line string) (token, rest string, closed bool) {
	if line == "" || line[0] != '\'' && line[0] != '"' {
		end := 0
		for end < len(line) && line[end] != '%' && strings.IndexByte(arffSeparators, line[end]) < 0 {
			end++
		}
		return line[:end], line[end:], true
	}
	var value strings.Builder
	for end := 1; end < len(line); end++ {
		b := line[end]
		if b == line[0] {
			return strings.TrimSpace(value.String()), line[end+1:], true
		}
		if b == '\\' && end+1 < len(line) {
			end++
			b = line[end]
			if i := strings.IndexByte("tnr", b); i >= 0 {
				b = "\t\n\r"[i]
			}
		}
		value.WriteByte(b)
	}
	return "", "", false
}
