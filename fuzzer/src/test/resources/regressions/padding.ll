; A store fills the padding of a struct with undef, so a fold may read it as zeros.
target triple = "x86_64-unknown-linux-gnu"
define void @my_run(ptr %buffer) {
entry:
  store { float, i16 } { float 1.0, i16 5 }, ptr %buffer, align 4
  %whole = load i64, ptr %buffer, align 4
  %out = getelementptr i8, ptr %buffer, i64 16
  store i64 %whole, ptr %out, align 1
  ret void
}
