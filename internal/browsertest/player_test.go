package browsertest

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/internal/vector/vectortest"
)

const position = `$(".position").textContent`

// open loads a player, and waits for all of it.
func (b tab) open(page []byte, fragment string) {
	b.Helper()
	b.visit(saved(b, "player.html", page) + fragment)
	b.until(`$("main[aria-busy=false]")`)
}

// canvas returns what a canvas holds.
func (b tab) canvas(expression string) image.Image {
	b.Helper()
	_, encoded, _ := strings.Cut(b.eval(expression+".toDataURL()"), ",")
	picture, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	must(b, err)
	return picture
}

// served returns the address of a page, under an origin of its own.
func served(t testing.TB, page []byte, headers ...string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(headers); i += 2 {
			w.Header().Set(headers[i], headers[i+1])
		}
		_, _ = w.Write(page)
	}))
	t.Cleanup(func() { _ = server.Config.Close() })
	return server.URL + "/"
}

// wantPicture compares the player's canvas with a PNG file, with the window made to suit it.
func (b tab) wantPicture(file []byte, density int) {
	b.Helper()
	want, err := png.Decode(bytes.NewReader(file))
	must(b, err)
	size := want.Bounds().Size()
	b.resize(size.X/density, size.Y/density+300, float64(density))
	b.want(`$(".picture").width + " " + $(".picture").height`, fmt.Sprint(size.X, size.Y))
	if worst, where := vectortest.WorstBlock(b.canvas(`$(".picture")`), want); worst > 0.2 {
		b.Errorf("differs from the PNG by %.2f at %v", worst, where)
	}
}

