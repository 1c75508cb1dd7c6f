package dev.foldsmith.fuzz.generate;

import dev.foldsmith.fuzz.run.Code;
import dev.foldsmith.runtime.ir.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * A call of a new function, which stores what it was given. It is direct, with any types, or goes
 * through C that gcc compiles, with the types into which a front end turns those of C.
 */
final class Call {
  private static final Type PAIR_OF_FLOATS = Type.vector(2, Type.FLOAT);
  private static final List<Type> PROMOTED =
      List.of(
          Type.I32,
          Type.I64,
          Type.I64,
          Type.I128,
          Type.DOUBLE,
          Type.DOUBLE,
          Type.X86_FP80,
          Type.FP128,
          Type.vector(4, Type.FLOAT),
          Type.vector(2, Type.I64),
          Type.vector(16, Type.I8));
  private static final List<Type> NARROW =
      List.of(Type.I1, Type.I8, Type.I16, Type.HALF, Type.FLOAT, Type.FLOAT);

  private final Body caller;
  private final Body callee;
  private final Dice dice;
  private final boolean isThroughC;
  private final List<String> types = new ArrayList<>();
  private final List<String> parameters = new ArrayList<>();
  private final List<Term> received = new ArrayList<>();
  private final List<String> arguments = new ArrayList<>();

  Call(Body caller) {
    this(caller, caller.dice.percent(60));
  }

  private Call(Body caller, boolean isThroughC) {
    this.caller = caller;
    this.callee = new Body(caller.draft, false);
    this.dice = caller.dice;
    this.isThroughC = isThroughC;
    callee.depth = caller.depth + 1;
  }

  void write() {
    if (caller.depth >= Body.MOST_DEPTH) {
      return;
    }
    Place returned = dice.percent(12) ? passMemory("sret") : null;
    call(returned != null || dice.percent(10) ? Type.VOID : resultType(), "");
    if (returned != null) {
      caller.places.add(returned);
      observeBytes(caller, returned);
    }
  }

  private void passNamed() {
    if (isThroughC) {
      parameters.addAll(List.of("i64 %first", "double %second"));
    }
    int count = dice.of(1, 2, 4, 8, 12, 22);
    int bufferAt = dice.below(count);
    for (int i = 0; i < count; i++) {
      if (i == bufferAt) {
        pass("ptr", Body.BUFFER, Body.BUFFER);
      } else if (dice.percent(8)) {
        passMemory("byval");
      } else {
        Type type = anyType();
        passValue(type, type + extension(type));
      }
    }
  }

  /** Chooses a prototype for the call. */
  private void call(Type result, String marker) {
    passNamed();
    boolean isVariadic = dice.percent(25);
    String convention = isThroughC || isVariadic ? "" : dice.of("", "fastcc ");
    call(result, convention + extension(result) + " " + result, isVariadic, marker);
  }

  /**
   * Writes the callee and the call. One with a marker, such as "tail ", is the caller's last act.
   */
  private void call(Type result, String returns, boolean isVariadic, String marker) {
    boolean isLast = !marker.isEmpty();
    List<String> unnamed = isVariadic ? passUnnamed() : List.of();
    String name = caller.draft.name("@" + Code.OWN + "callee");
    String rest = isVariadic ? ", ..." : "";
    callee.result = result;
    callee.statements(dice.below(4));
    if (!isLast && dice.percent(25)) {
      new Call(callee, isThroughC && dice.percent(50)).call(result, "tail ");
    } else if (!isLast && !isThroughC && !Term.list(types).contains("(") && dice.percent(40)) {
      sibling().call(result, returns, isVariadic, isVariadic ? "tail " : "musttail ");
    } else {
      callee.leave(result);
    }
    callee.finish("%s %s(%s%s)".formatted(returns, name, Term.list(parameters), rest));

    if (isThroughC) {
      name += Code.THROUGH_C;
      caller.draft.add("declare %s %s(%s%s)".formatted(returns, name, Term.list(types), rest));
    }
    String plainTypes =
        Term.list(types).replaceAll(" (signext|zeroext|\\w+\\(.*?\\) align \\d+)", "");
    arguments.addAll(unnamed);
    String call =
        "call %s (%s%s) %s(%s)%s"
            .formatted(
                returns,
                plainTypes,
                rest,
                name,
                Term.list(arguments),
                caller.style.callAttributes());
    boolean mayJump = isLast && !Term.list(arguments).contains("%slot");
    String value = "void";
    if (result == Type.VOID) {
      caller.line((mayJump ? marker : "") + call);
    } else {
      value = caller.define(result, (mayJump ? marker : "") + call).toString();
    }
    if (isLast) {
      caller.line("ret " + value);
    }
  }

