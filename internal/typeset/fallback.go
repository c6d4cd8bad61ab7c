package typeset

import (
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansbolditalic"
	"codeberg.org/go-fonts/liberation/liberationsansitalic"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font/sfnt"
)

// fallback decides where a character's outline comes from.
type fallback struct {
	given     []*fontGroup
	builtIn   map[style]face
	installed func() installed
}

// outline returns r's outline and, unless it was made up, the face that has it.
func (l *fallback) outline(r rune, st style) (outline, face, bool) {
	switch {
	case r == '\t' || r == '\u2028' || r == '\u2029':
		return l.outline(' ', st)
	case invisible(r):
		return outline{}, nil, true
	case needsShaping(r):
		return outline{}, nil, false
	}
	// Fonts have only some sub- and superscripts, and a mix looks ragged.
	if base, rise, ok := script(r); ok {
		o, _, ok := l.outline(base, st)
		return o.moved(scriptScale, scriptScale, 0, rise), nil, ok
	}
	if o, from, ok := search(l.given, r, st); ok {
		return o, from, true
	}
	own := l.builtInFace(st)
	if o, ok := own.outline(r); ok {
		return o, own, true
	}
	if o, ok := l.standIn(r, st); ok {
		return o, nil, true
	}
	return search(l.installed().inOrder(r, st.forms), r, st)
}

// standIn makes signs that the built-in face lacks out of those that it has.
func (l *fallback) standIn(r rune, st style) (outline, bool) {
	switch {
	case r == '∇':
		delta, ok := l.builtInFace(style{bold: st.bold}).outline('Δ')
		return delta.moved(1, -1, 0, float64(bounds(delta.path).Max.Y)), ok
	case r == '⋅':
		return l.builtInFace(st).outline('·')
	case r == '∥':
		return l.builtInFace(st).outline('‖')
	case r == '\u3000':
		return outline{advance: 1}, true
	case unicode.IsSpace(r):
		return l.builtInFace(st).outline(' ')
	}
	return outline{}, false
}

func (l *fallback) builtInFace(st style) face {
	st.forms = 0 // it has no Han characters
	if f := l.builtIn[st]; f != nil {
		return f
	}
	data := liberationsansregular.TTF
	switch {
	case st.bold && st.italic:
		data = liberationsansbolditalic.TTF
	case st.bold:
		data = liberationsansbold.TTF
	case st.italic:
		data = liberationsansitalic.TTF
	}
	if l.builtIn == nil {
		l.builtIn = map[style]face{}
	}
	l.builtIn[st] = &lazyFace{font: builtIn(sfnt.Parse(data))}
	return l.builtIn[st]
}

// invisible reports whether r only steers other characters: controls, joiners,
// direction marks, soft hyphens, variation selectors.
func invisible(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// needsShaping reports whether r's script would be misspelt by setting one
// glyph after another from left to right.
func needsShaping(r rune) bool {
	return unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana, unicode.Nko,
		unicode.Devanagari, unicode.Bengali, unicode.Gurmukhi, unicode.Gujarati, unicode.Oriya, unicode.Tamil,
		unicode.Telugu, unicode.Kannada, unicode.Malayalam, unicode.Sinhala, unicode.Tibetan, unicode.Myanmar,
		unicode.Khmer, unicode.Mongolian)
}
