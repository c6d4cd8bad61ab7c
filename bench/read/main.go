// Read times datafile.ReadFile beside pandas.read_csv on the same files.
//
//	go run ./bench/read [-python /usr/bin/python3] [-rounds 5]
//
// Each reading is a new process, which times the one call and then reports its
// own peak memory (on Linux). Starting Python and importing pandas are not timed.
package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/plaanim/plaanim/learn/datafile"
)

const pandas = `
import os, sys, time, pandas
start = time.perf_counter()
table = pandas.read_csv(sys.argv[1], sep=sys.argv[2], decimal="," if sys.argv[2] == ";" else ".")
print(time.perf_counter() - start, len(table))
if os.path.exists("/proc/self/status"):
    print(open("/proc/self/status").read())
`

type workload struct {
	name      string
	rows      int
	format    string
	separator string
}

func main() {
	python := flag.String("python", "python3", "a Python that has pandas")
	rounds := flag.Int("rounds", 5, "readings of each file; the median is reported")
	one := flag.String("one", "", "read this file once, as a round does")
	flag.Parse()
	run := func() error { return compare(*python, max(*rounds, 1)) }
	if *one != "" {
		run = func() error { return readOnce(*one) }
	}
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func readOnce(path string) error {
	start := time.Now()
	table, err := datafile.ReadFile(context.Background(), path, datafile.Options{})
	if err != nil {
		return err
	}
	fmt.Println(time.Since(start).Seconds(), table.Len())
	status, _ := os.ReadFile("/proc/self/status")
	_, err = os.Stdout.Write(status)
	return err
}

func compare(python string, rounds int) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "read")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	path := filepath.Join(folder, "points.csv")

	const short = "%.5f,%.5f,%d\n"
	fmt.Println("| file | rows | plaanim | pandas | speed-up | plaanim's peak | pandas' peak |\n|---|--:|--:|--:|--:|--:|--:|")
	for _, w := range []workload{
		{"5 decimals", 20, short, ","},
		{"5 decimals", 100_000, short, ","},
		{"5 decimals", 1_000_000, short, ","},
		{"5 decimals", 5_000_000, short, ","},
		{"every digit", 1_000_000, "%v,%v,%d\n", ","},
		{"numpy's default", 1_000_000, "%.18e,%.18e,%d\n", ","},
		{"text labels", 1_000_000, "%.5f,%.5f,class %d\n", ","},
		{"quoted labels", 1_000_000, "%.5f,%.5f,\"c%d\"\n", ","},
		{"decimal commas", 1_000_000, "%.5f;%.5f;%d\n", ";"},
	} {
		if err := w.write(path); err != nil {
			return err
		}
		var ours, theirs readings
		for range rounds {
			if err := errors.Join(ours.take(w.rows, self, "-one", path), theirs.take(w.rows, python, "-c", pandas, path, w.separator)); err != nil {
				return err
			}
		}
		fmt.Printf("| %s | %d | %.2f ms | %.2f ms | %.1f× | %d MB | %d MB |\n", w.name, w.rows,
			1000*ours.median(), 1000*theirs.median(), theirs.median()/ours.median(), ours.peakKB>>10, theirs.peakKB>>10)
	}
	return nil
}

func (w workload) write(path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(1, 1))
	// A bufio.Writer keeps its first error for Flush.
	out := bufio.NewWriter(file)
	_, _ = out.WriteString(strings.Join([]string{"x1", "x2", "label\n"}, w.separator))
	for range w.rows {
		line := fmt.Sprintf(w.format, random.NormFloat64(), random.NormFloat64(), 2*random.IntN(2)-1)
		if w.separator == ";" {
			line = strings.ReplaceAll(line, ".", ",")
		}
		_, _ = out.WriteString(line)
	}
	return errors.Join(out.Flush(), file.Close())
}

type readings struct {
	seconds []float64
	peakKB  int
}

func (r *readings) take(rows int, program string, args ...string) error {
	command := exec.Command(program, args...)
	command.Stderr = os.Stderr
	out, err := command.Output()
	if err != nil {
		return fmt.Errorf("%s: %w", program, err)
	}
	var seconds float64
	var read, peak int
	if _, err := fmt.Sscan(string(out), &seconds, &read); err != nil || read != rows {
		return fmt.Errorf("%s read %d of %d rows", program, read, rows)
	}
	if _, rest, found := strings.Cut(string(out), "VmHWM:"); found {
		if _, err := fmt.Sscan(rest, &peak); err != nil {
			return err
		}
	}
	r.seconds, r.peakKB = append(r.seconds, seconds), max(r.peakKB, peak)
	return nil
}

func (r *readings) median() float64 {
	slices.Sort(r.seconds)
	return r.seconds[len(r.seconds)/2]
}
