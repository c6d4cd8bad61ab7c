package figure

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/datafile"
	"github.com/plaanim/plaanim/learn/demo"
	"github.com/plaanim/plaanim/learn/formula"
)

const demoPrefix = "demo:"

// IsDemo reports whether data names a built-in set.
func IsDemo(data string) bool { return strings.HasPrefix(data, demoPrefix) }

// checkDemo refuses the name of a built-in set that does not exist.
func checkDemo(key, data string) error {
	name, ok := strings.CutPrefix(data, demoPrefix)
	if !ok {
		return nil
	}
	var names []string
	for _, set := range demo.List() {
		names = append(names, set.Name)
	}
	if slices.Contains(names, name) {
		return nil
	}
	return usagef(key, "there is no built-in set %q; %s", name, suggest(name, names))
}

// demoFlag returns the flag for one of the demo package's options. --classes already chooses rows.
func demoFlag(option string) string {
	if option == "classes" {
		return "class-count"
	}
	return option
}

// setTakes reports whether data is a built-in set that the flag changes.
func setTakes(data, flag string) bool {
	return IsDemo(data) && slices.ContainsFunc(demo.List(), func(set demo.Info) bool {
		return demoPrefix+set.Name == data && slices.ContainsFunc(set.Options, func(option string) bool { return demoFlag(option) == flag })
	})
}

func (o *options) demoTakes(flag string) bool {
	return setTakes(o.data, flag) || setTakes(o.test, flag)
}

// newSet returns a built-in set, shaped by those of the flags that it takes.
func (o *options) newSet(data string) (*demo.Set, error) {
	takes := func(flag string) bool { return o.has(flag) && setTakes(data, flag) }
	var options demo.Options
	if takes("rows") {
		options.Rows = o.rows
	}
	if takes("class-count") {
		options.Classes = o.classCount
	}
	if takes("margin") {
		options.Margin = o.margin
	}
	if takes("noise") {
		options.Noise = &o.noise
	}
	if takes("flip") {
		options.Flip = o.flip
	}
	if takes("truth") {
		options.Truth, options.Domain = o.truth, o.domain
	}
	name := strings.TrimPrefix(data, demoPrefix)
	set, err := demo.New(name, options)
	if rows := o.curveRows(); err == nil && rows > set.Len() && rows <= learn.MaxRows && !o.has("rows") && set.Random() {
		options.Rows = rows
		set, err = demo.New(name, options)
	}
	if e, ok := errors.AsType[*learn.OptionError](err); ok {
		return nil, usagef(demoFlag(e.Option), "%s", e.Reason)
	}
	return set, err
}

// selectDemo draws the rows of DATA for a seed, and reads them as a file would be.
func (f *Figure) selectDemo(set *demo.Set, seed uint64, options datafile.Options) (*datafile.Table, error) {
	d, err := set.Draw(seed)
	if err != nil {
		return nil, err
	}
	table, err := datafile.Select(d, options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.data, err)
	}
	return table, nil
}

// testSource returns the file or built-in set of the test rows, or "".
func (o *options) testSource() string {
	if o.testRows > 0 && o.test == "" {
		return o.data
	}
	return o.test
}

// selectDemoTest draws the test rows for a seed, and reads them like the table.
func (o *options) selectDemoTest(ctx context.Context, set *demo.Set, seed uint64, table *datafile.Table) (*datafile.Table, error) {
	d, err := set.DrawTest(seed, o.testRows)
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	if err := datafile.WriteCSV(&file, d); err != nil {
		return nil, err
	}
	return table.ReadTest(ctx, &file, o.testSource())
}

// keepsColumns reports whether the features and the label are the data's own.
func (o *options) keepsColumns() bool { return !o.has("label") && !o.has("features") }

// target returns the formula of --truth, else a built-in set's own, else nil.
func (o *options) target(d *learn.Data) (*formula.Formula, error) {
	switch {
	case o.truth != nil && o.truth.Inputs() == 1 && (len(d.Features) != 1 || d.Classes != nil):
		return nil, usagef("truth", "a curve in x is for a regression on one feature; for two features, give a boundary in x1 and x2")
	case o.truth != nil && o.truth.Inputs() == 2 && (len(d.Features) != 2 || d.Classes == nil):
		return nil, usagef("truth", "a boundary in x1 and x2 is for classes in two features; for a regression on one, give a curve in x")
	case o.truth != nil || !IsDemo(o.data) || !o.keepsColumns():
		return o.truth, nil
	}
	set, err := o.newSet(o.data)
	if err != nil {
		return nil, err
	}
	return set.Truth(o.seed), nil
}

// demoFlags returns the flags that change a set.
func demoFlags(set demo.Info) []string {
	var flags []string
	for _, option := range set.Options {
		flags = append(flags, "--"+demoFlag(option))
	}
	return flags
}

// listDemos is what the data command prints when it is given no data.
func listDemos() string {
	var b strings.Builder
	for _, set := range demo.List() {
		fmt.Fprintf(&b, "%-18s%s\n", demoPrefix+set.Name, set.About)
		if flags := demoFlags(set); flags != nil {
			fmt.Fprintf(&b, "%-18stakes %s\n", "", strings.Join(flags, " "))
		}
	}
	return b.String()
}
