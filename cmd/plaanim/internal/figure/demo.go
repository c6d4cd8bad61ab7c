package figure

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/demo"
)

const demoPrefix = "demo:"

func isDemo(data string) bool { return strings.HasPrefix(data, demoPrefix) }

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
	return isDemo(data) && slices.ContainsFunc(demo.List(), func(set demo.Info) bool {
		return demoPrefix+set.Name == data && slices.ContainsFunc(set.Options, func(option string) bool { return demoFlag(option) == flag })
	})
}

func (o *options) demoTakes(flag string) bool {
	return setTakes(o.data, flag) || setTakes(o.test, flag)
}

// makeDemo makes a built-in set with those of the flags that it takes.
func (o *options) makeDemo(data string, seed uint64) (*learn.Data, error) {
	takes := func(flag string) bool { return o.has(flag) && setTakes(data, flag) }
	options := demo.Options{Seed: seed}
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
	d, err := demo.Make(strings.TrimPrefix(data, demoPrefix), options)
	if e, ok := errors.AsType[*learn.OptionError](err); ok {
		return nil, usagef(demoFlag(e.Option), "%s", e.Reason)
	}
	return d, err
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
		fmt.Fprintf(&b, "%-16s%s\n", demoPrefix+set.Name, set.About)
		if flags := demoFlags(set); flags != nil {
			fmt.Fprintf(&b, "%-16stakes %s\n", "", strings.Join(flags, " "))
		}
	}
	return b.String()
}
