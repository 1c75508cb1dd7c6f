; Phis, the operations that sink through them and the aggregates rebuilt behind them.
target datalayout = "n8:16:32:64"
declare i32 @make()
declare void @use(i32, i32)
declare void @keep(ptr, i32)

define i32 @one_value(i1 %c, i32 %x) {
entry:
  br label %loop
loop:
  %outer = phi i32 [ %x, %entry ], [ %inner, %latch ]
  br i1 %c, label %side, label %latch
side:
  br label %latch
latch:
  %inner = phi i32 [ %outer, %loop ], [ %x, %side ]
  br i1 %c, label %loop, label %exit
exit:
  ret i32 %inner
}
define i32 @one_value.folded(i1 %c, i32 %x) {
entry:
  br label %loop
loop:
  br i1 %c, label %side, label %latch
side:
  br label %latch
latch:
  br i1 %c, label %loop, label %exit
exit:
  ret i32 %x
}

define void @undef_is_not_refined_by_poison(i1 %c, i32 %x, i32 noundef %y) {
entry:
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %a = phi i32 [ %x, %entry ], [ undef, %side ]
  %b = phi i32 [ %y, %entry ], [ undef, %side ]
  call void @use(i32 %a, i32 %b)
  ret void
}
define void @undef_is_not_refined_by_poison.folded(i1 %c, i32 %x, i32 noundef %y) {
entry:
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %a = phi i32 [ %x, %entry ], [ undef, %side ]
  call void @use(i32 %a, i32 %y)
  ret void
}

define i32 @value_does_not_dominate(i1 %c) {
entry:
  br i1 %c, label %side, label %join
side:
  %x = call i32 @make()
  br label %join
join:
  %a = phi i32 [ poison, %entry ], [ %x, %side ]
  ret i32 %a
}

define void @value_of_the_last_round() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %before = phi i32 [ poison, %entry ], [ %i, %loop ]
  %next = add i32 %i, 1
  call void @use(i32 %i, i32 %before)
  br label %loop
}

define void @twins(i1 %c, i32 %x) {
entry:
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %a = phi i32 [ %x, %entry ], [ 1, %side ]
  %b = phi i32 [ 1, %side ], [ %x, %entry ]
  %other = phi i32 [ %x, %side ], [ 1, %entry ]
  call void @use(i32 %a, i32 %b)
  call void @use(i32 %other, i32 0)
  ret void
}
define void @twins.folded(i1 %c, i32 %x) {
entry:
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %a = phi i32 [ %x, %entry ], [ 1, %side ]
  %other = phi i32 [ %x, %side ], [ 1, %entry ]
  call void @use(i32 %a, i32 %a)
  call void @use(i32 %other, i32 0)
  ret void
}

define void @dead_cycle() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  br label %loop
}
define void @dead_cycle.folded() {
entry:
  br label %loop
loop:
  br label %loop
}

define i32 @common_operation(i1 %c, i32 %x, i32 %y) {
entry:
  %a = add nuw nsw i32 %x, 4
  br i1 %c, label %side, label %join
side:
  %b = add nsw i32 %y, 4
  br label %join
join:
  %sum = phi i32 [ %a, %entry ], [ %b, %side ]
  ret i32 %sum
}
define i32 @common_operation.folded(i1 %c, i32 %x, i32 %y) {
entry:
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %in = phi i32 [ %x, %entry ], [ %y, %side ]
  %sum = add nsw i32 %in, 4
  ret i32 %sum
}

define i32 @constant_operands_stay_constant(i1 %c, i32 %x) {
entry:
  %a = udiv i32 %x, 3
  br i1 %c, label %side, label %join
side:
  %b = udiv i32 %x, 5
  br label %join
join:
  %quotient = phi i32 [ %a, %entry ], [ %b, %side ]
  ret i32 %quotient
}

define i32 @no_phi_of_a_width_that_the_target_lacks(i1 %c, i128 %x, i128 %y) {
entry:
  %a = trunc i128 %x to i32
  br i1 %c, label %side, label %join
side:
  %b = trunc i128 %y to i32
  br label %join
join:
  %low = phi i32 [ %a, %entry ], [ %b, %side ]
  ret i32 %low
}

define { ptr, i32 } @rebuilt(i1 %c, { ptr, i32 } %x, { ptr, i32 } %y) {
entry:
  %x0 = extractvalue { ptr, i32 } %x, 0
  %x1 = extractvalue { ptr, i32 } %x, 1
  call void @keep(ptr %x0, i32 %x1)
  br i1 %c, label %side, label %join
side:
  %y0 = extractvalue { ptr, i32 } %y, 0
  %y1 = extractvalue { ptr, i32 } %y, 1
  br label %join
join:
  %p0 = phi ptr [ %x0, %entry ], [ %y0, %side ]
  %p1 = phi i32 [ %y1, %side ], [ %x1, %entry ]
  %half = insertvalue { ptr, i32 } poison, ptr %p0, 0
  %whole = insertvalue { ptr, i32 } %half, i32 %p1, 1
  ret { ptr, i32 } %whole
}
define { ptr, i32 } @rebuilt.folded(i1 %c, { ptr, i32 } %x, { ptr, i32 } %y) {
entry:
  %x0 = extractvalue { ptr, i32 } %x, 0
  %x1 = extractvalue { ptr, i32 } %x, 1
  call void @keep(ptr %x0, i32 %x1)
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %whole = phi { ptr, i32 } [ %x, %entry ], [ %y, %side ]
  ret { ptr, i32 } %whole
}

define [2 x i32] @fields_change_places([2 x i32] %x) {
  %x0 = extractvalue [2 x i32] %x, 0
  %x1 = extractvalue [2 x i32] %x, 1
  %half = insertvalue [2 x i32] poison, i32 %x1, 0
  %whole = insertvalue [2 x i32] %half, i32 %x0, 1
  ret [2 x i32] %whole
}

define i1 @records_a_branch(i1 %c) {
entry:
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %way = phi i32 [ 3, %entry ], [ 8, %side ]
  %was_side = icmp ugt i32 %way, 5
  ret i1 %was_side
}
define i1 @records_a_branch.folded(i1 %c) {
entry:
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  ret i1 %c
}

define i1 @records_the_other_arm(i1 %c) {
entry:
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %skipped = phi i1 [ false, %side ], [ true, %entry ]
  ret i1 %skipped
}
define i1 @records_the_other_arm.folded(i1 %c) {
entry:
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %skipped = xor i1 %c, true
  ret i1 %skipped
}

define i1 @records_two_branches(i1 %c, i1 %d) {
entry:
  br i1 %c, label %left, label %right
left:
  br i1 %d, label %right, label %join
right:
  br label %join
join:
  %both = phi i1 [ true, %left ], [ false, %right ]
  ret i1 %both
}
