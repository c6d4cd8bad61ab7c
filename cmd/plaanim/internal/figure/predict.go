package figure

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/plaanim/plaanim/learn"
)

// maxPoints is the most points that --predict takes.
const maxPoints = 100

func (o *options) addPoint(s string) error {
	point, err := parseNumbers(s)
	switch {
	case err != nil:
		return fmt.Errorf("%w; give a number for each feature, such as 45,85", err)
	case len(o.points) == maxPoints:
		return fmt.Errorf("takes at most %d points; more rows go in --test", maxPoints)
	}
	o.points = append(o.points, point)
	return nil
}

// prediction is a run's answer at a point of --predict. Class is missing where
// ova --combine hard has none.
type prediction struct {
	Point       []float64 `json:"point"`
	Value       *float64  `json:"value,omitempty"`
	Class       *string   `json:"class,omitempty"`
	Probability *float64  `json:"probability,omitempty"`
}

func predict(h *learn.History, points [][]float64) ([]prediction, error) {
	var all []prediction
	for _, point := range points {
		answer, err := h.Predict(h.Result(h.Steps()), point)
		if err != nil {
			return nil, err
		}
		p := prediction{Point: point, Value: ifFinite(answer.Value), Probability: ifFinite(answer.Probability)}
		if answer.Class >= 0 {
			p.Class = &h.Data.Classes[answer.Class]
		}
		all = append(all, p)
	}
	return all, nil
}

func (s *summary) predictions(all []prediction) {
	heading := "Predicts"
	for _, p := range all {
		text := "no single class"
		switch {
		case p.Value != nil:
			text = rounded(*p.Value)
		case p.Probability != nil:
			text = fmt.Sprintf("\"%s\", with probability %.3g", *p.Class, *p.Probability)
		case p.Class != nil:
			text = "\"" + *p.Class + "\""
		}
		s.line(heading, "%s at (%s)", text, roundedList(p.Point))
		heading = ""
	}
}

// rounded gives six digits. Adding 0 turns -0 into 0.
func rounded(x float64) string { return strconv.FormatFloat(x+0, 'g', 6, 64) }

func roundedList(values []float64) string {
	texts := make([]string, len(values))
	for i, x := range values {
		texts[i] = rounded(x)
	}
	return strings.Join(texts, ", ")
}
