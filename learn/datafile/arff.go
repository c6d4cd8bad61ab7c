package datafile

import (
	"context"
	"strconv"
	"strings"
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
		g *grid
		// zeros holds what a sparse row means by leaving an attribute out.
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
				return nil, in.errorAt(line.number, min(len(row), len(names))+1, "this row has %s, for %s; correct it (? stands for a missing value)", counted(len(row), "value"), counted(len(names), "attribute"))
			}
			if g.add(row, line.number); g.rows%rowsPerCheck == 0 && ctx.Err() != nil {
				return nil, ctx.Err()
			}
			continue
		}
		switch keyword, rest := cutKeyword(line.text); {
		case keyword == "@relation":
		case keyword == "@attribute" && len(tokens) >= 3 && !strings.EqualFold(tokens[2], "relational") && len(names) < maxColumns:
			zero := "0"
			if strings.Contains(rest, "{") {
				zero = tokens[2]
			}
			names, zeros = append(names, tokens[1]), append(zeros, zero)
		case keyword == "@data" && len(names) > 0:
			g = newGrid(in.origin, len(names), in.purpose)
			g.name(names)
			if err := g.reserve(in.text[line.next:]); err != nil {
				return nil, err
			}
		default:
			return nil, in.errorAt(line.number, 0, "%s is not understood; an ARFF header has lines like \"@attribute NAME numeric\" (not relational), then @data", quote(line.text))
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

// arffTokens appends the values of a line, which blanks, commas and braces
// separate and % ends. It reports whether every quote is closed.
func arffTokens(tokens []string, line string) ([]string, bool) {
	const separators = " \t,{}"
	for {
		if line = strings.TrimLeft(line, separators); line == "" || line[0] == '%' {
			return tokens, true
		}
		if line[0] != '\'' && line[0] != '"' {
			end := 0
			for end < len(line) && line[end] != '%' && strings.IndexByte(separators, line[end]) < 0 {
				end++
			}
			tokens, line = append(tokens, line[:end]), line[end:]
			continue
		}
		var value strings.Builder
		end := 1
		for ; end < len(line) && line[end] != line[0]; end++ {
			b := line[end]
			if b == '\\' && end+1 < len(line) {
				end++
				b = line[end]
				if i := strings.IndexByte("tnr", b); i >= 0 {
					b = "\t\n\r"[i]
				}
			}
			value.WriteByte(b)
		}
		if end == len(line) {
			return tokens, false
		}
		tokens, line = append(tokens, strings.TrimSpace(value.String())), line[end+1:]
	}
}
