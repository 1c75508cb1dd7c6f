; Switches, computed goto, tail calls, setjmp and dynamic allocas.

; A table with holes, a run, far cases at both ends, and phis in the successors.
define i32 @classify(i32 %x) {
entry:
  switch i32 %x, label %exit [
    i32 -2147483648, label %far  i32 2147483647, label %far  i32 1000, label %far
    i32 -2, label %a  i32 -1, label %b  i32 0, label %c  i32 2, label %d  i32 3, label %a
    i32 5, label %same  i32 6, label %same
    i32 500, label %b  i32 501, label %b  i32 502, label %b
  ]
a:
  br label %same
b:
  br label %exit
c:
  br label %exit
d:
  br label %exit
far:
  br label %exit
same:
  %s = phi i32 [ %x, %entry ], [ %x, %entry ], [ 1, %a ]
  br label %exit
exit:
  %r = phi i32 [ -1, %entry ], [ %s, %same ], [ 2, %b ], [ 3, %c ], [ 4, %d ], [ 9, %far ]
  ret i32 %r
}

define zeroext i1 @is_vowel(i8 %c) {
  switch i8 %c, label %no [
    i8 97, label %yes  i8 101, label %yes  i8 105, label %yes  i8 111, label %yes  i8 117, label %yes
  ]
yes:
  ret i1 true
no:
  ret i1 false
}

define i32 @wide_switch(i128 %x) {
  switch i128 %x, label %other [ i128 1, label %low  i128 18446744073709551617, label %high ]
low:
  ret i32 1
high:
  ret i32 2
other:
  ret i32 0
}

@steps = private constant [3 x ptr] [ptr blockaddress(@interpret, %stop),
    ptr blockaddress(@interpret, %increment), ptr blockaddress(@interpret, %"times two")]

define i32 @interpret(ptr %code) {
entry:
  br label %dispatch
dispatch:
  %at = phi ptr [ %code, %entry ], [ %next, %increment ], [ %next, %"times two" ]
  %n = phi i32 [ 0, %entry ], [ %plus, %increment ], [ %twice, %"times two" ]
  %op = load i8, ptr %at
  %next = getelementptr i8, ptr %at, i64 1
  %step = getelementptr ptr, ptr @steps, i8 %op
  %target = load ptr, ptr %step
  indirectbr ptr %target, [label %stop, label %increment, label %"times two"]
increment:
  %plus = add i32 %n, 1
  br label %dispatch
"times two":
  %twice = shl i32 %n, 1
  br label %dispatch
stop:
  ret i32 %n
}

; Far too deep for the stack, unless it jumps. Its last two arguments trade stack slots.
define i64 @count_down(i64 %n, i64 %b, i64 %c, i64 %d, i64 %e, i64 %f, i64 %g, i64 %h) {
  %done = icmp eq i64 %n, 0
  br i1 %done, label %exit, label %again
again:
  %less = sub i64 %n, 1
  %more = add i64 %g, 1
  %self = load volatile ptr, ptr @counter
  %r = musttail call i64 %self(i64 %less, i64 %c, i64 %b, i64 %d, i64 %e, i64 %f, i64 %h, i64 %more)
  ret i64 %r
exit:
  %difference = sub i64 %h, %g
  %total = add i64 %difference, %b
  ret i64 %total
}

@counter = internal global ptr @count_down

; What was computed before setjmp is still there after longjmp.
define i64 @jumps(i64 %a, i64 %b) {
  %buffer = alloca [512 x i8], align 16
  %product = mul i64 %a, %b
  %code = call i32 @_setjmp(ptr %buffer)
  %first = icmp eq i32 %code, 0
  br i1 %first, label %try, label %caught
try:
  %x = call i64 @c_identity(i64 %a)
  %y = call i64 @c_identity(i64 %b)
  %z = call i64 @c_identity(i64 %x)
  call void @c_throw(ptr %buffer, i64 %x, i64 %y, i64 %z)
  unreachable
caught:
  %wide = zext i32 %code to i64
  %r = add i64 %product, %wide
  ret i64 %r
}

; Without stackrestore, the loop would run out of stack.
define i64 @arrays(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %total = phi i64 [ 0, %entry ], [ %sum, %loop ]
  %mark = call ptr @llvm.stacksave.p0()
  %plain = alloca i32, i32 %n
  %aligned = alloca i8, i32 %n, align 64
  %got = call i64 @c_fill(ptr %plain, ptr %aligned, i32 %n, i64 0, i64 0, i64 0, i64 7, i64 8)
  %sum = add i64 %total, %got
  call void @llvm.stackrestore.p0(ptr %mark)
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 10000
  br i1 %done, label %exit, label %loop
exit:
  ret i64 %sum
}

define zeroext i1 @frame_holds_return_address() {
  %frame = call ptr @llvm.frameaddress.p0(i32 0)
  %above = getelementptr ptr, ptr %frame, i64 1
  %saved = load ptr, ptr %above
  %own = call ptr @llvm.returnaddress(i32 0)
  %same = icmp eq ptr %saved, %own
  ret i1 %same
}

; The comparison must see the old contents, though its branch comes after the store.
define i32 @test_then_store(ptr %p) {
  %old = load i32, ptr %p
  %was = icmp eq i32 %old, 5
  store i32 6, ptr %p
  br i1 %was, label %yes, label %no
yes:
  ret i32 10
no:
  ret i32 20
}

declare i32 @_setjmp(ptr) returns_twice
declare i64 @c_identity(i64)
declare void @c_throw(ptr, i64, i64, i64)
declare i64 @c_fill(ptr, ptr, i32, i64, i64, i64, i64, i64)
