package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/course"
	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
	"github.com/plaanim/plaanim/internal/safefile"
)

type buildFlags struct {
	course.Options
	check, watch, quiet bool
}

func newBuildCommand() *cobra.Command {
	var b buildFlags
	cmd := &cobra.Command{
		Use:   "build [" + course.DefaultManifest + " | NOTES...]",
		Short: "Make every figure of a manifest, or of Markdown notes",
		Long: `A manifest has a table a figure, with its command, its data and any flag as a key:

  [figures.pla]
  command = "pla"
  data = "points.csv"
  size = "800x600"
  output = "img/pla.gif"

In notes (Markdown files, or folders of them), a comment holds a command, and the next image is its output:

  <!-- plaanim pla points.csv --explain -->
  ![The perceptron at work](img/pla.gif)

figures.lock, written beside them, says which figures are current.`,
		Example: `plaanim build
plaanim build --check
plaanim build notes.md --watch
plaanim build --all --index`,
		ValidArgsFunction: cobra.FixedCompletions([]string{"toml", "md"}, cobra.ShellCompDirectiveFilterFileExt),
		RunE:              func(cmd *cobra.Command, args []string) error { return b.run(cmd, args) },
	}
	flags := cmd.Flags()
	flags.BoolVar(&b.check, "check", false, "write nothing; exit 1 if a figure is stale, missing or edited")
	flags.BoolVar(&b.watch, "watch", false, "keep running, and make again what a saved file affects")
	flags.BoolVar(&b.All, "all", false, "also make the figures that are current")
	flags.StringArrayVar(&b.Only, "only", nil, "take only the figure with this `NAME`, or in notes this image; may be repeated")
	flags.BoolVar(&b.Index, "index", false, "also write index.html, a gallery of the figures and their commands")
	flags.BoolVar(&b.Force, "force", false, "replace files even if plaanim did not write them, or they have been changed since")
	flags.BoolVar(&b.AllowOutside, "allow-outside", false, "let outputs lie outside the manifest's folder")
	flags.BoolVarP(&b.quiet, "quiet", "q", false, "print only what went wrong")
	return cmd
}

func (b *buildFlags) run(cmd *cobra.Command, paths []string) error {
	for _, name := range []string{"all", "index", "force", "watch"} {
		if on, _ := cmd.Flags().GetBool(name); on && b.check {
			return &figure.UsageError{Flag: name, Reason: "has no effect beside --check, which writes nothing; keep one"}
		}
	}
	b.Record = safefile.UserRecord()
	if len(paths) == 0 {
		paths = []string{course.DefaultManifest}
	}
	if b.watch {
		return course.Watch(cmd.Context(), paths, b.Options, func(report course.Report, err error) {
			if err = b.conclude(cmd, report, err); err != nil {
				printMessage(cmd.ErrOrStderr(), err.Error())
			}
			b.note(cmd, "watching for changes; Ctrl-C stops")
		})
	}
	report, err := b.work(cmd, paths)
	return b.conclude(cmd, report, err)
}

func (b *buildFlags) work(cmd *cobra.Command, paths []string) (course.Report, error) {
	p := newProgress(cmd.ErrOrStderr(), b.quiet)
	defer p.stop()
	b.Progress = func(done, total int) { p.report("building", done, total) }
	project, err := course.Open(paths, b.Options)
	switch {
	case err != nil:
		return course.Report{}, err
	case b.check:
		return project.Check(cmd.Context())
	}
	return project.Build(cmd.Context())
}

// conclude prints the report of a build that got as far as its figures, and returns all that went wrong.
func (b *buildFlags) conclude(cmd *cobra.Command, report course.Report, err error) error {
	if len(report.Outcomes) == 0 || cmd.Context().Err() != nil {
		return err
	}
	return errors.Join(b.print(cmd, report), err)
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
			if o.State == course.Made || !b.watch {
				good.WriteString(line + "\n")
			}
		default:
			if bad.WriteString("\n" + line); o.Source != "" {
				bad.WriteString(" (" + figure.Printable(o.Source) + ")")
			}
		}
		for _, note := range o.Notes {
			b.note(cmd, o.Name+": "+note)
		}
	}
	for _, file := range report.LeftoverNames() {
		b.note(cmd, file+": made by no figure any more; delete what nothing uses")
	}
	for _, index := range report.Indexes {
		fmt.Fprintf(&good, "gallery  %s\n", figure.Printable(index))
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
