package datafile

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/learn"
)

// sameData is the fix for a history that does not fit its data.
const sameData = "give the data of that run, with its --features, --label, --classes and --positive, or a built-in set's --seed and --rows; other rows go in --test"

// An audit tests models against the errors and losses that a history recorded.
type audit struct {
	*recording
	// checked lists the steps to test, the last one first.
	checked []int
	// Losses agree to within tolerance, relative, or floor, near 0.
	tolerance, floor float64
}

func newAudit(rec *recording) *audit {
	a := &audit{recording: rec, tolerance: 1e-5}
	var scored []int
	for step := range len(rec.weights) / rec.size() {
		if rec.errors != nil && isValue(rec.errors[step]) || rec.losses != nil && isValue(rec.losses[step]) {
			scored = append(scored, step)
		}
	}
	// The work is bounded: a wrong model seldom survives one step.
	const multiplications, fewest, setUp = 2e7, 4, 100
	most := max(fewest, int(multiplications/(float64(rec.data.Len())*float64(rec.size())+setUp)))
	for i := len(scored) - 1; i > 1; i -= len(scored)/most + 1 {
		a.checked = append(a.checked, scored[i])
	}
	// Scores of exactly 0, which tell the rules for them apart, come at the start.
	a.checked = slices.Insert(a.checked, min(1, len(a.checked)), scored[:min(2, len(scored))]...)

	// A spreadsheet may have rounded the file. If not, a small penalty can be told from none.
	if slices.ContainsFunc(rec.losses, func(loss float64) bool { return isValue(loss) && roundTo(loss, 12) != loss }) {
		a.tolerance = 1e-10
	}
	a.floor = a.tolerance * a.tolerance * max(1, floats.Dot(rec.data.Y, rec.data.Y)/float64(rec.data.Len()))
	return a
}

func roundTo(v float64, digits int) float64 {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'e', digits-1, 64), 64)
	return v
}

// A reading is a model that a history may have had.
type reading struct {
	model learn.Model
	trace learn.Trace
}

// scorer returns a history that scores weights as r does, or nil if r does not suit the data.
func (a *audit) scorer(r reading) *learn.History {
	h, _ := learn.Replay(a.data, r.model, a.weightsAt(0), r.trace)
	return h
}

// misfit describes a recorded figure that differs from what measure gives, or returns "".
func (a *audit) misfit(ctx context.Context, what string, recorded []float64, measure func(w []float64) float64) string {
	for _, step := range a.checked {
		if recorded == nil || !isValue(recorded[step]) || ctx.Err() != nil {
			continue
		}
		if got := measure(a.weightsAt(step)); !a.agree(got, recorded[step]) {
			number := float64(step)
			if a.steps != nil {
				number = a.steps[step]
			}
			return fmt.Sprintf("at step %.0f the history has %s %.8g, and on this data its weights give %.8g", number, what, recorded[step], got)
		}
	}
	return ""
}

func (a *audit) agree(got, want float64) bool {
	return math.Abs(got-want) <= a.tolerance*math.Abs(want)+a.floor
}

const unsuited = "its model does not suit this data"

func (a *audit) errorsMisfit(ctx context.Context, m learn.Model) string {
	h := a.scorer(reading{model: m})
	if h == nil {
		return unsuited
	}
	return a.misfit(ctx, "the error count", a.errors, func(w []float64) float64 { return float64(h.Errors(w, a.data)) })
}

func (a *audit) lossMisfit(ctx context.Context, r reading) string {
	h := a.scorer(r)
	if h == nil {
		return unsuited
	}
	return a.misfit(ctx, "the loss", a.losses, func(w []float64) float64 { return h.Evaluate(w, a.data).Loss })
}

// penaltyForms returns r, and r with each other way to take its penalty.
func penaltyForms(r reading) []reading {
	forms := []reading{r}
	for i := 1; i < 4 && r.trace.L1+r.trace.L2 > 0; i++ {
		form := r
		form.trace.Standardized, form.trace.PenalizeBias = r.trace.Standardized != (i&1 != 0), r.trace.PenalizeBias != (i&2 != 0)
		forms = append(forms, form)
	}
	return forms
}

