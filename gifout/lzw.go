package gifout

// Codes as the parser numbers them, before the width of a literal is known:
// palette indices come first, and dictionary entries last.
const (
	transparent = 256
	clearCode   = 257
	firstEntry  = 258
	codeLimit   = 4096

	hashBits = 13
	// probation is how many codes a full dictionary gets to show that it still pays.
	probation = 128
)

// parser cuts a delta into LZW codes (GIF89a, appendix F). It differs from the
// textbook in two ways. Its dictionary is a tree of runs, not of pixels, so a
// run of any length is matched in one step. And an unchanged pixel matches both
// its own colour and transparent, so it takes the longest of several matches.
type parser struct {
	*delta
	next  uint16                // the code of the next entry
	hash  [1 << hashBits]uint32 // prefix<<20 | colour<<12 | the entry that adds the colour
	nodes [codeLimit]node
	last  [codeLimit]uint16 // the symbol that each entry ends in
	// chains holds the codes of each chain in a block that doubles when full.
	chains [4 * codeLimit]uint16
	used   uint16 // of chains
}

// node is a literal or an entry. One that ends in another symbol than its prefix
// does heads a chain: itself, and the entries that only repeat that symbol.
type node struct {
	thenTransparent uint16 // the entry that adds a transparent pixel; 0 if none
	colors          uint16 // has bit c%16 if an entry may add colour c; saves most look-ups
	repeats         uint16 // entries in its chain after itself
	chain           uint16 // where in chains their codes are
}

// match is a string of the dictionary that fits the pixels before end.
type match struct {
	end        int32
	code, head uint16 // head begins the chain that code is in
}

func (p *parser) reset() {
	p.next, p.used = firstEntry, 0
	clear(p.hash[:])
	clear(p.nodes[:firstEntry])
}

// parse appends the codes for d, without the first clear code and the end code.
func (p *parser) parse(codes []uint16, d *delta) []uint16 {
	p.delta = d
	p.reset()
	var (
		previous           match
		clearedAt, checkAt int // pixels
		sinceClear         int // codes
	)
	for at := 0; at < len(d.pixels); {
		symbol := uint16(d.pixels[at])
		best := p.follow(symbol, at, false)
		if !d.isChanged(at) {
			if other := p.follow(transparent, at, true); other.end >= best.end {
				symbol, best = transparent, other
			}
		}
		// The decoder joins the last string to the first symbol of this one.
		if sinceClear > 0 && p.next < codeLimit {
			code, head := p.add(previous, symbol)
			// It may use that entry at once, which is how a run grows.
			if best.code == previous.code && p.fits(symbol, int(best.end)) {
				best = match{best.end + 1, code, head}
			}
		}
		codes = append(codes, best.code)
		previous, at = best, int(best.end)

		// A full dictionary is kept while it does better than it did on average,
		// which is about what a new one would do.
		if sinceClear++; sinceClear%probation == 0 {
			if p.next == codeLimit && int64(at-checkAt)*int64(sinceClear) < int64(at-clearedAt)*probation && at < len(d.pixels) {
				codes = append(codes, clearCode)
				p.reset()
				clearedAt, sinceClear = at, 0
			}
			checkAt = at
		}
	}
	return codes
}

// fits reports whether there is a pixel at that place which symbol can stand for.
func (p *parser) fits(symbol uint16, at int) bool {
	if symbol == transparent {
		return !p.isChanged(at)
	}
	return at < len(p.pixels) && uint16(p.pixels[at]) == symbol
}

// follow returns the longest match that goes through head, whose last symbol
// stands for the pixel at the given place.
func (p *parser) follow(head uint16, at int, isTransparent bool) match {
	var best match
	for {
		code, length := head, 1
		if n := &p.nodes[head]; n.repeats > 0 {
			if isTransparent {
				length = p.unchangedRun(at, int(n.repeats)+1)
			} else {
				length = p.flatRun(at, int(n.repeats)+1)
			}
			if length > 1 {
				code = p.chains[int(n.chain)+length-2]
			}
		}
		at += length
		if int32(at) > best.end {
			best = match{int32(at), code, head}
		}
		if at == len(p.pixels) {
			return best
		}

		n := &p.nodes[code]
		var own uint16
		if color := p.pixels[at]; n.colors>>(color%16)&1 != 0 {
			own = uint16(*p.slot(code, color)) % codeLimit
		}
		if n.thenTransparent == 0 || p.isChanged(at) {
			if own == 0 {
				return best
			}
			head, isTransparent = own, false
			continue
		}
		if own != 0 {
			if other := p.follow(own, at, false); other.end > best.end {
				best = other
			}
		}
		head, isTransparent = n.thenTransparent, true
	}
}

// slot returns the place in the hash table that has, or would have, the entry
// that adds a colour to prefix.
func (p *parser) slot(prefix uint16, color byte) *uint32 {
	key := uint32(prefix)<<8 | uint32(color)
	for i := key * 0x9e3779b1 >> (32 - hashBits); ; i++ {
		if slot := &p.hash[i%uint32(len(p.hash))]; *slot == 0 || *slot>>12 == key {
			return slot
		}
	}
}

// add enters the string of m followed by symbol, and returns its code and the
// head of its chain. The string is new, or m would be longer.
func (p *parser) add(m match, symbol uint16) (code, head uint16) {
	code = p.next
	p.next++
	p.nodes[code] = node{}
	p.last[code] = symbol
	switch prefix := &p.nodes[m.code]; {
	case symbol == m.head || m.head >= firstEntry && symbol == p.last[m.head]:
		run := &p.nodes[m.head]
		if n := run.repeats; n&(n-1) == 0 {
			copy(p.chains[p.used:], p.chains[run.chain:run.chain+n])
			run.chain = p.used
			p.used += max(2*n, 1)
		}
		p.chains[run.chain+run.repeats] = code
		run.repeats++
		return code, m.head
	case symbol == transparent:
		prefix.thenTransparent = code
	default:
		prefix.colors |= 1 << (symbol % 16)
		*p.slot(m.code, byte(symbol)) = uint32(m.code)<<20 | uint32(symbol)<<12 | uint32(code)
	}
	return code, code
}
