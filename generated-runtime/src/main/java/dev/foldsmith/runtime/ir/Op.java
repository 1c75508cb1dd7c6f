package dev.foldsmith.runtime.ir;

import static dev.foldsmith.runtime.ir.Flags.ATOMIC;
import static dev.foldsmith.runtime.ir.Flags.DISJOINT;
import static dev.foldsmith.runtime.ir.Flags.EXACT;
import static dev.foldsmith.runtime.ir.Flags.FAST_MATH;
import static dev.foldsmith.runtime.ir.Flags.MIN_POISON;
import static dev.foldsmith.runtime.ir.Flags.NNEG;
import static dev.foldsmith.runtime.ir.Flags.SAMESIGN;
import static dev.foldsmith.runtime.ir.Flags.STRICT_MODES;
import static dev.foldsmith.runtime.ir.Flags.VOLATILE;
import static dev.foldsmith.runtime.ir.Flags.WRAP;
import static dev.foldsmith.runtime.ir.Flags.ZERO_POISON;
import static dev.foldsmith.runtime.ir.Op.Form.CAST;
import static dev.foldsmith.runtime.ir.Op.Form.INSTRUCTION;
import static dev.foldsmith.runtime.ir.Op.Form.INTRINSIC;
import static dev.foldsmith.runtime.ir.Op.Form.LEAF;
import static dev.foldsmith.runtime.ir.Op.Form.LIBRARY;
import static dev.foldsmith.runtime.ir.Op.Form.TERMINATOR;
import static dev.foldsmith.runtime.ir.Op.Form.VIEW;
import static dev.foldsmith.runtime.ir.Signature.CHOICE;
import static dev.foldsmith.runtime.ir.Signature.FIELD_READ;
import static dev.foldsmith.runtime.ir.Signature.FIELD_WRITE;
import static dev.foldsmith.runtime.ir.Signature.FP_BINARY;
import static dev.foldsmith.runtime.ir.Signature.FP_COMPARE;
import static dev.foldsmith.runtime.ir.Signature.FP_NARROW;
import static dev.foldsmith.runtime.ir.Signature.FP_TERNARY;
import static dev.foldsmith.runtime.ir.Signature.FP_TEST;
import static dev.foldsmith.runtime.ir.Signature.FP_TO_INT;
import static dev.foldsmith.runtime.ir.Signature.FP_UNARY;
import static dev.foldsmith.runtime.ir.Signature.FP_WIDEN;
import static dev.foldsmith.runtime.ir.Signature.INT_BINARY;
import static dev.foldsmith.runtime.ir.Signature.INT_CHECKED;
import static dev.foldsmith.runtime.ir.Signature.INT_COMPARE;
import static dev.foldsmith.runtime.ir.Signature.INT_NARROW;
import static dev.foldsmith.runtime.ir.Signature.INT_ORDER;
import static dev.foldsmith.runtime.ir.Signature.INT_TERNARY;
import static dev.foldsmith.runtime.ir.Signature.INT_TO_FP;
import static dev.foldsmith.runtime.ir.Signature.INT_TO_PTR;
import static dev.foldsmith.runtime.ir.Signature.INT_UNARY;
import static dev.foldsmith.runtime.ir.Signature.INT_WIDEN;
import static dev.foldsmith.runtime.ir.Signature.IRREGULAR;
import static dev.foldsmith.runtime.ir.Signature.PAIR_FLAG;
import static dev.foldsmith.runtime.ir.Signature.PAIR_VALUE;
import static dev.foldsmith.runtime.ir.Signature.PTR_OFFSET;
import static dev.foldsmith.runtime.ir.Signature.PTR_SCALED;
import static dev.foldsmith.runtime.ir.Signature.PTR_TO_INT;
import static dev.foldsmith.runtime.ir.Signature.REINTERPRET;
import static dev.foldsmith.runtime.ir.Signature.SAME;

/**
 * Every operation, with its spelling, types, flags and traits. The {@code semantics} package gives
 * the meaning of each.
 */