// confirmDeclared checks the model that a JSON history states. One of version 1
// may not say how its penalty was taken.
func (rec *recording) confirmDeclared(ctx context.Context) error {
	a := newAudit(rec)
	misfit := a.errorsMisfit(ctx, rec.model)
	if misfit == "" {
		for _, r := range penaltyForms(reading{rec.model, rec.trace}) {
			wrong := a.lossMisfit(ctx, r)
			if wrong == "" {
				rec.trace = r.trace
				return ctx.Err()
			}
			misfit = cmp.Or(misfit, wrong)
		}
	}
	return rec.errorf("%s; %s", misfit, sameData)
}

// identify finds the rule, loss and penalty of a CSV history, which states
// none of them: they are those that give its errors and losses.
func (rec *recording) identify(ctx context.Context, o WeightOptions) error {
	if err := new(*rec).combine(o.Combine); err != nil {
		return err
	}
	a := newAudit(rec)
	models, err := a.rules(ctx, o)
	if err != nil {
		return err
	}
	found := reading{models[0], rec.trace}
	switch {
	case rec.losses != nil:
		if found, err = a.loss(ctx, found, o); err != nil {
			return err
		}
	case o.Loss != "" || o.L1+o.L2 != 0:
		return rec.errorf("the history has no loss; leave out --loss and any penalty")
	default:
		// Of several rows, only those of the multiclass perceptron have rows that caused them.
		found.model.Joint = found.model.Rule == learn.Highest && slices.ContainsFunc(rec.rows, isValue)
	}
	if len(models) > 1 && !found.model.Joint {
		return rec.errorf("the history's errors are the same under both rules for combining scores; give --combine soft or --combine hard")
	}
	rec.model, rec.trace = found.model, found.trace
	return ctx.Err()
}

// rules returns a model for each rule that gives the recorded errors. Where
// several meanings of a score of 0 do, it has the learner's default.
func (a *audit) rules(ctx context.Context, o WeightOptions) (models []learn.Model, err error) {
	rules := []learn.Rule{a.model.Rule}
	if rule, given := combineRule(o.Combine); given {
		rules[0] = rule
	} else if rules[0] == learn.Highest {
		rules = append(rules, learn.Hard)
	}
	zeros := []learn.Zero{learn.ZeroNegative, learn.ZeroMistake, learn.ZeroPositive}
	if o.Zero != nil {
		zeros = []learn.Zero{*o.Zero}
	} else if a.losses == nil {
		zeros[0], zeros[1] = zeros[1], zeros[0]
	}
	m, misfit := a.model, ""
	for _, m.Rule = range rules {
		var fitting []learn.Model
		for _, m.Zero = range zeros {
			wrong := a.errorsMisfit(ctx, m)
			if wrong == "" {
				fitting = append(fitting, m)
			}
			misfit = cmp.Or(misfit, wrong)
		}
		if fitting == nil {
			continue
		}
		if a.pocketTellsApart(fitting) {
			return nil, a.errorf("the history's errors do not show what a score of 0 was, and the pocket's depend on it; give the --zero of that run")
		}
		models = append(models, fitting[0])
	}
	if models == nil {
		return nil, a.refusal(misfit, map[string]bool{"--combine": o.Combine != "", "--zero": o.Zero != nil})
	}
	return models, nil
}

// pocketTellsApart reports whether the models differ in the errors of the pocket, which no column records.
func (a *audit) pocketTellsApart(models []learn.Model) bool {
	if a.pocket == nil {
		return false
	}
	first := a.scorer(reading{model: models[0]})
	return slices.ContainsFunc(models[1:], func(m learn.Model) bool {
		other := a.scorer(reading{model: m})
		return slices.ContainsFunc(a.checked, func(step int) bool {
			w := a.pocket[step*a.size():][:a.size()]
			return first.Errors(w, a.data) != other.Errors(w, a.data)
		})
	})
}

// refusal blames first the flags that were given.
func (a *audit) refusal(misfit string, given map[string]bool) error {
	var flags []string
	for flag, is := range given {
		if is {
			flags = append(flags, flag)
		}
	}
	if slices.Sort(flags); flags != nil {
		misfit += "; leave out " + strings.Join(flags, " and ") + ", or"
	} else {
		misfit += ";"
	}
	return a.errorf("%s %s, and --columns replays the weights alone", misfit, sameData)
}

