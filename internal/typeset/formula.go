package typeset

import (
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/tex"
)

// This file follows appendix G of The TeXbook. Its lengths, in ems, are the
// constants of Latin Modern's MATH table and LaTeX's for arrays.

// list sets atoms in a row.
func (s setter) list(l tex.List) box { return joined(s.atoms(l)) }

// atoms sets each atom, and finds the space before it.
func (s setter) atoms(l tex.List) (boxes []box, spaces []vg.Length) {
	boxes, spaces = make([]box, len(l)), make([]vg.Length, len(l))
	last := tex.Glue
	for i, class := range l.Classes() {
		if style, ok := l[i].Nucleus.(tex.Style); ok {
			s.style = style
		}
		if class != tex.Glue {
			if last != tex.Glue {
				spaces[i] = vg.Length(tex.Spacing(last, class, s.style)) / 18 * s.em()
			}
			last = class
		}
		boxes[i] = s.atom(l[i])
	}
	return boxes, spaces
}

func joined(boxes []box, spaces []vg.Length) box {
	var row box
	for i, b := range boxes {
		row.width += spaces[i]
		row.add(b, 0)
	}
	if row.accent = row.width / 2; len(boxes) == 1 {
		row.accent = boxes[0].accent
	}
	return row
}

func (s setter) atom(a tex.Atom) box {
	if a.Color.A != 0 {
		if s.color = a.Color; !slices.Contains(s.fonts.colors, a.Color) {
			s.fonts.colors = append(s.fonts.colors, a.Color)
		}
	}
	b := s.nucleus(a.Nucleus)
	symbol, letter := a.Nucleus.(tex.Symbol)
	if letter && a.Class == tex.Operator {
		b, letter = s.centered(s.grown(symbol.Char, s.pick(1.3, 0), false)), false
		b.width -= b.italic // an integral's width includes its lean
	}
	if accent, ok := a.Nucleus.(tex.Accent); ok && !accent.Wide {
		_, letter = accent.Body.Symbol()
	}
	switch {
	case a.Sub == nil && a.Sup == nil:
		// Upright letters make words, which are not spaced out.
		if symbol.Alphabet != tex.Roman {
			b.width += b.italic
		}
		return b
	case a.Limits == tex.AlwaysLimits || a.Limits == tex.DisplayLimits && s.style == tex.DisplayStyle:
		return s.limits(b, a)
	}
	return s.scripts(b, a, letter)
}

func (s setter) nucleus(n tex.Node) box {
	switch n := n.(type) {
	case tex.List:
		return s.list(n)
	case tex.Symbol:
		font := s.fonts.math()
		if index := font.index(n.Rune()); index != 0 {
			return s.glyph(stretch{glyph: font.scriptForm(index, int(s.style)-int(tex.TextStyle))})
		}
		return s.words(tex.Text{Text: string(n.Char)})
	case tex.Text:
		return s.words(n)
	case tex.Space:
		return box{width: vg.Length(n.Width) / 18 * s.em()}
	case tex.Phantom:
		b := s.list(n.Body)
		b.glyphs = nil
		return b
	case tex.Fraction:
		return s.fraction(n)
	case tex.Root:
		return s.root(n)
	case tex.Accent:
		return s.accent(n)
	case tex.Fence:
		return s.fenced(n)
	case tex.Delimiter:
		return s.delimiter(n.Char, vg.Length(n.Height)*s.em())
	case tex.Grid:
		return s.grid(n)
	}
	return box{}
}

// centered moves a box up or down until its middle is on the axis.
func (s setter) centered(b box) box {
	moved := box{italic: b.italic, accent: b.accent}
	moved.add(b, s.axis()-(b.height-b.depth)/2)
	return moved
}

// scripts is rule 18. A letter's scripts are at set heights, and others follow their nucleus.
func (s setter) scripts(b box, a tex.Atom, letter bool) box {
	em, sup, sub := s.em(), s.script(false).list(a.Sup), s.script(true).list(a.Sub)
	up, down := 0.363*em, 0.2*em
	if s.cramped {
		up = 0.289 * em
	}
	if !letter {
		up, down = max(up, b.height-0.25*em), max(down, b.depth+0.1*em)
	}
	up, down = max(up, sup.depth+0.108*em), max(down, sub.height-0.344*em)
	if a.Sup != nil && a.Sub != nil {
		down = max(down, 0.247*em, 0.16*em+sub.height+sup.depth-up)
		lift := min(max(0.344*em-(up-sup.depth), 0), down-0.247*em)
		up, down = up+lift, down-lift
	}
	if a.Sup != nil {
		b.put(sup, b.width+b.italic, up)
		sup.width += b.italic
	}
	if a.Sub != nil {
		b.put(sub, b.width, -down)
	}
	b.width += max(sup.width, sub.width) + 0.056*em
	b.italic, b.accent = 0, b.width/2
	return b
}

// limits is rule 13a.
func (s setter) limits(b box, a tex.Atom) box {
	em, over, under := s.em(), s.script(false).list(a.Sup), s.script(true).list(a.Sub)
	b.width += b.italic
	all := box{width: max(b.width, over.width, under.width)}
	all.center(b, 0)
	if a.Sup != nil {
		all.put(over, (all.width-over.width+b.italic)/2, b.height+max(0.2*em, 0.111*em+over.depth))
	}
	if a.Sub != nil {
		all.put(under, (all.width-under.width-b.italic)/2, -b.depth-max(0.6*em, 0.167*em+under.height))
	}
	all.accent = all.width / 2
	return all
}

