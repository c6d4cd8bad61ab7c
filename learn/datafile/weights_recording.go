package datafile

import (
	"fmt"
	"math"
	"slices"

	"github.com/plaanim/plaanim/learn"
)

// A recording is a run as a file has it.
type recording struct {
	origin
	data  *learn.Data
	model learn.Model
	// trace holds the penalty. The rest of it is filled in by replay.
	trace           learn.Trace
	weights, pocket []float64
	// These are nil, or have a number or NaN for each step.
	steps, rows, gradients, errors, losses []float64
	notes                                  []string
}

func (rec *recording) size() int { return rec.model.Rows() * rec.model.Width() }

func (rec *recording) weightsAt(step int) []float64 {
	return rec.weights[step*rec.size():][:rec.size()]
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
			m.Joint, m.Loss = false, nil
		}
		m.Rule = rule
	}
	return nil
}

func (rec *recording) replay() (*learn.History, error) {
	trace := rec.trace
	trace.Rows, trace.Gradients, trace.Pocket = rec.causes(), rec.gradients, rec.pocket
	if trace.Steps = stepNumbers(rec.steps); trace.Steps == nil && rec.steps != nil {
		return nil, rec.errorf("the steps are not rising whole numbers; put the rows in the order of their steps")
	}
	return learn.Replay(rec.data, rec.model, rec.weights, trace)
}

// stepNumbers returns nil unless the values are whole numbers that rise from 0 or more.
func stepNumbers(values []float64) []int {
	var numbers []int
	for i, v := range values {
		if v < 0 || v > math.MaxInt32 || v != math.Trunc(v) || i > 0 && v <= values[i-1] {
			return nil
		}
		numbers = append(numbers, int(v))
	}
	return numbers
}

// causes turns the file's row numbers into indexes. It gives none if the data
// lacks one of the rows.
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

// degreeFor returns the degree at which a row of weights for d has that width, or 0.
func degreeFor(d *learn.Data, width int) int {
	if width == 1 {
		return learn.BiasOnly
	}
	m := learn.Model{Inputs: len(d.Features), Degree: 1}
	for m.Width() < min(width, learn.MaxFeatures+1) {
		m.Degree++
	}
	if m.Width() != width {
		return 0
	}
	return m.Degree
}
