package studio

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/course"
	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
)

func allPathFlags() []figure.Flag {
	return slices.DeleteFunc(figure.Flags(), func(f figure.Flag) bool { return f.Path == 0 })
}

func jobOf(t testing.TB, task task, body string) *job {
	t.Helper()
	j, err := newJob(task, []byte(body), "", new(uploads))
	must(t, err)
	return j
}

func TestWhatIsCopiedMakesWhatIsDownloaded(t *testing.T) {
	const rows = `"rows":[[1,0.5,0],[2,3,1],[3,-1e-7,0],[4,2.25,1]]`
	for _, body := range []string{
		`{"command":"pla","format":"gif","settings":{"rate":" 0.5","explain":"true","solver":"sgd","title":"it's --> \"鸢\" "}}`,
		`{"command":"logistic","format":"svg","data":"demo:blobs","settings":{"l2":"1e-1","steps":"+20","hold":"1s","colors":"red,blue"}}`,
		`{"command":"compare","format":"html","runs":"pla\n\nlogistic --rate 0.1\n","settings":{"steps":"5"}}`,
		`{"command":"linreg","format":"csv","settings":{"steps":"3"}}`,
		`{"command":"losses","format":"pdf","data":"demo:xor"}`,
		`{"command":"pocket","format":"png","data":"我的.xlsx","settings":{"sheet":"2","rows":"9"},"points":{"features":["id","class"],"label":"z","classes":["rest","=a,b"],` + rows + `}}`,
	} {
		j := jobOf(t, downloadTask, body)
		shown, download := j.preview(t.Context()), j.do(t.Context())
		if download.Refusal != "" || shown.Blocks == nil {
			t.Fatalf("%s: %s %v", body, download.Refusal, shown.Refusals)
		}
		for name, text := range map[string]string{"figures.toml": shown.Manifest, "notes.md": shown.Markdown} {
			dir := t.TempDir()
			must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
			if file := jobOf(t, pointsTask, body).do(t.Context()); file.Refusal == "" {
				must(t, os.WriteFile(filepath.Join(dir, file.Name), file.Content, 0o666))
			}
			project, err := course.Open([]string{filepath.Join(dir, name)}, course.Options{})
			must(t, err)
			_, err = project.Build(t.Context())
			if built, _ := os.ReadFile(filepath.Join(dir, download.Name)); err != nil || !slices.Equal(built, download.Content) {
				t.Errorf("this makes another %s: %v\n%s", download.Name, err, text)
			}
		}
	}
}

func TestEditedPointsAreReadBackAsTheyAre(t *testing.T) {
	for _, want := range []*points{
		{[]string{"x1", "x2"}, "y", []string{"-1", "+1"}, [][3]float64{{1, 2, 1}, {0.1, 3, 0}}},
		{[]string{"id", "class"}, "z", []string{"rest", "=a,b"}, [][3]float64{{1, 0, 0}, {2, 1, 1}, {3, 1, 0}, {4, 0, 1}}},
		{[]string{"x"}, "y", nil, [][3]float64{{1, 0.5, 0}, {2, 1.5, 0}, {3, 2.25, 0}}},
	} {
		j := &job{Request: request{Command: "linreg", Format: "gif", Points: want}}
		spec, err := j.spec(t.Context())
		must(t, err)
		f, err := figure.New(spec)
		must(t, err)
		p, err := f.Preview(t.Context())
		must(t, err)
		if got := pointsOf(p.Data); got == nil || got.Label != want.Label || !slices.Equal(got.Features, want.Features) || !slices.Equal(got.Rows, want.Rows) {
			t.Errorf("%s reads %v as %v", f.CommandLine(), want, got)
		}
	}
}

func TestOnlyTheSettingJustMadeIsRefusedForHavingNoEffect(t *testing.T) {
	const settings = `{"command":"linreg","format":"gif","settings":{"solver":"exact","rate":"0.1"},"changed":`
	r := jobOf(t, previewTask, settings+`"solver"}`).preview(t.Context())
	if _, offered := r.Applicable["rate"]; offered || r.CommandLine != "plaanim linreg --solver exact -o linreg.gif" || r.Refusals != nil {
		t.Errorf("%s: %v; --rate is offered: %v", r.CommandLine, r.Refusals, offered)
	}
	if r = jobOf(t, previewTask, settings+`"rate"}`).preview(t.Context()); r.Blocks != nil || r.Refusals[0].Flag != "rate" {
		t.Errorf("the refusals are %v", r.Refusals)
	}
}

func TestEveryWordOfThePageIsInTheCatalog(t *testing.T) {
	used := regexp.MustCompile(`data-(?:text|label)="(\w+)"|\bwords\.(\w+)`)
	for language, topics := range newSetup("").Words {
		for _, name := range []string{"index.html", "studio.js", "controls.js", "editor.js"} {
			source, err := page.ReadFile("page/" + name)
			must(t, err)
			for _, m := range used.FindAllStringSubmatch(string(source), -1) {
				if topics["studio"][m[1]+m[2]] == "" {
					t.Errorf("%s/studio.toml lacks %s", language, m[1]+m[2])
				}
			}
		}
	}
}

func FuzzRequest(f *testing.F) {
	f.Add(plain)
	f.Add(`{"command":"compare","format":"zip","data":"demo:xor","runs":"pla\nlinreg","settings":{"steps":"3","xlim":"0,1"},"changed":"xlim"}`)
	f.Add(`{"command":"data","format":"csv","last":true,"points":{"features":["a","b"],"label":"y","classes":["p","q"],"rows":[[0,1,0],[1,1,1]]}}`)
	f.Add(`{"command":"linreg","format":"png","settings":{"theme":"dark"},"points":{"features":["a"],"label":"y","rows":[]}}`)
	f.Fuzz(func(t *testing.T, body string) {
		j, err := newJob(previewTask, []byte(body), "", new(uploads))
		if err != nil {
			return
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		var r reply
		done := j.do(ctx)
		if err := json.Unmarshal(done.Content, &r); err != nil || r.Blocks == nil && r.Refusals == nil {
			t.Errorf("neither a figure nor a refusal: %v %s", err, done.Refusal)
		}
		if r.CommandLine != "" && !strings.HasPrefix(r.CommandLine, "plaanim "+j.Request.Command) {
			t.Errorf("the command is %s", r.CommandLine)
		}
	})
}

func BenchmarkPreview(b *testing.B) {
	for name, body := range map[string]string{
		"pla":      plain,
		"logistic": `{"command":"logistic","format":"gif","settings":{"rate":"0.5","panels":"data,loss"}}`,
		"dragging": `{"command":"logistic","format":"gif","last":true}`,
	} {
		b.Run(name, func(b *testing.B) {
			for j := jobOf(b, previewTask, body); b.Loop(); {
				j.do(b.Context())
			}
		})
	}
}
