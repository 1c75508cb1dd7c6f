; The product is halfway between two numbers, and an addend far below it must break the tie.
target triple = "x86_64-unknown-linux-gnu"
define void @my_run(ptr %buffer) {
  %bits = load i16, ptr %buffer
  %small = and i16 %bits, u0x80FF
  %addend = bitcast i16 %small to bfloat
  %result = call bfloat @llvm.fma.bf16(bfloat 0xR5F88, bfloat 0xR3F88, bfloat %addend)
  store bfloat %result, ptr %buffer
  ret void
}
