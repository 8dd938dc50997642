# Written for these tests, to hold one of each shape of line.
	.globl	count
count:
	lock xaddl	%eax, -4(%rbp)          # AT&T
	callq	puts@PLT
	jne	.LBB0_2
.LBB0_2: vmovups	ymm0, ymmword ptr [rip + table]
	ldr	w8, [x9, #16]                   // AArch64
	bl	_puts                           ; on Apple's
	add	v0.4s, v1.4s, v2.4s, lsl #2
	lw	a0, %pcrel_lo(.Lpcrel_hi1)(a0)  # RISC-V
	pophi	{r7, pc}                @ ARM
	s_load_dwordx2 s[2:3], s[0:1], 0x0 offset:16 ; AMDGPU
--:-:1:-:2	@!P0 IMAD.SHL.U32 R0, R36.reuse, 0x8, RZ;
        /*0010*/                   S2R R2, SR_TID.X ;
