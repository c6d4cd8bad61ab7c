package frames

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/plaanim/plaanim/internal/tex"
	"github.com/plaanim/plaanim/learn"
)

// symbolFor returns the source of the symbol for a column that is named as one: x, x1, x2… or y.
func symbolFor(s *Setup, column string) (source string, ok bool) {
	index, isFeature := strings.CutPrefix(column, "x")
	switch {
	case column == "y":
		return tex.Quote(s.Say("terms.symbol_target")), true
	case !isFeature || strings.Trim(index, "0123456789") != "" || len(index) > 6:
		return "", false
	case index != "":
		index = "_{" + index + "}"
	}
	return tex.Quote(s.Say("terms.symbol_feature")) + index, true
}

// columnName returns a column's name as it is drawn: as it is, but x1 as x₁.
func columnName(s *Setup, column string) string {
	if source, ok := symbolFor(s, column); ok {
		return tex.Math(source)
	}
	return column
}

func targetName(s *Setup, d *learn.Data) string { return columnName(s, cmp.Or(d.Label, "y")) }

func weightName(s *Setup, term int) string {
	return tex.Math(tex.Quote(s.Say("terms.symbol_weight")) + "_{" + strconv.Itoa(term) + "}")
}

// termNames names a model's terms as they are drawn. The first is the bias.
func termNames(s *Setup, r *Track) []string {
	sources := make([]string, len(r.Data.Features))
	for i, feature := range r.Data.Features {
		sources[i], _ = symbolFor(s, feature)
	}
	names := r.Model.Terms(r.Data.Features)
	if !slices.Contains(sources, "") {
		for i, term := range r.Model.Terms(sources) {
			names[i] = tex.Math(strings.ReplaceAll(term, "·", " "))
		}
	}
	names[0] = s.Say("curves.bias")
	return names
}

// rowNames names a model's rows of weights.
func rowNames(s *Setup, r *Track) []string {
	classes := classNames(r.Data)
	names := r.Model.RowNames(classes)
	if r.Model.Rule == learn.Vote {
		for i, pair := range r.Model.Pairs() {
			names[i] = s.Say("data.versus", "positive", classes[pair[0]], "negative", classes[pair[1]])
		}
	}
	return names
}
