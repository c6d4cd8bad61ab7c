package learn

// RowGradient is FullGradient for the training row with that index alone.
func (h *History) RowGradient(w []float64, row int) []float64 {
	one := *h.Data
	one.X, one.Y = h.Data.Row(row), h.Data.Y[row:row+1]
	return (&History{Data: &one, Model: h.Model, NoBias: h.NoBias}).FullGradient(w)
}
