package dev.foldsmith.prover.program;

import dev.foldsmith.runtime.ir.Attribute;
import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Metadata;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FpClasses;
import dev.foldsmith.runtime.semantics.UnsupportedException;
import java.util.ArrayList;
import java.util.List;

/** Gathers what an instruction, its metadata and its callee promise of a value, as attributes. */
final class Promises {
  /** The attributes and kinds of metadata that speak only of the value. */
  static final List<String> OF_VALUES = List.of("range", "nonnull", "noundef", "align");

  static final Attributes DEFINED = of(List.of(new Attribute("noundef", "", null)));

  private Promises() {}

  private static Attributes of(List<Attribute> all) {
    return all.isEmpty() ? Attributes.NONE : new Attributes(all.toString(), all);
  }

  /** Of the pointer that an access goes through. */
  static Attributes ofAccess(int size, long alignment) {
    return of(
        List.of(
            new Attribute("dereferenceable", "" + size, null),
            new Attribute("align", "" + Math.max(1, alignment), null)));
  }

  static Attributes ofArgument(Node call, int index) {
    List<Attribute> all = new ArrayList<>();
    CallSite site = call.callSite();
    Global callee = call.callee();
    if (site != null) {
      all.addAll(site.parameterAttributes(index).all());
    }
    if (callee != null) {
      all.addAll(callee.parameterAttributes(index).all());
    }
    return of(all);
  }

  /** Of the value of a load or a call. */
  static Attributes of(Node node) {
    List<Attribute> all = new ArrayList<>();
    CallSite site = node.callSite();
    Global callee = node.callee();
    if (site != null) {
      all.addAll(site.returnAttributes().all());
    }
    if (callee != null) {
      all.addAll(callee.returnAttributes().all());
    }
    int ruledOut =
        (node.has(Flags.NNAN) ? FpClasses.NAN : 0)
            | (node.has(Flags.NINF) ? FpClasses.INFINITY : 0);
    if (ruledOut != 0) {
      all.add(new Attribute("nofpclass", "" + ruledOut, null));
    }
    for (String kind : OF_VALUES) {
      Metadata tuple = node.metadata(kind);
      if (tuple != null && tuple.size() > 2) {
        throw new UnsupportedException("a !range of several parts");
      } else if (tuple != null) {
        all.add(new Attribute(kind, numbersIn(tuple), null));
      }
    }
    return of(all);
  }

  private static String numbersIn(Metadata tuple) {
    List<String> numbers = new ArrayList<>();
    for (int i = 0; i < tuple.size(); i++) {
      Node member = tuple.value(i);
      Bits number = member == null ? null : member.splat();
      if (number == null) {
        throw new UnsupportedException("metadata that holds no number");
      }
      numbers.add(number.unsignedValue().toString());
    }
    return String.join(",", numbers);
  }
}