public enum Op {
  ARGUMENT("", LEAF, IRREGULAR, 0, 0),
  /** An integer or floating-point constant, or a vector with that value in every lane. */
  CONSTANT("", LEAF, IRREGULAR, 0, 0),
  NULL("null", LEAF, IRREGULAR, 0, 0),
  POISON("poison", LEAF, IRREGULAR, 0, 0),
  UNDEF("undef", LEAF, IRREGULAR, 0, 0),
  /** An aggregate or target type's zero. Numbers, pointers and their vectors never use it. */
  ZERO("zeroinitializer", LEAF, IRREGULAR, 0, 0),
  /** A constant vector, array or struct, whose operands are its members. */
  COMPOSITE("", LEAF, IRREGULAR, 0, 0),
  GLOBAL("", LEAF, IRREGULAR, 0, 0),
  /** Any other operand, such as a constant expression, inline assembly or metadata. */
  OPAQUE("", LEAF, IRREGULAR, 0, 0),

  ADD("add", INSTRUCTION, INT_BINARY, WRAP, Trait.COMMUTATIVE),
  SUB("sub", INSTRUCTION, INT_BINARY, WRAP, 0),
  MUL("mul", INSTRUCTION, INT_BINARY, WRAP, Trait.COMMUTATIVE),
  UDIV("udiv", INSTRUCTION, INT_BINARY, EXACT, Trait.MAY_BE_UNDEFINED),
  SDIV("sdiv", INSTRUCTION, INT_BINARY, EXACT, Trait.MAY_BE_UNDEFINED),
  UREM("urem", INSTRUCTION, INT_BINARY, 0, Trait.MAY_BE_UNDEFINED),
  SREM("srem", INSTRUCTION, INT_BINARY, 0, Trait.MAY_BE_UNDEFINED),
  SHL("shl", INSTRUCTION, INT_BINARY, WRAP, 0),
  LSHR("lshr", INSTRUCTION, INT_BINARY, EXACT, 0),
  ASHR("ashr", INSTRUCTION, INT_BINARY, EXACT, 0),
  AND("and", INSTRUCTION, INT_BINARY, 0, Trait.COMMUTATIVE),
  OR("or", INSTRUCTION, INT_BINARY, DISJOINT, Trait.COMMUTATIVE),
  XOR("xor", INSTRUCTION, INT_BINARY, 0, Trait.COMMUTATIVE),
  ICMP("icmp", INSTRUCTION, INT_COMPARE, SAMESIGN, Trait.COMMUTATIVE),

  FNEG("fneg", INSTRUCTION, FP_UNARY, FAST_MATH, 0),
  FADD("fadd", INSTRUCTION, FP_BINARY, FAST_MATH, Trait.COMMUTATIVE),
  FSUB("fsub", INSTRUCTION, FP_BINARY, FAST_MATH, 0),
  FMUL("fmul", INSTRUCTION, FP_BINARY, FAST_MATH, Trait.COMMUTATIVE),
  FDIV("fdiv", INSTRUCTION, FP_BINARY, FAST_MATH, 0),
  FREM("frem", INSTRUCTION, FP_BINARY, FAST_MATH, 0),
  FCMP("fcmp", INSTRUCTION, FP_COMPARE, FAST_MATH, Trait.COMMUTATIVE),

  TRUNC("trunc", CAST, INT_NARROW, WRAP, 0),
  ZEXT("zext", CAST, INT_WIDEN, NNEG, 0),
  SEXT("sext", CAST, INT_WIDEN, 0, 0),
  FPTRUNC("fptrunc", CAST, FP_NARROW, FAST_MATH, 0),
  FPEXT("fpext", CAST, FP_WIDEN, FAST_MATH, 0),
  FPTOUI("fptoui", CAST, FP_TO_INT, 0, 0),
  FPTOSI("fptosi", CAST, FP_TO_INT, 0, 0),
  UITOFP("uitofp", CAST, INT_TO_FP, NNEG, 0),
  SITOFP("sitofp", CAST, INT_TO_FP, 0, 0),
  PTRTOINT("ptrtoint", CAST, PTR_TO_INT, 0, 0),
  PTRTOADDR("ptrtoaddr", CAST, PTR_TO_INT, 0, 0),
  INTTOPTR("inttoptr", CAST, INT_TO_PTR, 0, 0),
  BITCAST("bitcast", CAST, REINTERPRET, 0, 0),
  ADDRSPACECAST("addrspacecast", CAST, IRREGULAR, 0, 0),

