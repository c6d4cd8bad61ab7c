package experiment

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/plaanim/plaanim/internal/scalar"
	"github.com/plaanim/plaanim/learn"
)

// Rows is the Name of a sweep that trains on the first n training rows, which
// gives a learning curve. They are the first in the order of the Validation,
// which shuffles them, even where it holds none out, unless it is InOrder.
const Rows = "rows"

// Sweep is a setting and the values to try for it.
type Sweep struct {
	// Name is Rows, or the setting's name as in a learn.OptionError, such as
	// "degree". Values that tie go to the largest "l1" or "l2", else to the smallest.
	Name   string
	Values []float64
	// Set returns the learner and the options for a value, in place of the
	// experiment's. A sweep of Rows needs none.
	Set func(value float64) (learn.Learner, learn.Options)
}

func (s *Sweep) check(trainingRows int) error {
	sorted := slices.Sorted(slices.Values(s.Values))
	switch {
	case len(s.Values) == 0 || len(s.Values) > MaxValues:
		return refuse("sweep", "must have from 1 to %d values, not %d", MaxValues, len(s.Values))
	case s.Set == nil && s.Name != Rows:
		return refuse("sweep", "needs a Set function")
	}
	for i, v := range sorted {
		switch {
		case !scalar.Finite(v):
			return refuse("sweep", "needs finite values, not %v", v)
		case i > 0 && v == sorted[i-1]:
			return refuse("sweep", "has the value %v twice", v)
		case s.Name == Rows && (v < 1 || v != math.Trunc(v)):
			return refuse("sweep", "needs whole numbers of rows from 1, not %v", v)
		}
	}
	if most := sorted[len(sorted)-1]; s.Name == Rows && most > float64(trainingRows) {
		return refuse("sweep", "asks for %.0f rows, and there are only %d to train on", most, trainingRows)
	}
	return nil
}

// best returns the index of the point that validation chooses, or -1.
func (s *Sweep) best(points []Point, by Measure) int {
	const tie = 1e-12
	// The models that are left of a value that diverged would flatter it.
	sound := func(p Point) bool { return p.Diverged == 0 && p.Mean.Has(by) }
	least := math.Inf(1)
	for _, p := range points {
		if sound(p) {
			least = min(least, p.Mean[by])
		}
	}
	best, largest := -1, s.Name == "l1" || s.Name == "l2"
	for i, p := range points {
		if sound(p) && p.Mean[by]-least <= tie && (best < 0 || (p.Value > points[best].Value) == largest) {
			best = i
		}
	}
	return best
}

// ParseValues reads a list such as "1,2,5", or a range. A range of whole numbers,
// "0..9", goes by ones. Any other goes by factors of ten: "1e-10..1e2". Either can
// have a number of values, evenly spaced in their logarithm: "0.01..1:20".
func ParseValues(text string, whole bool) ([]float64, error) {
	first, rest, isRange := strings.Cut(text, "..")
	if !isRange {
		if strings.Count(text, ",") >= MaxValues {
			return nil, errTooMany
		}
		return parseNumbers(whole, strings.Split(text, ",")...)
	}
	last, count, counted := strings.Cut(rest, ":")
	if strings.HasPrefix(last, ".") && !strings.HasPrefix(first, ".") {
		return nil, errors.New("a range has two dots between its ends, as in 0..9 or 0.01..0.5")
	}
	ends, err := parseNumbers(whole, first, last)
	if err != nil {
		return nil, err
	}
	lo, hi := min(ends[0], ends[1]), max(ends[0], ends[1])
	var values []float64
	switch {
	case lo == hi:
		return ends[:1], nil
	case whole && !counted:
		if hi-lo >= MaxValues {
			return nil, errTooMany
		}
		for i := range int(hi-lo) + 1 {
			values = append(values, ends[0]+math.Copysign(float64(i), ends[1]-ends[0]))
		}
		return values, nil
	case lo <= 0:
		return nil, errors.New("this range goes by factors, so its ends must be above 0; list the values to have 0 among them: 0,0.1,1")
	case counted:
		return logSpace(ends[0], ends[1], count, whole)
	}
	// Changing the exponent as text gives the very numbers that a user would type.
	digits, power, _ := strings.Cut(strconv.FormatFloat(ends[0], 'e', -1, 64), "e")
	exponent, _ := strconv.Atoi(power)
	for ; ; exponent += int(math.Copysign(1, ends[1]-ends[0])) {
		v, _ := strconv.ParseFloat(digits+"e"+strconv.Itoa(exponent), 64)
		if v < lo || v > hi {
			break
		}
		values = append(values, v)
	}
	if len(values) < 2 {
		return nil, fmt.Errorf("the ends are within a factor of ten; say how many values to take: %s:10", text)
	}
	return values, nil
}

var errTooMany = fmt.Errorf("that is more than the limit of %d values; take fewer, or say how many: 1..100000:50", MaxValues)

func parseNumbers(whole bool, items ...string) ([]float64, error) {
	values := make([]float64, len(items))
	for i, item := range items {
		v, err := strconv.ParseFloat(strings.ReplaceAll(strings.TrimSpace(item), "−", "-"), 64)
		switch {
		case err != nil || !scalar.Finite(v):
			return nil, fmt.Errorf("%q is not a finite number; give a list such as 1,2,5, or a range such as 1..9", item)
		case whole && (v != math.Trunc(v) || math.Abs(v) > 1e15):
			return nil, fmt.Errorf("%q is not a whole number of at most 15 digits", item)
		}
		values[i] = v + 0
	}
	return values, nil
}

// logSpace keeps one of each where whole numbers round alike.
func logSpace(first, last float64, count string, whole bool) ([]float64, error) {
	n, err := strconv.Atoi(strings.TrimSpace(count))
	if err != nil || n < 2 || n > MaxValues {
		return nil, fmt.Errorf("the number of values must be from 2 to the limit of %d, not %q", MaxValues, count)
	}
	values := []float64{first}
	for i := 1; i < n-1; i++ {
		t := float64(i) / float64(n-1)
		v := math.Pow(first, 1-t) * math.Pow(last, t)
		if whole {
			v = math.Round(v)
		}
		// Twelve digits turn 0.09999999999999999 into the 0.1 that is meant.
		v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', 12, 64), 64)
		values = append(values, min(max(v, min(first, last)), max(first, last)))
	}
	return slices.Compact(append(values, last)), nil
}
