package frames

import (
	"strconv"
	"strings"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

// legendRadius is a marker's in a legend, however small it is in the panel.
const legendRadius = 5.5

// rowEntries names the classes and the test rows.
func rowEntries(s *Setup, d *learn.Data, marks []chart.Mark) (entries []chart.Entry) {
	// Bare numbers say nothing without the name of their column.
	if name := strings.ToLower(d.Label); len(d.Classes) > 0 && name != "" && name != "y" && name != "label" {
		if _, err := strconv.ParseFloat(d.Classes[0], 64); err == nil {
			entries = append(entries, chart.Remark(s.Say("data.label", "label", d.Label)))
		}
	}
	for class, name := range classNames(d) {
		entries = append(entries, chart.SymbolEntry(name, s.Symbol(marks[class], legendRadius, false)))
	}
	if s.Options.Test != nil {
		hollow := chart.Mark{Color: s.Ink, Strength: chart.MutedInk, Marker: Circle}
		if d.Classes == nil {
			hollow = marks[0]
		}
		entries = append(entries, chart.SymbolEntry(s.Say("data.test_rows"), s.Symbol(hollow, legendRadius, true)))
	}
	return entries
}

// addSampleRemark says so where only some of the rows are shown.
func addSampleRemark(p *dataPlot) {
	if n := p.data.Len(); n > p.rows.most() && p.sampled != "" {
		p.name(chart.Remark(p.Say(p.sampled, "shown", strconv.Itoa(p.rows.most()), "rows", strconv.Itoa(n))).Essential())
	}
}

// classNames gives the labels -1 and 1 the signs that a lecture writes.
func classNames(d *learn.Data) []string {
	if len(d.Classes) == 2 && d.Classes[0] == "-1" && d.Classes[1] == "1" {
		return []string{"−1", "+1"}
	}
	return d.Classes
}