  SELECT("select", INSTRUCTION, CHOICE, FAST_MATH, 0),
  FREEZE("freeze", INSTRUCTION, SAME, 0, 0),
  PHI("phi", INSTRUCTION, IRREGULAR, FAST_MATH, 0),
  GEP("getelementptr", INSTRUCTION, IRREGULAR, Flags.ADDRESS, 0),
  /** Its indices are constant operands. Rules see only the nodes that have one index. */
  EXTRACT_VALUE("extractvalue", INSTRUCTION, FIELD_READ, 0, 0),
  INSERT_VALUE("insertvalue", INSTRUCTION, FIELD_WRITE, 0, 0),
  EXTRACT_ELEMENT("extractelement", INSTRUCTION, IRREGULAR, 0, 0),
  INSERT_ELEMENT("insertelement", INSTRUCTION, IRREGULAR, 0, 0),
  SHUFFLE_VECTOR("shufflevector", INSTRUCTION, IRREGULAR, 0, 0),

  ALLOCA("alloca", INSTRUCTION, IRREGULAR, 0, 0),
  LOAD("load", INSTRUCTION, IRREGULAR, VOLATILE | ATOMIC, Trait.READS),
  STORE("store", INSTRUCTION, IRREGULAR, VOLATILE | ATOMIC, Trait.EFFECT),
  FENCE("fence", INSTRUCTION, IRREGULAR, 0, Trait.EFFECT),
  CMPXCHG("cmpxchg", INSTRUCTION, IRREGULAR, VOLATILE | ATOMIC, Trait.EFFECT),
  ATOMIC_RMW("atomicrmw", INSTRUCTION, IRREGULAR, VOLATILE | ATOMIC, Trait.EFFECT),
  VA_ARG("va_arg", INSTRUCTION, IRREGULAR, 0, Trait.EFFECT),
  /**
   * A call that is no other operation. Its operands are its arguments, then those of its bundles,
   * then the callee.
   */
  CALL("call", INSTRUCTION, IRREGULAR, FAST_MATH, Trait.EFFECT),
  LANDINGPAD("landingpad", INSTRUCTION, IRREGULAR, 0, Trait.EFFECT),
  CATCHPAD("catchpad", INSTRUCTION, IRREGULAR, 0, Trait.EFFECT),
  CLEANUPPAD("cleanuppad", INSTRUCTION, IRREGULAR, 0, Trait.EFFECT),
  /** A debug record or {@code llvm.dbg.*} call. The values that it names do not count as used. */
  DEBUG_RECORD("", INSTRUCTION, IRREGULAR, 0, Trait.EFFECT),

  RET("ret", TERMINATOR, IRREGULAR, 0, Trait.EFFECT),
  BR("br", TERMINATOR, IRREGULAR, 0, Trait.EFFECT),
  SWITCH("switch", TERMINATOR, IRREGULAR, 0, Trait.EFFECT),
  INDIRECTBR("indirectbr", TERMINATOR, IRREGULAR, 0, Trait.EFFECT),
  INVOKE("invoke", TERMINATOR, IRREGULAR, 0, Trait.EFFECT),
  CALLBR("callbr", TERMINATOR, IRREGULAR, 0, Trait.EFFECT),
  RESUME("resume", TERMINATOR, IRREGULAR, 0, Trait.EFFECT),
  CATCHSWITCH("catchswitch", TERMINATOR, IRREGULAR, 0, Trait.EFFECT),
  CATCHRET("catchret", TERMINATOR, IRREGULAR, 0, Trait.EFFECT),
  CLEANUPRET("cleanupret", TERMINATOR, IRREGULAR, 0, Trait.EFFECT),
  UNREACHABLE("unreachable", TERMINATOR, IRREGULAR, 0, Trait.EFFECT),