  /** Starts a call from the callee to a function with the same parameters. */
  private Call sibling() {
    Call next = new Call(callee, false);
    for (int i = 0; i < received.size(); i++) {
      if (received.get(i).equals(Body.BUFFER)) {
        next.pass("ptr", Body.BUFFER, Body.BUFFER);
      } else {
        next.passValue(received.get(i).type(), types.get(i));
      }
    }
    return next;
  }

  private Type anyType() {
    if (isThroughC) {
      return dice.among(dice.percent(65) ? PROMOTED : NARROW);
    }
    Style style = caller.style;
    return dice.percent(10) ? new Groups(caller).aggregateType() : style.shaped(style.number());
  }

  private Type resultType() {
    if (!isThroughC || dice.percent(60)) {
      return anyType();
    } else if (dice.percent(15)) {
      return Type.struct(false, Type.X86_FP80, Type.X86_FP80);
    }
    return Type.struct(
        false,
        dice.of(Type.I64, Type.DOUBLE, PAIR_OF_FLOATS),
        dice.of(Type.I64, Type.I32, Type.I8, Type.DOUBLE, Type.FLOAT, PAIR_OF_FLOATS));
  }

  private String extension(Type type) {
    if (!type.isInteger() || type.width() >= Integer.SIZE) {
      return "";
    }
    return type == Type.I1 ? " zeroext" : dice.of(" zeroext", " signext");
  }

  private void pass(String type, Term argument, Term parameter) {
    types.add(type);
    received.add(parameter);
    arguments.add(type + " " + argument.text());
    parameters.add(type + " " + parameter.text());
  }

  private void passValue(Type type, String withAttributes) {
    Term parameter = new Term(type, caller.draft.name("%a"));
    pass(withAttributes, caller.operand(type), parameter);
    callee.scope.add(parameter);
    callee.observe(parameter);
  }

  /** Passes a struct of more than 16 bytes, or the room for one, and returns the caller's. */
  private Place passMemory(String attribute) {
    int alignment = dice.of(8, 8, 16, 32);
    int size = alignment == 8 ? dice.of(24, 40, 56) : dice.of(32, 64);
    Type type = Type.array(size, Type.I8);
    Place own = new Place(caller.slot(type, alignment), size, alignment, true);
    Place given = new Place(new Term(Type.PTR, caller.draft.name("%a")), size, alignment, true);
    pass(
        "ptr %s(%s) align %d".formatted(attribute, type, alignment),
        own.pointer(),
        given.pointer());
    boolean isArgument = attribute.equals("byval");
    (isArgument ? caller : callee)
        .transfer(
            "memcpy", (isArgument ? own : given).pointer(), Body.BUFFER, Term.of(Type.I64, size));
    if (isArgument) {
      observeBytes(callee, given);
    }
    callee.places.add(given);
    return own;
  }

  private static void observeBytes(Body body, Place place) {
    Term copy = body.bufferAt(body.draft.reserve(Type.array(place.size(), Type.I8)));
    body.transfer("memcpy", copy, place.pointer(), Term.of(Type.I64, place.size()));
  }

  private List<String> passUnnamed() {
    Term list = callee.slot(Type.array(3, Type.I64), 16);
    callee.call(Type.VOID, "llvm.va_start.p0", list);
    List<String> unnamed = new ArrayList<>();
    for (int i = dice.of(1, 3, 8, 16); i > 0; i--) {
      Type type = dice.among(PROMOTED);
      unnamed.add(caller.operand(type).toString());
      callee.observe(callee.define(type, "va_arg " + list + ", " + type));
    }
    callee.call(Type.VOID, "llvm.va_end.p0", list);
    return unnamed;
  }
}
