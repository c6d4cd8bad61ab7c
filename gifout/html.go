package gifout

import (
	"cmp"
	"context"
	"image"
	"io"
	"maps"
	"strconv"
	"time"

	"github.com/plaanim/plaanim/internal/player"
	"github.com/plaanim/plaanim/internal/seal"
	"github.com/plaanim/plaanim/internal/words"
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
	// Position returns the text beside the buttons, in place of "Step 3 of 7".
	Position func(i int) string
	// Caption returns the text under frame i.
	Caption func(i int) string
	// Words replaces the player's own, which "plaanim words" lists under [player].
	// The entry "language" is their tag, such as "de".
	Words map[string]string
}

// PlayerOf returns what src can tell through methods named like Player's
// fields. A frames.Scene has them all.
func PlayerOf(src Source, title string) Player {
	p := Player{Title: title}
	if s, ok := src.(interface{ Description() string }); ok {
		p.Description = s.Description()
	}
	if s, ok := src.(interface{ Step(i int) int }); ok {
		p.Step = s.Step
	}
	if s, ok := src.(interface{ Position(i int) string }); ok {
		p.Position = s.Position
	}
	if s, ok := src.(interface{ Caption(i int) string }); ok {
		p.Caption = s.Caption
	}
	if s, ok := src.(interface{ Words() *words.Catalog }); ok {
		p.Words = player.Words(s.Words())
	}
	return p
}

// HTML writes a player to w: one page that needs no network, with buttons, a
// slider and a link to every step. It holds a frames.Scene in vectors, and any
// other Source in pixels. Where scripts are off it shows the last frame.
func HTML(w io.Writer, p Player) Output { return htmlOutput{w, p} }

// IsPlayer reports whether r holds a page that [HTML] wrote and that nobody has
// changed since, apart from its line ends.
func IsPlayer(r io.Reader) bool { return seal.Read(r, ".html").Intact }

type htmlOutput struct {
	w      io.Writer
	player Player
}

type htmlSink struct {
	Player
	*animation
	ctx     context.Context
	file    *seal.Writer
	page    *player.Writer
	vectors player.Vectors // nil for pixels
	step    int            // of the last frame written
}

func (o htmlOutput) open(ctx context.Context, a *animation) (sink, error) {
	s := &htmlSink{Player: o.player, animation: a, ctx: ctx, file: seal.NewWriter(o.w, ".html", 0)}
	if drawn, ok := a.source.(interface {
		Vectors(stacked bool) player.Vectors
	}); ok {
		s.vectors = drawn.Vectors(true)
	} else if a.gif == nil {
		a.gif = newGIFFormat(a)
	}
	s.Words = player.Words(new(words.Catalog))
	maps.Copy(s.Words, o.player.Words)
	if s.Position == nil {
		s.Position = s.counter()
	}
	title := cmp.Or(s.Title, s.Words["title"])
	s.page = player.NewWriter(s.file, player.Header{
		Title: title, Description: cmp.Or(s.Description, title), Words: s.Words,
		Frames: a.frames, Images: len(a.images), Plays: a.timing.Plays, Steps: s.Step != nil, Vectors: s.vectors != nil,
	})
	return s, nil
}

// counter returns the Position of a player that was given none.
func (s *htmlSink) counter() func(i int) string {
	text, number, last := s.Words["step"], s.Step, 0
	if number == nil {
		text, number = s.Words["frame"], func(i int) int { return i + 1 }
	}
	for i := range s.frames {
		last = max(last, number(i))
	}
	return func(i int) string {
		return words.Fill(text, "number", strconv.Itoa(number(i)), "last", strconv.Itoa(last))
	}
}

func (s *htmlSink) write(i int, f frame) error {
	switch {
	case s.vectors != nil:
		return nil
	case i == 0:
		return s.add(i, append(s.gif.header(s.animation), f.gif...))
	}
	return s.add(i, f.gif)
}

func (s *htmlSink) add(i int, picture []byte) error {
	const unit = float64(time.Millisecond)
	shot, delay := s.images[i], s.images.begin(i+1, unit)-s.images.begin(i, unit)
	if !shot.isFrame() {
		s.page.Between(delay, shot.phase < 0, picture)
		return nil
	}
	note := player.Note{Position: s.Position(shot.frame)}
	if s.Step != nil {
		note.Advance = s.Step(shot.frame) - s.step
		s.step += note.Advance
	}
	if s.Caption != nil {
		note.Caption = s.Caption(shot.frame)
	}
	return s.page.Frame(delay, note, picture)
}

func (s *htmlSink) finish() error {
	if s.vectors != nil {
		shots := make([]player.Shot, len(s.images))
		for i, image := range s.images {
			shots[i] = player.Shot{Frame: image.frame, Phase: image.phase}
		}
		err := s.vectors(s.ctx, shots, func(i int, picture []byte) error {
			if s.report != nil {
				s.report(i, len(shots))
			}
			return s.add(i, picture)
		})
		if err != nil {
			return err
		}
	}
	last := image.NewPaletted(s.bounds, s.source.Palette())
	if err := s.source.Paint(s.frames-1, last); err != nil {
		return err
	}
	png, err := new(pngCompressor).compress(newPNGFormat(s.animation), last)
	if err == nil {
		err = s.page.Close(png)
	}
	if err != nil {
		return err
	}
	return s.file.Close()
}

func (*htmlSink) release() {}