  SMIN("llvm.smin", INTRINSIC, INT_BINARY, 0, Trait.COMMUTATIVE),
  SMAX("llvm.smax", INTRINSIC, INT_BINARY, 0, Trait.COMMUTATIVE),
  UMIN("llvm.umin", INTRINSIC, INT_BINARY, 0, Trait.COMMUTATIVE),
  UMAX("llvm.umax", INTRINSIC, INT_BINARY, 0, Trait.COMMUTATIVE),
  UADD_SAT("llvm.uadd.sat", INTRINSIC, INT_BINARY, 0, Trait.COMMUTATIVE),
  SADD_SAT("llvm.sadd.sat", INTRINSIC, INT_BINARY, 0, Trait.COMMUTATIVE),
  USUB_SAT("llvm.usub.sat", INTRINSIC, INT_BINARY, 0, 0),
  SSUB_SAT("llvm.ssub.sat", INTRINSIC, INT_BINARY, 0, 0),
  USHL_SAT("llvm.ushl.sat", INTRINSIC, INT_BINARY, 0, 0),
  SSHL_SAT("llvm.sshl.sat", INTRINSIC, INT_BINARY, 0, 0),
  ABS("llvm.abs", INTRINSIC, INT_UNARY, MIN_POISON, 0),
  CTLZ("llvm.ctlz", INTRINSIC, INT_UNARY, ZERO_POISON, 0),
  CTTZ("llvm.cttz", INTRINSIC, INT_UNARY, ZERO_POISON, 0),
  CTPOP("llvm.ctpop", INTRINSIC, INT_UNARY, 0, 0),
  BSWAP("llvm.bswap", INTRINSIC, INT_UNARY, 0, 0),
  BITREVERSE("llvm.bitreverse", INTRINSIC, INT_UNARY, 0, 0),
  FSHL("llvm.fshl", INTRINSIC, INT_TERNARY, 0, 0),
  FSHR("llvm.fshr", INTRINSIC, INT_TERNARY, 0, 0),
  SCMP("llvm.scmp", INTRINSIC, INT_ORDER, 0, 0),
  UCMP("llvm.ucmp", INTRINSIC, INT_ORDER, 0, 0),
  UADD_WITH_OVERFLOW("llvm.uadd.with.overflow", INTRINSIC, INT_CHECKED, 0, Trait.COMMUTATIVE),
  SADD_WITH_OVERFLOW("llvm.sadd.with.overflow", INTRINSIC, INT_CHECKED, 0, Trait.COMMUTATIVE),
  UMUL_WITH_OVERFLOW("llvm.umul.with.overflow", INTRINSIC, INT_CHECKED, 0, Trait.COMMUTATIVE),
  SMUL_WITH_OVERFLOW("llvm.smul.with.overflow", INTRINSIC, INT_CHECKED, 0, Trait.COMMUTATIVE),
  USUB_WITH_OVERFLOW("llvm.usub.with.overflow", INTRINSIC, INT_CHECKED, 0, 0),
  SSUB_WITH_OVERFLOW("llvm.ssub.with.overflow", INTRINSIC, INT_CHECKED, 0, 0),

  FABS("llvm.fabs", INTRINSIC, FP_UNARY, FAST_MATH, 0),
  CANONICALIZE("llvm.canonicalize", INTRINSIC, FP_UNARY, FAST_MATH, 0),
  SQRT("llvm.sqrt", INTRINSIC, FP_UNARY, FAST_MATH, 0),
  FLOOR("llvm.floor", INTRINSIC, FP_UNARY, FAST_MATH, 0),
  CEIL("llvm.ceil", INTRINSIC, FP_UNARY, FAST_MATH, 0),
  FTRUNC("llvm.trunc", INTRINSIC, FP_UNARY, FAST_MATH, 0),
  ROUND("llvm.round", INTRINSIC, FP_UNARY, FAST_MATH, 0),
  ROUNDEVEN("llvm.roundeven", INTRINSIC, FP_UNARY, FAST_MATH, 0),
  RINT("llvm.rint", INTRINSIC, FP_UNARY, FAST_MATH, 0),
  NEARBYINT("llvm.nearbyint", INTRINSIC, FP_UNARY, FAST_MATH, 0),
  COPYSIGN("llvm.copysign", INTRINSIC, FP_BINARY, FAST_MATH, 0),
  MINNUM("llvm.minnum", INTRINSIC, FP_BINARY, FAST_MATH, Trait.COMMUTATIVE),
  MAXNUM("llvm.maxnum", INTRINSIC, FP_BINARY, FAST_MATH, Trait.COMMUTATIVE),
  MINIMUM("llvm.minimum", INTRINSIC, FP_BINARY, FAST_MATH, Trait.COMMUTATIVE),
  MAXIMUM("llvm.maximum", INTRINSIC, FP_BINARY, FAST_MATH, Trait.COMMUTATIVE),
  MINIMUMNUM("llvm.minimumnum", INTRINSIC, FP_BINARY, FAST_MATH, Trait.COMMUTATIVE),
  MAXIMUMNUM("llvm.maximumnum", INTRINSIC, FP_BINARY, FAST_MATH, Trait.COMMUTATIVE),
  FMA("llvm.fma", INTRINSIC, FP_TERNARY, FAST_MATH, Trait.COMMUTATIVE),
  FMULADD("llvm.fmuladd", INTRINSIC, FP_TERNARY, FAST_MATH, Trait.COMMUTATIVE),
  IS_FPCLASS("llvm.is.fpclass", INTRINSIC, FP_TEST, 0, 0),
  FPTOUI_SAT("llvm.fptoui.sat", INTRINSIC, FP_TO_INT, 0, 0),
  FPTOSI_SAT("llvm.fptosi.sat", INTRINSIC, FP_TO_INT, 0, 0),

