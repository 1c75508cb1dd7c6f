; Branches, and the blocks that they never lead to.
declare void @use(i32)
declare void @may_exit()
declare i32 @personality(...)

define i32 @chain_of_constants(i32 %x) {
entry:
  br i1 false, label %never, label %join
never:
  call void @use(i32 %x)
  br label %join
join:
  %p = phi i32 [ 1, %entry ], [ %x, %never ]
  switch i32 %p, label %other [ i32 1, label %one ]
one:
  ret i32 %p
other:
  %y = add i32 %x, 1
  ret i32 %y
}
define i32 @chain_of_constants.folded(i32 %x) {
entry:
  br i1 false, label %never, label %join
never:
  br label %join
join:
  switch i32 1, label %other [ i32 1, label %one ]
one:
  ret i32 1
other:
  ret i32 poison
}

define void @dead_loop(i1 %c) {
entry:
  br i1 true, label %exit, label %loop
loop:
  call void @use(i32 0)
  br i1 %c, label %loop, label %exit
exit:
  ret void
}
define void @dead_loop.folded(i1 %c) {
entry:
  br i1 true, label %exit, label %loop
loop:
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

define i32 @unreachable_cycle() personality ptr @personality {
entry:
  ret i32 0
island:
  %self = add i32 %self, 1
  invoke void @use(i32 %self) to label %island unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup
  call void @use(i32 1)
  resume { ptr, i32 } %caught
}
define i32 @unreachable_cycle.folded() personality ptr @personality {
entry:
  ret i32 0
island:
  invoke void @use(i32 poison) to label %island unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } poison
}

define void @before_unreachable(ptr %p) {
  store i32 1, ptr %p
  call void @may_exit()
  store i32 2, ptr %p
  unreachable
}
define void @before_unreachable.folded(ptr %p) {
  store i32 1, ptr %p
  call void @may_exit()
  unreachable
}

define i32 @negation(i1 %c) {
entry:
  %not = xor i1 %c, true
  br i1 %not, label %a, label %b
a:
  ret i32 1
b:
  ret i32 2
}
define i32 @negation.folded(i1 %c) {
entry:
  br i1 %c, label %b, label %a
a:
  ret i32 1
b:
  ret i32 2
}

define i32 @negative_predicate(float %x, float %y) {
entry:
  %c = fcmp oge float %x, %y
  br i1 %c, label %a, label %b
a:
  ret i32 1
b:
  ret i32 2
}
define i32 @negative_predicate.folded(float %x, float %y) {
entry:
  %c = fcmp ult float %x, %y
  br i1 %c, label %b, label %a
a:
  ret i32 1
b:
  ret i32 2
}

define i1 @shared_predicate(i32 %x, i32 %y) {
entry:
  %c = icmp ne i32 %x, %y
  br i1 %c, label %a, label %b
a:
  ret i1 %c
b:
  ret i1 true
}
