package datafile

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/plaanim/plaanim/internal/prose"
	"github.com/plaanim/plaanim/learn"
)

// These read weights as Python prints them: in brackets, or after their names.

// wrappers matches what numpy and PyTorch print around their numbers.
var wrappers = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?:array|tensor|matrix|np\.(?:float|int)\d+)\(|,\s*(?:dtype|device|requires_grad|grad_fn)=[^,)]*`)
})

func unwrapped(text string) string { return wrappers().ReplaceAllString(text, "") }

// eachItem visits the items of nested lists, each with its index at every depth
// and the number of line ends before it. It stops when visit returns false.
func eachItem(text string, visit func(item string, path []int, line int) bool) {
	path, line := []int{0}, 0
	for i := 0; i < len(text); i++ {
		switch n := strings.IndexAny(text[i:], "[](),; \t\r\n"); {
		case n != 0:
			if n < 0 {
				n = len(text) - i
			}
			if !visit(text[i:i+n], path, line) {
				return
			}
			path[len(path)-1]++
			i += n - 1
		case text[i] == '[':
			path = append(path, 0)
		case text[i] == ']' && len(path) > 1:
			path = path[:len(path)-1]
			path[len(path)-1]++
		case text[i] == '\n':
			line++
		}
	}
}

// head returns the start of a text's content, which is enough to tell its kind.
func head(text string) string {
	text = strings.TrimSpace(text)
	return text[:min(len(text), headBytes)]
}

// rowNameOfR matches [1], [1,] or [,1] before a row's cells.
var rowNameOfR = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\[(\d+,?|,\d+)\][ \t]+\S`) })

func isPrintedArrays(text string) bool {
	first, _, _ := strings.Cut(head(text), "\n")
	numbers := true
	eachItem(unwrapped(first[:min(len(first), 200)]), func(item string, path []int, _ int) bool {
		numbers = !isWord(item) || isInfinite(item)
		return numbers && len(path) == 1
	})
	return numbers && strings.Contains(first, "[") && !rowNameOfR().MatchString(first)
}

// readPrintedArrays takes each outermost list for a step or, where there is only
// one, each of its items. With numbers outside the lists, a line is a step.
func readPrintedArrays(ctx context.Context, in *input) (*grid, error) {
	text := unwrapped(in.text)
	lists, shallowest, deepest := 0, len(text), 0
	eachItem(text, func(_ string, path []int, _ int) bool {
		lists, shallowest, deepest = path[0]+1, min(shallowest, len(path)), max(deepest, len(path))
		return true
	})
	rows := rowCollector{origin: in.origin}
	var fields []string
	var err error
	current, start := -1, 0
	eachItem(text, func(item string, path []int, line int) bool {
		step := 0
		switch {
		case shallowest == 1:
			step = line
		case lists > 1:
			step = path[0]
		case shallowest > 2:
			step = path[1]
		}
		if step != current {
			if fields != nil {
				err = rows.add(ctx, fields, start)
			}
			fields, current, start = fields[:0], step, line+1
		}
		if fields = append(fields, item); item == "..." {
			err = in.errorAt(line+1, 0, "the array was shortened when it was printed; save it with numpy's save or savetxt")
		}
		return err == nil
	})
	if err == nil {
		err = rows.add(ctx, fields, start)
	}
	if err == nil && shallowest != deepest {
		// As from print(w, b): the lists say that the bias stands apart, but not where.
		names := make([]string, rows.grid.width())
		for c := range names {
			names[c] = "item " + strconv.Itoa(c+1)
		}
		rows.grid.name(names)
	}
	return rows.grid, err
}

// A rowCollector makes a grid of rows that must be equally long.
type rowCollector struct {
	origin
	grid *grid
}

func (r *rowCollector) add(ctx context.Context, fields []string, line int) error {
	switch {
	case len(fields) == 0:
		return r.errorAt(line, 0, "there are no numbers here; --weights takes a row of weights for each step")
	case len(fields) > learn.MaxClasses*(learn.MaxFeatures+1):
		return r.errorAt(line, 0, "a step has %s numbers; save so many with numpy's save or savetxt", prose.Thousands(len(fields)))
	case r.grid == nil:
		r.grid = newGrid(r.origin, len(fields), forWeights)
	case len(fields) != r.grid.width():
		return r.errorAt(line, 0, "this step has %s, and the first has %d; correct it, or remove it", prose.Count(len(fields), "number"), r.grid.width())
	}
	r.grid.add(fields, line)
	return r.grid.check(ctx)
}

