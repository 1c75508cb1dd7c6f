; Each of these was finished only by a second fold.
target triple = "x86_64-unknown-linux-gnu"
define <4 x i8> @my_insertions(i8 %x) {
  %first = insertelement <4 x i8> poison, i8 %x, i64 2
  %second = insertelement <4 x i8> %first, i8 0, i64 3
  %lane = extractelement <4 x i8> poison, i8 3
  %third = insertelement <4 x i8> %second, i8 %lane, i8 2
  ret <4 x i8> %third
}
define <1 x i32> @my_condition(ptr %buffer, <1 x i32> %x) {
  %odd = or <1 x i32> %x, splat (i32 1)
  %even = icmp ult <1 x i32> %x, %odd
  %chosen = select <1 x i1> %even, <1 x i32> %x, <1 x i32> zeroinitializer
  %mask = sext <1 x i1> %even to <1 x i32>
  %product = mul <1 x i32> %x, %mask
  store <1 x i32> %product, ptr %buffer
  ret <1 x i32> %chosen
}
define i1 @my_shared_constant(i65 %x) {
  %zero = sext i1 false to i65
  %positive = icmp ugt i65 %x, %zero
  %none = icmp eq i65 %x, %zero
  %either = or i1 %positive, %none
  ret i1 %either
}
define i64 @my_tree_of_phis(ptr %buffer, i1 %c, i1 %d) {
entry:
  br i1 %c, label %first, label %middle
first:
  br label %middle
middle:
  %inner = phi i32 [ -2, %entry ], [ 24, %first ]
  br i1 %d, label %second, label %end
second:
  br label %end
end:
  %outer = phi i32 [ %inner, %middle ], [ 1, %second ]
  %low = and i32 %outer, 3
  %wide = zext i32 %low to i64
  %zero = srem i32 %inner, -1
  store i32 %zero, ptr %buffer
  ret i64 %wide
}
define i32 @my_stripped_call(i2 noundef %x) strictfp {
  %real = call nofpclass(nan) float @llvm.experimental.constrained.sitofp.f32.i2(i2 %x, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  %frozen = freeze float %real
  %whole = call i32 @llvm.experimental.constrained.fptoui.i32.f32(float %frozen, metadata !"fpexcept.strict") strictfp
  %wide = sext i32 %whole to i64
  %again = trunc i64 %wide to i32
  ret i32 %again
}
define void @my_run(ptr %buffer) {
  ret void
}
