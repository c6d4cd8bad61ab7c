package gifout

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"

	"github.com/plaanim/plaanim/internal/ordered"
)

// Images makes a Source of n pictures of one size, under one palette and with no
// dithering. Up to MaxColors colours are kept exactly; of more, those of flat
// areas are. Transparent parts are shown on white.
//
// No picture is kept: picture is called for each frame now, to choose the
// palette, and again whenever the frame is painted. It is called from several
// goroutines and in any order, so it must depend on i alone and must not draw
// into an image that other calls share.
func Images(ctx context.Context, n int, picture func(i int) (image.Image, error)) (Source, error) {
	if err := checkLen(n); err != nil {
		return nil, err
	}
	return (&pictures{frames: n, load: picture}).survey(ctx)
}

// pictures is a Source of full-colour images.
type pictures struct {
	frames int
	load   func(i int) (image.Image, error)
	paths  []string // if they come from files
	size   image.Point
	colors *matcher
}

// survey reads every picture to choose the palette.
func (p *pictures) survey(ctx context.Context) (Source, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	first, err := p.picture(0)
	if err != nil {
		return nil, err
	}
	all := census(first)
	err = ordered.Run(ctx, p.frames-1, workersFor(p.size),
		func(_, i int) (*histogram, error) {
			picture, err := p.picture(i + 1)
			if err != nil {
				return nil, err
			}
			return census(picture), nil
		},
		func(_ int, h *histogram) error {
			all.merge(h)
			return nil
		})
	if err != nil {
		return nil, err
	}
	p.colors = newMatcher(choosePalette(all))
	return p, nil
}

func (p *pictures) name(i int) string {
	if p.paths != nil {
		return p.paths[i]
	}
	return fmt.Sprintf("frame %d", i)
}

func (p *pictures) picture(i int) (image.Image, error) {
	picture, err := p.load(i)
	if err == nil && picture == nil {
		err = errors.New("there is no picture")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.name(i), err)
	}
	return picture, p.admit(i, picture.Bounds().Size())
}

// admit checks the size of picture i. The first that it sees sets the size.
func (p *pictures) admit(i int, size image.Point) error {
	if err := checkSize(size); err != nil {
		return fmt.Errorf("%s: %w", p.name(i), err)
	}
	if p.size == (image.Point{}) {
		p.size = size
	}
	if size != p.size {
		return fmt.Errorf("%s is %dx%d pixels, but %s is %dx%d; all pictures must have one size",
			p.name(i), size.X, size.Y, p.name(0), p.size.X, p.size.Y)
	}
	return nil
}

func (p *pictures) Len() int                { return p.frames }
func (p *pictures) Bounds() image.Rectangle { return image.Rectangle{Max: p.size} }

func (p *pictures) Palette() color.Palette {
	palette := make(color.Palette, len(p.colors.palette))
	for i, c := range p.colors.palette {
		palette[i] = color.RGBA{uint8(c.channel(0)), uint8(c.channel(1)), uint8(c.channel(2)), 0xff}
	}
	return palette
}

func (p *pictures) Paint(i int, dst *image.Paletted) error {
	picture, err := p.picture(i)
	if err != nil {
		return err
	}
	last := p.colors.palette[0]
	index := p.colors.index(last)
	for y, row := range rows(picture) {
		out := dst.Pix[y*dst.Stride:][:len(row)]
		for x, c := range row {
			if c != last {
				last, index = c, p.colors.index(c)
			}
			out[x] = index
		}
	}
	return nil
}
