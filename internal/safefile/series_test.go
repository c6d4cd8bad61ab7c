package safefile_test

import (
	"fmt"
	"maps"
	"testing"

	"github.com/plaanim/plaanim/internal/safefile"
	"github.com/plaanim/plaanim/internal/seal"
)

func TestPatterns(t *testing.T) {
	for path, want := range map[string]string{
		"f/%03d.png": "f/007.png", "%d.png": "7.png", "50%/a%s%02d.svg": "50%/a%s07.svg", "1%02d1.png": "1071.png",
	} {
		p, err := safefile.ParsePattern(path)
		must(t, err)
		if i, ok := p.Frame(want); p.Name(6) != want || !ok || i != 6 {
			t.Errorf("%s gives %s, and reads it as %d, %v", path, p.Name(6), i, ok)
		}
	}
	for _, path := range []string{"x.png", "100%.png", "a%20b.png"} {
		if p, err := safefile.ParsePattern(path); p != nil || err != nil {
			t.Errorf("%s gives %v, %v", path, p, err)
		}
	}
	for _, path := range []string{"%d/x.png", "%d-%d.png", "%3d.png", "%00d.png", "%0999999999999999999999d.png"} {
		_, err := safefile.ParsePattern(path)
		expectError(t, err, "%03d")
	}
	p, err := safefile.ParsePattern("f/%02d.png")
	must(t, err)
	must(t, p.Check(99))
	expectError(t, p.Check(100), "use f/%03d.png")
}

func TestAShorterSeriesRemovesOnlyOurSurplus(t *testing.T) {
	frame := func(number int) string { return string(seal.Bytes([]byte("<svg/>\n"), ".svg", number)) }
	kept := tree{
		"f/": "", "f/a00.svg": frame(7), "f/a007.svg": frame(7), "f/a7.svg": frame(7), "f/a107.svg": frame(107), "f/b07.svg": frame(7),
		"f/a07.svg.bak": frame(7), "f/a04.svg": frame(0), "f/a05.svg": "mine", "f/a70.svg": frame(7), "f/a10.svg/": "", "f/a11.svg": frame(11),
	}
	before := tree{"f/a01.svg": frame(1), "f/a02.svg": frame(2), "f/a03.svg": "vouched for", "f/a06.svg": "note " + frame(6), "f/a99.svg": frame(99)}
	maps.Copy(before, kept)
	plant(t, before)

	p, err := safefile.ParsePattern("f/a%02d.svg")
	must(t, err)
	b := safefile.Batch{Overwrite: safefile.Overwrite{Vouch: func(name string) bool { return name == "f/a03.svg" }}}
	write := func() {
		b.Protect("f/a11.svg")
		must(t, b.Series(p, 1))
		must(t, b.WriteFile(p.Name(0), []byte("new")))
		must(t, b.WriteFile("f/a12.svg", []byte(frame(12))))
	}
	write()
	b.Abort()
	expect(t, before)
	write()
	surplus, err := b.Commit()
	must(t, err)
	kept["f/a01.svg"], kept["f/a12.svg"], kept["f/a06.svg"] = "new", frame(12), before["f/a06.svg"]
	expect(t, kept)
	if got := fmt.Sprint(surplus); got != "{[f/a02.svg f/a03.svg f/a99.svg] [f/a04.svg f/a05.svg f/a06.svg f/a10.svg f/a11.svg f/a70.svg]}" {
		t.Errorf("the surplus is %s", got)
	}

	// Force removes a frame that was changed, and still nobody's own file.
	b.Force = true
	write()
	must(t, commit(&b))
	delete(kept, "f/a06.svg")
	expect(t, kept)
}
