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
