package main

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode"
)

// TestUsersTextCannotSteerTheTerminal puts escape codes wherever a file or an argument is quoted.
func TestUsersTextCannotSteerTheTerminal(t *testing.T) {
	t.Parallel()
	const codes = "\u009b2J\u202e\x1b[31m"
	dir := t.TempDir()
	var table strings.Builder
	table.WriteString("a" + codes + ",b,words" + codes + ",label\n")
	table.WriteString(strings.Repeat("3,3,p,yes"+codes+"\n4,3,q,yes"+codes+"\n1,1,r,no\n", 200))
	writeFile(t, table.String(), dir, "points.csv")

	for _, args := range [][]string{
		{"pla", "points.csv", "-o", "h.csv"},
		{"pla", "points.csv", "-o", "h.csv", "--json"},
		{"pla", "points.csv", "--features", "c"},
		{"pla", "-o", "x" + codes[:len("\u009b2J")] + ".png", "--markdown"},
		{"pla", "missing" + codes},
		{"pla", "--" + codes},
		{codes},
	} {
		end := finish(t, command(t, dir, "plaanim", args...))
		printed := end.stdout + end.stderr
		if strings.ContainsFunc(printed, func(r rune) bool { return r != '\n' && unicode.IsControl(r) || r == '\u202e' }) || !strings.Contains(printed, "2J") {
			t.Errorf("%q prints %q; want the text, with its codes escaped", args, printed)
		}
		var summary struct{ Classes []string }
		if strings.HasPrefix(end.stdout, "{") && (json.Unmarshal([]byte(end.stdout), &summary) != nil || summary.Classes[1] != "yes"+codes) {
			t.Errorf("the JSON %s does not hold the class as it was", end.stdout)
		}
	}
}
