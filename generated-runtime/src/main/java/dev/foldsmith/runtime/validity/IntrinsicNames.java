package dev.foldsmith.runtime.validity;

/** Which intrinsics exist, so that a call of one needs no declaration. */
public final class IntrinsicNames {
  /**
   * A prefix, then the names that have it, besides those in {@link IntrinsicForms}. Anything may
   * follow a name after a dot, so a target's name stands for all of its intrinsics.
   */
  private static final String[] TABLE = {
    "llvm.",
    " aarch64 abs acos adjust.trampoline alloc.token.id allow.sanitize.address "
        + "allow.sanitize.hwaddress allow.sanitize.memory allow.sanitize.thread amdgcn arm "
        + "asan.check.memaccess asin atan bitreverse bpf bswap call.preallocated.arg "
        + "call.preallocated.setup call.preallocated.teardown callbr.landingpad canonicalize "
        + "ceil clmul cond.loop convert.from.arbitrary.fp convert.from.fp16 "
        + "convert.to.arbitrary.fp convert.to.fp16 copysign cos cosh ctlz ctpop cttz dbg.addr "
        + "dbg.assign dbg.declare dbg.label dbg.value dx exp exp10 exp2 fabs floor flt.rounds "
        + "fma fmuladd fptrunc.round fshl fshr gcread gcroot gcwrite hexagon "
        + "hwasan.check.memaccess icall.branch.funnel init.trampoline invariant.group.barrier "
        + "is.fpclass localaddress localescape localrecover log log10 log2 loongarch "
        + "loop.decrement loop.dependence.raw.mask loop.dependence.war.mask looptrap maximum "
        + "maximumnum maxnum minimum minimumnum minnum mips nearbyint nvvm pcmarker pdep pext "
        + "pow ppc preserve.array.access.index preserve.static.offset "
        + "preserve.struct.access.index preserve.union.access.index protected.field.ptr "
        + "ptrauth.auth ptrauth.blend ptrauth.resign ptrauth.sign ptrauth.strip r600 "
        + "read_register read_volatile_register reloc.none rint riscv round roundeven s390 "
        + "sadd.sat sadd.with.overflow scmp seh.scope.begin seh.scope.end seh.try.begin "
        + "seh.try.end set.loop.iterations sin sinh smax smin smul.with.overflow sponentry spv "
        + "sqrt sshl.sat ssub.sat ssub.with.overflow stackaddress stackguard stackprotector "
        + "stackprotectorcheck start.loop.iterations structured.gep swift.async.context.addr tan "
        + "tanh test.set.loop.iterations test.start.loop.iterations trunc type.checked.load "
        + "uadd.sat uadd.with.overflow ucmp umax umin umul.with.overflow ushl.sat usub.sat "
        + "usub.with.overflow ve wasm write_register x86 xcore xray.customevent xray.typedevent ",
    "llvm.coro.",
    " align alloc alloca.alloc alloca.free alloca.get async.context.alloc "
        + "async.context.dealloc async.resume async.size.replace await.suspend.bool "
        + "await.suspend.handle await.suspend.void begin destroy done end frame free id "
        + "is_in_ramp noop prepare.async prepare.retcon promise resume save size subfn.addr "
        + "suspend ",
    "llvm.eh.",
    " exceptioncode exceptionpointer recoverfp return.i32 return.i64 sjlj.callsite "
        + "sjlj.functioncontext sjlj.longjmp sjlj.lsda sjlj.setjmp sjlj.setup.dispatch ",
    "llvm.experimental.",
    " convergence.anchor convergence.entry convergence.loop cttz.elts get.vector.length "
        + "guard patchpoint stackmap stepvector ",
    "llvm.experimental.gc.",
    " get.pointer.base get.pointer.offset relocate result statepoint ",
    "llvm.experimental.vector.",
    " compress deinterleave2 extract histogram.add histogram.uadd.sat histogram.umax "
        + "histogram.umin insert interleave2 match partial.reduce.add reduce splice ",
    "llvm.experimental.vp.",
    " splat splice strided.load strided.store ",
    "llvm.instrprof.",
    " callsite cover increment mcdc.parameters mcdc.tvbitmap.update timestamp value.profile ",
    "llvm.objc.",
    " arc.annotation.bottomup.bbend arc.annotation.bottomup.bbstart "
        + "arc.annotation.topdown.bbend arc.annotation.topdown.bbstart autorelease "
        + "autoreleasePoolPop autoreleasePoolPush autoreleaseReturnValue "
        + "claimAutoreleasedReturnValue clang.arc.noop.use clang.arc.use copyWeak destroyWeak "
        + "initWeak loadWeak loadWeakRetained moveWeak release retain retainAutorelease "
        + "retainAutoreleaseReturnValue retainAutoreleasedReturnValue retainBlock retainedObject "
        + "storeStrong storeWeak sync.enter sync.exit unretainedObject unretainedPointer "
        + "unsafeClaimAutoreleasedReturnValue ",
    "llvm.vector.",
    " deinterleave2 deinterleave3 deinterleave4 deinterleave5 deinterleave6 deinterleave7 "
        + "deinterleave8 partial.reduce.add partial.reduce.fadd splice ",
    "llvm.vp.",
    " abs add and ashr bitreverse bswap ceil copysign ctlz ctpop cttz fabs fadd fcmp fdiv "
        + "floor fma fmul fmuladd fneg fpext fptosi fptoui fptrunc frem fshl fshr fsub gather "
        + "icmp inttoptr is.fpclass llrint load lrint lshr maximum maxnum merge minimum minnum "
        + "mul nearbyint or ptrtoint reduce.add reduce.and reduce.fadd reduce.fmax "
        + "reduce.fmaximum reduce.fmin reduce.fminimum reduce.fmul reduce.mul reduce.or "
        + "reduce.smax reduce.smin reduce.umax reduce.umin reduce.xor rint round roundeven "
        + "roundtozero sadd.sat scatter sdiv select sext shl sitofp smax smin sqrt srem ssub.sat "
        + "store sub trunc uadd.sat udiv uitofp umax umin urem usub.sat xor zext ",
    "llvm.experimental.constrained.",
    " fadd fcmp fcmps fdiv fma fmul fmuladd fpext fptosi fptoui fptrunc frem fsub sitofp "
        + "sqrt uitofp ",
  };

  private IntrinsicNames() {}

  public static boolean exists(String name) {
    for (int i = 0; i < TABLE.length; i += 2) {
      if (name.startsWith(TABLE[i])
          && startsWithOneOf(name.substring(TABLE[i].length()), TABLE[i + 1])) {
        return true;
      }
    }
    return IntrinsicSignatures.covers(name) && !name.contains("..");
  }

  private static boolean startsWithOneOf(String name, String stems) {
    for (int end = name.length(); end > 0; end = name.lastIndexOf('.', end - 1)) {
      if (stems.contains(" " + name.substring(0, end) + " ")) {
        return true;
      }
    }
    return false;
  }
}
