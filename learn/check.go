package learn

import (
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/internal/scalar"
)

// Check reports the first thing that makes d unfit to learn from: slices whose
// lengths disagree, a value that is not finite, a class index out of range, or
// a size beyond the limits.
func (d *Data) Check() error {
	if err := d.checkShape(); err != nil {
		return err
	}
	cols := len(d.Features)
	if at := firstNotFinite(d.X); at >= 0 {
		return fmt.Errorf("row %d: feature %q is %v, not a finite number", d.Number(at/cols), d.Features[at%cols], d.X[at])
	}
	if at := firstNotFinite(d.Y); at >= 0 {
		return fmt.Errorf("row %d: the target is %v, not a finite number", d.Number(at), d.Y[at])
	}
	if d.Classes == nil {
		return nil
	}
	for i, y := range d.Y {
		if y < 0 || y >= float64(len(d.Classes)) || y != float64(int(y)) {
			return fmt.Errorf("row %d: %v is not an index into the %d classes", d.Number(i), y, len(d.Classes))
		}
	}
	return nil
}

func (d *Data) checkShape() error {
	if d == nil || d.Len() == 0 {
		return errors.New("the data has no rows")
	}
	rows, cols := d.Len(), len(d.Features)
	switch {
	case cols == 0:
		return errors.New("the data names no features")
	case rows > MaxRows:
		return &LimitError{What: "rows", Limit: MaxRows}
	case cols > MaxFeatures:
		return &LimitError{What: "features", Limit: MaxFeatures}
	case cols > MaxCells/rows:
		return &LimitError{What: "cells", Limit: MaxCells}
	case len(d.Classes) > MaxClasses:
		return &LimitError{What: "classes", Limit: MaxClasses}
	case len(d.X) != rows*cols:
		return fmt.Errorf("the data has %d values in X, but %d rows of %d features need %d", len(d.X), rows, cols, rows*cols)
	case d.Rows != nil && len(d.Rows) != rows:
		return fmt.Errorf("the data has %d row numbers for %d rows", len(d.Rows), rows)
	case d.Classes != nil && len(d.Classes) < 2:
		return errors.New("the data has fewer than two classes")
	}
	return nil
}

// checkDegree refuses a degree whose products would be beyond the limits.
func (d *Data) checkDegree(degree int) error {
	if degree < BiasOnly {
		return refuse("degree", "must be BiasOnly, or 1 or more, not %d", degree)
	}
	for n := 2; n <= degree; n++ {
		cols := Model{Inputs: len(d.Features), Degree: n}.Width() - 1
		if cols > MaxFeatures {
			return &LimitError{What: "features", Limit: MaxFeatures, Option: "degree", Most: n - 1}
		}
		if cols > MaxCells/d.Len() {
			return &LimitError{What: "cells", Limit: MaxCells, Option: "degree", Most: n - 1}
		}
	}
	return nil
}

// firstNotFinite returns the index of the first infinity or NaN, or -1.
func firstNotFinite(values []float64) int {
	if scalar.Finite(floats.Sum(values)) {
		return -1
	}
	return slices.IndexFunc(values, func(v float64) bool { return v-v != 0 })
}
