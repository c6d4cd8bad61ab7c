package datafile

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/historyfile"
)

// A weightLayout says which columns of a log are weights.
type weightLayout struct {
	// columns are in the model's order. Under WeightOptions.NoBias none is a bias.
	columns []int
	// rows and degree are 0 where the header does not say.
	rows, degree int
	// assumed is set if the bias is first by convention alone.
	assumed bool
	// ignored are columns of unknown meaning beside a whole set of weights.
	ignored []int
}

// A field is a column and its name, which may have lost its class.
type field struct {
	column int
	name   string
	columnName
}

// findWeights finds the weights by --columns or by the header. A header
// must account for each of them and for the bias, or it is refused.
func (t weightTable) findWeights(d *learn.Data, o WeightOptions) (l weightLayout, err error) {
	if o.Columns != nil {
		l.columns, err = t.namedColumns(o.Columns)
		return l, err
	}
	if t.holdsText(0) && t.numbers(0) == 0 && t.rows > 1 && (parseName(t.text(t.at(0, 0))).isBias() != parseName(t.text(t.at(t.rows-1, 0))).isBias()) {
		return l, t.errorf("the rows are named as weights are, and replay takes a step a row; transpose the table")
	}
	if !t.named {
		return t.bareColumns()
	}
	fields := t.fields()
	weights := withoutLogs(fields)
	if l, ok := byClass(fields, d, o.NoBias); ok {
		return l, nil
	}
	if l, ok := oneRow(fields, d, o.NoBias); ok {
		return l, nil
	}
	if weights != nil && !slices.ContainsFunc(weights, func(f field) bool { return !isPlaceholder(f.name) }) {
		return weightLayout{columns: columnsOf(weights), assumed: true}, nil
	}
	if weights == nil {
		return l, t.errorf("no column is named as a weight; choose among %s with --columns, the bias first", t.listColumns())
	}
	slices.SortStableFunc(weights, func(a, b field) int { return cmp.Compare(btoi(b.isBias()), btoi(a.isBias())) })
	return l, t.errorf("the header leaves in doubt which columns are weights, or their order; name them, the bias first and then those of %s, as in --columns %s",
		list(d.Features), t.spell(columnsOf(weights)))
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (t weightTable) namedColumns(names []string) ([]int, error) {
	columns, taken, g := make([]int, len(names)), map[int]bool{}, *t.grid // find may add a note to the copy.
	for i, name := range names {
		c, err := g.find(name, "--columns")
		if err != nil {
			return nil, err
		}
		if taken[c] {
			return nil, refuse("columns", "names the column %s twice", quote(t.columns[c].name))
		}
		columns[i], taken[c] = c, true
	}
	return columns, nil
}

// bareColumns takes rows without a header for weights alone, unless they plainly hold more.
func (t weightTable) bareColumns() (weightLayout, error) {
	columns := t.where(t.mayBeWeights)
	// Words may name the rows, as R's [1,] does. Any others label what follows them.
	labelled := slices.ContainsFunc(t.where(t.holdsText), func(c int) bool {
		return t.numbers(c) == 0 && (c > 0 || parseName(t.text(t.at(0, 0))).isLog())
	})
	const fewestRows = 5 // A perceptron's bias may well go 0, 1, 2.
	switch {
	case len(columns) == 0:
		return weightLayout{}, t.errorf("there are no numbers here; --weights takes a row of weights for each step")
	case labelled:
		return weightLayout{}, t.errorf("the lines hold more than weights; give the weights' columns, the bias first, as in --columns %s", t.spell(columns))
	case len(columns) > 1 && t.rows >= fewestRows && t.isCounter(columns[0]):
		return weightLayout{}, t.errorf("column %d rises evenly, as a count of steps does; give the weights' columns, the bias first, as in --columns %s",
			t.number(columns[0]), t.spell(columns[1:]))
	}
	return weightLayout{columns: columns, assumed: true}, nil
}

// mayBeWeights reports whether column c holds numbers, and not the rows' names.
func (t weightTable) mayBeWeights(c int) bool {
	rowNames := c == 0 && (t.rowNames || t.columns[0].unnamed)
	return !rowNames && !t.isEmpty(c) && (!t.holdsText(c) || t.numbers(c) > 0)
}

// isCounter reports whether column c holds whole numbers that rise evenly.
func (t weightTable) isCounter(c int) bool {
	values := make([]float64, t.rows)
	for row := range values {
		if values[row] = t.at(row, c); row > 2 && row < t.rows-1 && values[row]-values[row-1] != values[2]-values[1] {
			return false
		}
	}
	return t.rows > 1 && stepNumbers(values) != nil
}

// fields returns the columns that hold numbers and are not an index.
func (t weightTable) fields() (fields []field) {
	for c, column := range t.columns {
		f := field{c, column.name, parseName(column.name)}
		switch {
		case !t.mayBeWeights(c), strings.HasSuffix(f.name, historyfile.CentreSuffix):
		case c == 0 && f.whole == "k" && t.width() > 3 && t.isCounter(c): // Else it is the k of y = kx + b.
		case t.isID(c) && !f.has(weightWords):
		case strings.HasPrefix(f.name, historyfile.PocketPrefix):
		default:
			fields = append(fields, f)
		}
	}
	// Beside other weights, these two describe the boundary.
	isLine := func(f field) bool {
		return f.whole == historyfile.SlopeColumn || f.whole == historyfile.InterceptColumn
	}
	if others := slices.DeleteFunc(slices.Clone(fields), isLine); len(others) == len(fields)-2 && len(withoutLogs(others)) >= 3 {
		return others
	}
	return fields
}

func withoutLogs(fields []field) (kept []field) {
	for _, f := range fields {
		if !f.isLog() {
			kept = append(kept, f)
		}
	}
	return kept
}

func columnsOf(fields []field) []int {
	columns := make([]int, len(fields))
	for i, f := range fields {
		columns[i] = f.column
	}
	return columns
}

func oneRow(fields []field, d *learn.Data, noBias bool) (weightLayout, bool) {
	if l, ok := byTerm(fields, d, noBias); ok {
		return l, true
	}
	return byIndex(withoutLogs(fields), d, noBias)
}

// byClass reads names that start or end with a class: "setosa_b", "w1 (setosa)".
func byClass(fields []field, d *learn.Data, noBias bool) (l weightLayout, ok bool) {
	if AsRegression(d) != nil {
		return l, false // Numbers cannot be told from indexes.
	}
	const separators = "_.:/ ()[]"
	groups := make([][]field, len(d.Classes))
	for _, f := range fields {
		name, class, rest := strings.Trim(f.name, separators), -1, ""
		for k, c := range d.Classes {
			after, starts := strings.CutPrefix(name, c)
			before, ends := strings.CutSuffix(name, c)
			if class >= 0 && len(d.Classes[class]) > len(c) {
				continue
			} else if trimmed := strings.TrimLeft(after, separators); starts && trimmed != after {
				class, rest = k, trimmed
			} else if trimmed := strings.TrimRight(before, separators); ends && trimmed != before {
				class, rest = k, trimmed
			}
		}
		if class >= 0 {
			groups[class] = append(groups[class], field{f.column, rest, parseName(rest)})
		} else if !f.isLog() {
			return l, false
		}
	}
	for _, group := range groups {
		row, ok := oneRow(group, d, noBias)
		if !ok || row.rows > 1 || row.ignored != nil || len(group) != len(groups[0]) {
			return l, false
		}
		l.columns, l.degree = append(l.columns, row.columns...), row.degree
	}
	l.rows = len(groups)
	return l, true
}

// byTerm reads names that are the features' or their products': "age", "w_age", "age^2".
func byTerm(fields []field, d *learn.Data, noBias bool) (weightLayout, bool) {
	byKey := map[string][]field{}
	for _, f := range fields {
		keys := []string{termKey(f.name)}
		for word := range strings.FieldsSeq(weightWords) {
			if rest, ok := strings.CutPrefix(keys[0], word); ok && f.has(" "+word+" ") {
				keys = append(keys, rest)
			} else if rest, ok := strings.CutSuffix(keys[0], word); ok && f.has(" "+word+" ") {
				keys = append(keys, rest)
			}
		}
		for _, key := range keys {
			byKey[key] = append(byKey[key], f)
		}
	}
	m := learn.Model{Inputs: len(d.Features)}
	for m.Degree = 1; m.Width() <= min(len(fields), learn.MaxFeatures)+1; m.Degree++ {
		l, taken := weightLayout{rows: 1, degree: m.Degree}, map[int]bool{}
		for _, term := range m.Terms(d.Features)[1:] {
			found := byKey[termKey(term)]
			if len(found) != 1 || taken[found[0].column] {
				return l, false
			}
			l.columns, taken[found[0].column] = append(l.columns, found[0].column), true
		}
		switch rest := slices.DeleteFunc(withoutLogs(fields), func(f field) bool { return taken[f.column] }); {
		case noBias && len(rest) == 0:
			return l, true
		case !noBias && len(rest) == 1 && (rest[0].isBias() || rest[0].whole == "1" || rest[0].isWeightZero()):
			l.columns = slices.Insert(l.columns, 0, rest[0].column)
			return l, true
		}
	}
	return weightLayout{}, false
}

// byIndex reads one family of numbered names, such as w1, w2 or w[0][1], with
// a bias that is named or has the number 0.
func byIndex(fields []field, d *learn.Data, noBias bool) (l weightLayout, ok bool) {
	biases, weights, ignored, ok := sortFamilies(fields)
	sizes, starts, whole := arrange(weights)
	if _, _, wholeBias := arrange(biases); !ok || !whole || biases != nil && (noBias || !wholeBias) {
		return l, false
	}
	l.ignored = ignored
	switch rows := len(biases); {
	case len(sizes) > 2:
		return l, false
	case len(sizes) == 2:
		// Programs differ in which index is the class's, so the shape or a word must tell.
		if l.rows = cmp.Or(rows, len(d.Classes)); sizes[0] == sizes[1] && !slices.Contains(weights[0].words[:1], "class") {
			return l, false
		} else if sizes[0] != l.rows {
			weights, sizes, starts = transpose(weights, sizes[1]), []int{sizes[1], sizes[0]}, []int{starts[1], starts[0]}
		}
		ok = sizes[0] == l.rows && (rows > 0 || noBias || starts[1] == 0)
	case rows > 0:
		l.rows, ok = rows, rows == 1 || rows == len(weights)
	default:
		l.assumed, ok = true, noBias || len(sizes) == 1 && starts[0] == 0
	}
	if l.columns = columnsOf(weights); ok && biases != nil {
		l.columns = nil
		for k, bias := range biases {
			width := len(weights) / len(biases)
			l.columns = append(append(l.columns, bias.column), columnsOf(weights[k*width:][:width])...)
		}
	}
	return l, ok
}

// sortFamilies groups names by their words. One family must be the weights, and at most one the biases.
func sortFamilies(fields []field) (biases, weights []field, ignored []int, ok bool) {
	families := map[string][]field{}
	for _, f := range fields {
		families[f.stem()] = append(families[f.stem()], f)
	}
	var biasLike, weightLike, others [][]field
	for _, stem := range slices.Sorted(maps.Keys(families)) {
		switch family := families[stem]; {
		case family[0].isBias(), stem == "c" && families["m"] != nil: // y = mx + c
			biasLike = append(biasLike, family)
		case family[0].endsIn(weightWords):
			weightLike = append(weightLike, family)
		default:
			others = append(others, family)
		}
	}
	switch {
	case weightLike != nil:
	case len(others) == 1 && others[0][0].indexes != nil && others[0][0].words != nil: // a0, a1
		weightLike, others = others, nil
	case others == nil && len(biasLike) == 1 && len(biasLike[0]) > 1: // b0, b1
		weightLike, biasLike = biasLike, nil
	}
	if len(weightLike) != 1 || len(biasLike) > 1 {
		return nil, nil, nil, false
	}
	return slices.Concat(biasLike...), weightLike[0], slices.Sorted(slices.Values(columnsOf(slices.Concat(others...)))), true
}

// arrange sorts a family by its indexes, and returns the size and start of each
// that varies. It is whole if they start at 0 or 1, and each combination is there once.
func arrange(family []field) (sizes, starts []int, whole bool) {
	if len(family) == 0 || slices.ContainsFunc(family, func(f field) bool { return len(f.indexes) != len(family[0].indexes) }) {
		return nil, nil, false
	}
	slices.SortFunc(family, func(a, b field) int { return slices.Compare(a.indexes, b.indexes) })
	first, last, cells := family[0].indexes, family[len(family)-1].indexes, 1
	for i := range first {
		outside := slices.ContainsFunc(family, func(f field) bool { return f.indexes[i] < first[i] || f.indexes[i] > last[i] })
		if outside || last[i] > len(family) && last[i] != first[i] || first[i] > 1 && (last[i] != first[i] || i == len(first)-1) {
			return nil, nil, false
		}
		if size := last[i] - first[i] + 1; size > 1 {
			sizes, starts, cells = append(sizes, size), append(starts, first[i]), min(cells*size, len(family)+1)
		}
	}
	distinct := slices.CompactFunc(slices.Clone(family), func(a, b field) bool { return slices.Equal(a.indexes, b.indexes) })
	return sizes, starts, cells == len(family) && len(distinct) == cells
}

func transpose(matrix []field, width int) (turned []field) {
	for column := range width {
		for at := column; at < len(matrix); at += width {
			turned = append(turned, matrix[at])
		}
	}
	return turned
}
