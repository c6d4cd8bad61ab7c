package datafile

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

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
	book, err := in.openWorkbook(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { _ = book.Close() }()

	sheet, others, err := in.chooseSheet(ctx, book, o.Sheet)
	if err != nil {
		return nil, err
	}
	page, m, err := in.page(ctx, book, sheet, excelize.TotalRows)
	if err != nil {
		return nil, err
	}
	if g, err = readTable(ctx, page, m, o); err == nil && len(others) > 0 {
		g.notef("read this sheet only; --sheet chooses %s", list(others))
	}
	return g, err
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

func (in *input) openWorkbook(ctx context.Context) (*excelize.File, error) {
	archive, err := zip.NewReader(bytes.NewReader(in.workbook), int64(len(in.workbook)))
	if err != nil {
		return nil, in.damaged()
	}
	// archive/zip fails on a part that is longer than it claims, so the claims can be trusted.
	room := uint64(in.unpackLimit())
	for _, part := range archive.File {
		if part.UncompressedSize64 > room {
			return nil, in.workbookTooLarge()
		}
		room -= part.UncompressedSize64
	}
	// With equal limits excelize writes no temporary files.
	book, err := excelize.OpenReader(bytes.NewReader(in.workbook), excelize.Options{UnzipSizeLimit: maxWorkbookBytes, UnzipXMLSizeLimit: maxWorkbookBytes})
	if err != nil || len(book.GetSheetList()) == 0 {
		return nil, in.damaged()
	}
	// excelize takes broken XML for the end of a sheet, which would lose the later rows.
	for _, part := range archive.File {
		if path.Base(path.Dir(part.Name)) == "worksheets" && path.Ext(part.Name) == ".xml" && !wellFormed(ctx, part, book) {
			return nil, cmp.Or(ctx.Err(), book.Close(), in.damaged())
		}
	}
	return book, nil
}

func wellFormed(ctx context.Context, part *zip.File, book *excelize.File) bool {
	r, err := part.Open()
	if err != nil {
		return false
	}
	defer func() { _ = r.Close() }()
	decoder := xml.NewDecoder(r)
	decoder.CharsetReader = book.CharsetReader
	for err == nil && ctx.Err() == nil {
		_, err = decoder.Token()
	}
	return errors.Is(err, io.EOF)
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
		if _, m, err := in.page(ctx, book, name, sampleRecords); err == nil && visible && m.width > 1 && len(m.rows) > 1 {
			tables = append(tables, name)
		}
	}
	if len(tables) == 0 {
		return sheets[0], nil, ctx.Err()
	}
	return tables[0], tables[1:], ctx.Err()
}

// page returns the first rows of a sheet as comma-separated text, and its sample.
func (in *input) page(ctx context.Context, book *excelize.File, sheet string, rows int) (*input, *sample, error) {
	page := &input{origin: origin{in.name, sheet}, purpose: in.purpose}
	stored, err := book.Rows(sheet)
	shown, shownErr := book.Rows(sheet)
	if errors.Join(err, shownErr) != nil {
		return nil, nil, page.errorf("this sheet has no cells that can be read; choose another with --sheet")
	}
	defer func() { _, _ = stored.Close(), shown.Close() }()

	var text strings.Builder
	// Stored values have every digit, but only the shown ones tell dates and
	// truth values from numbers. Formatting is slow, so it stops after the
	// first rows unless they had some.
	disguised := false
	for row := 0; row < rows && stored.Next(); row++ {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		cells, err := stored.Columns(excelize.Options{RawCellValue: true})
		var looks []string
		if err == nil && (row < sampleRecords || disguised) && shown.Next() {
			looks, err = shown.Columns()
		}
		if err != nil {
			return nil, nil, page.damaged()
		}
		for c, cell := range cells {
			if c < len(looks) && looks[c] != cell && isDateOrTruth(looks[c]) {
				cell, disguised = looks[c], true
			}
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

// isDateOrTruth reports whether a number is shown as TRUE, FALSE, a date or a time.
func isDateOrTruth(shown string) bool {
	if shown == "TRUE" || shown == "FALSE" {
		return true
	}
	if isNumber(strings.TrimSpace(shown)) || isDressedNumber(shown) {
		return false
	}
	for i := 1; i+1 < len(shown); i++ {
		// A fraction such as 3/4 has one slash; a date has two.
		separator := shown[i] == '-' || shown[i] == ':' || shown[i] == '/' && strings.Count(shown, "/") > 1
		before, after := rune(shown[i-1]), rune(shown[i+1])
		if separator && (unicode.IsDigit(before) || unicode.IsLetter(before) && unicode.IsDigit(after)) {
			return true
		}
	}
	return strings.ContainsAny(shown, "月日") || hasMonth(shown)
}

func hasMonth(shown string) bool {
	for month := range strings.FieldsSeq("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec") {
		if strings.Contains(shown, month) {
			return true
		}
	}
	return false
}
