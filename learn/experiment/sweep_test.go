package experiment_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/learn/experiment"
)

func TestParseValues(t *testing.T) {
	for _, c := range []struct {
		text  string
		whole bool
		want  string
	}{
		{"0..3", true, "[0 1 2 3]"}, {"3..1", true, "[3 2 1]"}, {"5, 20,67", true, "[5 20 67]"}, {"1..10:8", true, "[1 2 3 4 5 7 10]"},
		{"1e-3..1e1", false, "[0.001 0.01 0.1 1 10]"}, {"0.3..50", false, "[0.3 3 30]"}, {"100..1", false, "[100 10 1]"},
		{"0.01..1:5", false, "[0.01 0.0316227766017 0.1 0.316227766017 1]"}, {"0,.5", false, "[0 0.5]"}, {"2..2", false, "[2]"},
		{"0..1", false, "above 0"}, {"0.1..0.5", false, "0.1..0.5:10"}, {"1...9", true, "two dots"}, {"1.5..3", true, "whole"},
		{"1..9:1", false, "from 2"}, {"0..10000", true, "limit"}, {"1,,2", false, "not a finite"}, {"1,inf", false, "not a finite"},
	} {
		values, err := experiment.ParseValues(c.text, c.whole)
		if err == nil && fmt.Sprint(values) != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v, %v; want %s", c.text, values, err, c.want)
		}
	}
}

func FuzzParseValues(f *testing.F) {
	for _, seed := range []string{"0..9", "1e-10..1e2", "0.01..1:20", "1,2", "1.7e308..5e-324"} {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, text string, whole bool) {
		values, err := experiment.ParseValues(text, whole)
		if err == nil && (len(values) == 0 || len(values) > experiment.MaxValues) {
			t.Fatalf("%d values", len(values))
		}
		for _, v := range values {
			if math.IsNaN(v) || math.IsInf(v, 0) || whole && v != math.Trunc(v) {
				t.Fatalf("the value %v", v)
			}
		}
	})
}
