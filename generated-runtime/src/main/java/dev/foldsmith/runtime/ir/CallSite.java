package dev.foldsmith.runtime.ir;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that a call says besides its operands and flags. Immutable. */
public final class CallSite {
  /** A call's tail marker. */
  public enum Tail {
    NONE,
    TAIL,
    MUST_TAIL,
    NO_TAIL
  }

  /** An operand bundle: its quoted tag, and how many of the call's operands it takes. */
  public record Bundle(String tag, int inputs) {}

  private static final Attributes[] NO_PARAMETERS = {};

  private final @Nullable Global callee;
  private final Type functionType;
  private final String convention;
  private final Tail tail;
  private final Attributes attributes;
  private final Attributes returnAttributes;
  private final Attributes[] parameters;
  private final List<Bundle> bundles;

  /** {@code parameters} has an entry for each argument, and is kept. */
  public CallSite(
      @Nullable Global callee,
      Type functionType,
      String convention,
      Tail tail,
      Attributes attributes,
      Attributes returnAttributes,
      Attributes[] parameters,
      List<Bundle> bundles) {
    this.callee = callee;
    this.functionType = functionType;
    this.convention = convention;
    this.tail = tail;
    this.attributes = attributes;
    this.returnAttributes = returnAttributes;
    this.parameters = parameters;
    this.bundles = bundles;
  }

  /** The same call of other values: without the attributes that describe arguments or result. */
  public CallSite rebuilt() {
    Attributes[] plain = new Attributes[parameters.length];
    Arrays.fill(plain, Attributes.NONE);
    return with(Attributes.NONE, plain);
  }

  /** The same call, now that it names this function. */
  CallSite calling(Global function) {
    return new CallSite(
        function,
        functionType,
        convention,
        tail,
        attributes,
        returnAttributes,
        parameters,
        bundles);
  }

  /** A call of whichever intrinsic its node's operation names, with only the tail marker kept. */
  public CallSite asIntrinsic() {
    return new CallSite(
        null, Type.VOID, "", tail, Attributes.NONE, Attributes.NONE, NO_PARAMETERS, List.of());
  }

  CallSite swapped() {
    if (parameters.length < 2 || parameters[0] == parameters[1]) {
      return this;
    }
    Attributes[] swapped = parameters.clone();
    swapped[0] = parameters[1];
    swapped[1] = parameters[0];
    return with(returnAttributes, swapped);
  }

  private CallSite with(Attributes result, Attributes[] arguments) {
    return new CallSite(
        callee, functionType, convention, tail, attributes, result, arguments, bundles);
  }

  /** The global that was called by name, with its own type. See also {@link Node#callee()}. */
  public @Nullable Global callee() {
    return callee;
  }

  /** The type that the callee is called with; void after {@link #asIntrinsic()}. */
  public Type functionType() {
    return functionType;
  }

  /** The calling convention, such as {@code fastcc}; empty for C's. */
  public String convention() {
    return convention;
  }

  public Tail tail() {
    return tail;
  }

  /** The function attributes on the call itself. */
  public Attributes attributes() {
    return attributes;
  }

  /** Whether the call or its callee has a function attribute. */
  public boolean has(String attribute) {
    return attributes.has(attribute) || (callee != null && callee.attributes().has(attribute));
  }

  /** The memory effects that the call and its callee allow: see {@link Attributes#READS}. */
  public int memory() {
    return attributes.memory()
        & (callee != null && bundles.isEmpty() ? callee.attributes().memory() : -1);
  }

  /** Whether control always comes back to the next instruction. */
  public boolean alwaysReturns() {
    Attributes declared = callee == null ? Attributes.NONE : callee.attributes();
    return (attributes.isNoUnwind() || declared.isNoUnwind())
        && (attributes.willReturn() || declared.willReturn());
  }

  public Attributes returnAttributes() {
    return returnAttributes;
  }

  public int argumentCount() {
    return parameters.length;
  }

  public Attributes parameterAttributes(int index) {
    return index < parameters.length ? parameters[index] : Attributes.NONE;
  }

  public List<Bundle> bundles() {
    return bundles;
  }

  /** {@code tag} is spelled with its quotes. */
  public boolean hasBundle(String tag) {
    for (int i = 0; i < bundles.size(); i++) {
      if (bundles.get(i).tag().equals(tag)) {
        return true;
      }
    }
    return false;
  }
}
