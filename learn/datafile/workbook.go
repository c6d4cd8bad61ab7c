package datafile

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// readWorkbook lays a sheet out as delimited text, a line a row, so that
// titles, headers and cells follow the same rules as in any other file.
func readWorkbook(ctx context.Context, in *input, o Options) (g *grid, err error) {
	// excelize indexes by what the file says, and a damaged file must not crash the program.
	defer func() {
		if recover() != nil {
			g, err = nil, in.damaged()
		}
	}()
	book, archive, err := in.openWorkbook()
	if err != nil {
		return nil, err
	}
	defer func() { _ = book.Close() }()

	sheet, others, err := in.chooseSheet(ctx, book, o.Sheet)
	if err != nil {
		return nil, err
	}
	// excelize takes broken XML for the end of a sheet, which would lose the later rows. This pass does not.
	markup, err := readMarkup(ctx, archive, book, sheet)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), in.damaged())
	}
	page, m, err := in.page(ctx, book, sheet, excelize.TotalRows, markup)
	if err != nil {
		return nil, err
	}
	if m.wordy && strings.Contains(page.text, uncalculated) {
		return nil, page.errorf("the numbers are formulas with no stored value; open the workbook in a spreadsheet program and save it")
	}
	if g, err = readTable(ctx, page, m, o); err != nil {
		return nil, err
	}
	if len(others) > 0 {
		g.notef("read this sheet only; --sheet chooses %s", list(others))
	}
	markup.noteHidden(g)
	return g, nil
}

func (o origin) damaged() error {
	return o.errorf("this is a zip archive, but not an xlsx workbook that can be read; save the table as .xlsx or CSV")
}

func (o origin) workbookTooLarge() error {
	return o.errorf("the workbook unpacks to more than the limit (%d MB, or %d times its size); save the sheet as CSV", maxWorkbookBytes>>20, mostPacking)
}

// mostPacking is far above the 10 to 30 times by which sheets compress.
const mostPacking = 200

// unpackLimit returns the most bytes that the workbook may turn into.
func (in *input) unpackLimit() int {
	return int(min(maxWorkbookBytes, max(smallFileBytes, mostPacking*int64(len(in.workbook)))))
}

func (in *input) openWorkbook() (*excelize.File, *zip.Reader, error) {
	archive, err := zip.NewReader(bytes.NewReader(in.workbook), int64(len(in.workbook)))
	if err != nil {
		return nil, nil, in.damaged()
	}
	if err := in.otherArchive(archive); err != nil {
		return nil, nil, err
	}
	// archive/zip fails on a part that is longer than it claims, so the claims can be trusted.
	room := uint64(in.unpackLimit())
	for _, part := range archive.File {
		if part.UncompressedSize64 > room {
			return nil, nil, in.workbookTooLarge()
		}
		room -= part.UncompressedSize64
	}
	// With equal limits excelize writes no temporary files.
	book, err := excelize.OpenReader(bytes.NewReader(in.workbook), excelize.Options{UnzipSizeLimit: maxWorkbookBytes, UnzipXMLSizeLimit: maxWorkbookBytes})
	if err != nil || len(book.GetSheetList()) == 0 {
		return nil, nil, in.damaged()
	}
	return book, archive, nil
}

// chooseSheet returns the wanted sheet, or else the first visible one that
// holds a table, and the others that do.
func (in *input) chooseSheet(ctx context.Context, book *excelize.File, wanted string) (sheet string, others []string, err error) {
	sheets := book.GetSheetList()
	if i := slices.IndexFunc(sheets, func(name string) bool { return fold(name) == fold(wanted) }); i >= 0 {
		return sheets[i], nil, nil
	}
	if n, err := strconv.Atoi(wanted); err == nil && n >= 1 && n <= len(sheets) {
		return sheets[n-1], nil, nil
	}
	if len(sheets) == 1 && (wanted == "" || in.purpose == forTesting) {
		return sheets[0], nil, nil
	}
	if wanted != "" {
		return "", nil, in.errorf("--sheet: there is no sheet %s; the sheets are %s", quote(wanted), list(sheets))
	}
	var tables []string
	for _, name := range sheets {
		visible, _ := book.GetSheetVisible(name)
		if _, m, err := in.page(ctx, book, name, sampleRecords, new(sheetMarkup)); err == nil && visible && m.width > 1 && len(m.rows) > 1 {
			tables = append(tables, name)
		}
	}
	if len(tables) == 0 {
		return sheets[0], nil, ctx.Err()
	}
	return tables[0], tables[1:], ctx.Err()
}

// page returns the first rows of a sheet as comma-separated text, and its sample.
func (in *input) page(ctx context.Context, book *excelize.File, sheet string, rows int, markup *sheetMarkup) (*input, *sample, error) {
	page := &input{origin: origin{in.name, sheet}, purpose: in.purpose}
	stored, err := book.Rows(sheet)
	if err != nil {
		return nil, nil, page.errorf("this sheet has no cells that can be read; choose another with --sheet")
	}
	defer func() { _ = stored.Close() }()

	var text strings.Builder
	for row := 1; row <= rows && stored.Next(); row++ {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		cells, err := stored.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, nil, page.damaged()
		}
		for c, cell := range markup.apply(row, cells) {
			if writeCell(&text, c, cell); text.Len() > in.unpackLimit() {
				return nil, nil, page.workbookTooLarge()
			}
		}
		text.WriteByte('\n')
	}
	if stored.Error() != nil {
		return nil, nil, page.damaged()
	}
	page.text = text.String()
	return page, takeSample(scanner{text: page.text, delimiter: ",", line: 1}, true), nil
}

func writeCell(text *strings.Builder, c int, cell string) {
	if c > 0 {
		text.WriteByte(',')
	}
	if !strings.ContainsAny(cell, ",\"\r\n") {
		text.WriteString(cell)
		return
	}
	text.WriteString(`"` + strings.ReplaceAll(strings.Join(strings.Fields(cell), " "), `"`, `""`) + `"`)
}
