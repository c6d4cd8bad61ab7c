package vector

import (
	"bytes"
	"image"
	"image/png"
	"os/exec"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/testenv"
	"github.com/plaanim/plaanim/internal/vector/vectortest"
)

func poppler(t *testing.T, program string, file []byte, args ...string) []byte {
	t.Helper()
	var complaints bytes.Buffer
	cmd := exec.Command(testenv.Program(t, program), append(args, "-")...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(file), &complaints
	out, err := cmd.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%s: %v %s", program, err, &complaints)
	}
	return out
}

func decode(t *testing.T, file []byte) image.Image {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func TestPopplerReadsThePDF(t *testing.T) {
	d := Document{Width: vectortest.Width, Height: vectortest.Height, Scale: vectortest.Scale}
	vectortest.CheckReader(t, func(t *testing.T, draw func(vg.Canvas)) image.Image {
		// The second page has only references to what the first one stored.
		return decode(t, poppler(t, "pdftoppm", pdfOf(t, d, 2, draw), "-png", "-r", "72", "-f", "2"))
	})
}

func TestPDFInfo(t *testing.T) {
	file := pdfOf(t, Document{Width: 400, Height: 300, Title: `猫) \ <b> 🐈`}, 3, vectortest.Sampler(t, "a"))
	info := strings.Join(strings.Fields(string(poppler(t, "pdfinfo", file))), " ")
	for _, want := range []string{`Title: 猫) \ <b> 🐈`, "Producer: plaanim", "Pages: 3", "400 x 300 pts"} {
		if !strings.Contains(info, want) {
			t.Errorf("%q is not in %s", want, info)
		}
	}
	if strings.Contains(info, "Date") {
		t.Errorf("the file is dated: %s", info)
	}
}
