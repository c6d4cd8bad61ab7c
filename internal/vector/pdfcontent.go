package vector

import (
	"fmt"
	"image"
	"image/color"
	"maps"
	"slices"
	"strconv"

	"github.com/plaanim/plaanim/internal/paint"
)

// content is the operators of a page or a form (ISO 32000-1, section 8).
type content struct {
	file      *pdfFile
	operators []byte
	objects   map[object]bool
	alphas    map[uint8]bool

	// What the graphics state is known to hold. A form inherits its caller's,
	// so the zero values, which no drawing asks for, stand for unknown.
	fillColor, strokeColor color.NRGBA
	alpha                  uint8
	lineStyle              string
}

func (f *pdfFile) newContent(buffer []byte) *content {
	return &content{file: f, operators: buffer, objects: map[object]bool{}, alphas: map[uint8]bool{}}
}

func (c *content) resources() []byte {
	b := []byte("/Resources<</XObject<<")
	for _, o := range slices.Sorted(maps.Keys(c.objects)) {
		b = fmt.Appendf(b, "/X%d %[1]d 0 R", o)
	}
	b = append(b, ">>/ExtGState<<"...)
	for _, alpha := range slices.Sorted(maps.Keys(c.alphas)) {
		b = fmt.Appendf(b, "/A%d<</ca %s/CA %[2]s>>", alpha, appendPrecise(nil, float64(alpha)/255))
	}
	return append(b, ">>>>"...)
}

// do writes an operator after its operands.
func (c *content) do(operator string, operands ...unit) {
	c.operators = appendUnits(c.operators, operands...)
	if len(operands) > 0 {
		c.operators = append(c.operators, ' ')
	}
	c.operators = append(append(c.operators, operator...), '\n')
}

func (c *content) transform(m paint.Matrix) {
	c.operators = append(appendMatrix(c.operators, m), " cm\n"...)
}

func (c *content) invoke(o object) {
	c.objects[o] = true
	c.operators = append(strconv.AppendInt(append(c.operators, "/X"...), int64(o), 10), " Do\n"...)
}

func (c *content) setAlpha(alpha uint8) {
	if alpha != c.alpha {
		c.alpha, c.alphas[alpha] = alpha, true
		c.operators = fmt.Appendf(c.operators, "/A%d gs\n", alpha)
	}
}

func (c *content) setColor(current *color.NRGBA, operator string, ink color.NRGBA) {
	c.setAlpha(ink.A)
	if ink != *current {
		*current = ink
		for _, channel := range [...]uint8{ink.R, ink.G, ink.B} {
			c.operators = append(appendPrecise(c.operators, float64(channel)/255), ' ')
		}
		c.do(operator)
	}
}

func (c *content) setPen(p pen) {
	c.setColor(&c.strokeColor, "RG", p.color)
	var room [64]byte
	style := append(p.width.append(room[:0]), " w 1 j["...)
	style = append(appendUnits(style, p.dashes...), ']')
	style = append(p.phase.append(style), " d"...)
	if string(style) != c.lineStyle {
		c.lineStyle = string(style)
		c.do(c.lineStyle)
	}
}

func (c *content) path(path []segment) {
	var at, start point
	for _, s := range path {
		p := s.points
		switch s.verb {
		case move:
			c.do("m", p[0].x, p[0].y)
			at, start = p[0], p[0]
		case line:
			c.do("l", p[0].x, p[0].y)
			at = p[0]
		case quadratic:
			c.do("c", (at.x+2*p[0].x)/3, (at.y+2*p[0].y)/3, (p[1].x+2*p[0].x)/3, (p[1].y+2*p[0].y)/3, p[1].x, p[1].y)
			at = p[1]
		case cubic:
			c.do("c", p[0].x, p[0].y, p[1].x, p[1].y, p[2].x, p[2].y)
			at = p[2]
		case closePath:
			c.do("h")
			at = start
		}
	}
}

func (c *content) fill(path []segment, ink color.NRGBA, flat bool) {
	c.setColor(&c.fillColor, "rg", ink)
	operator := "f"
	if flat {
		// PDF cannot turn anti-aliasing off. A stroke of width 0 is a pixel wide
		// at any zoom, and covers the seam between neighbours.
		c.setPen(pen{color: ink})
		operator = "b"
	}
	c.path(path)
	c.do(operator)
}

func (c *content) stroke(path []segment, p pen) {
	c.setPen(p)
	if p.warp != identity() {
		c.do("q")
		defer c.do("Q")
		c.transform(p.warp)
	}
	c.path(path)
	c.do("S")
}

func (c *content) stamp(shape *paint.Shape, outline func(*paint.Shape) []segment, at point, ink color.NRGBA) {
	form, stored := c.file.shapes[shape]
	if !stored {
		form = c.file.addShape(outline(shape))
		c.file.shapes[shape] = form
	}
	if form == 0 {
		return
	}
	c.setColor(&c.fillColor, "rg", ink)
	c.operators = append(c.operators, "q 1 0 0 1 "...)
	c.do("cm", at.x, at.y)
	c.invoke(form)
	c.do("Q")
}

// addShape stores a form that fills path in its caller's colour.
func (f *pdfFile) addShape(path []segment) object {
	if path == nil {
		return 0
	}
	low, high := path[0].points[0], path[0].points[0]
	for _, s := range path {
		for _, p := range s.used() {
			low, high = point{min(low.x, p.x), min(low.y, p.y)}, point{max(high.x, p.x), max(high.y, p.y)}
		}
	}
	c := f.newContent(nil)
	c.path(path)
	c.do("f")
	const margin = 200 // or the box would cut into the anti-aliased edge
	return f.addForm(c, point{low.x - margin, low.y - margin}, point{high.x + margin, high.y + margin})
}

func (c *content) fixed(f *paint.Fixed, draw func(device)) {
	form, stored := c.file.fixed[f]
	if !stored {
		inner := c.file.newContent(nil)
		draw(inner)
		form = c.file.addForm(inner, point{}, c.file.size)
		c.file.fixed[f] = form
	}
	c.setAlpha(255) // some readers apply the caller's alpha to the form as a whole
	c.invoke(form)
}

func (c *content) image(img image.Image, m paint.Matrix) {
	bounds := img.Bounds()
	var colors, alphas []byte
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			pixel := color.NRGBAModel.Convert(img.At(x, y)).(color.NRGBA)
			colors, alphas = append(colors, pixel.R, pixel.G, pixel.B), append(alphas, pixel.A)
		}
	}
	entries := fmt.Sprintf("/Type/XObject/Subtype/Image/Width %d/Height %d/BitsPerComponent 8", bounds.Dx(), bounds.Dy())
	if slices.Min(alphas) < 255 {
		entries += fmt.Sprintf("/SMask %d 0 R", c.file.addStream(entries+"/ColorSpace/DeviceGray", alphas))
	}
	c.setAlpha(255)
	c.do("q")
	c.transform(m)
	c.invoke(c.file.addStream(entries+"/ColorSpace/DeviceRGB", colors))
	c.do("Q")
}
