package vector

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/paint"
)

// SVG writes what draw draws. The file can be pasted into an HTML page.
func (d Document) SVG(w io.Writer, draw func(vg.Canvas) error) error {
	if err := d.check(); err != nil {
		return err
	}
	s := &svg{out: bufio.NewWriter(w), height: toUnit(float64(d.Height)), title: d.Title, ids: map[inkedShape]string{}, defined: map[string]bool{}}
	s.write(fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" role="img" width="%s" height="%s" viewBox="0 0 %s %s" stroke-linejoin="round">`+"\n<!-- Generator: plaanim -->\n",
		toUnit(float64(d.Width)*d.scale()).append(nil), toUnit(float64(d.Height)*d.scale()).append(nil),
		toUnit(float64(d.Width)).append(nil), s.height.append(nil)))
	if d.Title != "" {
		s.write([]byte("<title>"))
		s.note(xml.EscapeText(s.out, []byte(d.Title)))
		s.write([]byte("</title>\n"))
	}
	if err := d.drawOn(s, draw); err != nil {
		return err
	}
	s.write([]byte("</svg>\n"))
	s.note(s.out.Flush())
	return s.err
}

// svg writes an element for each call, turning y downwards as it goes.
type svg struct {
	firstError
	out     *bufio.Writer
	height  unit
	title   string
	ids     map[inkedShape]string
	defined map[string]bool
}

type inkedShape struct {
	shape *paint.Shape
	color color.NRGBA
}

func (s *svg) write(b []byte) {
	_, err := s.out.Write(b)
	s.note(err)
}

func (s *svg) begin(text string) []byte { return append(s.out.AvailableBuffer(), text...) }

func (s *svg) fill(path []segment, c color.NRGBA, flat bool) {
	b := appendPaint(appendData(s.begin("<path"), path, s.height), "fill", c)
	if flat {
		b = append(b, ` shape-rendering="crispEdges"`...)
	}
	s.write(append(b, "/>\n"...))
}

func (s *svg) stroke(path []segment, p pen) {
	b := s.begin(`<path fill="none"`)
	if p.warp == identity() {
		b = appendData(b, path, s.height)
	} else {
		b = s.appendTransform(appendData(b, path, 0), p.warp)
	}
	b = appendPaint(b, "stroke", p.color)
	b = appendAttribute(b, "stroke-width", p.width)
	if len(p.dashes) > 0 {
		b = appendAttribute(b, "stroke-dasharray", p.dashes...)
	}
	if p.phase != 0 {
		b = appendAttribute(b, "stroke-dashoffset", p.phase)
	}
	s.write(append(b, "/>\n"...))
}

func (s *svg) stamp(shape *paint.Shape, outline func(*paint.Shape) []segment, at point, c color.NRGBA) {
	key := inkedShape{shape, c}
	id, known := s.ids[key]
	if !known {
		id = s.define(appendPaint(appendData(nil, outline(shape), 0), "fill", c))
		s.ids[key] = id
	}
	b := append(append(s.begin(`<use xlink:href="#`), id...), '"')
	b = appendAttribute(appendAttribute(b, "x", at.x), "y", s.height-at.y)
	s.write(append(b, "/>\n"...))
}

// idDigits has no n, so that a search for NaN or Inf finds only numbers.
const idDigits = "0123456789abcdefghjkmpqrstuvwxyz"

// define stores a path under a hash of itself and the title. Pictures pasted
// into one page share its ids; this way an id that two have means the same in both.
func (s *svg) define(attributes []byte) (id string) {
	sum := sha256.Sum256(append([]byte(s.title), attributes...))
	id = "p" + base32.NewEncoding(idDigits).EncodeToString(sum[:5])
	if !s.defined[id] {
		s.defined[id] = true
		s.write(fmt.Appendf(s.begin("<defs>"), "<path id=%q%s/></defs>\n", id, attributes))
	}
	return id
}

func (s *svg) image(img image.Image, m paint.Matrix) {
	var encoded bytes.Buffer
	s.note(png.Encode(&encoded, img))
	// Some readers draw an image at the size that it declares before they transform it.
	size := img.Bounds().Size()
	b := fmt.Appendf(s.begin("<image"), ` width="%d" height="%d" preserveAspectRatio="none"`, size.X, size.Y)
	b = s.appendTransform(b, m.After(paint.Matrix{A: 1 / float64(size.X), D: 1 / float64(size.Y), F: 1}))
	b = base64.StdEncoding.AppendEncode(append(b, ` xlink:href="data:image/png;base64,`...), encoded.Bytes())
	s.write(append(b, "\"/>\n"...))
}

func (s *svg) fixed(_ *paint.Fixed, draw func(device)) { draw(s) }

// appendTransform writes m for an element whose own y runs downwards too.
func (s *svg) appendTransform(b []byte, m paint.Matrix) []byte {
	flipped := paint.Matrix{A: m.A, B: -m.B, C: -m.C, D: m.D, E: m.E, F: float64(s.height)/100 - m.F}
	return append(appendMatrix(append(b, ` transform="matrix(`...), flipped), `)"`...)
}

func appendAttribute(b []byte, name string, values ...unit) []byte {
	b = append(append(append(b, ' '), name...), `="`...)
	return append(appendUnits(b, values...), '"')
}

func appendPaint(b []byte, property string, c color.NRGBA) []byte {
	b = append(append(append(b, ' '), property...), `="#`...)
	b = append(hex.AppendEncode(b, []byte{c.R, c.G, c.B}), '"')
	if c.A < 255 {
		b = append(append(append(b, ' '), property...), `-opacity="`...)
		b = append(appendPrecise(b, float64(c.A)/255), '"')
	}
	return b
}

// appendData writes a path's d attribute in relative steps, with y measured down from top.
func appendData(b []byte, path []segment, top unit) []byte {
	b = append(b, ` d="`...)
	at, start, previous := point{0, top}, point{}, closePath
	for i := range path {
		s := &path[i]
		letter := s.verb != previous || s.verb <= closePath
		if letter {
			b = append(b, "mzlqc"[s.verb-move])
		}
		points := s.used()
		for j, p := range points {
			for k, step := range [...]unit{p.x - at.x, at.y - p.y} {
				if step >= 0 && (!letter || j+k > 0) {
					b = append(b, ' ')
				}
				b = step.append(b)
			}
		}
		switch previous = s.verb; s.verb {
		case closePath:
			at = start
		case move:
			at, start = points[0], points[0]
		default:
			at = points[len(points)-1]
		}
	}
	return append(b, '"')
}
