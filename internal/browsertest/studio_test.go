package browsertest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/plaanim/plaanim/internal/testenv"
)

const (
	recipe = `$("#recipe").textContent`
	// A line parts its classes.
	points = "a,b,kind\n0,0,cat\n1,3,cat\n9,7,dog\n10,10,dog\n"
)

// studio starts one in a folder, and opens it.
func (b tab) studio(dir string, args ...string) (address string) {
	b.Helper()
	address = start(b, command(dir, append([]string{"studio", "--no-open"}, args...)...), `^(http://127\.0\.0\.1:.*)`)
	b.visit(address)
	b.settle()
	return address
}

func (b tab) settle() {
	b.Helper()
	b.until(`$("#card[aria-busy=false]")`)
}

// choose picks from a list, whose open menu is the system's and cannot be clicked.
func (b tab) choose(selector, value string) {
	b.Helper()
	b.eval(fmt.Sprintf(`($(%q).value = %q, $(%[1]q).dispatchEvent(new Event("change")))`, selector, value))
	b.settle()
}

func (b tab) fillIn(selector, text string) {
	b.Helper()
	b.settle() // The controls move as they come to apply.
	b.click(selector)
	b.press(keyControl + "a" + keyDelete + text)
	b.settle()
}

// at returns where in the window a place of the data is.
func (b tab) at(x, y float64) (p image.Point) {
	b.Helper()
	must(b, json.Unmarshal([]byte(b.eval(fmt.Sprintf(`(([v], r) => JSON.stringify({
		X: Math.round(r.x + r.width * (v.left + (v.right - v.left) * (%g - v.x[0]) / (v.x[1] - v.x[0]))),
		Y: Math.round(r.y + r.height * (v.bottom + (v.top - v.bottom) * (%g - v.y[0]) / (v.y[1] - v.y[0]))),
	}))(shown.views, $(".picture").getBoundingClientRect())`, x, y))), &p))
	return p
}

func (b tab) tap(device string, x, y float64) {
	b.Helper()
	b.point(device, to(b.at(x, y)), down(), up())
	b.settle()
}

// wantRows checks the edited points to the nearest whole numbers.
func (b tab) wantRows(want string) {
	b.Helper()
	b.want(`state.points?.rows.map(row => row.map(v => Math.round(v) + 0)).join(" ")`, want)
	b.settle()
}

func (b tab) download(button, dir, name string) []byte {
	b.Helper()
	b.call("browser.setDownloadBehavior", object{"downloadBehavior": object{"type": "allowed", "destinationFolder": dir}}, nil)
	b.click(button)
	for began := time.Now(); time.Since(began) < patience; time.Sleep(20 * time.Millisecond) {
		// Firefox holds the name with an empty file until all has come.
		if content, _ := os.ReadFile(filepath.Join(dir, name)); len(content) > 0 {
			return content
		}
	}
	b.Fatalf("%s was not saved", name)
	return nil
}

