package figure

// readingOptions holds the flags that say how a file is read.
type readingOptions struct {
	label, positive, delimiter, sheet, encoding string
	letterCase, decimal                         string
	features, classes                           []string
	header, noHeader                            bool
}

func (o *options) readingFlags(on commandSets) []Flag {
	return []Flag{
		{
			Name: "label", Type: Word, Value: "COLUMN", Default: "one named like label or class, else the last", Commands: on.readers,
			Help: "the target column, by name or by number from 1",
			set:  nonEmpty(&o.label), idle: o.unlessDataFile,
		},
		{
			Name: "features", Type: List, Value: "LIST", Default: "every other numeric column but ids", Commands: on.readers,
			Help: "the feature columns, by name or number, or all; a text column becomes a 0/1 column for each value but the first",
			set:  list(&o.features),
		},
		{
			Name: "classes", Type: List, Value: "LIST", Commands: on.readers,
			Help: "keep only the rows of these classes",
			set:  list(&o.classes),
		},
		{
			Name: "positive", Type: List, Value: "LIST", Commands: on.readers,
			Help: "make these classes +1 and all others −1",
			set:  nonEmpty(&o.positive),
		},
		oneOf(&o.letterCase, Flag{
			Name: "case", Value: "RULE", Default: "a stray spelling is merged, and others are asked about", Commands: on.readers,
			Choices: []string{"keep", "ignore"},
			Help:    "whether classes that differ only in letter case are different (keep) or one (ignore)",
			idle:    o.unlessTable,
		}),
		{
			Name: "header", Commands: on.readers,
			Help: "the first row names the columns",
			set:  turnOn(&o.header), idle: first(o.unlessTable, o.beside("no-header")),
		},
		{
			Name: "no-header", Commands: on.readers,
			Help: "the first row is data",
			set:  turnOn(&o.noHeader), idle: first(o.unlessTable, o.beside("header")),
		},
		{
			Name: "delimiter", Type: Text, Value: "CHAR", Commands: on.readers,
			Choices: []string{"comma", "semicolon", "tab", "space"},
			Help:    "what separates the fields: comma, semicolon, tab, space, or the character itself",
			set:     nonEmpty(&o.delimiter), idle: o.unlessTable,
		},
		oneOf(&o.decimal, Flag{
			Name: "decimal", Value: "MARK", Default: "what the file's numbers show", Commands: on.readers,
			Choices: []string{"point", "comma"},
			Help:    "the decimal mark, point or comma; the other separates thousands",
			idle:    o.unlessTable,
		}),
		{
			Name: "sheet", Type: Word, Value: "SHEET", Commands: on.readers,
			Help: "the sheet of an xlsx workbook, by name or number",
			set:  nonEmpty(&o.sheet), idle: o.unlessTable,
		},
		{
			Name: "encoding", Type: Text, Value: "NAME", Default: "UTF-8, or what a byte-order mark says", Commands: on.readers,
			Choices: []string{"gbk", "gb18030", "big5", "shift_jis", "euc-kr", "windows-1252", "utf-16le"},
			Help:    "the text encoding of the files, such as gbk",
			set:     nonEmpty(&o.encoding), idle: o.unlessAnyFile,
		},
	}
}
