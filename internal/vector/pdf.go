package vector

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"unicode/utf16"

	"github.com/klauspost/compress/zlib"
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/paint"
)

// PDF writes a page for each call of draw, in order, and holds only one in
// memory. Shapes and fixed drawings are stored once for all pages.
func (d Document) PDF(ctx context.Context, w io.Writer, pages int, draw func(page int, c vg.Canvas) error) error {
	if err := d.check(); err != nil {
		return err
	}
	if pages < 1 {
		return errors.New("a PDF needs at least one page")
	}
	f := &pdfFile{
		out:    bufio.NewWriterSize(w, 64<<10),
		zip:    zlib.NewWriter(io.Discard),
		size:   point{toUnit(float64(d.Width)), toUnit(float64(d.Height))},
		shapes: map[*paint.Shape]object{},
		fixed:  map[*paint.Fixed]object{},
	}
	f.printf("%%PDF-1.4\n%%\xe2\xe3\xcf\xd3\n")
	info := f.add("<</Producer(plaanim)/Title%s>>", textString(d.Title))
	tree := f.reserve()
	mediaBox := appendUnits(nil, 0, 0, toUnit(float64(d.Width)*d.scale()), toUnit(float64(d.Height)*d.scale()))
	var kids, buffer []byte
	for page := range pages {
		if err := errors.Join(ctx.Err(), f.err); err != nil {
			return err
		}
		c := f.newContent(buffer[:0])
		if d.scale() != 1 {
			c.transform(paint.Matrix{A: d.scale(), D: d.scale()})
		}
		if err := d.drawOn(c, func(on vg.Canvas) error { return draw(page, on) }); err != nil {
			return err
		}
		stream := f.addStream("", c.operators)
		kids = fmt.Appendf(kids, "%d 0 R\n", f.add("<</Type/Page/Parent %d 0 R/MediaBox[%s]%s/Contents %d 0 R>>", tree, mediaBox, c.resources(), stream))
		buffer = c.operators
	}
	f.define(tree, "<</Type/Pages/Count %d/Kids[%s]>>", pages, kids)
	f.finish(f.add("<</Type/Catalog/Pages %d 0 R>>", tree), info)
	return f.err
}

// object is the number of an indirect object, from 1.
type object int

// pdfFile writes the file structure of ISO 32000-1, section 7.5.
type pdfFile struct {
	firstError
	out     *bufio.Writer
	written int
	offsets []int
	zip     *zlib.Writer
	zipped  bytes.Buffer

	size   point
	shapes map[*paint.Shape]object // 0 for one with nothing to fill
	fixed  map[*paint.Fixed]object
}

func (f *pdfFile) printf(format string, args ...any) {
	n, err := fmt.Fprintf(f.out, format, args...)
	f.written += n
	f.note(err)
}

func (f *pdfFile) reserve() object {
	f.offsets = append(f.offsets, 0)
	return object(len(f.offsets))
}

func (f *pdfFile) define(o object, format string, args ...any) {
	f.offsets[o-1] = f.written
	f.printf("%d 0 obj\n", o)
	f.printf(format, args...)
	f.printf("\nendobj\n")
}

func (f *pdfFile) add(format string, args ...any) object {
	o := f.reserve()
	f.define(o, format, args...)
	return o
}

func (f *pdfFile) addStream(entries string, data []byte) object {
	f.zipped.Reset()
	f.zip.Reset(&f.zipped)
	_, err := f.zip.Write(data)
	f.note(errors.Join(err, f.zip.Close()))
	return f.add("<<%s/Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream", entries, f.zipped.Len(), f.zipped.Bytes())
}

// addForm stores content for pages to repeat. It is clipped to the box.
func (f *pdfFile) addForm(c *content, low, high point) object {
	box := appendUnits(nil, low.x, low.y, high.x, high.y)
	return f.addStream(fmt.Sprintf("/Type/XObject/Subtype/Form/BBox[%s]%s", box, c.resources()), c.operators)
}

func (f *pdfFile) finish(catalog, info object) {
	table := f.written
	if int64(table) >= 1e10 {
		f.note(errors.New("the PDF would pass the format's limit of 10 GB: use fewer frames"))
	}
	f.printf("xref\n0 %d\n0000000000 65535 f \n", len(f.offsets)+1)
	for _, offset := range f.offsets {
		f.printf("%010d 00000 n \n", offset)
	}
	f.printf("trailer\n<</Size %d/Root %d 0 R/Info %d 0 R>>\nstartxref\n%d\n%%%%EOF\n", len(f.offsets)+1, catalog, info, table)
	f.note(f.out.Flush())
}

// textString writes s as hexadecimal UTF-16, in which no character is special.
func textString(s string) []byte {
	b := []byte("<FEFF")
	for _, code := range utf16.Encode([]rune(s)) {
		b = fmt.Appendf(b, "%04X", code)
	}
	return append(b, '>')
}
