package main

import (
	"github.com/spf13/cobra"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
	"github.com/plaanim/plaanim/internal/words"
)

func newWordsCommand() *cobra.Command {
	var lang string
	cmd := &cobra.Command{
		Use:               "words",
		Short:             "Print every word of a language, as a file to edit for --words",
		Example:           "plaanim words > german.toml\nplaanim words --lang zh-Hant",
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				return &figure.UsageError{Reason: "words takes no arguments; choose the language with --lang"}
			}
			lang, err := words.ParseLanguage(lang)
			if err != nil {
				return &figure.UsageError{Flag: "lang", Reason: err.Error()}
			}
			return words.Write(cmd.OutOrStdout(), lang)
		},
	}
	cmd.Flags().StringVar(&lang, "lang", words.English, "the `LANG` to print: en, zh or zh-Hant")
	_ = cmd.RegisterFlagCompletionFunc("lang", cobra.FixedCompletions(words.Languages(), cobra.ShellCompDirectiveNoFileComp)) // the flag exists
	return cmd
}
