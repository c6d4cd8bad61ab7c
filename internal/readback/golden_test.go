package readback_test

import (
	"bytes"
	"context"
	"flag"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/frames"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/demo"
	"github.com/plaanim/plaanim/learn/experiment"
)

var (
	update     = flag.Bool("update", false, "rewrite the golden pictures that differ, once frames.Version has been raised")
	unreleased = flag.Bool("unreleased", false, "with -update: this frames.Version is not released yet, so it may stay")
)

// Golden pictures are shrunk, and a few of their pixels may differ, because
// the last bit of a number, and so a marker's pixel, differs between processors.
const (
	shrinkage    = 4
	levelsApart  = 20
	pixelsApart  = 4
	goldenFolder = "testdata/golden"
)

func goldenScenes() map[string]*frames.Scene {
	ctx, plain := context.Background(), frames.Options{}
	pla := trained(set("notes"), learn.Perceptron{})
	logistic := trained(set("noisy"), learn.Logistic{Rate: 0.1, Steps: 30})
	_, repeat := carriedOut(experiment.Experiment{Sample: experiment.Sample{Data: set("notes")}, Learner: learn.Perceptron{Order: learn.Shuffle}, Repeat: 200})
	_, sweep := carriedOut(experiment.Experiment{
		Sample: experiment.Sample{Data: set("sine")}, Sweep: degrees(learn.Linear{Solver: learn.SolverExact}, 0, 1, 2, 3, 4), Validation: experiment.Validation{Folds: 5},
	})
	return map[string]*frames.Scene{
		"repeat":  repeat,
		"sweep":   sweep,
		"explain": animated(pla, frames.Options{Explain: true}),
		"classic": animated(pla, frames.Options{Theme: frames.Classic()}),
		"proof":   animated(pla, frames.Options{Theme: frames.Print()}, frames.ProofPanel),
		"loss":    animated(logistic, frames.Options{Test: must(demo.Make("noisy", demo.Options{Seed: 2}))}, frames.DataPanel, frames.LossPanel),
		"fit":     animated(trained(set("line"), learn.Linear{Rate: 0.01, Steps: 12}), frames.Options{Theme: frames.Dark()}, frames.DataPanel, frames.WeightsPanel),
		"parts":   animated(trained(set("blobs"), learn.OneVsOne{Base: learn.Perceptron{}}), plain, frames.DataPanel, frames.PartsPanel),
		"curved":  animated(must(learn.Train(ctx, set("circles"), learn.Logistic{Rate: 0.5, Steps: 60}, learn.Options{Degree: 2})), plain),
		"compare": must(frames.Compare(ctx, []frames.Run{{Name: "pocket", History: trained(set("noisy"), learn.Pocket{})}, {Name: "logistic", History: logistic}}, plain)),
		"losses":  must(frames.Losses(nil, false, plain)),
	}
}

func TestGoldenPictures(t *testing.T) {
	versionFile := filepath.Join(goldenFolder, "version")
	stored, _ := os.ReadFile(versionFile) // if it is missing, the versions differ
	raised := strings.TrimSpace(string(stored)) != frames.Version
	if raised && !*update {
		t.Errorf("the golden pictures are not of frames.Version %s: run this test with -update", frames.Version)
	}
	for name, scene := range goldenScenes() {
		frame, file := must(scene.Image(scene.Len()*2/3)), filepath.Join(goldenFolder, name+".png")
		got := shrunk(frame)
		switch golden, err := os.ReadFile(file); {
		case err == nil && alike(got, must(png.Decode(bytes.NewReader(golden)))):
		case *update && (raised || *unreleased || err != nil):
			save(t, file, got)
		default:
			drawn := filepath.Join(t.ArtifactDir(), name+".png")
			save(t, drawn, frame)
			t.Errorf("%s is drawn differently (-artifacts keeps %s). If that is meant, raise frames.Version and run this test with -update; "+
				"if the version has been raised since the last release, with -update -unreleased", file, drawn)
		}
	}
	if *update {
		if err := os.WriteFile(versionFile, []byte(frames.Version+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func save(t *testing.T, file string, img image.Image) {
	t.Helper()
	var encoded bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&encoded, img); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, encoded.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}

// shrunk averages squares of pixels, to 32 levels a channel so that the file is small.
func shrunk(img *image.Paletted) *image.RGBA {
	small := image.NewRGBA(image.Rectangle{Max: img.Rect.Size().Div(shrinkage)})
	for i := range len(small.Pix) / 4 {
		x, y := i%small.Rect.Dx()*shrinkage, i/small.Rect.Dx()*shrinkage
		var sums [4]uint32
		for k := range shrinkage * shrinkage {
			r, g, b, a := img.At(x+k%shrinkage, y+k/shrinkage).RGBA()
			sums = [4]uint32{sums[0] + r, sums[1] + g, sums[2] + b, sums[3] + a}
		}
		for channel, sum := range sums {
			small.Pix[4*i+channel] = uint8(sum/(shrinkage*shrinkage)>>8) | 7
		}
	}
	return small
}

func alike(got *image.RGBA, want image.Image) bool {
	if got.Rect != want.Bounds() {
		return false
	}
	apart := 0
	for i := range len(got.Pix) / 4 {
		r, g, b, _ := want.At(i%got.Rect.Dx(), i/got.Rect.Dx()).RGBA()
		for channel, level := range [...]uint32{r, g, b} {
			if d := int(got.Pix[4*i+channel]) - int(level>>8); max(d, -d) > levelsApart {
				apart++
				break
			}
		}
	}
	return apart <= pixelsApart
}
