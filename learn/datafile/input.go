package datafile

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// purpose says what a file is read for.
type purpose int

const (
	forTraining purpose = iota
	// forTesting reuses the training file's options, which need not all fit.
	forTesting
	forWeights
)

// input is a file's contents: the bytes of a workbook or of a numpy array, or text in UTF-8.
type input struct {
	origin
	purpose         purpose
	text            string
	workbook, array []byte
	// trained is how the training file was read, if this is its test file.
	trained *recipe
}

// grid is the one way from bytes to cells.
func (in *input) grid(ctx context.Context, o Options) (*grid, error) {
	kind, unused, read := "a text file", []string{"sheet"}, readDelimited
	switch {
	case in.workbook != nil:
		kind, unused, read = "a workbook", []string{"encoding", "delimiter", "decimal"}, readWorkbook
	case in.array != nil:
		kind, unused, read = "a numpy array", []string{"encoding", "delimiter", "decimal", "sheet", "header", "no-header"}, readArray
	case in.purpose != forWeights && isJSON(in.text):
		return nil, in.foreign("JSON", "pandas.read_json(FILE)"+toCSV)
	case isARFF(in.text):
		kind, unused, read = "an ARFF file", []string{"sheet", "delimiter", "decimal", "header", "no-header"}, readARFF
	case o.Delimiter == "" && isLibsvm(in.text):
		kind, unused, read = "a libsvm file", []string{"sheet", "decimal", "header", "no-header"}, readLibsvm
	}
	if in.purpose == forTraining {
		if err := o.refuseUnused(kind, unused...); err != nil {
			return nil, err
		}
	}
	g, err := read(ctx, in, o)
	if err == nil && g.rows == 0 {
		return nil, g.errorf("there is a header but no rows of data")
	}
	return g, err
}

const (
	zipMagic   = "PK\x03\x04"
	gzipMagic  = "\x1f\x8b"
	arrayMagic = "\x93NUMPY"
	headBytes  = 4096
	// A file up to this size is not measured first: it is too small to matter.
	smallFileBytes = 8 << 20
)

// load reads all of r, unless it is plainly too large or not data.
func load(ctx context.Context, r io.Reader, name, encoding string, p purpose) (*input, error) {
	in := &input{origin: origin{name: name}, purpose: p}
	size := int64(-1)
	if f, ok := r.(interface{ Stat() (fs.FileInfo, error) }); ok {
		if info, err := f.Stat(); err == nil && info.IsDir() {
			return nil, in.errorf("this is a folder; name a file in it")
		} else if err == nil && info.Mode().IsRegular() {
			size = info.Size()
		}
	}
	if size > maxTextBytes {
		return nil, in.tooLarge()
	}
	raw := buffered(ctx, r)
	if f, ok := r.(io.ReaderAt); ok && (size > smallFileBytes || size > 0 && isGzip(raw)) {
		// A first pass that keeps nothing refuses a file before its size in memory is taken.
		m := in.meter()
		if err := in.stream(ctx, buffered(ctx, io.NewSectionReader(f, 0, size)), encoding, m, io.Discard); err != nil {
			return nil, err
		}
		size = m.size
	} else if isGzip(raw) {
		size = -1
	}

	var text strings.Builder
	var binary bytes.Buffer
	var piped blocks
	var sink io.Writer = &text
	if size < 0 {
		sink = io.MultiWriter(in.meter(), &piped)
	} else {
		text.Grow(int(size))
	}
	if err := in.stream(ctx, raw, encoding, sink, &binary); err != nil {
		return nil, err
	}
	if bytes.HasPrefix(binary.Bytes(), []byte(arrayMagic)) {
		in.array = binary.Bytes()
		return in, nil
	} else if binary.Len() > 0 {
		in.workbook = binary.Bytes()
		return in, nil
	}
	if in.text = text.String(); size < 0 {
		in.text = strings.Join(piped, "")
	}
	// DOS programs end a file with Ctrl-Z.
	in.text = strings.TrimSuffix(in.text, "\x1a")
	return in, in.checkText(encoding)
}

// blocks holds text of unknown length. A growing buffer would leave several
// times that length in garbage.
type blocks []string

func (b *blocks) Write(p []byte) (int, error) {
	*b = append(*b, string(p))
	return len(p), nil
}

