package datafile

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/historyfile"
)

// WeightOptions says what a table of weights does not say itself.
type WeightOptions struct {
	// Degree is the degree of the features' products. Zero means 1, or what a
	// JSON history says.
	Degree int
	// Combine is how several rows of weights make a prediction: "soft", "hard"
	// or "vote". The default is what a JSON history says, or "vote" for columns
	// named like A-vs-B.w0, or "soft".
	Combine string
	// Encoding is as in [Options]. It does not apply to plaanim's own histories.
	Encoding string
}

// ReadWeights reads weights for d, a step a row: a history that plaanim wrote
// as CSV or JSON, bare rows of numbers with the bias first, or a table with
// named columns as R prints it.
//
// A history's Data is d, unless the weights are those of a regression and d's
// target was read as classes: then it is a copy with the target as numbers.
func ReadWeights(ctx context.Context, r io.Reader, name string, d *learn.Data, o WeightOptions) (*learn.History, error) {
	if err := d.Check(); err != nil {
		return nil, err
	}
	if _, known := combineRule(o.Combine); !known && o.Combine != "" {
		return nil, refuse("combine", "must be soft, hard or vote, not %s", quote(o.Combine))
	}
	// Replay knows which degrees the data allows, and says so before it looks at the weights.
	probe := learn.Model{Inputs: len(d.Features), Degree: o.Degree}
	if o.Degree < 0 || probe.Width() > learn.MaxFeatures+1 {
		return learn.Replay(d, probe, nil)
	}
	in, err := load(ctx, r, name, o.Encoding, forWeights)
	if err != nil {
		return nil, err
	}
	read := in.tableOfWeights
	if strings.HasPrefix(strings.TrimSpace(in.text), "{") {
		read = in.jsonWeights
	}
	rec, err := read(ctx, d, o)
	if err != nil {
		return nil, err
	}
	return rec.replay()
}

const ourHeader = historyfile.StepColumn + "," + historyfile.RowColumn + ","

// isOurHistory reports whether a file starts as plaanim's histories do. They
// are UTF-8, whatever the encoding of the data beside them.
func isOurHistory(head []byte) bool {
	line, _, _ := bytes.Cut(head, []byte("\n"))
	return (bytes.HasPrefix(line, []byte(ourHeader)) || bytes.HasPrefix(line, []byte(`{"`))) && utf8.Valid(line)
}

func combineRule(name string) (learn.Rule, bool) {
	rule, ok := map[string]learn.Rule{"soft": learn.Highest, "hard": learn.Hard, "vote": learn.Vote}[name]
	return rule, ok
}

// A recording is a run as a file has it.
type recording struct {
	data            *learn.Data
	model           learn.Model
	noBias          bool
	weights, pocket []float64
	// These are nil, or have a number or NaN for each step.
	steps, rows, gradients []float64
}

// combine applies --combine to a model whose weight rows are already known.
func (rec *recording) combine(name string) error {
	rule, given := combineRule(name)
	switch m := &rec.model; {
	case !given || rule == m.Rule:
	case m.Rule == learn.Value || m.Rule == learn.Sign:
		return refuse("combine", "has no effect on one row of weights; leave it out")
	case m.Rule == learn.Vote:
		return refuse("combine", "must be vote, as the weights are those of pairs of classes")
	case rule == learn.Vote:
		return refuse("combine", "must be soft or hard, as the weights are those of single classes")
	default:
		if m.Joint {
			m.Joint, m.Loss = false, learn.NoLoss
		}
		m.Rule = rule
	}
	return nil
}

func (rec *recording) replay() (*learn.History, error) {
	trace := learn.Trace{Rows: rec.causes(), Gradients: rec.gradients, Pocket: rec.pocket}
	h, err := learn.Replay(rec.data, rec.model, rec.weights, trace)
	if err != nil {
		return nil, err
	}
	h.NoBias = rec.noBias
	return h, nil
}

// causes turns the file's row numbers into indexes. It gives none if the data
// lacks one of the rows, since the weights were then learned on other data.
func (rec *recording) causes() []int32 {
	if rec.rows == nil {
		return nil
	}
	d, causes := rec.data, make([]int32, len(rec.rows))
	for i, number := range rec.rows {
		// A row is not the cause of a jump over several steps.
		if i == 0 || !isValue(number) || rec.steps != nil && rec.steps[i] != rec.steps[i-1]+1 {
			causes[i] = -1
			continue
		}
		if number < 1 || number > math.MaxInt32 || number != math.Trunc(number) {
			return nil
		}
		index, found := int(number)-1, int(number) <= d.Len()
		if d.Rows != nil {
			index, found = slices.BinarySearch(d.Rows, int32(number))
		}
		if !found {
			return nil
		}
		causes[i] = int32(index)
	}
	return causes
}

// AsRegression returns d with its classes as numbers, or nil if some are not.
func AsRegression(d *learn.Data) *learn.Data {
	if d.Classes == nil {
		return d
	}
	values := make([]float64, len(d.Classes))
	for i, name := range d.Classes {
		var ok bool
		if values[i], ok = plainNumber(name, '.'); !ok {
			return nil
		}
	}
	numeric := *d
	numeric.Classes, numeric.Y = nil, make([]float64, d.Len())
	for i := range numeric.Y {
		numeric.Y[i] = values[d.Class(i)]
	}
	return &numeric
}

// needs says how many weights a step of m has, and why.
func needs(m learn.Model, d *learn.Data) string {
	text := fmt.Sprintf("%d: the bias, then ", m.Rows()*m.Width())
	if m.Degree > 1 {
		text += fmt.Sprintf("the products up to degree %d of ", m.Degree)
	}
	text += list(d.Features)
	switch m.Rule {
	case learn.Highest, learn.Hard:
		return text + fmt.Sprintf(", for each of %d classes", m.Classes)
	case learn.Vote:
		return text + fmt.Sprintf(", for each of %d pairs of classes", m.Rows())
	}
	return text
}
