package safefile

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

const maxDigits = 18

// Pattern names the files of a series, as in frames/%03d.png. Numbers start at 1.
type Pattern struct {
	before, after string
	digits        int
}

// ParsePattern reads a name that holds %d or a form such as %03d. It returns
// nil for the name of a single file. Any other % stands for itself.
func ParsePattern(path string) (*Pattern, error) {
	if !strings.Contains(path, "%") {
		return nil, nil
	}
	numbers := regexp.MustCompile(`%[0-9]*d`).FindAllStringIndex(path, 2)
	if numbers == nil {
		return nil, nil
	}
	from, to := numbers[0][0], numbers[0][1]
	p := &Pattern{before: path[:from], after: path[to:], digits: 1}
	if folder, _ := filepath.Split(p.after); folder != "" || len(numbers) > 1 {
		return nil, fmt.Errorf("%s: a series has one number, in the file's name, as in frames/%%03d.png", path)
	}
	if width := path[from+1 : to-1]; width != "" {
		digits, err := strconv.Atoi(width)
		if err != nil || width[0] != '0' || digits < 1 || digits > maxDigits {
			return nil, fmt.Errorf("%s: write the frame number as %%03d, with 1 to %d digits", path, maxDigits)
		}
		p.digits = digits
	}
	return p, nil
}

// Name returns the file of frame i, counted from 0.
func (p *Pattern) Name(i int) string {
	return fmt.Sprintf("%s%0*d%s", p.before, p.digits, i+1, p.after)
}

// Frame is the inverse of Name. It reports whether name belongs to the series.
func (p *Pattern) Frame(name string) (int, bool) {
	number, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(name, p.before), p.after))
	return number - 1, err == nil && number > 0 && p.Name(number-1) == name
}

// Check refuses a pattern whose names for that many frames would not sort in order.
func (p *Pattern) Check(frames int) error {
	if needed := len(strconv.Itoa(frames)); needed > p.digits {
		return fmt.Errorf("the pattern is too narrow for the names of %d frames to sort in order; use %s%%0%dd%s",
			frames, p.before, needed, p.after)
	}
	return nil
}
