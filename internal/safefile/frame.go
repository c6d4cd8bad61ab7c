package safefile

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"os"
	"slices"
	"strconv"
)

// mark is how a file says that it is frame i of a series. A still, or a frame
// that somebody has given another number, does not pass for one that is surplus.
func mark(i int) []byte { return []byte("plaanim frame " + strconv.Itoa(i+1) + ".") }

// WriteFrame writes a PNG, PDF or SVG file as frame i of a series, from 0, with
// a mark near its end where the format allows a comment.
func (b *Batch) WriteFrame(p *Pattern, i int, content []byte) error {
	at, comment := len(content), slices.Concat([]byte("<!-- "), mark(i), []byte(" -->\n"))
	if bytes.HasPrefix(content, []byte("\x89PNG")) {
		const lastChunk = 12 // IEND, with its length and checksum
		chunk := slices.Concat([]byte("tEXtComment\x00"), mark(i))
		at, comment = len(content)-lastChunk, binary.BigEndian.AppendUint32(nil, uint32(len(chunk)-4))
		comment = binary.BigEndian.AppendUint32(append(comment, chunk...), crc32.ChecksumIEEE(chunk))
	} else if bytes.HasPrefix(content, []byte("%PDF")) {
		// After the cross-reference table it moves no object.
		at, comment = max(bytes.LastIndex(content, []byte("startxref")), 0), slices.Concat([]byte("%"), mark(i), []byte("\n"))
	}
	return b.WriteFile(p.Name(i), slices.Concat(content[:at], comment, content[at:]))
}

func isFrame(path string, size int64, i int) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	tail := make([]byte, min(size, 80))
	_, err = file.ReadAt(tail, size-int64(len(tail)))
	return err == nil && bytes.Contains(tail, mark(i))
}
