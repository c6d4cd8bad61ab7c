package figure

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"flag"
	"fmt"
	"image/gif"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/plaanim/plaanim/internal/safefile"
)

// TestAnyFigureIsValidOrRefused tries random commands, flags and outputs on
// awkward data. Try others with -rapid.seed=N -rapid.checks=N.
func TestAnyFigureIsValidOrRefused(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "300", "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			if err := f.Value.Set(value); err != nil {
				t.Fatal(err)
			}
		}
	}
	root := t.TempDir()
	made, refused := 0, 0
	rapid.Check(t, func(rt *rapid.T) {
		dir, err := os.MkdirTemp(root, "")
		if err != nil {
			rt.Fatal(err)
		}
		defer func() { _ = os.RemoveAll(dir) }()
		spec, files := drawSpec(rt)
		spec.Dir = dir
		for name, content := range files {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
				rt.Fatal(err)
			}
		}
		if err := makeAndCheck(rt, spec, files); err == nil {
			made++
		} else {
			refused++
			checkRefusal(rt, err, dir)
		}
	})
	t.Logf("%d figures made, %d refused", made, refused)
	if made < refused {
		t.Error("too few figures were made to show anything")
	}
}

// makeAndCheck returns the refusal, if there is one.
func makeAndCheck(t *rapid.T, spec Spec, inputs map[string]string) error {
	f, err := New(spec)
	if err != nil {
		return err
	}
	t.Logf("%s\n%s", f.CommandLine(), inputs["points.csv"])
	watchdog := time.AfterFunc(2*time.Minute, func() { panic(fmt.Sprintf("%s hangs on %q", f.CommandLine(), inputs)) })
	defer watchdog.Stop()
	r, err := f.Run(context.Background(), Env{})
	if err != nil {
		return err
	}

	var summary bytes.Buffer
	if err := f.writeJSON(&summary, r); err != nil || !json.Valid(summary.Bytes()) {
		t.Fatalf("the JSON summary is %s: %v", &summary, err)
	}
	if text := f.summary(r) + r.Description; strings.Contains(text, "NaN") || strings.Contains(text, "%!") {
		t.Fatalf("the summary is %s", text)
	}
	for _, w := range r.written {
		for _, name := range w.files {
			content, err := os.ReadFile(filepath.Join(spec.Dir, name))
			if err == nil {
				err = checkFile(w, content)
			}
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
		}
	}
	return nil
}

func checkRefusal(t *rapid.T, err error, dir string) {
	t.Log("refused:", err)
	if message := err.Error(); len(message) < 20 || strings.Count(message, "\n") > 1 || regexp.MustCompile(`NaN|%!|runtime error|panic|internal`).MatchString(message) {
		t.Fatalf("an unclear refusal: %s", message)
	}
	if safefile.Exists(filepath.Join(dir, "out")) {
		t.Fatalf("the refusal %q left outputs", err)
	}
}

func checkFile(w written, content []byte) error {
	r := bytes.NewReader(content)
	switch w.Format {
	case GIF:
		g, err := gif.DecodeAll(r)
		if err == nil && len(g.Image) < w.frames {
			return fmt.Errorf("%d images for %d frames", len(g.Image), w.frames)
		}
		return err
	case PNG:
		_, err := png.Decode(r)
		return err
	case PDF:
		if !bytes.HasPrefix(content, []byte("%PDF-")) || !bytes.HasSuffix(bytes.TrimSpace(content), []byte("%%EOF")) {
			return errors.New("not a whole PDF")
		}
		return nil
	case HTML:
		if !bytes.Contains(content, []byte("</html>")) {
			return errors.New("not a whole page")
		}
		return nil
	}
	if bytes.Contains(content, []byte("NaN")) || w.Format == SVG && bytes.Contains(content, []byte("Inf")) {
		return errors.New("it holds NaN or Inf")
	}
	var err error
	switch w.Format {
	case SVG:
		for decoder := xml.NewDecoder(r); err == nil; {
			if _, err = decoder.Token(); errors.Is(err, io.EOF) {
				return nil
			}
		}
	case CSV:
		_, err = csv.NewReader(r).ReadAll()
	case JSON:
		err = json.Unmarshal(content, new(json.RawMessage))
	}
	return err
}

func pick(t *rapid.T, label string, choices ...string) string {
	return rapid.SampledFrom(choices).Draw(t, label)
}