func TestStudio(t *testing.T) {
	inBrowsers(t, preferences{}, func(b tab) {
		dir := b.TempDir()
		writeFile(b, dir, "pets.csv", points)

		b.run("controls follow the command, and a refusal keeps the figure", func(b tab) {
			b.studio(dir)
			b.want(`[`+recipe+`, $(".play").ariaLabel, $("#flag-solver").checkVisibility()]`, "plaanim pla -o pla.gif,Pause,false")
			b.click("#commands [value=linreg]")
			b.fillIn("#flag-rate", "0.01")
			b.want(recipe, "plaanim linreg --rate 0.01 -o linreg.gif")
			b.choose("#flag-solver", "exact")
			b.want(`[`+recipe+`, $("#flag-rate").checkVisibility()]`, "plaanim linreg --solver exact -o linreg.gif,false")
			b.eval(`window.good = player.reel`)
			b.fillIn("#flag-degree", "x")
			b.want(`$("[data-key=degree] .refusal").innerText`, `--degree: "x" is not a whole number`)
			b.until(`player.reel.header.description === good.header.description && ` + recipe + `.includes("exact")`)
		})
		b.run("the newest request cancels a slow one", func(b tab) {
			b.studio(dir)
			b.eval(`(change({ command: "logistic", settings: { rows: "100000", steps: "1000000" } }), new Promise(wake => setTimeout(wake, 200)))`)
			b.click("#reset")
			b.want(recipe, "plaanim logistic -o logistic.gif")
		})
		b.run("a slow figure's result comes before its animation", func(b tab) {
			b.studio(dir)
			b.press(keyEnd)
			b.eval(`(window.seen = new Set(), shown.took = 500, player.onshow = () => seen.add(player.reel.frames.length + " " + ` + position + `), setFlag("steps", "3"))`)
			b.want(`[...seen].slice(-2)`, "1 Step 3 of 3,4 Step 3 of 3")
		})
		b.run("points are moved, added, relabelled and removed, and a reload keeps it all", func(b tab) {
			b.studio(dir, "pets.csv")
			b.press(keyEnd)
			p := b.at(9, 7).Sub(image.Pt(0, 1))
			if r, _, blue, _ := b.screenshot().At(p.X, p.Y).RGBA(); r < 0xc000 || blue > 0x4000 {
				b.Errorf("no dog is drawn at %v", p)
			}
			b.point("mouse", to(b.at(9, 7)), down(), to(b.at(8, 5)), to(b.at(7, 2)))
			b.want(`player.reel.frames.length + " " + /0 errors/.test($(".caption").textContent)`, "1 true") // before the button is up
			b.point("mouse", up())
			b.wantRows("0,0,0 1,3,0 7,2,1 10,10,1")
			b.click(`#brushes [value="0"]`)
			b.tap("touch", 2, 8)
			b.tap("mouse", 10, 10)
			b.wantRows("0,0,0 1,3,0 7,2,1 10,10,0 2,8,0")
			b.point("touch", to(b.at(2, 8)), down(), to(b.at(3, 7)), to(b.at(4, 9)), up())
			b.click(`#brushes [value=erase]`)
			b.tap("mouse", 0, 0)
			b.wantRows("1,3,0 7,2,1 10,10,0 4,9,0")

			command := b.eval(recipe)
			b.call("browsingContext.reload", object{"context": b.context, "wait": "complete"}, nil)
			b.settle()
			b.want(recipe, command)
			b.press(keyControl + "z")
			b.wantRows("0,0,0 1,3,0 7,2,1 10,10,0 4,9,0")
			for range 4 {
				b.click("#undo")
			}
			b.want(recipe, "plaanim pla pets.csv -o pla.gif")
			b.click("#redo")
			b.wantRows("0,0,0 1,3,0 7,2,1 10,10,1")
			if got := readFile(b, filepath.Join(dir, "pets.csv")); string(got) != points {
				b.Errorf("the user's file is now %q", got)
			}
		})
		b.run("an empty canvas is filled from the keyboard, and the command makes the download", func(b tab) {
			b.studio(dir)
			b.choose("#data", "canvas:2")
			b.eval(`$("#surface").focus()`)
			b.press(keyEnter + strings.Repeat(keyLeft, 20) + keyEnter + keyEnter + keyDelete + "p2" + strings.Repeat(keyRight, 10))
			b.wantRows("-2,0,0 1,0,1")
			b.want(recipe, "plaanim pla points-edited.csv --xlim -5,5 --ylim -5,5 -o pla.gif")

			saved := b.TempDir()
			b.download("#save-points", saved, "points-edited.csv")
			gif := b.download("#download", saved, "pla.gif")
			b.click("#copy")
			b.until(`$("#spoken").textContent === words.copied`) // The clipboard is written after the click returns.
			b.click("#search")
			b.press(keyControl + "v")
			b.want(`$("#search").value`, b.eval(recipe))
			must(b, os.Remove(filepath.Join(saved, "pla.gif")))
			shell := exec.Command(testenv.Program(b, "sh"), "-c", `plaanim() { "$0" "$@"; }; `+b.eval(recipe), binary)
			shell.Dir = saved
			must(b, shell.Run())
			if !bytes.Equal(gif, readFile(b, filepath.Join(saved, "pla.gif"))) {
				b.Error("the terminal makes another GIF")
			}
		})
		b.run("a dropped file is the data", func(b tab) {
			b.studio(dir)
			drop := func(name, content string) {
				b.eval(fmt.Sprintf(`(dataTransfer => {
					dataTransfer.items.add(new File([%q], %q));
					dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
				})(new DataTransfer())`, content, name))
			}
			drop("<b>宠物.csv", points)
			b.want(recipe, "plaanim pla '<b>宠物.csv' -o pla.gif")
			b.want(`$$("#brushes button").map(e => e.textContent)`, "Move,cat,dog,Erase")
			drop("empty.csv", "")
			b.until(`$("#refusal").textContent.includes("empty.csv") && ` + recipe + `.includes("宠物") && !$("b")`)
		})
		b.run("Chinese", func(b tab) {
			b.studio(dir)
			b.choose("#language", "zh")
			b.want(`[$("#download").textContent, $("[for=flag-rate]").textContent, $(".next").ariaLabel, `+recipe+`]`, "下载,学习率 η,下一步,plaanim pla --lang zh -o pla.gif")
			b.until(position + `.includes("步") && document.documentElement.lang.startsWith("zh")`)
		})
		b.run("all fits the window", func(b tab) {
			b.studio(dir)
			for _, size := range [][2]int{{1366, 768}, {1920, 1080}, {1024, 768}, {820, 1180}} {
				b.resize(size[0], size[1], 1)
				b.until(`$(".picture").offsetHeight > 400 && $$(".picture, #download, #recipe, #undo, #commands").map(e => e.getBoundingClientRect())
					.every(r => r.left >= 0 && r.right <= innerWidth && r.bottom <= innerHeight)`)
			}
		})
	})
}

