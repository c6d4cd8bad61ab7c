package gifout

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"

	"github.com/plaanim/plaanim/internal/ordered"
)

// Images makes a Source of n pictures, under one palette and with no dithering.
// Up to MaxColors colours are kept exactly; of more, those of flat areas are.
// Transparent parts are shown on white. Sizes may differ by a tenth: smaller
// pictures are padded at the right and the bottom, in the colour of that corner.
//
// No picture is kept: picture is called for each frame now, to choose the
// palette, and again whenever the frame is painted. It is called from several
// goroutines and in any order, so it must depend on i alone and must not draw
// into an image that other calls share.
func Images(ctx context.Context, n int, picture func(i int) (image.Image, error), options ...ImageOption) (Source, error) {
	if err := checkLen(n); err != nil {
		return nil, err
	}
	return (&pictures{frames: n, load: picture}).survey(ctx, options)
}

// ImageOption changes what [Images] and [Files] make of their pictures.
type ImageOption func(*pictures)

// Background shows transparent parts on c, and pads with it.
func Background(c color.Color) ImageOption {
	return func(p *pictures) { p.background, p.padsWithBackground = white.under(premultiplied(c)), true }
}

// OnPadding calls report, before the Source is returned, if some pictures are to be padded to that size.
func OnPadding(report func(size image.Point)) ImageOption {
	return func(p *pictures) { p.onPadding = report }
}

// pictures is a Source of full-colour images.
type pictures struct {
	frames int
	load   func(i int) (image.Image, error)
	paths  []string // if they come from files

	background         rgb
	padsWithBackground bool
	onPadding          func(size image.Point)

	// size is the greatest width and height, and least the least.
	first, size, least image.Point
	colors             *matcher
}

// survey reads every picture to choose the size and the palette.
func (p *pictures) survey(ctx context.Context, options []ImageOption) (Source, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	p.background = white
	for _, option := range options {
		option(p)
	}
	type counted struct {
		*histogram
		size image.Point
	}
	count := func(_, i int) (counted, error) {
		picture, err := p.picture(i)
		if err != nil {
			return counted{}, err
		}
		return counted{census(picture, p.background), picture.Bounds().Size()}, nil
	}
	all, err := count(0, 0)
	if err == nil {
		err = p.admit(0, all.size)
	}
	if err == nil {
		err = ordered.Run(ctx, p.frames-1, workersFor(p.size),
			func(worker, i int) (counted, error) { return count(worker, i+1) },
			func(i int, one counted) error {
				all.merge(one.histogram)
				return p.admit(i+1, one.size)
			})
	}
	if err != nil {
		return nil, err
	}
	if p.size != p.least && p.padsWithBackground {
		area := int64(p.size.X * p.size.Y)
		all.add(p.background, tally{all: area})
		all.flat[p.background] += area
	}
	if p.size != p.least && p.onPadding != nil {
		p.onPadding(p.size)
	}
	p.colors = newMatcher(choosePalette(all.histogram))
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
	if err == nil {
		err = checkSize(picture.Bounds().Size())
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.name(i), err)
	}
	return picture, nil
}

// admit takes in the size of picture i. A picture far from the others' size is
// more likely a stray file than a frame whose margins were cropped.
func (p *pictures) admit(i int, size image.Point) error {
	if err := checkSize(size); err != nil {
		return fmt.Errorf("%s: %w", p.name(i), err)
	}
	if p.size == (image.Point{}) {
		p.first, p.least = size, size
	}
	p.size = image.Pt(max(p.size.X, size.X), max(p.size.Y, size.Y))
	p.least = image.Pt(min(p.least.X, size.X), min(p.least.Y, size.Y))
	if spread := p.size.Sub(p.least); spread.X > p.size.X/10 || spread.Y > p.size.Y/10 {
		return fmt.Errorf("%s is %dx%d pixels, but %s is %dx%d; the pictures must have one size, give or take a tenth",
			p.name(i), size.X, size.Y, p.name(0), p.first.X, p.first.Y)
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
	if bounds := picture.Bounds(); bounds.Dx() > p.size.X || bounds.Dy() > p.size.Y {
		return fmt.Errorf("%s has grown since it was first read", p.name(i))
	} else if bounds.Size() != p.size {
		padding := p.background
		if !p.padsWithBackground {
			padding = padding.under(premultiplied(picture.At(bounds.Max.X-1, bounds.Max.Y-1)))
		}
		for at, index := 0, p.colors.index(padding); at < len(dst.Pix); at++ {
			dst.Pix[at] = index
		}
	}
	last := p.colors.palette[0]
	index := p.colors.index(last)
	for y, row := range rows(picture, p.background) {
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
