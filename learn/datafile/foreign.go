package datafile

import (
	"archive/zip"
	"encoding/json"
	"path"
	"strings"
)

const toCSV = `.to_csv("data.csv", index=False)`

// foreign names a format that is not read, and a command that converts it.
func (o origin) foreign(format, command string) error {
	return o.errorf("this is %s, which is not read; convert it to CSV, as with %s", format, command)
}

// otherFormat recognises, by its first bytes, a file that people may take for a table.
func (o origin) otherFormat(head string) error {
	starts := func(prefixes ...string) bool {
		for _, prefix := range prefixes {
			if strings.HasPrefix(head, prefix) {
				return true
			}
		}
		return false
	}
	const tarMagicAt = 257
	switch {
	case starts("\xd0\xcf\x11\xe0"):
		return o.errorf("this is an old .xls file, or a workbook with a password; save it as .xlsx or CSV, without a password")
	case starts("<?xml", "<html", "<HTML", "<!DOCTYPE", "<!doctype", "<table", "\ufeff<?xml", "\ufeff<html"):
		return o.errorf("this is HTML or XML, as a web page and some .xls files are; download the raw data, or open the file in a spreadsheet program and save it as .xlsx or CSV")
	// Version 4 has no signature.
	case starts("MATLAB 5.0 MAT", "MATLAB 7.3 MAT", "Octave-1-") || strings.EqualFold(path.Ext(o.name), ".mat") && strings.Contains(head, "\x00"):
		return o.foreign("a MATLAB .mat file", `load(FILE); dlmwrite('data.csv', [X y], 'precision', 17) in MATLAB or Octave`)
	case starts("RDX2\n", "RDX3\n", "X\n\x00\x00"):
		return o.foreign("an R data file", `write.csv(d, "data.csv") in R, after load or readRDS`)
	case starts("\x80\x02", "\x80\x03", "\x80\x04\x95", "\x80\x05\x95"):
		return o.foreign("a Python pickle", "pandas.read_pickle(FILE)"+toCSV)
	case starts("PAR1\x15"):
		return o.foreign("a Parquet file", "pandas.read_parquet(FILE)"+toCSV)
	case starts("ARROW1\x00"):
		return o.foreign("a Feather file", "pandas.read_feather(FILE)"+toCSV)
	case starts("\x89HDF"):
		return o.foreign("an HDF5 file", "pandas.read_hdf(FILE)"+toCSV)
	case starts("$FL2", "$FL3"):
		return o.foreign("an SPSS file", "pandas.read_spss(FILE)"+toCSV)
	case starts("<stata_dta>"):
		return o.foreign("a Stata file", "pandas.read_stata(FILE)"+toCSV)
	case starts("BZh") && strings.Contains(head, "1AY&SY"), starts("\xfd7zXZ", "\x28\xb5\x2f\xfd", "7z\xbc\xaf", "Rar!\x1a", gzipMagic),
		strings.HasPrefix(head[min(len(head), tarMagicAt):], "ustar") && strings.Contains(head, "\x00"):
		return o.errorf("this is an archive, and only a single gzipped file is unpacked; unpack it, and name the table inside")
	}
	return nil
}

// otherArchive recognises a zip archive that is no xlsx workbook.
func (o origin) otherArchive(archive *zip.Reader) error {
	for _, part := range archive.File {
		switch {
		case part.Name == "content.xml", part.Name == "xl/workbook.bin", part.Name == "Index/Document.iwa":
			return o.errorf("this is an .ods, .xlsb or Numbers file, which is not read; save it as .xlsx or CSV")
		case path.Ext(part.Name) == ".npy":
			return o.errorf(`this is numpy's .npz, which holds several arrays; save one, as with numpy.save("data.npy", numpy.column_stack([X, y]))`)
		}
	}
	return nil
}

// isJSON reports whether the text is a JSON array or object, or starts with a line that is.
func isJSON(text string) bool {
	if text = strings.TrimSpace(text); text == "" || text[0] != '{' && text[0] != '[' {
		return false
	}
	line, _, _ := strings.Cut(text, "\n")
	return json.Valid([]byte(line)) || json.Valid([]byte(text))
}
