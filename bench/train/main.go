// Command train times learn, which keeps every step, beside scikit-learn and
// numpy, which keep none, on the same rows:
//
//	go run ./bench/train -python python3
package main

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/binary"
	"flag"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/learn"
)

//go:embed peers.py
var peers string

const (
	features = 20
	passes   = 5   // of the learners that take a row at a time
	steps    = 100 // of those that take all rows
)

type workload struct {
	name, peer, unit string
	classes          int
	learner          learn.Learner
}

func main() {
	python := flag.String("python", "python3", "a Python with numpy and scikit-learn")
	rows := flag.Int("rows", 100_000, "rows of data")
	runs := flag.Int("runs", 5, "runs of each, of which the fastest counts")
	flag.Parse()
	if err := compare(*python, *rows, *runs); err != nil {
		log.Fatal(err)
	}
}

func compare(python string, rows, runs int) error {
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	report := "learner\tper\tplaanim\tpeer\t\tspeed\n"
	for _, w := range []workload{
		// About a fifth of the rows are mistakes, so this makes about as many passes.
		{"perceptron", "sklearn Perceptron", "row", 2, learn.Perceptron{Steps: passes * rows / 5}},
		{"sgd", "sklearn SGDClassifier", "row", 2, learn.Logistic{Solver: learn.SolverSGD, Order: learn.Reshuffle, Rate: 0.01, Steps: passes * rows}},
		{"pocket", "numpy", "step", 2, learn.Pocket{Steps: steps}},
		{"logistic", "numpy", "step", 2, learn.Logistic{Rate: 0.1, Steps: steps}},
		{"softmax", "numpy", "step", 4, learn.Logistic{Rate: 0.1, Steps: steps}},
	} {
		d := makeData(rows, w.classes)
		ours, err := w.timeOurs(d, runs)
		if err != nil {
			return err
		}
		theirs, err := w.timePeer(python, d, runs)
		if err != nil {
			return err
		}
		report += fmt.Sprintf("%s\t%s\t%.0f ns\t%.0f ns\t%s\t%.2f×\n", w.name, w.unit, ours*1e9, theirs*1e9, w.peer, theirs/ours)
	}
	if _, err := out.Write([]byte(report)); err != nil {
		return err
	}
	return out.Flush()
}

// makeData labels Gaussian rows by the highest of some noisy linear scores.
func makeData(rows, classes int) *learn.Data {
	random := rand.New(rand.NewPCG(1, 2))
	normal := func(n int) []float64 {
		values := make([]float64, n)
		for i := range values {
			values[i] = random.NormFloat64()
		}
		return values
	}
	d := &learn.Data{Features: make([]string, features), Classes: make([]string, classes), X: normal(rows * features), Y: make([]float64, rows)}
	truth := normal(classes * features)
	for i := range d.Y {
		scores := normal(classes)
		for k := range scores {
			scores[k] = 2*scores[k] + floats.Dot(truth[k*features:][:features], d.Row(i))
		}
		d.Y[i] = float64(floats.MaxIdx(scores))
	}
	return d
}

// timeOurs returns the seconds for each row visited, or for each step.
func (w workload) timeOurs(d *learn.Data, runs int) (float64, error) {
	best := math.Inf(1)
	for range runs {
		runtime.GC()
		start := time.Now()
		h, err := learn.Train(context.Background(), d, w.learner, learn.Options{Seed: 1})
		if err != nil {
			return 0, err
		}
		seconds := time.Since(start).Seconds()
		best = min(best, seconds/float64(units(h)))
	}
	return best, nil
}

// units counts a run's steps or, for a cyclic perceptron, the rows it visited.
func units(h *learn.History) int {
	if h.Trigger == "" || h.Pocket() {
		return h.Steps()
	}
	visited := h.Row(h.Steps()) + 1
	for step := 2; step <= h.Steps(); step++ {
		if h.Row(step) <= h.Row(step-1) {
			visited += h.Data.Len()
		}
	}
	return visited
}

func (w workload) timePeer(python string, d *learn.Data, runs int) (float64, error) {
	input, err := binary.Append(nil, binary.LittleEndian, append(d.Y[:d.Len():d.Len()], d.X...))
	if err != nil {
		return 0, err
	}
	repeats := steps
	if w.unit == "row" {
		repeats = passes
	}
	command := exec.Command(python, "-c", peers, w.name, strconv.Itoa(d.Len()), strconv.Itoa(repeats), strconv.Itoa(runs))
	command.Stdin, command.Stderr = bytes.NewReader(input), os.Stderr
	output, err := command.Output()
	if err != nil {
		return 0, fmt.Errorf("%s with numpy and scikit-learn: %w", python, err)
	}
	return strconv.ParseFloat(strings.TrimSpace(string(output)), 64)
}
