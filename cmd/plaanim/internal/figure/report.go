package figure

import (
	"fmt"
	"html"
	"image"
	"io"
	"math"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/plaanim/plaanim/internal/safefile"
	"github.com/plaanim/plaanim/learn/historyfile"
)

// written is an output as it turned out.
type written struct {
	Output
	files []string
	// size is that of the first file, in bytes.
	size int64
	// width is that on a page, in CSS pixels, or 0 where it is the picture's own.
	width int
	// frames is 0 for a table.
	frames int
	// caption gives the text of a frame. It is nil for pictures from elsewhere.
	caption func(frame int) string
	// description is the alt text of the whole.
	description string
}

// describe records in r what has been written. The picture is nil if there were only tables.
func (w *writer) describe(p *picture, r *Result) {
	for _, out := range w.outputs {
		if out.streamed() {
			continue
		}
		one := written{Output: out, files: []string{out.Path}}
		if out.drawn() {
			one.frames, one.caption, one.description = 1, p.player.Caption, p.player.Description
			if out.sequence() || w.sideBySide || w.worksheet {
				one.frames = p.Len()
			} else if p.scene != nil {
				one.description = p.scene.Last().Description()
			}
		}
		if w.markdown && w.has("scale") && w.scale != 1 && slices.Contains([]Format{GIF, PNG, MP4}, out.Format) {
			one.width = int(math.Round(float64(w.pixelsOf(out, p).X) / w.scale))
		}
		if out.Format == MP4 && tooLargeForPowerPoint(p.Bounds().Size()) {
			r.Notes = append(r.Notes, out.Path+" is larger than 4096x2304, the most that PowerPoint is sure to play; for a slide, lower --size or --scale")
		}
		if pattern, _ := safefile.ParsePattern(out.Path); pattern != nil {
			one.files = make([]string, one.frames)
			for i := range one.files {
				one.files[i] = pattern.Name(i)
			}
		}
		one.size = w.files[w.path(one.files[0])].size
		r.written, r.Files, r.frames = append(r.written, one), append(r.Files, one.files...), max(r.frames, one.frames)
	}
	if p != nil {
		r.Description = p.player.Description
		w.measure(p, r)
		if note := w.timingNote(p.Len()); note != "" {
			r.Notes = append(r.Notes, note)
		}
	}
}

// pixelsOf returns the size of an output, which on a sheet is not that of a frame.
func (w *writer) pixelsOf(out Output, p *picture) image.Point {
	if out.page() && w.sideBySide {
		if sheet, err := p.still(true, false); err == nil {
			p = sheet
		}
	}
	return p.Bounds().Size()
}

// tooLargeForPowerPoint gives the limit of Windows' H.264 decoder.
func tooLargeForPowerPoint(size image.Point) bool { return size.X > 4096 || size.Y > 2304 }

// measure records the length of the animation and the limits of the data panel.
func (w *writer) measure(p *picture, r *Result) {
	if w.writes(Output.animated) {
		length, _ := w.timing().Length(p.Source) // it has been encoded with this timing
		r.seconds = length.Seconds()
	}
	if p.scene == nil {
		return
	}
	if x, y := p.scene.Limits(); x.Span() > 0 {
		r.xlim, r.ylim = []float64{x.Min, x.Max}, []float64{y.Min, y.Max}
	}
}

// Report prints what the flags ask for of a result: the summary for people, JSON, Markdown or nothing.
func (f *Figure) Report(w io.Writer, r *Result) error {
	var text string
	switch {
	case f.json:
		return f.writeJSON(w, r)
	case f.markdown:
		text = r.markdown()
	case f.lists():
		text = listDemos()
	case f.quiet || f.writes(Output.streamed):
		return nil
	default:
		text = f.summary(r)
	}
	_, err := io.WriteString(w, text)
	return err
}

// markdown returns a paragraph for each picture that embeds it.
func (r *Result) markdown() string {
	var paragraphs []string
	for _, w := range r.written {
		if !w.drawn() {
			continue
		}
		for i, file := range w.files {
			alt := w.description
			if w.Series && w.caption != nil {
				alt += " " + w.caption(i)
			}
			paragraphs = append(paragraphs, w.embed(file, strings.Join(strings.Fields(alt), " ")))
		}
	}
	return strings.Join(paragraphs, "\n\n") + "\n"
}

func (w written) embed(file, alt string) string {
	address := (&url.URL{Path: filepath.ToSlash(file)}).String()
	address = strings.NewReplacer("(", "%28", ")", "%29", "&", "%26").Replace(address)
	alt = Printable(alt)
	width := ""
	if w.width > 0 {
		width = fmt.Sprintf(` width="%d"`, w.width)
	}
	switch w.Format {
	case HTML:
		return fmt.Sprintf(`<iframe src="%s" title="%s" width="100%%" height="720" style="border:0"></iframe>`, address, html.EscapeString(alt))
	case MP4:
		return fmt.Sprintf(`<video src="%s" aria-label="%s"%s controls></video>`, address, html.EscapeString(alt), width)
	case PDF:
		return fmt.Sprintf("[%s](%s)", historyfile.EscapeMarkdown(alt), address)
	}
	if width != "" { // Markdown itself has no way to say it.
		return fmt.Sprintf(`<img src="%s" alt="%s"%s>`, address, html.EscapeString(alt), width)
	}
	return fmt.Sprintf("![%s](%s)", historyfile.EscapeMarkdown(alt), address)
}
