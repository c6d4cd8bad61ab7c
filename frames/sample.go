package frames

import (
	"cmp"
	"math"
	"slices"

	"github.com/plaanim/plaanim/internal/scalar"
	"github.com/plaanim/plaanim/learn"
)

// rare is the most rows of a class that a sample keeps whole, and that a crowd may not hide.
const rare = 50

// classSizes counts the rows of each class.
func classSizes(d *learn.Data) []int {
	sizes := make([]int, max(len(d.Classes), 1))
	for row := range d.Len() {
		sizes[classOf(d, row)]++
	}
	return sizes
}

// stratified returns count rows, or all if there are no more. Each class has its
// share of them, but at least [rare], and the rare ones come last, to be drawn on top.
func stratified(d *learn.Data, count int) []int32 {
	if d.Len() <= count || d.Classes == nil {
		return shuffled(d.Len(), count)
	}
	sizes := classSizes(d)
	quotas, spare := make([]int, len(sizes)), count
	for class, size := range sizes {
		quotas[class] = min(size, max(int(int64(size)*int64(count)/int64(d.Len())), min(rare, count/len(sizes))))
		spare -= quotas[class]
	}
	// The largest classes make up the difference.
	for ; spare < 0; spare++ {
		quotas[slices.Index(quotas, slices.Max(quotas))]--
	}
	rows := make([]int32, 0, count)
	for _, row := range shuffled(d.Len(), d.Len()) {
		if quota := &quotas[d.Class(int(row))]; *quota > 0 {
			rows, *quota = append(rows, row), *quota-1
		} else if spare > 0 {
			rows, spare = append(rows, row), spare-1
		}
		if len(rows) == count {
			break
		}
	}
	isRare := func(row int32) int { return btoi(sizes[d.Class(int(row))] <= rare) }
	slices.SortStableFunc(rows, func(a, b int32) int { return cmp.Compare(isRare(a), isRare(b)) })
	return rows
}

// rareRows returns those of the classes that a crowd would bury.
func rareRows(d *learn.Data) (rows []int32) {
	sizes := classSizes(d)
	for row := 0; slices.Min(sizes) <= rare && row < d.Len(); row++ {
		if sizes[classOf(d, row)] <= rare {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

// shuffled returns at most count of the numbers below n, in steps of the golden
// ratio: any start of that order is spread evenly, even over a sorted file.
func shuffled(n, count int) []int32 {
	stride := int(float64(n)*(math.Phi-1)) + 1
	for scalar.GCD(stride, n) > 1 {
		stride++
	}
	rows := make([]int32, min(n, count))
	for i := range rows {
		rows[i] = int32(int64(i) * int64(stride) % int64(n))
	}
	return rows
}
