// Package seal puts a checksum of a file's content inside the file, where its
// format allows a comment. A file whose seal is intact was written by plaanim,
// and nobody has changed it since.
package seal

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strconv"
)

const (
	signature = "plaanim "
	// tailLength is enough for a seal and all that follows it.
	tailLength = 128
)

// text spells a seal. A still has no frame number, so that it never passes for
// a frame that a longer series left behind.
func text(frame int, sum uint32) string {
	if frame > 0 {
		return fmt.Sprintf("%sframe %d. %08x", signature, frame, sum)
	}
	return fmt.Sprintf("%s%08x", signature, sum)
}

// Writer seals what passes through it. It holds the last bytes back until Close.
type Writer struct {
	to     io.Writer
	format format
	frame  int
	sum    Checksum
	tail   []byte
}

// NewWriter returns a Writer for a file of that name or extension. The frame is
// its number in a series, from 1, or else 0.
func NewWriter(to io.Writer, name string, frame int) *Writer {
	f := formatOf(name)
	return &Writer{to: to, format: f, frame: frame, sum: Checksum{text: !f.binary}}
}

func (w *Writer) Write(p []byte) (int, error) {
	w.tail = append(w.tail, p...)
	if ready := len(w.tail) - tailLength; ready > 0 {
		w.sum.add(w.tail[:ready])
		if _, err := w.to.Write(w.tail[:ready]); err != nil {
			return 0, err
		}
		w.tail = append(w.tail[:0], w.tail[ready:]...)
	}
	return len(p), nil
}

// Close writes the end of the file with its seal. It does not close the underlying writer.
func (w *Writer) Close() error {
	w.sum.add(w.tail)
	_, err := w.to.Write(w.format.insert(w.tail, text(w.frame, w.sum.CRC)))
	return err
}

// Bytes returns a whole file, sealed as by [NewWriter].
func Bytes(content []byte, name string, frame int) []byte {
	f := formatOf(name)
	sum := Checksum{text: !f.binary}
	sum.add(content)
	return f.insert(content, text(frame, sum.CRC))
}

// Seal is what a file says of itself.
type Seal struct {
	// Present says that there is a seal, and Intact that it fits the content.
	Present, Intact bool
	// Frame is the file's number in a series, from 1, or else 0.
	Frame int
}

// Read finds the seal of a file of that name or extension. A file that cannot be read has none.
func Read(r io.Reader, name string) Seal {
	w := NewWriter(io.Discard, name, 0)
	if _, err := io.Copy(w, r); err != nil || !Fits(name) {
		return Seal{}
	}
	tail := w.tail
	if !w.format.binary {
		tail = bytes.ReplaceAll(tail, []byte("\r"), nil)
	}
	at := bytes.LastIndex(tail, []byte(signature))
	if at < 0 {
		return Seal{}
	}
	var s Seal
	if rest, ok := bytes.CutPrefix(tail[at+len(signature):], []byte("frame ")); ok {
		number, _, _ := bytes.Cut(rest, []byte("."))
		s.Frame, _ = strconv.Atoi(string(number))
	}
	// The file is intact if taking its seal out, and sealing it again, changes nothing.
	spelled := string(tail[at:min(len(tail), at+len(text(s.Frame, 0)))])
	if _, err := strconv.ParseUint(spelled[max(len(spelled)-8, 0):], 16, 32); err != nil {
		return s
	}
	s.Present = true
	if before, after, ok := bytes.Cut(tail, w.format.wrap(spelled)); ok {
		bare := slices.Concat(before, after)
		w.sum.add(bare)
		s.Intact = bytes.Equal(tail, w.format.insert(bare, text(s.Frame, w.sum.CRC)))
	}
	return s
}
