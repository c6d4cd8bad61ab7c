package gifout

import (
	"bytes"
	"context"
	"encoding/binary"
	"image"
	"math"
	"slices"

	"github.com/klauspost/compress/zlib"

	"github.com/plaanim/plaanim/internal/seal"
)

// PNGs passes each frame to save as a whole PNG file, in order and counted from
// 0. The bytes are save's to keep, but not to change. If the Source has a method
// Scale() float64, the files state a density of 96 pixels an inch times that.
func PNGs(save func(i int, png []byte) error) Output { return pngOutput(save) }

type pngOutput func(i int, png []byte) error

func (o pngOutput) open(_ context.Context, a *animation) (sink, error) {
	a.png = newPNGFormat(a)
	return sinkFunc(func(i int, f frame) error {
		if !a.images[i].isFrame() {
			return nil
		}
		index, number := a.images[i].frame, 0
		if a.frames > 1 {
			number = index + 1
		}
		return o(index, seal.Bytes(f.png, ".png", number))
	}), nil
}

func (pngOutput) still() {}

// pngFormat holds the chunks that every frame begins with.
type pngFormat struct{ head []byte }

func newPNGFormat(a *animation) *pngFormat {
	const bitDepth, indexedColor = 8, 3
	header := binary.BigEndian.AppendUint32([]byte("IHDR"), uint32(a.bounds.Dx()))
	header = binary.BigEndian.AppendUint32(header, uint32(a.bounds.Dy()))
	header = append(header, bitDepth, indexedColor, 0, 0, 0)
	palette := []byte("PLTE")
	for _, c := range a.colors {
		palette = append(palette, c.R, c.G, c.B)
	}
	chunks := [][]byte{header, []byte("tEXtSoftware\x00plaanim"), palette}
	if scale := scaleOf(a.source); scale > 0 {
		const pixelsPerMetre, inMetres = 96 / 0.0254, 1
		density := binary.BigEndian.AppendUint32(nil, uint32(max(math.Round(scale*pixelsPerMetre), 1)))
		chunks = append(chunks, slices.Concat([]byte("pHYs"), density, density, []byte{inMetres}))
	}
	head := []byte("\x89PNG\r\n\x1a\n")
	for _, chunk := range chunks {
		head = seal.AppendPNGChunk(head, chunk)
	}
	return &pngFormat{head}
}

// scaleOf returns 0 for a source that does not know its density.
func scaleOf(src Source) float64 {
	if dense, ok := src.(interface{ Scale() float64 }); ok {
		return dense.Scale()
	}
	return 0
}

type pngCompressor struct {
	deflate *zlib.Writer
	chunk   bytes.Buffer
	row     []byte
}

func (c *pngCompressor) compress(format *pngFormat, picture *image.Paletted) ([]byte, error) {
	c.chunk.Reset()
	c.chunk.WriteString("IDAT")
	if c.deflate == nil {
		c.deflate = zlib.NewWriter(&c.chunk)
		// Each row begins with its filter: none, as differences of indices mean nothing.
		c.row = make([]byte, 1+picture.Stride)
	}
	c.deflate.Reset(&c.chunk)
	for at := 0; at < len(picture.Pix); at += picture.Stride {
		copy(c.row[1:], picture.Pix[at:])
		if _, err := c.deflate.Write(c.row); err != nil {
			return nil, err
		}
	}
	if err := c.deflate.Close(); err != nil {
		return nil, err
	}
	const framing = 8 + 12 // of the data chunk, and the whole last one
	file := append(make([]byte, 0, len(format.head)+c.chunk.Len()+framing), format.head...)
	return seal.AppendPNGChunk(seal.AppendPNGChunk(file, c.chunk.Bytes()), []byte("IEND")), nil
}
