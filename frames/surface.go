package frames

import (
	"context"

	"github.com/plaanim/plaanim/internal/chart"
)

// Camera is where [SurfacePanel] is seen from.
type Camera = chart.Camera

// surfaceBox shows the loss over two weights or, for two features, the model over the rows.
func surfaceBox(ctx context.Context, s *Setup, r *Track) (*Box, error) {
	first := btoi(r.NoBias)
	switch {
	case r.Model.Rows() > 1:
		return nil, optionError("panels", "surface needs a regression or two classes")
	case r.Model.Width()-first == 2:
		return lossSurface(s, r, first), ctx.Err()
	case len(r.Data.Features) == 2:
		return modelSurface(s, r)
	}
	return nil, optionError("panels", "surface needs two weights, for the loss, or two features, for the model; choose features")
}

// bestCamera returns the options' camera or else, of some that show all three axes well, the one that scores highest.
func bestCamera(s *Setup, elevations []float64, score func(Camera) float64) Camera {
	if s.Options.Camera != nil {
		return *s.Options.Camera
	}
	var best Camera
	var most float64
	for _, elevation := range elevations {
		for _, azimuth := range [...]float64{-60, -30, -120, -150, 30, 60, 120, 150} {
			c := Camera{Azimuth: azimuth, Elevation: elevation}
			// An earlier, more usual camera keeps its place against one that is hardly better.
			if got := score(c); best == (Camera{}) || got > most+0.02 {
				best, most = c, got
			}
		}
	}
	return best
}
