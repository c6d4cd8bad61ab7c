package gifout

import "context"

// Progress writes nothing. It calls report as each image is done, with the
// number that went before it and the number of all.
func Progress(report func(done, total int)) Output { return progressOutput(report) }

type progressOutput func(done, total int)

func (progressOutput) still() {}

func (o progressOutput) open(_ context.Context, a *animation) (sink, error) {
	a.report = o
	return sinkFunc(func(i int, _ frame) error {
		o(i, len(a.images))
		return nil
	}), nil
}
