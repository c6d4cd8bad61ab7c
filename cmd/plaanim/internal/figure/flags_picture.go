package figure

import (
	"fmt"
	"strings"

	"github.com/plaanim/plaanim/frames"
	"github.com/plaanim/plaanim/gifout"
)

// pictureOptions holds the flags that say what is drawn.
type pictureOptions struct {
	panels, colors, markers, fonts       []string
	show, hide                           []string
	theme, title, xlabel, ylabel, legend string
	camera                               *frames.Camera
	aspect                               string
	width, height                        int
	paper                                frames.Paper
	scale                                float64
	xlim, ylim                           [2]float64
	overlay, explain, worksheet          bool
}

func (o *options) pictureFlags(on commandSets) []Flag {
	elements := converted[string](frames.Elements())
	return []Flag{
		someOf(&o.panels, Flag{
			Name: "panels", Value: "LIST", Default: panelData, Commands: on.histories,
			Choices: []string{panelData, "loss", "weights", panelProof, panelParts, "surface", "dual"},
			Help:    "the views to show side by side: data, loss, weights, proof (perceptrons), parts (ova, ovo), surface (3D), dual (pla --dual, svm)",
			idle:    first(o.unlessDrawn, o.unlessPanelsFit),
		}),
		{
			Name: "explain", Commands: []string{cmdPLA, cmdPocket, cmdLinreg, cmdLogistic, cmdSVM},
			Help: "show each update in two beats, with its vectors and its arithmetic",
			set:  turnOn(&o.explain), idle: first(o.unlessDrawn, o.unlessOneRun),
		},
		{
			Name: "worksheet", Commands: []string{cmdPLA, cmdPocket, cmdLinreg, cmdLogistic, cmdSVM},
			Help: "put the run as a question: the data, the start and the rule, with room for each answer",
			set:  turnOn(&o.worksheet), idle: first(o.unlessOneRun, o.unlessPrinted),
		},
		{
			Name: "overlay", Commands: []string{cmdCompare},
			Help: "put all the runs on one set of axes in each panel",
			set:  turnOn(&o.overlay), idle: first(o.unlessDrawn, o.unlessOneRun),
		},
		someOf(&o.show, Flag{
			Name: "show", Value: "LIST", Commands: on.drawers, Choices: elements,
			Help: "parts to add to the data panel: " + strings.Join(elements, ", "),
			idle: o.unlessDrawn,
		}),
		someOf(&o.hide, Flag{
			Name: "hide", Value: "LIST", Commands: on.drawers, Choices: elements,
			Help: "parts to leave out, of those that --show takes",
			idle: o.unlessDrawn,
		}),
		{
			Name: "size", Type: Text, Value: "WxH", Default: "600x600, growing with the panels", Commands: on.drawers,
			Choices: []string{"600x600", "800x600", "1280x720", "16:9", "4:3", "A4", "letter"},
			Help:    "the width and height in pixels; 16:9 (1920x1080) or 4:3 (1440x1080) for slides; A4 or letter for paper",
			set:     o.setSize, idle: o.unlessDrawn,
		},
		{
			Name: "scale", Type: Number, Value: "FACTOR", Default: "1", Commands: on.drawers,
			Help: "the same layout at this many times the density",
			set:  positive(&o.scale), idle: o.unlessDrawn,
		},
		oneOf(&o.theme, Flag{
			Name: "theme", Value: "THEME", Default: "light", Commands: on.drawers,
			Choices: []string{"light", "dark", "print", "classic"},
			Help:    "light, dark, print (greys) or classic (R's base look)",
			idle:    o.unlessDrawn,
		}),
		{
			Name: "title", Type: Text, Value: "TEXT", Commands: on.drawers,
			Help: "the title, with {step}, {errors}, {error_rate}, {loss:.3f}, {w} and the like filled in and $...$ as mathematics; '' for none",
			set:  typed(text(&o.title)), idle: o.unlessDrawn,
		},
		{
			Name: "xlim", Type: List, Value: "MIN,MAX", Commands: on.drawers,
			Help: "the range of the horizontal axis",
			set:  limits(&o.xlim), idle: o.unlessDrawn,
		},
		{
			Name: "ylim", Type: List, Value: "MIN,MAX", Commands: on.drawers,
			Help: "the range of the vertical axis",
			set:  limits(&o.ylim), idle: o.unlessDrawn,
		},
		{
			Name: "view", Type: List, Value: "AZIMUTH,ELEVATION", Default: "one that shows the run", Commands: on.histories,
			Help: "where the surface panel is seen from, in degrees: -60,30",
			set:  o.setView, idle: first(o.unlessDrawn, o.unlessSurface),
		},
		oneOf(&o.aspect, Flag{
			Name: "aspect", Value: "KIND", Default: "equal for two features whose ranges are within a factor of 2", Commands: on.drawers,
			Choices: []string{"equal", "free"},
			Help:    "equal (a unit is as long on both axes of the data panel) or free",
			idle:    o.unlessDrawn,
		}),
		{
			Name: "xlabel", Type: Text, Value: "TEXT", Default: "the column's name", Commands: on.drawers,
			Help: "the label of the horizontal axis",
			set:  typed(label(&o.xlabel)), idle: o.unlessDrawn,
		},
		{
			Name: "ylabel", Type: Text, Value: "TEXT", Default: "the column's name", Commands: on.drawers,
			Help: "the label of the vertical axis",
			set:  typed(label(&o.ylabel)), idle: o.unlessDrawn,
		},
		oneOf(&o.legend, Flag{
			Name: "legend", Value: "PLACE", Default: "auto", Commands: on.drawers,
			Choices: []string{"auto", "none", "top", "bottom", "topleft", "topright", "bottomleft", "bottomright"},
			Help:    "auto, none, top, bottom, topleft, topright, bottomleft or bottomright",
			idle:    o.unlessDrawn,
		}),
		{
			Name: "colors", Type: List, Value: "LIST", Commands: on.drawers,
			Help: "a colour a class, in class order, by name or as #rrggbb",
			set:  list(&o.colors), idle: o.unlessDrawn,
		},
		{
			Name: "markers", Type: List, Value: "LIST", Commands: on.readers,
			Choices: []string{"circle", "triangle", "square", "diamond", "cross", "plus", "down", "star", "pentagon", "hexagon", "left", "right"},
			Help:    "a marker a class, in class order: circle, triangle, square, diamond, cross, plus, down, star, pentagon, hexagon, left, right",
			set:     list(&o.markers), idle: o.unlessDrawn,
		},
		{
			Name: "font", Type: Repeated, Value: "FILE", Commands: on.drawers, Path: InputPath,
			Help: "a font file to try before the built-in and installed fonts; may be repeated",
			set:  o.addFont, idle: o.unlessDrawn,
		},
	}
}

