package learn

import "context"

// Trainer trains many times on the same rows, and prepares them anew only when
// the options call for it. Its results are exactly those of Train. It is for one
// goroutine at a time, and the rows must not change.
type Trainer struct {
	Data     *Data
	prepared *Problem
}

// Train is the function Train on the trainer's rows.
func (t *Trainer) Train(ctx context.Context, l Learner, o Options) (*History, error) {
	if err := Check(l, o); err != nil {
		return nil, err
	}
	if t.prepared == nil || !t.prepared.suits(t.Data, o) {
		var err error
		if t.prepared, err = newProblem(t.Data, o); err != nil {
			return nil, err
		}
	}
	p := *t.prepared
	p.options = o
	h, err := run(ctx, &p, l)
	if err != nil {
		return nil, err
	}
	h.Data = t.Data
	return h, nil
}