func TestStudioFollowsDarkMode(t *testing.T) {
	inBrowsers(t, preferences{dark: true}, func(b tab) {
		b.studio(b.TempDir())
		if r, _, _, _ := b.screenshot().At(3, 3).RGBA(); r > 0x4000 {
			b.Errorf("the page's red is %d of 255", r>>8)
		}
	})
}

// BenchmarkStudio times a change on the page, until its figure has been drawn.
func BenchmarkStudio(b *testing.B) {
	page := chromium(b, preferences{reducedMotion: true})
	page.resize(1366, 768, 1)
	page.studio(b.TempDir())
	for _, c := range []struct{ name, state, glance string }{
		{"pla", `command: "pla", settings: { rate }`, "false"},
		{"logistic", `command: "logistic", settings: { rate }`, "false"},
		{"logistic with three panels", `command: "logistic", settings: { rate, panels: "data,loss,weights" }`, "false"},
		{"pla in Chinese", `command: "pla", settings: { rate, lang: "zh" }`, "false"},
		{"logistic of degree 2", `command: "logistic", settings: { rate, degree: "2" }`, "false"},
		{"logistic of degree 2, dragging", `command: "logistic", settings: { rate, degree: "2" }`, "true"},
		{"logistic, dragging", `command: "logistic", settings: { rate }`, "true"},
	} {
		b.Run(c.name, func(b *testing.B) {
			page, total := tab{b, page.session, page.context}, 0.0
			for b.Loop() {
				var took float64
				must(b, json.Unmarshal([]byte(page.eval(`(async (rate, began) => {
					Object.assign(state, {`+c.state+`});
					await refresh({ glance: dragging = `+c.glance+` });
					if (refusals.length) throw new Error(refusals[0].reason);
					return performance.now() - began;
				})(String(0.1 + Math.random()), performance.now())`)), &took))
				total += took
			}
			b.ReportMetric(total/float64(b.N), "ms-to-figure")
		})
	}
}
