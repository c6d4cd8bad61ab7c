package datafile_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/plaanim/plaanim/learn/datafile"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// petBook has a sheet of notes, a table away from the corner, and a table with a fault.
func petBook(t testing.TB) string {
	book := excelize.NewFile()
	fill := func(sheet string, rows ...[]any) {
		_, err := book.NewSheet(sheet)
		must(t, err)
		for i, row := range rows {
			must(t, book.SetSheetRow(sheet, "B"+strconv.Itoa(i+2), &row))
		}
	}
	day := time.Date(2024, 2, 1, 0, 0, 0, 0, time.UTC)
	fill("Sheet1", []any{"Weighed in", 2024})
	fill("Pets", []any{"Our pets"}, nil,
		[]any{"seen", "mass,\nkg", "share", "tame"},
		[]any{day, 1234.5678901234, 0.125, true},
		[]any{day.AddDate(0, 0, 1), "2.5", 0.25, false},
		[]any{day, 3.5},
	)
	fill("Faulty", []any{"a", "k"}, []any{1, "p"}, []any{2, "q"}, []any{"x", "q"})
	for cell, format := range map[string]int{"C5": 3, "D5": 9, "D6": 12} {
		style, err := book.NewStyle(&excelize.Style{NumFmt: format})
		must(t, err)
		must(t, book.SetCellStyle("Pets", cell, cell, style))
	}
	packed, err := book.WriteToBuffer()
	must(t, err)
	return packed.String()
}

func TestWorkbook(t *testing.T) {
	book := petBook(t)
	got := mustRead(t, book, options{})
	if !slices.Equal(got.Features, []string{"mass, kg", "share"}) || !slices.Equal(got.X, []float64{1234.5678901234, 0.125, 2.5, 0.25}) || !slices.Equal(got.Classes, []string{"FALSE", "TRUE"}) {
		t.Errorf("%+v", got.Data)
	}
	wantWords(t, strings.Join(got.Notes, "\n"), `sheet "Pets"`, `--sheet chooses "Faulty"`, `text column: "seen"`, "row 7")

	for _, sheet := range []string{"faulty", "3"} {
		_, err := read(book, options{Sheet: sheet})
		wantError(t, err, `sheet "Faulty", row 5, column 2`)
	}
	_, err := read(book, options{Sheet: "Cats"})
	wantError(t, err, `"Sheet1", "Pets", "Faulty"`)
}

func TestWorkbookThatUnpacksToGigabytes(t *testing.T) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", Method: zip.Deflate, UncompressedSize64: 3 << 30})
	must(t, err)
	must(t, archive.Close())
	refusedCheaply(t, func() (*datafile.Table, error) { return read(packed.String(), options{}) }, "unpacks")
}

func TestBrokenSheetIsNotReadInPart(t *testing.T) {
	book := excelize.NewFile()
	for row := range 9 {
		must(t, book.SetSheetRow("Sheet1", "A"+strconv.Itoa(row+1), &[]int{row * row, row % 2}))
	}
	whole, err := book.WriteToBuffer()
	must(t, err)
	parts, err := zip.NewReader(bytes.NewReader(whole.Bytes()), int64(whole.Len()))
	must(t, err)
	var broken bytes.Buffer
	archive := zip.NewWriter(&broken)
	for _, part := range parts.File {
		text, err := fs.ReadFile(parts, part.Name)
		must(t, err)
		to, err := archive.Create(part.Name)
		must(t, err)
		_, err = to.Write(bytes.Replace(text, []byte(`<row r="7"`), []byte(`& <row r="7"`), 1))
		must(t, err)
	}
	must(t, archive.Close())
	_, err = read(broken.String(), options{})
	wantError(t, err, "not an xlsx workbook that can be read")
}
