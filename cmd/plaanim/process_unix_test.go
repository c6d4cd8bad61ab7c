//go:build unix

package main

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/plaanim/plaanim/internal/seal"
	"github.com/plaanim/plaanim/internal/testenv"
)

var oldContent = string(seal.Bytes([]byte("the old figure;"), ".gif", 0))

// folderWithOldFigure returns a folder that holds only x.gif, and a check that it still does.
func folderWithOldFigure(t *testing.T) (dir string, untouched func()) {
	dir = t.TempDir()
	writeFile(t, oldContent, dir, "x.gif")
	return dir, func() {
		t.Helper()
		if files := listFiles(dir); !slices.Equal(files, []string{"x.gif"}) {
			t.Errorf("the folder holds %.200q, want only x.gif", files)
		}
		if got := string(readFile(t, dir, "x.gif")); got != oldContent {
			t.Errorf("x.gif starts %.20q, want the old file", got)
		}
	}
}

func wantFailure(t *testing.T, end finished, words string) {
	t.Helper()
	if end.status != 1 || !strings.Contains(end.stderr, words) || strings.Count(end.stderr, "\n") != 1 {
		t.Errorf("exit status %d and %q; want 1 and a line with %q", end.status, end.stderr, words)
	}
}

// startLongWrite starts a run of many frames, and returns once some are on disk under temporary names.
func startLongWrite(t *testing.T, dir string) (*exec.Cmd, *bytes.Buffer) {
	cmd := command(t, dir, "plaanim", "logistic", "--solver", "sgd", "--steps", "9000", "--frames", "all", "-o", "x.gif", "-o", "new/%05d.png")
	stderr := new(bytes.Buffer)
	cmd.Stderr = stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(2 * time.Minute); len(listFiles(dir)) < 12; time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("nothing was written")
		}
	}
	return cmd, stderr
}

func stop(t *testing.T, cmd *exec.Cmd, signal syscall.Signal) int {
	t.Helper()
	if err := cmd.Process.Signal(signal); err != nil {
		t.Fatal(err)
	}
	status, err := exitStatus(cmd.Wait())
	if err != nil {
		t.Fatal(err)
	}
	return status
}

func TestSignalInMidWrite(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		dir, untouched := folderWithOldFigure(t)
		cmd, stderr := startLongWrite(t, dir)
		if status := stop(t, cmd, signal); status != 128+int(signal) || !strings.Contains(stderr.String(), "interrupted") {
			t.Errorf("%v: exit status %d and %q", signal, status, stderr)
		}
		untouched()
	}
}

func TestSignalWhileWaitingForInput(t *testing.T) {
	t.Parallel()
	dir, untouched := folderWithOldFigure(t)
	cmd := command(t, dir, "plaanim", "pla", "-", "-o", "x.gif")
	stdin, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err == nil {
		// More than a pipe holds: once this is written, plaanim is reading.
		_, err = stdin.Write(bytes.Repeat([]byte("1,2,1\n2,1,0\n"), 20_000))
	}
	if err != nil {
		t.Fatal(err)
	}
	if status := stop(t, cmd, syscall.SIGINT); status != 130 {
		t.Errorf("exit status %d, want 130", status)
	}
	untouched()
}

func TestKillInMidWrite(t *testing.T) {
	t.Parallel()
	dir, _ := folderWithOldFigure(t)
	cmd, _ := startLongWrite(t, dir)
	stop(t, cmd, syscall.SIGKILL)
	if got := string(readFile(t, dir, "x.gif")); got != oldContent {
		t.Errorf("x.gif starts %.20q, want the old file", got)
	}

	// A killed process cannot tidy up; the next run in those folders does.
	succeed(t, command(t, dir, "plaanim", "pla", "--at", "0", "-o", "x.gif", "-o", "new/%05d.png"))
	if files := listFiles(dir); !slices.Equal(files, []string{"new", "new/00001.png", "x.gif"}) {
		t.Errorf("the folder holds %.200q", files)
	}
}

// A limit on the size of files fails a write part of the way, as a full disk does.
func TestFullDisk(t *testing.T) {
	t.Parallel()
	for _, outputs := range []string{"-o x.gif", "-o x.gif -o new/%03d.png", "-o new/x.html", "-o new/x.pdf", "-o new/%03d.svg", "-o new/x.csv"} {
		dir, untouched := folderWithOldFigure(t)
		wantFailure(t, finish(t, command(t, dir, testenv.Program(t, "sh"), "-c", "ulimit -f 4 && exec plaanim pocket "+outputs)), "cannot write ")
		untouched()
	}
}