func TestPlayer(t *testing.T) {
	pla := made(t, "x.html", "pla")
	inBrowsers(t, preferences{}, func(b tab) {
		b.run("it is the PNG's picture, at the screen's density", func(b tab) {
			for _, args := range [][]string{{"pla"}, {"softmax", "demo:blobs", "--theme", "dark"}, {"logistic", "--rows", "3000", "--panels", "data,loss"}} {
				b.open(made(b, "x.html", args...), "#step=last")
				// Alone, a PNG is laid out as a still.
				b.wantPicture(made(b, "x.png", append(args, "--scale", "2", "-o", "x.html")...), 2)
			}
		})
		b.run("it fills the window, whatever the scale", func(b tab) {
			b.resize(1920, 1080, 1)
			for _, page := range [][]byte{pla, made(b, "x.html", "pla", "--scale", "3")} {
				b.open(page, "")
				b.until(`$(".picture").height > 930 && $(".picture").height === $(".picture").offsetHeight && document.documentElement.scrollHeight === 1080`)
			}
		})
		b.run("the controls stay in a small window", func(b tab) {
			b.open(made(b, "x.html", "softmax", "demo:blobs"), "#step=last")
			for _, size := range [][2]int{{320, 568}, {640, 300}} {
				b.resize(size[0], size[1], 1)
				b.until(`$$("canvas, button, .slider, select, p").map(e => e.getBoundingClientRect())
					.every(r => r.height >= 19 && r.left >= 0 && r.right <= innerWidth && r.bottom <= innerHeight)`)
			}
		})
		b.run("panels stack on a phone", func(b tab) {
			b.resize(360, 740, 2)
			b.open(made(b, "x.html", "logistic", "--panels", "data,loss,weights"), "#step=last")
			b.until(`$(".picture").offsetWidth > 330 && $(".picture").offsetHeight > 3 * 280 && $(".play").getBoundingClientRect().bottom <= innerHeight`)
			b.until(`$(".picture").offsetWidth / reel.film.layouts[player.layout].width > 0.6`)
			b.resize(1280, 720, 1)
			b.until(`$(".picture").offsetWidth > 2 * $(".picture").offsetHeight`)
		})
		b.run("keys work whatever was clicked last", func(b tab) {
			for _, control := range []string{".previous", ".slider", ".speed", ".link"} {
				b.open(pla, "#step=1")
				if b.click(control); control == ".speed" {
					b.press(keyEscape)
				}
				b.press(keyHome + keyPageDown + keyPageDown + keyRight + keyRight + keyPageUp)
				b.want(`[`+position+`, $(".speed").value, location.hash]`, "Step 3 of 7,1,#step=3")
				b.press(" ")
				b.want(`[$(".play").ariaLabel, location.hash]`, "Pause,")
				b.press(keyEnd + keyLeft)
				b.want(`[`+position+`, $(".play").ariaLabel]`, "Step 6 of 7,Play")
			}
		})
		b.run("a button reached by Tab takes Space", func(b tab) {
			b.open(pla, "#step=3")
			b.press(keyTab + keyTab + " ")
			b.want(`[document.activeElement.className, location.hash]`, "previous,#step=2")
		})
		b.run("a step glides, and ends on a step", func(b tab) {
			b.open(pla, "#step=2")
			b.eval(`(window.seen = new Set(), player.onshow = () => seen.add(player.image), $(".speed").value = 0.5)`)
			b.click(".next")
			b.want(`location.hash`, "#step=3")
			b.until(`seen.size > 3 && player.image === reel.frames[3].image`)
			b.eval(`new Promise(paused => {
				player.onshow = () => reel.frames.some(f => f.image === player.image) || paused(player.onshow = () => {}, queueMicrotask(() => $(".play").click()));
				$(".play").click();
			})`)
			b.until(`location.hash === "#step=4" && player.image === reel.frames[4].image`)
		})
		b.run("links", func(b tab) {
			b.open(made(b, "x.html", "pla", "--explain"), "#step=last")
			b.want(position, "Step 7 of 7 · after the update")
			b.press(keyLeft)
			b.want(position, "Step 6 of 7 · before the update")
			b.eval(`location.hash = "#step=1"`)
			b.want(position, "Step 1 of 7 · after the update")
			b.press(keyRight)
			b.want(`[`+position+`, location.hash]`, "Step 1 of 7 · before the update,#frame=3")
		})
		b.run("a link is copied from an iframe of another origin", func(b tab) {
			inner := served(b, pla)
			b.visit(served(b, []byte(`<!doctype html><input><br><iframe width=600 height=600 src="`+inner+`#step=4"></iframe>`)))
			frame := b.frame()
			frame.click(".link")
			frame.want(`[$(".address").checkVisibility(), $(".address").value, $(".shared").textContent]`, "true,"+inner+"#step=4,The link is copied.")
			b.click("input")
			b.press(keyControl + "v")
			b.want(`$("input").value`, inner+"#step=4")
		})
		b.run("captions", func(b tab) {
			const caption = `$(".caption").textContent`
			b.open(made(b, "x.html", "pocket", "--explain", "--steps", "20"), "#step=last")
			b.until(`/^current w = \(.*\) .* pocket w = \(/.test(` + caption + `)`)
			b.open(made(b, "x.html", "ovo"), "#step=last")
			b.want(caption+`.match(/\w+ vs\.? \w+: w = \(/g).length`, "3")
			b.open(made(b, "x.html", "pla", "demo:xor", "--steps", "29", "--at", "9,2,5"), "#frame=2")
			b.want(position, "Step 2 of 29")

			dir := b.TempDir()
			writeFile(b, dir, "w.csv", "0.3,1,1\n4.3e-18,1,1\n")
			b.open(made(b, "x.html", "replay", "demo:notes", "--weights", dir+"/w.csv"), "#step=last")
			b.until(caption + `.startsWith("w = (0, 1, 1)")`)
		})
		b.run("a still has nothing to play", func(b tab) {
			b.open(made(b, "x.html", "data", "demo:xor"), "")
			b.press(" ")
			b.want(`$$("button, input, select").filter(e => e.checkVisibility()).map(e => e.className)`, "full")
		})
		b.run("the first frame shows before the rest has come", func(b tab) {
			page := made(b, "x.html", "logistic", "--solver", "sgd", "--frames", "all")
			rest := make(chan struct{})
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				const first = 40 << 10
				_, _ = w.Write(page[:first])
				_ = http.NewResponseController(w).Flush()
				select {
				case <-rest:
					_, _ = w.Write(page[first:])
				case <-r.Context().Done():
				}
			}))
			defer func() { _ = server.Config.Close() }()
			b.call("browsingContext.navigate", object{"context": b.context, "url": server.URL + "/#step=900", "wait": "none"}, nil)
			b.until(`$("main[aria-busy=true] .picture")?.offsetHeight > 500 && ` + position + `.endsWith("of 1000")`)
			close(rest)
			b.want(position, "Step 900 of 1000")
		})
		b.run("full screen", func(b tab) {
			b.open(pla, "")
			b.click(".full")
			b.want(`document.fullscreenElement?.tagName`, "MAIN")
			b.press("f")
			b.want(`document.fullscreenElement`, "null")
		})
	})
}
