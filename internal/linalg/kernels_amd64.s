//go:build !purego

#include "textflag.h"

// Four lanes on, then four off: a window of it masks the last columns of a row.
DATA lanes<>+0(SB)/8, $-1
DATA lanes<>+8(SB)/8, $-1
DATA lanes<>+16(SB)/8, $-1
DATA lanes<>+24(SB)/8, $-1
GLOBL lanes<>(SB), RODATA|NOPTR, $64

// In all three kernels R8 and R9 are one and three rows of a, in bytes.

// func mulVec(dst, a *float64, stride, fours int, x *float64, cols int)
TEXT ·mulVec(SB), NOSPLIT, $0-48
	MOVQ    dst+0(FP), DI
	MOVQ    a+8(FP), SI
	MOVQ    stride+16(FP), R8
	MOVQ    fours+24(FP), R10
	MOVQ    x+32(FP), DX
	MOVQ    cols+40(FP), R11
	SHLQ    $3, R8
	LEAQ    (R8)(R8*2), R9
	MOVQ    R11, R12
	ANDQ    $3, R12
	NEGQ    R12
	LEAQ    lanes<>+32(SB), AX
	VMOVDQU (AX)(R12*8), Y9
	SHRQ    $2, R11

rows:
	VXORPD Y0, Y0, Y0
	VXORPD Y1, Y1, Y1
	VXORPD Y2, Y2, Y2
	VXORPD Y3, Y3, Y3
	MOVQ   SI, AX
	MOVQ   DX, BX
	MOVQ   R11, CX
	TESTQ  CX, CX
	JZ     tail

columns:
	VMOVUPD     (BX), Y4
	VFMADD231PD (AX), Y4, Y0
	VFMADD231PD (AX)(R8*1), Y4, Y1
	VFMADD231PD (AX)(R8*2), Y4, Y2
	VFMADD231PD (AX)(R9*1), Y4, Y3
	ADDQ        $32, AX
	ADDQ        $32, BX
	DECQ        CX
	JNZ         columns

tail:
	TESTQ       R12, R12
	JZ          sum
	VMASKMOVPD  (BX), Y9, Y4
	VMASKMOVPD  (AX), Y9, Y5
	VMASKMOVPD  (AX)(R8*1), Y9, Y6
	VMASKMOVPD  (AX)(R8*2), Y9, Y7
	VMASKMOVPD  (AX)(R9*1), Y9, Y8
	VFMADD231PD Y5, Y4, Y0
	VFMADD231PD Y6, Y4, Y1
	VFMADD231PD Y7, Y4, Y2
	VFMADD231PD Y8, Y4, Y3

sum:
	VHADDPD    Y1, Y0, Y0
	VHADDPD    Y3, Y2, Y2
	VPERM2F128 $0x20, Y2, Y0, Y1
	VPERM2F128 $0x31, Y2, Y0, Y3
	VADDPD     Y1, Y3, Y0
	VMOVUPD    Y0, (DI)
	ADDQ       $32, DI
	LEAQ       (SI)(R8*4), SI
	DECQ       R10
	JNZ        rows
	VZEROUPPER
	RET

// func addMulVecTrans(dst, a *float64, stride, fours int, x *float64, cols int)
TEXT ·addMulVecTrans(SB), NOSPLIT, $0-48
	MOVQ dst+0(FP), DI
	MOVQ a+8(FP), SI
	MOVQ stride+16(FP), R8
	MOVQ fours+24(FP), R10
	MOVQ x+32(FP), DX
	MOVQ cols+40(FP), R11
	SHLQ $3, R8
	LEAQ (R8)(R8*2), R9

rows:
	VBROADCASTSD (DX), Y0
	VBROADCASTSD 8(DX), Y1
	VBROADCASTSD 16(DX), Y2
	VBROADCASTSD 24(DX), Y3
	MOVQ         SI, AX
	MOVQ         DI, BX
	MOVQ         R11, CX
	JMP          more

columns:
	VMULPD      (AX), Y0, Y4
	VFMADD231PD (AX)(R8*1), Y1, Y4
	VFMADD231PD (AX)(R8*2), Y2, Y4
	VFMADD231PD (AX)(R9*1), Y3, Y4
	VADDPD      (BX), Y4, Y4
	VMOVUPD     Y4, (BX)
	ADDQ        $32, AX
	ADDQ        $32, BX

more:
	SUBQ $4, CX
	JGE  columns
	ADDQ $4, CX
	JZ   next

tail:
	VMULSD      (AX), X0, X4
	VFMADD231SD (AX)(R8*1), X1, X4
	VFMADD231SD (AX)(R8*2), X2, X4
	VFMADD231SD (AX)(R9*1), X3, X4
	VADDSD      (BX), X4, X4
	VMOVSD      X4, (BX)
	ADDQ        $8, AX
	ADDQ        $8, BX
	DECQ        CX
	JNZ         tail

