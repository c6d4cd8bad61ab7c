package figure

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/plaanim/plaanim/internal/prose"
	"github.com/plaanim/plaanim/internal/scalar"
)

// The functions here make a flag's set function: it checks one typed value and stores it.

func turnOn(dst *bool) func(string) error {
	return func(string) error { *dst = true; return nil }
}

func text(dst *string) func(string) error {
	return func(s string) error { *dst = s; return nil }
}

// label stores an empty label as a space, since an empty string asks for the automatic one.
func label(dst *string) func(string) error {
	return func(s string) error {
		if *dst = s; s == "" {
			*dst = " "
		}
		return nil
	}
}

func nonEmpty(dst *string) func(string) error {
	return func(s string) error {
		if s == "" {
			return errors.New("the value is empty; give one, or leave the flag out")
		}
		*dst = s
		return nil
	}
}

func integer(dst *int, least, most int) func(string) error {
	return func(s string) (err error) {
		*dst, err = parseInteger(s, least, most)
		return err
	}
}

func parseInteger(s string, least, most int) (int, error) {
	n, err := strconv.Atoi(s)
	switch {
	case err != nil && !errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("%q is not a whole number", s)
	case n < least:
		return 0, fmt.Errorf("%s is too small; the least is %s", s, prose.Thousands(least))
	case n > most || err != nil:
		return 0, fmt.Errorf("%s is too large; the most is %s", s, prose.Thousands(most))
	}
	return n, nil
}

func parseNumber(s string) (float64, error) {
	x, err := strconv.ParseFloat(strings.ReplaceAll(s, "−", "-"), 64)
	if err != nil || !scalar.Finite(x) {
		return 0, fmt.Errorf("%q is not a finite number", s)
	}
	return x, nil
}

func parseNumbers(s string) ([]float64, error) {
	items, err := splitList(s)
	if err != nil {
		return nil, err
	}
	numbers := make([]float64, len(items))
	for i, item := range items {
		if numbers[i], err = parseNumber(item); err != nil {
			return nil, err
		}
	}
	return numbers, nil
}

func positive(dst *float64) func(string) error {
	return func(s string) (err error) {
		if *dst, err = parseNumber(s); err == nil && *dst <= 0 {
			return fmt.Errorf("%s is too small; give a number above 0", s)
		}
		return err
	}
}

func nonNegative(dst *float64) func(string) error {
	return func(s string) (err error) {
		if *dst, err = parseNumber(s); err == nil && *dst < 0 {
			return fmt.Errorf("%s is negative; give 0 or more", s)
		}
		return err
	}
}

func limits(dst *[2]float64) func(string) error {
	return func(s string) error {
		ends, err := parseNumbers(s)
		if err != nil || len(ends) != 2 || ends[0] >= ends[1] {
			return fmt.Errorf("%q is not a range; give two numbers, the smaller first: 0,20", s)
		}
		*dst = [2]float64(ends)
		return nil
	}
}

func duration(dst *time.Duration, least time.Duration) func(string) error {
	return func(s string) (err error) {
		if *dst, err = time.ParseDuration(s); err != nil {
			return fmt.Errorf("%q is not a time; give a number with its unit: 2s, 500ms", s)
		}
		if *dst < least {
			return fmt.Errorf("%s is too short; the least is %s", s, least)
		}
		return nil
	}
}

func list(dst *[]string) func(string) error {
	return func(s string) (err error) {
		*dst, err = splitList(s)
		return err
	}
}

// splitList reads a list as a line of CSV, so that quotes let an item hold a comma.
func splitList(s string) ([]string, error) {
	r := csv.NewReader(strings.NewReader(s))
	r.LazyQuotes, r.TrimLeadingSpace = true, true
	lines, err := r.ReadAll()
	if err != nil || len(lines) != 1 {
		return nil, fmt.Errorf("%q is not a list; give items between commas", s)
	}
	items := lines[0]
	for i := range items {
		if items[i] = strings.TrimSpace(items[i]); items[i] == "" {
			return nil, fmt.Errorf("item %d of %q is empty; take out the extra comma", i+1, s)
		}
	}
	return items, nil
}

// JoinList returns the value of a List flag that holds these items.
func JoinList(items []string) string {
	var line strings.Builder
	_ = csv.NewWriter(&line).WriteAll([][]string{items}) // A Builder does not fail.
	return strings.TrimSuffix(line.String(), "\n")
}

// oneOf completes a flag that takes one of its Choices.
func oneOf(dst *string, f Flag) Flag {
	choices := f.Choices
	f.Type, f.Closed = Text, true
	f.set = func(s string) error {
		*dst = s
		return checkChoice(s, choices)
	}
	return f
}

// someOf completes a flag that takes a list of its Choices.
func someOf(dst *[]string, f Flag) Flag {
	choices := f.Choices
	f.Type, f.Closed = List, true
	f.set = func(s string) (err error) {
		if *dst, err = splitList(s); err != nil {
			return err
		}
		for i, item := range *dst {
			if err := checkChoice(item, choices); err != nil {
				return err
			}
			if slices.Contains((*dst)[:i], item) {
				return fmt.Errorf("%s is listed twice; list it once", item)
			}
		}
		return nil
	}
	return f
}

func checkChoice(s string, choices []string) error {
	if slices.Contains(choices, s) {
		return nil
	}
	return fmt.Errorf("%q is not known; %s", s, suggest(s, choices))
}
