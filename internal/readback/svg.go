// Package readback reads one of plaanim's SVG pictures as a person would: it
// recognises the letters, finds the axes by their numbers, and gives lines in
// the axes' units. Tests use it to check what a picture says, whatever its layout.
package readback

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// Point is a place on the page, with y downwards, or a pair of values on axes.
type Point struct{ X, Y float64 }

// Line is one unbroken stroke.
type Line struct {
	Points []Point
	Color  string // #rrggbb
	Dashed bool
}

// Marker is a stamped shape that is not a known letter.
type Marker struct {
	Point
	Color string
}

// Picture is what an SVG file draws, each kind in the order of drawing.
type Picture struct {
	// Zoom is the pixels to a unit of the page.
	Zoom    float64
	Lines   []Line
	Markers []Marker
	Texts   []Text
}

type element struct {
	ID        string  `xml:"id,attr"`
	Data      string  `xml:"d,attr"`
	Fill      string  `xml:"fill,attr"`
	Stroke    string  `xml:"stroke,attr"`
	Dashes    string  `xml:"stroke-dasharray,attr"`
	Transform string  `xml:"transform,attr"`
	Href      string  `xml:"href,attr"`
	X         float64 `xml:"x,attr"`
	Y         float64 `xml:"y,attr"`
}

// Read reads a picture. It passes over filled areas and rotated text.
func Read(svg io.Reader) (*Picture, error) {
	type definition struct {
		letter letter
		color  string
	}
	p, defined, decoder := &Picture{}, map[string]definition{}, xml.NewDecoder(svg)
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return p, nil
		} else if err != nil {
			return nil, fmt.Errorf("reading the SVG: %w", err)
		}
		start, ok := token.(xml.StartElement)
		if ok && start.Name.Local == "svg" {
			p.Zoom = zoom(start)
		}
		if !ok || start.Name.Local != "path" && start.Name.Local != "use" {
			continue
		}
		var e element
		if err := decoder.DecodeElement(&e, &start); err != nil {
			return nil, fmt.Errorf("reading the SVG: %w", err)
		}
		switch used := defined[strings.TrimPrefix(e.Href, "#")]; {
		case e.ID != "":
			defined[e.ID] = definition{recognize(subpaths(e.Data)), e.Fill}
		case used.letter.char != 0:
			p.write(used.letter, Point{e.X, e.Y}, used.color)
		case e.Href != "":
			p.Markers = append(p.Markers, Marker{Point{e.X, e.Y}, used.color})
		case e.Stroke != "" && e.Transform == "":
			for _, points := range subpaths(e.Data) {
				p.Lines = append(p.Lines, Line{points, e.Stroke, e.Dashes != ""})
			}
		}
	}
}

func zoom(root xml.StartElement) float64 {
	var pixels, units float64
	for _, a := range root.Attr {
		if numbers := number.FindAllString(a.Value, -1); a.Name.Local == "width" && len(numbers) == 1 {
			pixels, _ = strconv.ParseFloat(numbers[0], 64)
		} else if a.Name.Local == "viewBox" && len(numbers) == 4 {
			units, _ = strconv.ParseFloat(numbers[2], 64)
		}
	}
	return pixels / units
}

var (
	command = regexp.MustCompile(`[mlqcz][^mlqcz]*`)
	number  = regexp.MustCompile(`-?[0-9]*\.?[0-9]+`)
)

// subpaths returns the points on the curve of a path in relative commands.
func subpaths(data string) (all [][]Point) {
	var at Point
	for _, c := range command.FindAllString(data, -1) {
		if c[0] == 'z' {
			at = all[len(all)-1][0]
			continue
		}
		if c[0] == 'm' {
			all = append(all, nil)
		}
		numbers, each := number.FindAllString(c, -1), map[byte]int{'m': 2, 'l': 2, 'q': 4, 'c': 6}[c[0]]
		for end := each; end <= len(numbers); end += each {
			dx, _ := strconv.ParseFloat(numbers[end-2], 64) // the pattern matches only numbers
			dy, _ := strconv.ParseFloat(numbers[end-1], 64)
			at = Point{at.X + dx, at.Y + dy}
			all[len(all)-1] = append(all[len(all)-1], at)
		}
	}
	return all
}
