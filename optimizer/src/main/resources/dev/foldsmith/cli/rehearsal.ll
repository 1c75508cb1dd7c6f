; A little of everything, so that folding it loads the parts of the JDK that real inputs need.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

%pair = type { i32, [2 x double] }

@text = private constant [3 x i8] c"hi\00", align 1

define double @floats(double nofpclass(nan) %x, ptr noundef %p) #0 {
  %minus = fneg double %x
  %sine = call double @sin(double %minus)
  %half = fmul double 1.500000e+00, 0x3FD5555555555555
  %least = call double @llvm.minnum.f64(double %sine, double %half)
  %field = getelementptr inbounds %pair, ptr %p, i64 0, i32 1, i64 1
  store double %least, ptr %field, align 8
  %again = load double, ptr %field, align 8
  ret double %again
}

define i128 @integers(i8 range(i8 0, 9) %x, i1 %c) {
entry:
  %slot = alloca i8
  %letter = load i8, ptr @text, !range !0
  store i8 %letter, ptr %slot
  %not = xor i1 %c, true
  br i1 %not, label %then, label %join, !prof !1

then:
  %sum = add nsw <2 x i8> <i8 1, i8 2>, splat (i8 3)
  %lane = extractelement <2 x i8> %sum, i32 0
  br label %join

join:
  %y = phi i8 [ %x, %entry ], [ %lane, %then ]
  %wide = zext i8 %y to i128
  %masked = and i128 %wide, 340282366920938463463374607431768211455
  ret i128 %masked
}

declare double @sin(double)

attributes #0 = { nounwind memory(readwrite) "denormal-fp-math"="ieee" }

!0 = !{i8 0, i8 127}
!1 = !{!"branch_weights", i32 1, i32 9}
