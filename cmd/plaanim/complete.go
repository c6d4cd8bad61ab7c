package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
	"github.com/plaanim/plaanim/learn/demo"
)

// newCompletionCommand stands in for cobra's own, which exits 0 on an unknown shell.
func newCompletionCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "completion SHELL",
		Short:     "Print the completion script for bash, zsh, fish or powershell",
		Example:   "source <(plaanim completion bash)\nplaanim completion fish > ~/.config/fish/completions/plaanim.fish",
		ValidArgs: []string{"bash", "zsh", "fish", "powershell"},
		RunE: func(cmd *cobra.Command, args []string) error {
			root, w := cmd.Root(), cmd.OutOrStdout()
			switch strings.Join(args, " ") {
			case "bash":
				return root.GenBashCompletionV2(w, true)
			case "zsh":
				return root.GenZshCompletion(w)
			case "fish":
				return root.GenFishCompletion(w, true)
			case "powershell":
				return root.GenPowerShellCompletionWithDesc(w)
			}
			return &figure.UsageError{Reason: "completion takes one shell: bash, zsh, fish or powershell"}
		},
	}
}

// completeFlags offers each flag's choices. The shell offers files for the flags that name one.
func completeFlags(cmd *cobra.Command, flags []figure.Flag) {
	for i := range flags {
		f := &flags[i]
		if !f.Fits(cmd.Name()) || f.Type == figure.Switch || f.Path != 0 {
			continue
		}
		// This fails only for a flag that cmd lacks or has registered, and Bind added each once.
		_ = cmd.RegisterFlagCompletionFunc(f.Name, func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
			return completeChoices(f, typed), cobra.ShellCompDirectiveNoFileComp
		})
	}
}

// completeChoices completes a word, or the last item of a list.
func completeChoices(f *figure.Flag, typed string) []string {
	earlier := ""
	if f.Type == figure.List {
		earlier = typed[:strings.LastIndex(typed, ",")+1]
	}
	var words []string
	for _, choice := range f.Choices {
		if strings.HasPrefix(earlier+choice, typed) && !slices.Contains(strings.Split(earlier, ","), choice) {
			words = append(words, earlier+choice)
		}
	}
	return words
}

// completeArguments offers built-in sets for DATA and learners for a RUN, and else files.
func completeArguments(c figure.Command) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		var words []string
		switch {
		case c.Arguments == "":
		case !c.TakesData(), len(args) == 0 && !strings.HasPrefix(typed, "demo"):
			return nil, cobra.ShellCompDirectiveDefault
		case len(args) == 0:
			for _, set := range demo.List() {
				words = append(words, cobra.CompletionWithDesc("demo:"+set.Name, set.About))
			}
		case c.TakesRuns():
			for _, learner := range figure.Commands() {
				if learner.Learns() {
					words = append(words, learner.Name)
				}
			}
		}
		if len(args) == 0 && len(words) > 0 {
			// A file's name may start with demo too.
			return words, cobra.ShellCompDirectiveDefault
		}
		return words, cobra.ShellCompDirectiveNoFileComp
	}
}
