// Plaanim animates linear learners. Run it without arguments for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
)

// version is set by the release build.
var version string

// The exit statuses. A signal gives exitSignal plus its number, as shells do.
const (
	exitFailure = 1
	exitUsage   = 2
	exitSignal  = 128
)

func main() {
	delayFirstCollection()
	os.Exit(run())
}

// delayFirstCollection lets the heap reach 28 MB, not 4, before any garbage is
// collected. A short run then never pays for that, and a long one goes on as usual.
func delayFirstCollection() {
	if os.Getenv("GOGC") == "" {
		usual := debug.SetGCPercent(700)
		runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, usual)
	}
}

func run() int {
	ctx := watchSignals()
	err := newRootCommand(os.Args[1:]).ExecuteContext(ctx)

	var stopped interruption
	var write *os.PathError
	var usage *figure.UsageError
	switch {
	case err == nil:
		return 0
	case errors.As(context.Cause(ctx), &stopped):
		printMessage(os.Stderr, "interrupted; no file was left half written")
		return exitSignal + int(stopped.signal)
	case errors.As(err, &write) && write.Path == os.Stdout.Name() && errors.Is(err, syscall.EPIPE):
		// The reader, such as head, has all that it wants.
		return exitFailure
	}
	printMessage(os.Stderr, err.Error())
	if errors.As(err, &usage) {
		return exitUsage
	}
	return exitFailure
}

// printMessage writes an error or a note, which may quote a user's file.
func printMessage(w io.Writer, message string) {
	lines := strings.Split(strings.TrimRight(message, "\n"), "\n")
	for i, line := range lines {
		lines[i] = figure.Printable(line)
	}
	_, _ = fmt.Fprintln(w, "plaanim:", strings.Join(lines, "\n")) // There is nowhere left to report to.
}

// interruption is the cause of a context that a signal cancelled.
type interruption struct{ signal syscall.Signal }

func (i interruption) Error() string { return i.signal.String() }

// watchSignals returns a context that a signal to stop cancels, so that
// temporary files are removed before the process ends.
func watchSignals() context.Context {
	// With a handler, a closed pipe fails the write and does not kill the process.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		// Under nohup, SIGHUP is ignored and must stay so.
		if s != syscall.SIGHUP || !signal.Ignored(s) {
			signal.Notify(signals, s)
		}
	}
	go func() {
		number, _ := (<-signals).(syscall.Signal)
		cancel(interruption{number})
		// Signals often come in pairs. One that comes later means "now", and kills.
		time.Sleep(2 * time.Second)
		signal.Stop(signals)
	}()
	return ctx
}

// releaseVersion is the version of a release, or else what Go recorded of the build.
func releaseVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
