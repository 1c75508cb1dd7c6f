; It quiets a signalling NaN, and raises invalid.
target triple = "x86_64-unknown-linux-gnu"
define void @my_run(ptr %buffer) strictfp {
  %bits = load i16, ptr %buffer
  %open = or i16 %bits, u0x7F81
  %nan = bitcast i16 %open to bfloat
  %result = call float @llvm.experimental.constrained.fpext.f32.bf16(bfloat %nan, metadata !"fpexcept.strict") strictfp
  store float %result, ptr %buffer
  ret void
}
