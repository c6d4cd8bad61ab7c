package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"github.com/plaanim/plaanim/internal/testenv"
)

// TestDocumentedCommands runs the plaanim lines of every sh block in the
// manual, each page in order in a folder of its own that holds sample files.
func TestDocumentedCommands(t *testing.T) {
	t.Parallel()
	root, sh := testenv.Root(t), testenv.Program(t, "sh")
	pages, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	if err != nil {
		t.Fatal(err)
	}
	samples := makeSamples(t)
	for _, page := range append(pages, filepath.Join(root, "README.md"), filepath.Join(root, "README.zh.md")) {
		name, _ := filepath.Rel(root, page)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text := string(readFile(t, page))
			dir := t.TempDir()
			copyFolder(t, samples, dir)
			copyFolder(t, filepath.Join(root, "testdata"), filepath.Join(dir, "testdata"))
			copyFolder(t, filepath.Join(root, "examples"), filepath.Join(dir, "examples"))
			if manifests := codeBlocks(text, "toml"); manifests != nil {
				writeFile(t, manifests[0], dir, "figures.toml")
			}
			for _, line := range commandLines(text) {
				if strings.HasPrefix(line, "plaanim studio") {
					continue // It runs until it is stopped, and has tests of its own.
				}
				t.Run("line", func(t *testing.T) {
					if strings.Contains(line, ".mp4") {
						testenv.Program(t, "ffmpeg")
					}
					if strings.Contains(line, "--lang zh") || strings.ContainsFunc(line, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
						testenv.CJK(t)
					}
					succeed(t, command(t, dir, sh, "-c", line))
				})
			}
		})
	}
}

// TestExampleCourse checks that the committed pictures are current and small, and makes them again from nothing.
func TestExampleCourse(t *testing.T) {
	t.Parallel()
	examples := filepath.Join(testenv.Root(t), "examples")
	succeed(t, command(t, examples, "plaanim", "build", ".", "--check"))
	size := 0
	for _, name := range listFiles(filepath.Join(examples, "img")) {
		size += len(readFile(t, filepath.Join(examples, "img", name)))
	}
	if size == 0 || size >= 8e6 {
		t.Errorf("the pictures take %d bytes; keep them under 8 MB", size)
	}
	for _, page := range []string{"README.md", "README.zh.md"} {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			if page != "README.md" {
				testenv.CJK(t)
			}
			dir := t.TempDir()
			copyFolder(t, examples, dir)
			if err := os.RemoveAll(filepath.Join(dir, "img")); err != nil {
				t.Fatal(err)
			}
			succeed(t, command(t, dir, "plaanim", "build", page))
		})
	}
}

// makeSamples returns a folder with the files that the manual's commands may name.
func makeSamples(t *testing.T) string {
	dir := t.TempDir()
	plaanim := func(args string) string { return succeed(t, command(t, dir, "plaanim", strings.Fields(args)...)) }
	// renamed gives a built-in set another header.
	renamed := func(header, args string) string {
		_, rows, _ := strings.Cut(plaanim("data -o - "+args), "\n")
		return header + "\n" + rows
	}
	plaanim("data demo:notes -o points.csv")
	plaanim("data demo:noisy -o train.csv")
	plaanim("data demo:noisy --seed 2 -o test.csv")
	plaanim("pla points.csv -o frames/%02d.png")
	writeFile(t, renamed("area,price", "demo:line"), dir, "prices.csv")
	species := strings.NewReplacer(",A\n", ",setosa\n", ",B\n", ",versicolor\n", ",C\n", ",virginica\n")
	writeFile(t, species.Replace(renamed("length,width,species", "demo:blobs --class-count 3")), dir, "flowers.csv")
	writeFile(t, "1,1,1\n0,-2,3\n-2,-5,4\n-4,-8,6.7\n", dir, "weights.csv")
	return dir
}

func copyFolder(t *testing.T, from, to string) {
	t.Helper()
	if err := os.CopyFS(to, os.DirFS(from)); err != nil {
		t.Fatalf("copying %s: %v", from, err)
	}
}

func codeBlocks(page, language string) []string {
	var blocks []string
	for _, match := range regexp.MustCompile("(?ms)^ *```"+language+"\n(.*?)^ *```").FindAllStringSubmatch(page, -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

// commandLines returns the lines of a page's sh blocks that run plaanim, however they start it.
func commandLines(page string) []string {
	var lines []string
	for _, block := range codeBlocks(page, "sh") {
		for line := range strings.Lines(strings.ReplaceAll(block, "\\\n", " ")) {
			line = strings.Replace(strings.TrimSpace(line), "go run ./cmd/plaanim", "plaanim", 1)
			if line == "plaanim" || strings.HasPrefix(line, "plaanim ") {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

func TestCommandLinesOfAPage(t *testing.T) {
	page := "```sh\ncd x\ngo run ./cmd/plaanim pla \\\n-o a.gif\n```\n```text\nplaanim no\n```\n  ```sh\n  plaanim data\n  ```\n"
	if got, want := strings.Join(commandLines(page), ";"), "plaanim pla  -o a.gif;plaanim data"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
