package datafile

import (
	"math"
	"slices"

	"github.com/plaanim/plaanim/learn"
)

// recoverModel finds what a CSV history does not state, its loss and its rule
// for a score of 0, from the errors and losses that it recorded. Where nothing
// gives those figures, as on other data, the model stays as it is.
func (rec *recording) recoverModel(errors, losses []float64) {
	if rec.model.Rule == learn.Value {
		return
	}
	if losses != nil {
		rec.recoverLoss(losses)
	} else if errors != nil {
		// Only perceptrons have no loss.
		rec.recoverZero(errors)
	}
}

func (rec *recording) weightsAt(step int) []float64 {
	size := rec.model.Rows() * rec.model.Width()
	return rec.weights[step*size:][:size]
}

// scorer returns a history that scores weights as m does, or nil if m does not suit the data.
func (rec *recording) scorer(m learn.Model) *learn.History {
	h, _ := learn.Replay(rec.data, m, rec.weightsAt(0))
	return h
}

func (rec *recording) recoverLoss(recorded []float64) {
	// A penalty is part of the recorded loss, but is 0 at a start from zero.
	for _, step := range [...]int{len(recorded) - 1, 0} {
		for _, joint := range [...]bool{true, false} {
			for _, loss := range [...]learn.Loss{learn.CrossEntropy, learn.Squared, learn.SquaredSigmoid} {
				m := rec.model
				if m.Loss, m.Joint = loss, joint; joint && (loss != learn.CrossEntropy || m.Rule != learn.Highest || m.Classes == 2) {
					continue
				}
				const tolerance = 1e-9
				if h := rec.scorer(m); h != nil && math.Abs(h.Evaluate(rec.weightsAt(step), rec.data).Loss-recorded[step]) <= tolerance*recorded[step] {
					rec.model = m
					return
				}
			}
		}
	}
}

func (rec *recording) recoverZero(recorded []float64) {
	zeros := []learn.Zero{learn.ZeroMistake, learn.ZeroNegative, learn.ZeroPositive}
	if rec.model.Rule == learn.Highest {
		// Of several rows, only those of the multiclass perceptron have rows that caused them.
		rec.model.Joint = slices.ContainsFunc(rec.rows, isValue)
		return
	}
	var left []*learn.History
	for _, zero := range zeros {
		m := rec.model
		m.Zero = zero
		if h := rec.scorer(m); h != nil {
			left = append(left, h)
		}
	}
	// The rules differ only where a score is exactly 0, which mostly is at step 0.
	const mostEvaluations = 20_000_000
	for step := 0; step < len(recorded) && len(left) > 1 && step <= mostEvaluations/rec.data.Len(); step++ {
		left = slices.DeleteFunc(left, func(h *learn.History) bool {
			return isValue(recorded[step]) && float64(h.Errors(rec.weightsAt(step), rec.data)) != recorded[step]
		})
	}
	if len(left) > 0 {
		rec.model = left[0].Model
	}
}
