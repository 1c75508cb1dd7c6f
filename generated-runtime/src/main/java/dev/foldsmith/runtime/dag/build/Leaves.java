package dev.foldsmith.runtime.dag.build;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.dag.Nodes;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Opaque;
import dev.foldsmith.runtime.ir.Type;

/** Gives constants their form on the DAG. An expression becomes nodes. */
final class Leaves {
  private final DagBuilder builder;
  private final ValueTypes types;

  Leaves(DagBuilder builder, ValueTypes types) {
    this.builder = builder;
    this.types = types;
  }

  Node convert(Node constant) {
    if (!constant.isConstant()) {
      return constant;
    }
    Type type = types.of(constant.type());
    return switch (constant.op()) {
      case NULL, POISON, UNDEF, ZERO -> Constants.zero(type);
      case COMPOSITE -> composite(constant, type);
      case OPAQUE -> opaque(constant, type);
      default -> constant.type() == type ? constant : constant.retype(type);
    };
  }

  private Node composite(Node constant, Type type) {
    Node[] members = convertOperands(constant);
    Node[] known = members.clone();
    for (int i = 0; i < known.length; i++) {
      known[i] = members[i].id() < 0 ? members[i] : Constants.zero(members[i].type());
    }
    Node whole = Constants.composite(type, known);
    Op insert = type.isVector() ? Op.INSERT_ELEMENT : Op.INSERT_VALUE;
    for (int i = 0; i < members.length; i++) {
      if (members[i] != known[i]) {
        whole = builder.op(insert, whole, members[i], Constants.of(Type.I32, i));
      }
    }
    return whole;
  }

  private Node opaque(Node constant, Type type) {
    Opaque what = constant.opaque();
    return switch (what.kind()) {
      case EXPRESSION -> expression(what, type, convertOperands(constant));
      case SPLAT -> builder.splat(convert(constant.operand(0)), type);
      case BLOCK_ADDRESS -> constant.retype(type);
      case STRING -> constant;
      default -> {
        if (type == Type.TOKEN) {
          yield constant;
        }
        boolean standsForGlobal =
            what.text().startsWith("dso_local_equivalent") || what.text().startsWith("no_cfi");
        if (!standsForGlobal || constant.operandCount() != 1) {
          throw builder.unsupported("the constant " + what.text());
        }
        yield convert(constant.operand(0));
      }
    };
  }

  private Node expression(Opaque what, Type type, Node[] operands) {
    return switch (what.op()) {
      case GEP -> Pointers.address(what.elementType(), type, operands, builder);
      case PTRTOINT, PTRTOADDR, INTTOPTR, ADDRSPACECAST ->
          builder.resize(Op.ZEXT, operands[0], type);
      case BITCAST -> builder.cast(Op.BITCAST, operands[0], type);
      case ICMP, FCMP -> throw builder.unsupported("a comparison in a constant expression");
      default -> builder.build(what.op(), type, 0, null, operands);
    };
  }

  private Node[] convertOperands(Node constant) {
    Node[] operands = Nodes.operands(constant);
    for (int i = 0; i < operands.length; i++) {
      operands[i] = convert(operands[i]);
    }
    return operands;
  }
}
