package course

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"html"
	"image"
	_ "image/gif" // for DecodeConfig
	"image/png"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
)

// picture shows the output that a page shows best. Each has its size before it
// is loaded, so that a link to a figure further down lands on it.
func (g *gallery) picture(ctx context.Context, f *figure.Figure, built record) {
	outputs, description := f.Outputs(), html.EscapeString(built.Description)
	for _, formats := range [][]figure.Format{{figure.GIF, figure.PNG, figure.SVG}, {figure.HTML, figure.MP4}, {figure.PDF}} {
		at := slices.IndexFunc(outputs, func(out figure.Output) bool { return slices.Contains(formats, out.Format) && built.lastFile(out) != "" })
		if at < 0 {
			continue
		}
		switch format, file := outputs[at].Format, built.lastFile(outputs[at]); format {
		case figure.HTML:
			g.printf("<iframe src=\"%s\" title=\"%s\" loading=\"lazy\" allow=\"fullscreen *\"></iframe>\n", href(file), description)
		case figure.MP4:
			g.printf("<video src=\"%s\" aria-label=\"%s\" controls></video>\n", href(file), description)
		case figure.PDF:
			g.lastPage(ctx, f, built.Outputs[file], description)
		default:
			g.printf("<div class=\"picture %s\"><img src=\"%s\" alt=\"%s\"%s loading=\"lazy\"></div>\n", format[1:], href(file), description, g.sizeOf(file, format, f))
		}
		return
	}
}

// sizeOf returns the attributes that give a picture its size, in which --scale is density.
func (g *gallery) sizeOf(name string, format figure.Format, f *figure.Figure) string {
	file, _, err := openRegular(g.file(name))
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	if format != figure.SVG {
		config, _, _ := image.DecodeConfig(file)
		return sizeAttributes(float64(config.Width)/density(f), float64(config.Height)/density(f))
	}
	token, _ := xml.NewDecoder(io.LimitReader(file, 4<<10)).Token()
	root, _ := token.(xml.StartElement)
	size := map[string]float64{}
	for _, a := range root.Attr {
		size[a.Name.Local], _ = strconv.ParseFloat(a.Value, 64)
	}
	return sizeAttributes(size["width"], size["height"])
}

func density(f *figure.Figure) float64 {
	for _, s := range f.Settings() {
		if scale, err := strconv.ParseFloat(s.Value, 64); s.Key == "scale" && err == nil {
			return scale
		}
	}
	return 1
}

func sizeAttributes(width, height float64) string {
	if !(width >= 1 && height >= 1) {
		return ""
	}
	return fmt.Sprintf(` width="%.0f" height="%.0f"`, math.Round(width), math.Round(height))
}

// lastPage shows a PDF, which not every browser can, by a PNG inside the page.
// It draws that only if the old page lacks one for the file of this hash.
func (g *gallery) lastPage(ctx context.Context, f *figure.Figure, hash, description string) {
	start := fmt.Appendf(nil, `<img data-pdf="%s" src="data:image/png;base64,`, html.EscapeString(hash))
	_, rest, _ := bytes.Cut(g.old, start)
	encoded, _, _ := bytes.Cut(rest, []byte(`"`))
	file, _ := base64.StdEncoding.AppendDecode(nil, encoded)
	if len(file) == 0 {
		file = lastFramePNG(ctx, f)
	}
	if config, err := png.DecodeConfig(bytes.NewReader(file)); err == nil {
		size := sizeAttributes(float64(config.Width)/density(f), float64(config.Height)/density(f))
		g.printf("%s%s\" alt=\"%s\"%s>\n", start, base64.StdEncoding.EncodeToString(file), description, size)
	}
}

// lastFramePNG returns nil where it fails: the link to the PDF is still there.
func lastFramePNG(ctx context.Context, f *figure.Figure) []byte {
	p, err := f.Preview(ctx)
	if err != nil {
		return nil
	}
	var file bytes.Buffer
	if picture, err := p.Scene.Last().Image(0); err != nil || png.Encode(&file, picture) != nil {
		return nil
	}
	return file.Bytes()
}
