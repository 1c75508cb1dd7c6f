; It raises invalid for a quiet NaN too.
target triple = "x86_64-unknown-linux-gnu"
define void @my_run(ptr %buffer) strictfp {
  %bits = load i16, ptr %buffer
  %open = or i16 %bits, u0x7E00
  %nan = bitcast i16 %open to half
  %result = call i1 @llvm.experimental.constrained.fcmps.f16(half %nan, half 0xH0000, metadata !"oeq", metadata !"fpexcept.strict") strictfp
  store i1 %result, ptr %buffer
  ret void
}
