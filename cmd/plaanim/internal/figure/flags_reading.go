package figure

// readingOptions holds the flags that say how a file is read.
type readingOptions struct {
	label, positive, delimiter, sheet, encoding string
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
			Help: "the feature columns, by name or number",
			set:  list(&o.features),
		},
		{
			Name: "classes", Type: List, Value: "LIST", Commands: on.readers,
			Help: "keep only the rows of these classes",
			set:  list(&o.classes),
		},
		{
			Name: "positive", Type: Word, Value: "CLASS", Commands: on.readers,
			Help: "make this class +1 and all others −1",
			set:  nonEmpty(&o.positive),
		},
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
