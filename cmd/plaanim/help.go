package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
)

// The help is laid out in two columns for a terminal of this width.
const helpWidth, helpIndent = 100, 26

// printHelp writes a command's help: what it does, examples, and its flags in groups.
func printHelp(cmd *cobra.Command, _ []string) {
	var b strings.Builder
	fmt.Fprintf(&b, "%s.\n", cmd.Short)
	if cmd.Example != "" {
		b.WriteString("\nExamples:\n")
		for line := range strings.Lines(cmd.Example) {
			fmt.Fprintf(&b, "  %s\n", strings.TrimSpace(line))
		}
	}
	fmt.Fprintf(&b, "\nUsage:\n  %s\n", cmd.UseLine())
	if len(cmd.Aliases) > 0 {
		fmt.Fprintf(&b, "  also called %s\n", strings.Join(cmd.Aliases, ", "))
	}
	for paragraph := range strings.Lines(cmd.Long) {
		fmt.Fprintf(&b, "\n%s", wrap(paragraph, 0))
	}
	if cmd.Long != "" {
		b.WriteString("\n")
	}
	if cmd.HasParent() {
		writeFlags(&b, cmd)
	} else {
		writeCommands(&b, cmd)
		writeOwnFlags(&b, cmd)
	}
	_, _ = io.WriteString(cmd.OutOrStdout(), b.String()) // Cobra takes no error from a help function.
}

// writeCommands lists the figures' commands in their own order, and then the others.
func writeCommands(b *strings.Builder, root *cobra.Command) {
	figures := figure.Commands()
	rank := func(cmd *cobra.Command) int {
		if i := slices.IndexFunc(figures, func(c figure.Command) bool { return c.Name == cmd.Name() }); i >= 0 {
			return i
		}
		return len(figures)
	}
	commands := slices.Clone(root.Commands())
	slices.SortStableFunc(commands, func(a, b *cobra.Command) int { return rank(a) - rank(b) })

	b.WriteString("\nCommands:\n")
	for _, cmd := range commands {
		if cmd.IsAvailableCommand() {
			fmt.Fprintf(b, "  %-12s%s\n", cmd.Name(), cmd.Short)
		}
	}
}

func writeFlags(b *strings.Builder, cmd *cobra.Command) {
	c, err := figure.Lookup(cmd.Name())
	if err != nil {
		writeOwnFlags(b, cmd)
		return
	}
	if c.TakesData() {
		b.WriteString("DATA is a file, - for standard input, or demo:NAME for a built-in set.")
		if c.Learns() {
			fmt.Fprintf(b, " Default: demo:%s.", c.Demo)
		}
		b.WriteString("\n")
	}
	var group figure.Group
	for _, f := range figure.Flags() {
		if !f.Fits(c.Name) {
			continue
		}
		if f.Group != group {
			group = f.Group
			fmt.Fprintf(b, "\n%s:\n", group)
		}
		help := f.Help
		if f.Default != "" {
			help += " (default: " + strings.ReplaceAll(f.Default, "COMMAND", c.Name) + ")"
		}
		writeFlag(b, flagSyntax(f.Short, f.Name, f.Value), help)
	}
}

// writeOwnFlags lists the flags of a command that makes no figure.
func writeOwnFlags(b *strings.Builder, cmd *cobra.Command) {
	b.WriteString("\nFlags:\n")
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		value, help := pflag.UnquoteUsage(f)
		writeFlag(b, flagSyntax(f.Shorthand, f.Name, value), help)
	})
}

func writeFlag(b *strings.Builder, syntax, help string) {
	fmt.Fprintf(b, "  %-*s %s\n", helpIndent-3, syntax, wrap(help, helpIndent))
}

// flagSyntax writes a flag as it is typed: "-o, --output FILE".
func flagSyntax(short, name, value string) string {
	syntax := strings.TrimSpace("--" + name + " " + value)
	if short != "" {
		return "-" + short + ", " + syntax
	}
	return syntax
}

// wrap breaks text that starts in the column indent into lines that start there too.
func wrap(text string, indent int) string {
	var b strings.Builder
	column := indent
	for i, word := range strings.Fields(text) {
		width := utf8.RuneCountInString(word)
		switch {
		case i == 0:
		case column+1+width > helpWidth:
			b.WriteString("\n" + strings.Repeat(" ", indent))
			column = indent
		default:
			b.WriteString(" ")
			column++
		}
		b.WriteString(word)
		column += width
	}
	return b.String()
}
