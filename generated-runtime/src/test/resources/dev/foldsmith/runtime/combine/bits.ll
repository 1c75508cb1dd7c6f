; Demanded bits, and trees that change their width.
target datalayout = "e-n8:16:32:64"

define i8 @masked_out(i8 %x) {
  %set = or i8 %x, 64
  %low = and i8 %set, 15
  ret i8 %low
}
define i8 @masked_out.folded(i8 %x) {
  %low = and i8 %x, 15
  ret i8 %low
}

define i8 @other_bits_may_overflow(i8 %x, i8 %y) {
  %small = and i8 %x, 31
  %sum = add nuw i8 %small, %y
  %low = and i8 %sum, 15
  ret i8 %low
}
define i8 @other_bits_may_overflow.folded(i8 %x, i8 %y) {
  %sum = add i8 %x, %y
  %low = and i8 %sum, 15
  ret i8 %low
}

define i8 @narrowed(i8 %x, i8 %y) {
  %a = zext i8 %x to i32
  %b = sext i8 %y to i32
  %product = mul nsw i32 %a, %b
  %low = trunc i32 %product to i8
  ret i8 %low
}
define i8 @narrowed.folded(i8 %x, i8 %y) {
  %low = mul i8 %x, %y
  ret i8 %low
}

define i8 @high_bits_shift_in(i8 %x) {
  %wide = sext i8 %x to i32
  %product = mul i32 %wide, 3
  %high = lshr i32 %product, 4
  %low = trunc i32 %high to i8
  ret i8 %low
}

define i32 @widened(i32 %x) {
  %low = trunc i32 %x to i8
  %next = add i8 %low, 1
  %wide = zext i8 %next to i32
  ret i32 %wide
}
define i32 @widened.folded(i32 %x) {
  %next = add i32 %x, 1
  %wide = and i32 %next, 255
  ret i32 %wide
}
