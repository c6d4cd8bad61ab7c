package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// shownAfter returns what a terminal gets from work that takes that long.
func shownAfter(t *testing.T, work time.Duration) (shown string) {
	synctest.Test(t, func(*testing.T) {
		var terminal bytes.Buffer
		p := startProgress(&terminal)
		p.report("training", 0, 0)
		time.Sleep(work * 2 / 3)
		p.report("drawing", 30, 120)
		time.Sleep(work / 3)
		p.stop()
		shown = terminal.String()
	})
	return shown
}

func TestProgressWaitsHalfASecond(t *testing.T) {
	if shown := shownAfter(t, 490*time.Millisecond); shown != "" {
		t.Errorf("short work shows %q", shown)
	}
}

func TestProgressShowsTheTaskAndClearsIt(t *testing.T) {
	shown := shownAfter(t, 3*time.Second)
	if !strings.Contains(shown, "training") || !strings.Contains(shown, "drawing  25%") {
		t.Errorf("long work shows %q", shown)
	}
	if strings.ContainsAny(shown, "\x1b\n") || !strings.HasSuffix(shown, " \r") {
		t.Errorf("%q has a colour or a new line, or does not end on a blank line", shown)
	}
}

func TestNoProgressInALog(t *testing.T) {
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = log.Close() }()
	if newProgress(log, false) != nil {
		t.Error("a file gets progress")
	}
}
