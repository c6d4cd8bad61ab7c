package datafile

import (
	"bytes"
	"context"
	"encoding/binary"
	"strconv"
	"strings"

	"github.com/sbinet/npyio/npy"

	"github.com/plaanim/plaanim/internal/prose"
	"github.com/plaanim/plaanim/internal/scalar"
)

// readArray reads numpy's .npy as a table without a header. Weights may also
// be a single row, or a matrix a step.
func readArray(ctx context.Context, in *input, _ Options) (g *grid, err error) {
	damaged := in.errorf("this .npy file is damaged or cut short; save it again with numpy.save")
	// npy slices by what the header says, and allocates what version 2 gives as the header's length.
	defer func() {
		if recover() != nil {
			g, err = nil, damaged
		}
	}()
	const versionAt, lengthAt = len(arrayMagic), len(arrayMagic) + 2
	if in.array[versionAt] > 1 && int64(binary.LittleEndian.Uint32(in.array[lengthAt:])) > int64(len(in.array)) {
		return nil, damaged
	}
	body := bytes.NewReader(in.array)
	r, err := npy.NewReader(body)
	if err != nil {
		return nil, damaged
	}
	descr := r.Header.Descr
	element := strings.TrimLeft(descr.Type, "<>|")
	read := elementReader(element)
	if read == nil {
		return nil, in.errorf("the array's type is %s, not plain numbers; save it after astype(float), or as CSV", quote(descr.Type))
	}
	shape := descr.Shape
	if len(shape) == 1 && in.purpose == forWeights {
		shape = []int{1, shape[0]}
	}
	if len(shape) != 2 && (len(shape) != 3 || in.purpose != forWeights) {
		return nil, in.errorf("the array has %s, and a table has 2; save features and labels together, as in numpy.column_stack([X, y])", prose.Count(len(shape), "dimension"))
	}
	size, _ := strconv.Atoi(element[1:])
	cells, room := 1, body.Len()/size
	for _, n := range shape {
		if n == 0 {
			return nil, in.errorf("the array is empty")
		} else if n < 0 || n > room/cells {
			return nil, damaged
		}
		cells *= n
	}
	rows, width := shape[0], cells/shape[0]
	if err := in.checkSize(in.purpose, int64(rows), int64(cells-rows)); err != nil {
		return nil, err
	}
	if width > maxColumns || width < 2 && in.purpose != forWeights {
		return nil, in.errorf("the array has %s; a row needs features and a label, as in numpy.column_stack([X, y])", prose.Count(width, "column"))
	}

	g = newGrid(in.origin, width, in.purpose)
	if g.cells, err = read(r); err != nil {
		return nil, damaged
	}
	if g.rows = rows; descr.Fortran {
		g.cells = rowMajor(g.cells, shape)
	}
	for i, v := range g.cells {
		if !scalar.Finite(v) {
			c := i % width
			g.cells[i] = g.cell(c, strconv.FormatFloat(v, 'g', -1, 64))
			g.columns[c].count(g.cells[i], i/width)
		}
	}
	return g, ctx.Err()
}

// elementReader returns the function that reads an array of a numpy type, or nil.
func elementReader(element string) func(*npy.Reader) ([]float64, error) {
	return map[string]func(*npy.Reader) ([]float64, error){
		"f8": readElements[float64], "f4": readElements[float32], "b1": readTruths,
		"i1": readElements[int8], "i2": readElements[int16], "i4": readElements[int32], "i8": readElements[int64],
		"u1": readElements[uint8], "u2": readElements[uint16], "u4": readElements[uint32], "u8": readElements[uint64],
	}[element]
}

func readElements[T float64 | float32 | int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64](r *npy.Reader) ([]float64, error) {
	var elements []T
	err := r.Read(&elements)
	if values, ok := any(elements).([]float64); ok {
		return values, err
	}
	values := make([]float64, len(elements))
	for i, v := range elements {
		values[i] = float64(v)
	}
	return values, err
}

func readTruths(r *npy.Reader) ([]float64, error) {
	var truths []bool
	err := r.Read(&truths)
	values := make([]float64, len(truths))
	for i, truth := range truths {
		if truth {
			values[i] = 1
		}
	}
	return values, err
}

// rowMajor reorders an array of two or three dimensions whose first index varies fastest.
func rowMajor(values []float64, shape []int) []float64 {
	rows, middle := shape[0], shape[1]
	ordered := make([]float64, 0, len(values))
	for row := range rows {
		for j := range middle {
			for at := row + j*rows; at < len(values); at += rows * middle {
				ordered = append(ordered, values[at])
			}
		}
	}
	return ordered
}