// appendItems appends the numbers of a printed value, and a name for each: w, or w_0, w_1…
func appendItems(names, fields []string, name, value string) ([]string, []string) {
	eachItem(value, func(item string, path []int, _ int) bool {
		indexed := name
		for _, index := range path[1:min(len(path), 5)] {
			indexed += "_" + strconv.Itoa(index)
		}
		names, fields = append(names, indexed), append(fields, item)
		return true
	})
	return names, fields
}

// spreadArrays gives a column to each number of the cells that hold arrays, as
// a data frame with a column of vectors does.
func spreadArrays(ctx context.Context, g *grid) (*grid, error) {
	holdsArrays := func(c int) bool {
		text := g.text(g.at(0, c))
		return g.named && !g.columns[c].unnamed && (strings.HasPrefix(text, "[") || unwrapped(text) != text)
	}
	arrays := g.where(holdsArrays)
	if arrays == nil {
		return g, nil
	}
	rows := rowCollector{origin: g.origin}
	var names, fields []string
	for row := range g.rows {
		names, fields = names[:0], fields[:0]
		for c, column := range g.columns {
			switch text := g.text(g.at(row, c)); {
			case slices.Contains(arrays, c):
				names, fields = appendItems(names, fields, column.name, unwrapped(text))
			case column.unnamed:
				names, fields = append(names, ""), append(fields, text)
			default:
				names, fields = append(names, column.name), append(fields, text)
			}
		}
		if err := rows.add(ctx, fields, g.lineOf(row)); err != nil {
			return nil, err
		}
		if row == 0 {
			rows.grid.name(names)
		}
	}
	return rows.grid, nil
}

// namedValue matches "w = 0.5", "'b': [1, 2]" or "epoch 3".
var namedValue = sync.OnceValue(func() *regexp.Regexp {
	const name, number = `(\pL[\pL\pN_.]*(?:\[\d+\])*)["']?`, `[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|-?(?i:nan|inf)\b`
	return regexp.MustCompile(name + `(?:\s*([=:：])\s*|\s+)(` + number + `|\[[^\pL=:]*(?:(?:e|nan|inf)[^\pL=:]*)*\])`)
})

// isPrintedLog reports whether the text has lines such as "epoch 1: w=0.5, b=0.1".
func isPrintedLog(text string) bool {
	for line := range contentLines(head(text), 0) {
		if !strings.ContainsAny(line.text, "=:：") {
			continue
		}
		found := namedValue().FindAllStringSubmatch(unwrapped(line.text), -1)
		if len(found) > 1 && slices.ContainsFunc(found, func(m []string) bool { return m[2] != "" && parseName(m[1]).endsIn(weightWords) }) {
			return true
		}
	}
	return false
}

// readPrintedLog takes the lines that name the same values as most do, with a weight among them.
func readPrintedLog(ctx context.Context, in *input) (*grid, error) {
	type kind struct {
		rowCollector
		first int
	}
	kinds, lines := map[string]*kind{}, 0
	var commonest *kind
	var names, fields []string
	for line := range contentLines(in.text, 0) {
		// A list of dictionaries may be all on one line.
		for record := range strings.SplitSeq(unwrapped(line.text), "}") {
			names, fields = names[:0], fields[:0]
			for _, m := range namedValue().FindAllStringSubmatch(record, -1) {
				names, fields = appendItems(names, fields, m[1], m[3])
			}
			if !slices.ContainsFunc(names, func(name string) bool { return !parseName(name).isLog() }) {
				continue
			}
			key := strings.Join(names, ",")
			if kinds[key] == nil {
				kinds[key] = &kind{rowCollector{origin: in.origin}, line.number}
			}
			k := kinds[key]
			if err := k.add(ctx, fields, line.number); err != nil {
				return nil, err
			}
			if lines++; k.grid.rows == 1 {
				k.grid.name(names)
			}
			if commonest == nil || k.grid.rows > commonest.grid.rows {
				commonest = k
			}
		}
	}
	if commonest == nil || 2*commonest.grid.rows <= lines {
		return nil, in.errorf("the lines do not name the same values; print all the weights of a step on one line")
	}
	if others := lines - commonest.grid.rows; others > 0 {
		commonest.grid.notef("left out %s that name other values than line %d does", prose.Count(others, "line"), commonest.first)
	}
	return commonest.grid, nil
}
