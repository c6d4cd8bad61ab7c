package gifout_test

import (
	"bytes"
	"context"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"pgregory.net/rapid"

	"github.com/plaanim/plaanim/gifout"
	"github.com/plaanim/plaanim/internal/testenv"
)

func encodeHTML(t testing.TB, src gifout.Source, timing gifout.Timing, player gifout.Player) []byte {
	t.Helper()
	var page bytes.Buffer
	must(t, gifout.Encode(t.Context(), src, timing, gifout.HTML(&page, player)))
	return page.Bytes()
}

func TestPlayerIsSmallEvenWhereCaptionsOutweighFrames(t *testing.T) {
	player := gifout.Player{
		Step: func(i int) int { return i * i / 7 },
		Caption: func(i int) string {
			r := rand.New(rand.NewPCG(uint64(i), 0))
			return fmt.Sprintf("w = [%.6g, %.6g, %.6g] · %d errors of 1,000 · loss %.6g", r.NormFloat64(), r.NormFloat64(), r.NormFloat64(), r.IntN(999), r.Float64())
		},
	}
	for _, src := range []film{movingLine(1, 1, 1), movingLine(1000, 1, 1), movingLine(1000, 64, 64)} {
		page, animation := encodeHTML(t, src, gifout.Timing{}, player), encodeGIF(t, src, gifout.Timing{})
		if len(page) > 2*len(animation)+30_000 {
			t.Errorf("the player has %d bytes and the GIF %d", len(page), len(animation))
		}
	}
}

func TestIsPlayer(t *testing.T) {
	for _, frames := range []int{1, 400} {
		page := string(encodeHTML(t, movingLine(frames, 64, 64), gifout.Timing{}, gifout.Player{Title: "a\r\nb"}))
		for i, c := range []struct {
			content string
			want    bool
		}{
			{page, true},
			{strings.ReplaceAll(page, "\n", "\r\n"), true},
			{strings.Replace(page, "</main>", "<p>My notes</p></main>", 1), false},
			{page + "My notes", false},
			{page[:len(page)/2], false},
			{page[:60], false},
			{"<!DOCTYPE html><p>plaanim", false},
			{"", false},
		} {
			if gifout.IsPlayer(strings.NewReader(c.content)) != c.want {
				t.Errorf("%d frames, case %d: want %v", frames, i, c.want)
			}
		}
	}
}

// tab drives a page in the browser.
type tab struct {
	testing.TB
	ctx context.Context
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	must(b, chromedp.Do(b.ctx, steps...))
}

func (b tab) load(page []byte, fragment string) {
	b.Helper()
	path := filepath.Join(b.TempDir(), "page.html")
	must(b, os.WriteFile(path, page, 0o666))
	b.do(chromedp.Navigate((&url.URL{Scheme: "file", Path: filepath.ToSlash(path), Fragment: fragment}).String()))
}

func (b tab) open(page []byte, fragment string) {
	b.Helper()
	b.load(page, fragment)
	b.until(`document.querySelector("main[data-prepared]") !== null`)
}

func (b tab) until(condition string) {
	b.Helper()
	if _, err := chromedp.Run(b.ctx, chromedp.Poll[bool](condition, chromedp.WithPollingInterval(5*time.Millisecond))); err != nil {
		b.Fatalf("waiting for %s: %v", condition, err)
	}
}

// want checks the value of an expression, in which an id names its element.
func (b tab) want(expression, want string) {
	b.Helper()
	got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if must(b, err); got != want {
		b.Errorf("%s is %q, want %q", expression, got, want)
	}
}

func (b tab) wantFrame(src gifout.Source, i int) {
	b.Helper()
	b.want(fmt.Sprintf(`(slider.value = %d, slider.dispatchEvent(new Event("input")),
		~picture.getContext("2d").getImageData(0, 0, picture.width, picture.height).data.reduce((sum, byte) => {
			sum ^= byte;
			for (let bit = 0; bit < 8; bit++) sum = sum >>> 1 ^ 0xedb88320 & -(sum & 1);
			return sum;
		}, -1) >>> 0)`, i), fmt.Sprint(crc32.ChecksumIEEE(painted(b, src, i).Pix)))
}

func (b tab) preferMotion(preference string) {
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: preference}},
	})
	must(b, err)
}

