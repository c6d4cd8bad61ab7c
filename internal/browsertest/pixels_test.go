package browsertest

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/plaanim/plaanim/gifout"
)

// boxes is an animation in pixels. Each frame adds a flat, speckled or noisy box to the last.
type boxes []*image.Paletted

func newBoxes(frames, width, height, colors int) (b boxes) {
	random, palette := rand.New(rand.NewPCG(uint64(frames), uint64(colors))), make(color.Palette, colors)
	for i := range palette {
		palette[i] = color.RGBA{uint8(255 - 37*i), uint8(255 - 91*i), uint8(255 - 53*i), 255}
	}
	for i := range frames {
		frame := image.NewPaletted(image.Rect(0, 0, width, height), palette)
		box := frame.Rect
		if i > 0 {
			copy(frame.Pix, b[i-1].Pix)
			box = image.Rect(random.IntN(width+1), random.IntN(height+1), random.IntN(width+1), random.IntN(height+1))
		}
		first, spread, oneIn := random.IntN(colors), []int{colors, 1, 2}[i%3], []int{1, 1, 2, 40}[i%4]
		for p := range box.Dx() * box.Dy() {
			if random.IntN(oneIn) == 0 {
				frame.SetColorIndex(box.Min.X+p%box.Dx(), box.Min.Y+p/box.Dx(), uint8((first+random.IntN(spread))%colors))
			}
		}
		b = append(b, frame)
	}
	return b
}

func (b boxes) Len() int                               { return len(b) }
func (b boxes) Bounds() image.Rectangle                { return b[0].Rect }
func (b boxes) Palette() color.Palette                 { return b[0].Palette }
func (b boxes) Paint(i int, dst *image.Paletted) error { copy(dst.Pix, b[i].Pix); return nil }

func playerOf(t testing.TB, src gifout.Source, timing gifout.Timing, p gifout.Player) []byte {
	t.Helper()
	var page bytes.Buffer
	must(t, gifout.Encode(t.Context(), src, timing, gifout.HTML(&page, p)))
	return page.Bytes()
}

func pixelsOf(picture image.Image) []byte {
	plain := image.NewRGBA(picture.Bounds())
	draw.Draw(plain, plain.Rect, picture, picture.Bounds().Min, draw.Src)
	return plain.Pix
}

func TestPlayerOfPixels(t *testing.T) {
	inBrowsers(t, preferences{}, func(b tab) {
		b.run("any frame in any order", func(b tab) {
			for _, src := range []boxes{newBoxes(1000, 120, 90, 40), newBoxes(3, 256, 288, 255), newBoxes(9, 1, 1, 1), newBoxes(30, 67, 5, 3)} {
				b.open(playerOf(b, src, gifout.Timing{}, gifout.Player{}), "#frame=1")
				for _, i := range []int{999, 0, 500, 499, 501, 8, 7, 998} {
					i %= src.Len()
					b.eval(fmt.Sprintf(`($(".slider").value = %d, $(".slider").dispatchEvent(new Event("input")))`, i))
					if got := b.canvas(`reel.film.unscaled.canvas`); !bytes.Equal(pixelsOf(got), pixelsOf(src[i])) {
						b.Errorf("frame %d of %d is not what was painted", i, src.Len())
					}
				}
			}
		})
		b.run("speed and number of plays", func(b tab) {
			b.open(playerOf(b, newBoxes(3, 20, 20, 2), gifout.Timing{Interval: 2 * time.Minute, Plays: 2}, gifout.Player{}), "")
			// A clock of our own, which jumps to each timer.
			b.want(`(() => {
				let now = 0, timer, seen = [];
				performance.now = () => now;
				window.setTimeout = (wake, delay) => { if (delay > 1000) timer = () => { timer = null; now += delay; wake(); }; };
				$(".speed").value = 4;
				$(".speed").dispatchEvent(new Event("change"));
				while (timer && seen.length < 20) { timer(); seen.push(now / 1000 + "s:" + $(".slider").value); }
				return [seen, $(".position").textContent, $(".play").ariaLabel];
			})()`, "30s:1,60s:2,90s:0,120s:1,150s:2,180s:2,Frame 3 of 3,Play")
		})
		b.run("text stays text", func(b tab) {
			const hostile = `</script></noscript></title><b>"a|b", 50% & $x_1$ {{words}} 鸢尾 <!--`
			text := func(i int) string { return fmt.Sprint(hostile, "\n", i) }
			b.open(playerOf(b, newBoxes(5, 20, 20, 2), gifout.Timing{}, gifout.Player{
				Title: hostile, Description: hostile, Caption: text, Position: text, Words: map[string]string{"next": hostile, "language": hostile},
			}), "#frame=4")
			for _, place := range []string{`document.title`, `$(".picture").ariaLabel`, `$(".next").ariaLabel`} {
				b.want(place, hostile)
			}
			b.want(`$(".caption").textContent + $(".position").textContent`, text(3)+text(3))
			b.want(`$$("b").length + performance.getEntriesByType("resource").length`, "0")
			b.until(`$$("button, .slider, select").every(control => control.ariaLabel)`)
		})
		b.run("the last frame where scripts are off", func(b tab) {
			src := newBoxes(3, 400, 300, 9)
			b.resize(400, 300, 1)
			b.visit(served(b, playerOf(b, src, gifout.Timing{}, gifout.Player{}), "Content-Security-Policy", "sandbox"))
			if !bytes.Equal(pixelsOf(b.screenshot()), pixelsOf(src[2])) {
				b.Error("the page shows something else")
			}
		})
	})
}
