; A constrained conversion of a wide constant is not folded, so it raises inexact.
target triple = "x86_64-unknown-linux-gnu"
define void @my_run(ptr %buffer) strictfp {
  %result = call float @llvm.experimental.constrained.uitofp.f32.i65(i65 16777217, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  store float %result, ptr %buffer
  ret void
}
