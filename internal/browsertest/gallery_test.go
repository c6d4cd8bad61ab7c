package browsertest

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"
)

const manifest = `
[figures.a]
command = "pla"
output = "a.gif"
[figures.b]
command = "pocket"
scale = 2
output = "b.png"
[figures.player]
command = "pla"
output = "player.html"
[figures.slides]
command = "pla"
output = "slides.pdf"
[figures."向量 图"]
command = "logistic"
panels = "data,loss"
output = "c.svg"
[figures.z]
command = "linreg"
output = "z.gif"
`

func newGallery(t testing.TB) (dir, address string) {
	dir = t.TempDir()
	writeFile(t, dir, "figures.toml", manifest)
	plaanim(t, dir, "build", "--index")
	return dir, fileURL(filepath.Join(dir, "index.html"))
}

func TestGallery(t *testing.T) {
	inBrowsers(t, preferences{}, func(b tab) {
		dir, address := newGallery(b)
		b.run("every figure has a picture, a description and a place in the contents", func(b tab) {
			b.visit(address)
			b.want(`$$("nav a").map(a => a.textContent)`, "a,b,player,slides,向量 图,z")
			b.until(`$$("section").every(s => s.querySelector("img, iframe").offsetHeight > 300 && / rows of /.test(s.innerText))`)
			b.want(`[$("#b img").getAttribute("width"), $("#slides img").naturalWidth]`, "600,600")
		})
		b.run("links land on their figure before the pictures have come", func(b tab) {
			const tops = `$$("section").map(s => Math.round(s.offsetTop / 4))`
			b.visit(address)
			b.eval(`Promise.all($$("img").map(img => (img.loading = "eager", img.decode())))`)
			loaded := b.eval(tops)
			b.click("nav li:nth-child(5) a")
			b.until(`Math.abs($(":target").getBoundingClientRect().top) < 2 && $(":target").id === "向量 图"`)
			b.visit(address)
			b.want(tops, loaded)
			b.until(`$$("img").every(img => img.getAttribute("width") > 0 && img.getAttribute("height") > 0)`)
		})
		b.run("a picture stands only over the command that made it", func(b tab) {
			const a = `[$("#a code").textContent, $("#a img") !== null, $("#a .fault")?.textContent]`
			writeFile(b, dir, "figures.toml", strings.Replace(manifest, `"pla"`, `"ova"`, 1))
			plaanim(b, dir, "build", "--only", "b", "--index")
			b.visit(address)
			b.want(a, "plaanim ova -o a.gif,false,Out of date. Run plaanim build to see this figure.")
			writeFile(b, dir, "figures.toml", strings.Replace(manifest, `"pla"`, `"ovo"`, 1))
			plaanim(b, dir, "build")
			b.visit(address)
			b.want(a, "plaanim ovo -o a.gif,true,")
			b.want(`$("#slides img").naturalWidth`, "600")
		})
	})
}

func TestReducedMotion(t *testing.T) {
	_, address := newGallery(t)
	pla := made(t, "x.html", "pla")
	inBrowsers(t, preferences{reducedMotion: true}, func(b tab) {
		b.run("a player waits, and steps without gliding", func(b tab) {
			b.open(pla, "")
			b.want(`[`+position+`, $(".play").ariaLabel]`, "Step 0 of 7,Play")
			b.want(`($(".next").click(), `+position+`)`, "Step 1 of 7")
		})
		b.run("a gallery's GIFs wait", func(b tab) {
			b.visit(address)
			const state = `[$("#a button").textContent, $("#a canvas").checkVisibility(), getComputedStyle($("#a img")).opacity]`
			b.want(state, "Play,true,0")
			b.want(`$("#a canvas").width`, "600")
			still := pixelsOf(b.screenshot())
			b.eval(`$("#a canvas").style.visibility = "hidden"`)
			if bytes.Equal(still, pixelsOf(b.screenshot())) {
				b.Error("nothing stands in for the GIF")
			}
			b.click("#a button")
			b.want(state, "Pause,false,1")
		})
	})
}
