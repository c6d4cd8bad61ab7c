package datafile

import (
	"archive/zip"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
	"github.com/xuri/nfp"

	"github.com/plaanim/plaanim/internal/prose"
)

// uncalculated stands for a formula whose value the workbook does not hold, as
// where a script wrote it.
const uncalculated = "#UNCALCULATED!"

// sheetMarkup is what a sheet declares beside its stored values, and excelize
// tells only by holding all its cells in memory. Rows and columns count from 1.
type sheetMarkup struct {
	// typed lists the cells that are not what they store, and merges the merged
	// cells that span rows. Both are in the order of rows, and apply uses them up.
	typed  []typedCell
	merges []merge
	// open holds the merges that have begun, by column.
	open          map[int]merge
	hiddenRows    []int
	hiddenColumns [][2]int
	date1904      bool
}

type typedCell struct {
	row, column int32
	kind        cellKind
}

type cellKind int8

const (
	plainCell cellKind = iota
	dateCell
	truthCell
	uncalculatedCell
)

type merge struct {
	column, top, bottom int
	value               string
}

// sheetScan is the state of a pass over a sheet's XML.
type sheetScan struct {
	sheetMarkup
	book       *excelize.File
	dateStyles map[string]bool
	// These describe the cell that is being read.
	row, column               int
	style, cellType           string
	formula, inValue, nonZero bool
	stored                    bool
	// zeros lists the formulas that store 0, and calculated is set once one stores anything else.
	zeros      []typedCell
	calculated bool
}

func readMarkup(ctx context.Context, archive *zip.Reader, book *excelize.File, sheet string) (*sheetMarkup, error) {
	part, err := openSheet(archive, book, sheet)
	if err != nil {
		return nil, err
	}
	defer func() { _ = part.Close() }()
	s := &sheetScan{book: book, dateStyles: map[string]bool{}}
	decoder := xml.NewDecoder(interruptible{ctx, part})
	decoder.CharsetReader = book.CharsetReader
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return s.finish(), nil
		} else if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			s.start(token)
		case xml.CharData:
			if s.inValue {
				s.stored, s.nonZero = true, string(token) != "0"
			}
		case xml.EndElement:
			if s.inValue = false; token.Name.Local == "c" {
				s.endCell()
			}
		}
	}
}

