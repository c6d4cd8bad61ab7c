package historyfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/plaanim/plaanim/internal/csvcell"
	"github.com/plaanim/plaanim/learn"
)

const (
	formatName = "plaanim-history"
	// version rises only when an older release would misread a file. Adding a key does not raise it.
	version = 1
)

// Run is what a JSON history says about the run as a whole.
type Run struct {
	Format   string   `json:"format"`
	Version  int      `json:"version"`
	Learner  string   `json:"learner,omitempty"`
	Status   string   `json:"status"`
	Rows     int      `json:"rows"`
	Features []string `json:"features"`
	Label    string   `json:"label"`
	Classes  []string `json:"classes,omitempty"`
	Rule     string   `json:"rule"`
	Zero     string   `json:"zero"`
	Loss     string   `json:"loss"`
	Degree   int      `json:"degree"`
	Joint    bool     `json:"joint,omitempty"`
	NoBias   bool     `json:"no_bias,omitempty"`
	L2       float64  `json:"l2,omitempty"`
}

// Step is an element of a JSON history's "history". Absent measures are nil.
type Step struct {
	Step      int         `json:"step"`
	Row       int         `json:"row"`
	Weights   [][]float64 `json:"weights"`
	Pocket    [][]float64 `json:"pocket"`
	Slope     *float64    `json:"slope"`
	Intercept *float64    `json:"intercept"`
	Errors    *float64    `json:"errors"`
	Loss      *float64    `json:"loss"`
	Gradient  *float64    `json:"gradient"`
}

// Files hold these words and not learn's numbers, which a release may reorder.

func ruleNames() []string {
	return []string{learn.Value: "value", learn.Sign: "sign", learn.Highest: "highest", learn.Hard: "hard", learn.Vote: "vote"}
}

func zeroNames() []string {
	return []string{learn.ZeroNegative: "negative", learn.ZeroMistake: "mistake", learn.ZeroPositive: "positive"}
}

// Model returns the model that the run describes.
func (r *Run) Model() (learn.Model, error) {
	rule, zero, loss := slices.Index(ruleNames(), r.Rule), slices.Index(zeroNames(), r.Zero), learn.LossNamed(r.Loss)
	if rule < 0 || zero < 0 || loss == nil && r.Loss != "none" || r.Degree < 1 || r.Degree > learn.MaxFeatures {
		return learn.Model{}, fmt.Errorf("the rule %.20q, zero %.20q, loss %.20q and degree %d are not a model that this release knows", r.Rule, r.Zero, r.Loss, r.Degree)
	}
	return learn.Model{
		Rule: learn.Rule(rule), Zero: learn.Zero(zero), Loss: loss,
		Inputs: len(r.Features), Degree: r.Degree, Classes: len(r.Classes), Joint: r.Joint,
	}, nil
}

type jsonEncoder struct{ *plan }

func (j jsonEncoder) head() ([]byte, error) {
	m, d := j.Model, j.Data
	head, err := json.Marshal(Run{
		Format: formatName, Version: version, Learner: j.Name, Status: j.Status.String(),
		Rows: d.Len(), Features: d.Features, Label: d.Label, Classes: d.Classes,
		Rule: ruleNames()[m.Rule], Zero: zeroNames()[m.Zero], Loss: cmp.Or(m.DescribeLoss().Name, "none"),
		Degree: max(m.Degree, 1), Joint: m.Joint, NoBias: j.NoBias, L2: j.L2,
	})
	// The steps are streamed into the same object, a line each.
	return append(bytes.TrimSuffix(head, []byte("}")), ",\n\"history\":[\n"...), err
}

