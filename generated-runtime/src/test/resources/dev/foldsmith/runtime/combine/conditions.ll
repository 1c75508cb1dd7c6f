; What dominating branches, assumptions and the conditions of selects decide.
declare void @llvm.assume(i1)
declare void @escape(ptr, ptr)

define i1 @implied_by_branch(i8 %x) {
  %small = icmp ult i8 %x, 10
  br i1 %small, label %then, label %else
then:
  %inside = icmp slt i8 %x, 20
  ret i1 %inside
else:
  %open = icmp slt i8 %x, 20
  ret i1 %open
}
define i1 @implied_by_branch.folded(i8 %x) {
  %small = icmp ult i8 %x, 10
  br i1 %small, label %then, label %else
then:
  ret i1 true
else:
  %open = icmp slt i8 %x, 20
  ret i1 %open
}

define i1 @implied_by_assumption(i8 %x, i8 %y) {
  %less = icmp slt i8 %x, %y
  call void @llvm.assume(i1 %less)
  %same = icmp eq i8 %y, %x
  ret i1 %same
}
define i1 @implied_by_assumption.folded(i8 %x, i8 %y) {
  %less = icmp slt i8 %x, %y
  call void @llvm.assume(i1 %less)
  ret i1 false
}

define i1 @orders_differ_in_sign(i8 %x, i8 %y) {
  %less = icmp slt i8 %x, %y
  call void @llvm.assume(i1 %less)
  %below = icmp ult i8 %x, %y
  ret i1 %below
}

define i8 @implied_in_arm(i8 %x, i8 %a, i8 %b, i8 %c) {
  %large = icmp ugt i8 %x, 20
  %medium = icmp ugt i8 %x, 10
  %inner = select i1 %medium, i8 %a, i8 %b
  %outer = select i1 %large, i8 %inner, i8 %c
  ret i8 %outer
}
define i8 @implied_in_arm.folded(i8 %x, i8 %a, i8 %b, i8 %c) {
  %large = icmp ugt i8 %x, 20
  %outer = select i1 %large, i8 %a, i8 %c
  ret i8 %outer
}

define i8 @arms_agree_without_flag(i8 %x) {
  %last = icmp eq i8 %x, 127
  %next = add nsw i8 %x, 1
  %r = select i1 %last, i8 -128, i8 %next
  ret i8 %r
}
define i8 @arms_agree_without_flag.folded(i8 %x) {
  %r = add i8 %x, 1
  ret i8 %r
}

define i1 @accessed_pointer(ptr %p) {
  store i8 0, ptr %p
  %null = icmp eq ptr %p, null
  ret i1 %null
}
define i1 @accessed_pointer.folded(ptr %p) {
  store i8 0, ptr %p
  ret i1 false
}

define i1 @null_may_be_accessed(ptr %p) null_pointer_is_valid {
  store i8 0, ptr %p
  %null = icmp eq ptr %p, null
  ret i1 %null
}

define i1 @end_may_touch_neighbour() {
  %a = alloca i32
  %b = alloca i32
  call void @escape(ptr %a, ptr %b)
  %end = getelementptr i8, ptr %a, i64 4
  %same = icmp eq ptr %end, %b
  ret i1 %same
}

define i1 @constant_on_the_left(i8 %x) {
  %small = icmp ult i8 %x, 4
  call void @llvm.assume(i1 %small)
  %r = icmp ugt i8 9, %x
  ret i1 %r
}
define i1 @constant_on_the_left.folded(i8 %x) {
  %small = icmp ult i8 %x, 4
  call void @llvm.assume(i1 %small)
  ret i1 true
}

define i8 @switch_on_sum(i8 %x) {
  %sum = add i8 %x, 3
  switch i8 %sum, label %other [ i8 4, label %one ]
one:
  ret i8 1
other:
  ret i8 2
}
define i8 @switch_on_sum.folded(i8 %x) {
  switch i8 %x, label %other [ i8 1, label %one ]
one:
  ret i8 1
other:
  ret i8 2
}

define i8 @order_is_known(i8 %x, i8 %y) {
  %less = icmp ult i8 %x, %y
  call void @llvm.assume(i1 %less)
  %greater = call i8 @llvm.umax.i8(i8 %x, i8 %y)
  %order = call i8 @llvm.ucmp.i8.i8(i8 %y, i8 %x)
  %signed = call i8 @llvm.smin.i8(i8 %greater, i8 %order)
  ret i8 %signed
}
define i8 @order_is_known.folded(i8 %x, i8 %y) {
  %less = icmp ult i8 %x, %y
  call void @llvm.assume(i1 %less)
  %signed = call i8 @llvm.smin.i8(i8 %y, i8 1)
  ret i8 %signed
}

define i8 @order_of_another_sign(i8 %x, i8 %y) {
  %less = icmp ult i8 %x, %y
  call void @llvm.assume(i1 %less)
  %greater = call i8 @llvm.smax.i8(i8 %x, i8 %y)
  ret i8 %greater
}

define i8 @bits_of_an_operand(i8 %x, i8 %y) {
  %any = or i8 %x, %y
  %small = icmp ult i8 %any, 16
  call void @llvm.assume(i1 %small)
  %high = lshr i8 %x, 4
  ret i8 %high
}
define i8 @bits_of_an_operand.folded(i8 %x, i8 %y) {
  %any = or i8 %x, %y
  %small = icmp ult i8 %any, 16
  call void @llvm.assume(i1 %small)
  ret i8 0
}

define nofpclass(nan) float @class_of_a_tested_number(float %x) {
  %tested = fcmp ueq float %x, 0x7FF0000000000000
  call void @llvm.assume(i1 %tested)
  ret float %x
}
define nofpclass(nan) float @class_of_a_tested_number.folded(float %x) {
  %tested = fcmp ueq float %x, 0x7FF0000000000000
  call void @llvm.assume(i1 %tested)
  ret float 0x7FF0000000000000
}
