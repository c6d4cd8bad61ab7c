package gifout

import (
	"bufio"
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"io"
	"math/bits"
	"slices"
)

// GIF writes an animated GIF to w, with one image for every frame even where
// two are alike. After the first, an image holds only the rectangle that changed.
func GIF(w io.Writer) Output { return gifOutput{w} }

type gifOutput struct{ w io.Writer }

func (o gifOutput) open(_ context.Context, a *animation) (sink, error) {
	if a.gif == nil {
		a.gif = newGIFFormat(a)
	}
	s := gifSink{bufio.NewWriterSize(o.w, 32<<10)}
	_, err := s.w.Write(a.gif.header(a))
	return s, err
}

type gifSink struct{ w *bufio.Writer }

func (s gifSink) write(_ int, f frame) error {
	_, err := s.w.Write(f.gif)
	return err
}

func (s gifSink) finish() error {
	const trailer = 0x3b
	if err := s.w.WriteByte(trailer); err != nil {
		return err
	}
	return s.w.Flush()
}

func (gifSink) release() {}

// gifFormat is the global colour table. Index 0 is transparent.
type gifFormat struct {
	table []color.RGBA
	index [transparent + 1]uint16 // of each literal in table
}

const notInTable = 0x100

func newGIFFormat(a *animation) *gifFormat {
	f := &gifFormat{table: append([]color.RGBA{a.colors[0]}, a.colors...)}
	for c := range transparent {
		f.index[c] = notInTable
		if c < len(a.colors) {
			f.index[c] = uint16(c + 1)
		}
	}
	return f
}

// header returns all that precedes the first frame (GIF89a, sections 17 to 19).
func (f *gifFormat) header(a *animation) []byte {
	const hasTable, eightBitColor = 0x80, 0x70
	depth := bits.Len(uint(len(f.table) - 1))
	b := appendPoint([]byte("GIF89a"), a.bounds.Size())
	b = append(b, hasTable|eightBitColor|byte(depth-1), 0, 0)
	for _, c := range f.table {
		b = append(b, c.R, c.G, c.B)
	}
	b = append(b, make([]byte, 3*(1<<depth-len(f.table)))...)
	// Without this extension a GIF plays once; it counts the plays after the first.
	if plays := a.timing.Plays; plays != 1 {
		b = append(b, "\x21\xff\x0bNETSCAPE2.0\x03\x01"...)
		b = append(binary.LittleEndian.AppendUint16(b, uint16(max(plays-1, 0))), 0)
	}
	return b
}

func appendPoint(b []byte, p image.Point) []byte {
	return binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(b, uint16(p.X)), uint16(p.Y))
}

type gifCompressor struct {
	delta  delta
	codes  []uint16
	packed []byte
	parser parser
}

// compress returns the blocks that turn previous, which may be nil, into current
// (GIF89a, sections 23, 20 and 22).
func (c *gifCompressor) compress(f *gifFormat, ticks uint16, previous, current *image.Paletted) ([]byte, error) {
	const leaveInPlace, hasTransparent = 1 << 2, 1
	flags := byte(leaveInPlace)
	if previous == nil {
		c.delta.whole(current)
	} else {
		c.delta.between(previous, current)
		flags |= hasTransparent
	}
	c.codes = c.parser.parse(c.codes[:0], &c.delta)

	// Every index in the image is a literal somewhere, so they tell the width.
	var indices uint16
	for _, code := range c.codes {
		if code <= transparent {
			indices |= f.index[code]
		}
	}
	if indices >= notInTable {
		return nil, fmt.Errorf("a frame uses colour %d, which is not in the palette", slices.Max(current.Pix))
	}
	literalWidth := max(2, bits.Len16(indices))
	c.packed = f.pack(c.packed[:0], c.codes, literalWidth)

	const blockSize, framing = 255, 21
	b := make([]byte, 0, len(c.packed)+len(c.packed)/blockSize+framing)
	b = append(b, 0x21, 0xf9, 4, flags, byte(ticks), byte(ticks>>8), 0, 0)
	b = appendPoint(appendPoint(append(b, 0x2c), c.delta.rect.Min), c.delta.rect.Size())
	b = append(b, 0, byte(literalWidth))
	for block := range slices.Chunk(c.packed, blockSize) {
		b = append(append(b, byte(len(block))), block...)
	}
	return append(b, 0), nil
}

// pack renumbers the parser's codes for literals of the given width, and writes
// each in as many bits as the decoder will expect by then.
func (f *gifFormat) pack(dst []byte, codes []uint16, literalWidth int) []byte {
	const maxWidth = 12
	var (
		restart = uint64(1) << literalWidth
		end     = restart + 1
		width   = uint(literalWidth + 1)
		highest = end // the highest code that the decoder would accept
		pending = restart
		count   = width // of bits pending
	)
	for _, code := range codes {
		value := uint64(code) - clearCode + end
		if code <= transparent {
			value = uint64(f.index[code])
		} else if code == clearCode {
			value = restart
		}
		pending |= value << (count % 64)
		if count += width; count >= 32 {
			dst = binary.LittleEndian.AppendUint32(dst, uint32(pending))
			pending >>= 32
			count -= 32
		}
		if highest++; code == clearCode {
			width, highest = uint(literalWidth+1), end
		} else if highest>>(width%64) != 0 && width < maxWidth {
			width++
		}
	}
	size := len(dst) + int(count+width+7)/8
	return binary.LittleEndian.AppendUint64(dst, pending|end<<count)[:size]
}