  SIN("llvm.sin", INTRINSIC, FP_UNARY, FAST_MATH, Trait.AXIOMATIC),
  COS("llvm.cos", INTRINSIC, FP_UNARY, FAST_MATH, Trait.AXIOMATIC),
  TAN("llvm.tan", INTRINSIC, FP_UNARY, FAST_MATH, Trait.AXIOMATIC),
  ASIN("llvm.asin", INTRINSIC, FP_UNARY, FAST_MATH, Trait.AXIOMATIC),
  ACOS("llvm.acos", INTRINSIC, FP_UNARY, FAST_MATH, Trait.AXIOMATIC),
  ATAN("llvm.atan", INTRINSIC, FP_UNARY, FAST_MATH, Trait.AXIOMATIC),
  SINH("llvm.sinh", INTRINSIC, FP_UNARY, FAST_MATH, Trait.AXIOMATIC),
  COSH("llvm.cosh", INTRINSIC, FP_UNARY, FAST_MATH, Trait.AXIOMATIC),
  TANH("llvm.tanh", INTRINSIC, FP_UNARY, FAST_MATH, Trait.AXIOMATIC),
  EXP("llvm.exp", INTRINSIC, FP_UNARY, FAST_MATH, Trait.AXIOMATIC),
  EXP2("llvm.exp2", INTRINSIC, FP_UNARY, FAST_MATH, Trait.AXIOMATIC),
  EXP10("llvm.exp10", INTRINSIC, FP_UNARY, FAST_MATH, Trait.AXIOMATIC),
  LOG("llvm.log", INTRINSIC, FP_UNARY, FAST_MATH, Trait.AXIOMATIC),
  LOG2("llvm.log2", INTRINSIC, FP_UNARY, FAST_MATH, Trait.AXIOMATIC),
  LOG10("llvm.log10", INTRINSIC, FP_UNARY, FAST_MATH, Trait.AXIOMATIC),
  POW("llvm.pow", INTRINSIC, FP_BINARY, FAST_MATH, Trait.AXIOMATIC),
  ERF("erf", LIBRARY, FP_UNARY, FAST_MATH, Trait.AXIOMATIC),

