package dev.foldsmith.fuzz.generate;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.SoftFloat;
import dev.foldsmith.runtime.witness.Witness;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Copies a rule's witness into a body, and varies it, so that it matches or only just fails to. */
final class Splice {
  private final Body body;
  private final Dice dice;
  private final Witness witness;
  private final Map<Node, Term> terms = new HashMap<>();

  /** The witness's types that give way to others, and the shape that all then take. */
  private final Map<Type, Type> retyped = new HashMap<>();

  private Type shape = Type.I1;

  Splice(Body body) {
    this.body = body;
    this.dice = body.dice;
    this.witness = body.draft.witnesses.any(dice);
  }

  void write() {
    List<Node> nodes =
        witness.instructions().stream()
            .filter(node -> node.type() != Type.VOID && node.op() != Op.PACKED)
            .toList();
    if (nodes.isEmpty() || !nodes.stream().allMatch(this::canWrite)) {
      return;
    }
    chooseTypes(nodes);
    for (Node argument : witness.function().arguments()) {
      terms.put(argument, argument(argument));
    }
    for (Node node : nodes) {
      terms.put(node, copy(node));
      if (!body.style.isProvable && dice.percent(4)) {
        body.observe(requireNonNull(terms.get(node)));
      }
    }
  }

  private boolean canWrite(Node node) {
    Op op = node.op();
    return op.form() != Op.Form.DAG
        && op.form() != Op.Form.VIEW
        && (op.signature() != Signature.IRREGULAR || op == Op.GEP)
        && (op.form() != Op.Form.LIBRARY || Instructions.hasLibraryType(node.type()))
        && Operations.suits(op, body.style);
  }

  private void chooseTypes(List<Node> nodes) {
    if (nodes.stream().allMatch(Splice::worksLaneByLane)) {
      boolean isPacked = witness.instructions().stream().anyMatch(node -> node.op() == Op.PACKED);
      shape = isPacked ? body.style.vectorOf(Type.I1) : body.style.shaped(Type.I1);
      if (nodes.stream().noneMatch(Splice::needsItsWidth) && dice.percent(70)) {
        Type own = nodes.get(0).operand(nodes.get(0).op() == Op.SELECT ? 1 : 0).type();
        if (own != Type.I1) {
          retyped.put(own, own.isFloat() ? body.style.floating() : body.style.integer());
        }
      }
    }
  }

  private static boolean worksLaneByLane(Node node) {
    return node.op().form() != Op.Form.LIBRARY
        && Casts.isNumeric(node.type())
        && !node.type().isVector()
        && IntStream.range(0, node.operandCount())
            .mapToObj(i -> node.operand(i).type())
            .allMatch(type -> Casts.isNumeric(type) && !type.isVector());
  }

  private static boolean needsItsWidth(Node node) {
    return switch (node.op().signature()) {
      case INT_WIDEN, INT_NARROW, FP_WIDEN, FP_NARROW, REINTERPRET, INT_ORDER -> true;
      default -> node.op() == Op.BSWAP || node.op().isStrict();
    };
  }

  private Type typeOf(Node node) {
    Type type = retyped.getOrDefault(node.type(), node.type());
    return shape.isVector() ? shape.withScalar(type) : type;
  }

  private Term argument(Node argument) {
    Type type = typeOf(argument);
    if (Casts.isNumeric(type) && !argument.type().isVector()) {
      for (BigInteger number : witness.input(argument)) {
        Bits bits = Bits.of(argument.type().width(), number);
        body.draft.numbers.favour(type.scalar(), adapt(bits, argument));
      }
    }
    Term term = dice.percent(50) ? body.value(type) : body.fresh(type);
    for (Witness.Answer answer : witness.assumptions()) {
      if (answer.subject() == argument && dice.percent(85)) {
        term = constrain(term, answer);
      }
    }
    return term;
  }

