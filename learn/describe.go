package learn

// Description is what a learner says about itself, so that a run can be titled
// and explained by code that knows no learner. Formulas are in TeX's notation
// and hold no words: w are the weights, x a row, y its target and s its score.
type Description struct {
	// Name is in English. It is empty for a replay.
	Name string
	// Settings are what may set the run apart from another of the same Name.
	Settings []Setting
	// Trigger is the condition on which a row causes an update, such as
	// `y\,s \le 0`. It is empty where every row does.
	Trigger string
	// Rule is the update, a formula a line.
	Rule []string
	// Batch is how many rows an update looks at, or 0 if the learner does not say.
	Batch int
	// ClosedForm is set if the only step goes straight to the solution.
	ClosedForm bool
	// Dual is set if the weights are Σ α·y·x over the rows, and History.Alpha has each step's α.
	Dual bool
	// Margin is the y·s that the learner asks of every row, such as the SVM's 1, or
	// else 0. The edges of its street are where the score is ±Margin.
	Margin float64
}

// Setting is a choice that shapes a run: a Word, or else "Symbol = Number".
type Setting struct {
	// Option names the choice as OptionError does. Runs differ in a setting if
	// they differ under this name, or if one of them lacks it.
	Option string
	Symbol string
	Number float64
	// Word is a short English phrase, such as "SGD" or "no bias".
	Word string
	// Heading is set where a run shown alone would mislead without it.
	Heading bool
	// Implied is set where it is the default, or the learner chose it.
	Implied bool
}

// Setting returns the run's setting of an option, if it has one.
func (d *Description) Setting(option string) (Setting, bool) {
	for _, s := range d.Settings {
		if s.Option == option {
			return s, true
		}
	}
	return Setting{}, false
}

// settings lists the options that differ from their defaults, and the degree.
func (o Options) settings() []Setting {
	settings := []Setting{{Option: "degree", Implied: o.Degree == 0 || o.Degree == 1, Symbol: "d", Number: float64(Model{Degree: o.Degree}.Order())}}
	if o.Standardize {
		settings = append(settings, standardized)
	}
	if o.NoBias {
		settings = append(settings, Setting{Option: "no-bias", Word: "no bias"})
	}
	switch {
	case o.Weights != nil:
		settings = append(settings, Setting{Option: "init", Word: "given start"})
	case o.Init == InitOnes:
		settings = append(settings, Setting{Option: "init", Word: "from ones"})
	case o.Init == InitLeastSquares:
		settings = append(settings, Setting{Option: "init", Word: "from least squares"})
	}
	return settings
}

var standardized = Setting{Option: "standardize", Word: "standardized", Heading: true}
