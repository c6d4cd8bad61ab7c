package course

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"
)

// mark is a piece of a Markdown file that matters to its figures.
type mark struct {
	kind markKind
	// text is a comment's command, a code block's lines or an image's address.
	text   string
	offset int // of a comment, in bytes
}

type markKind int

const (
	commentMark markKind = iota // <!-- plaanim … -->
	codeMark
	imageMark
	headingMark
)

// marks returns the comments for plaanim, code blocks, images and headings of a Markdown file, in order.
func marks(source []byte) []mark {
	var found []mark
	root := goldmark.DefaultParser().Parse(text.NewReader(source))
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // The visitor does not fail.
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := node.(type) {
		case *ast.HTMLBlock:
			lines := n.Lines().Sliced(0, n.Lines().Len())
			if n.HasClosure() {
				lines = append(slices.Clip(lines), n.ClosureLine)
			}
			found = append(found, htmlMarks(source, lines)...)
		case *ast.RawHTML:
			found = append(found, htmlMarks(source, n.Segments.Sliced(0, n.Segments.Len()))...)
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			found = append(found, mark{kind: codeMark, text: string(n.Lines().Value(source))})
		case *ast.Heading:
			found = append(found, mark{kind: headingMark})
		case *ast.Image:
			found = append(found, mark{kind: imageMark, text: address(n.Destination)})
		case *ast.Link:
			if embeds(n) {
				found = append(found, mark{kind: imageMark, text: address(n.Destination)})
			}
		}
		return ast.WalkContinue, nil
	})
	return found
}

// embeds reports whether a link stands in for a figure that Markdown cannot show as an image.
func embeds(link *ast.Link) bool {
	_, aroundImage := link.FirstChild().(*ast.Image)
	file, _, _ := strings.Cut(string(link.Destination), "#")
	return !aroundImage && link.Parent().ChildCount() == 1 && slices.Contains([]string{".pdf", ".html", ".mp4"}, strings.ToLower(path.Ext(file)))
}

func address(destination []byte) string {
	return string(util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(destination))))
}

// htmlMarks finds the comments and images in lines of raw HTML.
func htmlMarks(source []byte, lines []text.Segment) []mark {
	var raw []byte
	for _, line := range lines {
		raw = append(raw, line.Value(source)...)
	}
	var found []mark
	tokens, line := html.NewTokenizer(bytes.NewReader(raw)), 0
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		// Raw, because a command's &amp; is not an entity.
		token := string(tokens.Raw())
		switch kind {
		case html.CommentToken:
			if command, ok := afterProgram(strings.TrimSuffix(strings.TrimPrefix(token, "<!--"), "-->")); ok {
				found = append(found, mark{commentMark, command, lines[min(line, len(lines)-1)].Start})
			}
		case html.StartTagToken, html.SelfClosingTagToken:
			tag := tokens.Token()
			at := slices.IndexFunc(tag.Attr, func(a html.Attribute) bool { return a.Key == "src" })
			if at >= 0 && slices.Contains([]string{"img", "iframe", "video", "source", "embed"}, tag.Data) {
				found = append(found, mark{kind: imageMark, text: tag.Attr[at].Val})
			}
		}
		line += strings.Count(token, "\n")
	}
	return found
}

// afterProgram returns what follows the word plaanim, if s starts with it.
func afterProgram(s string) (command string, ok bool) {
	rest, ok := strings.CutPrefix(strings.TrimSpace(s), "plaanim")
	command = strings.TrimLeftFunc(rest, unicode.IsSpace)
	return command, ok && (rest == "" || command != rest)
}