func (j jsonEncoder) step(dst []byte, e *entry, last bool) []byte {
	dst = strconv.AppendInt(append(dst, `{"step":`...), int64(e.step), 10)
	if e.row > 0 {
		dst = strconv.AppendInt(append(dst, `,"row":`...), int64(e.row), 10)
	}
	dst = j.appendRows(append(dst, `,"weights":`...), e.weights)
	if e.pocket != nil {
		dst = j.appendRows(append(dst, `,"pocket":`...), e.pocket)
	}
	for k, name := range measureNames() {
		if j.has[k] && finite(e.measures[k]) {
			dst = append(append(append(dst, `,"`...), name...), `":`...)
			dst = csvcell.AppendNumber(dst, e.measures[k])
		}
	}
	if last {
		return append(dst, "}\n"...)
	}
	return append(dst, "},\n"...)
}

func (j jsonEncoder) appendRows(dst []byte, weights []float64) []byte {
	width := j.Model.Width()
	for i, w := range weights {
		switch {
		case i == 0:
			dst = append(dst, "[["...)
		case i%width == 0:
			dst = append(dst, "],["...)
		default:
			dst = append(dst, ',')
		}
		dst = csvcell.AppendNumber(dst, w)
	}
	return append(dst, "]]"...)
}

func (jsonEncoder) foot() string { return "]}\n" }

// JSONError is a fault in a JSON history.
type JSONError struct {
	// Offset is the number of bytes that had been read.
	Offset int64
	Err    error
}

func (e *JSONError) Error() string { return e.Err.Error() }
func (e *JSONError) Unwrap() error { return e.Err }

// ReadJSON calls visit for each step of a JSON history, and returns the rest
// of it. Every error, visit's too, comes wrapped in a *JSONError.
func ReadJSON(r io.Reader, visit func(*Step) error) (*Run, error) { return decodeJSON(r, false, visit) }

// decodeJSON refuses unknown keys if strict is set.
func decodeJSON(r io.Reader, strict bool, visit func(*Step) error) (*Run, error) {
	d := jsonDecoder{json.NewDecoder(r), strict}
	if strict {
		d.DisallowUnknownFields()
	}
	run, err := d.document(visit)
	if err != nil {
		if errors.Is(err, io.EOF) {
			err = io.ErrUnexpectedEOF
		}
		return nil, &JSONError{d.InputOffset(), err}
	}
	return run, nil
}

type jsonDecoder struct {
	*json.Decoder
	strict bool
}

var errNotHistory = errors.New("this is not a history that plaanim wrote")

func (d jsonDecoder) expect(want json.Delim) error {
	token, err := d.Token()
	if err == nil && token != want {
		return errNotHistory
	}
	return err
}

// document takes the keys in any order, since other tools may have sorted them.
func (d jsonDecoder) document(visit func(*Step) error) (*Run, error) {
	if err := d.expect('{'); err != nil {
		return nil, err
	}
	var run Run
	for d.More() {
		key, err := d.Token()
		if name, _ := key.(string); err == nil && name == "history" {
			err = d.steps(visit)
		} else if err == nil {
			err = d.member(&run, name)
		}
		if err != nil {
			return nil, err
		}
		if run.Format == formatName && run.Version > version {
			return nil, fmt.Errorf("the history has version %d, and this release reads up to %d; update plaanim", run.Version, version)
		}
	}
	if err := d.expect('}'); err != nil {
		return nil, err
	}
	if _, err := d.Token(); !errors.Is(err, io.EOF) || run.Format != formatName || run.Version < 1 {
		return nil, errNotHistory
	}
	return &run, nil
}

// member decodes the next value into the field of run that has this key.
func (d jsonDecoder) member(run *Run, key string) error {
	var value json.RawMessage
	if err := d.Decode(&value); err != nil {
		return err
	}
	object, err := json.Marshal(map[string]json.RawMessage{key: value})
	if err != nil {
		return err
	}
	one := json.NewDecoder(bytes.NewReader(object))
	if d.strict {
		one.DisallowUnknownFields()
	}
	return one.Decode(run)
}

func (d jsonDecoder) steps(visit func(*Step) error) error {
	if err := d.expect('['); err != nil {
		return err
	}
	for d.More() {
		var step Step
		if err := d.Decode(&step); err != nil {
			return err
		}
		if err := visit(&step); err != nil {
			return err
		}
	}
	return d.expect(']')
}