func buffered(ctx context.Context, r io.Reader) *bufio.Reader {
	return bufio.NewReaderSize(interruptible{ctx, r}, 8*headBytes)
}

func isGzip(r *bufio.Reader) bool {
	// A reader that has failed fails again when it is read.
	head, _ := r.Peek(len(gzipMagic))
	return string(head) == gzipMagic
}

// stream unpacks raw, copies it to binary if it is a workbook or an array, and else decodes it to text.
func (in *input) stream(ctx context.Context, raw *bufio.Reader, encoding string, text, binary io.Writer) error {
	var decoder transform.Transformer = transform.Nop
	if encoding != "" {
		named, err := htmlindex.Get(encoding)
		if err != nil {
			return refuse("encoding", "%s is not a known encoding; some that are: utf-8, gbk, big5, shift_jis, euc-kr, windows-1252, utf-16le", quote(encoding))
		}
		if named != unicode.UTF8 {
			decoder = named.NewDecoder()
		}
	}
	failed := in.unreadable
	if isGzip(raw) {
		failed = in.notUnpacked
		unpacked, err := gzip.NewReader(raw)
		if err != nil {
			return failed(err)
		}
		raw = buffered(ctx, unpacked)
	}
	head, err := raw.Peek(headBytes)
	switch other := in.otherFormat(string(head)); {
	case err != nil && !errors.Is(err, io.EOF):
	case other != nil:
		return other
	case bytes.HasPrefix(head, []byte(zipMagic)), bytes.HasPrefix(head, []byte(arrayMagic)):
		var n int64
		if n, err = io.Copy(binary, io.LimitReader(raw, maxWorkbookBytes+1)); n > maxWorkbookBytes {
			return in.errorf("more than %d MB, which is the limit for a workbook or an array; use a sample of the rows", maxWorkbookBytes>>20)
		}
	default:
		if in.purpose == forWeights && isOurHistory(head) {
			decoder = transform.Nop
		}
		_, err = io.Copy(text, transform.NewReader(raw, unicode.BOMOverride(decoder)))
	}
	if err != nil {
		return failed(err)
	}
	return nil
}

func (o origin) notUnpacked(err error) error {
	err = o.unreadable(err)
	if e, ok := errors.AsType[*Error](err); ok && e.Err != nil {
		e.Reason = "the gzip file is damaged or cut short (" + e.Reason + "); fetch or pack it again"
	}
	return err
}

// checkText refuses what did not decode, and what is empty.
func (in *input) checkText(encoding string) error {
	if i := strings.IndexByte(in.text, 0); i >= 0 {
		return in.binary(lineAt(in.text, i))
	}
	// Decoders put U+FFFD where the bytes make no sense; IndexRune finds that and bad UTF-8 alike.
	if encoding != "" || !utf8.ValidString(in.text) {
		if i := strings.IndexRune(in.text, utf8.RuneError); i >= 0 && encoding == "" {
			return in.errorAt(lineAt(in.text, i), 0, "the text is not UTF-8; name its encoding, such as --encoding gbk (Chinese) or --encoding windows-1252")
		} else if i >= 0 {
			return in.errorAt(lineAt(in.text, i), 0, "the text is not %s; give another --encoding, or none for UTF-8", encoding)
		}
	}
	if strings.TrimSpace(in.text) == "" {
		return in.errorf("the file is empty")
	}
	return nil
}

func (o origin) binary(line int) error {
	return o.errorAt(line, 0, "this is a binary file (it has NUL bytes), not delimited text, xlsx, libsvm, ARFF or .npy; if it is UTF-16, add --encoding utf-16le")
}

// lineAt returns the number of the line that holds text[i].
func lineAt(text string, i int) int { return 1 + countLineEnds(text[:i]) }

func countLineEnds(text string) int {
	n := strings.Count(text, "\n")
	if returns := strings.Count(text, "\r"); returns > 0 {
		n += returns - strings.Count(text, "\r\n")
	}
	return n
}

// interruptible stops reading once its context is cancelled.
type interruptible struct {
	ctx context.Context
	r   io.Reader
}

func (i interruptible) Read(p []byte) (int, error) {
	if err := i.ctx.Err(); err != nil {
		return 0, err
	}
	return i.r.Read(p)
}
