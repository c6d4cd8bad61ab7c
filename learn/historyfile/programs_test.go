package historyfile_test

import (
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/internal/testenv"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/datafile"
	"github.com/plaanim/plaanim/learn/historyfile"
)

func output(t *testing.T, dir, input, program string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), testenv.Program(t, program), args...)
	command.Dir, command.Stdin = dir, strings.NewReader(input)
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, out)
	}
	return string(out)
}

func TestLaTeXCompiles(t *testing.T) {
	d := data(t, "1,猫\n2,αβΩΑά\n3,a−b\n4,crème ≥ 5°\n5,Жук\n6,50% & $x_1$\n7,þ\n", datafile.Options{})
	h := train(t, d, learn.Perceptron{Steps: 1}, learn.Options{})
	var table strings.Builder
	runs := []historyfile.Run{{Name: "[η] = 0.1", History: h}, {Name: "*狗", History: h}}
	must(t, historyfile.WriteRuns(t.Context(), &table, historyfile.LaTeX, runs, historyfile.Options{}))
	for _, c := range []struct {
		program, preamble string
		shows             []string
	}{
		{"pdflatex", "", []string{"class7.w0", "run 2", "αβ", "[η]", "a−b.w0", "50% &"}},
		{"xelatex", "", []string{"class7.w0", "run 2", "þ.w0"}},
		{"xelatex", `\usepackage{xeCJK}\setCJKmainfont{Noto Sans CJK SC}`, []string{"猫.w0", "*狗"}},
	} {
		t.Run(c.program, func(t *testing.T) {
			t.Parallel()
			if c.preamble != "" {
				testenv.CJK(t)
			}
			dir := t.TempDir()
			must(t, os.WriteFile(filepath.Join(dir, "history.tex"), []byte(table.String()), 0o600))
			document := `\documentclass{article}\usepackage{graphicx}` + c.preamble + `\begin{document}\resizebox{\textwidth}{!}{\input{history.tex}}\end{document}`
			must(t, os.WriteFile(filepath.Join(dir, "notes.tex"), []byte(document), 0o600))
			output(t, dir, "", c.program, "-interaction=nonstopmode", "-halt-on-error", "notes.tex")
			if log, err := os.ReadFile(filepath.Join(dir, "notes.log")); err != nil || strings.Contains(string(log), "Missing character") {
				t.Errorf("a character is lost: %v\n%s", err, log)
			}
			text := output(t, dir, "", "pdftotext", "-layout", "notes.pdf", "-")
			for _, want := range c.shows {
				if !strings.Contains(strings.ReplaceAll(text, " ", ""), strings.ReplaceAll(want, " ", "")) {
					t.Errorf("%s is not in\n%s", want, text)
				}
			}
		})
	}
}

func TestMarkdownShowsAsTyped(t *testing.T) {
	const name = "len [cm] \\(a\\) $5 to $9 ~b~ ^c^ @d a|b *e* _f_ g_h_i `j` {k} <l> &amp; m--n"
	escaped := historyfile.EscapeMarkdown(name)
	page := "| " + escaped + " |\n| --- |\n| 1 |\n\nSee ![" + escaped + "](a.gif).\n"
	for _, converter := range [][]string{
		{"pandoc", "--wrap=none", "-f", "markdown+tex_math_single_backslash+tex_math_double_backslash"}, // as R Markdown and Quarto may
		{"pandoc", "--wrap=none", "-f", "gfm"},
		{"markdown_py", "-x", "tables"}, // MkDocs's converter
	} {
		got := output(t, "", page, converter[0], converter[1:]...)
		if text := html.UnescapeString(got); !strings.Contains(text, ">"+name+"</th>") || !strings.Contains(text, `alt="`+name+`"`) {
			t.Errorf("%s made\n%s", converter, got)
		}
	}
}