// loss returns r with the loss and penalty that give the recorded losses.
func (a *audit) loss(ctx context.Context, r reading, o WeightOptions) (reading, error) {
	losses := learn.Losses()
	if o.Loss != "" {
		losses = lossesCalled(o.Loss)
	}
	var plain, found []reading
	r.trace.L1, r.trace.L2 = o.L1, o.L2
	for _, r.model.Loss = range losses {
		for _, r.model.Joint = range [...]bool{true, false} {
			if (!r.model.Joint || r.model.Classes > 2) && a.scorer(reading{model: r.model}) != nil {
				plain = append(plain, r)
			}
		}
	}
	misfit := ""
	for _, r := range plain {
		for _, form := range penaltyForms(r) {
			wrong := a.lossMisfit(ctx, form)
			if misfit = cmp.Or(misfit, wrong); wrong == "" {
				found = append(found, form)
				break
			}
		}
	}
	switch {
	case len(found) > 1 && o.Loss == "":
		return r, a.errorf("the history's losses are the same under %s and %s; give --loss", found[0].model.DescribeLoss().Name, found[1].model.DescribeLoss().Name)
	case found != nil:
		return found[0], nil
	}
	best := solution{digits: math.MaxInt}
	for _, p := range [...]penalty{
		{"--l2", func(t *learn.Trace) *float64 { return &t.L2 }},
		{"--l1", func(t *learn.Trace) *float64 { return &t.L1 }},
	} {
		for _, r := range plain {
			if *p.of(&r.trace) == 0 {
				a.solve(ctx, r, p, &best)
			}
		}
	}
	const mostTyped = 4 // digits that are no coincidence
	switch {
	case best.confirmed:
		return best.reading, nil
	case best.digits <= mostTyped:
		return r, a.errorf("%s; too few steps confirm a penalty, so give %s %v if that was the run's", misfit, best.flag, *best.of(&best.trace))
	}
	given := map[string]bool{"--loss": o.Loss != "", "--l1": o.L1 != 0, "--l2": o.L2 != 0}
	return r, a.refusal(cmp.Or(misfit, unsuited)+"; give any --l1 and --l2 of that run", given)
}

// A penalty is a term of the loss: its flag, and where a trace holds its λ.
type penalty struct {
	flag string
	of   func(*learn.Trace) *float64
}

// A solution is a reading whose penalty was worked out. One step fits some λ
// under any model, so it is confirmed only by steps whose penalties differ.
type solution struct {
	reading
	penalty
	digits    int
	confirmed bool
}

// solve finds the λ that makes up the recorded losses under r, and puts it in
// best if it has fewer digits.
func (a *audit) solve(ctx context.Context, r reading, p penalty, best *solution) {
	// The probe dwarfs the loss, so that the difference keeps its digits.
	const probe, allDigits, mostSteps = 1e9, 17, 8
	*p.of(&r.trace) = probe
	for _, form := range penaltyForms(r) {
		probed, lambda := a.scorer(form), p.of(&form.trace)
		*lambda = 0
		bare := a.scorer(form)
		// These are from the step where the penalty has the largest share of the loss.
		var share, base, unit, want float64
		var units []float64
		for _, step := range a.checked[:min(mostSteps, len(a.checked))] {
			if probed == nil || bare == nil || ctx.Err() != nil || !isValue(a.losses[step]) {
				continue
			}
			w := a.weightsAt(step)
			loss := bare.Evaluate(w, a.data).Loss
			if u := (probed.Evaluate(w, a.data).Loss - loss) / probe; u > 0 {
				if units = append(units, u); 1-loss/a.losses[step] > share {
					share, base, unit, want = 1-loss/a.losses[step], loss, u, a.losses[step]
				}
			}
		}
		for digits := 1; digits < min(best.digits, allDigits) && share > 0; digits++ {
			if *lambda = roundTo((want-base)/unit, digits); a.agree(base+*lambda*unit, want) && a.lossMisfit(ctx, form) == "" {
				*best = solution{form, p, digits, slices.Max(units) > 1.01*slices.Min(units)}
			}
		}
	}
}
