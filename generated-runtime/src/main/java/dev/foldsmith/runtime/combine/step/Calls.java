package dev.foldsmith.runtime.combine.step;

import dev.foldsmith.runtime.ir.Attribute;
import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Effects;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Module;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells calls of intrinsics that have no operation of their own, and makes new calls. */
public final class Calls {
  private static final String[] PASSING = {"inreg", "signext", "zeroext", "noext"};

  private Calls() {}

  /** The callee's name, if the node is a plain call of an intrinsic; else empty. */
  public static String intrinsicName(Node node) {
    Global callee = node.op() == Op.CALL ? node.callee() : null;
    return callee != null && callee.isIntrinsic() ? callee.name() : "";
  }

  /** A prefix that ends in a dot also matches the name without its types, as LLVM accepts it. */
  public static boolean isIntrinsic(Node node, String prefix) {
    String name = intrinsicName(node);
    return name.length() == prefix.length() - 1
        ? prefix.startsWith(name) && prefix.endsWith(".")
        : name.startsWith(prefix);
  }

  public static CallSite site(Node call) {
    return Objects.requireNonNull(call.callSite());
  }

  /** Whether the call or its callee gives an argument this attribute. */
  public static boolean argumentHas(Node call, int index, String attribute) {
    return argumentAttribute(call, index, attribute) != null;
  }

  public static @Nullable Attribute argumentAttribute(Node call, int index, String name) {
    Attribute own = site(call).parameterAttributes(index).get(name);
    Global callee = call.callee();
    return own != null || callee == null ? own : callee.parameterAttributes(index).get(name);
  }

  /**
   * Whether the callee can neither keep a pointer argument nor learn its address. A volatile access
   * gives the address away, whatever the intrinsic's declaration says.
   */
  public static boolean keepsNoCopy(Node call, int index) {
    Attribute captures = argumentAttribute(call, index, "captures");
    return (argumentHas(call, index, "nocapture")
            || (captures != null && captures.value().equals("none")))
        && !Effects.isVolatileCall(call);
  }

  /** The value of a function attribute of the call or its callee. */
  public static @Nullable String attribute(Node call, String name) {
    String own = site(call).attributes().value(name);
    Global callee = call.callee();
    return own != null || callee == null ? own : callee.attributes().value(name);
  }

  /**
   * A call, in no block yet, of a function that the writer declares if the module does not.
   *
   * @param memory what an intrinsic touches, as the {@code memory} attribute says it; else empty
   * @return null if the module gives the name to something else, or it is unsure how to call it
   */
  public static @Nullable Node create(
      Function caller, String name, String memory, Type result, Node... arguments) {
    List<Type> parameters = new ArrayList<>();
    for (Node argument : arguments) {
      parameters.add(argument.type());
    }
    Type type = Type.function(result, parameters, false);
    Global callee = caller.module().global(name);
    if (callee == null && memory.isEmpty() && Builtins.needsDeclarations(caller.module())) {
      return null;
    } else if (callee == null) {
      callee = declare(caller.module(), name, memory, type);
    } else if (callee.valueType() != type
        || !callee.isDeclaration()
        || !callee.convention().isEmpty()) {
      return null;
    }
    Node[] operands = Arrays.copyOf(arguments, arguments.length + 1);
    operands[arguments.length] = callee.address();
    Attributes[] passing = new Attributes[arguments.length];
    for (int i = 0; i < passing.length; i++) {
      passing[i] = passing(callee, i);
    }
    Attributes own =
        caller.attributes().has("strictfp") ? Attributes.of("strictfp") : Attributes.NONE;
    Node call = caller.create(Op.CALL, result, 0, null, operands);
    call.setCallSite(
        new CallSite(
            callee, type, "", CallSite.Tail.NONE, own, Attributes.NONE, passing, List.of()));
    return call;
  }

  /** A call must repeat what the declaration says of how an argument is passed. */
  private static Attributes passing(Global callee, int index) {
    List<String> names = new ArrayList<>();
    for (String name : PASSING) {
      if (callee.parameterAttributes(index).has(name)) {
        names.add(name);
      }
    }
    return Attributes.of(names.toArray(new String[0]));
  }

  private static Global declare(Module module, String name, String memory, Type type) {
    Type pointer = Type.pointer(module.dataLayout().programAddressSpace());
    Global callee = new Global(module, name, null, pointer);
    callee.define(Global.Kind.FUNCTION, type, Global.Linkage.EXTERNAL, -1);
    callee.setPosition(Global.NOT_IN_TEXT);
    if (memory.isEmpty() && Builtins.extendsInts(module)) {
      List<Attributes> parameters = new ArrayList<>();
      for (int i = 0; i < type.parameterCount(); i++) {
        parameters.add(type.parameter(i) == Type.I32 ? Attributes.of("signext") : Attributes.NONE);
      }
      callee.setSignatureAttributes(Attributes.NONE, parameters);
    } else if (!memory.isEmpty()) {
      callee.setAttributes(
          new Attributes(
              "",
              List.of(
                  new Attribute("nounwind", "", null),
                  new Attribute("willreturn", "", null),
                  new Attribute("memory", memory, null))));
    }
    return callee;
  }
}
