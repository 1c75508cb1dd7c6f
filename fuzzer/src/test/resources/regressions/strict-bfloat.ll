; A constrained conversion to bfloat raises what it should.
target triple = "x86_64-unknown-linux-gnu"
define void @my_run(ptr %buffer) strictfp {
  %wide = load float, ptr %buffer
  %narrow = call bfloat @llvm.experimental.constrained.fptrunc.bf16.f32(float %wide, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  store bfloat %narrow, ptr %buffer
  ret void
}
