// Package tex reads mathematics in TeX's notation, and marks it within other
// text. Package typeset draws it.
//
// A string is plain text, dollar signs and all, except for what [Math], [Mark]
// or [Typed] has marked in it. So text from a data file can be joined to any
// other and is never mathematics. Pass marked text through [Plain]
// before it goes anywhere but into a picture.
package tex

import "image/color"

// List is atoms in a row.
type List []Atom

// Atom is a nucleus with its scripts, as in chapter 17 of The TeXbook.
type Atom struct {
	Nucleus  Node
	Class    Class
	Sub, Sup List // nil where there is none
	Limits   Limits
	Color    color.NRGBA // zero for the colour of the text
}

// Class decides the space between atoms.
type Class uint8

// The classes. Glue, which is spaces and changes of style, has no neighbours of its own.
const (
	Ordinary Class = iota
	Operator
	Binary
	Relation
	Opening
	Closing
	Punctuation
	Inner
	Glue
)

// Limits says when scripts go above and below the nucleus.
type Limits uint8

// The rules for limits.
const (
	NoLimits Limits = iota
	DisplayLimits
	AlwaysLimits
)

// Node is a [List], a [Style], or one of the structs below.
type Node interface{ node() }

// Style changes the size and the spacing of the rest of its list.
type Style uint8

// TeX's styles, from the largest.
const (
	DisplayStyle Style = iota
	TextStyle
	ScriptStyle
	ScriptScriptStyle
)

type (
	// Symbol is one character.
	Symbol struct {
		Char     rune
		Alphabet Alphabet
	}
	// Text is set in the font of the text around the formula.
	Text struct {
		Text         string
		Bold, Italic bool
	}
	// Space is a width in eighteenths of an em.
	Space struct{ Width float64 }
	// Phantom takes its body's room and draws nothing.
	Phantom struct{ Body List }
	// Fraction is one list over another.
	Fraction struct {
		Over, Under List
		NoBar       bool
	}
	// Root is a radical, whose Index is nil for a square root.
	Root struct{ Index, Body List }
	// Accent is a combining character over or under its body. A wide one grows with it.
	Accent struct {
		Mark rune
		Wide bool
		Body List
	}
	// Fence is a body between delimiters that grow with it. Zero is no delimiter.
	Fence struct {
		Left, Right rune
		Body        List
	}
	// Delimiter has a height in ems or, if that is zero, the height of the fence that it is in.
	Delimiter struct {
		Char   rune
		Height float64
	}
	// Grid is a matrix, or aligned rows.
	Grid struct {
		Rows [][]List
		// Columns has l, c or r for each column, and repeats.
		Columns string
		// Equations makes pairs of columns meet, as the two sides of an equation.
		Equations bool
		Style     Style
	}
)

// The marks of accents that are not simply set over their body.
const (
	Overline   = '\u0305'
	Underline  = '\u0332'
	Slash      = '\u0338'
	Overbrace  = '⏞'
	Underbrace = '⏟'
)

func (List) node()      {}
func (Style) node()     {}
func (Symbol) node()    {}
func (Text) node()      {}
func (Space) node()     {}
func (Phantom) node()   {}
func (Fraction) node()  {}
func (Root) node()      {}
func (Accent) node()    {}
func (Fence) node()     {}
func (Delimiter) node() {}
func (Grid) node()      {}
