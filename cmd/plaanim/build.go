package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/course"
	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
)

type buildFlags struct {
	course.Options
	check, quiet bool
}

func newBuildCommand() *cobra.Command {
	var b buildFlags
	cmd := &cobra.Command{
		Use:   "build [" + course.DefaultManifest + "]",
		Short: "Make every figure of a manifest",
		Long: `A manifest has a table a figure, with its command, its data and any flag as a key:

  [figures.pla]
  command = "pla"
  data = "points.csv"
  size = "800x600"
  output = "img/pla.gif"

figures.lock, written beside it, says which figures are current.`,
		Example: `plaanim build
plaanim build --check
plaanim build --all --index`,
		ValidArgsFunction: cobra.FixedCompletions([]string{"toml"}, cobra.ShellCompDirectiveFilterFileExt),
		RunE:              func(cmd *cobra.Command, args []string) error { return b.run(cmd, args) },
	}
	flags := cmd.Flags()
	flags.BoolVar(&b.check, "check", false, "write nothing; exit 1 if a figure is stale, missing or edited")
	flags.BoolVar(&b.All, "all", false, "also make the figures that are current")
	flags.StringArrayVar(&b.Only, "only", nil, "take only the figure with this `NAME`; may be repeated")
	flags.BoolVar(&b.Index, "index", false, "also write index.html, a gallery of the figures and their commands")
	flags.BoolVar(&b.Force, "force", false, "let a text output replace a file that plaanim did not write")
	flags.BoolVar(&b.AllowOutside, "allow-outside", false, "let outputs lie outside the manifest's folder")
	flags.BoolVarP(&b.quiet, "quiet", "q", false, "print only what went wrong")
	return cmd
}

func (b *buildFlags) run(cmd *cobra.Command, args []string) error {
	if len(args) > 1 {
		return &figure.UsageError{Reason: fmt.Sprintf("build takes one manifest; to choose a figure, write --only %s", args[1])}
	}
	for _, name := range []string{"all", "index", "force"} {
		if on, _ := cmd.Flags().GetBool(name); on && b.check {
			return &figure.UsageError{Flag: name, Reason: "has no effect beside --check, which writes nothing; keep one"}
		}
	}
	report, err := b.work(cmd, append(args, course.DefaultManifest)[0])
	if len(report.Outcomes) == 0 || cmd.Context().Err() != nil {
		return err
	}
	return errors.Join(b.print(cmd, report), err)
}

func (b *buildFlags) work(cmd *cobra.Command, manifest string) (course.Report, error) {
	p := newProgress(cmd.ErrOrStderr(), b.quiet)
	defer p.stop()
	b.Progress = func(done, total int) { p.report("building", done, total) }
	c, err := course.Load(manifest, b.Options)
	switch {
	case err != nil:
		return course.Report{}, err
	case b.check:
		return c.Check(cmd.Context())
	}
	return c.Build(cmd.Context())
}

// print lists what went well on standard output, and returns the rest as an error.
func (b *buildFlags) print(cmd *cobra.Command, report course.Report) error {
	width := 0
	for _, o := range report.Outcomes {
		width = max(width, len([]rune(o.Name)))
	}
	var good, bad, printed strings.Builder
	counts := map[course.State]int{}
	for _, o := range report.Outcomes {
		counts[o.State]++
		printed.WriteString(o.Printed)
		line := figure.Printable(fmt.Sprintf("%-7s  %-*s  %s", o.State, width, o.Name, strings.ReplaceAll(o.Detail, "\n", "; ")))
		switch o.State {
		case course.Current:
		case course.Made, course.Skipped:
			good.WriteString(line + "\n")
		default:
			bad.WriteString("\n" + line)
		}
		for _, note := range o.Notes {
			b.note(cmd, o.Name+": "+note)
		}
	}
	for _, file := range report.LeftoverNames() {
		b.note(cmd, file+": made by no figure any more; delete what nothing uses")
	}
	if report.Index != "" {
		fmt.Fprintf(&good, "gallery  %s\n", figure.Printable(report.Index))
	}
	total := len(report.Outcomes)
	var verdict string
	if b.check {
		fmt.Fprintf(&good, "%d of %d current\n", counts[course.Current], total)
		verdict = fmt.Sprintf("%d of %d not current; run 'plaanim build' and commit the result:", total-counts[course.Current], total)
	} else {
		fmt.Fprintf(&good, "%d made, %d skipped, %d failed\n", counts[course.Made], counts[course.Skipped], counts[course.Failed])
		verdict = fmt.Sprintf("%d of %d failed:", counts[course.Failed], total)
	}
	var err error
	if !b.quiet {
		_, err = io.WriteString(cmd.OutOrStdout(), printed.String()+good.String())
	}
	if bad.Len() > 0 {
		return errors.New(verdict + bad.String())
	}
	return err
}

func (b *buildFlags) note(cmd *cobra.Command, message string) {
	if !b.quiet {
		printMessage(cmd.ErrOrStderr(), figure.Printable(message))
	}
}
