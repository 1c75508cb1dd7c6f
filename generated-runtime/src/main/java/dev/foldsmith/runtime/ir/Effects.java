package dev.foldsmith.runtime.ir;

/** What an instruction does besides giving its value. */
public final class Effects {
  private Effects() {}

  static boolean mustStay(Node node) {
    Op op = node.op();
    if (op == Op.STORE
        || op == Op.BR
        || (node.flags() & (Flags.VOLATILE | Flags.ERRNO | Flags.STRICT_EXCEPTIONS)) != 0) {
      return true;
    }
    if (op == Op.LOAD) {
      return isOrdered(node);
    }
    if (op == Op.CALL) {
      CallSite site = node.callSite();
      return site == null
          || (site.memory() & Attributes.WRITES) != 0
          || !site.alwaysReturns()
          || site.tail() == CallSite.Tail.MUST_TAIL
          || node.type() == Type.TOKEN
          || isVolatileAssembly(node.operand(node.operandCount() - 1))
          || isVolatileCall(node);
    }
    if (op == Op.MACHINE) {
      return node.opcode().has(Opcode.WRITES_MEMORY)
          || (node.opcode().has(Opcode.CHAINED) && node.type() == Type.VOID);
    }
    return op.mayHaveEffect() && !op.isStrict();
  }

  static boolean isChained(Node node) {
    return switch (node.op()) {
      case LOAD -> true;
      case DEBUG_RECORD -> false;
      case ALLOCA -> !node.isFrameSlot();
      case MACHINE ->
          node.opcode().has(Opcode.CHAINED | Opcode.READS_MEMORY | Opcode.WRITES_MEMORY);
      default -> node.op().mayHaveEffect() || node.has(Flags.ERRNO);
    };
  }

  /** Whether it is a load or store that is neither volatile nor atomic. */
  public static boolean isPlain(Node access) {
    return (access.flags() & (Flags.VOLATILE | Flags.ATOMIC)) == 0 && access.atomicity() == null;
  }

  /**
   * Whether an access at one type spreads poison further than one at another and a bitcast would.
   * Lanes that are not whole bytes go through memory as one integer, so one poisons them all.
   */
  public static boolean spreadsPoison(Type accessed, Type other) {
    return isPacked(accessed) && other.isVector() && !isPacked(other);
  }

  private static boolean isPacked(Type type) {
    return type.isVector() && type.width() % Byte.SIZE != 0;
  }

  /** Whether a plain load may change places with it. */
  public static boolean letsLoadsPass(Node node) {
    return switch (node.op()) {
      case LOAD -> isPlain(node);
      case MACHINE -> !mustStay(node);
      default -> !isChained(node);
    };
  }

  /** Whether it may change memory that a load could see, or order other threads' changes. */
  public static boolean mayWriteMemory(Node node) {
    return switch (node.op()) {
      case STORE, FENCE, CMPXCHG, ATOMIC_RMW, VA_ARG, CATCHPAD, CATCHRET -> true;
      case LOAD -> node.has(Flags.VOLATILE) || isOrdered(node);
      case CALL, INVOKE, CALLBR ->
          callMay(node, Attributes.WRITES_ARGUMENTS | Attributes.WRITES_OTHER)
              || isVolatileCall(node);
      default -> node.has(Flags.ERRNO);
    };
  }

  /** Whether it may see memory that a store could change. */
  public static boolean mayReadMemory(Node node) {
    return switch (node.op()) {
      case LOAD, FENCE, CMPXCHG, ATOMIC_RMW, VA_ARG, CATCHPAD, CATCHRET -> true;
      case STORE -> node.has(Flags.VOLATILE) || isOrdered(node);
      case CALL, INVOKE, CALLBR ->
          callMay(node, Attributes.READS_ARGUMENTS | Attributes.READS_OTHER)
              || copiesArgument(node);
      default -> false;
    };
  }

  /** Whether it calls an intrinsic with an argument that makes the access volatile. */
  public static boolean isVolatileCall(Node call) {
    // Each of them takes at least four arguments.
    Global callee = call.operandCount() > 4 ? call.callee() : null;
    int flag =
        callee != null && callee.isIntrinsic()
            ? Intrinsics.volatileFlag(callee.name(), call.argumentCount())
            : -1;
    return flag >= 0
        && call.operand(flag).type() == Type.I1
        && !Constants.isZero(call.operand(flag));
  }

  private static boolean callMay(Node call, int effects) {
    CallSite site = call.callSite();
    return site == null || (site.memory() & effects) != 0;
  }

  private static boolean copiesArgument(Node call) {
    CallSite site = call.callSite();
    for (int i = 0; site != null && i < site.argumentCount(); i++) {
      if (site.parameterAttributes(i).has("byval")) {
        return true;
      }
    }
    return false;
  }

  private static boolean isOrdered(Node access) {
    Atomicity atomicity = access.atomicity();
    return atomicity != null && atomicity.ordering() != Atomicity.Ordering.UNORDERED;
  }

  private static boolean isVolatileAssembly(Node callee) {
    return callee.op() == Op.OPAQUE && callee.opaque().text().startsWith("asm sideeffect");
  }
}
