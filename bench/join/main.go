// Join times "plaanim gif" beside ImageMagick on 200 matplotlib frames of
// 600x600, as whole processes.
//
//	go run ./bench/join [-python /usr/bin/python3] [-magick convert] [-rounds 3]
//
// It fails unless plaanim is three times as fast as the quicker of ImageMagick's
// two ways, with a smaller file than either.
package main

import (
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

//go:embed frames.py
var drawFrames string

func main() {
	python := flag.String("python", "python3", "a Python that has matplotlib")
	magick := flag.String("magick", "convert", "ImageMagick's program")
	rounds := flag.Int("rounds", 3, "runs of each program; the median is reported")
	flag.Parse()
	if err := race(*python, *magick, max(*rounds, 1)); err != nil {
		log.Fatal(err)
	}
}

type entrant struct {
	name    string
	command []string // without the output, which comes last
	times   []time.Duration
	bytes   int64
}

func race(python, magick string, rounds int) error {
	folder, err := os.MkdirTemp("", "join")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	plaanim, output := filepath.Join(folder, "plaanim.exe"), filepath.Join(folder, "joined.gif")
	if err := errors.Join(
		run("go", "build", "-o", plaanim, "github.com/plaanim/plaanim/cmd/plaanim"),
		run(python, "-c", drawFrames, folder),
	); err != nil {
		return err
	}

	frames := filepath.Join(folder, "*.png") // both programs expand it
	entrants := []*entrant{
		{name: "plaanim gif", command: []string{plaanim, "gif", frames, "--interval", "100ms", "-o"}},
		{name: "ImageMagick", command: []string{magick, "-delay", "10", frames}},
		{name: "ImageMagick -layers Optimize", command: []string{magick, "-delay", "10", frames, "-layers", "Optimize"}},
	}
	for range rounds {
		for _, e := range entrants {
			if err := e.join(output); err != nil {
				return err
			}
		}
	}

	ours := entrants[0]
	for _, e := range entrants {
		times := e.median().Seconds() / ours.median().Seconds()
		fmt.Printf("%-30s %6.2f s %5.1fx %7d KB\n", e.name, e.median().Seconds(), times, e.bytes/1000)
		if e != ours && (times < 3 || e.bytes <= ours.bytes) {
			err = errors.New("plaanim missed its target")
		}
	}
	return err
}

func (e *entrant) join(output string) error {
	start := time.Now()
	if err := run(slices.Concat(e.command, []string{output})...); err != nil {
		return err
	}
	e.times = append(e.times, time.Since(start))
	info, err := os.Stat(output)
	if err != nil {
		return err
	}
	e.bytes = info.Size()
	return os.Remove(output)
}

func (e *entrant) median() time.Duration {
	slices.Sort(e.times)
	return e.times[len(e.times)/2]
}

func run(command ...string) error {
	if said, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", command[0], err, said)
	}
	return nil
}
