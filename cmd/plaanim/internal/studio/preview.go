package studio

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/course"
	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
	"github.com/plaanim/plaanim/frames"
	"github.com/plaanim/plaanim/gifout"
	"github.com/plaanim/plaanim/internal/player"
	"github.com/plaanim/plaanim/internal/words"
)

// reply is what the page shows of a request. Without Blocks it keeps its last figure.
type reply struct {
	Refusals []refusal `json:"refusals,omitempty"`
	Notes    []string  `json:"notes,omitempty"`
	// Applicable has the flags that have an effect, with those of their choices that do.
	Applicable map[string][]string `json:"applicable,omitempty"`
	// Blocks are those of a player.
	Blocks []string `json:"blocks,omitempty"`

	// Points is the data if it can be edited and has not been.
	Points *points `json:"points,omitempty"`
	Views  []view  `json:"views,omitempty"`
	// Colors gives each class's as CSS does.
	Colors map[string]string `json:"colors,omitempty"`

	CommandLine string `json:"commandLine,omitempty"`
	Manifest    string `json:"manifest,omitempty"`
	Markdown    string `json:"markdown,omitempty"`
}

type refusal struct {
	// Flag names the control at fault, or is empty.
	Flag   string `json:"flag"`
	Reason string `json:"reason"`
}

// view is a frames.DataView.
type view struct {
	Left   float64    `json:"left"`
	Top    float64    `json:"top"`
	Right  float64    `json:"right"`
	Bottom float64    `json:"bottom"`
	X      [2]float64 `json:"x"`
	Y      [2]float64 `json:"y"`
}

func (r *reply) refuse(err error) {
	flag := ""
	if usage, ok := errors.AsType[*figure.UsageError](err); ok {
		flag = usage.Flag
	}
	r.Refusals = append(r.Refusals, refusal{flag, err.Error()})
}

func (j *job) preview(ctx context.Context) *reply {
	r := new(reply)
	show := j.showFigure
	if p := j.Request.Points; p != nil && p.tooFew() && j.takesData() {
		show = j.showCanvas
	}
	if err := show(ctx, r); err != nil {
		r.refuse(err)
	}
	return r
}

func (j *job) takesData() bool {
	c, err := figure.Lookup(j.Request.Command)
	return err == nil && c.TakesData()
}

func (j *job) showFigure(ctx context.Context, r *reply) error {
	spec, err := j.spec(ctx)
	if err != nil {
		return err
	}
	f, err := figure.New(spec)
	if err != nil {
		return err
	}
	if !j.Request.Last {
		applicable := make(chan map[string][]string)
		go func() { applicable <- j.applicable(f) }()
		defer func() { r.Applicable = <-applicable }()
	}
	p, err := f.Preview(ctx)
	if err != nil {
		return err
	}
	for _, unfit := range p.Unfit {
		r.refuse(unfit)
	}
	r.Notes, r.CommandLine, r.Manifest, r.Markdown = p.Notes, p.Figure.CommandLine(), course.ManifestEntry(spec, p.Figure), p.Markdown()
	// Each run of a repeat draws a built-in set anew, so the picture's rows are not the data's.
	redrawn := slices.ContainsFunc(p.Figure.Settings(), func(s figure.Setting) bool { return s.Key == "repeat" }) && (spec.Data == "" || figure.IsDemo(spec.Data))
	if j.Request.Points == nil && !redrawn {
		r.Points = pointsOf(p.Data)
	}
	if j.Request.Last {
		p.Scene = p.Scene.Last()
	}
	return r.show(ctx, p, gifout.PlayerOf(p.Scene, ""))
}

func (j *job) applicable(f *figure.Figure) map[string][]string {
	choices := map[string][]string{}
	for _, flag := range f.Applicable() {
		if j.takes(flag) {
			choices[flag.Name] = flag.Choices
		}
	}
	return choices
}

// showCanvas shows points from which nothing can be learned yet, so that more can be added.
func (j *job) showCanvas(ctx context.Context, r *reply) error {
	d, err := j.Request.Points.data()
	if err != nil {
		return err
	}
	var settings []figure.Setting
	for _, key := range []string{"xlim", "ylim", "size", "theme", "lang"} {
		if value, ok := j.Request.Settings[key]; ok {
			settings = append(settings, figure.Setting{Key: key, Value: strings.TrimSpace(value)})
		}
	}
	catalog, err := words.New(j.Request.Settings["lang"], nil)
	if err != nil {
		return err
	}
	advice := catalog.Say("studio.canvas_classes")
	if d.Classes == nil {
		advice = catalog.Say("studio.canvas_targets")
	}
	p, err := figure.PreviewRows(d, append(settings, figure.Setting{Key: "title", Value: advice}))
	if err != nil {
		return err
	}
	return r.show(ctx, p, gifout.Player{Description: advice, Position: p.Scene.Position})
}

func (r *reply) show(ctx context.Context, p *figure.Preview, text gifout.Player) error {
	var page limitedBuffer
	if err := gifout.Encode(ctx, embedded{p.Scene}, p.Timing, gifout.HTML(&page, text)); err != nil {
		return err
	}
	r.Blocks, r.Colors = player.Blocks(page.content.Bytes()), map[string]string{}
	for _, v := range p.Scene.DataViews() {
		r.Views = append(r.Views, view{v.Left, v.Top, v.Right, v.Bottom, [2]float64{v.X.Min, v.X.Max}, [2]float64{v.Y.Min, v.Y.Max}})
	}
	for i := 0; p.Data != nil && i < min(len(p.Data.Classes), len(p.Colors)); i++ {
		c := p.Colors[i]
		r.Colors[p.Data.Classes[i]] = fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}
	return nil
}

// embedded is a scene without what only a page of its own needs: the layout for phones, and the pixels for where scripts are off.
type embedded struct{ *frames.Scene }

func (e embedded) Vectors(bool) player.Vectors    { return e.Scene.Vectors(false) }
func (embedded) Bounds() image.Rectangle          { return image.Rect(0, 0, 1, 1) }
func (embedded) Paint(int, *image.Paletted) error { return nil }

type limitedBuffer struct{ content bytes.Buffer }

func (b *limitedBuffer) Write(p []byte) (int, error) {
	if b.content.Len()+len(p) > maxPreview {
		return 0, errors.New(tooLarge("the animation", maxPreview) + askForLess)
	}
	return b.content.Write(p)
}
