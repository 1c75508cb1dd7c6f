package dev.foldsmith.runtime.combine.calls;

import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns a call of a C math function into the operation that rules know. One that may set {@code
 * errno} stays the same call in the text; any other becomes the intrinsic.
 */
public final class LibraryCalls {
  /** By the name of the function on {@code double}. */
  private static final Map<String, Op> FUNCTIONS = new HashMap<>();

  static {
    Op[] named = {
      Op.SIN,
      Op.COS,
      Op.TAN,
      Op.ASIN,
      Op.ACOS,
      Op.ATAN,
      Op.SINH,
      Op.COSH,
      Op.TANH,
      Op.EXP,
      Op.EXP2,
      Op.LOG,
      Op.LOG2,
      Op.LOG10,
      Op.POW,
      Op.SQRT,
      Op.FMA,
      Op.FABS,
      Op.COPYSIGN,
      Op.FLOOR,
      Op.CEIL,
      Op.FTRUNC,
      Op.ROUND,
      Op.ROUNDEVEN,
      Op.RINT,
      Op.NEARBYINT,
      Op.ERF
    };
    for (Op op : named) {
      FUNCTIONS.put(op.spelling().substring(op.spelling().indexOf('.') + 1), op);
    }
    FUNCTIONS.put("fmin", Op.MINNUM);
    FUNCTIONS.put("fmax", Op.MAXNUM);
  }

  private LibraryCalls() {}

  /** Recognises every such call in a function, and changes nothing else. */
  public static void recogniseAll(Function function) {
    for (Block block : function.blocks()) {
      for (Node node = block.first(); node != null; node = node.next()) {
        Node known = node.op() == Op.CALL ? recognised(node, false, function) : null;
        if (known != null) {
          known.insertBefore(node).inherit(node);
          node.replaceAllUsesWith(known);
          node.erase();
          node = known;
        }
      }
    }
  }

  public static boolean recognise(Node call, boolean mayBuild, Edits editor) {
    Node known = recognised(call, mayBuild, editor.function());
    if (known != null) {
      editor.replace(call, editor.builder().insert(known, call));
    }
    return known != null;
  }

  /** Without {@code mayBuild} it always stays the same call in the text. */
  private static @Nullable Node recognised(Node call, boolean mayBuild, Function caller) {
    Global callee = call.type().isFloat() ? call.callee() : null;
    CallSite site = call.callSite();
    if (callee == null || site == null) {
      return null;
    }
    Op op = operation(callee.name(), call.type());
    if (op == null
        || !hasPrototype(op, callee.valueType())
        || isOpaque(callee, site, caller.attributes())
        || (mayBuild && isOfTheLibrary(caller))) {
      return null;
    }
    Node[] arguments = new Node[call.argumentCount()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = call.operand(i);
    }
    boolean setsErrno = canFail(op) && (site.memory() & Attributes.WRITES) != 0;
    int flags = call.flags() | (setsErrno ? Flags.ERRNO : 0);
    Node known = caller.create(op, call.type(), flags, null, arguments);
    boolean becomesIntrinsic = mayBuild && !setsErrno && op.form() == Op.Form.INTRINSIC;
    known.setCallSite(becomesIntrinsic ? site.asIntrinsic() : site);
    known.setAttachments(call.attachments());
    return known;
  }

  private static @Nullable Op operation(String name, Type type) {
    if (type == Type.DOUBLE && FUNCTIONS.containsKey(name)) {
      return FUNCTIONS.get(name);
    }
    boolean mayBeLongDouble = type == Type.X86_FP80 || type == Type.FP128 || type == Type.DOUBLE;
    return (type == Type.FLOAT && name.endsWith("f")) || (mayBeLongDouble && name.endsWith("l"))
        ? FUNCTIONS.get(name.substring(0, name.length() - 1))
        : null;
  }

  private static boolean hasPrototype(Op op, Type function) {
    if (function.isVariadic() || function.parameterCount() != op.signature().operands().size()) {
      return false;
    }
    for (int i = 0; i < function.parameterCount(); i++) {
      if (function.parameter(i) != function.result()) {
        return false;
      }
    }
    return true;
  }

  private static boolean isOpaque(Global callee, CallSite site, Attributes caller) {
    return !callee.isFunction()
        || !callee.isDeclaration()
        || site.has("nobuiltin")
        || site.has("strictfp")
        || caller.has("strictfp")
        || caller.has("\"no-builtins\"")
        || caller.has("\"no-builtin-" + callee.name() + "\"")
        || !site.convention().isEmpty()
        || !callee.convention().isEmpty()
        || !site.bundles().isEmpty()
        || site.tail() == CallSite.Tail.MUST_TAIL;
  }

  /** Where {@code floorf} is written with {@code floor}, a fold could make it call itself. */
  private static boolean isOfTheLibrary(Function function) {
    String name = function.name();
    return operation(name, Type.FLOAT) != null || operation(name, Type.DOUBLE) != null;
  }

  private static boolean canFail(Op op) {
    return op.isAxiomatic() || op == Op.SQRT || op == Op.FMA;
  }
}
