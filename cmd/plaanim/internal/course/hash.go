package course

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
)

// openRegular refuses devices and pipes, which may never end, and standard input under any name.
func openRegular(path string) (*os.File, int64, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, 0, err
	}
	if stdin, err := os.Stdin.Stat(); !info.Mode().IsRegular() || err == nil && os.SameFile(info, stdin) {
		return nil, 0, fmt.Errorf("%s is a folder, a device or standard input; name a file", path)
	}
	file, err := os.Open(path)
	return file, info.Size(), err
}

// readSmall reads a manifest, a lock or a gallery.
func readSmall(path string) ([]byte, error) {
	const limit = 64 << 20
	file, size, err := openRegular(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if size > limit {
		return nil, fmt.Errorf("%s is over %d MB; is it the right file?", path, limit>>20)
	}
	return io.ReadAll(io.LimitReader(file, size))
}

// hashFile returns a hash that git's change of line ends leaves the same.
func hashFile(ctx context.Context, path string) (sum string, size int64, err error) {
	file, size, err := openRegular(path)
	if err != nil {
		return "", 0, err
	}
	defer func() { _ = file.Close() }()
	sum, err = hashContent(ctx, io.LimitReader(file, size))
	return sum, size, err
}

func hashContent(ctx context.Context, content io.Reader) (string, error) {
	r, hash := bufio.NewReaderSize(content, 32<<10), sha256.New()
	// Git's own test for text. A PDF may pass it, but new line ends ruin one.
	head, _ := r.Peek(8000)
	text := bytes.IndexByte(head, 0) < 0 && !bytes.HasPrefix(head, []byte("%PDF"))
	for ctx.Err() == nil {
		chunk, err := r.Peek(r.Size())
		if err == nil {
			chunk = bytes.TrimSuffix(chunk, []byte("\r")) // its \n may start the next chunk
		} else if !errors.Is(err, io.EOF) {
			return "", err
		}
		if text {
			hash.Write(unixLines(chunk))
		} else {
			hash.Write(chunk)
		}
		if err != nil {
			return digest(hash.Sum(nil)), nil
		}
		_, _ = r.Discard(len(chunk)) // they are buffered
	}
	return "", ctx.Err()
}

func unixLines(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }

// digest keeps the first 128 bits of a SHA-256.
func digest(sum []byte) string { return hex.EncodeToString(sum[:16]) }
