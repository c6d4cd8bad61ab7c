//go:build unix

package safefile_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

func TestModesAndLinksAreKept(t *testing.T) {
	plant(t, tree{"real/private.gif": "old", "real/deep/": "", "plain": ""})
	must(t, os.Chmod("real/private.gif", 0o640))
	must(t, os.Symlink("real/deep", "short"))
	must(t, os.Symlink("short/../private.gif", "link.gif"))
	must(t, os.Symlink("real/later.gif", "dangling.gif"))
	must(t, os.Symlink("loop.gif", "loop.gif"))
	b := forced()
	must(t, b.WriteFile("link.gif", []byte("new")))
	must(t, b.WriteFile("dangling.gif", []byte("made")))
	expectError(t, b.WriteFile("real/private.gif", nil), "two outputs")
	expectError(t, b.WriteFile("loop.gif", nil), "loop")
	must(t, commit(&b))
	expect(t, tree{
		"real/": "", "real/deep/": "", "real/private.gif": "new", "real/later.gif": "made", "plain": "",
		"short": "-> real/deep", "link.gif": "-> short/../private.gif", "dangling.gif": "-> real/later.gif", "loop.gif": "-> loop.gif",
	})
	mode := func(name string) os.FileMode {
		info, err := os.Stat(name)
		must(t, err)
		return info.Mode()
	}
	if mode("link.gif") != 0o640 || mode("dangling.gif") != mode("plain") {
		t.Errorf("the modes are %v and %v", mode("link.gif"), mode("dangling.gif"))
	}
}

func TestParentOfALinkedWorkingDirectory(t *testing.T) {
	plant(t, tree{"real/deep/": ""})
	must(t, os.Symlink("real/deep", "short"))
	top, err := os.Getwd()
	must(t, err)
	t.Chdir(filepath.Join(top, "short"))
	b := forced()
	must(t, errors.Join(b.WriteFile("../x.gif", []byte("x")), commit(&b)))
	t.Chdir(top)
	expect(t, tree{"real/": "", "real/deep/": "", "real/x.gif": "x", "short": "-> real/deep"})
}

func TestAPipeIsNotReplaced(t *testing.T) {
	plant(t, nil)
	must(t, syscall.Mkfifo("pipe.gif", 0o666))
	b := forced()
	defer b.Abort()
	expectError(t, b.WriteFile("pipe.gif", nil), "not a regular file")
}

// limited runs work under a limit on a resource.
func limited(t *testing.T, resource int, limit syscall.Rlimit, work func() error) error {
	var old syscall.Rlimit
	must(t, syscall.Getrlimit(resource, &old))
	limit.Max = old.Max
	must(t, syscall.Setrlimit(resource, &limit))
	defer func() { must(t, syscall.Setrlimit(resource, &old)) }()
	return work()
}

func TestAFailedWriteKeepsTheOldFile(t *testing.T) {
	plant(t, tree{"x.gif": "old"})
	b := forced()
	err := limited(t, syscall.RLIMIT_FSIZE, syscall.Rlimit{Cur: 1 << 20}, func() error {
		return b.WriteFile("x.gif", make([]byte, 2<<20))
	})
	expectError(t, err, "cannot write x.gif: file too large")
	b.Abort()
	expect(t, tree{"x.gif": "old"})
}

func TestASeriesHoldsFewDescriptors(t *testing.T) {
	plant(t, nil)
	b := forced()
	must(t, limited(t, syscall.RLIMIT_NOFILE, syscall.Rlimit{Cur: 40}, func() error {
		for i := range 200 {
			if err := b.WriteFile(fmt.Sprint(i), nil); err != nil {
				return err
			}
		}
		return commit(&b)
	}))
	if entries, _ := os.ReadDir("."); len(entries) != 200 {
		t.Errorf("there are %d files", len(entries))
	}
}

func TestWhatAKilledRunLeftIsSweptUp(t *testing.T) {
	const asWriter = "SAFEFILE_TEST_WRITER"
	if os.Getenv(asWriter) != "" {
		b := forced()
		defer b.Abort()
		must(t, b.WriteFile("x.gif", []byte("half")))
		fmt.Println("writing")
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	program, err := os.Executable()
	must(t, err)
	plant(t, tree{"x.gif": "old", ".plaanim-notes/lock": "mine"})
	writer := exec.CommandContext(t.Context(), program, "-test.run=^"+t.Name()+"$")
	writer.Env = append(os.Environ(), asWriter+"=1")
	_, err = writer.StdinPipe()
	must(t, err)
	said, err := writer.StdoutPipe()
	must(t, err)
	must(t, writer.Start())
	_, err = bufio.NewReader(said).ReadString('\n')
	must(t, err)

	b := forced()
	must(t, errors.Join(b.WriteFile("y.gif", nil), commit(&b)))
	if staged, _ := filepath.Glob(".plaanim-*.tmp/0"); len(staged) != 1 {
		t.Errorf("the live run's files are %q", staged)
	}
	must(t, writer.Process.Kill())
	_ = writer.Wait()
	must(t, errors.Join(b.WriteFile("y.gif", nil), commit(&b)))
	expect(t, tree{"x.gif": "old", "y.gif": "", ".plaanim-notes/": "", ".plaanim-notes/lock": "mine"})
}
