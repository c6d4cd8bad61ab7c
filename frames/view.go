package frames

import "context"

// View is a part of a scene: a [BuiltIn] panel, a [Panel] of gonum plotters, or a type of your own.
type View interface {
	// Boxes returns one box for all the runs, or one for each.
	Boxes(ctx context.Context, s *Setup) ([]*Box, error)
}

// ViewFunc makes a [View] of a function.
type ViewFunc func(ctx context.Context, s *Setup) ([]*Box, error)

// Boxes implements [View].
func (f ViewFunc) Boxes(ctx context.Context, s *Setup) ([]*Box, error) { return f(ctx, s) }

// EachRun returns a view with a box for each run. Where runs are compared, the
// run's name goes before the box's.
func EachRun(build func(ctx context.Context, s *Setup, r *Track) (*Box, error)) View {
	return ViewFunc(func(ctx context.Context, s *Setup) (boxes []*Box, err error) {
		for _, r := range s.Runs {
			b, err := build(ctx, s, r)
			if err != nil {
				return nil, err
			}
			if s.compares() && b.Heading.Name == "" {
				b.Heading.Name, b.Heading.Detail = r.Title, runDetail(s.Catalog, s.Script.Runs, r.Index)
			} else if s.compares() {
				b.Heading.Name = s.Say("heading.run_panel", "run", r.Title, "panel", b.Heading.Name)
			}
			if s.compares() {
				b.Heading.Color = s.CurvePen(firstCurve(s) + r.Index).Color
			}
			boxes = append(boxes, b)
		}
		return boxes, nil
	})
}

// BuiltIn is one of the panels that come with the package.
type BuiltIn int

// The built-in panels.
const (
	DataPanel    BuiltIn = iota // the rows, and what the model predicts
	LossPanel                   // the loss and the error rate against the step
	WeightsPanel                // the path through weight space, or each weight against the step
	ProofPanel                  // the perceptron's convergence theorem
	PartsPanel                  // each classifier of one-vs-all or one-vs-one
	SurfacePanel                // in three dimensions: the loss over two weights, or the model over two features
	DualPanel                   // each row's multiplier α, beside the Gram matrix
)

type builtIn struct {
	name string
	view View
}

func builtIns() []builtIn {
	return []builtIn{
		DataPanel:    {"data", orTogether(dataBox, overlaidDataBox)},
		LossPanel:    {"loss", ViewFunc(lossBoxes)},
		WeightsPanel: {"weights", orTogether(weightsBox, overlaidWeightsBox)},
		ProofPanel:   {"proof", orTogether(proofBox, overlaidProofBox)},
		PartsPanel:   {"parts", orTogether(partsBox, neverOverlaid("parts"))},
		SurfacePanel: {"surface", orTogether(surfaceBox, neverOverlaid("surface"))},
		DualPanel:    {"dual", orTogether(dualBox, neverOverlaid("dual"))},
	}
}

// PanelNamed returns a built-in panel by its name, such as "data" or "loss".
func PanelNamed(name string) (View, error) {
	var names []string
	for _, b := range builtIns() {
		names = append(names, b.name)
	}
	return named[BuiltIn]("panels", name, names...)
}

// Boxes implements [View].
func (b BuiltIn) Boxes(ctx context.Context, s *Setup) ([]*Box, error) {
	all := builtIns()
	if b < 0 || int(b) >= len(all) {
		return nil, optionError("panels", "holds an unknown panel")
	}
	return all[b].view.Boxes(ctx, s)
}