// openSheet follows the workbook's relationship to the part that holds a sheet.
func openSheet(archive *zip.Reader, book *excelize.File, sheet string) (io.ReadCloser, error) {
	id := ""
	for _, s := range book.WorkBook.Sheets.Sheet {
		if s.Name == sheet {
			id = s.ID
		}
	}
	for _, part := range archive.File {
		folder, name := path.Split(strings.ReplaceAll(part.Name, `\`, "/"))
		if !strings.HasPrefix(name, "workbook") || path.Ext(name) != ".rels" {
			continue
		}
		var links struct {
			Relationship []struct {
				ID     string `xml:"Id,attr"`
				Target string `xml:"Target,attr"`
			}
		}
		text, err := fs.ReadFile(archive, folder+name)
		if err := cmp.Or(err, xml.Unmarshal(text, &links)); err != nil {
			return nil, err
		}
		for _, link := range links.Relationship {
			if target, absolute := strings.CutPrefix(strings.ReplaceAll(link.Target, `\`, "/"), "/"); link.ID == id && absolute {
				return archive.Open(target)
			} else if link.ID == id {
				return archive.Open(path.Join(folder, "..", target))
			}
		}
	}
	return nil, fs.ErrNotExist
}

func (s *sheetScan) start(e xml.StartElement) {
	attr := func(name string) string {
		if i := slices.IndexFunc(e.Attr, func(a xml.Attr) bool { return a.Name.Local == name }); i >= 0 {
			return e.Attr[i].Value
		}
		return ""
	}
	number := func(name string) int { n, _ := strconv.Atoi(attr(name)); return n }
	hidden := func() bool { return attr("hidden") == "1" || attr("hidden") == "true" }
	switch e.Name.Local {
	case "row":
		if s.row, s.column = cmp.Or(number("r"), s.row+1), 0; hidden() {
			s.hiddenRows = append(s.hiddenRows, s.row)
		}
	case "c":
		column, err := excelize.ColumnNameToNumber(strings.TrimRight(attr("r"), "0123456789"))
		if s.column++; err == nil {
			s.column = column
		}
		s.style, s.cellType, s.formula, s.stored, s.nonZero = attr("s"), attr("t"), false, false, false
	case "f":
		s.formula = true
	case "v", "t":
		// A formula of the type "str" may rightly store empty text.
		s.inValue, s.stored = true, s.cellType == "str"
		s.nonZero = s.stored
	case "col":
		if hidden() {
			s.hiddenColumns = append(s.hiddenColumns, [2]int{number("min"), number("max")})
		}
	case "mergeCell":
		from, to, _ := strings.Cut(attr("ref"), ":")
		column, top, err := excelize.CellNameToCoordinates(from)
		if _, bottom, toErr := excelize.CellNameToCoordinates(to); err == nil && toErr == nil && bottom > top {
			s.merges = append(s.merges, merge{column: column, top: top, bottom: bottom})
		}
	}
}

func (s *sheetScan) endCell() {
	cell := typedCell{row: int32(s.row), column: int32(s.column)}
	switch {
	case s.formula && !s.stored:
		cell.kind = uncalculatedCell
	case !s.stored:
	case s.cellType == "b":
		cell.kind = truthCell
	case (s.cellType == "" || s.cellType == "n") && s.isDateStyle(s.style):
		cell.kind = dateCell
	}
	if cell.kind != plainCell {
		s.typed = append(s.typed, cell)
	}
	if s.calculated = s.calculated || s.formula && s.nonZero; s.formula && s.stored && !s.calculated {
		s.zeros = append(s.zeros, typedCell{cell.row, cell.column, uncalculatedCell})
	}
}

func (s *sheetScan) finish() *sheetMarkup {
	// XlsxWriter stores 0 for every formula, and asks for them to be calculated on opening.
	if calc, err := s.book.GetCalcProps(); err == nil && !s.calculated && calc.FullCalcOnLoad != nil && *calc.FullCalcOnLoad {
		s.typed = append(s.typed, s.zeros...)
		slices.SortStableFunc(s.typed, func(a, b typedCell) int { return cmp.Compare(a.row, b.row) })
	}
	props, err := s.book.GetWorkbookProps()
	s.date1904 = err == nil && props.Date1904 != nil && *props.Date1904
	slices.SortFunc(s.merges, func(a, b merge) int { return cmp.Compare(a.top, b.top) })
	s.open = map[int]merge{}
	return &s.sheetMarkup
}

func (s *sheetScan) isDateStyle(id string) bool {
	isDate, known := s.dateStyles[id]
	if !known {
		n, _ := strconv.Atoi(id)
		style, err := s.book.GetStyle(n)
		isDate = err == nil && isDateFormat(style)
		s.dateStyles[id] = isDate
	}
	return isDate
}

// isDateFormat reports whether a style shows a number as a date or a time.
func isDateFormat(style *excelize.Style) bool {
	if style.CustomNumFmt == nil {
		// ECMA-376 numbers the built-in formats; from 27 they are East Asian, and from 71 Thai.
		id := style.NumFmt
		return 14 <= id && id <= 22 || 27 <= id && id <= 36 || 45 <= id && id <= 47 || 50 <= id && id <= 58 || 71 <= id && id <= 81
	}
	parser := nfp.NumberFormatParser()
	for _, section := range parser.Parse(*style.CustomNumFmt) {
		// The first placeholder decides, as in "0.0 kg" and "mm:ss.0".
		for _, token := range section.Items {
			switch token.TType {
			case nfp.TokenTypeDateTimes, nfp.TokenTypeElapsedDateTimes:
				return true
			case nfp.TokenTypeZeroPlaceHolder, nfp.TokenTypeHashPlaceHolder, nfp.TokenTypeDigitalPlaceHolder, nfp.TokenTypeGeneral:
				return false
			}
		}
	}
	return false
}

// apply turns a row's stored values into what they stand for. Rows must come in order.
func (m *sheetMarkup) apply(row int, cells []string) []string {
	for ; len(m.typed) > 0 && int(m.typed[0].row) <= row; m.typed = m.typed[1:] {
		if cell := m.typed[0]; int(cell.row) == row && int(cell.column) <= len(cells) {
			cells[cell.column-1] = m.text(cell.kind, cells[cell.column-1])
		}
	}
	for ; len(m.merges) > 0 && m.merges[0].top <= row; m.merges = m.merges[1:] {
		if begun := m.merges[0]; begun.column <= len(cells) {
			begun.value = cells[begun.column-1]
			m.open[begun.column] = begun
		}
	}
	if len(cells) == 0 {
		return nil
	}
	for column, open := range m.open {
		if row > open.bottom {
			delete(m.open, column)
			continue
		}
		cells = append(cells, make([]string, max(0, column-len(cells)))...)
		cells[column-1] = open.value
	}
	return cells
}

func (m *sheetMarkup) text(kind cellKind, stored string) string {
	switch {
	case kind == uncalculatedCell:
		return uncalculated
	case kind == truthCell && (stored == "1" || stored == "true"):
		return "TRUE"
	case kind == truthCell:
		return "FALSE"
	}
	days, ok := plainNumber(stored, '.')
	if !ok {
		return stored
	}
	date, err := excelize.ExcelDateToTime(days, m.date1904)
	switch {
	case err != nil:
		return "day " + stored
	case days < 1:
		return date.Format(time.TimeOnly)
	}
	return strings.TrimSuffix(date.Format(time.DateTime), " 00:00:00")
}

// noteHidden says which of g's rows and columns the user does not see in the sheet.
func (m *sheetMarkup) noteHidden(g *grid) {
	var rows tally
	for row := 0; row < g.rows && len(m.hiddenRows) > 0; row++ {
		if _, hidden := slices.BinarySearch(m.hiddenRows, g.lineOf(row)); hidden {
			rows.add(g.lineOf(row))
		}
	}
	if rows.n > 0 {
		g.notef("read %s too, hidden or filtered out in the sheet: %s; delete what should not count", prose.Count(rows.n, "row"), g.lines(rows.first, rows.n))
	}
	columns := g.where(func(c int) bool {
		return !g.isEmpty(c) && slices.ContainsFunc(m.hiddenColumns, func(span [2]int) bool { return span[0] <= c+1 && c+1 <= span[1] })
	})
	if columns != nil {
		g.notef("read %s too, hidden in the sheet: %s; --features chooses among the columns", prose.Count(len(columns), "column"), list(g.names(columns)))
	}
}
