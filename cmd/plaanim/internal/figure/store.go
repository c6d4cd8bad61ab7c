package figure

import (
	"bytes"
	"io"

	"github.com/plaanim/plaanim/internal/safefile"
)

// store takes the files of a run: a safefile.Batch, or memory.
type store interface {
	Create(path string) (io.WriteCloser, error)
	Series(p *safefile.Pattern, frames int) error
	Commit() (safefile.Surplus, error)
	Abort()
}

// memory is a store that touches no disk.
type memory map[string]*memoryFile

type memoryFile struct{ bytes.Buffer }

func (*memoryFile) Close() error { return nil }

func (m memory) Create(path string) (io.WriteCloser, error) {
	m[path] = new(memoryFile)
	return m[path], nil
}

func (memory) Series(p *safefile.Pattern, frames int) error { return p.Check(frames) }
func (memory) Commit() (safefile.Surplus, error)            { return safefile.Surplus{}, nil }
func (m memory) Abort()                                     { clear(m) }

// countedFile counts the bytes written to a file.
type countedFile struct {
	io.WriteCloser
	size int64
}

func (c *countedFile) Write(p []byte) (int, error) {
	n, err := c.WriteCloser.Write(p)
	c.size += int64(n)
	return n, err
}

// Name tells gifout where scratch files may go, or is "" for anywhere.
func (c *countedFile) Name() string {
	if file, ok := c.WriteCloser.(*safefile.File); ok {
		return file.Name()
	}
	return ""
}
