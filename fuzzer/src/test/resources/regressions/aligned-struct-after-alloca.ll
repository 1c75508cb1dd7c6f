; Each dynamic alloca must leave the stack as aligned as a struct that is passed on it.
target triple = "x86_64-unknown-linux-gnu"
define void @my_callee(i64 %0, double %1, ptr byval([32 x i8]) align 32 %struct, ptr %other) {
  ret void
}
declare void @my_callee_through_c(ptr byval([32 x i8]) align 32, ptr)
define void @my_run(ptr %buffer) {
  %byte = load i8, ptr %buffer
  %size = and i8 %byte, 63
  %bytes = alloca i8, i8 %size
  call void @my_callee_through_c(ptr byval([32 x i8]) align 32 %buffer, ptr %bytes)
  ret void
}
