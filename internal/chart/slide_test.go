package chart

import (
	"slices"
	"testing"

	"github.com/plaanim/plaanim/internal/typeset"
)

func TestTextOnASlideBreaksBeforeItShrinks(t *testing.T) {
	fonts, err := typeset.Open()
	if err != nil {
		t.Fatal(err)
	}
	s := &Style{Fonts: fonts, Least: 16}
	for text, want := range map[string][]string{
		"6 errors": {"6 errors"},
		"6 errors  ·  loss 0.1425  ·  after 3379 steps":  {"6 errors  ·  loss 0.1425", "after 3379 steps"},
		"errors: training 17.0%, test 8.0% or more":      {"errors: training 17.0%,", "test 8.0% or more"},
		"the width of the petal in centimetres when dry": {"the width of the petal in", "centimetres when dry"},
	} {
		style := Fitted(s.Text(12, 1), text, 180)
		if got := style.Handler.Lines(text); !slices.Equal(got, want) || style.Font.Size != 16 || style.Width(text) > 180 {
			t.Errorf("%q is set as %q at %v, want %q at 16", text, got, style.Font.Size, want)
		}
	}
	const word = "a_column_name_with_no_place_to_break_it"
	if width := Fitted(s.Text(16, 1), word, 180).Width(word); width > 180.5 {
		t.Errorf("a long word is %v wide", width)
	}
}
