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