  STRICT_FADD(
      "llvm.experimental.constrained.fadd",
      INTRINSIC,
      FP_BINARY,
      FAST_MATH | STRICT_MODES,
      Trait.STRICT | Trait.COMMUTATIVE),
  STRICT_FSUB(
      "llvm.experimental.constrained.fsub",
      INTRINSIC,
      FP_BINARY,
      FAST_MATH | STRICT_MODES,
      Trait.STRICT),
  STRICT_FMUL(
      "llvm.experimental.constrained.fmul",
      INTRINSIC,
      FP_BINARY,
      FAST_MATH | STRICT_MODES,
      Trait.STRICT | Trait.COMMUTATIVE),
  STRICT_FDIV(
      "llvm.experimental.constrained.fdiv",
      INTRINSIC,
      FP_BINARY,
      FAST_MATH | STRICT_MODES,
      Trait.STRICT),
  STRICT_FREM(
      "llvm.experimental.constrained.frem",
      INTRINSIC,
      FP_BINARY,
      FAST_MATH | STRICT_MODES,
      Trait.STRICT),
  STRICT_FMA(
      "llvm.experimental.constrained.fma",
      INTRINSIC,
      FP_TERNARY,
      FAST_MATH | STRICT_MODES,
      Trait.STRICT | Trait.COMMUTATIVE),
  STRICT_FMULADD(
      "llvm.experimental.constrained.fmuladd",
      INTRINSIC,
      FP_TERNARY,
      FAST_MATH | STRICT_MODES,
      Trait.STRICT | Trait.COMMUTATIVE),
  STRICT_SQRT(
      "llvm.experimental.constrained.sqrt",
      INTRINSIC,
      FP_UNARY,
      FAST_MATH | STRICT_MODES,
      Trait.STRICT),
  STRICT_FPTRUNC(
      "llvm.experimental.constrained.fptrunc",
      INTRINSIC,
      FP_NARROW,
      FAST_MATH | STRICT_MODES,
      Trait.STRICT),
  STRICT_FPEXT(
      "llvm.experimental.constrained.fpext",
      INTRINSIC,
      FP_WIDEN,
      FAST_MATH | STRICT_MODES,
      Trait.STRICT),
  STRICT_FPTOUI(
      "llvm.experimental.constrained.fptoui", INTRINSIC, FP_TO_INT, STRICT_MODES, Trait.STRICT),
  STRICT_FPTOSI(
      "llvm.experimental.constrained.fptosi", INTRINSIC, FP_TO_INT, STRICT_MODES, Trait.STRICT),
  STRICT_UITOFP(
      "llvm.experimental.constrained.uitofp", INTRINSIC, INT_TO_FP, STRICT_MODES, Trait.STRICT),
  STRICT_SITOFP(
      "llvm.experimental.constrained.sitofp", INTRINSIC, INT_TO_FP, STRICT_MODES, Trait.STRICT),
  STRICT_FCMP(
      "llvm.experimental.constrained.fcmp", INTRINSIC, FP_COMPARE, STRICT_MODES, Trait.STRICT),
  STRICT_FCMPS(
      "llvm.experimental.constrained.fcmps", INTRINSIC, FP_COMPARE, STRICT_MODES, Trait.STRICT),

  /** A {@link #GEP} seen as a pointer plus a number of bytes. */
  PTR_ADD("ptradd", VIEW, PTR_OFFSET, Flags.ADDRESS, 0),
  /** A {@link #GEP} seen as a pointer plus an index times a constant element size. */
  PTR_INDEX("ptrindex", VIEW, PTR_SCALED, Flags.ADDRESS, 0),
  /** An {@link #EXTRACT_VALUE} of a checked operation's first field. */
  WRAPPED_RESULT("result", VIEW, PAIR_VALUE, 0, 0),
  /** An {@link #EXTRACT_VALUE} of a checked operation's second field. */
  OVERFLOW_BIT("overflowed", VIEW, PAIR_FLAG, 0, 0),

