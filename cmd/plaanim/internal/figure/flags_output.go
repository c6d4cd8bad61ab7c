package figure

import (
	"fmt"
	"image/color"

	"github.com/plaanim/plaanim/frames"
)

// outputOptions holds the flags that say what is written and printed.
type outputOptions struct {
	outputs                      []Output
	force, json, markdown, quiet bool
	background                   color.NRGBA
}

func (o *options) outputFlags(on commandSets) []Flag {
	return []Flag{
		{
			Name: "output", Short: "o", Type: Repeated, Value: "FILE", Default: "COMMAND.gif", Commands: on.all, Path: OutputPath,
			Help: "a file to write, by extension: gif, png, svg, pdf, html, mp4, csv, json, md, tex; dir/%03d.png for a file a frame; - for CSV on standard output; may be repeated",
			set:  o.addOutput,
		},
		{
			Name: "background", Type: Text, Value: "COLOR", Default: "white", Commands: []string{cmdGIF},
			Help: "the colour behind transparent parts and around smaller pictures, by name or as #rrggbb",
			set:  o.setBackground,
		},
		{
			Name: "force", Commands: on.all,
			Help: "replace a file even if plaanim did not write it, or it has been changed since",
			set:  turnOn(&o.force), idle: o.unlessFile,
		},
		{
			Name: "json", Commands: on.all,
			Help: "print the summary as JSON",
			set:  turnOn(&o.json), idle: first(o.unlessStdoutFree, o.beside("markdown")),
		},
		{
			Name: "markdown", Commands: on.all,
			Help: "print the Markdown that embeds each picture, in place of the summary",
			set:  turnOn(&o.markdown), idle: first(o.unlessDrawn, o.unlessStdoutFree, o.beside("json")),
		},
		{
			Name: "quiet", Short: "q", Commands: on.all,
			Help: "print no summary, notes or progress",
			set:  turnOn(&o.quiet),
		},
	}
}

func (o *options) setBackground(s string) (err error) {
	if o.background, err = frames.ParseColor(s); err != nil {
		return fmt.Errorf("%q is not a colour; use a name such as black, or #rrggbb", s)
	}
	return nil
}

func (o *options) addOutput(s string) error {
	out, err := parseOutput(o.command.Name, s)
	o.outputs = append(o.outputs, out)
	return err
}
