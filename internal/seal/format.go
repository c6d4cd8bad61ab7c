package seal

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"path/filepath"
	"slices"
	"strings"
)

// format says how and where a kind of file holds a seal.
type format struct {
	binary bool
	// wrap is nil for a format that has no room.
	wrap func(text string) []byte
	// The seal stands before the last of these, or at the very end if it is empty.
	before string
}

// Fits reports whether a file of that name has room for a seal. A CSV has none.
func Fits(name string) bool { return formatOf(name).wrap != nil }

func formatOf(name string) format {
	between := func(opening, closing string) func(string) []byte {
		return func(text string) []byte { return []byte(opening + text + closing) }
	}
	switch strings.ToLower(filepath.Ext(name)) {
	case ".gif":
		return format{binary: true, wrap: gifComment, before: ";"}
	case ".png":
		return format{binary: true, wrap: pngComment, before: "\x00\x00\x00\x00IEND"}
	case ".mp4":
		return format{binary: true, wrap: freeBox}
	case ".pdf": // After the cross-reference table it moves no object.
		return format{binary: true, wrap: between("%", "\n"), before: "startxref"}
	case ".svg", ".html":
		return format{wrap: between("<!-- ", " -->\n")}
	case ".md":
		// The blank line ends the table, and the words keep it from being a figure's command.
		return format{wrap: between("\n<!-- written by ", " -->\n")}
	case ".tex":
		return format{wrap: between("% ", "\n")}
	case ".json":
		return format{wrap: between(`,"checksum":"`, `"`), before: "}"}
	}
	return format{}
}

// insert returns the end of a file with a seal in its place.
func (f format) insert(tail []byte, text string) []byte {
	at := bytes.LastIndex(tail, []byte(f.before))
	if f.wrap == nil || at < 0 {
		return tail
	}
	return slices.Concat(tail[:at], f.wrap(text), tail[at:])
}

// gifComment returns a comment extension (GIF89a, section 24).
func gifComment(text string) []byte {
	return append(append([]byte{0x21, 0xfe, byte(len(text))}, text...), 0)
}

// pngComment returns a tEXt chunk (PNG, section 11.3.3).
func pngComment(text string) []byte {
	return AppendPNGChunk(nil, []byte("tEXtComment\x00"+text))
}

// AppendPNGChunk frames a chunk's four-letter type and data (PNG, section 5.3).
func AppendPNGChunk(dst, chunk []byte) []byte {
	dst = binary.BigEndian.AppendUint32(dst, uint32(len(chunk)-4))
	dst = append(dst, chunk...)
	return binary.BigEndian.AppendUint32(dst, crc32.ChecksumIEEE(chunk))
}

// freeBox returns a box that players skip (ISO/IEC 14496-12, section 8.1.2).
func freeBox(text string) []byte {
	return append(binary.BigEndian.AppendUint32(nil, uint32(8+len(text))), "free"+text...)
}