func TestPlayerInABrowser(t *testing.T) {
	ctx := testenv.Browser(t)
	scenario := func(name string, play func(b tab)) { t.Run(name, func(t *testing.T) { play(tab{t, ctx}) }) }
	line := movingLine(1000, 120, 90)
	const hostile = `</script></noscript></title><b>"a|b", 50% & $x_1$ {{notes}} 鸢尾 <!--`
	page := encodeHTML(t, line, gifout.Timing{}, gifout.Player{
		Title: hostile, Description: hostile,
		Step:    func(i int) int { return i / 2 * 10 },
		Caption: func(i int) string { return fmt.Sprint(hostile, "\n", i) },
	})

	scenario("any frame in any order", func(b tab) {
		b.open(page, "")
		for _, i := range []int{999, 0, 500, 499, 501, 8, 7, 998} {
			b.wantFrame(line, i)
		}
		for seed := range 5 {
			src := rapid.Custom(randomFilm).Example(seed)
			b.open(encodeHTML(b, src, gifout.Timing{}, gifout.Player{}), "")
			b.wantFrame(src, src.Len()-1)
			b.wantFrame(src, 0)
		}
		many := image.Rect(0, 0, 256, 288)
		noise, random := make([]byte, many.Dx()*many.Dy()), rand.New(rand.NewPCG(1, 1))
		for i := range noise {
			noise[i] = byte(random.IntN(1 + i/300))
		}
		src := recorded(many, 255, noise)
		b.open(encodeHTML(b, src, gifout.Timing{}, gifout.Player{}), "")
		b.wantFrame(src, 0)
	})
	scenario("text stays text", func(b tab) {
		b.open(page, "frame=4")
		b.want(`document.title`, hostile)
		b.want(`picture.ariaLabel`, hostile)
		b.want(`caption.textContent`, hostile+"\n3")
		b.want(`document.querySelectorAll("b").length + performance.getEntriesByType("resource").length`, "0")
		b.want(`[...document.querySelectorAll("button, input, select, a")].every(control => control.ariaLabel)`, "true")
	})
	scenario("buttons, keys and links", func(b tab) {
		b.open(page, "step=52")
		const state = `[slider.value, position.textContent, link.hash, play.ariaLabel]`
		b.want(state, "10,Step 50 of 4990,#step=50,Play")
		b.do(chromedp.Click(chromedp.CSS("#next")))
		b.want(state, "11,Step 50 of 4990,#frame=12,Play")
		b.do(chromedp.Click(chromedp.CSS("#previous")), chromedp.KeyEvent(kb.ArrowLeft+kb.ArrowLeft+kb.ArrowLeft+kb.ArrowRight), chromedp.Click(chromedp.CSS("#link")))
		b.want(`[slider.value, location.hash]`, "8,#step=40")
		b.do(chromedp.KeyEvent(kb.End + kb.ArrowRight))
		b.want(`slider.value`, "999")
		b.do(chromedp.KeyEvent(kb.Home + " "))
		b.until(`slider.value > 2 && play.ariaLabel === "Pause"`)
		b.do(chromedp.Click(chromedp.CSS("#play")))
		b.want(`play.ariaLabel`, "Play")
		b.want(`location.hash = "#step=700"`, "#step=700")
		b.until(`slider.value == 140`)
		b.want(`(next.click(), link.click(), next.click(), addEventListener("hashchange", () => window.heard = true), slider.value)`, "142")
		b.until(`window.heard === true`)
		b.want(`slider.value`, "142")
	})
	scenario("speed and number of plays", func(b tab) {
		b.open(encodeHTML(b, movingLine(3, 20, 20), gifout.Timing{Interval: 2 * time.Minute, Plays: 2}, gifout.Player{}), "")
		// A clock of our own, which jumps to each timer.
		b.want(`(() => {
			let now = 0, timer, seen = [];
			performance.now = () => now;
			window.setTimeout = (wake, delay) => { timer = () => { timer = null; now += delay; wake(); }; };
			speed.value = 4;
			speed.dispatchEvent(new Event("change"));
			while (timer && seen.length < 20) { timer(); seen.push(now / 1000 + "s:" + slider.value); }
			return [seen, position.textContent, play.ariaLabel];
		})()`, "30s:1,60s:2,90s:0,120s:1,150s:2,180s:2,Frame 3 of 3,Play")
	})
	scenario("reduced motion", func(b tab) {
		b.preferMotion("reduce")
		b.open(page, "")
		b.want(`[slider.value, play.ariaLabel]`, "0,Play")
		b.preferMotion("no-preference")
		b.open(page, "")
		b.want(`play.ariaLabel`, "Pause")
	})
	scenario("small windows", func(b tab) {
		b.open(encodeHTML(b, movingLine(2, 1200, 600), gifout.Timing{}, gifout.Player{
			Step: func(i int) int { return 100_000 * i }, Caption: func(int) string { return strings.Repeat("0.12345, ", 9) },
		}), "frame=2")
		for _, size := range [][2]int64{{320, 568}, {640, 300}, {1400, 900}} {
			b.do(chromedp.EmulateViewport(size[0], size[1]))
			b.want(`[...document.querySelectorAll("canvas, button, input, select, a, p")].map(e => e.getBoundingClientRect())
				.every(r => r.height >= 20 && r.left >= 0 && r.right <= innerWidth && r.bottom <= innerHeight)`, "true")
		}
	})
	scenario("the GIF where scripts are off", func(b tab) {
		_, err := chromedp.Call(ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
		must(b, err)
		b.do(chromedp.EmulateViewport(120, 90))
		src := movingLine(3, 120, 90)
		b.load(encodeHTML(b, src, gifout.Timing{Interval: gifout.MinInterval, Plays: 1}, gifout.Player{}), "")
		for shown := false; !shown; { // until the browser's time limit
			shot, err := chromedp.Run(ctx, chromedp.CaptureScreenshot())
			must(b, err)
			picture, err := png.Decode(bytes.NewReader(shot))
			must(b, err)
			shown = bytes.Equal(rgba(picture).Pix, painted(b, src, 2).Pix)
		}
	})
}

// BenchmarkPlayerSeek moves the slider at random over 1,000 frames of 600x600.
func BenchmarkPlayerSeek(b *testing.B) {
	page := tab{b, testenv.Browser(b)}
	page.open(encodeHTML(b, movingLine(1000, 600, 600), gifout.Timing{}, gifout.Player{}), "frame=1000")
	loaded, err := chromedp.Run(page.ctx, chromedp.Evaluate[float64]("performance.now()"))
	must(b, err)
	for i := 0; b.Loop(); i++ {
		page.want(fmt.Sprintf(`(slider.value = %d, slider.dispatchEvent(new Event("input")))`, i*389%1000), "true")
	}
	b.ReportMetric(loaded, "ms-to-load")
}
