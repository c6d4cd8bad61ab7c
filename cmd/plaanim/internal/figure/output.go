package figure

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/plaanim/plaanim/internal/safefile"
)

// Format is the kind of an output. Its value is its usual extension.
type Format string

// The formats.
const (
	GIF      Format = ".gif"
	PNG      Format = ".png"
	SVG      Format = ".svg"
	PDF      Format = ".pdf"
	HTML     Format = ".html"
	MP4      Format = ".mp4"
	CSV      Format = ".csv"
	JSON     Format = ".json"
	Markdown Format = ".md"
	LaTeX    Format = ".tex"
	// pipedCSV is CSV on standard output, which has no byte-order mark.
	pipedCSV Format = stream
)

// Picture reports whether the format shows frames, rather than a table.
func (f Format) Picture() bool { return slices.Contains([]Format{GIF, PNG, SVG, PDF, HTML, MP4}, f) }

// formatsOf returns the formats that a command can write.
func formatsOf(command string) []Format {
	pictures := []Format{GIF, PNG, SVG, PDF, HTML, MP4}
	switch command {
	case cmdGIF:
		return []Format{GIF, PNG, HTML, MP4}
	case cmdLosses:
		return pictures
	case cmdData:
		return append(pictures, CSV)
	}
	return append(pictures, CSV, JSON, Markdown, LaTeX)
}

// Output is one thing to write.
type Output struct {
	// Path is as the user gave it.
	Path   string
	Format Format
	// Series says that Path is a pattern, for a file a frame.
	Series bool
}

func parseOutput(command, path string) (Output, error) {
	out := Output{Path: path, Format: Format(strings.ToLower(filepath.Ext(path)))}
	if path == stream {
		out.Format = CSV
	}
	if formats := formatsOf(command); !slices.Contains(formats, out.Format) {
		extensions := make([]string, len(formats))
		for i, f := range formats {
			extensions[i] = string(f)
		}
		return out, fmt.Errorf("%s cannot write %q; end the name in %s", command, path, series(extensions, "or"))
	}
	pattern, err := safefile.ParsePattern(path)
	if err != nil {
		return out, err
	}
	if paged := out.page(); pattern != nil && !paged {
		return out, fmt.Errorf("%s: only .png, .svg and .pdf can be a file a frame; take the number out of the name", path)
	}
	out.Series = pattern != nil
	return out, nil
}

func (o Output) drawn() bool { return o.Format.Picture() }

func (o Output) table() bool { return !o.Format.Picture() }

func (o Output) animated() bool { return o.Format == GIF || o.Format == HTML || o.Format == MP4 }

// page reports whether the output is one file that can hold a still or a sheet.
func (o Output) page() bool {
	return !o.Series && (o.Format == PNG || o.Format == SVG || o.Format == PDF)
}

// sequence reports whether the output holds every frame.
func (o Output) sequence() bool { return o.animated() || o.Series || o.Format == PDF }

func (o Output) streamed() bool { return o.Path == stream }

func (o Output) file() bool { return !o.streamed() }

// forReading reports whether a table is for people, and so has their words.
func (f Format) forReading() bool { return f == Markdown || f == LaTeX }
