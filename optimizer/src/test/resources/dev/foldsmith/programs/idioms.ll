; Code that several instructions could do, and that fewer should. IdiomsTest reads its assembly.

define i32 @read_big_endian(ptr %p) {
  %p1 = getelementptr i8, ptr %p, i64 1
  %p2 = getelementptr i8, ptr %p, i64 2
  %p3 = getelementptr i8, ptr %p, i64 3
  %b0 = load i8, ptr %p
  %b1 = load i8, ptr %p1
  %b2 = load i8, ptr %p2
  %b3 = load i8, ptr %p3
  %w0 = zext i8 %b0 to i32
  %w1 = zext i8 %b1 to i32
  %w2 = zext i8 %b2 to i32
  %w3 = zext i8 %b3 to i32
  %s0 = shl i32 %w0, 24
  %s1 = shl i32 %w1, 16
  %s2 = shl i32 %w2, 8
  %high = or i32 %s1, %s0
  %low = or i32 %s2, %w3
  %word = or i32 %high, %low
  ret i32 %word
}

define i64 @read_little_endian(ptr %p) {
  %p1 = getelementptr i8, ptr %p, i64 1
  %b1 = load i8, ptr %p1
  %b0 = load i8, ptr %p
  %w0 = zext i8 %b0 to i64
  %w1 = zext i8 %b1 to i64
  %s1 = shl i64 %w1, 8
  %word = or i64 %s1, %w0
  ret i64 %word
}

define i32 @read_around_store(ptr %p, ptr %q) {
  %p1 = getelementptr i8, ptr %p, i64 1
  %b0 = load i8, ptr %p
  store i8 0, ptr %q
  %b1 = load i8, ptr %p1
  %w0 = zext i8 %b0 to i32
  %w1 = zext i8 %b1 to i32
  %s1 = shl i32 %w1, 8
  %word = or i32 %s1, %w0
  ret i32 %word
}

; The first two stores are a word's. The third is the next byte, but at the wrong end.
define void @write_big_endian(ptr %p, i32 %x) {
  %p1 = getelementptr i8, ptr %p, i64 1
  %p2 = getelementptr i8, ptr %p, i64 2
  %s1 = lshr i32 %x, 8
  %s2 = lshr i32 %x, 16
  %b0 = trunc i32 %x to i8
  %b1 = trunc i32 %s1 to i8
  %b2 = trunc i32 %s2 to i8
  store i8 %b1, ptr %p
  store i8 %b0, ptr %p1
  store i8 %b2, ptr %p2
  ret void
}

define i8 @write_around_load(ptr %p, i16 %x) {
  %p1 = getelementptr i8, ptr %p, i64 1
  %s1 = lshr i16 %x, 8
  %b0 = trunc i16 %x to i8
  %b1 = trunc i16 %s1 to i8
  store i8 %b0, ptr %p
  %seen = load i8, ptr %p
  store i8 %b1, ptr %p1
  ret i8 %seen
}

define i32 @divide_once(i32 %x, i32 %y, ptr %rest) {
  %r = srem i32 %x, %y
  store i32 %r, ptr %rest
  %q = sdiv i32 %x, %y
  ret i32 %q
}

define i32 @divide_both_ways(i32 %x, i32 %y, ptr %rest) {
  %r = urem i32 %x, %y
  store i32 %r, ptr %rest
  %q = sdiv i32 %x, %y
  ret i32 %q
}

define i64 @extend_where_loaded(ptr %p) {
  %byte = load i8, ptr %p
  store i8 0, ptr %p
  %small = icmp ult i8 %byte, 9
  br i1 %small, label %no, label %yes
yes:
  %wide = zext i8 %byte to i64
  ret i64 %wide
no:
  ret i64 -1
}

define double @choose_real(i32 %x, i32 %y, double %a, double %b) {
  %less = icmp slt i32 %x, %y
  %chosen = select i1 %less, double %a, double %b
  ret double %chosen
}

define i128 @add_wide(i128 %x, i128 %y) {
  %sum = add i128 %x, %y
  ret i128 %sum
}

; It keeps %x, so a lea would do for the sum, but would leave no flags.
define i32 @add_checked(i32 %x) {
  %pair = call {i32, i1} @llvm.sadd.with.overflow.i32(i32 %x, i32 5)
  %overflows = extractvalue {i32, i1} %pair, 1
  br i1 %overflows, label %no, label %yes
yes:
  %sum = extractvalue {i32, i1} %pair, 0
  %both = xor i32 %sum, %x
  ret i32 %both
no:
  ret i32 -1
}

