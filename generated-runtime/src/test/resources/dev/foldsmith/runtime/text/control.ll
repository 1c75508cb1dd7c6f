source_filename = "control.c"
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

module asm ".globl marker"

$shared = comdat any

@target = private unnamed_addr global ptr blockaddress(@loop, %done), section "data", align 8
@"имя" = weak_odr thread_local(initialexec) global <{ i8, ptr }> <{ i8 1, ptr @target }>, comdat($shared)
@outside = external global i32
@other = alias i32 (i32), ptr @loop

define i32 @loop(i32 %n) {
entry:
  br label %head

head:
  %i = phi i32 [ 0, %entry ], [ %next, %"the body" ], [ %next, %"the body" ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %"the body", label %0, !prof !0

"the body":
  %next = add i32 %i, 1
  switch i32 %next, label %head [
    i32 7, label %head
    i32 -1, label %done
  ]

0:
  %to = load ptr, ptr @target, align 8
  indirectbr ptr %to, [label %done]

done:
  ret i32 %i
}

define linkonce_odr fastcc signext i8 @shared(ptr byval(i64) align 8 %p, ptr %f) #0 comdat {
  %a = call i32 (ptr, ...) @print(ptr nonnull dereferenceable(8) %p, double 1.000000e+00) #1
  %b = notail call fastcc range(i8 0, 4) i8 %f(i32 %a) [ "deopt"(i32 %a, ptr null) ]
  %c = call i32 asm sideeffect "mov $1, $0 # }", "=r,r"(i32 %a)
  callbr void asm "", "!i"()
          to label %fall [label %jump]

fall:
  ret i8 %b

jump:
  unreachable
}

define i32 @forward(ptr %p, ...) {
  %r = musttail call i32 (ptr, ...) @print(ptr %p, ...)
  ret i32 %r
}

define i32 @guarded() personality ptr @print {
  %r = invoke i32 @loop(i32 1)
          to label %fine unwind label %pad

fine:
  ret i32 %r

pad:
  %e = landingpad { ptr, i32 }
          cleanup
          catch ptr @outside
          filter [1 x ptr] [ptr @outside]
  resume { ptr, i32 } %e
}

define void @funclets() personality ptr @print {
  %r = invoke i32 @loop(i32 1)
          to label %out unwind label %choose

choose:
  %switch = catchswitch within none [label %catch] unwind label %clean

catch:
  %caught = catchpad within %switch [ptr null, i32 64]
  catchret from %caught to label %out

clean:
  %cleaning = cleanuppad within none []
  cleanupret from %cleaning unwind to caller

out:
  ret void
}

declare i32 @print(ptr, ...)

attributes #0 = { noinline memory(read, argmem: readwrite) "denormal-fp-math"="preserve-sign,ieee" }
attributes #1 = { nounwind }

!0 = !{!"branch_weights", i32 9, i32 1}
