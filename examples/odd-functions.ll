; ./foldsmith opt -S -passes=instcombine examples/odd-functions.ll

; sin(-x) becomes -sin(x). The call stays a call, as it may set errno.
define double @odd(double %x) {
  %minus = fneg double %x
  %y = call double @sin(double %minus)
  ret double %y
}

; Here denormals are flushed to +0.0, so the two could differ in sign. Nothing changes.
define double @flushing(double %x) "denormal-fp-math"="positive-zero,positive-zero" {
  %minus = fneg double %x
  %y = call double @sin(double %minus)
  ret double %y
}

; cos(-x) becomes cos(x) in every mode.
define double @even(double %x) "denormal-fp-math"="positive-zero,positive-zero" {
  %minus = fneg double %x
  %y = call double @cos(double %minus)
  ret double %y
}

declare double @sin(double)
declare double @cos(double)