// drawSpec returns a figure and its input files. Its flags are defaults, so
// that those without effect drop out and most figures get as far as drawing.
func drawSpec(t *rapid.T) (Spec, map[string]string) {
	learners := []string{cmdPLA, cmdLinreg, cmdLogistic, cmdSVM, cmdPocket, cmdOVA, cmdOVO}
	spec := Spec{Command: pick(t, "command", slices.Concat(learners, []string{cmdCompare, cmdCompare, cmdReplay, cmdData, cmdLosses})...), Data: "points.csv"}
	features, classes := rapid.IntRange(1, 4).Draw(t, "features"), rapid.IntRange(2, 4).Draw(t, "classes")
	if rapid.Bool().Draw(t, "plane") {
		features = 2
	}
	if rapid.Bool().Draw(t, "two classes") {
		classes = 2
	}
	regression := slices.Contains([]string{cmdLinreg, cmdCompare, cmdReplay, cmdData}, spec.Command) && rapid.Bool().Draw(t, "regression")
	files := map[string]string{"points.csv": drawTable(t, features, classes, regression), "test.csv": drawTable(t, features, classes, regression)}

	switch spec.Command {
	case cmdLosses:
		spec.Data = ""
	case cmdCompare:
		runs := []string{cmdLinreg, "linreg --solver exact", "linreg --optimizer adam", "linreg --degree 0", `linreg --l1 1 --name '$\ell_1$'`}
		if !regression {
			runs = slices.Concat(learners, runs, []string{"logistic --solver sgd", "pla --no-bias", "pla --dual", "svm --cost inf", "ova --base linreg"})
		}
		spec.Runs = rapid.SliceOfN(rapid.SampledFrom(runs), 2, 4).Draw(t, "runs")
	case cmdReplay:
		width := features + 1
		if classes > 2 && !regression {
			width *= classes
		}
		number := rapid.SampledFrom([]string{"0", "1", "-2.5", "1e-300", "-1e300"})
		for _, row := range rapid.SliceOfN(rapid.SliceOfN(number, width, width), 1, 4).Draw(t, "weights") {
			files["weights.csv"] += strings.Join(row, ",") + "\n"
		}
		spec.Settings = settings("weights=weights.csv")
	}

	outputs := []string{"x.gif", "x.png", "x.svg", "x.pdf", "x.html", "f%03d.png", "f%03d.svg", "x.csv", "x.json", "x.md", "x.tex"}
	outputs = slices.DeleteFunc(outputs, func(name string) bool { return !slices.Contains(formatsOf(spec.Command), Format(filepath.Ext(name))) })
	for _, name := range rapid.SliceOfNDistinct(rapid.SampledFrom(outputs), 1, 3, rapid.ID).Draw(t, "outputs") {
		spec.Settings = append(spec.Settings, Setting{"output", "out/" + name})
	}

	spec.Defaults = settings(pick(t, "steps", "steps=12", "steps=0", "steps=1", "steps=300", "epochs=2") + " " + pick(t, "frames", "frames=3", "frames=2", "at=0,last"))
	// use gives each kind of flag a chance of one in so many.
	use := func(odds int, kinds ...string) {
		for _, kind := range kinds {
			if rapid.IntRange(1, odds).Draw(t, "use") == odds {
				spec.Defaults = append(spec.Defaults, settings(pick(t, "flag", strings.Fields(kind)...))...)
			}
		}
	}
	use(2, "panels=data,loss panels=data,weights panels=surface panels=data,surface panels=data,dual panels=data,proof panels=data,parts panels=loss,weights panels=weights panels=loss", "overlay")
	use(4, learningFlags...)
	use(4, pictureFlags...)
	point := strings.Repeat(","+pick(t, "point", "1", "0", "-1e300", "1e-300"), features)[1:]
	truth := "truth=x1-x2 truth=x1^2+x2^2-1 truth=1/x1 truth=0*x2"
	if regression {
		truth = "truth=sin(x) truth=1/x truth=log(x) truth=exp(1e3*x)"
	}
	use(6, "predict="+point, truth, "test=test.csv")

	switch pick(t, "kind", "run", "run", "experiment", "experiment", "explained", "worksheet") {
	case "experiment":
		use(2, "repeat=3 repeat=1 repeat=30", "folds=2 folds=4 holdout=1 holdout=0.3",
			"sweep=degree=0..3 sweep=l2=1e-3..10 sweep=l1=0,1 sweep=rate=1e-300,1,1e300 sweep=cost=0.1..100:3 sweep=rows=2,4 sweep=steps=0,5 sweep=momentum=0.5")
		use(4, "split=order", "measure=steps measure=loss measure=error_rate measure=validation_loss measure=test_error_rate measure=truth_error")
	case "explained":
		spec.Defaults = append(spec.Defaults, settings("explain")...)
	case "worksheet":
		spec.Defaults = append(spec.Defaults, settings("worksheet")...)
		use(2, "explain")
	}

	if spec.Data != "" && spec.Command != cmdReplay && rapid.IntRange(0, 3).Draw(t, "built in") == 3 {
		spec.Data = "demo:" + pick(t, "set", "noisy", "random-line", "separable", "xor", "blobs", "outliers")
		if regression {
			spec.Data = "demo:" + pick(t, "set", "sine", "line")
		}
		spec.Defaults = slices.DeleteFunc(spec.Defaults, keyed("test"))
		use(2, "rows=2 rows=6 rows=30", "test-rows=1 test-rows=20")
		use(4, "flip=0.2 flip=1", "noise=0 noise=1e300")
	}
	return spec, files
}

