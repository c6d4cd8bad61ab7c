package tex

import (
	"strings"
	"sync"
	"unicode/utf8"
)

// Each word is a command and then its character.
var symbolsByClass = [...]string{
	Ordinary: `alphaα betaβ gammaγ deltaδ epsilonϵ varepsilonε zetaζ etaη thetaθ varthetaϑ iotaι kappaκ lambdaλ muμ nuν xiξ omicronο
		piπ varpiϖ rhoρ varrhoϱ sigmaσ varsigmaς tauτ upsilonυ phiϕ varphiφ chiχ psiψ omegaω
		GammaΓ DeltaΔ ThetaΘ LambdaΛ XiΞ PiΠ SigmaΣ UpsilonΥ PhiΦ PsiΨ OmegaΩ
		ellℓ hbarℏ imath𝚤 jmath𝚥 partial∂ nabla∇ infty∞ prime′ top⊤ bot⊥ intercal⊺ forall∀ exists∃ nexists∄ neg¬ lnot¬ emptyset∅ varnothing∅
		angle∠ triangle△ square□ Box□ checkmark✓ degree° vdots⋮ vert| Vert‖ backslash\ alephℵ Reℜ Imℑ`,
	Operator: `sum∑ prod∏ coprod∐ int∫ iint∬ oint∮ bigcup⋃ bigcap⋂ bigoplus⨁ bigotimes⨂ bigvee⋁ bigwedge⋀`,
	Binary: `pm± mp∓ times× div÷ cdot⋅ ast∗ star⋆ circ∘ bullet∙ oplus⊕ ominus⊖ otimes⊗ odot⊙ cup∪ cap∩ setminus∖
		wedge∧ land∧ vee∨ lor∨ dagger† diamond⋄`,
	Relation: `le≤ leq≤ ge≥ geq≥ leqslant⩽ geqslant⩾ lt< gt> ne≠ neq≠ ll≪ gg≫ approx≈ sim∼ simeq≃ cong≅ equiv≡ propto∝ doteq≐ triangleq≜ coloneqq≔
		lesssim≲ gtrsim≳ prec≺ succ≻ preceq⪯ succeq⪰ in∈ notin∉ ni∋ subset⊂ supset⊃ subseteq⊆ supseteq⊇ mid∣ parallel∥ perp⟂
		to→ rightarrow→ gets← leftarrow← leftrightarrow↔ Rightarrow⇒ Leftarrow⇐ Leftrightarrow⇔ longrightarrow⟶ longleftarrow⟵
		Longrightarrow⟹ implies⟹ Longleftrightarrow⟺ iff⟺ mapsto↦ uparrow↑ downarrow↓ nearrow↗ searrow↘ therefore∴ because∵`,
	Opening:     `lbrace{ lbrack[ langle⟨ lfloor⌊ lceil⌈ llbracket⟦ lvert| lVert‖`,
	Closing:     `rbrace} rbrack] rangle⟩ rfloor⌋ rceil⌉ rrbracket⟧ rvert| rVert‖`,
	Punctuation: `colon:`,
	Inner:       `ldots… dots… cdots⋯ ddots⋱`,
}

// Operators that are upright words. The second kind takes limits in display style.
const (
	functions      = "arccos arcsin arctan arg cos cosh cot csc deg diag dim exp ker lg ln log rank sec sgn sign sin sinh softmax tan tanh tr"
	limitFunctions = "argmax argmin det gcd inf lim max min Pr sup"
)

const delimiters = `()[]{}|‖⟨⟩⌊⌋⌈⌉⟦⟧/\`

type symbolTables struct {
	named   map[string]Atom
	classes map[rune]Class
}

var symbols = sync.OnceValue(func() symbolTables {
	t := symbolTables{make(map[string]Atom, 256), make(map[rune]Class, 256)}
	for class, chars := range [...]string{Ordinary: "|‖", Binary: "+−", Relation: "=:", Opening: "(", Closing: ")!?", Punctuation: ",;"} {
		for _, r := range chars {
			t.classes[r] = Class(class)
		}
	}
	for class, words := range symbolsByClass {
		for word := range strings.FieldsSeq(words) {
			r, size := utf8.DecodeLastRuneInString(word)
			t.named[word[:len(word)-size]] = Atom{Nucleus: Symbol{Char: r}, Class: Class(class)}
			if _, known := t.classes[r]; !known {
				t.classes[r] = Class(class)
			}
		}
	}
	t.named["{"], t.named["}"], t.named["|"] = t.named["lbrace"], t.named["rbrace"], t.named["Vert"]
	for _, r := range "$%&#_" {
		t.named[string(r)] = Atom{Nucleus: Symbol{Char: r}}
	}
	for name, width := range map[string]float64{",": 3, ":": 4, ">": 4, ";": 5, "!": -3, " ": 6, "enspace": 9, "quad": 18, "qquad": 36} {
		t.named[name] = Atom{Nucleus: Space{width}, Class: Glue}
	}
	for style, name := range [...]string{"displaystyle", "textstyle", "scriptstyle", "scriptscriptstyle"} {
		t.named[name] = Atom{Nucleus: Style(style), Class: Glue}
	}
	for limits, names := range [...]string{NoLimits: functions, DisplayLimits: limitFunctions} {
		for name := range strings.FieldsSeq(names) {
			t.named[name] = Atom{Nucleus: upright(name), Class: Operator, Limits: Limits(limits)}
		}
	}
	return t
})

func upright(word string) List {
	list := make(List, len(word))
	for i, r := range word {
		list[i].Nucleus = Symbol{r, Roman}
	}
	return list
}
