package dev.foldsmith.dsl;

import dev.foldsmith.dsl.meta.Concludes;
import dev.foldsmith.runtime.analysis.Analysis;

/** What a {@link Fact} can say of the matched value, wherever that is not poison. */
public interface Conclusions {
  /** These bits are zero. */
  @Concludes(Analysis.ZEROS)
  Rule hasZeros(IntConst mask);

  /** These bits are one. */
  @Concludes(Analysis.ONES)
  Rule hasOnes(IntConst mask);

  /** At least this many of the highest bits are equal. */
  @Concludes(Analysis.SIGN_BITS)
  Rule hasSignBits(IntConst count);

  /** A lower bound, unsigned. */
  @Concludes(Analysis.UNSIGNED_MIN)
  Rule isAtLeastUnsigned(IntConst bound);

  /** An upper bound, unsigned. */
  @Concludes(Analysis.UNSIGNED_MAX)
  Rule isAtMostUnsigned(IntConst bound);

  /** A lower bound, signed. */
  @Concludes(Analysis.SIGNED_MIN)
  Rule isAtLeastSigned(IntConst bound);

  /** An upper bound, signed. */
  @Concludes(Analysis.SIGNED_MAX)
  Rule isAtMostSigned(IntConst bound);

  /** It is in none of these classes. */
  @Concludes(Analysis.NEVER_CLASSES)
  Rule isNever(Classes classes);

  /** It is not zero, or not null. */
  @Concludes(Analysis.NON_ZERO)
  Rule isNonZero();

  /** It is zero or a power of two. */
  @Concludes(Analysis.AT_MOST_ONE_BIT)
  Rule hasAtMostOneBit();

  /** It is not poison. */
  @Concludes(Analysis.NOT_POISON)
  Rule isNotPoison();
}
