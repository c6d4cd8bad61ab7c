package typeset

import (
	"bytes"
	"image/color"
	"maps"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"codeberg.org/go-fonts/liberation/liberationserifbold"
	"codeberg.org/go-fonts/liberation/liberationserifregular"
	"github.com/go-text/typesetting/font/opentype"
	stdfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"

	"github.com/plaanim/plaanim/internal/paint"
	"github.com/plaanim/plaanim/internal/testenv"
	"github.com/plaanim/plaanim/internal/tex"
)

const size = 100

func regular() font.Font { return font.Font{Size: size} }
func bold() font.Font    { return font.Font{Size: size, Weight: stdfont.WeightBold} }

// openWith returns fonts for which only those in folder are installed.
func openWith(t testing.TB, folder string, files ...string) *Fonts {
	t.Helper()
	f, err := Open(files...)
	if err != nil {
		t.Fatal(err)
	}
	f.fallback.installed = sync.OnceValue(func() installed { return scanFonts([]string{folder}) })
	return f
}

func width(f *Fonts, s string, fnt font.Font) vg.Length {
	return text.Style{Font: fnt, Handler: f}.Width(s)
}

// stamps records the box of each glyph.
type stamps struct {
	recorder.Canvas
	ink []vg.Rectangle
}

func (c *stamps) Stamp(s *paint.Shape, at vg.Point) { c.ink = append(c.ink, bounds(s.Path).Add(at)) }

func ink(f *Fonts, s string, sty text.Style) []vg.Rectangle {
	var c stamps
	f.Draw(&c, s, sty, vg.Point{})
	return c.ink
}

