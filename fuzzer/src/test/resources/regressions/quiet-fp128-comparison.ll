; It raises nothing for a quiet NaN.
target triple = "x86_64-unknown-linux-gnu"
define void @my_run(ptr %buffer) strictfp {
  %bits = load i128, ptr %buffer
  %open = or i128 %bits, u0x7FFF8000000000000000000000000000
  %nan = bitcast i128 %open to fp128
  %result = call i1 @llvm.experimental.constrained.fcmp.f128(fp128 %nan, fp128 0xL00000000000000000000000000000000, metadata !"olt", metadata !"fpexcept.strict") strictfp
  store i1 %result, ptr %buffer
  ret void
}
