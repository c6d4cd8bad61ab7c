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

type run struct{ from, to int32 }

type blend struct {
	at    int32
	color color.NRGBA
	level uint8
}

// DrawFixed replays f, which the first canvas to need it records for all.
func (c *canvas) DrawFixed(f *paint.Fixed) {
	p := c.painter
	if !p.cached || c.Matrix != p.matrix {
		f.Draw(c)
		return
	}
	o := p.overlay(f)()
	for _, r := range o.runs {
		copy(c.pixels[r.from:r.to], o.pixels[r.from:r.to])
	}
	var k *ink
	for _, b := range o.blends {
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
	for at := 0; at < len(o.pixels); at++ {
		if o.pixels[at] == blank {
			continue
		}
		length := bytes.IndexByte(o.pixels[at:], blank)
		if length < 0 {
			length = len(o.pixels) - at
		}
		o.runs = append(o.runs, run{int32(at), int32(at + length)})
		at += length
	}
	return o
}
