; Inline assembly, and the intrinsics that stand for one instruction.
module asm ".macro triple register"
module asm "leal (\\register, \\register, 2), %eax"
module asm ".endm"

define i32 @tied(i32 %a, i32 %b) {
  %r = call i32 asm "subl $2, $0; addl $3, $0", "=r,0,r,i,~{flags}"(i32 %a, i32 %b, i32 100)
  %s = add i32 %r, %a
  ret i32 %s
}

define i64 @early(i64 %a, i64 %b) {
  %r = call i64 asm "movq $1, $0\0A\09shlq $$4, $0\0A\09addq $2, $0", "=&r,r,r"(i64 %a, i64 %b)
  ret i64 %r
}

define i64 @fixed(i64 %a, i64 %b) {
  %p = call { i64, i64 } asm "mulq $3", "={ax},={dx},0,rm,~{flags}"(i64 %a, i64 %b)
  %high = extractvalue { i64, i64 } %p, 1
  ret i64 %high
}

define i64 @clobbers(i64 %a) {
  %t = call i32 asm sideeffect "triple ${1:q}; xorl %ebx, %ebx; xorl %edi, %edi; xorl %r12d, %r12d",
      "={eax},r,~{rbx},~{rdi},~{r12},~{flags}"(i64 %a)
  %wide = zext i32 %t to i64
  %r = add i64 %wide, %a
  ret i64 %r
}

define i16 @modifiers(i16 %a) {
  %r = call i16 asm "xchgb ${0:b}, ${0:h}; addw $$${2:c}, ${0:w}", "=Q,0,n"(i16 %a, i32 1)
  ret i16 %r
}

define zeroext i1 @in_memory(ptr %p, i32 %n) {
  %zero = call i8 asm "subl $2, $1", "={@ccz},=*m,ir,*m"(ptr elementtype(i32) %p, i32 %n, ptr elementtype(i32) %p)
  %r = trunc i8 %zero to i1
  ret i1 %r
}

; The same value is in a tied, early-clobbered operand and in a plain one.
define i64 @tied_early(i64 %a) {
  %r = call i64 asm "shlq $$4, $0; addq $2, $0", "=&r,0,r"(i64 %a, i64 %a)
  ret i64 %r
}

define void @tied_in_memory(ptr %p, i32 %n) {
  call void asm "incl $0", "=*m|r,0"(ptr elementtype(i32) %p, i32 %n)
  ret void
}

define i64 @carries(i64 %a) {
  %carry = trunc i64 %a to i8
  %both = call { i8, i64 } @llvm.x86.addcarry.64(i8 %carry, i64 %a, i64 %a)
  %sum = extractvalue { i8, i64 } %both, 1
  ret i64 %sum
}

define double @in_xmm(double %x) {
  %root = call double asm "sqrtsd $1, $0", "=x,x"(double %x)
  %minus = call double asm inteldialect "btc $0, 63", "=r,0"(double %root)
  ret double %minus
}

define x86_fp80 @on_x87(x86_fp80 %x, x86_fp80 %power) {
  %scaled = call x86_fp80 asm "fscale", "={st},0,{st(1)}"(x86_fp80 %x, x86_fp80 %power)
  %r = call x86_fp80 asm "faddp", "={st},0,{st(1)},~{st(1)}"(x86_fp80 %scaled, x86_fp80 %x)
  ret x86_fp80 %r
}

define float @narrow_on_x87(double %x, float %power) {
  %root = call double asm "fsqrt", "={st},0"(double %x)
  %scaled = call float asm "fscale", "={st},0,{st(1)}"(double %root, float %power)
  ret float %scaled
}

; Two edges lead from the assembly to one phi, and its outputs are read on all three.
define i64 @goto_with_outputs(i32 %x) {
entry:
  %pair = callbr { i32, i64 } asm "movl $2, $0; movq $$100, $1; testl $0, $0; js ${3:l}; jz ${4:l}", "=&r,=&r,r,!i,!i"(i32 %x)
      to label %join [label %join, label %zero]
zero:
  br label %join
join:
  %extra = phi i64 [ 1000, %zero ], [ 0, %entry ], [ 0, %entry ]
  %copy = extractvalue { i32, i64 } %pair, 0
  %hundred = extractvalue { i32, i64 } %pair, 1
  %wide = sext i32 %copy to i64
  %sum = add i64 %wide, %hundred
  %r = add i64 %sum, %extra
  ret i64 %r
}

define i32 @goto(i32 %x) {
  callbr void asm "testl $0, $0; js ${1:l}", "r,!i"(i32 %x) to label %plus [label %minus]
plus:
  ret i32 1
minus:
  ret i32 -1
}

define i32 @signs(<16 x i8> %bytes, ptr %p) {
  call void @llvm.prefetch.p0(ptr %p, i32 0, i32 3, i32 1)
  %mask = call i32 @llvm.x86.sse2.pmovmskb.128(<16 x i8> %bytes)
  ret i32 %mask
}

define i32 @naked(i32 %a, i32 %b) naked "frame-pointer"="all" {
  call void asm sideeffect "leal (%rdi, %rsi), %eax; ret", ""()
  unreachable
}

define void @trap() {
  call void @llvm.trap()
  unreachable
}

; A set of codes: the number if it is in range, else the register whose name has an x or an i.
define i32 @code_sets(i32 %a, i32 %count) {
  %b = call i32 asm "shll ${2:b}, $0", "=r,0,I{cx},~{flags}"(i32 %a, i32 %count)
  %c = call i32 asm "shll ${2:b}, $0", "=r,0,{cx}I,~{flags}"(i32 %b, i32 1)
  %d = call i32 asm "addl $2, $0; addl %edx, $0", "=&r,0,N{dx},~{flags}"(i32 %c, i32 1000)
  %e = call i32 asm "movl %edi, %eax", "={ax}{dx},{di}m"(i32 %d)
  ret i32 %e
}

; No register holds three bytes, so the second alternative is taken, and the fourth byte stays.
define void @alternatives(ptr %p) {
  call void asm "incb $0", "=*r|m,*0,~{flags}"(ptr elementtype([3 x i8]) %p, ptr elementtype([3 x i8]) %p)
  call void asm sideeffect "", "r|m"(i128 1)
  ret void
}
