package historyfile

import (
	"math"
	"strconv"

	"github.com/plaanim/plaanim/learn"
)

// The names of the columns that are not weights.
const (
	RunColumn        = "run"
	StepColumn       = "step"
	RowColumn        = "row"
	SlopeColumn      = "slope"
	InterceptColumn  = "intercept"
	ErrorsColumn     = "errors"
	LossColumn       = "loss"
	GradientColumn   = "gradient"
	TestErrorsColumn = "test_errors"
	TestLossColumn   = "test_loss"
)

// PocketPrefix stands before the names of the pocket's weights.
const PocketPrefix = "pocket."

// CentreSuffix follows a feature's name in the column of its learn.Model.Centres.
const CentreSuffix = ".centre"

// The measures follow the weights, in this order.
const (
	slope = iota
	intercept
	errorCount
	loss
	gradient
	testErrorCount
	testLoss
	measures
)

func measureNames() [measures]string {
	return [...]string{SlopeColumn, InterceptColumn, ErrorsColumn, LossColumn, GradientColumn, TestErrorsColumn, TestLossColumn}
}

// WeightColumns names the weights of m in their flat order: w0, w1… or A.w0, A.w1, B.w0…
func WeightColumns(m learn.Model, classes []string) []string {
	var names []string
	for _, row := range m.RowNames(classes) {
		if row != "" {
			row += "."
		}
		for i := range m.Width() {
			names = append(names, row+"w"+strconv.Itoa(i))
		}
	}
	return names
}

const (
	// mostEvaluations is the most rows that are scored for one file.
	mostEvaluations = 1_000_000_000
	// thinnedSteps is enough for a smooth curve where not every step can be scored.
	thinnedSteps = 1000
)

// A plan says which steps and columns a file has.
type plan struct {
	*learn.History
	name string
	test *learn.Data
	// steps is nil for all steps.
	steps []int
	count int
	has   [measures]bool
	// Errors and loss are filled in for every stride-th entry, and the last.
	stride int
}

// An entry is a step as it is written. A measure that is absent is NaN.
type entry struct {
	step, row              int // row is 0 if no one row caused the step
	weights, pocket, alpha []float64
	measures               [measures]float64
}

func newPlan(run Run, o Options) *plan {
	h := run.History
	p := &plan{History: h, name: run.Name, test: o.Test, steps: o.Steps, count: len(o.Steps)}
	if o.Steps == nil {
		p.count = h.Steps() + 1
	}
	m := h.Model
	p.has[slope] = m.Rule == learn.Sign && m.Inputs == 2 && m.Width() == 3
	p.has[intercept] = p.has[slope]
	p.has[errorCount] = m.Rule != learn.Value
	p.has[loss] = m.Loss != nil
	for step := 1; step <= h.Steps() && !p.has[gradient]; step++ {
		p.has[gradient] = !math.IsNaN(h.Gradient(step))
	}
	p.has[testErrorCount], p.has[testLoss] = p.has[errorCount] && p.test != nil, p.has[loss] && p.test != nil
	p.stride = stride(p.count, p.rows())
	return p
}

// rows returns how many rows a step is scored on.
func (p *plan) rows() int {
	if p.test == nil {
		return p.Data.Len()
	}
	return p.Data.Len() + p.test.Len()
}

// stride returns how far apart the scored steps are: 1, or 2, 5, 10, 20 and so on.
func stride(steps, rows int) int {
	if int64(steps)*int64(rows) <= mostEvaluations {
		return 1
	}
	// Step 0 and the last are scored besides the multiples.
	most := max(1, min(thinnedSteps, mostEvaluations/rows-2))
	for power := 1; ; power *= 10 {
		for _, factor := range [...]int{1, 2, 5} {
			if (steps-1)/(factor*power) <= most {
				return factor * power
			}
		}
	}
}

// batch returns how many entries make a few milliseconds of work.
func (p *plan) batch() int {
	const costOfSpelling, costOfBatch = 100, 2_000_000
	cost := int64(p.Model.Rows()*p.Model.Width()) * int64(costOfSpelling+p.rows()/p.stride)
	return int(max(1, costOfBatch/cost))
}

func (p *plan) entry(i int) entry {
	e := entry{step: i}
	if p.steps != nil {
		e.step = p.steps[i]
	}
	e.weights = p.Weights(e.step)
	if p.Pocket() {
		e.pocket = p.Result(e.step)
	}
	if p.hasAlpha() {
		e.alpha = p.Alpha(e.step)
	}
	if row := p.Row(e.step); row >= 0 {
		e.row = p.Data.Number(row)
	}
	for k := range e.measures {
		e.measures[k] = math.NaN()
	}
	if w := e.weights; p.has[slope] && w[2] != 0 {
		e.measures[slope], e.measures[intercept] = -w[1]/w[2], -w[0]/w[2]
	}
	if i%p.stride == 0 || i == p.count-1 {
		score := p.Evaluate(e.weights, p.Data)
		e.measures[errorCount], e.measures[loss] = float64(score.Errors), score.Loss
		if p.test != nil {
			// As in the summary and the pictures, this is of the pocket where there is one.
			result := e.weights
			if e.pocket != nil {
				result = e.pocket
			}
			score = p.Evaluate(result, p.test)
			e.measures[testErrorCount], e.measures[testLoss] = float64(score.Errors), score.Loss
		}
	}
	e.measures[gradient], e.step = p.Gradient(e.step), p.StepNumber(e.step)
	return e
}
