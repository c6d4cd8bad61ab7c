package course

import (
	"bytes"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"net/url"
	"path/filepath"
	"slices"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
	"github.com/plaanim/plaanim/internal/safefile"
)

const galleryHead = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="plaanim build">
`

const galleryStyle = `<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Figures</title>
<style>
:root { color-scheme: light dark; font-family: system-ui, sans-serif; line-height: 1.4 }
body { margin: 1.5rem auto; padding: 0 1rem; max-width: 90rem }
main { display: grid; gap: 2.5rem 2rem; grid-template-columns: repeat(auto-fill, minmax(min(100%, 26rem), 1fr)) }
h2 { font-size: 1.1rem; margin: 0 0 .5rem }
h2, p, pre { overflow-wrap: anywhere }
img, video { display: block; max-width: 100%; border: 1px solid #8884; box-sizing: border-box }
pre { padding: .6rem; border-radius: .3rem; background: #8882; white-space: pre-wrap; user-select: all }
p a { margin-right: .8rem }
</style>
<h1>Figures</h1>
<p>Each command makes its figure alone, run from this folder.</p>
<main>
`

// checkIndex refuses, before any work, to replace a page that is somebody's own.
func (c *Course) checkIndex() error {
	batch := safefile.Batch{Overwrite: safefile.Overwrite{Force: c.options.Force}}
	err := batch.Check(c.file(indexName))
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%w; move it, or add --force to replace it with the gallery", err)
	}
	return err
}

// gallery returns a page that shows every figure with its command.
func (c *Course) gallery(l lock, outcomes []Outcome) []byte {
	page := []byte(galleryHead + galleryStyle)
	for _, e := range c.entries {
		built := l.Figures[e.name]
		page = fmt.Appendf(page, "<section id=\"%s\">\n<h2>%[1]s</h2>\n", html.EscapeString(e.name))
		if i := slices.IndexFunc(outcomes, func(o Outcome) bool { return o.Name == e.name && o.State == Failed }); i >= 0 {
			page = fmt.Appendf(page, "<p><strong>Failed:</strong> %s</p>\n", html.EscapeString(outcomes[i].Detail))
		}
		page = appendFiles(page, e.figure.Outputs(), built)
		page = fmt.Appendf(page, "<pre><code>%s</code></pre>\n</section>\n", html.EscapeString(e.commandLine(built.Unfit)))
	}
	return append(page, "</main>\n"...)
}

// commandLine returns the command that makes the figure without the named defaults.
func (e *entry) commandLine(unfit []string) string {
	spec := e.spec
	spec.Defaults = slices.DeleteFunc(slices.Clone(spec.Defaults), func(s figure.Setting) bool { return slices.Contains(unfit, s.Key) })
	if lesser, err := figure.New(spec); err == nil {
		return lesser.CommandLine()
	}
	return e.figure.CommandLine()
}

// appendFiles shows the first output that a browser can, and links to all. A series stands as its last frame.
func appendFiles(page []byte, outputs []figure.Output, built record) []byte {
	var picture, links []byte
	for _, out := range outputs {
		files := built.files(out)
		if len(files) == 0 {
			continue
		}
		// String guards a name with a colon from being taken for a scheme.
		link := url.URL{Path: files[len(files)-1]}
		if filepath.IsAbs(out.Path) {
			link.Scheme = "file"
		}
		address, description := html.EscapeString(link.String()), html.EscapeString(built.Description)
		links = fmt.Appendf(links, `<a href="%s">%s</a> `, address, html.EscapeString(out.Path))
		switch {
		case picture != nil:
		case out.Format == figure.GIF || out.Format == figure.PNG || out.Format == figure.SVG:
			picture = fmt.Appendf(nil, "<img src=\"%s\" alt=\"%s\" loading=\"lazy\">\n", address, description)
		case out.Format == figure.MP4:
			picture = fmt.Appendf(nil, "<video src=\"%s\" aria-label=\"%s\" controls></video>\n", address, description)
		}
	}
	if links == nil {
		links = []byte("Not built yet.")
	}
	return fmt.Appendf(page, "%s<p>%s</p>\n", picture, bytes.TrimSpace(links))
}
