package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
	"github.com/plaanim/plaanim/internal/safefile"
)

// newFigureCommand returns the command line of one kind of figure.
func newFigureCommand(c figure.Command, flags []figure.Flag) *cobra.Command {
	spec := figure.Spec{Command: c.Name, Streams: true}
	cmd := &cobra.Command{
		Use:               strings.TrimSpace(c.Name + " " + c.Arguments),
		Aliases:           c.Aliases,
		Short:             c.Summary,
		Long:              c.Details,
		Example:           strings.Join(c.Examples, "\n"),
		ValidArgsFunction: completeArguments(c),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := spec.SetArguments(args); err != nil {
				return err
			}
			return makeFigure(cmd, spec)
		},
	}
	figure.Bind(cmd.Flags(), flags, c.Name, &spec.Settings)
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return figure.FlagError(c.Name, err) })
	completeFlags(cmd, flags)
	return cmd
}

func makeFigure(cmd *cobra.Command, spec figure.Spec) error {
	f, err := figure.New(spec)
	if err != nil {
		return err
	}
	p := newProgress(cmd.ErrOrStderr(), f.Quiet())
	result, err := f.Run(cmd.Context(), figure.Env{
		Stdin: cmd.InOrStdin(), Stdout: cmd.OutOrStdout(), Progress: p.report,
		Overwrite: safefile.Overwrite{Record: safefile.UserRecord()},
	})
	p.stop()
	if result == nil {
		return err
	}
	if !f.Quiet() {
		for _, note := range result.Notes {
			printMessage(cmd.ErrOrStderr(), note)
		}
	}
	return errors.Join(err, f.Report(cmd.OutOrStdout(), result))
}
