package course

import (
	"bytes"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
)

const (
	maxNote    = 8 << 20 // bytes
	maxCommand = 8 << 10
)

func isNote(path string) bool {
	return slices.Contains([]string{".md", ".markdown"}, strings.ToLower(filepath.Ext(path)))
}

// readNote returns a note's text in UTF-8 with Unix line ends, or nil if it has no comment for plaanim.
func readNote(path string) ([]byte, error) {
	text, err := readSmall(path)
	if err == nil {
		text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the notes: %w", err)
	}
	commands := func(comment []byte) bool {
		start, _, _ := strings.Cut(string(comment[:min(len(comment), 80)]), "-->")
		_, ok := afterProgram(start)
		return ok
	}
	if !slices.ContainsFunc(bytes.Split(text, []byte("<!--"))[1:], commands) {
		return nil, nil
	}
	if len(text) > maxNote {
		return nil, fmt.Errorf("%s is over the limit of %d MB for notes; split it", path, maxNote>>20)
	}
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), nil
}

// parseNote returns the figures of the note at path. Each is named by its image.
func parseNote(path string, text []byte, found *faults) []*entry {
	var entries []*entry
	all, lines := marks(text), newLineIndex(text)
	for i, m := range all {
		if m.kind != commentMark {
			continue
		}
		e := &entry{note: path, line: lines.at(m.offset)}
		err := e.readComment(m.text, all[i+1:])
		if err != nil {
			e.blame(found, "", "%v", err)
			continue
		}
		entries = append(entries, e)
	}
	return entries
}

// readComment makes the figure of a comment, given the marks that follow it.
func (e *entry) readComment(command string, after []mark) (err error) {
	image := slices.IndexFunc(after, func(m mark) bool { return m.kind != codeMark })
	if image < 0 || after[image].kind != imageMark {
		return errors.New("no image follows this comment; put one, such as ![](img/figure.gif), before the next heading or figure")
	}
	if command == "" {
		if image == 0 {
			return errors.New("the comment has no command; put one in it, or in a code block between it and the image")
		}
		if command, err = commandIn(after[0].text); err != nil {
			return err
		}
	}
	if len(command) > maxCommand {
		return fmt.Errorf("the command is over the limit of %d KB", maxCommand>>10)
	}
	file, err := localFile(after[image].text)
	if err != nil {
		return err
	}
	if e.spec, err = figure.ParseCommandLine(command); err != nil {
		return err
	}
	if slices.ContainsFunc(e.spec.Settings, func(s figure.Setting) bool { return s.Key == keyForce }) {
		return errors.New("--force: notes cannot choose to replace other people's files; take it out, and run 'plaanim build --force'")
	}
	e.name, e.spec.Dir = portable(file), filepath.Dir(e.note)
	writesImage := func(s figure.Setting) bool {
		return s.Key == keyOutput && madeBy(figure.Output{Path: s.Value})(e.name)
	}
	if !slices.ContainsFunc(e.spec.Settings, writesImage) {
		e.spec.Settings = slices.Insert(e.spec.Settings, 0, figure.Setting{Key: keyOutput, Value: file})
	}
	e.figure, err = figure.New(e.spec)
	return err
}

// commandIn returns the one plaanim command of a code block, which may show a prompt, output and other commands.
func commandIn(block string) (string, error) {
	var commands []string
	for line := range strings.Lines(strings.ReplaceAll(block, "\\\n", "")) {
		if command, ok := afterProgram(strings.TrimPrefix(strings.TrimSpace(line), "$ ")); ok {
			commands = append(commands, command)
		}
	}
	if len(commands) != 1 {
		return "", fmt.Errorf("the code block after this comment has %d lines that start with plaanim; it needs one", len(commands))
	}
	return commands[0], nil
}

// localFile returns the file that an image's address names.
func localFile(address string) (string, error) {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "" || u.Host != "" || u.Path == "" {
		return "", fmt.Errorf("the image %.200q is not a file to write; give a path from the note's folder, with %%25 for a %%", address)
	}
	return u.Path, nil
}

// noteName returns the name of the figure's note within its folder, or "".
func (e *entry) noteName() string {
	_, name := filepath.Split(e.note)
	return name
}
