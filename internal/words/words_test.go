package words

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestSlotsAreFilledOnce(t *testing.T) {
	if got, want := Fill(`{a} \hat{b} {ab}{`, "a", "{ab}", "ab", "2"), `{ab} \hat{b} 2{`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	var c Catalog
	if got := c.Count("heading.errors", 1) + ", " + c.Count("heading.errors", 0); got != "1 error, 0 errors" {
		t.Errorf("got %q", got)
	}
}

// Every call of Say or Count with a literal key must name an entry and fill its slots.
func TestTheSourceUsesTheCatalogRightly(t *testing.T) {
	var c Catalog
	slot, calls := regexp.MustCompile(`(?:^|[^\\\w^}])\{([a-z_]{2,})\}`), 0
	literal := func(e ast.Expr) (s string) {
		if lit, ok := e.(*ast.BasicLit); ok {
			s, _ = strconv.Unquote(lit.Value)
		}
		return s
	}
	check := func(n ast.Node) bool {
		call, _ := n.(*ast.CallExpr)
		if call == nil || len(call.Args) == 0 {
			return true
		}
		method, _ := call.Fun.(*ast.SelectorExpr)
		topic, name, isKey := strings.Cut(literal(call.Args[0]), ".")
		if method == nil || method.Sel.Name != "Say" && method.Sel.Name != "Count" || !isKey {
			return true
		}
		calls++
		text, ok := c.Topic(topic)[name]
		if !ok {
			t.Errorf("en/%s.toml has no entry %s, or cannot be read", topic, name)
		}
		for _, m := range slot.FindAllStringSubmatch(text, -1) {
			given := slices.ContainsFunc(call.Args, func(e ast.Expr) bool { return literal(e) == m[1] })
			if !given && !call.Ellipsis.IsValid() && (m[1] != "count" || method.Sel.Name != "Count") {
				t.Errorf("a call leaves {%s} of %s.%s unfilled", m[1], topic, name)
			}
		}
		return true
	}
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err == nil {
			ast.Inspect(file, check)
		}
		return err
	})
	if err != nil || calls == 0 {
		t.Errorf("%d calls were found: %v", calls, err)
	}
}
