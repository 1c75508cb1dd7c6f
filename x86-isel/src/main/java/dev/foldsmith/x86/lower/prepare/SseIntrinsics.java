package dev.foldsmith.x86.lower.prepare;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import org.jspecify.annotations.Nullable;

/** The intrinsics behind {@code <emmintrin.h>} that are one SSE or SSE2 instruction. */
final class SseIntrinsics {
  /** Their first operand is also their result. */
  private static final String UPDATES =
      " minps maxps minss maxss minpd maxpd minsd maxsd packsswb packssdw packuswb pmaddwd pmulhw"
          + " pmulhuw psadbw pavgb pavgw psllw pslld psllq psrlw psrld psrlq psraw psrad cvtsd2ss ";

  /** They read one vector. */
  private static final String CONVERSIONS =
      " movmskps movmskpd pmovmskb rcpps rsqrtps rcpss rsqrtss cvtps2dq cvttps2dq cvtpd2dq"
          + " cvttpd2dq cvtpd2ps cvtss2si cvttss2si cvtsd2si cvttsd2si ";

  private SseIntrinsics() {}

  /** Returns null if the stem is none of them. */
  static @Nullable Node lower(String stem, Type type, Node[] arguments, DagBuilder builder) {
    if (!stem.startsWith("x86.sse.") && !stem.startsWith("x86.sse2.")) {
      return null;
    }
    String rest = stem.substring(stem.indexOf('.', "x86.".length()) + 1);
    String mnemonic = rest.replace(".128", "").replace("si64", "si").replace(".", "");
    if (CONVERSIONS.contains(" " + mnemonic + " ")) {
      // The scalar forms keep their other lanes.
      String constraints = !type.isVector() ? "=r,x" : mnemonic.endsWith("ss") ? "=x,0" : "=x,x";
      return AssemblyIntrinsics.call(mnemonic + " $1, $0", constraints, type, builder, arguments);
    }
    if (rest.startsWith("comi") || rest.startsWith("ucomi")) {
      return compareFirstLanes(
          rest.substring(rest.indexOf('i') + 1, rest.indexOf('.')), arguments, builder);
    }
    if (rest.startsWith("cmp.")) {
      return AssemblyIntrinsics.call(
          mnemonic + " $3, $2, $0", "=x,0,x,n", type, builder, arguments);
    }
    if (rest.startsWith("pslli.") || rest.startsWith("psrli.") || rest.startsWith("psrai.")) {
      mnemonic = mnemonic.replace("i", "");
      Node count = builder.cast(Op.ZEXT, arguments[1], Type.I64);
      arguments[1] = builder.cast(Op.BITCAST, count, Type.DOUBLE);
    }
    return UPDATES.contains(" " + mnemonic + " ")
        ? AssemblyIntrinsics.call(mnemonic + " $2, $0", "=x,0,x", type, builder, arguments)
        : null;
  }

  private static Node compareFirstLanes(String relation, Node[] vectors, DagBuilder builder) {
    Predicate predicate =
        switch (relation) {
          case "eq" -> Predicate.F_OEQ;
          case "lt" -> Predicate.F_OLT;
          case "le" -> Predicate.F_OLE;
          case "gt" -> Predicate.F_OGT;
          case "ge" -> Predicate.F_OGE;
          default -> Predicate.F_UNE;
        };
    Node truths = builder.compare(predicate, vectors[0], vectors[1]);
    Node first =
        builder.build(Op.EXTRACT_ELEMENT, Type.I1, 0, null, truths, Constants.zero(Type.I32));
    return builder.cast(Op.ZEXT, first, Type.I32);
  }
}