func TestFullStandardOutput(t *testing.T) {
	t.Parallel()
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip("this system has no /dev/full")
	}
	defer func() { _ = full.Close() }()
	cmd := command(t, t.TempDir(), "plaanim", "data", "demo:xor", "-o", "-")
	cmd.Stdout = full
	wantFailure(t, finish(t, cmd), "no space left")
}

func TestReadOnlyFolder(t *testing.T) {
	t.Parallel()
	dir, untouched := folderWithOldFigure(t)
	cmd := command(t, dir, "plaanim", "pla", "-o", "x.gif")
	if os.Geteuid() == 0 {
		asNobody(t, cmd) // root may write anywhere
	}
	chmod(t, 0o555, dir)
	defer chmod(t, 0o755, dir)
	wantFailure(t, finish(t, cmd), "cannot write x.gif: permission denied")
	untouched()
}

func TestAnotherUsersFileInAStickyFolder(t *testing.T) {
	t.Parallel()
	if os.Geteuid() != 0 {
		t.Skip("only root can act as two users")
	}
	dir, untouched := folderWithOldFigure(t)
	chmod(t, 0o777|os.ModeSticky, dir)
	chmod(t, 0o666, filepath.Join(dir, "x.gif"))
	cmd := command(t, dir, "plaanim", "pla", "-o", "first.gif", "-o", "x.gif")
	asNobody(t, cmd)
	wantFailure(t, finish(t, cmd), "cannot write x.gif")
	untouched()
}

// asNobody makes the run another user's, with a copy of the program within reach.
func asNobody(t *testing.T, cmd *exec.Cmd) {
	const nobody = 65534
	bin := t.TempDir()
	writeFile(t, string(readFile(t, cmd.Path)), bin, "plaanim")
	cmd.Path = filepath.Join(bin, "plaanim")
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	chmod(t, 0o755, cmd.Path, bin, filepath.Dir(bin))
}

func chmod(t *testing.T, mode os.FileMode, paths ...string) {
	t.Helper()
	for _, path := range paths {
		if err := os.Chmod(path, mode); err != nil {
			t.Fatal(err)
		}
	}
}

func TestClosedPipe(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	cmd := command(t, dir, "plaanim", "data", "demo:blobs", "--rows", "20000", "-o", "-", "-o", "x.gif")
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	// As head -1 does.
	if header, err := bufio.NewReader(stdout).ReadString('\n'); err != nil || stdout.Close() != nil || !strings.HasPrefix(header, "x1,") {
		t.Fatalf("the first line is %q: %v", header, err)
	}
	if status, _ := exitStatus(cmd.Wait()); status != 1 || stderr.Len() > 0 {
		t.Errorf("exit status %d and %q; want 1 and no message", status, &stderr)
	}
	readGIF(t, dir, "x.gif")
	if files := listFiles(dir); len(files) != 1 {
		t.Errorf("the folder holds %q, want only x.gif", files)
	}
}

func TestTwoRunsOntoOneOutput(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	runs := [][]string{{"pocket", "-o", "x.gif"}, {"logistic", "-o", "x.gif"}}
	var alone [][]byte
	for _, args := range runs {
		succeed(t, command(t, dir, "plaanim", args...))
		alone = append(alone, readFile(t, dir, "x.gif"))
	}
	for range 3 {
		other := command(t, dir, "plaanim", runs[0]...)
		if err := other.Start(); err != nil {
			t.Fatal(err)
		}
		succeed(t, command(t, dir, "plaanim", runs[1]...))
		if err := other.Wait(); err != nil {
			t.Fatal(err)
		}
		if got := readFile(t, dir, "x.gif"); !bytes.Equal(got, alone[0]) && !bytes.Equal(got, alone[1]) {
			t.Error("x.gif is neither run's figure")
		}
		if files := listFiles(dir); len(files) != 1 {
			t.Errorf("the folder holds %q, want only x.gif", files)
		}
	}
}

func TestOutputOverRedirectedInput(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	const points = "1,2,1\n2,1,0\n"
	writeFile(t, points, dir, "points.csv")
	end := finish(t, command(t, dir, testenv.Program(t, "sh"), "-c", "plaanim pla - --force -o points.csv < points.csv"))
	if end.status != 2 || string(readFile(t, dir, "points.csv")) != points {
		t.Errorf("exit status %d and %q; want 2 and the file as it was", end.status, end.stderr)
	}
}
