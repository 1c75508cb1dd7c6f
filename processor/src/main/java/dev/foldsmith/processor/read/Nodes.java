package dev.foldsmith.processor.read;

import com.sun.source.util.TreePath;
import dev.foldsmith.dsl.Flag;
import dev.foldsmith.processor.model.Algebra;
import dev.foldsmith.processor.model.Exprs;
import dev.foldsmith.processor.model.Tag;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Drafts nodes, typed by their operation's signature, and edits their flags. */
final class Nodes {
  private Nodes() {}

  /** Applies an operation to a predicate if it takes one, its operands, and perhaps a type. */
  static Draft.Node apply(Op op, List<Meta> arguments, TreePath site) {
    List<Draft> operands = new ArrayList<>();
    Sort resultType = null;
    for (Meta argument : arguments) {
      if (argument instanceof Meta.TypeValue type) {
        resultType = type.sort();
      } else {
        operands.add(argument.as(Draft.class, site));
      }
    }
    Signature signature = op.signature();
    if (signature == Signature.IRREGULAR || op.isStrict()) {
      throw new Mistake(Tag.TYPES, site, "a rule cannot name the operation " + op);
    } else if (operands.size() != signature.operands().size() + (op.hasPredicate() ? 1 : 0)) {
      throw new Mistake(
          Tag.TYPES, site, Algebra.name(op) + " does not take " + operands.size() + " operands");
    }
    Draft predicate = op.hasPredicate() ? operands.remove(0) : null;
    Map<Signature.Slot, Sort> sorts = new EnumMap<>(Signature.Slot.class);
    Draft.Node node =
        new Draft.Node(site, sortOf(signature.result(), sorts), op, operands, predicate, List.of());
    for (int i = 0; i < operands.size(); i++) {
      node.equate(sortOf(signature.operands().get(i), sorts), operands.get(i).sort);
    }
    if (resultType != null) {
      node.equate(node.sort, resultType);
    }
    return node;
  }

  private static Sort sortOf(Signature.Slot slot, Map<Signature.Slot, Sort> sorts) {
    Sort sort = sorts.get(slot);
    if (sort == null) {
      sort =
          switch (slot) {
            case INT, OTHER_INT -> Sort.of(Sort.Kind.INTEGER);
            case FP, OTHER_FP -> Sort.of(Sort.Kind.FLOAT);
            case PTR -> Sort.of(Sort.Kind.POINTER);
            case INT_OR_PTR -> Sort.of(Sort.Kind.INTEGER, Sort.Kind.POINTER);
            case INT_OR_FP, OTHER_INT_OR_FP -> Sort.of(Sort.Kind.INTEGER, Sort.Kind.FLOAT);
            case ANY, FIELD, CHAIN -> Sort.scalar();
            case BOOL -> Sort.truth();
            case OFFSET -> Sort.fixed(Type.I64);
            case IMMEDIATE -> Sort.fixed(Type.I32);
            case PAIR -> Sort.pairOf(sortOf(Signature.Slot.INT, sorts));
            case AGGREGATE -> Sort.of(Sort.Kind.AGGREGATE);
          };
      sorts.put(slot, sort);
    }
    return sort;
  }

  static Draft with(Draft value, List<Flag> flags, @Nullable Draft when, TreePath site) {
    return edit(
        value,
        site,
        node -> {
          List<Draft.FlagDraft> all = new ArrayList<>(node.flags);
          for (Flag flag : flags) {
            if ((node.op.allowedFlags() & flag.bit()) == 0) {
              throw new Mistake(Tag.FLAG, site, Algebra.name(node.op) + " cannot have " + flag);
            }
            all.add(new Draft.FlagDraft(flag.bit(), when));
          }
          return all;
        });
  }

  static Draft withFlagsOf(Draft value, List<Draft> sources, TreePath site) {
    return edit(
        value,
        site,
        node -> {
          List<Draft.FlagDraft> all = new ArrayList<>(node.flags);
          for (Flag flag : Flag.values()) {
            if ((node.op.allowedFlags() & flag.bit()) != 0) {
              all.add(new Draft.FlagDraft(flag.bit(), allHave(flag, sources, site)));
            }
          }
          return all;
        });
  }

  static Draft without(Draft value, List<Flag> flags, TreePath site) {
    int named = flags.stream().mapToInt(Flag::bit).reduce(0, (one, other) -> one | other);
    int dropped = (named & Flags.NUSW) != 0 ? named | Flags.INBOUNDS : named;
    return edit(
        value, site, node -> node.flags.stream().filter(f -> (f.bit() & dropped) == 0).toList());
  }

  static Draft allHave(Flag flag, List<Draft> subjects, TreePath site) {
    return new Draft.Derived(
        site,
        Sort.truth(),
        subjects,
        true,
        (parts, type) ->
            parts.stream().map(part -> has(part, flag, site)).reduce(Exprs.TRUE, Exprs::and));
  }

  private static Expr.Static has(Expr subject, Flag flag, TreePath site) {
    Op op;
    if (subject instanceof Expr.Operation node) {
      if ((Exprs.fixedFlags(node) & flag.bit()) != 0) {
        return Exprs.TRUE;
      }
      op = node.op();
    } else if (subject instanceof Expr.Nested tree) {
      op = tree.op();
    } else {
      throw new Mistake(
          Tag.FLAG, site, Algebra.of(subject) + " is not an operation, so its flags are unknown");
    }
    return (op.allowedFlags() & flag.bit()) == 0
        ? Exprs.FALSE
        : new Expr.HasFlag(subject, flag.bit());
  }

  /** A copy of {@code value} whose top node has other flags. */
  private static Draft edit(
      Draft value, TreePath site, Function<Draft.Node, List<Draft.FlagDraft>> flags) {
    if (value instanceof Draft.Node node) {
      Draft copy =
          new Draft.Node(
              site, node.sort, node.op, node.operands, node.predicate, flags.apply(node));
      copy.equations.addAll(node.equations);
      return copy;
    } else if (value instanceof Draft.Alternatives forms) {
      List<Draft> options = forms.options.stream().map(form -> edit(form, site, flags)).toList();
      return new Draft.Alternatives(site, forms.sort, options);
    }
    throw new Mistake(
        Tag.FLAG,
        site,
        value instanceof Draft.Guarded
            ? "flags go inside oneUse(...) or where(...), on the operation itself"
            : "only an operation can have flags");
  }
}
