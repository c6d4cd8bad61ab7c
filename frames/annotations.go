package frames

// annotate adds what any projection can have. Each function sees for itself
// whether it applies. Their order is that of the legend.
func annotate(p *dataPlot) {
	addTruth(p)
	takeInPredictions(p)
	frameView(p)
	addWidestMargin(p)
	addGrid(p)
	addRowNumbers(p)
	if p.overlaid { // the rest are about one run
		addOverlaidPredictions(p)
		addSampleRemark(p)
		return
	}
	for _, add := range []func(*dataPlot){
		addStreet,
		addMistakes,
		addRing,
		addTrail,
		addFormerOutline,
		addArrows,
		addPredictions,
		addSampleRemark,
	} {
		if p.run != nil {
			add(p)
		}
	}
}
