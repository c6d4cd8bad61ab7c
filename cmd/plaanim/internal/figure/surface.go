package figure

import (
	"fmt"
	"slices"

	"github.com/plaanim/plaanim/frames"
)

func (o *options) setView(s string) error {
	angles, err := parseNumbers(s)
	if err == nil && len(angles) == 2 {
		if o.camera = &(frames.Camera{Azimuth: angles[0], Elevation: angles[1]}); o.camera.Valid() {
			return nil
		}
	}
	return fmt.Errorf("%q is not a view; give an azimuth from -360 to 360 and an elevation from 0 to 90: -60,30", s)
}

func (o *options) unlessSurface() string {
	return unless(slices.Contains(o.panels, "surface"), "has no effect without the surface panel; add --panels surface")
}
