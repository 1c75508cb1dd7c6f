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

define i16 @bytes_reversed(i16 %x) {
  %high = shl i16 %x, 8
  %low = lshr i16 %x, 8
  %both = or i16 %high, %low
  ret i16 %both
}
define i16 @bytes_reversed.folded(i16 %x) {
  %both = call i16 @llvm.bswap.i16(i16 %x)
  ret i16 %both
}

define i4 @bits_reversed(i4 %x) {
  %up = shl i4 %x, 1
  %odd = and i4 %up, 10
  %down = lshr i4 %x, 1
  %even = and i4 %down, 5
  %pairs = or i4 %odd, %even
  %all = call i4 @llvm.fshl.i4(i4 %pairs, i4 %pairs, i4 2)
  ret i4 %all
}
define i4 @bits_reversed.folded(i4 %x) {
  %all = call i4 @llvm.bitreverse.i4(i4 %x)
  ret i4 %all
}

define i32 @outer_bytes_reversed(i32 %x) {
  %high = shl i32 %x, 24
  %low = lshr i32 %x, 24
  %both = or i32 %high, %low
  ret i32 %both
}
define i32 @outer_bytes_reversed.folded(i32 %x) {
  %swapped = call i32 @llvm.bswap.i32(i32 %x)
  %both = and i32 %swapped, -16776961
  ret i32 %both
}

define i16 @bytes_overlap(i16 %x) {
  %high = shl i16 %x, 8
  %low = lshr i16 %x, 7
  %both = or i16 %high, %low
  ret i16 %both
}

define i16 @bytes_of_two_values(i16 %x, i16 %y) {
  %high = shl i16 %x, 8
  %low = lshr i16 %y, 8
  %both = or i16 %high, %low
  ret i16 %both
}