  /** Widens an integer with whatever upper bits are at hand. */
  ANYEXT("anyext", Form.DAG, INT_WIDEN, 0, 0),
  /** The upper half of the double-width product of integers of at most 64 bits. */
  MUL_HIGH_UNSIGNED("mulhu", Form.DAG, INT_BINARY, 0, Trait.COMMUTATIVE),
  MUL_HIGH_SIGNED("mulhs", Form.DAG, INT_BINARY, 0, Trait.COMMUTATIVE),
  /** Base + index * scale + displacement. The last two are constants; a missing part is 0. */
  ADDRESS("address", Form.DAG, Signature.ADDRESS_SUM, 0, 0),
  /** A branch's condition, unchanged: the root at which a conditional jump is selected. */
  TAKEN("taken", Form.DAG, Signature.CONDITION, 0, 0),
  /** A vector, unchanged: the root at which an instruction for all of its lanes is selected. */
  PACKED("packed", Form.DAG, SAME, 0, 0),
  /** Writes the 32 bytes of the floating-point environment to an address. */
  GET_FPENV("get_fpenv", Form.DAG, Signature.MEMORY_EFFECT, 0, Trait.EFFECT | Trait.CHAINED),
  SET_FPENV("set_fpenv", Form.DAG, Signature.MEMORY_EFFECT, 0, Trait.EFFECT | Trait.CHAINED),
  /** One scalar of a node with several results. Its second operand is the constant index. */
  PART("part", Form.DAG, IRREGULAR, 0, 0),
  /** The start of a block's chain. It is in no block's list. */
  ENTRY("entry", Form.DAG, IRREGULAR, 0, 0),
  /** A selected instruction, which has a {@link Node#opcode()}. */
  MACHINE("machine", Form.DAG, IRREGULAR, 0, 0),
  /** A {@link #LOAD} that is neither volatile nor atomic. */
  PLAIN_LOAD("load", VIEW, Signature.MEMORY_READ, 0, Trait.CHAINED),
  /** A {@link #STORE} that is neither volatile nor atomic. */
  PLAIN_STORE("store", VIEW, Signature.MEMORY_WRITE, 0, Trait.CHAINED),
  /** The chain that leaves an effect. At run time the effect itself stands for it. */
  AFTER("after", VIEW, Signature.SEQUEL, 0, 0);

  /** How an operation is written in IR. */
  public enum Form {
    LEAF,
    INSTRUCTION,
    CAST,
    TERMINATOR,
    /** A call of an intrinsic. Its operands are the arguments that are not held as flags. */
    INTRINSIC,
    /** A call of a C library function that has no intrinsic. */
    LIBRARY,
    /** It has no form in IR: only the back end makes it. */
    DAG,
    /** No node has this operation: it is a way for rules to see and build another. */
    VIEW
  }

  private static final class Trait {
    static final int COMMUTATIVE = 1;
    static final int MAY_BE_UNDEFINED = 2;
    static final int EFFECT = 4;
    static final int AXIOMATIC = 8;
    static final int STRICT = 16;
    static final int CHAINED = 32;
    static final int READS = 64;
  }

  private final String spelling;
  private final Form form;
  private final Signature signature;
  private final int allowedFlags;
  private final int traits;

  Op(String spelling, Form form, Signature signature, int allowedFlags, int traits) {
    this.spelling = spelling;
    this.form = form;
    this.signature = signature;
    this.allowedFlags = allowedFlags;
    this.traits = traits;
  }

  /** The keyword, or the intrinsic's name without its type suffixes. */
  public String spelling() {
    return spelling;
  }

  public Form form() {
    return form;
  }

  public Signature signature() {
    return signature;
  }

  /** The {@link Flags} that it may carry. Fast-math flags also need a floating-point type. */
  public int allowedFlags() {
    return allowedFlags;
  }

  /** Whether the first two operands may change places; a comparison's predicate then swaps. */
  public boolean isCommutative() {
    return (traits & Trait.COMMUTATIVE) != 0;
  }

  /** Whether some operands give undefined behaviour, not just poison. */
  public boolean mayBeUndefined() {
    return (traits & Trait.MAY_BE_UNDEFINED) != 0;
  }

  /** Whether such a node may matter even when its value is unused. */
  public boolean mayHaveEffect() {
    return (traits & (Trait.EFFECT | Trait.STRICT)) != 0;
  }

  /** Whether only axioms are known of it, as for {@code sin}. */
  public boolean isAxiomatic() {
    return (traits & Trait.AXIOMATIC) != 0;
  }

  /** Whether it is a constrained operation, whose flags hold its rounding and exception modes. */
  public boolean isStrict() {
    return (traits & Trait.STRICT) != 0;
  }

  /** Whether a fold or an analysis can see through such a node to its operands. */
  public boolean isComputed() {
    return (traits & (Trait.EFFECT | Trait.READS)) == 0;
  }

  /** Whether a rule that names it also names the chain that enters it. */
  public boolean isChained() {
    return (traits & (Trait.CHAINED | Trait.STRICT)) != 0;
  }

  /** Whether IR spells it as a call of an intrinsic or of the library. */
  public boolean isWrittenAsCall() {
    return form == Form.INTRINSIC || form == Form.LIBRARY;
  }

  public boolean hasPredicate() {
    return signature == INT_COMPARE || signature == FP_COMPARE;
  }
}
