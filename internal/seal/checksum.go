package seal

import (
	"bytes"
	"hash/crc32"
	"io"
)

// Checksum is the CRC-32 and the length of some content. That of a text leaves
// out carriage returns, which git adds and removes.
type Checksum struct {
	CRC    uint32
	Length int64
	text   bool
}

// OfText returns the checksum of a text.
func OfText(r io.Reader) (Checksum, error) {
	sum := Checksum{text: true}
	_, err := io.Copy(summer{&sum}, r)
	return sum, err
}

func (c *Checksum) add(content []byte) {
	for len(content) > 0 {
		part, rest := content, []byte(nil)
		if c.text {
			part, rest, _ = bytes.Cut(content, []byte("\r"))
		}
		c.CRC, c.Length, content = crc32.Update(c.CRC, crc32.IEEETable, part), c.Length+int64(len(part)), rest
	}
}

type summer struct{ sum *Checksum }

func (s summer) Write(p []byte) (int, error) {
	s.sum.add(p)
	return len(p), nil
}
