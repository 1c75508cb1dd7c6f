; The floating-point environment, and constrained operations in it.

define void @save(ptr %place) {
  %env = call i256 @llvm.get.fpenv.i256()
  store i256 %env, ptr %place
  ret void
}

define i256 @saved() {
  %env = call i256 @llvm.get.fpenv.i256()
  ret i256 %env
}

define void @restore(ptr %place) {
  %env = load i256, ptr %place
  call void @llvm.set.fpenv.i256(i256 %env)
  ret void
}

define void @reset() {
  call void @llvm.reset.fpenv()
  ret void
}

; The same division twice, in two rounding modes.
define double @gap(double %a, double %b) strictfp {
  %old = call i32 @llvm.get.rounding() strictfp
  call void @llvm.set.rounding(i32 2) strictfp
  %up = call double @llvm.experimental.constrained.fdiv.f64(double %a, double %b, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  call void @llvm.set.rounding(i32 3) strictfp
  %down = call double @llvm.experimental.constrained.fdiv.f64(double %a, double %b, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  call void @llvm.set.rounding(i32 %old) strictfp
  %r = call double @llvm.experimental.constrained.fsub.f64(double %up, double %down, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret double %r
}

; Nothing uses these results, but their exceptions are raised.
define void @quiet(double %a) strictfp {
  %r = call i1 @llvm.experimental.constrained.fcmp.f64(double %a, double 1.0, metadata !"olt", metadata !"fpexcept.strict") strictfp
  ret void
}

define void @signalling(double %a) strictfp {
  %r = call i1 @llvm.experimental.constrained.fcmps.f64(double %a, double 1.0, metadata !"olt", metadata !"fpexcept.strict") strictfp
  ret void
}

define void @divide_extended() strictfp {
  %r = call x86_fp80 @llvm.experimental.constrained.fdiv.f80(x86_fp80 0xK3FFF8000000000000000, x86_fp80 0xK00000000000000000000, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret void
}

define i64 @to_unsigned(double %a) strictfp {
  %r = call i64 @llvm.experimental.constrained.fptoui.i64.f64(double %a, metadata !"fpexcept.strict") strictfp
  ret i64 %r
}

define double @from_unsigned(i64 %a) strictfp {
  %r = call double @llvm.experimental.constrained.uitofp.f64.i64(i64 %a, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret double %r
}
