package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Intrinsics;
import dev.foldsmith.runtime.ir.Module;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes calls, and collects the declarations that new ones need. */
final class CallPrinter {
  private final Output out;
  private final ValuePrinter values;
  private final Module module;

  /** The declarations that the module lacks, by name. */
  final Map<String, String> missing = new TreeMap<>();

  CallPrinter(Output out, ValuePrinter values, Module module) {
    this.out = out;
    this.values = values;
    this.module = module;
  }

  /** Writes a call, an invoke or a callbr, up to its destinations. */
  void call(Node node) {
    CallSite site = Objects.requireNonNull(node.callSite());
    Node called = node.operand(node.operandCount() - 1);
    Type type = site.functionType();
    head(node, node.op(), site);
    int space = called.type().addressSpace();
    if (space != 0 || module.dataLayout().programAddressSpace() != 0) {
      out.put("addrspace(").putNumber(space).put(") ");
    }
    out.put(type.isVariadic() ? type : node.type()).put(' ');
    // A fold may reveal the callee, but a call that authenticates it must not look direct.
    if (called.op() == Op.GLOBAL && site.hasBundle("\"ptrauth\"")) {
      out.put("no_cfi ");
    }
    values.value(called);
    if (called.op() == Op.GLOBAL && called.global().position() == Global.NOT_IN_TEXT) {
      addDeclaration(called.global().name(), type, site);
    }
    arguments(node, site, site.argumentCount());
    Block block = node.block();
    if (site.tail() == CallSite.Tail.MUST_TAIL
        && block != null
        && block.function().global().valueType().isVariadic()) {
      out.put(site.argumentCount() > 0 ? ", ..." : "...");
    }
    out.put(')');
    attributes(site.attributes());
    bundles(node, site);
  }

  /** Writes an operation that is spelled as a call of an intrinsic or a library function. */
  void operation(Node node) {
    CallSite site = node.callSite();
    Global callee = node.callee();
    if (site != null && callee != null && !stillFits(callee, node)) {
      site = site.asIntrinsic();
      callee = null;
    }
    head(node, Op.CALL, site);
    out.put(node.type()).put(' ').put(callee == null ? declare(node) : callee.toString());
    arguments(node, site, node.operandCount());
    if (callee == null || callee.isIntrinsic()) {
      IntrinsicCalls.writeExtraArguments(out, node);
    }
    out.put(')');
    Block block = node.block();
    if (site != null && callee != null) {
      attributes(site.attributes());
    } else if (node.op().isStrict()
        || (block != null && block.function().attributes().has("strictfp"))) {
      out.put(" strictfp");
    }
  }

  private static boolean stillFits(Global callee, Node node) {
    Type type = callee.valueType();
    return (!callee.isIntrinsic() || callee.intrinsic() == node.op())
        && type.result() == node.type()
        && type.parameter(0) == node.operand(0).type();
  }

  /** The name of the function that does a node's operation, which is declared if need be. */
  private String declare(Node node) {
    Op op = node.op();
    List<Type> parameters = new ArrayList<>();
    for (int i = 0; i < node.operandCount(); i++) {
      parameters.add(node.operand(i).type());
    }
    parameters.addAll(IntrinsicCalls.extraArguments(op));
    Type type = Type.function(node.type(), parameters, false);
    boolean isIntrinsic = op.form() == Op.Form.INTRINSIC;
    String name =
        isIntrinsic
            ? Intrinsics.mangledName(op, node.type(), parameters.get(0))
            : op.spelling()
                + (node.type() == Type.FLOAT ? "f" : node.type() == Type.DOUBLE ? "" : "l");
    Global known = module.global(name);
    // LLVM goes by an intrinsic's type, so a module may have given this name to another overload.
    while (isIntrinsic && known != null && known.valueType() != type) {
      name += ".0";
      known = module.global(name);
    }
    if (known == null) {
      addDeclaration(name, type, null);
    }
    return "@" + name;
  }

  /** It takes its arguments as the given call passes them. */
  private void addDeclaration(String name, Type type, @Nullable CallSite site) {
    if (missing.containsKey(name)) {
      return;
    }
    StringJoiner list = new StringJoiner(", ", "(", ")");
    for (int i = 0; i < type.parameterCount(); i++) {
      Attributes passing = site == null ? Attributes.NONE : site.parameterAttributes(i);
      list.add(type.parameter(i) + (passing.isEmpty() ? "" : " " + passing));
    }
    missing.put(name, "declare " + type.result() + " @" + name + list);
  }

  private void head(Node node, Op keyword, @Nullable CallSite site) {
    CallSite.Tail tail = site == null ? CallSite.Tail.NONE : site.tail();
    if (tail != CallSite.Tail.NONE) {
      out.put(
          tail == CallSite.Tail.TAIL
              ? "tail "
              : tail == CallSite.Tail.MUST_TAIL ? "musttail " : "notail ");
    }
    out.put(keyword.spelling());
    FlagSpellings.write(out, node.flags() & Flags.FAST_MATH);
    if (site != null) {
      out.put(site.convention().isEmpty() ? "" : " ").put(site.convention());
      attributes(site.returnAttributes());
    }
    out.put(' ');
  }

  private void arguments(Node node, @Nullable CallSite site, int count) {
    out.put('(');
    Type type = site == null ? Type.VOID : site.functionType();
    for (int i = 0; i < count; i++) {
      Node argument = node.operand(i);
      if (i > 0) {
        out.putComma();
      }
      if (i < type.parameterCount()
          && type.parameter(i) == Type.METADATA
          && argument.type() != Type.METADATA) {
        out.put("metadata ");
      }
      out.put(argument.type());
      if (site != null) {
        attributes(site.parameterAttributes(i));
      }
      out.put(' ');
      values.value(argument);
    }
  }

  private void attributes(Attributes attributes) {
    if (!attributes.isEmpty()) {
      out.put(' ').put(attributes.toString());
    }
  }

  private void bundles(Node node, CallSite site) {
    int at = site.argumentCount();
    for (int i = 0; i < site.bundles().size(); i++) {
      CallSite.Bundle bundle = site.bundles().get(i);
      out.put(i == 0 ? " [ " : ", ").put(bundle.tag()).put('(');
      values.typedOperands(node, at, at + bundle.inputs());
      at += bundle.inputs();
      out.put(i == site.bundles().size() - 1 ? ") ]" : ")");
    }
  }
}
