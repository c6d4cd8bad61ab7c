package historyfile

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strconv"

	"github.com/plaanim/plaanim/internal/csvcell"
	"github.com/plaanim/plaanim/internal/scalar"
)

func writeJSON(ctx context.Context, w io.Writer, p *plan) error {
	head, err := json.Marshal(headerOf(p))
	if err != nil {
		return err
	}
	// The steps are streamed into the same object, a line each.
	if _, err := w.Write(append(bytes.TrimSuffix(head, []byte("}")), ",\n\"history\":[\n"...)); err != nil {
		return err
	}
	if err := writeSteps(ctx, w, p, func(dst []byte, e *entry, last bool) []byte { return appendStep(p, dst, e, last) }); err != nil {
		return err
	}
	_, err = io.WriteString(w, "]}\n")
	return err
}

// writeJSONRuns writes a list of whole histories, so that each can be taken out and replayed.
func writeJSONRuns(ctx context.Context, w io.Writer, plans []*plan) error {
	before := fmt.Sprintf("{\"format\":%q,\"version\":1,\"runs\":[\n", runsFormatName)
	for _, p := range plans {
		if _, err := io.WriteString(w, before); err != nil {
			return err
		}
		if err := writeJSON(ctx, w, p); err != nil {
			return err
		}
		before = ","
	}
	_, err := io.WriteString(w, "]}\n")
	return err
}

func headerOf(p *plan) Header {
	m, d := p.Model, p.Data
	needed := 1
	if m.Centres != nil {
		needed = version
	}
	return Header{
		Format: formatName, Version: needed, Run: p.name, Learner: p.Name, Status: p.Status.String(),
		Rows: d.Len(), Features: d.Features, Label: d.Label, Classes: d.Classes,
		Rule: ruleNames()[m.Rule], Zero: zeroNames()[m.Zero], Loss: cmp.Or(m.DescribeLoss().Name, "none"),
		Degree: m.Order(), Centres: m.Centres, Joint: m.Joint, NoBias: p.NoBias,
		L1: p.L1, L2: p.L2, PenalizeBias: p.PenalizeBias, Standardized: p.Standardized, Gram: p.gram(),
	}
}

func appendStep(p *plan, dst []byte, e *entry, last bool) []byte {
	dst = strconv.AppendInt(append(dst, `{"step":`...), int64(e.step), 10)
	if e.row > 0 {
		dst = strconv.AppendInt(append(dst, `,"row":`...), int64(e.row), 10)
	}
	dst = appendRows(append(dst, `,"weights":`...), e.weights, p.Model.Width())
	if e.pocket != nil {
		dst = appendRows(append(dst, `,"pocket":`...), e.pocket, p.Model.Width())
	}
	if before := `,"alpha":[`; e.alpha != nil {
		for _, alpha := range e.alpha {
			dst, before = csvcell.AppendNumber(append(dst, before...), alpha), ","
		}
		dst = append(dst, ']')
	}
	for k, name := range measureNames() {
		if p.has[k] && scalar.Finite(e.measures[k]) {
			dst = append(append(append(dst, `,"`...), name...), `":`...)
			dst = csvcell.AppendNumber(dst, e.measures[k])
		}
	}
	if last {
		return append(dst, "}\n"...)
	}
	return append(dst, "},\n"...)
}

func appendRows(dst []byte, weights []float64, width int) []byte {
	for i, w := range weights {
		switch {
		case i == 0:
			dst = append(dst, "[["...)
		case i%width == 0:
			dst = append(dst, "],["...)
		default:
			dst = append(dst, ',')
		}
		dst = csvcell.AppendNumber(dst, w)
	}
	return append(dst, "]]"...)
}
