; 2^63 fits an unsigned word, so converting it raises nothing.
target triple = "x86_64-unknown-linux-gnu"
define void @my_run(ptr %buffer) strictfp {
entry:
  %word = call i64 @llvm.experimental.constrained.fptoui.i64.bf16(bfloat 0xR5F00, metadata !"fpexcept.strict") strictfp
  store i64 %word, ptr %buffer, align 1
  ret void
}