func (o *options) setSize(s string) (err error) {
	name := strings.ToLower(s)
	if o.paper = map[string]frames.Paper{"a4": frames.A4(), "letter": frames.Letter()}[name]; o.paper != (frames.Paper{}) {
		o.width, o.height = o.paper.Pixels()
		return nil
	}
	if pixels, ok := map[string]string{"16:9": "1920x1080", "4:3": "1440x1080"}[name]; ok {
		s = pixels
	}
	width, height, ok := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(s), "x")
	if !ok {
		return fmt.Errorf("%q is not a size; give a width and a height in pixels, as in 800x600, or 16:9, 4:3, A4 or letter", s)
	}
	if o.width, err = parseInteger(width, 1, gifout.MaxSide); err != nil {
		return fmt.Errorf("the width %w", err)
	}
	if o.height, err = parseInteger(height, 1, gifout.MaxSide); err != nil {
		return fmt.Errorf("the height %w", err)
	}
	return nil
}

func (o *options) addFont(s string) error {
	o.fonts = append(o.fonts, "")
	return nonEmpty(&o.fonts[len(o.fonts)-1])(s)
}

func converted[To, From ~string](names []From) (all []To) {
	for _, name := range names {
		all = append(all, To(name))
	}
	return all
}

func (o *options) setView(s string) error {
	angles, err := parseNumbers(s)
	if err == nil && len(angles) == 2 {
		if o.camera = &(frames.Camera{Azimuth: angles[0], Elevation: angles[1]}); o.camera.Valid() {
			return nil
		}
	}
	return fmt.Errorf("%q is not a view; give an azimuth from -360 to 360 and an elevation from 0 to 90: -60,30", s)
}
