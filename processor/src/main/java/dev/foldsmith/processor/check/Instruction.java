package dev.foldsmith.processor.check;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.dsl.Flag;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Intrinsics;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.text.IrReader;
import dev.foldsmith.runtime.text.IrWriter;
import dev.foldsmith.runtime.text.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Spells one operation of a witness as IR: a view as what it views, a function as a call. */
record Instruction(
    Op op, Type type, int flags, @Nullable Predicate predicate, List<Operand> operands) {
  record Operand(Type type, String value) {
    @Override
    public String toString() {
      return type + " " + value;
    }
  }

  /** The IR writer prints only on behalf of some function. */
  private static Function anyFunction() {
    return IrReader.read(Source.of("", "define void @f() { ret void }")).function("f");
  }

  /** A number as an operand, without its type. */
  static String constant(Type type, Bits bits) {
    String typed = IrWriter.toString(anyFunction(), Constants.of(type, bits));
    return typed.substring(typed.indexOf(' ') + 1);
  }

  String text() {
    if (op.isStrict()) {
      return "call" + keywords() + " " + signature(list(operands) + modes()) + " strictfp";
    }
    Operand first = operands.get(0);
    Operand last = operands.get(operands.size() - 1);
    String head = op.spelling() + keywords();
    return switch (op) {
      case PTR_ADD -> "getelementptr" + keywords() + " i8, " + list(operands);
      case PTR_INDEX ->
          "getelementptr"
              + keywords()
              + " ["
              + last.value()
              + " x i8], "
              + list(operands.subList(0, 2));
      case WRAPPED_RESULT -> "extractvalue " + first + ", 0";
      case OVERFLOW_BIT -> "extractvalue " + first + ", 1";
      case EXTRACT_VALUE, INSERT_VALUE ->
          head + " " + list(operands.subList(0, operands.size() - 1)) + ", " + last.value();
      case SELECT -> head + " " + list(operands);
      default ->
          switch (op.form()) {
            case CAST -> head + " " + first + " to " + type;
            case INTRINSIC, LIBRARY -> "call" + keywords() + " " + signature(list(arguments()));
            default ->
                head
                    + (predicate == null ? "" : " " + predicate.spelling())
                    + " "
                    + first
                    + (operands.size() == 1 ? "" : ", " + last.value());
          };
    };
  }

  /** What the module must declare for it. Intrinsics declare themselves. */
  Optional<String> declaration() {
    if (op.form() != Op.Form.LIBRARY) {
      return Optional.empty();
    }
    String types = list(operands.stream().map(Operand::type).toList());
    return Optional.of("declare " + signature(types) + " nounwind willreturn memory(none)");
  }

  /** The metadata arguments of a strict operation, as the IR writer spells them. */
  private String modes() {
    Function function = anyFunction();
    Node[] blanks =
        operands.stream().map(each -> Constants.poison(each.type())).toArray(Node[]::new);
    String call = IrWriter.toString(function, function.create(op, type, flags, predicate, blanks));
    return call.substring(call.indexOf(", metadata"), call.lastIndexOf(')'));
  }

  private String signature(String arguments) {
    return type + " @" + callee() + "(" + arguments + ")";
  }

  private String callee() {
    if (op.form() == Op.Form.INTRINSIC) {
      return Intrinsics.mangledName(op, type, operands.get(0).type());
    }
    return op.spelling()
        + switch (type.format()) {
          case DOUBLE -> "";
          case FLOAT -> "f";
          case X86_FP80 -> "l";
          default -> "f" + type.width();
        };
  }

  private List<Operand> arguments() {
    List<Operand> arguments = new ArrayList<>(operands);
    int asArgument = op.allowedFlags() & (Flags.ZERO_POISON | Flags.MIN_POISON);
    if (asArgument != 0) {
      arguments.add(new Operand(Type.I1, String.valueOf((flags & asArgument) != 0)));
    }
    return arguments;
  }

  private String keywords() {
    int unspelled =
        Flags.ZERO_POISON | Flags.MIN_POISON | ((flags & Flags.INBOUNDS) != 0 ? Flags.NUSW : 0);
    return Arrays.stream(Flag.values())
        .filter(flag -> (flags & ~unspelled & flag.bit()) != 0)
        .map(flag -> " " + flag.name().toLowerCase(Locale.ROOT))
        .collect(joining());
  }

  private static String list(List<?> items) {
    return items.stream().map(Object::toString).collect(joining(", "));
  }
}
