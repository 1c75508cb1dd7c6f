%pair = type { i32, [2 x double] }

@table = internal constant [2 x i16] [i16 1, i16 -1], align 2

define i64 @integers(i32 noundef %a, i32 %0, ptr %p) {
  %sum = add nuw nsw i32 %a, %0
  %2 = lshr exact i32 %sum, 3
  %7 = or disjoint i32 %2, -8
  %less = icmp samesign ult i32 %7, 100
  %pick = select i1 %less, i32 %a, i32 poison
  %wide = zext nneg i32 %pick to i128
  %big = mul i128 %wide, 36893488147419103232
  %low = trunc nuw i128 %big to i64
  %still = freeze i64 %low
  %at = ptrtoint ptr %p to i64
  %mix = xor i64 %at, ptrtoint (ptr getelementptr inbounds (i8, ptr @table, i64 2) to i64)
  %size = call i64 @llvm.abs.i64(i64 %mix, i1 true)
  %both = call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %size, i64 %still)
  %first = extractvalue { i64, i1 } %both, 0
  ret i64 %first
}

define double @floats(float %x, half %h, x86_fp80 %l, fp128 %q, ppc_fp128 %d, bfloat %b) {
entry:
  %neg = fneg nnan nsz float %x
  %tenth = fmul fast float %neg, 0x3FB99999A0000000
  %h2 = fadd half %h, 0xH3C00
  %b2 = fadd bfloat %b, 0xR3F80
  %l2 = fsub x86_fp80 %l, 0xK3FFF8000000000000000
  %q2 = fdiv fp128 %q, 0xL00000000000000003FFF000000000000
  %d2 = frem ppc_fp128 %d, 0xM3FF00000000000000000000000000000
  %odd = fcmp ninf uno float %tenth, -0.000000e+00
  %nan = call i1 @llvm.is.fpclass.f32(float %x, i32 3)
  %wide = fpext float %tenth to double
  %least = tail call nsz noundef double @llvm.minnum.f64(double noundef %wide, double 2.500000e-01)
  ret double %least
}

define double @strict(double %x) #0 {
  %sum = call double @llvm.experimental.constrained.fadd.f64(double %x, double %x, metadata !"round.upward", metadata !"fpexcept.maytrap") #0
  %less = call i1 @llvm.experimental.constrained.fcmps.f64(double %sum, double %x, metadata !"olt", metadata !"fpexcept.strict") #0
  ret double %sum
}

define <2 x i8> @vectors(<2 x i8> %v, <vscale x 4 x i32> %s, <2 x ptr> %ps) {
  %a = add <2 x i8> %v, splat (i8 3)
  %b = and <2 x i8> %a, <i8 1, i8 poison>
  %lane = extractelement <2 x i8> %b, i64 1
  %c = insertelement <2 x i8> zeroinitializer, i8 %lane, i32 0
  %d = shufflevector <2 x i8> %c, <2 x i8> undef, <2 x i32> <i32 3, i32 0>
  %e = shl <vscale x 4 x i32> %s, splat (i32 1)
  %f = getelementptr i8, <2 x ptr> %ps, <2 x i8> %d
  %g = bitcast <2 x i8> %d to i16
  ret <2 x i8> %d
}

define void @memory(ptr %p, i64 %n) {
  %slot = alloca %pair, align 8
  %many = alloca i8, i64 %n, align 16
  %far = addrspacecast ptr %p to ptr addrspace(3)
  %field = getelementptr inbounds nuw %pair, ptr %slot, i64 0, i32 1, i64 %n
  %old = load volatile i32, ptr addrspace(3) %far, align 4, !range !0, !noundef !1
  %new = insertvalue %pair { i32 1, [2 x double] zeroinitializer }, double 1.000000e+00, 1, 0
  store %pair %new, ptr %slot, align 8
  store [3 x i8] c"a;\00", ptr %many, align 1
  store atomic i32 %old, ptr %p syncscope("singlethread") release, align 4
  %seen = cmpxchg weak volatile ptr %p, i32 %old, i32 0 acq_rel monotonic, align 4
  %before = atomicrmw volatile umax ptr %p, i64 %n seq_cst, align 8
  %next = va_arg ptr %p, i32
  fence acquire
  ret void
}

declare i64 @llvm.abs.i64(i64, i1 immarg)

declare { i64, i1 } @llvm.umul.with.overflow.i64(i64, i64)

declare double @llvm.minnum.f64(double, double)

attributes #0 = { strictfp }

!0 = !{i32 0, i32 10}
!1 = !{}
