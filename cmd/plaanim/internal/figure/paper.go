package figure

import (
	"io"
	"strings"

	"github.com/plaanim/plaanim/frames"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/historyfile"
)

// paged reports whether the pictures are the pages of a sheet on paper, so that a series is a file a page.
func (o *options) paged() bool {
	return o.sideBySide && o.paper != frames.Paper{} && o.writes(Output.drawn) && !o.writes(Output.animated)
}

// onPaper gives the options the paper of --size, on which a sheet has room for every update of a run that can be read.
func (f *Figure) onPaper(o *frames.Options) {
	if o.Paper = f.paper; f.paper != (frames.Paper{}) {
		o.Width, o.Height = 0, 0
	}
	if (f.paged() || f.worksheet) && f.at == nil && !f.has("frames") && f.command.Name != cmdLosses {
		if o.Frames = defaultFrames + 1; f.explain {
			o.Frames = 2 * defaultFrames
		}
	}
}

func (o *options) unlessPrinted() string {
	switch {
	case o.writes(func(out Output) bool { return out.animated() || out.Format == JSON }):
		return "is for pages and tables; write a PDF, PNG, SVG, Markdown, LaTeX or CSV file, such as -o question.pdf"
	case o.frames > 0:
		return "asks for every update; leave out --frames, or choose the updates with --at"
	}
	return ""
}

func tooManyPages(out Output, pages int) error {
	name := strings.TrimSuffix(out.Path, string(out.Format))
	return usagef("output", "%s holds one page, and the sheet has %d; write %s.pdf, or a file a page: -o '%[3]s-%%d%s'", out.Path, pages, name, out.Format)
}

func (f *Figure) writeQuestion(w io.Writer, format Format, h *learn.History, o historyfile.Options) error {
	q, err := frames.NewQuestion(h, frames.Options{Lang: o.Words.Lang(), Words: f.ownWords, At: f.at})
	if err != nil {
		return nameFlag(err)
	}
	return historyfile.WriteQuestion(w, tableFormat(format), h, historyfile.Question(*q), o)
}

// frameWord is what the summary counts in a file.
func (o *options) frameWord() string {
	if o.paged() || o.worksheet {
		return "page"
	}
	return "frame"
}
