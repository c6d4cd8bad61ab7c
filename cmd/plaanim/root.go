package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
)

func newRootCommand(args []string) *cobra.Command {
	var showVersion bool
	root := &cobra.Command{
		Use:   "plaanim COMMAND",
		Short: "Animate linear learners, from a data file to a GIF",
		Long:  "DATA is a file, - for standard input, or demo:NAME for a built-in set.\n'plaanim COMMAND --help' lists a command's flags.",
		Example: `plaanim pla
plaanim pla points.csv -o pla.gif -o history.csv
plaanim logistic train.csv --panels data,loss -o logistic.html
plaanim compare demo:noisy pla pocket logistic --steps 200`,
		Args:          cobra.ArbitraryArgs,
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) > 0:
				return unknownCommand(cmd, args[0])
			case showVersion:
				_, err := fmt.Fprintln(cmd.OutOrStdout(), "plaanim", releaseVersion())
				return err
			}
			return cmd.Help()
		},
	}
	root.Flags().BoolVar(&showVersion, "version", false, "print the version")
	// A mistyped command is the thing to report, not the flags that follow it.
	root.Flags().SetInterspersed(false)
	root.SetArgs(args)
	root.SetHelpFunc(printHelp)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return &figure.UsageError{Reason: fmt.Sprintf("%v; see '%s --help'", err, cmd.CommandPath())}
	})

	flags := figure.Flags()
	for _, c := range figure.Commands() {
		// Binding the flags of the commands that are not named would slow every start.
		if slices.ContainsFunc(args, func(arg string) bool { return arg == c.Name || slices.Contains(c.Aliases, arg) }) {
			root.AddCommand(newFigureCommand(c, flags))
		} else {
			root.AddCommand(newFigureCommand(c, nil))
		}
	}
	root.AddCommand(newBuildCommand(), newStudioCommand(), newWordsCommand(), newCompletionCommand())
	return root
}

func unknownCommand(root *cobra.Command, name string) error {
	var names []string
	for _, cmd := range root.Commands() {
		names = append(append(names, cmd.Name()), cmd.Aliases...)
	}
	fix := "'plaanim --help' lists them"
	meant := map[string]string{"sgd": "logistic --solver sgd", "regression": "linreg", "linear": "linreg", "ovr": "ova"}[name]
	if strings.ContainsAny(name, ".:") {
		fix = "name a learner before the data, as in: plaanim pla " + name
	} else if near := cmp.Or(meant, figure.Nearest(name, names)); near != "" {
		fix = "did you mean " + near + "?"
	}
	return &figure.UsageError{Reason: fmt.Sprintf("%q is not a command; %s", name, fix)}
}
