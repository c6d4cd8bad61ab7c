package frames

// annotate adds what any projection can have. Each function sees for itself
// whether it applies. Their order is that of the legend.
func annotate(p *dataPlot) {
	frameView(p)
	for _, add := range []func(*dataPlot){
		addMistakes,
		addRing,
		addTrail,
		addFormerOutline,
		addArrows,
		addSampleRemark,
	} {
		if p.run != nil {
			add(p)
		}
	}
}
