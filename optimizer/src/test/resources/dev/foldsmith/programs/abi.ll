; The System V ABI, with abi.c on the other side of each call.
%big = type { i64, i64, i64, i8 }
%huge = type { [100 x i32] }

; Eight integers and ten floating-point values: two of each are on the stack.
define double @many(i8 signext %a, i16 zeroext %b, i32 %c, i64 %d, ptr %e, i64 %f, i8 %g, i32 %h,
    float %x0, double %x1, double %x2, double %x3, double %x4, double %x5, double %x6, double %x7,
    float %x8, double %x9) {
  %r = call double @c_many(i8 signext %g, i16 zeroext %b, i32 %h, i64 %f, ptr %e, i64 %d,
      i8 signext %a, i32 %c, float %x8, double %x9, double %x2, double %x3, double %x4, double %x5,
      double %x6, double %x7, float %x0, double %x1)
  %s = fadd double %r, 1.0
  ret double %s
}

; C sees all 32 bits of what is marked as extended.
define signext i8 @extends(i32 %x) {
  %byte = trunc i32 %x to i8
  %bit = trunc i32 %x to i1
  call void @c_extended(i8 signext %byte, i8 zeroext %byte, i1 zeroext %bit)
  ret i8 %byte
}

; One register is left, so the i128 goes on the stack and %f takes the register.
define i128 @wide(i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i128 %x, i64 %f) {
  %y = call i128 @c_wide(i64 %f, i64 %b, i64 %c, i64 %d, i64 %e, i128 %x, i64 %a)
  %r = sdiv i128 %y, 3
  ret i128 %r
}

define { i64, double } @mixed(i64 %n, double %x) {
  %pair = call { double, double } @c_pair(double %x)
  %a = extractvalue { double, double } %pair, 0
  %b = extractvalue { double, double } %pair, 1
  %d = fsub double %a, %b
  %first = insertvalue { i64, double } poison, i64 %n, 0
  %both = insertvalue { i64, double } %first, double %d, 1
  ret { i64, double } %both
}

define void @copies(ptr sret(%big) %out, ptr byval(%big) align 8 %in, ptr byval(%huge) align 8 %h) {
  store i64 5, ptr %in
  call void @c_copies(ptr sret(%big) %out, ptr byval(%huge) align 8 %h, ptr byval(%big) align 8 %in)
  ret void
}

; Too large for registers, so it goes through a hidden pointer.
define { i64, i64, i64, i64 } @rotate(i64 %n) {
  %v = call { i64, i64, i64, i64 } @c_four(i64 %n)
  %last = extractvalue { i64, i64, i64, i64 } %v, 3
  %r = insertvalue { i64, i64, i64, i64 } %v, i64 %last, 0
  ret { i64, i64, i64, i64 } %r
}

; Lanes that share bytes behind the hidden pointer.
define <5 x i11> @odd_lanes(<5 x i11> %v) {
  %r = add <5 x i11> %v, <i11 1, i11 2, i11 3, i11 4, i11 -5>
  ret <5 x i11> %r
}

define i64 @through_odd_lanes(i64 %bits) {
  %low = trunc i64 %bits to i55
  %v = bitcast i55 %low to <5 x i11>
  %sum = call <5 x i11> @odd_lanes(<5 x i11> %v)
  %back = bitcast <5 x i11> %sum to i55
  %r = zext i55 %back to i64
  ret i64 %r
}

define <4 x i32> @exponents(<4 x float> %v) {
  %both = call { <4 x float>, <4 x i32> } @llvm.frexp.v4f32.v4i32(<4 x float> %v)
  %r = extractvalue { <4 x float>, <4 x i32> } %both, 1
  ret <4 x i32> %r
}

define { x86_fp80, x86_fp80 } @extended(x86_fp80 %a, i32 %n, x86_fp80 %b) {
  %dropped = call x86_fp80 @c_extended_sum(x86_fp80 %a, x86_fp80 %a)
  %sum = call x86_fp80 @c_extended_sum(x86_fp80 %a, x86_fp80 %b)
  %factor = sitofp i32 %n to x86_fp80
  %product = fmul x86_fp80 %b, %factor
  %first = insertvalue { x86_fp80, x86_fp80 } poison, x86_fp80 %sum, 0
  %both = insertvalue { x86_fp80, x86_fp80 } %first, x86_fp80 %product, 1
  ret { x86_fp80, x86_fp80 } %both
}

