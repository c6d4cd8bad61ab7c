package gifout

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"hash"
	"hash/crc32"
	"html"
	"io"
	"strings"

	"github.com/klauspost/compress/zlib"
)

var (
	//go:embed player/page.html
	playerPage string
	//go:embed player/style.css
	playerStyle string
	//go:embed player/decoder.js
	playerDecoder string
	//go:embed player/controls.js
	playerControls string
)

// Player holds the words of an HTML player. All are optional, and all are shown
// as plain text.
type Player struct {
	// Title names the page.
	Title string
	// Description says what the picture shows, for screen readers.
	Description string
	// Step returns the number of the step that frame i shows. Without it the
	// player counts frames, from 1.
	Step func(i int) int
	// Caption returns the text under frame i.
	Caption func(i int) string
}

// HTML writes a player to w: one page that needs no network, with buttons, a
// slider and a link to every step. Where scripts are off it shows the GIF.
func HTML(w io.Writer, p Player) Output { return htmlOutput{w, p} }

type htmlOutput struct {
	w      io.Writer
	player Player
}

// htmlSink passes a GIF through base64 into the page.
type htmlSink struct {
	sink
	Player
	ctx    context.Context
	frames int
	file   io.Writer
	sum    hash.Hash32
	page   *bufio.Writer // to file and sum; keeps its first error for Flush
	gif    io.WriteCloser
	fill   *strings.Replacer
	rest   string // of the template
}

const (
	playerOpening = "<!DOCTYPE html>\n<!-- A player written by plaanim. -->\n"
	playerSeal    = "<!-- plaanim %08x -->\n"
)

func (o htmlOutput) open(ctx context.Context, a *animation) (sink, error) {
	s := &htmlSink{Player: o.player, ctx: ctx, rest: playerOpening + playerPage, frames: a.frames, file: o.w, sum: crc32.NewIEEE()}
	s.page = bufio.NewWriterSize(io.MultiWriter(s.file, s.sum), 32<<10)
	title := cmp.Or(s.Title, "Animation")
	// One pass, so that a user's text is never searched for placeholders.
	s.fill = strings.NewReplacer(
		"{{title}}", html.EscapeString(title),
		"{{description}}", html.EscapeString(cmp.Or(s.Description, title)),
		"{{width}}", fmt.Sprint(a.bounds.Dx()),
		"{{height}}", fmt.Sprint(a.bounds.Dy()),
		"{{style}}", playerStyle,
		"{{script}}", playerDecoder+playerControls,
	)
	s.writeUpTo("{{gif}}")
	s.gif = base64.NewEncoder(base64.StdEncoding, s.page)
	var err error
	s.sink, err = GIF(s.gif).open(ctx, a)
	return s, err
}

// writeUpTo writes the template as far as a placeholder, or else to its end.
// Carriage returns are dropped, since the seal must not depend on line ends.
func (s *htmlSink) writeUpTo(placeholder string) {
	var part string
	part, s.rest, _ = strings.Cut(s.rest, placeholder)
	_, _ = s.page.WriteString(strings.ReplaceAll(s.fill.Replace(part), "\r", ""))
}

func (s *htmlSink) finish() error {
	if err := s.sink.finish(); err != nil {
		return err
	}
	_ = s.gif.Close()
	s.writeUpTo("{{notes}}")
	if err := s.writeNotes(); err != nil {
		return err
	}
	s.writeUpTo("{{end}}")
	if err := s.page.Flush(); err != nil {
		return err
	}
	_, err := fmt.Fprintf(s.file, playerSeal, s.sum.Sum32())
	return err
}

// writeNotes writes a line of JSON for each frame, compressed. A step is given
// as the difference from the one before, which compresses to almost nothing.
func (s *htmlSink) writeNotes() error {
	type note struct {
		Advance *int   `json:"a,omitempty"`
		Caption string `json:"c,omitempty"`
	}
	text := base64.NewEncoder(base64.StdEncoding, s.page)
	deflate, err := zlib.NewWriterLevel(text, zlib.BestCompression)
	if err != nil {
		return err
	}
	lines := json.NewEncoder(deflate)
	lines.SetEscapeHTML(false)
	step := 0
	for i := range s.frames {
		if err := s.ctx.Err(); err != nil {
			return err
		}
		var n note
		if s.Step != nil {
			n.Advance = new(s.Step(i) - step)
			step += *n.Advance
		}
		if s.Caption != nil {
			n.Caption = s.Caption(i)
		}
		if err := lines.Encode(n); err != nil {
			return err
		}
	}
	if err := deflate.Close(); err != nil {
		return err
	}
	return text.Close()
}

// IsPlayer reports whether r holds a page that [HTML] wrote and that nobody has
// changed since, apart from its line ends.
func IsPlayer(r io.Reader) bool {
	var (
		sum        = crc32.NewIEEE()
		sealLength = len(fmt.Sprintf(playerSeal, 0))
		block      = make([]byte, 32<<10)
		held       []byte // the end so far, which may be the seal
	)
	for first := true; ; first = false {
		n, err := io.ReadFull(r, block)
		held = append(held, bytes.ReplaceAll(block[:n], []byte("\r"), nil)...)
		if first && !bytes.HasPrefix(held, []byte(playerOpening)) {
			return false
		}
		body := len(held) - sealLength
		_, _ = sum.Write(held[:body])
		held = append(held[:0], held[body:]...)
		if err != nil {
			return string(held) == fmt.Sprintf(playerSeal, sum.Sum32())
		}
	}
}
