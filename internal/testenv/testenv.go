// Package testenv finds what some tests need beyond Go: reference data,
// other people's programs and fonts. A test whose need is not met is skipped,
// unless PLAANIM_SKIP_NOTHING is set: then it fails, so that a green run has run it all.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Shared returns the path of a file in the folder "shared" beside the checkout.
func Shared(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(t), "..", "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		absent(t, err)
	}
	return path
}

// Root returns the folder of the checkout.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "cmd", "plaanim")); err == nil {
			return dir
		}
	}
	t.Fatal("the test runs outside the checkout")
	return ""
}

// Program returns the path of a program on PATH.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		absent(t, err)
	}
	return path
}

// CJK returns the path of the Noto Sans CJK collection, as Debian's
// fonts-noto-cjk installs it.
func CJK(t testing.TB) string {
	t.Helper()
	const path = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc"
	if _, err := os.Stat(path); err != nil {
		absent(t, err)
	}
	return path
}

func absent(t testing.TB, why error) {
	t.Helper()
	if os.Getenv("PLAANIM_SKIP_NOTHING") != "" {
		t.Fatalf("PLAANIM_SKIP_NOTHING is set, and this test lacks what it needs: %v", why)
	}
	t.Skip(why)
}