func writeFile(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestLabelsNeedNoInstalledFont(t *testing.T) {
	f := openWith(t, "")
	f.fallback.installed = func() installed {
		t.Error("the installed fonts were looked at")
		return nil
	}
	signs := "−×·⋅‖∥≤≥≈≠ρηθΔ∇←→…éñßŷЖ₀₉₊ₐᵢᵪ⁰¹⁻ᵃᵀ"
	for _, fnt := range []font.Font{regular(), bold(), {Size: size, Style: stdfont.StyleItalic}} {
		for _, r := range signs {
			boxes := ink(f, string(r), text.Style{Font: fnt})
			if len(boxes) != 1 || boxes[0].Size().X <= 0 || width(f, string(r), fnt) <= 0 {
				t.Errorf("%#U has the ink %v", r, boxes)
			}
		}
	}
	if err := f.Err(); err != nil {
		t.Error(err)
	}
}

func TestSameWidth(t *testing.T) {
	f := openWith(t, t.TempDir())
	for _, c := range []struct{ name, a, b string }{
		{"composed and decomposed", "é", "e\u0301"},
		{"an accent with no composed form", "w", "w\u0304"},
		{"a tab", "a b", "a\tb"},
		{"invisible characters", "AV", "\ufeffA\u200b\u200d\ufe0f\x1b\u00ad\u202eV\r"},
		{"digits", "1111", "8080"},
		{"markup", "$x_1$", "$x_2$"},
	} {
		if a, b := width(f, c.a, regular()), width(f, c.b, regular()); a != b {
			t.Errorf("%s: %v and %v", c.name, a, b)
		}
	}
	if err := f.Err(); err != nil {
		t.Error(err)
	}
}

func TestKerning(t *testing.T) {
	f := openWith(t, "")
	got := width(f, "AV", regular()) - width(f, "A", regular()) - width(f, "V", regular())
	if want := -152.0 / 2048 * size; math.Abs(float64(got)-want) > 1e-9 {
		t.Errorf("AV is kerned by %v, want %v", got, want)
	}
}

func TestScriptsAndAccentsSitRight(t *testing.T) {
	boxes := ink(openWith(t, ""), "X1₁¹X\u0304", text.Style{Font: regular()})
	plain, low, high, letter, bar := boxes[1], boxes[2], boxes[3], boxes[4], boxes[5]
	if low.Min.Y >= plain.Min.Y || high.Max.Y <= plain.Max.Y || low.Size().Y >= plain.Size().Y {
		t.Errorf("1 is at %v, its subscript at %v, its superscript at %v", plain, low, high)
	}
	if bar.Min.Y <= letter.Max.Y || bar.Min.X < letter.Min.X || bar.Max.X > letter.Max.X {
		t.Errorf("the bar %v is not over the letter %v", bar, letter)
	}
}

func TestInkStaysInTheAlignedBox(t *testing.T) {
	f := openWith(t, "")
	const s = "Égypte\nxy|"
	for _, x := range []text.XAlignment{text.XLeft, text.XCenter, text.XRight} {
		for _, y := range []text.YAlignment{text.YBottom, text.YCenter, text.YTop} {
			sty := text.Style{Font: regular(), XAlign: x, YAlign: y, Handler: f}
			w, h := sty.Width(s), sty.Height(s)
			left, bottom := w*vg.Length(x), h*vg.Length(y)
			boxes := ink(f, s, sty)
			for _, b := range boxes {
				if b.Min.X < left || b.Max.X > left+w || b.Min.Y < bottom-0.1 || b.Max.Y > bottom+h {
					t.Errorf("aligned %v, %v: %v is outside the box", x, y, b)
				}
			}
			if baseline := boxes[len(boxes)-3].Min.Y; math.Abs(float64(baseline-bottom-descent*size)) > 1e-9 {
				t.Errorf("aligned %v: the last baseline is at %v, the box's bottom at %v", y, baseline, bottom)
			}
		}
	}
}

func TestUndrawableTextIsNamed(t *testing.T) {
	for s, want := range map[string][]string{
		"a猫狗": {"U+732B", "猫", "--font", "fonts-noto-cjk"},
		"a🐈":  {"U+1F408", "--font"},
		"קט":  {"U+05E7", "not supported"},
	} {
		f := openWith(t, t.TempDir())
		checked := f.Check(s)
		if f.Err() != nil {
			t.Errorf("Check of %q set Err", s)
		}
		if boxes := ink(f, s, text.Style{Font: regular()}); len(boxes) != strings.Count(s, "a") {
			t.Errorf("%q drew %d glyphs", s, len(boxes))
		}
		for _, err := range []error{checked, f.Err()} {
			for _, word := range want {
				if err == nil || !strings.Contains(err.Error(), word) {
					t.Errorf("%q: %v does not say %q", s, err, word)
				}
			}
		}
	}
}

// chosenFor returns the families and files of the fonts that were opened to set a line.
func chosenFor(f *Fonts, line string, fnt font.Font) (chosen []string) {
	width(f, line, fnt)
	for _, g := range slices.AppendSeq(f.fallback.given, maps.Values(f.fallback.installed())) {
		for _, e := range g.entries {
			if len(e.faces) > 0 {
				chosen = append(chosen, e.Family, filepath.Base(e.path))
			}
		}
	}
	return chosen
}

func TestHanTakesItsRegionsSansInItsWeight(t *testing.T) {
	noto := testenv.CJK(t)
	for _, c := range []struct {
		line   string
		forms  Letterforms
		region string
	}{{"骨", Simplified, "SC"}, {"骨", Traditional, "TC"}, {"骨", Japanese, "JP"}, {"骨の", Simplified, "JP"}, {"骨한", Traditional, "KR"}} {
		for _, way := range []struct {
			fonts *Fonts
			font  font.Font
			file  string
		}{
			{openWith(t, filepath.Dir(noto)), regular(), "NotoSansCJK-Regular.ttc"},
			{openWith(t, filepath.Dir(noto)), bold(), "NotoSansCJK-Bold.ttc"},
			{openWith(t, t.TempDir(), noto), regular(), filepath.Base(noto)},
		} {
			way.fonts.Letterforms = c.forms
			if got, want := chosenFor(way.fonts, c.line, way.font), []string{"Noto Sans CJK " + c.region, way.file}; !slices.Equal(got, want) {
				t.Errorf("%s: got %q, want %q", c.line, got, want)
			}
		}
	}
}

func TestFontsAreFoundThroughLinksAndAmongMacOSAssets(t *testing.T) {
	root, elsewhere := t.TempDir(), filepath.Dir(writeFile(t, "PingFang.ttc", liberationserifregular.TTF))
	assets := filepath.Join(root, "System/Library/AssetsV2/com_apple_MobileAsset_Font7")
	if err := os.MkdirAll(assets, 0o777); err != nil {
		t.Fatal(err)
	}
	for link, target := range map[string]string{"fonts": elsewhere, "again": elsewhere, "loop": assets, "broken": "absent"} {
		if err := os.Symlink(target, filepath.Join(assets, link)); err != nil {
			t.Skip(err)
		}
	}
	if found := scanFonts(macOSAssets(root))["pingfang"]; found == nil || len(found.paths) != 1 {
		t.Errorf("found %v", found)
	}
}

func TestVariableCFFWithoutHVARHasItsAdvances(t *testing.T) {
	if got := width(openWith(t, "", "testdata/cff2.otf"), "AAA", bold()); math.Abs(float64(got)-210) > 0.01 {
		t.Errorf("three letters of 0.7 em are %v wide", got)
	}
}

func TestInstalledFontsAreFoundWithoutAHome(t *testing.T) {
	testenv.CJK(t)
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"} {
		t.Setenv(name, filepath.Join(t.TempDir(), "absent"))
	}
	f, err := Open()
	if err != nil {
		t.Fatal(err)
	}
	if err := f.Check("猫, 狗, 鸟；密度　含糖率 ひらがな 한글"); err != nil {
		t.Error(err)
	}
}

