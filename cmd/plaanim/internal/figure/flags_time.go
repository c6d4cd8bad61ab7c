package figure

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/plaanim/plaanim/frames"
	"github.com/plaanim/plaanim/gifout"
	"github.com/plaanim/plaanim/internal/prose"
)

// timeOptions holds the flags that choose and time the frames.
type timeOptions struct {
	frames, loop             int
	at                       []int
	motion                   string
	fps                      int
	sideBySide               bool
	interval, duration, hold time.Duration
	maxSize                  int64
}

func (o *options) timeFlags(on commandSets) []Flag {
	return []Flag{
		{
			Name: "frames", Type: Word, Value: "N", Default: "by events", Commands: on.histories, Choices: []string{"all"},
			Help: "the most frames, or all; a longer history is thinned so that the picture changes evenly",
			set:  o.setFrames, idle: first(o.unlessManyFrames, o.beside("at")),
		},
		{
			Name: "at", Type: List, Value: "STEPS", Commands: on.histories, Choices: []string{"last"},
			Help: "the steps to show or list, in place of --frames: 0,5,last",
			set:  o.setAt, idle: first(o.unlessStepsShown, o.beside("frames")),
		},
		{
			Name: "side-by-side", Commands: on.sequences,
			Help: "put the frames on one sheet in a PNG, SVG or PDF",
			set:  turnOn(&o.sideBySide), idle: o.unlessSheet,
		},
		oneOf(&o.motion, Flag{
			Name: "motion", Value: "KIND", Default: "glide, but step with --theme classic", Commands: on.histories, Choices: []string{"glide", "step"},
			Help: "glide adds in-betweens inside each frame's time; step gives one image a frame",
			idle: o.unlessAnimated,
		}),
		{
			Name: "fps", Type: Integer, Value: "N", Default: "25", Commands: on.histories,
			Help: "images a second while something moves, at most 50",
			set:  integer(&o.fps, 1, frames.MaxFPS), idle: first(o.unlessAnimated, o.unlessGliding),
		},
		{
			Name: "interval", Type: Word, Value: "TIME", Commands: on.animations,
			Help: "the time of a frame, at least 20ms",
			set:  duration(&o.interval, gifout.MinInterval), idle: first(o.unlessAnimated, o.beside("duration")),
		},
		{
			Name: "duration", Type: Word, Value: "TIME", Default: "by events, under a minute", Commands: on.animations,
			Help: "the time of the whole animation",
			set:  duration(&o.duration, gifout.MinInterval), idle: first(o.unlessAnimated, o.beside("interval")),
		},
		{
			Name: "hold", Type: Word, Value: "TIME", Default: "2s", Commands: on.animations,
			Help: "extra time on the last frame",
			set:  duration(&o.hold, 0), idle: o.unlessAnimated,
		},
		{
			Name: "loop", Type: Integer, Value: "N", Default: "0", Commands: on.animations,
			Help: "the number of plays; 0 is for ever",
			set:  integer(&o.loop, 0, gifout.MaxPlays), idle: o.unlessLooping,
		},
		{
			Name: "max-size", Type: Word, Value: "SIZE", Commands: on.animations,
			Help: "use fewer in-betweens, then fewer frames, until the animation fits in this size: 2MB, 500KB",
			set:  o.setMaxSize, idle: o.unlessAnimated,
		},
	}
}

func (o *options) unlessGliding() string {
	return unless(o.motion == "glide" || o.motion == "" && o.theme != "classic", "has no effect without in-betweens; add --motion glide")
}

func (o *options) setFrames(s string) (err error) {
	if s == "all" {
		o.frames = frames.AllFrames
	} else if o.frames, err = parseInteger(s, 1, gifout.MaxFrames); err != nil {
		return fmt.Errorf("%w; give a number of frames, or all", err)
	}
	return nil
}

func (o *options) setAt(s string) error {
	items, err := splitList(s)
	if err != nil {
		return err
	}
	if len(items) > gifout.MaxFrames {
		return fmt.Errorf("%s steps are too many; the most is %s", prose.Thousands(len(items)), prose.Thousands(gifout.MaxFrames))
	}
	for _, item := range items {
		step := frames.LastStep
		if item != "last" {
			if step, err = parseInteger(item, 0, math.MaxInt); err != nil {
				return fmt.Errorf("%w; give steps from 0, or last: 0,5,last", err)
			}
		}
		o.at = append(o.at, step)
	}
	return nil
}

// setMaxSize takes KB as 1,000 bytes, the smaller reading, so that a file fits under either.
func (o *options) setMaxSize(s string) error {
	number := strings.TrimRight(s, "BbKkMmGgIi")
	unit := map[string]float64{
		"": 1, "b": 1, "k": 1e3, "kb": 1e3, "m": 1e6, "mb": 1e6, "g": 1e9, "gb": 1e9,
		"kib": 1 << 10, "mib": 1 << 20, "gib": 1 << 30,
	}[strings.ToLower(s[len(number):])]
	x, err := parseNumber(strings.TrimSpace(number))
	if size := x * unit; err == nil && size >= 1 && size < math.MaxInt64 {
		o.maxSize = int64(size)
		return nil
	}
	return fmt.Errorf("%q is not a size; give a number with its unit: 2MB, 500KB", s)
}
