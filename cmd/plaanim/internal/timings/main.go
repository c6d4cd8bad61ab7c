// Timings times every command, panel and output on a small and a large input, as a
// process and as library calls, and prints the table in bench/timings.md.
//
//	go run ./cmd/plaanim/internal/timings [-run NAME] [-rounds 3] [-dir FOLDER] [-cpuprofile FILE] ./plaanim
//
// It needs GNU time, for the peak memory, ffmpeg and a Chinese font.
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/pprof"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
)

type bench struct {
	binary, folder string
	rounds         int
}

func main() {
	only := flag.String("run", "", "time only the features whose names contain this")
	folder := flag.String("dir", "", "keep the inputs and outputs in this folder")
	rounds := flag.Int("rounds", 3, "runs of each case; the median is reported")
	profile := flag.String("cpuprofile", "", "write a profile of the library calls to this file")
	flag.Parse()
	if err := run(flag.Arg(0), *folder, *only, *profile, max(*rounds, 1)); err != nil {
		log.Fatal(err)
	}
}

func run(binary, folder, only, profile string, rounds int) (err error) {
	b := bench{folder: folder, rounds: rounds}
	if b.binary, err = filepath.Abs(binary); err != nil {
		return err
	}
	if folder == "" {
		if b.folder, err = os.MkdirTemp("", "plaanim-bench"); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(b.folder)) }()
	}
	if err := b.prepare(); err != nil {
		return err
	}
	var samples bytes.Buffer
	if profile != "" {
		if err := pprof.StartCPUProfile(&samples); err != nil {
			return err
		}
		defer func() {
			pprof.StopCPUProfile()
			err = errors.Join(err, os.WriteFile(profile, samples.Bytes(), 0o644))
		}()
	}
	fmt.Print("| feature | small | command | library | large | command | library | memory |\n|---|---|--:|--:|---|--:|--:|--:|\n")
	for _, c := range cases() {
		if !strings.Contains(c.name, only) {
			continue
		}
		small, _, smallErr := b.measure(c.small)
		large, peak, largeErr := b.measure(c.large)
		if err := errors.Join(smallErr, largeErr); err != nil {
			return err
		}
		fmt.Printf("| %s | `%s` | %s | `%s` | %s | %d MB |\n", c.name, c.small, small, c.large, large, peak)
	}
	return nil
}

func (b bench) prepare() error {
	for _, line := range inputs() {
		if err := b.call(line); err != nil {
			return err
		}
	}
	random := rand.New(rand.NewPCG(77, 0))
	for _, t := range tables() {
		if err := os.WriteFile(filepath.Join(b.folder, t.name), t.csv(random), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// measure returns the two times of a command line as cells, and its peak memory in MB.
func (b bench) measure(line string) (cells string, peak int, err error) {
	arguments, err := shellquote.Split(line)
	if err != nil {
		return "", 0, err
	}
	command := append([]string{b.binary}, arguments...)
	process, processErr := b.median(func() error { return b.command(command...).Run() })
	library, libraryErr := b.median(func() error { return b.call(line) })
	report, err := b.command(append([]string{"time", "-f", "%M"}, command...)...).CombinedOutput()
	if err := errors.Join(libraryErr, processErr, err); err != nil {
		return "", 0, fmt.Errorf("%s: %w", line, err)
	}
	words := strings.Fields(string(report))
	kilobytes, err := strconv.Atoi(words[len(words)-1])
	return fmt.Sprintf("%d ms | %d ms", process.Milliseconds(), library.Milliseconds()), kilobytes / 1024, err
}

func (b bench) median(work func() error) (time.Duration, error) {
	times := make([]time.Duration, b.rounds)
	for i := range times {
		// Replacing a thousand files is another job than writing them.
		if err := os.RemoveAll(filepath.Join(b.folder, "out")); err != nil {
			return 0, err
		}
		start := time.Now()
		if err := work(); err != nil {
			return 0, err
		}
		times[i] = time.Since(start).Round(time.Millisecond)
	}
	slices.Sort(times)
	return times[len(times)/2], nil
}

func (b bench) command(words ...string) *exec.Cmd {
	command := exec.Command(words[0], words[1:]...)
	command.Dir = b.folder
	return command
}

// call does a command line's work in this process.
func (b bench) call(line string) error {
	spec, err := figure.ParseCommandLine(line)
	if err != nil {
		return err
	}
	spec.Dir = b.folder
	f, err := figure.New(spec)
	if err == nil {
		_, err = f.Run(context.Background(), figure.Env{})
	}
	return err
}
