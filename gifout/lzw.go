package gifout

import (
	"encoding/binary"
	"math/bits"
)

// Codes as they are numbered until the width of a literal is known.
const (
	clearCode  = 256
	firstEntry = 258
	codeLimit  = 4096

	hashBits = 13
	// probation is how many codes a full dictionary gets to show that it still pays.
	probation = 128
)

// lzw compresses as GIF89a's appendix F says, but takes runs rather than pixels
// and matches a run against the dictionary in one step, however long it is. For
// that the dictionary is kept in chains: an entry that ends in a new symbol heads
// one, and the entries that only repeat that symbol follow it.
type lzw struct {
	codes []uint16

	// The string matched so far is head followed by depth repeats of symbol.
	head, depth, symbol uint16
	matched             uint16 // its code

	next    uint16                // the code of the next entry
	heads   [1 << hashBits]uint32 // prefix<<20 | symbol<<12 | the entry that joins them
	chains  [codeLimit]chain      // by head
	repeats [4 * codeLimit]uint16 // each chain's codes, in a block that doubles when full
	used    uint16                // of repeats

	// How far the input and the codes had got, for judging a full dictionary.
	pixels               int64
	cleared, lastChecked progress
}

type chain struct{ start, length uint16 }

type progress struct{ pixels, codes int64 }

// noSymbol is the symbol before the first pixel.
const noSymbol = 0xffff

func (z *lzw) reset() {
	z.codes, z.symbol, z.pixels = z.codes[:0], noSymbol, 0
	z.clear()
}

func (z *lzw) clear() {
	z.codes = append(z.codes, clearCode)
	z.next, z.used = firstEntry, 0
	clear(z.heads[:])
	clear(z.chains[:clearCode])
	z.cleared = progress{z.pixels, int64(len(z.codes))}
	z.lastChecked = progress{}
}

// put adds a run of n pixels, at least one.
func (z *lzw) put(index uint8, n int) {
	symbol := uint16(index)
	z.pixels += int64(n)
	if symbol != z.symbol {
		head := symbol
		if z.symbol != noSymbol {
			code := z.matched
			key := uint32(code)<<8 | uint32(symbol)
			slot := key * 0x9e3779b1 >> (32 - hashBits)
			for z.heads[slot] != 0 && z.heads[slot]>>12 != key {
				slot = (slot + 1) % (1 << hashBits)
			}
			if found := z.heads[slot]; found != 0 {
				head = uint16(found % codeLimit)
			} else if z.codes = append(z.codes, code); z.next < codeLimit {
				z.heads[slot] = key<<12 | uint32(z.next)
				z.chains[z.next] = chain{}
				z.next++
			} else {
				z.judge()
			}
		}
		z.head, z.depth, z.symbol, z.matched = head, 0, symbol, head
		n--
	}
	for n > 0 {
		c := &z.chains[z.head]
		room := int(c.length - z.depth)
		if n <= room {
			z.depth += uint16(n)
			z.matched = z.repeats[c.start+z.depth-1]
			return
		}
		if c.length > 0 {
			z.matched = z.repeats[c.start+c.length-1]
		}
		if z.codes = append(z.codes, z.matched); z.next < codeLimit {
			z.lengthen(c)
		} else {
			z.judge()
		}
		z.head, z.depth, z.matched = symbol, 0, symbol
		n -= room + 1
	}
}

// lengthen makes the next entry the end of a chain.
func (z *lzw) lengthen(c *chain) {
	if c.length&(c.length-1) == 0 {
		copy(z.repeats[z.used:], z.repeats[c.start:c.start+c.length])
		c.start = z.used
		z.used += max(2*c.length, 1)
	}
	z.repeats[c.start+c.length] = z.next
	c.length++
	z.next++
}

// judge keeps a full dictionary while it does better than it has on average,
// which is about what a new one would do.
func (z *lzw) judge() {
	now := progress{z.pixels, int64(len(z.codes))}
	recent := now.codes - z.lastChecked.codes
	switch {
	case z.lastChecked.codes == 0:
		z.lastChecked = now
	case recent < probation:
	case (now.pixels-z.lastChecked.pixels)*(now.codes-z.cleared.codes) < (now.pixels-z.cleared.pixels)*recent:
		z.clear()
	default:
		z.lastChecked = now
	}
}

// finish appends the compressed bytes to dst, and returns the width of a literal:
// the least that the image's indices need, since every code grows from it.
func (z *lzw) finish(dst []byte) ([]byte, int) {
	z.codes = append(z.codes, z.matched)
	var indices uint16
	for _, code := range z.codes {
		if code < clearCode {
			indices |= code
		}
	}
	const maxWidth = 12
	var (
		literalWidth = max(2, bits.Len16(indices))
		end          = uint64(1)<<literalWidth + 1
		width        = uint(literalWidth + 1)
		highest      = end // the highest code that the decoder would accept
		pending      uint64
		count        uint // of bits pending
	)
	for _, code := range z.codes {
		value := uint64(code)
		if code >= clearCode {
			value += end - 1 - clearCode
		}
		pending |= value << (count % 64)
		if count += width; count >= 32 {
			dst = binary.LittleEndian.AppendUint32(dst, uint32(pending))
			pending >>= 32
			count -= 32
		}
		if highest++; code == clearCode {
			width, highest = uint(literalWidth+1), end
		} else if highest>>(width%64) != 0 && width < maxWidth {
			width++
		}
	}
	size := len(dst) + int(count+width+7)/8
	return binary.LittleEndian.AppendUint64(dst, pending|end<<count)[:size], literalWidth
}
