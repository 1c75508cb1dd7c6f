; A signalling NaN loses to a number, and -0.0 is less than +0.0.
target triple = "x86_64-unknown-linux-gnu"
define void @my_run(ptr %buffer) {
  %bits = load i128, ptr %buffer
  %number = bitcast i128 %bits to fp128
  %least = call fp128 @llvm.minnum.f128(fp128 %number, fp128 0xL00000000000000007FFF040000000000)
  %zero = call fp128 @llvm.copysign.f128(fp128 0xL00000000000000000000000000000000, fp128 %number)
  %narrow = fptrunc fp128 %zero to x86_fp80
  %opposite = fneg x86_fp80 %narrow
  %greatest = call x86_fp80 @llvm.maxnum.f80(x86_fp80 %narrow, x86_fp80 %opposite)
  %both = insertvalue {fp128, x86_fp80} poison, fp128 %least, 0
  %result = insertvalue {fp128, x86_fp80} %both, x86_fp80 %greatest, 1
  store {fp128, x86_fp80} %result, ptr %buffer
  ret void
}
