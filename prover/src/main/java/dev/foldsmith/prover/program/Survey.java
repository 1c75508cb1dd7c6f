package dev.foldsmith.prover.program;

import dev.foldsmith.runtime.ir.Attachment;
import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Use;
import dev.foldsmith.runtime.semantics.Interpreter;
import dev.foldsmith.runtime.semantics.UnsupportedException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How far the model of memory and calls does justice to a pair of functions. */
public record Survey(Function source, Function target) {
  private static final Set<String> HARMLESS_METADATA =
      Set.of("dbg", "prof", "annotation", "nontemporal", "srcloc", "DIAssignID");

  public static Stream<Node> nodes(Function function) {
    return function.blocks().stream()
        .flatMap(block -> Stream.iterate(block.first(), Objects::nonNull, Node::next));
  }

  private Stream<Node> all() {
    return Stream.concat(nodes(source), nodes(target));
  }

  private Stream<Node> outgoing() {
    return all().filter(Interpreter::reachesOut);
  }

  public boolean reachesOut() {
    return outgoing().findAny().isPresent();
  }

  public boolean hasSlots() {
    return all().anyMatch(node -> node.op() == Op.ALLOCA);
  }

  /** Throws where the model could miss undefined behaviour that only the target has. */
  public void requireSupported() {
    if (!reachesOut()) {
      return;
    }
    if (all().anyMatch(node -> node.op().isStrict() || node.has(Flags.ERRNO))) {
      throw new UnsupportedException("errno or strict floating point beside memory or calls");
    }
    if (!promisesOf(source).equals(promisesOf(target))) {
      throw new UnsupportedException("attributes that differ, beside memory or calls");
    }
    Optional<String> kind =
        nodes(target).filter(Interpreter::reachesOut).flatMap(Survey::unknownMetadata).findFirst();
    if (kind.isPresent()) {
      throw new UnsupportedException("the metadata !" + kind.get());
    }
  }

  private static List<List<String>> promisesOf(Function function) {
    return Stream.concat(
            Stream.of(function.attributes(), function.global().returnAttributes()),
            function.arguments().stream().map(function::argumentAttributes))
        .map(Callees::beyondValues)
        .toList();
  }

  private static Stream<String> unknownMetadata(Node node) {
    return Stream.iterate(node.attachments(), Objects::nonNull, Attachment::next)
        .map(Attachment::kind)
        .filter(kind -> !HARMLESS_METADATA.contains(kind) && !Promises.OF_VALUES.contains(kind));
  }

  /** Whether an attribute could make a load undefined that is within bounds. */
  public boolean restrictsLoads() {
    return (source.attributes().memory() & Attributes.READS) != Attributes.READS
        || source.arguments().stream()
            .map(source::argumentAttributes)
            .anyMatch(each -> Stream.of("noalias", "writeonly", "readnone").anyMatch(each::has));
  }

  /** What the model knows too little of for a difference that it shows to be believed. */
  public Optional<String> doubt() {
    if (hasSlots() || all().flatMap(Survey::arguments).anyMatch(each -> each.op() == Op.GLOBAL)) {
      return Optional.of("stack slots or globals");
    } else if (!reachesOut()) {
      return Optional.empty();
    } else if (!calleesOf(source).equals(calleesOf(target))
        || outgoing().anyMatch(node -> Callees.isCall(node) && !isPlainCall(node))) {
      return Optional.of("what a callee does");
    } else if (promisesOf(source).stream().anyMatch(each -> !each.isEmpty())
        || outgoing().flatMap(Survey::unknownMetadata).findAny().isPresent()) {
      return Optional.of("attributes or metadata");
    }
    return all().anyMatch(Survey::mindsProvenance)
        ? Optional.of("the provenance of pointers")
        : Optional.empty();
  }

  private static Stream<Node> arguments(Node node) {
    return IntStream.range(0, node.argumentCount()).mapToObj(node::operand);
  }

  private static List<String> calleesOf(Function function) {
    return nodes(function)
        .filter(node -> Interpreter.reachesOut(node) && Callees.isCall(node))
        .map(Callees::nameOf)
        .distinct()
        .sorted()
        .toList();
  }

  /** Whether nothing can be known of it. An optimiser may know the C library, or read a body. */
  private static boolean isPlainCall(Node call) {
    Global callee = call.callee();
    CallSite site = call.callSite();
    return callee != null
        && site != null
        && callee.isDeclaration()
        && !callee.isIntrinsic()
        && callee.attributes().isEmpty()
        && site.attributes().isEmpty()
        && call.flags() == 0
        && Stream.concat(Stream.of(call), arguments(call))
            .noneMatch(each -> each.type().isPointer());
  }

  private static boolean mindsProvenance(Node node) {
    return switch (node.op()) {
      case LOAD -> mayHoldPointer(node);
      case STORE, ICMP -> mayHoldPointer(node.operand(0));
      case PTRTOINT, PTRTOADDR, INTTOPTR -> true;
      default -> false;
    };
  }

  private static boolean mayHoldPointer(Node value) {
    return value.type().isAggregate() || value.type().scalar().isPointer();
  }

  /** Whether anything is done with a slot's address but to load and store through it. */
  static boolean isExposed(Node slot) {
    return isExposed(slot, new HashSet<>());
  }

  private static boolean isExposed(Node pointer, Set<Node> seen) {
    for (Use use = seen.add(pointer) ? pointer.firstUse() : null; use != null; use = use.next()) {
      Node user = use.user();
      boolean exposes =
          switch (user.op()) {
            case GEP, PHI, SELECT, BITCAST -> isExposed(user, seen);
            case LOAD -> Callees.isCall(user);
            case STORE -> Callees.isCall(user) || use.index() == 0;
            default -> true;
          };
      if (exposes) {
        return true;
      }
    }
    return false;
  }
}
