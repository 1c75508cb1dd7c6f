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
    Draft chain =
        op.isChained() && !arguments.isEmpty() ? arguments.get(0).as(Draft.class, site) : null;
    for (Meta argument : arguments.subList(chain == null ? 0 : 1, arguments.size())) {
      if (argument instanceof Meta.TypeValue type) {
        resultType = type.sort();
      } else {
        operands.add(argument.as(Draft.class, site));
      }
    }
    Signature signature = op.signature();
    if (signature == Signature.IRREGULAR) {
      throw new Mistake(Tag.TYPES, site, "a rule cannot name the operation " + op);
    } else if (operands.size() != signature.operands().size() + (op.hasPredicate() ? 1 : 0)) {
      throw new Mistake(
          Tag.TYPES, site, Algebra.name(op) + " does not take " + operands.size() + " operands");
    }
    Draft predicate = op.hasPredicate() ? operands.remove(0) : null;
    Map<Signature.Slot, Sort> sorts = new EnumMap<>(Signature.Slot.class);
    if (chain != null) {
      operands.add(chain);
    }
    Draft.Node node =
        new Draft.Node(site, sortOf(signature.result(), sorts), op, operands, predicate, List.of());
    for (int i = 0; i < operands.size(); i++) {
      Signature.Slot slot =
          i < signature.operands().size() ? signature.operands().get(i) : Signature.Slot.CHAIN;
      node.equate(sortOf(slot, sorts), operands.get(i).sort);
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
            case ANY, FIELD -> Sort.scalar();
            case CHAIN -> Sort.fixed(Type.TOKEN);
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
          for (int left = node.op.allowedFlags(); left != 0; left &= left - 1) {
            int bit = Integer.lowestOneBit(left);
            all.add(new Draft.FlagDraft(bit, allHave(bit, sources, site)));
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

  /** Of the rounding codes, those that treat both signs alike are 000, 011 and 100. */
  static Draft roundsSymmetrically(Draft strict, TreePath site) {
    return ofFlags(
        strict,
        site,
        node ->
            Exprs.or(
                Exprs.not(Exprs.or(rounding(node, 0, site), rounding(node, 1, site))),
                roundsTowardZero(node, site)));
  }

  /** Downward is 001, and a code above 100 is dynamic. */
  static Draft neverRoundsDown(Draft strict, TreePath site) {
    return ofFlags(
        strict,
        site,
        node ->
            Exprs.or(
                Exprs.not(Exprs.or(rounding(node, 0, site), rounding(node, 1, site))),
                Exprs.and(rounding(node, 1, site), Exprs.not(rounding(node, 2, site)))));
  }

  static Draft mayDropExceptions(Draft strict, TreePath site) {
    return ofFlags(strict, site, node -> Exprs.not(has(node, Flags.STRICT_EXCEPTIONS, site)));
  }

  private static Expr.Static roundsTowardZero(Expr node, TreePath site) {
    return Exprs.and(
        Exprs.and(rounding(node, 0, site), rounding(node, 1, site)),
        Exprs.not(rounding(node, 2, site)));
  }

  private static Expr.Static rounding(Expr node, int bit, TreePath site) {
    return has(node, 1 << (Flags.ROUNDING_SHIFT + bit), site);
  }

  private static Draft ofFlags(Draft node, TreePath site, Function<Expr, Expr.Static> test) {
    return new Draft.Derived(
        site, Sort.truth(), List.of(node), true, (parts, type) -> test.apply(parts.get(0)));
  }

  static Draft allHave(int flag, List<Draft> subjects, TreePath site) {
    return new Draft.Derived(
        site,
        Sort.truth(),
        subjects,
        true,
        (parts, type) ->
            parts.stream().map(part -> has(part, flag, site)).reduce(Exprs.TRUE, Exprs::and));
  }

  private static Expr.Static has(Expr subject, int flag, TreePath site) {
    Op op;
    if (subject instanceof Expr.Operation node) {
      if ((Exprs.fixedFlags(node) & flag) != 0) {
        return Exprs.TRUE;
      }
      op = node.op();
    } else if (subject instanceof Expr.Nested tree) {
      op = tree.op();
    } else {
      throw new Mistake(
          Tag.FLAG, site, Algebra.of(subject) + " is not an operation, so its flags are unknown");
    }
    return (op.allowedFlags() & flag) == 0 ? Exprs.FALSE : new Expr.HasFlag(subject, flag);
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
