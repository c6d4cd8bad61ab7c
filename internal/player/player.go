// Package player is the HTML player: its scripts, its style, and the stream of
// images that they show. gifout writes it as a page, and the studio embeds it.
package player

import (
	"bufio"
	"bytes"
	"context"
	"embed"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"maps"
	"strings"

	"github.com/klauspost/compress/zlib"

	"github.com/plaanim/plaanim/internal/words"
)

//go:embed *.js *.css *.html
var files embed.FS

// source joins files without their comments and indents, which every player would carry.
func source(names ...string) string {
	var joined strings.Builder
	for _, name := range names {
		file, _ := files.ReadFile(name)
		for line := range bytes.Lines(file) {
			if line = bytes.TrimSpace(line); len(line) > 0 && !bytes.HasPrefix(line, []byte("//")) && !bytes.HasPrefix(line, []byte("/*")) {
				joined.Write(line)
				joined.WriteByte('\n')
			}
		}
	}
	return joined.String()
}

// Script defines the classes Reel and Player, for animations in vectors.
func Script() string { return source("reel.js", "vector.js", "player.js") }

// Style is the style sheet of a Player.
func Style() string { return source("player.css") }

// Words returns a Player's from a catalogue, with the tag of their language.
func Words(c *words.Catalog) map[string]string {
	all := maps.Clone(c.Topic("player"))
	all["language"] = c.Tag()
	return all
}

// Shot names an image: a frame or, where the phase is not 0, one of its in-betweens.
type Shot struct {
	Frame int
	Phase float64
}

// Vectors records shots as internal/vector's Film does.
type Vectors func(ctx context.Context, shots []Shot, emit func(shot int, picture []byte) error) error

// Header is what a player knows before its first image.
type Header struct {
	Title string            `json:"-"`
	Words map[string]string `json:"-"`

	Description string `json:"description"`
	Frames      int    `json:"frames"`
	Images      int    `json:"images"`
	Plays       int    `json:"plays"`
	// Steps says that the frames have steps.
	Steps bool `json:"steps"`
	// Vectors says that the pictures are a film's, and not a GIF's blocks.
	Vectors bool `json:"vectors"`
}

// Note is the text of a frame.
type Note struct {
	// Advance is its step less that of the frame before, which compresses to almost nothing.
	Advance  int    `json:"a,omitempty"`
	Position string `json:"p"`
	Caption  string `json:"c,omitempty"`
}

// Each block of images is a script of its own, so that a page plays while it is arriving.
const blockStart, blockEnd = `<script>reel.feed("`, "\")</script>\n"

// Writer writes a page. Its first error stays, so the writes before a Flush need no check.
type Writer struct {
	page        *bufio.Writer
	description string
	block       []byte
	deflate     *zlib.Writer
	// limit is the length at which a block ends. It starts at one frame, and grows.
	limit int
}

// NewWriter begins a page.
func NewWriter(to io.Writer, h Header) *Writer {
	w := &Writer{page: bufio.NewWriterSize(to, 32<<10), description: h.Description}
	w.deflate, _ = zlib.NewWriterLevel(nil, 7) // The level is valid.
	film := "gif.js"
	if h.Vectors {
		film = "vector.js"
	}
	words, _ := json.Marshal(h.Words) // Strings always can be, and "<" is escaped.
	// One pass, so that a user's text is never searched for placeholders.
	_, _ = strings.NewReplacer(
		"{{lang}}", html.EscapeString(h.Words["language"]),
		"{{title}}", html.EscapeString(h.Title),
		"{{words}}", string(words),
		"{{style}}", Style(),
		"{{script}}", source("reel.js", film, "player.js", "page.js"),
	).WriteString(w.page, source("page.html"))
	header, _ := json.Marshal(h)
	w.addChunk(header)
	return w
}

func (w *Writer) addChunk(chunk []byte) {
	w.block = append(binary.AppendUvarint(w.block, uint64(len(chunk))), chunk...)
}

// Between adds an in-between, which leads up to the next frame or follows the last.
func (w *Writer) Between(milliseconds int64, leads bool, picture []byte) {
	place := int64(1)
	if leads {
		place = -1
	}
	w.block = binary.AppendVarint(binary.AppendUvarint(w.block, uint64(milliseconds)), place)
	w.addChunk(picture)
}

// Frame adds a frame.
func (w *Writer) Frame(milliseconds int64, n Note, picture []byte) error {
	const firstLimit, lastLimit = 64 << 10, 1 << 20
	w.block = append(binary.AppendUvarint(w.block, uint64(milliseconds)), 0)
	note, _ := json.Marshal(n)
	w.addChunk(note)
	if w.addChunk(picture); len(w.block) < w.limit {
		return nil
	}
	w.limit = min(max(2*w.limit, firstLimit), lastLimit)
	return w.endBlock()
}

func (w *Writer) endBlock() error {
	if len(w.block) > 0 {
		_, _ = w.page.WriteString(blockStart)
		text := base64.NewEncoder(base64.StdEncoding, w.page)
		w.deflate.Reset(text)
		_, _ = w.deflate.Write(w.block)
		_, _, w.block = w.deflate.Close(), text.Close(), w.block[:0]
		_, _ = w.page.WriteString(blockEnd)
	}
	return w.page.Flush()
}

// Close ends the page with the PNG file to show where scripts are off.
func (w *Writer) Close(png []byte) error {
	_ = w.endBlock()
	_, _ = fmt.Fprintf(w.page, "<noscript><img alt=\"%s\" src=\"data:image/png;base64,%s\"></noscript>\n</body>\n</html>\n",
		html.EscapeString(w.description), base64.StdEncoding.EncodeToString(png))
	return w.page.Flush()
}

// Blocks returns what a page feeds to its Reel.
func Blocks(page []byte) (blocks []string) {
	for line := range bytes.Lines(page) {
		if block, ok := bytes.CutPrefix(line, []byte(blockStart)); ok {
			blocks = append(blocks, string(bytes.TrimSuffix(block, []byte(blockEnd))))
		}
	}
	return blocks
}