next:
	ADDQ $32, DX
	LEAQ (SI)(R8*4), SI
	DECQ R10
	JNZ  rows
	VZEROUPPER
	RET

// ROW adds an entry of a, times the eight of b in Y8 and Y9, to a row of the tile.
#define ROW(entry, left, right) \
	VBROADCASTSD entry, Y10;    \
	VFMADD231PD  Y8, Y10, left; \
	VFMADD231PD  Y9, Y10, right

// func mulTile(tile *[32]float64, a *float64, across, along int, b *float64, stride, depth int)
TEXT ·mulTile(SB), NOSPLIT, $0-56
	MOVQ   tile+0(FP), DI
	MOVQ   a+8(FP), SI
	MOVQ   across+16(FP), R8
	MOVQ   along+24(FP), R10
	MOVQ   b+32(FP), BX
	MOVQ   stride+40(FP), R11
	MOVQ   depth+48(FP), CX
	SHLQ   $3, R8
	LEAQ   (R8)(R8*2), R9
	VXORPD Y0, Y0, Y0
	VXORPD Y1, Y1, Y1
	VXORPD Y2, Y2, Y2
	VXORPD Y3, Y3, Y3
	VXORPD Y4, Y4, Y4
	VXORPD Y5, Y5, Y5
	VXORPD Y6, Y6, Y6
	VXORPD Y7, Y7, Y7

deeper:
	VMOVUPD (BX), Y8
	VMOVUPD 32(BX), Y9
	ROW((SI), Y0, Y1)
	ROW((SI)(R8*1), Y2, Y3)
	ROW((SI)(R8*2), Y4, Y5)
	ROW((SI)(R9*1), Y6, Y7)
	LEAQ    (SI)(R10*8), SI
	LEAQ    (BX)(R11*8), BX
	DECQ    CX
	JNZ     deeper

	VMOVUPD Y0, (DI)
	VMOVUPD Y1, 32(DI)
	VMOVUPD Y2, 64(DI)
	VMOVUPD Y3, 96(DI)
	VMOVUPD Y4, 128(DI)
	VMOVUPD Y5, 160(DI)
	VMOVUPD Y6, 192(DI)
	VMOVUPD Y7, 224(DI)
	VZEROUPPER
	RET

// func Prefetch(v []float64)
TEXT ·Prefetch(SB), NOSPLIT, $0-24
	MOVQ v_base+0(FP), AX
	MOVQ v_len+8(FP), CX
	LEAQ -8(AX)(CX*8), CX

line:
	PREFETCHT0 (AX)
	ADDQ       $64, AX
	CMPQ       AX, CX
	JLT        line
	PREFETCHT0 (CX)
	RET

// func decay(v *float64, fours int, constants *[18]float64)
TEXT ·decay(SB), NOSPLIT, $0-24
	MOVQ         v+0(FP), DI
	MOVQ         fours+8(FP), CX
	MOVQ         constants+16(FP), SI
	VPCMPEQQ     Y15, Y15, Y15
	VPSLLQ       $63, Y15, Y15   // the sign bit
	VBROADCASTSD (SI), Y14       // the least x
	VBROADCASTSD 8(SI), Y13      // log₂e
	VBROADCASTSD 16(SI), Y12     // the rounding constant
	VBROADCASTSD 24(SI), Y11     // ln 2, its high part
	VBROADCASTSD 32(SI), Y10     // and its low part

#define TERM(offset) \
	VBROADCASTSD offset(SI), Y5; \
	VFMADD213PD  Y5, Y1, Y4

next:
	VMOVUPD      (DI), Y0
	VORPD        Y15, Y0, Y1       // x = −|v|
	VANDPD       Y15, Y0, Y0
	VCMPPD       $1, Y14, Y1, Y6   // whether e^x underflows
	VMOVAPD      Y12, Y2
	VFMADD231PD  Y13, Y1, Y2
	VSUBPD       Y12, Y2, Y3       // k, the whole number nearest x·log₂e
	VFNMADD231PD Y11, Y3, Y1
	VFNMADD231PD Y10, Y3, Y1       // r = x − k·ln 2
	VPSLLQ       $52, Y2, Y2       // 2^k
	VBROADCASTSD 40(SI), Y4
	TERM(48)
	TERM(56)
	TERM(64)
	TERM(72)
	TERM(80)
	TERM(88)
	TERM(96)
	TERM(104)
	TERM(112)
	TERM(120)
	TERM(128)
	TERM(136)
	VMULPD       Y2, Y4, Y4
	VANDNPD      Y4, Y6, Y4
	VORPD        Y0, Y4, Y4
	VMOVUPD      Y4, (DI)
	ADDQ         $32, DI
	DECQ         CX
	JNZ          next
	VZEROUPPER
	RET