// Each string lists the alternatives of one kind of flag.
var (
	learningFlags = []string{
		"solver=sgd solver=gd solver=exact solver=newton", "base=pla base=pocket base=linreg base=svm",
		"rate=0.1 rate=1e6 rate=1e-300 rate=1e300", "degree=2 degree=0 degree=5", "standardize", "no-bias",
		"init=ones init=linreg", "order=restart order=reshuffle order=random", "zero=negative zero=positive",
		"batch=2 batch=100", "loss=squared loss=hinge loss=perceptron loss=exponential", "l2=1 l1=1 l2=1e300 l1=1e300", "penalize-bias", "combine=hard",
		"optimizer=momentum optimizer=nesterov optimizer=adagrad optimizer=rmsprop optimizer=adam", "reduce=sum",
		"cost=inf cost=100 cost=1e-300 cost=1e300", "dual",
	}
	pictureFlags = []string{
		"side-by-side", "theme=dark theme=print theme=classic", "legend=none legend=bottom legend=topleft",
		"size=320x240 size=1200x300 size=30x30 size=A4 size=4:3", "scale=0.5 scale=1.5",
		`title={step}/{frame}/{errors}/{loss}/{w} title= title=$\frac{a}{\sqrt{b}}$={loss:.3f}/{error_rate}`, `xlabel=$\hat{x}_1$ ylabel=$\sum_i^Ny$`,
		"xlim=0,1e-300 xlim=-2e307,2e307 xlim=100,100.00000000000004", "ylim=-1,1 ylim=1e17,2e17", "max-size=30KB",
		"show=equation,margin show=truth,origin,grid,row-numbers show=trail,mistakes,events hide=tint,ring,mistakes,margin",
		"aspect=equal aspect=free", "view=0,0 view=-90,90", "motion=step fps=1 fps=50", "interval=20ms duration=1s",
		"lang=zh lang=zh-Hant", "curves=hinge,perceptron,exponential curves=sigmoid", "one-by-one",
	}
)

// drawTable returns a CSV whose columns are constant, tiny, huge, nearly
// constant or ordinary, and whose few values make rows repeat under other labels.
func drawTable(t *rapid.T, features, classes int, regression bool) string {
	kinds := rapid.SampledFrom([][2]float64{{0, 1}, {0, 1}, {5, 0}, {0, 0}, {0, 1e-300}, {0, 1e300}, {1, 2e-15}, {1e12, 1}, {0, 1e-9}, {0, 5e307}})
	if rapid.Bool().Draw(t, "ordinary") {
		kinds = rapid.Just([2]float64{0, 1})
	}
	columns := rapid.SliceOfN(kinds, features+1, features+1).Draw(t, "columns")
	var b strings.Builder
	for j := range features {
		fmt.Fprintf(&b, "x%d,", j+1)
	}
	b.WriteString("label\n")
	for i := range rapid.SampledFrom([]int{8, 20, 4, 2, 1}).Draw(t, "rows") {
		for j, column := range columns {
			switch value := column[0] + column[1]*float64(rapid.IntRange(-3, 3).Draw(t, "cell")); {
			case j < features:
				fmt.Fprintf(&b, "%v,", value)
			case regression:
				fmt.Fprintf(&b, "%v\n", value)
			default:
				fmt.Fprintf(&b, "%c\n", 'A'+i%classes)
			}
		}
	}
	return b.String()
}
