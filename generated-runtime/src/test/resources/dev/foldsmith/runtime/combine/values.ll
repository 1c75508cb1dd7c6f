; Constants, dead code and the order of operands.
declare void @use(i32)
declare i32 @pure(i32) memory(none) nounwind willreturn
declare i32 @may_loop(i32) memory(none) nounwind

define i32 @constants() {
  %a = add i32 2, 3
  %b = shl i32 %a, 2
  ret i32 %b
}
define i32 @constants.folded() {
  ret i32 20
}

define void @dead(i32 %x, ptr %p) {
  %a = sdiv i32 1, %x
  %b = call i32 @pure(i32 %a)
  %c = load i32, ptr %p
  %d = load volatile i32, ptr %p
  %e = call i32 @may_loop(i32 %x)
  ret void
}
define void @dead.folded(i32 %x, ptr %p) {
  %d = load volatile i32, ptr %p
  %e = call i32 @may_loop(i32 %x)
  ret void
}

define i1 @simpler_to_the_right(i32 %x, i8 %y) {
  %a = add i32 7, %x
  %wide = zext i8 %y to i32
  %b = mul i32 %wide, %a
  %c = call i32 @llvm.smin.i32(i32 3, i32 %b)
  %d = sub i32 9, %c
  %e = icmp ult i32 5, %d
  ret i1 %e
}
define i1 @simpler_to_the_right.folded(i32 %x, i8 %y) {
  %a = add i32 %x, 7
  %wide = zext i8 %y to i32
  %b = mul i32 %a, %wide
  %c = call i32 @llvm.smin.i32(i32 %b, i32 3)
  %d = sub i32 9, %c
  %e = icmp ugt i32 %d, 5
  ret i1 %e
}

define double @strict_code_keeps_its_arithmetic() strictfp {
  %a = call double @llvm.sqrt.f64(double 2.000000e+00) strictfp
  ret double %a
}

declare i32 @llvm.smin.i32(i32, i32)
declare double @llvm.sqrt.f64(double)

define nofpclass(ninf) float @arm_is_not_demanded(i1 %c, float %x) {
  %choice = select i1 %c, float %x, float 0x7FF0000000000000
  %minus = fneg float %choice
  ret float %minus
}
define nofpclass(ninf) float @arm_is_not_demanded.folded(i1 %c, float %x) {
  %minus = fneg float %x
  ret float %minus
}

define nofpclass(pinf) float @arm_is_demanded(i1 %c, float %x) {
  %choice = select i1 %c, float %x, float 0x7FF0000000000000
  %minus = fneg float %choice
  ret float %minus
}

define nofpclass(ninf nnorm nsub nzero) float @nan_keeps_a_copied_sign(float %x, float %y) {
  %copy = call float @llvm.copysign.f32(float %x, float %y)
  ret float %copy
}

define nofpclass(nan pinf pnorm psub pzero) float @zero_stays_negative(float %x, float %y) {
  %copy = call nsz float @llvm.copysign.f32(float %x, float %y)
  ret float %copy
}
define nofpclass(nan pinf pnorm psub pzero) float @zero_stays_negative.folded(float %x, float %y) {
  %fs.4 = call float @llvm.fabs.f32(float %x)
  %fs.5 = fneg float %fs.4
  ret float %fs.5
}

; What may be undef is not read twice.
define i8 @index_is_read_once(<2 x i8> %x, <2 x i8> %y, i8 %s, i1 %i) {
  %first = insertelement <2 x i8> poison, i8 %s, i64 0
  %splat = shufflevector <2 x i8> %first, <2 x i8> poison, <2 x i32> zeroinitializer
  %sum = add <2 x i8> %x, %splat
  %mixed = xor <2 x i8> %sum, %y
  %lane = extractelement <2 x i8> %mixed, i1 %i
  ret i8 %lane
}

define <4 x i8> @scalar_is_read_once(<4 x i8> %v, i8 %s) {
  %first = insertelement <4 x i8> poison, i8 %s, i64 0
  %splat = shufflevector <4 x i8> %first, <4 x i8> poison, <4 x i32> zeroinitializer
  %blend = shufflevector <4 x i8> %v, <4 x i8> %splat, <4 x i32> <i32 0, i32 5, i32 2, i32 7>
  ret <4 x i8> %blend
}
define <4 x i8> @scalar_is_read_once.folded(<4 x i8> %v, i8 %s) {
  %first = insertelement <4 x i8> poison, i8 %s, i64 0
  %blend = shufflevector <4 x i8> %v, <4 x i8> %first, <4 x i32> <i32 0, i32 4, i32 2, i32 4>
  ret <4 x i8> %blend
}
