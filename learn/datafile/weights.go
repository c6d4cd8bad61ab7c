package datafile

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/historyfile"
)

// WeightOptions says what a file of weights does not say itself. A history that
// plaanim wrote seldom needs any, and is refused if it contradicts one.
type WeightOptions struct {
	// Columns lists the columns of weights by name, or by number from 1, the
	// bias first. The rest of the table is then ignored.
	Columns []string
	// Standardized says that the weights apply to z-scores, as in [learn.Unstandardize].
	Standardized bool
	// NoBias says that the bias is 0, and that a table from elsewhere has no column for it.
	NoBias bool
	// Degree is the degree of the features' products. Zero means what the file
	// says, or 1; [learn.BiasOnly] is the degree 0.
	Degree int
	// Combine is how several rows of weights make a prediction: "soft", "hard"
	// or "vote". The default is what the file says, or "soft".
	Combine string
	// Loss is "ce", "hinge", "perceptron", "exponential", "least-squares" or "squared". The last is of the
	// sigmoid for a classifier, as in logistic regression.
	Loss string
	// Zero is what a score of 0 means. Nil is what the file says, or negative.
	Zero *learn.Zero
	// L1 and L2 are the penalties in the loss.
	L1, L2 float64
	// Encoding is as in [Options]. It does not apply to plaanim's own histories.
	Encoding string
}

// Weights is a file of weights, a step a row, that has yet to meet its data: a
// history that plaanim wrote as CSV or JSON, or another program's log.
type Weights struct {
	origin
	options WeightOptions
	// A JSON history has a header and steps, and any other file a table.
	header *historyfile.Header
	steps  recording
	table  weightTable
}

// ReadWeights reads weights and replays them on d. It is [ParseWeights] and [Weights.Replay].
func ReadWeights(ctx context.Context, r io.Reader, name string, d *learn.Data, o WeightOptions) (*learn.History, error) {
	w, err := ParseWeights(ctx, r, name, o)
	if err != nil {
		return nil, err
	}
	return w.Replay(ctx, d)
}

// ParseWeights reads a file of weights. Messages call the input name.
func ParseWeights(ctx context.Context, r io.Reader, name string, o WeightOptions) (*Weights, error) {
	if _, known := combineRule(o.Combine); !known && o.Combine != "" {
		return nil, refuse("combine", "must be soft, hard or vote, not %s", quote(o.Combine))
	}
	if lossesCalled(o.Loss) == nil && o.Loss != "" {
		return nil, refuse("loss", "must be ce, squared, least-squares, hinge, perceptron or exponential, not %s", quote(o.Loss))
	}
	in, err := load(ctx, r, name, o.Encoding, forWeights)
	if err != nil {
		return nil, err
	}
	w := &Weights{origin: in.origin, options: o}
	if isJSONHistory(in.text) {
		err = w.parseJSON(ctx, in)
	} else {
		w.table, err = readWeightTable(ctx, in)
	}
	switch {
	case err != nil:
		return nil, err
	case o.Standardized && (w.header != nil || w.table.isHistory()):
		return nil, refuse("standardized-weights", "is not for plaanim's own histories, whose weights are in the file's units; leave it out")
	case o.Columns != nil && w.header != nil:
		return nil, refuse("columns", "has no effect on a JSON history, which has no columns; leave it out")
	}
	return w, nil
}

// Replay makes the history of the weights on d. A history of plaanim's must
// give, on d, the errors and losses that it recorded.
//
// The history's Data is d, unless the weights are those of a regression and d's
// target was read as classes: then it is a copy with the target as numbers.
func (w *Weights) Replay(ctx context.Context, d *learn.Data) (*learn.History, error) {
	h, _, err := w.replay(ctx, d)
	return h, err
}

func (w *Weights) replay(ctx context.Context, d *learn.Data) (h *learn.History, notes []string, err error) {
	if err := d.Check(); err != nil {
		return nil, nil, err
	}
	// learn.Replay knows which degrees the data allows, and says so before it looks at the weights.
	if probe := (learn.Model{Inputs: len(d.Features), Degree: w.options.Degree}); probe.Degree < learn.BiasOnly || probe.Width() > learn.MaxFeatures+1 {
		_, err := learn.Replay(d, probe, nil)
		return nil, nil, err
	}
	var rec *recording
	switch {
	case w.header != nil:
		rec, err = w.jsonRecording(ctx, d)
	case w.table.isHistory() && w.options.Columns == nil:
		rec, err = w.table.historyRecording(ctx, d, w.options)
	default:
		rec, err = w.table.logRecording(d, w.options)
	}
	if err != nil {
		return nil, nil, err
	}
	h, err = rec.replay()
	return h, rec.notes, err
}

// ReplayOn is Replay for data that can be read again, and so as the weights
// need it: with its column of ones, with whole numbers as a regression's target,
// or with the label, features and classes that a JSON history names and o
// leaves open. It calls read once or more, and returns the table that fitted.
func (w *Weights) ReplayOn(ctx context.Context, o Options, read func(Options) (*Table, error)) (*Table, *learn.History, error) {
	o.KeepOnes = o.KeepOnes || w.options.NoBias
	var unread, unfit error
	for _, o := range slices.Concat([]Options{o}, w.declaredReadings(o)) {
		table, err := read(o)
		if err != nil {
			unread = cmp.Or(unread, err)
			continue
		}
		// A later reading is nearer to what the history declares, so its fault says more.
		unfit = nil
		for _, table := range slices.Compact([]*Table{table, table.WithOnes()}) {
			h, notes, err := w.replay(ctx, table.Data)
			switch {
			case err != nil:
				unfit = cmp.Or(unfit, err)
			case h.Data != table.Data && o.Task != Regress:
				// Test rows must be read as a regression's too.
				o.Task = Regress
				return w.ReplayOn(ctx, o, read)
			default:
				fitted := *table
				fitted.Data, fitted.Notes = h.Data, slices.Concat(table.Notes, notes)
				return &fitted, h, nil
			}
		}
	}
	return nil, nil, cmp.Or(ctx.Err(), unfit, unread)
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

// lossesCalled returns what WeightOptions.Loss may mean, the likeliest first.
func lossesCalled(name string) []learn.Loss {
	return map[string][]learn.Loss{
		"ce": {learn.CrossEntropy}, "hinge": {learn.Hinge}, "perceptron": {learn.PerceptronLoss}, "exponential": {learn.Exponential},
		"least-squares": {learn.Squared}, "squared": {learn.SquaredSigmoid, learn.Squared},
	}[name]
}