define fp128 @quad(fp128 %a, half %h) {
  %twice = fadd half %h, %h
  %b = fpext half %twice to fp128
  %r = fdiv fp128 %a, %b
  ret fp128 %r
}

define i16 @brain(double %x) {
  %a = fptrunc double %x to bfloat
  %b = fmul bfloat %a, 0xR4000
  %bits = bitcast bfloat %b to i16
  ret i16 %bits
}

define <4 x float> @vectors(<2 x float> %a, <16 x i8> %b) {
  %c = call <8 x i16> @c_vector(<16 x i8> %b)
  %words = bitcast <8 x i16> %c to <4 x i32>
  %floats = sitofp <4 x i32> %words to <4 x float>
  %both = shufflevector <2 x float> %a, <2 x float> poison, <4 x i32> <i32 1, i32 0, i32 1, i32 0>
  %r = fadd <4 x float> %both, %floats
  ret <4 x float> %r
}

; Adds %n pairs of an integer and a double, and hands a copy of the list to C.
define double @sum(i32 %n, ...) {
entry:
  %list = alloca [24 x i8], align 8
  %copy = alloca [24 x i8], align 8
  call void @llvm.va_start.p0(ptr %list)
  br label %loop
loop:
  %left = phi i32 [ %n, %entry ], [ %next, %loop ]
  %total = phi double [ 0.0, %entry ], [ %more, %loop ]
  %i = va_arg ptr %list, i32
  %d = va_arg ptr %list, double
  %f = sitofp i32 %i to double
  %p = fmul double %f, %d
  %more = fadd double %total, %p
  %next = sub i32 %left, 1
  %done = icmp eq i32 %next, 0
  br i1 %done, label %exit, label %loop
exit:
  call void @llvm.va_copy.p0(ptr %copy, ptr %list)
  call void @c_rest(ptr %copy)
  call void @llvm.va_end.p0(ptr %list)
  ret double %more
}

@format = private constant [12 x i8] c"%d %.1f %Lg\00"

define i32 @print(ptr %to) {
  %n = call i32 (ptr, ptr, ...) @sprintf(ptr %to, ptr @format, i32 -7, double 2.5, x86_fp80 0xK4000C000000000000000)
  ret i32 %n
}

; Passes its variable arguments on, untouched.
define i32 @forward(ptr %to, ptr %format, ...) {
  %after = getelementptr i8, ptr %to, i64 1
  %n = musttail call i32 (ptr, ptr, ...) @sprintf(ptr %after, ptr %format, ...)
  ret i32 %n
}

; Has the type of its callee too, but passes variable arguments of its own.
define i32 @print_instead(ptr %to, ptr %format, ...) {
  %n = tail call i32 (ptr, ptr, ...) @sprintf(ptr %to, ptr %format, i32 8, double 1.5)
  ret i32 %n
}

define i64 @aligned() {
  %slot = alloca i8, align 128
  %r = call i64 @c_misalignment(ptr %slot, i64 128)
  ret i64 %r
}

declare double @c_many(i8, i16, i32, i64, ptr, i64, i8, i32, float, double, double, double, double,
    double, double, double, float, double)
declare void @c_extended(i8, i8, i1)
declare i128 @c_wide(i64, i64, i64, i64, i64, i128, i64)
declare { double, double } @c_pair(double)
declare void @c_copies(ptr, ptr, ptr)
declare { i64, i64, i64, i64 } @c_four(i64)
declare x86_fp80 @c_extended_sum(x86_fp80, x86_fp80)
declare <8 x i16> @c_vector(<16 x i8>)
declare void @c_rest(ptr)
declare i64 @c_misalignment(ptr, i64)
declare i32 @sprintf(ptr, ptr, ...)
