//go:build !amd64.v3 && !purego

#include "textflag.h"

// TERM adds Y4 times four rows' values to their sums.
#define TERM(offset, sum) \
	VMULPD offset(SI), Y4, Y5; \
	VADDPD Y5, sum, sum

// TALLY adds to AX how many of four sums are under their thresholds.
#define TALLY(offset, sum) \
	VCMPPD    $1, offset(BX), sum, sum; \
	VMOVMSKPD sum, CX; \
	POPCNTL   CX, CX; \
	ADDQ      CX, AX

// func countAVX(blocks, w []float64, enough int) int
TEXT ·countAVX(SB), NOSPLIT, $0-64
	MOVQ blocks_base+0(FP), SI
	MOVQ blocks_len+8(FP), R8
	MOVQ w_base+24(FP), R9
	MOVQ w_len+32(FP), R10
	MOVQ enough+48(FP), R11
	LEAQ (SI)(R8*8), R8
	LEAQ (R9)(R10*8), R10
	XORQ AX, AX

block:
	CMPQ SI, R8
	JAE  done
	CMPQ AX, R11
	JGE  done
	MOVQ SI, BX
	VBROADCASTSD (R9), Y4
	VMULPD 128(SI), Y4, Y0
	VMULPD 160(SI), Y4, Y1
	VMULPD 192(SI), Y4, Y2
	VMULPD 224(SI), Y4, Y3
	ADDQ $256, SI
	LEAQ 8(R9), DI
	CMPQ DI, R10
	JAE  tally

feature:
	VBROADCASTSD (DI), Y4
	TERM(0, Y0)
	TERM(32, Y1)
	TERM(64, Y2)
	TERM(96, Y3)
	ADDQ $128, SI
	ADDQ $8, DI
	CMPQ DI, R10
	JB   feature

tally:
	TALLY(0, Y0)
	TALLY(32, Y1)
	TALLY(64, Y2)
	TALLY(96, Y3)
	JMP block

done:
	VZEROUPPER
	MOVQ AX, ret+56(FP)
	RET
