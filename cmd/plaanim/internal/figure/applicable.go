package figure

import "slices"

// Applicable returns the flags that have an effect beside the figure's
// settings, each with only those of its Choices that do.
func (f *Figure) Applicable() []Flag {
	var applicable []Flag
	// Making the table takes far longer than a trial, so all share one.
	trial := new(options)
	flags := trial.flags()
	for _, flag := range f.flags() {
		if !flag.Fits(f.command.Name) {
			continue
		}
		idle := func(value string) bool { return f.wouldBeIdle(trial, flags, flag, value) }
		values := slices.DeleteFunc(slices.Clone(flag.Choices), idle)
		if flag.Choices != nil {
			flag.Choices = values
		}
		// Every switch and every kind of number takes 1.
		if f.has(flag.Name) || len(values) > 0 || flag.Choices == nil && !idle("1") {
			applicable = append(applicable, flag)
		}
	}
	return applicable
}

// wouldBeIdle reports whether the flag would have no effect with that value. The flags store into o.
func (f *Figure) wouldBeIdle(o *options, flags []Flag, flag Flag, value string) bool {
	others := slices.DeleteFunc(slices.Clone(f.settings), keyed(flag.Name))
	*o = *newOptions(f.command, f.data)
	if o.parse(flags, append(others, Setting{flag.Name, value}), nil) != nil || o.parseRuns(flags, f.spec.Runs) != nil {
		return f.whyIdle(flag) != ""
	}
	return o.firstIdle(flags, []string{flag.Name}) != nil
}
