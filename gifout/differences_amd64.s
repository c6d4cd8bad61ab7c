#include "textflag.h"

#define COMPARE(offset, mask) \
	MOVOU offset(SI), X0; \
	MOVOU offset(DI), X1; \
	PCMPEQB X1, X0; \
	PMOVMSKB X0, mask; \
	SHLQ $offset, mask

// func differences(a, b *[64]byte) uint64
TEXT ·differences(SB), NOSPLIT, $0-24
	MOVQ a+0(FP), SI
	MOVQ b+8(FP), DI
	COMPARE(0, AX)
	COMPARE(16, BX)
	COMPARE(32, CX)
	COMPARE(48, DX)
	ORQ BX, AX
	ORQ DX, CX
	ORQ CX, AX
	NOTQ AX
	MOVQ AX, ret+16(FP)
	RET
