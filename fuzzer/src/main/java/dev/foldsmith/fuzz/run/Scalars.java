package dev.foldsmith.fuzz.run;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import java.util.ArrayList;
import java.util.List;

/** Sees a value of any type as the list of its scalars. */
public final class Scalars {
  /** That of x86-64, the only one that programs are written for. */
  public static final DataLayout LAYOUT = DataLayout.impliedBy("x86_64-unknown-linux-gnu");

  private Scalars() {}

  public static boolean isGroup(Type type) {
    return type.isVector() || type.isAggregate();
  }

  public static List<Type> types(Type type) {
    if (!isGroup(type)) {
      return List.of(type);
    }
    List<Type> all = new ArrayList<>();
    for (int i = 0; i < type.length(); i++) {
      all.addAll(types(type.member(i)));
    }
    return all;
  }

  /** How many scalars come before a member. */
  static int start(Type group, int member) {
    int count = 0;
    for (int i = 0; i < member; i++) {
      count += types(group.member(i)).size();
    }
    return count;
  }

  static int width(Type scalar) {
    return scalar.isPointer() ? Long.SIZE : scalar.width();
  }

  /** Cuts the same bits into other scalars. Lane zero is the lowest. */
  static List<Possible> regroup(List<Possible> lanes, Type from, Type to) {
    int fromWidth = width(from.scalar());
    int toWidth = width(to.scalar());
    List<Possible> results = new ArrayList<>();
    for (int low = 0; low < fromWidth * lanes.size(); low += toWidth) {
      Possible result = null;
      for (int i = low / fromWidth; i * fromWidth < low + toWidth; i++) {
        int top = Math.min(low + toWidth - i * fromWidth, fromWidth) - 1;
        int bottom = Math.max(low - i * fromWidth, 0);
        Possible part = lanes.get(i).map(bits -> bits.extract(top, bottom));
        result = result == null ? part : part.with(result, Bits::concat);
      }
      results.add(requireNonNull(result));
    }
    return results;
  }

  /** Whether it may be an {@code x86_fp80} that no arithmetic gives, which proofs leave out. */
  static boolean mayBeMalformed(Type scalar, Possible value) {
    return scalar == Type.X86_FP80
        && (!value.isListed()
            || !value.numbers().stream().allMatch(x -> scalar.format().isCanonical(x).isTrue()));
  }
}
