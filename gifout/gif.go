package gifout

import (
	"bufio"
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"io"
	"math/bits"
	"slices"
	"sync"

	"github.com/plaanim/plaanim/internal/seal"
)

// GIF writes an animated GIF to w, with one image for every frame and
// in-between, even where two are alike. After the first,
// an image holds only the rectangle that changed.
func GIF(w io.Writer) Output { return gifOutput{w} }

type gifOutput struct{ w io.Writer }

func (o gifOutput) open(_ context.Context, a *animation) (sink, error) {
	if a.gif == nil {
		a.gif = newGIFFormat(a)
	}
	sealed := seal.NewWriter(o.w, ".gif", 0)
	s := gifSink{bufio.NewWriterSize(sealed, 32<<10), sealed}
	_, err := s.w.Write(a.gif.header(a))
	return s, err
}

type gifSink struct {
	w      *bufio.Writer
	sealed io.Closer
}

func (s gifSink) write(_ int, f frame) error {
	_, err := s.w.Write(f.gif)
	return err
}

func (s gifSink) finish() error {
	const trailer = 0x3b
	if err := s.w.WriteByte(trailer); err != nil {
		return err
	}
	if err := s.w.Flush(); err != nil {
		return err
	}
	return s.sealed.Close()
}

func (gifSink) release() {}

// gifFormat is the global colour table.
type gifFormat struct {
	table []color.RGBA
	index [256]uint8 // in table, of each colour of the palette; transparent for the rest
	// canvases were used for sampling, and are for the stream to use again.
	canvases []*image.Paletted
}

const transparent = 0

// newGIFFormat puts the colours that move first. The width of a frame's codes
// follows its highest index, and that counts where little changes.
func newGIFFormat(a *animation) *gifFormat {
	order := make([]int, len(a.colors))
	for c := range order {
		order[c] = c
	}
	changes, canvases := sampleChanges(a)
	slices.SortStableFunc(order, func(c, d int) int { return cmp.Compare(changes[d], changes[c]) })
	f := &gifFormat{table: []color.RGBA{transparent: a.colors[0]}, canvases: canvases}
	for _, c := range order {
		f.index[c] = uint8(len(f.table))
		f.table = append(f.table, a.colors[c])
	}
	return f
}

// sampleChanges scores each colour, over two pairs of frames, by the pixels that
// change to it and a little by those near a change, which may be next. A short
// animation is not worth painting them twice.
func sampleChanges(a *animation) (changes [256]int64, canvases []*image.Paletted) {
	const worthSampling = 40
	n := len(a.images)
	if n < worthSampling {
		return changes, nil
	}
	canvases = make([]*image.Paletted, 4)
	var failed [4]error
	var painting sync.WaitGroup
	for k, i := range [...]int{n / 4, n/4 + 1, n * 3 / 4, n*3/4 + 1} {
		painting.Go(func() {
			canvases[k] = image.NewPaletted(a.bounds, a.source.Palette())
			failed[k] = a.paint(i, canvases[k])
		})
	}
	if painting.Wait(); cmp.Or(failed[:]...) != nil {
		return changes, canvases // the stream reports it in its turn
	}
	var d delta
	for pair := range slices.Chunk(canvases, 2) {
		after := pair[1]
		d.find(pair[0], after, nil)
		for _, p := range d.patches {
			pixels := after.Pix[int(p.y)*after.Stride:][p.x:min(int(p.x)+64, after.Stride)]
			for x, c := range pixels {
				changes[c] += 1 + 64*int64(p.mask>>x&1)
			}
		}
	}
	return changes, canvases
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
	format *gifFormat
	delta  delta
	lzw    lzw
	packed []byte
	// highest is the highest palette index so far.
	highest uint8
}

// compress returns the blocks that turn previous, which may be nil, into current
// (GIF89a, sections 23, 20 and 22).
func (c *gifCompressor) compress(ticks uint16, previous, current *image.Paletted, changed [][2]int32) ([]byte, error) {
	const leaveInPlace, hasTransparent = 1 << 2, 1
	rect, flags := image.Rectangle{Max: current.Rect.Size()}, byte(leaveInPlace)
	if previous != nil {
		c.delta.find(previous, current, changed)
		rect, flags = c.delta.rect, flags|hasTransparent
	}
	c.lzw.reset()
	if previous == nil || c.delta.favoursRepainting(previous, current) {
		for y := rect.Min.Y; y < rect.Max.Y; y++ {
			c.putPixels(current.Pix[y*current.Stride:][rect.Min.X:rect.Max.X])
		}
	} else {
		c.putChanges(current)
	}
	if c.format.index[c.highest] == transparent {
		return nil, fmt.Errorf("a frame uses colour %d, which is not in the palette", c.highest)
	}
	var literalWidth int
	c.packed, literalWidth = c.lzw.finish(c.packed[:0])

	const blockSize, framing = 255, 21
	b := make([]byte, 0, len(c.packed)+len(c.packed)/blockSize+framing)
	b = append(b, 0x21, 0xf9, 4, flags, byte(ticks), byte(ticks>>8), transparent, 0)
	b = appendPoint(appendPoint(append(b, 0x2c), rect.Min), rect.Size())
	b = append(b, 0, byte(literalWidth))
	for block := range slices.Chunk(c.packed, blockSize) {
		b = append(append(b, byte(len(block))), block...)
	}
	return append(b, 0), nil
}

// putChanges compresses the delta's rectangle with unchanged pixels transparent,
// but for short flat gaps between changes. Those mostly continue a neighbour's
// colour, as the paper does where one text replaces another.
func (c *gifCompressor) putChanges(current *image.Paletted) {
	const shortGap = 24
	rect, done := c.delta.rect, 0 // pixels of rect
	for _, p := range c.delta.patches {
		row := current.Pix[int(p.y)*current.Stride:][rect.Min.X:rect.Max.X]
		rowStart, offset := (int(p.y)-rect.Min.Y)*len(row), int(p.x)-rect.Min.X
		steps := stepsAfter(current.Pix[int(p.y)*current.Stride+int(p.x):])
		for mask := p.mask; mask != 0; {
			// Adding the lowest bit carries through the lowest span of ones.
			carried := mask + mask&-mask
			from, to := offset+bits.TrailingZeros64(mask), offset+bits.TrailingZeros64(carried)
			switch gap := rowStart + from - done; {
			case gap == 0:
			case gap <= shortGap && gap < from && runLength(row[from-gap:from]) == gap:
				c.putRun(row[from-gap], gap)
			default:
				c.lzw.put(transparent, gap)
			}
			for ends := steps >> (uint(from-offset) % 64); from < to; {
				n := min(bits.TrailingZeros64(ends)+1, to-from)
				c.putRun(row[from], n)
				from, ends = from+n, ends>>(uint(n)%64)
			}
			done, mask = rowStart+to, mask&carried
		}
	}
	if gap := rect.Dx()*rect.Dy() - done; gap > 0 {
		c.lzw.put(transparent, gap)
	}
}

func (c *gifCompressor) putPixels(pixels []byte) {
	for len(pixels) > 0 {
		n := runLength(pixels)
		c.putRun(pixels[0], n)
		pixels = pixels[n:]
	}
}

func (c *gifCompressor) putRun(pixel uint8, n int) {
	c.highest = max(c.highest, pixel)
	c.lzw.put(c.format.index[pixel], n)
}