func TestGivenFontsComeFirst(t *testing.T) {
	serif, serifBold := writeFile(t, "a.ttf", liberationserifregular.TTF), writeFile(t, "b.ttf", liberationserifbold.TTF)
	f := openWith(t, "", serif, serifBold)
	// The widths of "a" in Times and in Times Bold.
	for want, fnt := range map[float64]font.Font{44.4: regular(), 50: bold()} {
		if got := width(f, "a", fnt); math.Abs(float64(got)-want) > 0.1 {
			t.Errorf("a is %v wide, want %v", got, want)
		}
	}
	if err := openWith(t, "", testenv.CJK(t)).Check("猫"); err != nil {
		t.Errorf("from a collection: %v", err)
	}
}

// WenQuanYi's tables do not start on multiples of four bytes.
func TestFontWithUnalignedTables(t *testing.T) {
	data := bytes.Clone(liberationserifregular.TTF)
	loader, err := opentype.NewLoader(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	count := len(loader.Tables())
	for i := range count {
		data[12+16*i+11]++ // the low byte of the table's offset
	}
	data = bytes.Join([][]byte{data[:12+16*count], data[12+16*count:]}, []byte{0})
	shifted := openWith(t, "", writeFile(t, "a.ttf", data))
	if _, whole := shifted.glyphCache(sizedStyle{size: size}).glyph('g').face.(wholeFace); !whole {
		t.Fatal("the font was not parsed in full")
	}
	got := ink(shifted, "g", text.Style{Font: regular()})[0]
	want := ink(openWith(t, "", writeFile(t, "a.ttf", liberationserifregular.TTF)), "g", text.Style{Font: regular()})[0]
	if d := got.Max.Sub(want.Max); d.Dot(d) > 0.01 || math.Abs(float64(got.Min.Y-want.Min.Y)) > 0.1 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBadFontFiles(t *testing.T) {
	for _, path := range []string{
		filepath.Join(t.TempDir(), "absent.ttf"),
		t.TempDir(),
		writeFile(t, "empty.ttf", nil),
		writeFile(t, "text.ttf", []byte("this is not a font at all")),
		writeFile(t, "cut.ttf", liberationserifregular.TTF[:2000]),
	} {
		if _, err := Open(path); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: %v", path, err)
		}
	}
	folder := filepath.Dir(writeFile(t, "cut.ttf", liberationserifregular.TTF[:2000]))
	if err := openWith(t, folder).Check("猫"); err == nil {
		t.Error("a damaged installed font supplied a character")
	}
}

func TestConcurrentUse(t *testing.T) {
	want := ink(openWith(t, ""), "Step 12: wₜ₊₁", text.Style{Font: bold()})
	f := openWith(t, "")
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if got := ink(f, "Step 12: wₜ₊₁", text.Style{Font: bold()}); !reflect.DeepEqual(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
	group.Wait()
}

type idle struct{ vg.Canvas }

func (idle) SetColor(color.Color)         {}
func (idle) Stamp(*paint.Shape, vg.Point) {}

func BenchmarkOpen(b *testing.B) {
	for b.Loop() {
		if _, err := Open(); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkFirstTitle(b *testing.B) {
	for _, title := range []string{"Perceptron, step 112: 3 errors", "感知机，第 112 步", tex.Mark(`$x_1$`)} {
		b.Run(tex.Plain(title), func(b *testing.B) {
			for b.Loop() {
				f, _ := Open()
				width(f, title, bold())
				width(f, title, regular())
			}
		})
	}
}

func BenchmarkTitle(b *testing.B) {
	sty := text.Style{Font: bold(), Color: color.Black, Handler: openWith(b, "")}
	b.ReportAllocs()
	for b.Loop() {
		sty.Width("Perceptron, step 112: 3 errors")
		sty.Handler.Draw(idle{}, "Perceptron, step 112: 3 errors", sty, vg.Point{})
	}
}
