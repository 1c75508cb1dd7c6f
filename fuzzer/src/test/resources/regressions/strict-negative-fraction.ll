; A negative fraction becomes an unsigned zero, which is inexact.
target triple = "x86_64-unknown-linux-gnu"
define void @my_run(ptr %buffer) strictfp {
  %result = call i124 @llvm.experimental.constrained.fptoui.i124.f80(x86_fp80 0xKBFFBCCCCCCCCCCCCD000, metadata !"fpexcept.strict") strictfp
  %wide = zext i124 %result to i128
  store i128 %wide, ptr %buffer
  ret void
}
