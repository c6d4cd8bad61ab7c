package figure

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"

	"github.com/plaanim/plaanim/frames"
	"github.com/plaanim/plaanim/gifout"
	"github.com/plaanim/plaanim/internal/prose"
)

const (
	// defaultSide is the least width and height of a picture without --size.
	defaultSide = 600
	// defaultFrames is the most frames without --frames.
	defaultFrames = 100
	// sheetFrames is the number of frames on a sheet where nothing else settles it.
	sheetFrames = 6
)

// picture is the frames to write.
type picture struct {
	gifout.Source
	// scene is nil for pictures from elsewhere, which have no vectors.
	scene  *frames.Scene
	player gifout.Player
}

func pictureOf(s *frames.Scene, title string) *picture {
	return &picture{s, s, gifout.PlayerOf(s, title)}
}

// fps returns the images a second while something moves, or 0 if there are no in-betweens.
func (p *picture) fps() int {
	if p.scene == nil {
		return 0
	}
	return p.scene.FPS()
}

func (p *picture) withFPS(fps int) *picture {
	if p.scene == nil {
		return p
	}
	return pictureOf(p.scene.WithFPS(fps), p.player.Title)
}

// still returns the one frame of a PNG or SVG: the last, or all on a sheet.
// Unless it is alone, it is exactly the last frame of the other outputs.
func (p *picture) still(sheet, alone bool) (*picture, error) {
	switch {
	case p.scene == nil:
		return &picture{Source: thinned{p.Source, 1}}, nil
	case !sheet && alone:
		return pictureOf(p.scene.Still(), ""), nil
	case !sheet:
		return pictureOf(p.scene.Last(), ""), nil
	}
	s, err := p.scene.Sheet()
	if err != nil {
		return nil, err
	}
	return pictureOf(s, ""), nil
}

// thinned is n evenly spaced frames of a source. They include the last and, if n allows, the first.
type thinned struct {
	gifout.Source
	n int
}

func (t thinned) Len() int { return t.n }

func (t thinned) Paint(i int, dst *image.Paletted) error {
	last := t.Source.Len() - 1
	return t.Source.Paint(last-(t.n-1-i)*last/max(t.n-1, 1), dst)
}

// drawing makes a content's draw function of a way to lay out a scene.
func (f *Figure) drawing(layOut func(context.Context, frames.Options) (*frames.Scene, error)) func(context.Context, int) (*picture, error) {
	return func(ctx context.Context, limit int) (*picture, error) {
		options, err := f.frameOptions(limit)
		if err != nil {
			return nil, err
		}
		scene, err := layOut(ctx, options)
		if err == nil && f.paged() {
			scene, err = scene.Sheet()
		}
		if err != nil {
			return nil, err
		}
		return pictureOf(scene, f.command.Name), nil
	}
}

func (f *Figure) drawLosses() (*content, error) {
	curves, err := parseEach(f.curves, frames.ParseCurve)
	return &content{draw: f.drawing(func(_ context.Context, o frames.Options) (*frames.Scene, error) {
		return frames.Losses(curves, f.oneByOne, o)
	})}, err
}

// frameOptions translates the picture flags, for at most limit frames.
func (f *Figure) frameOptions(limit int) (o frames.Options, err error) {
	o = frames.Options{
		Width: f.width, Height: f.height, Scale: f.scale,
		Title: f.title, NoTitle: f.title == "" && f.has("title"),
		XLim: frames.Range{Min: f.xlim[0], Max: f.xlim[1]}, YLim: frames.Range{Min: f.ylim[0], Max: f.ylim[1]},
		XLabel: f.xlabel, YLabel: f.ylabel, Fonts: f.paths(f.fonts), Lang: f.lang, Words: f.ownWords,
		Camera: f.camera, Predict: f.points, Explain: f.explain, Worksheet: f.worksheet, Frames: limit, At: f.at, FPS: f.fps,
		Truth: f.truth, Overlay: f.overlay,
		Show: converted[frames.Element](f.show), Hide: converted[frames.Element](f.hide),
	}
	animates := f.writes(func(out Output) bool { return out.drawn() && !out.page() })
	if f.sideBySide && limit == 0 && f.at == nil && !animates && f.command.Name != cmdLosses {
		o.Frames = sheetFrames
	}
	if f.explain && f.at == nil && !f.sideBySide && !f.worksheet && !f.writes(Output.sequence) && limit == 0 {
		o.At = []int{frames.LastStep} // an animation may pass its last update by
	}
	f.onPaper(&o)
	if fitting := int(f.duration / gifout.MinInterval); o.Frames == 0 && f.at == nil && f.duration > 0 && fitting < defaultFrames {
		o.Frames = max(fitting, 2)
	}
	if f.theme != "" {
		if o.Theme, err = frames.ThemeNamed(f.theme); err != nil {
			return o, nameFlag(err)
		}
	}
	if o.Motion, err = frames.ParseMotion(cmp.Or(f.motion, "auto")); err != nil {
		return o, nameFlag(err)
	}
	if f.legend != "" {
		if o.Legend, err = frames.ParseLegend(f.legend); err != nil {
			return o, nameFlag(err)
		}
	}
	if o.Aspect, err = frames.ParseAspect(cmp.Or(f.aspect, "auto")); err != nil {
		return o, nameFlag(err)
	}
	if o.Colors, err = parseEach(f.colors, frames.ParseColor); err != nil {
		return o, err
	}
	if o.Markers, err = parseEach(f.markers, frames.ParseMarker); err != nil {
		return o, err
	}
	o.Panels, err = parseEach(f.panels, frames.PanelNamed)
	return o, err
}

func parseEach[T any](names []string, parse func(string) (T, error)) ([]T, error) {
	var values []T
	for _, name := range names {
		value, err := parse(name)
		if err != nil {
			return nil, nameFlag(err)
		}
		values = append(values, value)
	}
	return values, nil
}

// checkPicture refuses what can be seen to be wrong with the picture flags before there is a run to draw.
func (f *Figure) checkPicture() error {
	if side := math.Round(float64(cmp.Or(max(f.width, f.height), defaultSide)) * f.scale); side > gifout.MaxSide {
		return usagef("scale", "that makes a side of %.6g pixels, and the limit is %s; lower --scale or --size", side, prose.Thousands(gifout.MaxSide))
	}
	_, err := f.frameOptions(f.frames)
	return err
}

func (o *options) timing() gifout.Timing {
	return gifout.Timing{Interval: o.interval, Duration: o.duration, Hold: o.hold, Plays: o.loop}
}

// checkTiming refuses times that would be too long for any number of frames.
func (f *Figure) checkTiming() error { return f.checkTimingOf(gifout.MaxFrames) }

func (o *options) checkTimingOf(frames int) error {
	if err := o.timing().Check(frames); err != nil {
		return usagef("", "%v", err)
	}
	return nil
}

// timingNote says so where --duration is too short for the frames, or returns "".
func (o *options) timingNote(frames int) string {
	most := int(o.duration / gifout.MinInterval)
	if o.duration == 0 || frames <= most {
		return ""
	}
	return fmt.Sprintf("%s take longer than --duration %s, as none is shown for less than %s; at most %s would fit",
		prose.Count(frames, "frame"), o.duration, gifout.MinInterval, prose.Thousands(most))
}
