package course

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
	"github.com/plaanim/plaanim/internal/safefile"
	"github.com/plaanim/plaanim/internal/seal"
	"github.com/plaanim/plaanim/internal/words"
)

var (
	//go:embed gallery.css
	galleryStyle string
	//go:embed gallery.js
	galleryScript string
)

// galleryMark tells a gallery from a player of the same name.
const galleryMark = `<meta name="generator" content="plaanim build">`

// checkIndex refuses, before any work, to replace a page that is somebody's own.
func (c *Course) checkIndex() error {
	batch := safefile.Batch{Overwrite: safefile.Overwrite{Force: c.options.Force}}
	err := batch.Check(c.file(indexName))
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%w; move it, or add --force to replace it with the gallery", err)
	}
	return err
}

// gallery is a page that shows every figure of a folder with its command.
type gallery struct {
	*Course
	*words.Catalog
	old, page []byte
}

// writeGallery writes the gallery if it is asked for, or if there is one that
// nobody has changed: left alone, that would show new pictures over old commands.
func (c *Course) writeGallery(ctx context.Context, l lock, outcomes []Outcome) (written bool, err error) {
	g := gallery{Course: c}
	if old, err := readSmall(c.file(indexName)); err == nil && bytes.Contains(old, []byte(galleryMark)) && seal.Read(bytes.NewReader(old), indexName).Intact {
		g.old = old
	} else if !c.options.Index {
		return false, nil
	}
	all := slices.Concat(c.entries, c.neighbours)
	slices.SortStableFunc(all, func(a, b *entry) int { return strings.Compare(a.noteName(), b.noteName()) })
	outcomes, g.Catalog = c.withOthers(ctx, all, l, outcomes), galleryWords(all, l)

	text := func(key string) string { return html.EscapeString(g.Say(key)) }
	g.printf("<!doctype html>\n<html lang=\"%s\">\n<meta charset=\"utf-8\">\n%s\n", text("language.tag"), galleryMark)
	g.printf("<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>%s</title>\n<style>\n%s</style>\n", text("gallery.title"), galleryStyle)
	g.printf("<body data-play=\"%s\" data-pause=\"%s\">\n", text("player.play"), text("player.pause"))
	g.printf("<header>\n<h1>%s</h1>\n<p>%s</p>\n</header>\n<nav aria-label=\"%s\"><ol>\n", text("gallery.title"), text("gallery.introduction"), text("gallery.contents"))
	for _, e := range all {
		g.printf("<li><a href=\"%s\">%s</a>\n", html.EscapeString((&url.URL{Fragment: e.name}).String()), html.EscapeString(e.name))
	}
	g.printf("</ol></nav>\n<main>\n")
	for _, e := range all {
		g.section(ctx, e, l.Figures[e.name], outcomes[slices.IndexFunc(outcomes, func(o Outcome) bool { return o.Name == e.name })])
	}
	g.printf("</main>\n<script>\n%s</script>\n", galleryScript)
	if err := ctx.Err(); err != nil {
		return false, err
	}
	page := seal.Bytes(unixLines(g.page), indexName, 0)
	return c.options.Index || !bytes.Equal(page, unixLines(g.old)), replace(c.file(indexName), page, c.options.Force)
}

// galleryWords returns the words of the language that most figures are in.
func galleryWords(all []*entry, l lock) *words.Catalog {
	counts, most := map[string]int{}, new(words.Catalog)
	for _, e := range all {
		c, err := e.figure.Catalog()
		if err != nil {
			continue
		}
		// The data may have chosen the language, and the description is in it.
		if c.Tag() == words.English && !slices.ContainsFunc(e.figure.Settings(), func(s figure.Setting) bool { return s.Key == "lang" || s.Key == "words" }) {
			c, _ = words.New(words.LanguageOf(l.Figures[e.name].Description), nil) // It is built in.
		}
		if counts[c.Tag()]++; counts[c.Tag()] > counts[most.Tag()] {
			most = c
		}
	}
	return most
}

// withOthers adds how those figures stand that the build has not looked at.
func (c *Course) withOthers(ctx context.Context, all []*entry, l lock, outcomes []Outcome) []Outcome {
	others := *c
	others.options.Only, others.entries = nil, slices.DeleteFunc(slices.Clone(all), func(e *entry) bool {
		return slices.ContainsFunc(outcomes, func(o Outcome) bool { return o.Name == e.name })
	})
	for _, j := range others.survey(ctx, l) {
		outcomes = append(slices.Clip(outcomes), j.Outcome)
	}
	return outcomes
}

func (g *gallery) printf(format string, args ...any) { g.page = fmt.Appendf(g.page, format, args...) }

// section shows a figure's files only if its command made them as they are.
func (g *gallery) section(ctx context.Context, e *entry, built record, o Outcome) {
	g.printf("<section id=\"%s\">\n<h2>%[1]s</h2>\n", html.EscapeString(e.name))
	fault, unmet := "", built.Unmet != "" && o.Detail == built.Unmet
	switch {
	case o.State == Failed || unmet:
		fault = g.Say("gallery.failed", "reason", o.Detail)
	case o.State == Missing:
		fault = g.Say("gallery.unbuilt")
	case o.State == Stale || o.State == Edited:
		fault = g.Say("gallery.outdated", "command", "plaanim build")
	}
	if fault != "" {
		g.printf("<p class=\"fault\">%s</p>\n", html.EscapeString(fault))
	}
	f := e.figure
	if fault == "" || unmet {
		f = e.without(built.Unfit)
		g.picture(ctx, f, built)
		if built.Description != "" {
			g.printf("<p>%s</p>\n", html.EscapeString(built.Description))
		}
		g.printf("<p>")
		for _, out := range f.Outputs() {
			if file := built.lastFile(out); file != "" {
				g.printf(`<a href="%s">%s</a> `, href(file), html.EscapeString(out.Path))
			}
		}
		g.printf("</p>\n")
	}
	g.printf("<pre><code>%s</code></pre>\n</section>\n", html.EscapeString(f.CommandLine()))
}

// without returns the figure without the named defaults.
func (e *entry) without(unfit []string) *figure.Figure {
	spec := e.spec
	spec.Defaults = slices.DeleteFunc(slices.Clone(spec.Defaults), func(s figure.Setting) bool { return slices.Contains(unfit, s.Key) })
	if lesser, err := figure.New(spec); err == nil {
		return lesser
	}
	return e.figure
}

// href returns the address of a file, escaped for an attribute.
func href(file string) string {
	// String guards a name with a colon from being taken for a scheme.
	link := url.URL{Path: file}
	if filepath.IsAbs(filepath.FromSlash(file)) {
		link.Scheme = "file"
	}
	return html.EscapeString(link.String())
}
