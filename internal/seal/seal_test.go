package seal_test

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/plaanim/plaanim/internal/seal"
)

var filler = strings.Repeat("plaanim 1\n", 30)

var samples = map[string]string{
	"x.gif":  "GIF89a;\r" + filler + "\x00;",
	"x.PNG":  "\x89PNG\r\n" + filler + "\x00\x00\x00\x00IEND\xaeB`\x82",
	"x.mp4":  "\x00ftyp" + filler,
	"x.pdf":  "%PDF\n" + filler + "startxref\n9\n%%EOF\n",
	"x.svg":  "<svg/>\n",
	"x.html": filler,
	"x.md":   "| step |\n",
	"x.tex":  filler,
	"x.json": "{\"steps\":[\n{}\n]}\n",
}

func read(content []byte, name string) seal.Seal { return seal.Read(bytes.NewReader(content), name) }

func TestAnyChangeBreaksTheSeal(t *testing.T) {
	for name, content := range samples {
		for _, frame := range []int{0, 100_000} {
			sealed := seal.Bytes([]byte(content), name, frame)
			if got := read(sealed, name); got != (seal.Seal{Present: true, Intact: true, Frame: frame}) || read([]byte(content), name).Intact {
				t.Errorf("%s, frame %d: %+v", name, frame, got)
			}
			for at := range sealed {
				changed := slices.Clone(sealed)
				changed[at] ^= 0x40
				for _, edit := range [][]byte{changed, sealed[:at], slices.Insert(slices.Clone(sealed), at+1, ' ')} {
					if read(edit, name).Intact {
						t.Fatalf("%s is intact as %q", name, edit)
					}
				}
			}
		}
	}
}

func TestAStreamIsSealedLikeAWholeFile(t *testing.T) {
	for name, content := range samples {
		var file bytes.Buffer
		w := seal.NewWriter(&file, name, 7)
		if _, err := io.Copy(w, iotest.OneByteReader(strings.NewReader(content))); err != nil || w.Close() != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(file.Bytes(), seal.Bytes([]byte(content), name, 7)) {
			t.Errorf("%s is streamed as %q", name, &file)
		}
	}
}

func TestLineEndsMatterOnlyInBinaryFiles(t *testing.T) {
	for name, content := range samples {
		windows := bytes.ReplaceAll(seal.Bytes([]byte(content), name, 0), []byte("\n"), []byte("\r\n"))
		if text := !slices.Contains([]string{"x.gif", "x.PNG", "x.mp4", "x.pdf"}, name); read(windows, name).Intact != text {
			t.Errorf("%s with CRLF: intact is %v", name, !text)
		}
	}
}

func TestSealedJSONIsJSONAndACSVIsUntouched(t *testing.T) {
	if sealed := seal.Bytes([]byte(samples["x.json"]), "x.json", 0); !json.Valid(sealed) {
		t.Errorf("got %s", sealed)
	}
	if sealed := seal.Bytes([]byte(filler), "x.csv", 0); string(sealed) != filler || read(sealed, "x.csv").Present {
		t.Errorf("got %s", sealed)
	}
}

func FuzzRead(f *testing.F) {
	for name, content := range samples {
		f.Add(seal.Bytes([]byte(content), name, 3), name)
	}
	f.Fuzz(func(t *testing.T, content []byte, name string) {
		if read(content, name).Intact && read(append(content, 'x'), name).Intact {
			t.Error("an addition went unnoticed")
		}
	})
}
