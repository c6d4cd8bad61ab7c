package raster

import (
	"bytes"
	"image/color"
	"slices"
	"sync"

	"github.com/plaanim/plaanim/internal/paint"
)

// overlay is a recorded paint.Fixed. Replaying it gives exactly the pixels that
// drawing it would, whatever lies under it.
type overlay struct {
	pixels []uint8
	runs   []run   // stretches of pixels that hide what is under them
	blends []blend // in drawing order, for the pixels that do not
}

// run lies within a row, and counts from its start.
type run struct{ y, from, to int32 }

type blend struct {
	at    int32
	color color.NRGBA
	level uint8
	y     uint16
}

// DrawFixed replays f, which the first canvas to need it records for all.
func (c *canvas) DrawFixed(f *paint.Fixed) {
	p := c.painter
	if !p.cached || c.Matrix != p.matrix {
		f.Draw(c)
		return
	}
	o := p.overlay(f)()
	if c.list != nil {
		c.list.ops = append(c.list.ops, op{overlay: o})
		return
	}
	c.paintOverlay(o, nil)
}

// paintOverlay takes a clip as paintSpans does.
func (c *canvas) paintOverlay(o *overlay, clip [][2]int32) {
	width := int32(c.painter.width)
	for _, r := range o.runs {
		if clip != nil {
			r.from, r.to = max(r.from, clip[r.y][0]), min(r.to, clip[r.y][1])
		}
		if row := r.y * width; r.from < r.to {
			copy(c.pixels[row+r.from:row+r.to], o.pixels[row+r.from:])
		}
	}
	var k *ink
	for _, b := range o.blends {
		if x := b.at - int32(b.y)*width; clip != nil && (x < clip[b.y][0] || x >= clip[b.y][1]) {
			continue
		}
		if k == nil || k.color != b.color {
			k = c.ink(b.color)
		}
		if !k.over(&c.pixels[b.at], b.level) {
			c.blend(int(b.at), k, b.level)
		}
	}
}

// Prepare records the given drawings side by side, ahead of the first frame.
func (p *Painter) Prepare(drawings []*paint.Fixed) {
	if !p.cached {
		return
	}
	var group sync.WaitGroup
	for _, f := range drawings {
		group.Go(func() { p.overlay(f)() })
	}
	group.Wait()
}

func (p *Painter) overlay(f *paint.Fixed) func() *overlay {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	get := p.overlays[f]
	if get == nil {
		get = sync.OnceValue(func() *overlay { return p.record(f) })
		p.overlays[f] = get
	}
	return get
}

func (p *Painter) record(f *paint.Fixed) *overlay {
	o := &overlay{pixels: bytes.Repeat([]byte{blank}, p.width*p.height)}
	c := p.take(o.pixels)
	defer p.release(c)
	f.Draw(c)
	o.blends = slices.DeleteFunc(c.waiting, func(b blend) bool { return o.pixels[b.at] != blank })
	blanks := bytes.Repeat([]byte{blank}, 32)
	for y := range p.height {
		row := o.pixels[y*p.width:][:p.width]
		for x := 0; x < len(row); x++ {
			for x+len(blanks) < len(row) && bytes.Equal(row[x:x+len(blanks)], blanks) {
				x += len(blanks)
			}
			for x < len(row) && row[x] == blank {
				x++
			}
			length := bytes.IndexByte(row[x:], blank)
			if length < 0 {
				length = len(row) - x
			}
			if length > 0 {
				o.runs = append(o.runs, run{int32(y), int32(x), int32(x + length)})
			}
			x += length
		}
	}
	return o
}
