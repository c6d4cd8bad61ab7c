package figure

import (
	"cmp"
	"context"
	"errors"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/plaanim/plaanim/frames"
	"github.com/plaanim/plaanim/gifout"
	"github.com/plaanim/plaanim/internal/safefile"
	"github.com/plaanim/plaanim/learn"
)

// Preview is a figure that has been laid out, and not yet written.
type Preview struct {
	// Figure is the one that was asked for, less the defaults that Unfit refuses.
	Figure *Figure
	Unfit  []*UsageError
	// Scene is what the first output shows.
	Scene  *frames.Scene
	Timing gifout.Timing
	// Data is nil for a command that reads none.
	Data  *learn.Data
	Notes []string
	// Colors go to the classes in order.
	Colors []color.NRGBA
}

// Preview does the work of a figure whose first output is a picture, as far as the layout.
func (f *Figure) Preview(ctx context.Context) (*Preview, error) {
	p, err := f.layOut(ctx)
	if err = nameFlag(err); err == nil {
		return p, nil
	}
	lesser, _ := f.without(err)
	if lesser == nil {
		return nil, err
	}
	unfit, _ := errors.AsType[*UsageError](err)
	if p, err = lesser.Preview(ctx); err == nil {
		p.Unfit = append(p.Unfit, unfit)
	}
	return p, err
}

func (f *Figure) layOut(ctx context.Context) (*Preview, error) {
	f, err := f.withWords()
	if err != nil {
		return nil, err
	}
	var r Result
	c, err := f.content(ctx, Env{}, &r)
	if err != nil {
		return nil, err
	}
	shown, err := c.draw(ctx, f.frames)
	if err != nil {
		return nil, err
	}
	if out := f.outputs[0]; out.page() {
		if shown, err = f.pagePictures(shown)(out); err != nil {
			return nil, err
		}
	}
	return &Preview{Figure: f, Scene: shown.scene, Timing: f.timing(), Data: r.data, Notes: r.Notes, Colors: f.classColors()}, nil
}

func (f *Figure) classColors() []color.NRGBA {
	o, _ := f.frameOptions(0) // New has checked them.
	return slices.Concat(o.Colors, o.Theme.Colors, frames.Light().Colors)
}

// PreviewRows lays out rows from which nothing can be learned yet, or none, on axes that the settings may give.
func PreviewRows(d *learn.Data, settings []Setting) (*Preview, error) {
	f, err := New(Spec{Command: cmdData, Data: "rows", Defaults: settings})
	if err != nil {
		return nil, err
	}
	o, _ := f.frameOptions(0)
	if d.Len() == 0 {
		// Data needs a row, so it gets one that is out of view.
		far := *d
		o.XLim, o.YLim = cmp.Or(o.XLim, frames.Range{Min: -1, Max: 1}), cmp.Or(o.YLim, frames.Range{Min: -1, Max: 1})
		far.X, far.Y = slices.Repeat([]float64{2*o.XLim.Max - o.XLim.Min}, len(d.Features)), []float64{0}
		d = &far
	}
	scene, err := frames.Points(d, o)
	return &Preview{Figure: f, Scene: scene, Data: d, Colors: f.classColors()}, nameFlag(err)
}

// Markdown returns the figure as notes have it: its command, and then its picture.
func (p *Preview) Markdown() string {
	out, command := p.Figure.outputs[0], p.Figure.CommandLine()
	if pattern, _ := safefile.ParsePattern(out.Path); pattern != nil {
		out.Path = pattern.Name(p.Scene.Len() - 1)
	}
	shown := written{Output: out}
	if scale := p.Figure.scale; p.Figure.has("scale") && scale != 1 && slices.Contains([]Format{GIF, PNG, MP4}, out.Format) {
		shown.width = int(math.Round(float64(p.Scene.Bounds().Dx()) / scale))
	}
	picture := shown.embed(out.Path, p.Scene.Description())
	if slices.ContainsFunc([]string{"-->", "--!>"}, func(end string) bool { return strings.Contains(command, end) }) {
		return "<!-- plaanim -->\n```sh\n" + command + "\n```\n" + picture + "\n"
	}
	return "<!-- " + command + " -->\n" + picture + "\n"
}
