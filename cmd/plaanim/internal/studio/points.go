package studio

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/datafile"
)

// points is data that can be edited: classes in two features, or a target against one.
type points struct {
	Features []string `json:"features"`
	Label    string   `json:"label"`
	Classes  []string `json:"classes"`
	// Rows holds a place on the two axes, and an index into Classes or else 0.
	Rows [][3]float64 `json:"rows"`
}

func isPlanar(features, classes []string) bool {
	return len(features) == 2 && len(classes) > 0 || len(features) == 1 && len(classes) == 0
}

// pointsOf returns nil for data that cannot be edited.
func pointsOf(d *learn.Data) *points {
	if d == nil || d.Len() > maxPoints || !isPlanar(d.Features, d.Classes) {
		return nil
	}
	p := &points{Features: d.Features, Label: d.Label, Classes: d.Classes, Rows: make([][3]float64, d.Len())}
	for i := range p.Rows {
		p.Rows[i][copy(p.Rows[i][:], d.Row(i))] = d.Y[i]
	}
	return p
}

func (p *points) data() (*learn.Data, error) {
	switch {
	case p == nil || !isPlanar(p.Features, p.Classes):
		return nil, errors.New("points have two features and a class, or one feature and a target")
	case len(p.Rows) > maxPoints:
		return nil, fmt.Errorf("%d points are over the studio's limit of %d", len(p.Rows), maxPoints)
	}
	d := &learn.Data{Features: p.Features, Label: p.Label}
	if len(p.Classes) > 0 {
		d.Classes = p.Classes
	}
	for _, row := range p.Rows {
		d.X, d.Y = append(d.X, row[:len(p.Features)]...), append(d.Y, row[len(p.Features)])
	}
	return d, nil
}

// tooFew reports whether nothing can be learned yet: that takes two classes, or two targets.
func (p *points) tooFew() bool {
	target := min(len(p.Features), 2)
	return !slices.ContainsFunc(p.Rows, func(row [3]float64) bool { return row[target] != p.Rows[0][target] })
}

// csv returns the file to download. The figure is made from it too, so a terminal gives the same.
func (p *points) csv() ([]byte, error) {
	d, err := p.data()
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err = datafile.WriteCSV(&file, d)
	return file.Bytes(), err
}

// readingFlags returns those that it takes for the file to be read as the points that it was written from.
func (p *points) readingFlags(ctx context.Context, file []byte) (flags []figure.Setting) {
	options := datafile.Options{Task: datafile.Classify}
	if len(p.Classes) == 0 {
		options.Task = datafile.Regress
	}
	table, err := datafile.Read(ctx, bytes.NewReader(file), "", options)
	if err != nil || table.Label != p.Label || !slices.Equal(table.Features, p.Features) {
		options.Label, options.Features, options.Header = p.Label, p.Features, datafile.HeaderPresent
		flags = []figure.Setting{{Key: "label", Value: p.Label}, {Key: "features", Value: figure.JoinList(p.Features)}, {Key: "header", Value: "true"}}
		table, err = datafile.Read(ctx, bytes.NewReader(file), "", options)
	}
	if err == nil && len(p.Classes) == 2 && slices.Equal(table.Classes, []string{p.Classes[1], p.Classes[0]}) {
		flags = append(flags, figure.Setting{Key: "positive", Value: figure.JoinList(p.Classes[1:])})
	}
	return flags
}
