package datafile

import (
	"bufio"
	"io"

	"github.com/plaanim/plaanim/internal/csvcell"
	"github.com/plaanim/plaanim/learn"
)

// WriteCSV writes d with a header and the label last, at full precision. Text
// that a spreadsheet would run as a formula gets an apostrophe before it,
// which Read removes.
func WriteCSV(w io.Writer, d *learn.Data) error {
	if err := d.Check(); err != nil {
		return err
	}
	classes := make([]string, len(d.Classes))
	for i, name := range d.Classes {
		classes[i] = csvcell.Text(name)
	}
	var line []byte
	for _, name := range d.Features {
		line = append(append(line, csvcell.Text(name)...), ',')
	}
	line = append(line, csvcell.Text(d.Label)...)

	out := bufio.NewWriter(w)
	for i := 0; ; i++ {
		if _, err := out.Write(append(line, '\n')); err != nil {
			return err
		}
		if i == d.Len() {
			return out.Flush()
		}
		line = line[:0]
		for _, v := range d.Row(i) {
			line = append(csvcell.AppendNumber(line, v), ',')
		}
		if d.Classes == nil {
			line = csvcell.AppendNumber(line, d.Y[i])
		} else {
			line = append(line, classes[d.Class(i)]...)
		}
	}
}
