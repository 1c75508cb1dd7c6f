package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.combine.step.Draft;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Answers {@code llvm.objectsize} where the object is known. The rest is left for later passes. */
public final class ObjectSizes {
  private static final int MAX_DEPTH = 4;
  private static final int MAX_INPUTS = 8;

  private final Edits editor;
  private final Draft draft;
  private final Type type;
  private final boolean nullIsUnknown;
  private final boolean mayCompute;

  private ObjectSizes(Node call, Edits editor) {
    this.editor = editor;
    this.draft = new Draft(call, editor);
    this.type = call.type();
    this.nullIsUnknown = isSet(call, 2);
    this.mayCompute = isSet(call, 3);
  }

  /** Older forms have fewer flags. */
  private static boolean isSet(Node call, int flag) {
    return flag < call.argumentCount() && Node.same(call.operand(flag), Constants.TRUE);
  }

  public static boolean fold(Node call, Edits editor) {
    if (!call.type().isInteger() || !call.operand(0).type().isPointer()) {
      return false;
    }
    ObjectSizes query = new ObjectSizes(call, editor);
    return query.draft.commit(query.bytesLeft(call.operand(0), 0, 0), Draft.ANY_SIZE);
  }

  /** From so many bytes past a pointer to the end of its object. */
  private @Nullable Node bytesLeft(Node pointer, long past, int depth) {
    Accesses.Place place = Accesses.place(pointer, editor.facts());
    Node base = place.base();
    long offset = past + place.offset();
    if (depth > MAX_DEPTH) {
      return null;
    }
    return switch (ConstantExpressions.operationOf(base)) {
      case ADDRSPACECAST -> bytesLeft(base.operand(0), offset, depth + 1);
      case SELECT, PHI -> ofChoice(base, offset, depth);
      case NULL ->
          nullIsUnknown || offset != 0 || base.type() != Type.PTR ? null : Constants.zero(type);
      case UNDEF, POISON -> Constants.zero(type);
      case GLOBAL ->
          base.global().kind() == Global.Kind.ALIAS && !base.global().isInterposable()
              ? bytesLeft(Objects.requireNonNull(base.global().initializer()), offset, depth + 1)
              : rest(declaredSize(base), offset, depth);
      case CALL, INVOKE -> rest(HeapCalls.sizeFactors(base, editor), offset, depth);
      default -> rest(declaredSize(base), offset, depth);
    };
  }

  private List<Node> declaredSize(Node object) {
    DataLayout layout = editor.layout();
    if (object.op() == Op.ALLOCA && layout.hasFixedSize(object.elementType())) {
      Node each = Constants.of(Type.I64, layout.allocationSize(object.elementType()));
      return List.of(each, object.operand(0));
    }
    long size = Accesses.objectSize(object, editor.function());
    return size > 0 ? List.of(Constants.of(Type.I64, size)) : List.of();
  }

  private @Nullable Node rest(List<Node> factors, long offset, int depth) {
    BigInteger product = BigInteger.ONE;
    Node variable = null;
    for (Node factor : factors) {
      if (factor.op() == Op.CONSTANT) {
        product = product.multiply(factor.bits().unsignedValue());
      } else if (mayCompute && depth == 0 && factor.type().width() <= type.width()) {
        Node wide = draft.resize(Op.ZEXT, factor, type);
        variable = variable == null ? wide : draft.binary(Op.MUL, 0, variable, wide);
      } else {
        return null;
      }
    }
    if (factors.isEmpty() || product.bitLength() >= Math.min(type.width(), Long.SIZE)) {
      return null;
    } else if (offset < 0 || Long.SIZE - Long.numberOfLeadingZeros(offset) > type.width()) {
      return Constants.zero(type);
    }
    Node size = Constants.of(type, product.longValue());
    if (variable != null) {
      size = product.equals(BigInteger.ONE) ? variable : draft.binary(Op.MUL, 0, variable, size);
    }
    return offset == 0 ? size : draft.binary(Op.USUB_SAT, size, offset);
  }

  /** Unless the answer may be computed, all ways must agree: later passes may learn which it is. */
  private @Nullable Node ofChoice(Node choice, long offset, int depth) {
    int first = choice.op() == Op.SELECT ? 1 : 0;
    if (choice.operandCount() > MAX_INPUTS) {
      return null;
    }
    Node[] sizes = new Node[choice.operandCount() - first];
    boolean agree = true;
    for (int i = 0; i < sizes.length; i++) {
      Node size = bytesLeft(choice.operand(first + i), offset, depth + 1);
      if (size == null || size.op() != Op.CONSTANT) {
        return null;
      }
      sizes[i] = size;
      agree &= Node.same(size, sizes[0]);
    }
    if (agree || !mayCompute || depth > 0) {
      return agree && sizes.length > 0 ? sizes[0] : null;
    } else if (choice.op() == Op.SELECT) {
      return draft.select(choice.operand(0), sizes[0], sizes[1]);
    }
    Block[] from = new Block[sizes.length];
    for (int i = 0; i < from.length; i++) {
      from[i] = choice.incomingBlock(i);
    }
    return editor.builder().insert(editor.function().createPhi(type, sizes, from), choice);
  }
}
