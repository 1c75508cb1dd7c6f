package dev.foldsmith.runtime.rules;

import static com.google.common.truth.Truth.assertThat;

import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.text.IrReader;
import dev.foldsmith.runtime.text.Source;
import org.junit.jupiter.api.Test;

final class NestingTest {
  private final Function function =
      IrReader.read(Source.of("test.ll", "define void @f() {\nret void\n}")).function("f");

  private static Node leaf(int number) {
    return Constants.of(Type.FLOAT, number);
  }

  private Node min(int flags, Node left, Node right) {
    return function.create(Op.MINNUM, Type.FLOAT, flags, null, left, right);
  }

  private Node tree(int first, int leaves) {
    int half = leaves / 2;
    return leaves == 1 ? leaf(first) : min(0, tree(first, half), tree(first + half, half));
  }

  @Test
  void findsEveryLeafOfAFullTreeEightDeep() {
    Node top = tree(0, 256);
    for (int i = 0; i < 256; i++) {
      assertThat(Nesting.flagsOnPaths(top, Op.MINNUM, leaf(i), leaf(255 - i))).isEqualTo(0);
    }
    assertThat(Nesting.flagsOnPaths(top, Op.MINNUM, leaf(0), leaf(256))).isEqualTo(-1);
    assertThat(Nesting.flagsOnPaths(top, Op.MAXNUM, leaf(0))).isEqualTo(-1);
  }

  @Test
  void gathersTheFlagsOnThePathOfADeepChain() {
    Node top = min(Flags.NSZ, leaf(0), leaf(1));
    for (int i = 0; i < 16; i++) {
      top = min(0, min(Flags.NNAN, leaf(2), leaf(3)), top);
    }
    assertThat(Nesting.flagsOnPaths(top, Op.MINNUM, leaf(0))).isEqualTo(Flags.NSZ);
  }

  @Test
  void givesUpOnAGraphWithEndlessPaths() {
    Node top = min(0, leaf(0), leaf(1));
    for (int i = 0; i < 100_000; i++) {
      top = min(0, top, top);
    }
    assertThat(Nesting.flagsOnPaths(top, Op.MINNUM, leaf(2))).isEqualTo(-1);
  }
}
