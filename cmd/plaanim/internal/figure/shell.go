package figure

import (
	"io"
	"strings"
	"unicode"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/pflag"
)

// ParseCommandLine reads what follows "plaanim" on a command line. It is split
// into words as a POSIX shell would split it, and nothing is expanded or run.
func ParseCommandLine(line string) (Spec, error) {
	words, err := shellWords(line)
	if err != nil {
		return Spec{}, usagef("", "cannot split the command into words: %v", err)
	}
	if len(words) == 0 {
		return Spec{}, usagef(KeyCommand, "there is no command; give one, such as plaanim pla")
	}
	c, err := Lookup(words[0])
	if err != nil {
		return Spec{}, err
	}
	spec := Spec{Command: words[0]}
	args, err := spec.parseFlags(c, Flags(), words[1:])
	if err == nil {
		err = spec.SetArguments(args)
	}
	return spec, err
}

// parseFlags adds the flags among words to the settings, and returns the other words.
func (s *Spec) parseFlags(c Command, flags []Flag, words []string) ([]string, error) {
	set := pflag.NewFlagSet(c.Name, pflag.ContinueOnError)
	set.SetOutput(io.Discard)
	Bind(set, flags, c.Name, &s.Settings)
	if err := set.Parse(words); err != nil {
		return nil, FlagError(c.Name, err)
	}
	return set.Args(), nil
}

// shellWords splits a line as a shell does, up to a # that starts a word.
func shellWords(line string) ([]string, error) {
	for i := 1; i < len(line); i++ {
		if line[i] != '#' || line[i-1] != ' ' && line[i-1] != '\t' {
			continue
		}
		// Where the start has an open quote or escape, the # is text.
		if words, err := shellquote.Split(line[:i-1]); err == nil {
			return words, nil
		}
	}
	return shellquote.Split(line)
}

// quote returns s as one word of a POSIX shell.
func quote(s string) string {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./:,+", r)
	}
	if s != "" && !strings.ContainsFunc(s, special) {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}
