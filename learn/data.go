package learn

// Data is a table of examples in the units of the file that it came from.
type Data struct {
	// Features names the columns of X.
	Features []string
	// Label names the target column.
	Label string
	// X holds the rows one after another, without the constant x0.
	X []float64
	// Y holds a row's index into Classes or, without classes, its target.
	Y []float64
	// Classes names the classes; of two, the second is +1. It is nil for a regression.
	Classes []string
	// Rows holds each row's number in the file, from 1, counted before any
	// were left out. Nil means 1, 2, 3 and so on.
	Rows []int32
}

// Len returns the number of rows.
func (d *Data) Len() int { return len(d.Y) }

// Row returns the features of row i, counted from 0. The slice is part of X.
func (d *Data) Row(i int) []float64 {
	n := len(d.Features)
	return d.X[i*n : (i+1)*n : (i+1)*n]
}

// Class returns the index into Classes of row i.
func (d *Data) Class(i int) int { return int(d.Y[i]) }

// Number returns the number that row i has in its file.
func (d *Data) Number(i int) int {
	if d.Rows == nil {
		return i + 1
	}
	return int(d.Rows[i])
}
