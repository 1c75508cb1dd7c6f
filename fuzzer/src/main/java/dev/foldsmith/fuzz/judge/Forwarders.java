package dev.foldsmith.fuzz.judge;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.fuzz.run.Code;
import dev.foldsmith.fuzz.run.Scalars;
import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes the C functions that {@link Code#THROUGH_C} describes. */
final class Forwarders {
  static final String PRELUDE =
      """
      #include <stdarg.h>
      #define VECTOR(lane, bytes) __typeof__((lane __attribute__((vector_size(bytes)))){0})
      void scramble(void), require_aligned(void *, long);
      """;

  private final CallSite site;
  private final String name;
  private final StringBuilder types = new StringBuilder();
  private final StringBuilder body = new StringBuilder();

  private Forwarders(Node call) {
    site = requireNonNull(call.callSite());
    name = requireNonNull(call.callee()).name();
  }

  static String of(Code code) {
    Map<String, String> functions = new TreeMap<>();
    for (Node node : code.instructions()) {
      Global callee = node.callee();
      if (callee != null && callee.name().endsWith(Code.THROUGH_C)) {
        functions.put(callee.name(), new Forwarders(node).write(node));
      }
    }
    return String.join("", functions.values());
  }

  private String write(Node call) {
    boolean returnsMemory = site.parameterAttributes(0).has("sret");
    String result = returnsMemory ? struct(0, "sret") : typedef("result", spell(call.type()));
    int named = site.functionType().parameterCount();
    List<String> parameters = new ArrayList<>();
    List<String> arguments = new ArrayList<>(List.of("0", "0"));
    for (int i = returnsMemory ? 1 : 0; i < call.argumentCount(); i++) {
      String type = argumentType(i, call.operand(i).type());
      arguments.add("a" + i);
      if (i < named) {
        parameters.add(type + " a" + i);
        continue;
      } else if (i == named) {
        body.append("va_list list; va_start(list, a" + (i - 1) + ");\n");
      }
      body.append("%s a%d = va_arg(list, %1$s);\n".formatted(type, i));
    }
    String list = String.join(", ", parameters) + (site.functionType().isVariadic() ? ", ..." : "");
    String callee = name.replace(Code.THROUGH_C, "");
    String forward = callee + "(" + String.join(", ", arguments) + ");";
    // What crosses a call that overwrites every register is only where gcc thinks it is.
    body.append(
        call.type() == Type.VOID && !returnsMemory
            ? "scramble(); " + forward + " scramble();"
            : "scramble(); " + result + " r = " + forward + " scramble(); return r;");
    return "%s%s %s(long, double, %s);\n%2$s %s(%4$s) {\n%s\n}\n"
        .formatted(types, result, callee, list, name, body);
  }

  /** A narrow integer is read as an {@code int}, to see that it has been extended. */
  private String argumentType(int index, Type type) {
    Attributes attributes = site.parameterAttributes(index);
    if (attributes.has("byval")) {
      body.append("require_aligned(&a%d, %d);\n".formatted(index, attributes.number("align")));
      return struct(index, "byval");
    } else if (!attributes.has("zeroext") && !attributes.has("signext")) {
      return spell(type);
    }
    String narrow = type == Type.I1 || attributes.has("signext") ? "" : "unsigned ";
    body.append(
        "if (a%d != (%s%s) a%1$d) __builtin_trap();\n".formatted(index, narrow, spell(type)));
    return "int";
  }

  private String struct(int index, String attribute) {
    Attributes attributes = site.parameterAttributes(index);
    long size = requireNonNull(requireNonNull(attributes.get(attribute)).type()).length();
    return typedef(
        "a" + index,
        "struct { _Alignas(%d) char bytes[%d]; }".formatted(attributes.number("align"), size));
  }

  private String typedef(String suffix, String type) {
    types.append("typedef %s %s_%s;\n".formatted(type, name, suffix));
    return name + "_" + suffix;
  }

  private static String spell(Type type) {
    if (type.isVector()) {
      return "VECTOR(%s, %d)".formatted(spell(type.scalar()), Scalars.LAYOUT.storeSize(type));
    } else if (type.isAggregate()) {
      return type.member(0) == Type.X86_FP80
          ? "_Complex long double"
          : "struct { %s first; %s second; }"
              .formatted(spell(type.member(0)), spell(type.member(1)));
    }
    return switch (type.toString()) {
      case "i1" -> "_Bool";
      case "i8" -> "char";
      case "i16" -> "short";
      case "i32" -> "int";
      case "i64" -> "long";
      case "i128" -> "__int128";
      case "half" -> "_Float16";
      case "x86_fp80" -> "long double";
      case "fp128" -> "__float128";
      case "ptr" -> "void *";
      default -> type.toString();
    };
  }
}