// fraction is rule 15.
func (s setter) fraction(f tex.Fraction) box {
	const margin = 0.12
	smaller := min(s.style+1, tex.ScriptScriptStyle)
	over, under := s.in(smaller, false).list(f.Over), s.in(smaller, true).list(f.Under)
	bar, clear := max(over.width, under.width), s.pick(0.14, 0.09)
	b := box{width: bar}
	if !f.NoBar {
		b.width += 2 * margin * s.em()
		b.center(s.rule(vg.Point{}, bar), s.axis()-ruleThickness/2*s.em())
	}
	b.center(over, max(s.pick(0.677, 0.394), s.axis()+clear+over.depth))
	b.center(under, -max(s.pick(0.686, 0.345), under.height+clear-s.axis()))
	b.accent = b.width / 2
	return b
}

// root is rule 11.
func (s setter) root(r tex.Root) box {
	em, body := s.em(), s.in(s.style, true).list(r.Body)
	clear := s.pick(0.148, 0.08) + ruleThickness*em
	sign := s.grown('√', body.height+body.depth+clear, false)
	tall := sign.height + sign.depth
	top := body.height + clear + max(tall-body.height-body.depth-clear, 0)/2
	var b box
	if r.Index != nil {
		index := s.in(tex.ScriptScriptStyle, false).list(r.Index)
		b.width = max(0.278*em, 0.556*em-index.width)
		b.add(index, top-0.4*tall)
		b.width -= 0.556 * em
	}
	b.put(s.rule(vg.Point{X: sign.width, Y: sign.height - ruleThickness*em}, body.width+0.04*em), b.width, top-sign.height)
	b.add(sign, top-sign.height)
	b.add(body, 0)
	b.width, b.height = b.width+0.04*em, b.height+ruleThickness*em
	b.accent = b.width / 2
	return b
}

// accent is rules 9, 10 and 12.
func (s setter) accent(a tex.Accent) box {
	em, b := s.em(), s.in(s.style, a.Mark != tex.Underline && a.Mark != tex.Underbrace).list(a.Body)
	if symbol, ok := a.Body.Symbol(); ok && !a.Wide { // a subscript tucks under the letter
		b.italic = s.nucleus(symbol).italic
		b.width -= b.italic
	}
	switch a.Mark {
	case tex.Overline:
		b.put(s.rule(vg.Point{}, b.width), 0, b.height+0.12*em)
	case tex.Underline:
		b.put(s.rule(vg.Point{}, b.width), 0, -b.depth-(0.12+ruleThickness)*em)
	case tex.Slash:
		b.center(s.grown('/', 0, false), 0)
	case tex.Overbrace, tex.Underbrace:
		brace := s.grown(a.Mark, b.width-0.25*em, true)
		all, y := box{width: max(b.width, brace.width)}, b.height+0.1*em+brace.depth
		if a.Mark == tex.Underbrace {
			y = -b.depth - 0.1*em - brace.height
		}
		all.center(b, 0)
		all.center(brace, y)
		return all
	default:
		mark := s.grown(a.Mark, 0, true)
		if a.Wide {
			mark = s.grown(a.Mark, 0.8*b.width, true)
		}
		b.put(mark, b.accent-mark.accent, max(b.height-0.45*em, 0))
	}
	return b
}

func (s setter) delimiter(r rune, height vg.Length) box {
	if r == 0 {
		return box{width: 0.12 * s.em()}
	}
	return s.centered(s.grown(r, height, false))
}

// fenced is rule 19.
func (s setter) fenced(f tex.Fence) box {
	boxes, spaces := s.atoms(f.Body)
	var reach vg.Length
	for _, b := range boxes {
		reach = max(reach, 2*(b.height-s.axis()), 2*(b.depth+s.axis()))
	}
	height := max(0.901*reach, reach-0.2*s.em()) // TeX may fall half an em short, which leaves digits outside
	for i, a := range f.Body {
		if middle, ok := a.Nucleus.(tex.Delimiter); ok && middle.Height == 0 && a.Sub == nil && a.Sup == nil {
			a.Nucleus = tex.Delimiter{Char: middle.Char, Height: float64(height / s.em())}
			boxes[i] = s.atom(a)
		}
	}
	b := s.delimiter(f.Left, height)
	b.add(joined(boxes, spaces), 0)
	b.add(s.delimiter(f.Right, height), 0)
	b.accent = b.width / 2
	return b
}

func (s setter) grid(g tex.Grid) box {
	inner := s
	if inner.cramped = false; s.style < tex.ScriptStyle {
		inner.style = g.Style
	}
	em := inner.em()
	cells, widths := make([][]box, len(g.Rows)), []vg.Length{}
	for i, row := range g.Rows {
		for j, cell := range row {
			if g.Equations && j%2 == 1 { // so that a relation at the start has its space
				cell = slices.Concat(tex.List{{Nucleus: tex.List{}}}, cell)
			}
			if cells[i] = append(cells[i], inner.list(cell)); j == len(widths) {
				widths = append(widths, 0)
			}
			widths[j] = max(widths[j], cells[i][j].width)
		}
	}
	var all box
	for i, row := range cells {
		line := box{height: 0.84 * em, depth: 0.36 * em}
		for j, cell := range row {
			if j > 0 && (!g.Equations || j%2 == 0) {
				line.width += em
			}
			share := map[byte]vg.Length{'c': 0.5, 'r': 1}[g.Columns[j%len(g.Columns)]]
			line.put(cell, line.width+share*(widths[j]-cell.width), 0)
			line.width += widths[j]
		}
		if i > 0 {
			all.depth += inner.pick(0.3, 0)
		}
		all.put(line, 0, -all.depth-line.height)
		all.width = max(all.width, line.width)
	}
	all.accent = all.width / 2
	return s.centered(all)
}
