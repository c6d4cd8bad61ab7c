package figure

import (
	"slices"
	"testing"
)

func TestApplicable(t *testing.T) {
	for _, c := range []struct {
		command, given, flag string
		applies              bool
		choices              []string
	}{
		{"linreg", "", "batch", false, nil},
		{"linreg", "solver=sgd", "batch", true, nil},
		{"linreg", "solver=exact", "rate", false, nil},
		{"linreg", "", "solver", true, []string{"gd", "sgd", "exact"}},
		{"ova", "", "zero", false, nil},
		{"ova", "base=pla", "zero", true, nil},
		{"ova", "base=pla", "l2", false, nil},
		{"pla", "", "xlim", true, nil},
		{"pla", "output=h.csv", "xlim", false, nil},
		{"pla", "", "l2", false, nil},
	} {
		flags := mustNew(t, Spec{Command: c.command, Settings: settings(c.given)}).Applicable()
		at := slices.IndexFunc(flags, func(f Flag) bool { return f.Name == c.flag })
		if (at >= 0) != c.applies {
			t.Errorf("%s %s: --%s applies: %v, want %v", c.command, c.given, c.flag, at >= 0, c.applies)
		} else if c.choices != nil && !slices.Equal(flags[at].Choices, c.choices) {
			t.Errorf("%s %s: --%s offers %q, want %q", c.command, c.given, c.flag, flags[at].Choices, c.choices)
		}
	}
}
