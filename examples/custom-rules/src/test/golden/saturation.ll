define i32 @whole(i32 %x, i32 %limit) {
  %over = call i32 @llvm.usub.sat.i32(i32 %x, i32 %limit)
  %under = call i32 @llvm.umin.i32(i32 %limit, i32 %x)
  %sum = add i32 %under, %over
  ret i32 %sum
}