  /** A value of which an analysis can tell what the guard needs, or nearly that. */
  private Term constrain(Term term, Witness.Answer answer) {
    Type type = term.type();
    if (answer.analysis() == Analysis.NOT_POISON || answer.analysis() == Analysis.NOT_UNDEF) {
      return Instructions.write(body, Op.FREEZE, type, term);
    } else if (!type.scalar().isInteger()) {
      return term;
    }
    Bits word = answer.word();
    word = word.width() == answer.subject().type().width() ? adapt(word, answer.subject()) : word;
    word = vary(word.zextOrTrunc(type.width()));
    return switch (answer.analysis()) {
      case ZEROS -> with(Op.AND, term, word.not());
      case ONES, NON_ZERO -> with(Op.OR, term, word);
      case UNSIGNED_MIN -> with(Op.UMAX, term, word);
      case UNSIGNED_MAX -> with(Op.UMIN, term, word);
      case SIGNED_MIN -> with(Op.SMAX, term, word);
      case SIGNED_MAX -> with(Op.SMIN, term, word);
      case SIGN_BITS -> with(Op.ASHR, term, word.minus(word.constant(1)));
      default -> Instructions.write(body, Op.SHL, type, Term.of(type, 1), term);
    };
  }

  private Term with(Op op, Term term, Bits number) {
    return Instructions.write(body, op, term.type(), term, Term.of(term.type(), number));
  }

  private Term copy(Node node) {
    Op op = node.op();
    List<Term> operands = new ArrayList<>();
    for (int i = 0; i < node.operandCount(); i++) {
      Node operand = node.operand(i);
      boolean isImmediate =
          op != Op.GEP
              && op.signature().operands().get(Math.min(i, op.signature().operands().size() - 1))
                  == Signature.Slot.IMMEDIATE;
      operands.add(isImmediate ? Term.of(operand.type(), operand.bits()) : operand(operand));
    }
    Type type = typeOf(node);
    Type flagged = op.hasPredicate() ? operands.get(0).type() : type;
    int flags = dice.some(node.flags(), 92) | Instructions.someFlags(body, op, flagged);
    if (op == Op.GEP) {
      operands.forEach(body::use);
      return body.define(
          type,
          "getelementptr%s %s, %s"
              .formatted(Instructions.spell(flags), node.elementType(), Term.list(operands)));
    }
    Predicate predicate = op.hasPredicate() ? node.predicate() : null;
    if (predicate != null && !op.isStrict() && dice.percent(10)) {
      predicate = dice.of(predicate.swapped(), predicate.inverse());
    }
    if (op.isCommutative() && dice.percent(30)) {
      Collections.swap(operands, 0, 1);
      predicate = predicate == null ? null : predicate.swapped();
    }
    return Instructions.write(body, op, type, flags, predicate, operands);
  }

  private Term operand(Node operand) {
    Type type = typeOf(operand);
    return switch (operand.op()) {
      case CONSTANT -> {
        Bits number = adapt(operand.bits(), operand);
        yield body.draft.numbers.around(type, type.scalar().isInteger() ? vary(number) : number);
      }
      case POISON, UNDEF, NULL, ZERO -> new Term(type, operand.op().spelling());
      default -> operand.id() < 0 ? body.operand(type) : requireNonNull(terms.get(operand));
    };
  }

  private Bits vary(Bits number) {
    return dice.percent(20) ? body.draft.numbers.near(number) : number;
  }

  /** The number that plays the same part in the type that the node now has. */
  private Bits adapt(Bits number, Node node) {
    Type to = typeOf(node).scalar();
    if (to.isFloat()) {
      return SoftFloat.convert(node.type().scalar().format(), to.format(), number);
    }
    Bits wide = number.sextOrTrunc(to.width());
    if (number.width() == to.width()) {
      return number;
    } else if (number.equals(number.signedMin()) || number.equals(number.signedMax())) {
      return number.isNegative().pick(wide.signedMin(), wide.signedMax());
    }
    return number.unsignedLong() == number.width() - 1 ? wide.constant(to.width() - 1) : wide;
  }
}
