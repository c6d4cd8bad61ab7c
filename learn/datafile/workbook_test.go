package datafile_test

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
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

// sheet returns a workbook of these rows, after a last change to its one sheet.
func sheet(t *testing.T, change func(book *excelize.File) error, rows ...[]any) string {
	book := excelize.NewFile()
	for i, row := range rows {
		must(t, book.SetSheetRow("Sheet1", "A"+strconv.Itoa(i+1), &row))
	}
	must(t, change(book))
	packed, err := book.WriteToBuffer()
	must(t, err)
	return packed.String()
}

func TestNumberFormats(t *testing.T) {
	check := func(style excelize.Style, want ...string) {
		t.Helper()
		book := sheet(t, func(book *excelize.File) error {
			id, err := book.NewStyle(&style)
			return errors.Join(err, book.SetCellStyle("Sheet1", "B2", "B3", id))
		}, []any{"a", "b", "k"}, []any{1, 45000, "p"}, []any{2, 45040.5, "q"})
		if got := mustRead(t, book, options{Features: all}); !slices.Equal(got.Features, want) {
			t.Errorf("%d, %v: %q", style.NumFmt, *cmp.Or(style.CustomNumFmt, new("")), got.Features)
		}
	}
	const date = "b=2023-04-24 12:00:00"
	for _, id := range []int{14, 20, 31, 46, 57, 58} {
		check(excelize.Style{NumFmt: id}, "a", date)
	}
	for _, format := range []string{"dd.mm.yyyy", "m/d", "yyyy", `yyyy"年"m"月"`, "[$-804]aaaa", "mm:ss.0", "[h]:mm"} {
		check(excelize.Style{CustomNumFmt: &format}, "a", date)
	}
	for _, format := range []string{`0.0" mg/d"`, `0"日"`, `"¥"#,##0.00;"¥"\-#,##0.00`, "[Red]0;[Blue]-0", "000-0000", `General" days"`, "[$USD] 0", "0.00E+00"} {
		check(excelize.Style{CustomNumFmt: &format}, "a", "b")
	}
}

func TestWhatASheetDeclares(t *testing.T) {
	const name = "Sheet1"
	table := func(change func(book *excelize.File) error) string {
		return sheet(t, change, []any{"label", "a", "% b"}, []any{"no", 1, 5}, []any{"no", 2, 6}, []any{"yes", 3, 7}, []any{"yes", 4, 8})
	}
	unsaved := table(func(book *excelize.File) error {
		return errors.Join(book.SetCellValue(name, "C3", nil), book.SetCellFormula(name, "C3", "B3*3"))
	})
	checkReadings(t, []reading{
		{name: "merged labels", y: numbers{0, 0, 1, 1}, text: table(func(book *excelize.File) error {
			return errors.Join(book.MergeCell(name, "A4", "A9"), book.MergeCell(name, "A2", "A3"))
		})},
		{name: "a hidden row", y: numbers{0, 0, 1, 1}, note: "hidden or filtered out in the sheet: row 3", text: table(func(book *excelize.File) error {
			return book.SetRowVisible(name, 3, false)
		})},
		{name: "a hidden column", note: `hidden in the sheet: "% b"`, text: table(func(book *excelize.File) error {
			return book.SetColVisible(name, "C", false)
		})},
		{name: "a formula with no value", text: unsaved, refusal: names{"row 3, column 3", "formula with no stored value"}},
		{name: "zeros that stand in for values", refusal: names{"row 3, column 3", "no stored value"}, text: table(func(book *excelize.File) error {
			return errors.Join(book.SetCellValue(name, "C3", 0), book.SetCellFormula(name, "C3", "B3*3"), book.SetCalcProps(&excelize.CalcPropsOptions{FullCalcOnLoad: new(true)}))
		})},
		{name: "a formula with its value", x: numbers{1, 5, 2, 6, 3, 7, 4, 8}, text: table(func(book *excelize.File) error {
			return book.SetCellFormula(name, "C3", "B3*3")
		})},
		{name: "an unused formula with no value", text: unsaved, options: options{Features: names{"a"}}, x: numbers{1, 2, 3, 4}},
	})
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
