package frames

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/formula"
)

// Special values of [Options].
const (
	AllFrames = -1 // as Frames: a frame for every step
	LastStep  = -1 // in At: the last step of the run
)

// Limits of a scene.
const (
	MaxFrames  = 100_000
	MaxSide    = chart.MaxSide // pixels, after Scale
	MaxClasses = 12
)

const defaultFrames = 100

// Options say what a scene shows and how. The zero value is a good default.
type Options struct {
	// Theme is [Light] if not set.
	Theme Theme
	// Width and Height are in pixels. Unset, they are 600 and grow with the panels.
	Width, Height int
	// Paper, such as [A4], stands in for them. A PDF then has its true size, and a sheet as many pages as it needs.
	Paper Paper
	// Scale multiplies the pixels and keeps the layout.
	Scale float64
	// Title replaces the automatic one. {step}, {frame}, {w}, {errors}, {error_rate},
	// {loss} and the last three with test_ stand for their values, and take a
	// format: {loss:.3f}. Here and in the labels, $…$ is mathematics in TeX's notation.
	Title   string
	NoTitle bool
	// XLim, YLim, XLabel and YLabel are the data panel's, or else a lone loss or weights panel's.
	XLim, YLim     Range
	XLabel, YLabel string
	Aspect         Aspect
	Legend         Legend
	// Colors and Markers replace the theme's, one for each class in order.
	Colors  []color.NRGBA
	Markers []Marker
	// Lang is en, zh or zh-Hant. Unset, it is zh if the title, the labels or the
	// names of runs or columns have Chinese characters and no kana.
	Lang string
	// Words replace the language's own, by keys such as "heading.loss". See [ReadWords].
	Words map[string]string
	// Fonts are files that are tried first for every character.
	Fonts []string
	// Panels is [DataPanel] if not set, with [DualPanel] for a perceptron in its dual form.
	Panels []View
	// Show and Hide override which [Elements] the theme and the run would have.
	Show, Hide []Element
	// Camera is where [SurfacePanel] is seen from. Unset, it is chosen to show the run.
	Camera *Camera
	// Layers are drawn over the data panel.
	Layers []Layer
	// Explain shows each update in two frames, with its vectors and its arithmetic.
	Explain bool
	// Worksheet makes the scene a sheet that puts the run as a question, whose frames are its pages.
	Worksheet bool
	// Frames is the most frames: a longer history is thinned so that the picture
	// changes evenly. If it is not set, a long run has its first updates, a
	// fast-forward and its end; in the classic theme it is thinned to 100.
	Frames int
	// At lists the steps to show, in place of Frames.
	At []int
	// Motion and FPS, which is [DefaultFPS] if not set, decide the in-betweens. They change no frame.
	Motion Motion
	FPS    int
	// Test holds rows that the learner did not see. They are drawn hollow.
	Test *learn.Data
	// Truth is the target behind the rows, which is drawn dashed: a curve, or the zero set of a score.
	Truth *formula.Formula
	// Overlay puts the runs of [Compare] on one set of axes in each panel.
	Overlay bool
	// Predict holds new points, which the data panel marks with the model's answer.
	Predict [][]float64
	// Proof saves [ProofPanel] from computing it again.
	Proof *learn.Proof
}

// OptionError reports an option that is wrong, or that can have no effect on the scene.
type OptionError = learn.OptionError

func optionError(option, reason string) error { return &OptionError{Option: option, Reason: reason} }

func (o *Options) check() error {
	switch {
	case o.Width < 0 || o.Height < 0 || (o.Width == 0) != (o.Height == 0):
		return optionError("size", "needs both a width and a height above 0")
	case o.Paper != Paper{} && (o.Width != 0 || !(min(o.Paper.Width, o.Paper.Height) >= 300 && max(o.Paper.Width, o.Paper.Height) <= 3000)):
		return optionError("size", "is either pixels or paper, whose sides have from 300 to 3,000 points")
	case !(o.Scale >= 0 && o.Scale <= MaxSide):
		return optionError("scale", "must be a positive number")
	case !o.XLim.Valid():
		return optionError("xlim", "needs two numbers within ±2e307, the lower first")
	case !o.YLim.Valid():
		return optionError("ylim", "needs two numbers within ±2e307, the lower first")
	case o.Frames < AllFrames || o.Frames == 1:
		return optionError("frames", "must be 2 or more, for the first step and the last")
	case o.Frames != 0 && len(o.At) > 0:
		return optionError("frames", "has no effect where the steps are listed")
	case slices.Contains(o.Panels, nil):
		return optionError("panels", "lists nothing to show")
	case o.Motion < MotionAuto || o.Motion > Step:
		return optionError("motion", "is not a known kind")
	case o.FPS < 0 || o.FPS > MaxFPS:
		return optionError("fps", "must be from 1 to 50")
	case o.Camera != nil && !o.shows(SurfacePanel):
		return optionError("view", "has no effect without the surface panel")
	case o.Camera != nil && !o.Camera.Valid():
		return optionError("view", "needs an azimuth from -360 to 360 and an elevation from 0 to 90")
	case o.Aspect < AspectAuto || o.Aspect > AspectFree:
		return optionError("aspect", "is not a known kind")
	case o.Legend < LegendAuto || o.Legend > LegendBottomRight:
		return optionError("legend", "is not a known place")
	case slices.ContainsFunc(o.Markers, func(m Marker) bool { return m < Circle || m > Right }):
		return optionError("markers", "holds an unknown marker")
	}
	return o.checkElements()
}

func (o *Options) shows(panel BuiltIn) bool { return slices.Contains(o.Panels, View(panel)) }

// named returns the position of a word in a list of names, in any letter case.
func named[T ~int](option, word string, names ...string) (T, error) {
	i := slices.Index(names, strings.ToLower(strings.TrimSpace(word)))
	if i < 0 {
		return 0, optionError(option, fmt.Sprintf("cannot be %q: use %s", word, strings.Join(names, ", ")))
	}
	return T(i), nil
}