define i32 @choose_twice(i32 %x, i32 %y) {
  %less = icmp slt i32 %x, %y
  %low = select i1 %less, i32 7, i32 %y
  %high = select i1 %less, i32 %x, i32 0
  %gap = sub i32 %high, %low
  %again = select i1 %less, i32 %gap, i32 %low
  ret i32 %again
}

; The call wants the constant in %rdi. That must not keep it from a register in the loop.
define i64 @hash_in_loop(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i64, ptr %p, i64 %i
  %word = load i64, ptr %at
  %hash = mul i64 %word, 1234567890123
  store i64 %hash, ptr %at
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  %r = call i64 @hash_in_loop_callee(i64 1234567890123)
  ret i64 %r
}

define i64 @hash_in_loop_callee(i64 %x) {
  ret i64 %x
}

define i64 @digits_of_extended(i64 %n) {
entry:
  %start = sitofp i64 %n to x86_fp80
  br label %loop
loop:
  %x = phi x86_fp80 [ %start, %entry ], [ %less, %loop ]
  %count = phi i64 [ 0, %entry ], [ %more, %loop ]
  %less = fdiv x86_fp80 %x, 0xK4002A000000000000000
  %more = add i64 %count, 1
  %again = fcmp oge x86_fp80 %less, 0xK3FFF8000000000000000
  br i1 %again, label %loop, label %exit
exit:
  ret i64 %more
}

define i64 @nearest_integers(double %x, float %y) {
  %wide = call i64 @llvm.lrint.i64.f64(double %x)
  %narrow = call i32 @llvm.lrint.i32.f32(float %y)
  %extended = sext i32 %narrow to i64
  %sum = add i64 %wide, %extended
  ret i64 %sum
}

define i32 @dot_product(ptr %p, ptr %q) {
  %a = load <8 x i16>, ptr %p, align 2
  %b = load <8 x i16>, ptr %q, align 2
  %x = sext <8 x i16> %a to <8 x i32>
  %y = sext <8 x i16> %b to <8 x i32>
  %products = mul <8 x i32> %x, %y
  %sum = call i32 @llvm.vector.reduce.add.v8i32(<8 x i32> %products)
  ret i32 %sum
}

define double @choose_by_real(double %x, double %y, double %a, double %b) {
  %less = fcmp olt double %x, %y
  %r = select i1 %less, double %a, double %b
  ret double %r
}

define double @greater_real(double %x, double %y) {
  %r = call double @llvm.maxnum.f64(double %x, double %y)
  ret double %r
}

define i32 @choose_on_both(i32 %x, i32 %y) {
  %small = icmp slt i32 %x, 5
  %odd = icmp ne i32 %y, 8
  %both = select i1 %small, i1 %odd, i1 false
  %r = select i1 %both, i32 %x, i32 %y
  ret i32 %r
}

define i32 @magnitude(i32 %x) {
  %r = call i32 @llvm.abs.i32(i32 %x, i1 false)
  ret i32 %r
}

; (x < 0 && y > 9) || x == y
define i32 @branch_on_three(i32 %x, i32 %y, ptr %seen) {
entry:
  %negative = icmp slt i32 %x, 0
  %large = icmp sgt i32 %y, 9
  %same = icmp eq i32 %x, %y
  %both = and i1 %negative, %large
  %any = select i1 %both, i1 true, i1 %same
  br i1 %any, label %join, label %other
other:
  %old = phi i32 [ %y, %entry ]
  store i32 %old, ptr %seen
  br label %join
join:
  %r = phi i32 [ %x, %entry ], [ 100, %other ]
  ret i32 %r
}

; Its index may wrap, after its last use, without harm.
define void @count_twice(ptr %p, i8 %first, i8 %end) {
entry:
  br label %loop
loop:
  %turn = phi i8 [ 4, %entry ], [ %turns, %loop ]
  %i = phi i8 [ %first, %entry ], [ %next, %loop ]
  store volatile i8 %i, ptr %p
  %turns = add i8 %turn, 2
  %again = icmp ne i8 %turns, %end
  %next = add nsw i8 %i, 2
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
